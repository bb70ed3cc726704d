#include "dispatch.h"

#include "crew.h"
#include "interrupt.h"
#include "progress.h"
#include "report.h"
#include "text.h"

#include <stdlib.h>

enum { TAG_RUN, TAG_STOP, TAG_RESULT, TAG_FAILURE, TAG_STOPPED };

/* In seconds. Ranks poll with naps between, since a blocking MPI call spins on a core. */
static const double nap_among_ranks = 0.001, nap_alone = 0.1, work_in_hand = 0.01;
static const double between_progress_lines = 10;

/* One rank's crew, and room for any one message. */
typedef struct station {
    run_crew *crew;
    void *message;
    size_t message_bytes, result_bytes;
} station;

static exit_status open_station(station *here, variant_set *variants, size_t jobs) {
    here->result_bytes = result_size(&variants->columns);
    here->message_bytes = here->result_bytes + sizeof(run_failure);
    here->message = malloc(here->message_bytes);
    return here->message ? crew_start(variants, jobs, &here->crew) : fail_memory();
}

static void close_station(station *here) {
    crew_stop(here->crew);
    free(here->message);
}

/* Rank 0's array, which the other ranks allocate. */
static void *share_array(void *items, size_t count, size_t size) {
    if (!items) items = calloc(count + 1, size);
    if (!items) cluster_abort(fail_memory());
    cluster_share(items, count * size);
    return items;
}

static void share_setup(variant_set *variants, size_t *jobs) {
    batch_columns *columns = &variants->columns;
    name_list *lists[] = {&columns->outcomes, &columns->species, &columns->events,
                          &columns->metrics};
    cluster_share(jobs, sizeof *jobs);
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        cluster_share(&lists[i]->count, sizeof lists[i]->count);
        lists[i]->items = share_array(lists[i]->items, lists[i]->count, sizeof(column_name));
    }
    variants->facts =
        share_array(variants->facts, variants->plan->variant_count, sizeof(variant_facts));
}

void dispatch_follow(variant_set *variants) {
    size_t jobs = 0;
    share_setup(variants, &jobs);
    station here = {0};
    exit_status status = open_station(&here, variants, jobs);
    if (status != EXIT_DONE) cluster_abort(status);
    for (envelope from = {.tag = TAG_RUN}; from.tag != TAG_STOP;) {
        uint64_t run = 0;
        if (cluster_receive(&from, &run, sizeof run)) {
            if (from.tag == TAG_RUN) crew_give(here.crew, run);
            continue;
        }
        crew_news news = crew_take(here.crew, nap_among_ranks, here.message, here.message);
        if (news == NEWS_RESULT)
            cluster_send((envelope){0, TAG_RESULT}, here.message, here.result_bytes);
        if (news == NEWS_FAILURE)
            cluster_send((envelope){0, TAG_FAILURE}, here.message, sizeof(run_failure));
    }
    close_station(&here);
    cluster_send((envelope){0, TAG_STOPPED}, NULL, 0);
}

typedef struct leader {
    const batch_plan *plan;
    run_journal *journal;
    station here;
    int ranks;
    size_t jobs;
    size_t *in_hand; /* for each rank, the runs given and not yet back */
    uint64_t next_run, wanted, given, done;
    progress_bar bar;
    double next_line; /* s */
} leader;

/* A thread holds one run, so that none waits behind a long one while another thread idles. Runs so
 * short that the messages would dominate are given ahead, though ever fewer towards the end. */
static size_t runs_a_thread(const leader *lead) {
    double threads = (double)lead->jobs * lead->ranks;
    double thread_seconds = (clock_seconds() - lead->bar.started) * threads + 1e-9;
    double ahead = work_in_hand * (double)lead->done / thread_seconds;
    double fair_share = (double)(lead->wanted - lead->given) / (4 * threads);
    if (ahead > fair_share) ahead = fair_share;
    return ahead < CREW_RUNS_A_THREAD - 1 ? 1 + (size_t)ahead : CREW_RUNS_A_THREAD;
}

static void give_run(leader *lead, int rank) {
    while (lead->journal->offsets[lead->next_run] != 0) lead->next_run++;
    uint64_t run = lead->next_run++;
    if (rank == 0)
        crew_give(lead->here.crew, run);
    else
        cluster_send((envelope){rank, TAG_RUN}, &run, sizeof run);
    lead->in_hand[rank]++;
    lead->given++;
}

