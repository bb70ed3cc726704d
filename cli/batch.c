#define _GNU_SOURCE /* for sched_getaffinity */

#include "address_space.h"
#include "batch/dispatch.h"
#include "batch/findings.h"
#include "batch/results.h"
#include "load.h"
#include "report.h"
#include "text.h"

#include <sched.h>
#include <unistd.h>

enum { MAX_TICKS = 2000000000, MAX_LOAD_THREADS = 256 };

typedef struct batch_state {
    cluster_place place;
    const char *folder;
    text_list expectations;
    uint64_t jobs;
    bool json;
    batch_plan plan;
    variant_set variants;
    batch_tally tally;
    run_journal journal;
} batch_state;

/* Whether to run, and if not, how to exit. */
typedef struct decision {
    bool go;
    exit_status status;
} decision;

/* A scheduler or a container may allow fewer cores than the machine has. */
static uint64_t usable_cores(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
#ifdef __linux__
    cpu_set_t allowed;
    if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
    return cores < 1 ? 1 : cores > MAX_JOBS ? MAX_JOBS : (uint64_t)cores;
}

static decision going_on(exit_status status) {
    return (decision){status == EXIT_DONE, status};
}

static decision read_request(char **words, batch_state *batch) {
    batch_plan *plan = &batch->plan;
    const char *seeds = NULL;
    text_list sweeps = {0};
    const option options[] = {
        {"--seeds", "A..B", "Run every seed from A to B; required", .text = &seeds},
        {"--out", "DIR", "The folder for the results; required. Run again to resume",
         .text = &batch->folder},
        {"--sweep", "KEY=V1,V2", "Run with each value of a --set key; several sweeps multiply",
         .list = &sweeps},
        set_option(&plan->settings),
        {"--ticks", "N", "End each run at this tick, in place of the scenario's ticks",
         .whole = &plan->ticks, .most = MAX_TICKS, .given = &plan->has_ticks},
        {"--jobs", "N", "Runs at a time; by default one for each core or MPI rank",
         .whole = &batch->jobs, .most = MAX_JOBS},
        {"--expect", "E",
         "Fail unless rate(OUTCOME)=LO..HI or mean|min|max(METRIC)=LO..HI; may be repeated",
         .list = &batch->expectations},
    };
    arguments parsed;
    if (!options_parse(&batch_command, options, COUNT_OF(options), words, &parsed))
        return (decision){false, parsed.status};
    if (!seeds || !batch->folder)
        return going_on(fail(EXIT_BAD_INPUT,
                             "missing %s; usage: islesim batch SCENARIO --seeds A..B --out DIR",
                             seeds ? "--out" : "--seeds"));
    plan->scenario = parsed.operands[0];
    batch->json = parsed.json;
    if (batch->jobs == 0) batch->jobs = batch->place.size > 1 ? 1 : usable_cores();
    batch->jobs = address_space_jobs(batch->jobs);
    batch->variants.load_threads =
        batch->jobs < MAX_LOAD_THREADS ? (uint32_t)batch->jobs : MAX_LOAD_THREADS;
    return going_on(plan_read(plan, seeds, sweeps));
}

/* The folder comes last, so that bad input leaves none behind. */
static exit_status prepare(batch_state *batch) {
    TRY(variants_check(&batch->variants));
    TRY(tally_start(&batch->tally, &batch->variants, batch->expectations));
    TRY(journal_open(&batch->journal, batch->folder, &batch->variants));
    TRY(results_check(batch->folder));
    if (batch->journal.finished > 0)
        fprintf(stderr, "Resuming with %s of %s runs done\n",
                text_count(batch->journal.finished).text, text_count(batch->plan.run_count).text);
    return EXIT_DONE;
}

static exit_status lead(char **words, batch_state *batch) {
    decision decided = read_request(words, batch);
    if (decided.go) decided = going_on(prepare(batch));
    if (batch->place.size > 1) cluster_share(&decided, sizeof decided);
    if (!decided.go) return decided.status;

    TRY(dispatch_lead(&batch->place, &batch->variants, batch->jobs, &batch->journal));
    TRY(results_write(batch->folder, &batch->journal, &batch->tally));
    TRY(batch->json ? findings_write_json(&batch->tally, stdout)
                    : findings_print_table(&batch->tally, batch->folder));
    return tally_passed(&batch->tally) ? EXIT_DONE : EXIT_CHECK_FAILED;
}

/* Reads the command line only once rank 0 has accepted it, so that an error is printed once. */
static exit_status follow(char **words, batch_state *batch) {
    decision decided = {0};
    cluster_share(&decided, sizeof decided);
    if (!decided.go) return decided.status;
    decided = read_request(words, batch);
    if (!decided.go) cluster_abort(decided.status);
    dispatch_follow(&batch->variants);
    return EXIT_DONE;
}

static exit_status run_batch(char **words) {
    batch_state batch = {.variants = {.plan = &batch.plan, .lock = PTHREAD_MUTEX_INITIALIZER}};
    TRY(cluster_join(&batch.place));
    exit_status status = batch.place.rank == 0 ? lead(words, &batch) : follow(words, &batch);
    journal_close(&batch.journal);
    tally_release(&batch.tally);
    variants_release(&batch.variants);
    plan_release(&batch.plan);
    cluster_leave(&batch.place);
    return status;
}

const command batch_command = {"batch", "SCENARIO", "Run many seeds and variants, with statistics",
                               run_batch};