static void deal_first_runs(leader *lead) {
    for (size_t job = 0; job < lead->jobs; job++)
        for (int rank = 0; rank < lead->ranks && lead->given < lead->wanted; rank++)
            give_run(lead, rank);
}

static exit_status report_failure(leader *lead, const run_failure *failure) {
    progress_clear(&lead->bar);
    exit_status status = fail_with(&failure->error);
    char *repeat = plan_command(lead->plan, failure->run);
    if (repeat) fail(status, "that stopped the batch at: %s", repeat);
    free(repeat);
    return status;
}

static exit_status accept_result(leader *lead, int rank, const run_result *result) {
    lead->in_hand[rank]--;
    lead->done++;
    TRY(journal_add(lead->journal, result));
    size_t enough = lead->jobs * runs_a_thread(lead);
    while (lead->in_hand[rank] < enough && lead->given < lead->wanted) give_run(lead, rank);
    return EXIT_DONE;
}

/* Takes a message from another rank and one from this rank's crew, so that neither starves. */
static exit_status take_news(leader *lead) {
    station *here = &lead->here;
    double patience = lead->ranks > 1 ? nap_among_ranks : nap_alone;
    envelope from;
    if (lead->ranks > 1 && cluster_receive(&from, here->message, here->message_bytes)) {
        if (from.tag == TAG_FAILURE) return report_failure(lead, here->message);
        TRY(accept_result(lead, from.rank, here->message));
        patience = 0;
    }
    crew_news news = crew_take(here->crew, patience, here->message, here->message);
    if (news == NEWS_FAILURE) return report_failure(lead, here->message);
    return news == NEWS_RESULT ? accept_result(lead, 0, here->message) : EXIT_DONE;
}

/* A batch's stderr is often a job's log, where a bar cannot be drawn. */
static void show_progress(leader *lead) {
    progress_update(&lead->bar, lead->done);
    double now = clock_seconds();
    if (lead->bar.enabled || lead->done == 0 || now < lead->next_line) return;
    lead->next_line = now + between_progress_lines;
    double left =
        (now - lead->bar.started) * (double)(lead->wanted - lead->done) / (double)lead->done;
    fprintf(stderr, "%s of %s runs, %s left\n", text_count(lead->done).text,
            text_count(lead->wanted).text, text_duration(left).text);
}

static exit_status report_interrupt(leader *lead) {
    TRY(journal_sync(lead->journal, true));
    progress_clear(&lead->bar);
    uint64_t all = lead->plan->run_count;
    fprintf(stderr, "Stopped with %s of %s runs done; the same command resumes\n",
            text_count(all - lead->wanted + lead->done).text, text_count(all).text);
    return EXIT_CHECK_FAILED; /* main passes the signal on */
}

static exit_status collect(leader *lead) {
    if (lead->ranks == 1) interrupt_catch(); /* among ranks, the launcher handles signals */
    deal_first_runs(lead);
    while (lead->done < lead->wanted) {
        if (interrupt_requested()) return report_interrupt(lead);
        TRY(take_news(lead));
        TRY(journal_sync(lead->journal, false));
        show_progress(lead);
    }
    return journal_sync(lead->journal, true);
}

/* After a failure, results may still be on their way, and their senders wait until they are read.
 */
static void stop_followers(leader *lead) {
    for (int rank = 1; rank < lead->ranks; rank++)
        cluster_send((envelope){rank, TAG_STOP}, NULL, 0);
    envelope from;
    for (int running = lead->ranks - 1; running > 0;)
        if (cluster_receive(&from, lead->here.message, lead->here.message_bytes))
            running -= from.tag == TAG_STOPPED;
}

exit_status dispatch_lead(const cluster_place *place, variant_set *variants, size_t jobs,
                          run_journal *journal) {
    if (place->size > 1) share_setup(variants, &jobs);
    leader lead = {.plan = variants->plan,
                   .journal = journal,
                   .ranks = place->size,
                   .jobs = jobs,
                   .in_hand = calloc((size_t)place->size, sizeof(size_t)),
                   .wanted = variants->plan->run_count - journal->finished};
    lead.bar = progress_start("runs", lead.wanted);
    lead.next_line = lead.bar.started + between_progress_lines;
    exit_status status = lead.in_hand ? open_station(&lead.here, variants, jobs) : fail_memory();
    if (status != EXIT_DONE && place->size > 1) cluster_abort(status);
    if (status == EXIT_DONE && lead.in_hand) status = collect(&lead);
    progress_clear(&lead.bar);
    stop_followers(&lead);
    close_station(&lead.here);
    free(lead.in_hand);
    return status;
}
