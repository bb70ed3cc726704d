#include "base/os.h"
#include "bench.h"
#include "report.h"

#include <string.h>

enum { ROUNDS = 9, QUICK_ROUNDS = 5, LONG_ROUNDS = 5, QUICK_LONG_ROUNDS = 3 };

/* `each` takes the time of every step, and may be NULL. */
static exit_status run_round(const race_def *def, const contender *who, double *seconds,
                             double *each) {
    *seconds = 0;
    for (uint32_t step = 0; step < def->steps; step++) {
        if (def->before_step) def->before_step(who->state);
        double start = sim_os_seconds();
        if (!who->step(who->state)) return fail_memory();
        double took = sim_os_seconds() - start;
        *seconds += took;
        if (each) each[step] = took;
        if (def->after_step) def->after_step(who->state);
    }
    if (def->agrees(who->state, def->contenders[0].state)) return EXIT_DONE;
    return fail(EXIT_CHECK_FAILED, "%s: the answers of %s differ from those of %s", def->workload,
                who->impl, def->contenders[0].impl);
}

static int ascending(const void *left, const void *right) {
    double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

static double p99_over_median(double *times, size_t count) {
    qsort(times, count, sizeof *times, ascending);
    return times[(99 * count + 99) / 100 - 1] / times[count / 2];
}

exit_status race(bench *self, const race_def *def) {
    if (self->result_count + def->count > MAX_RESULTS)
        return fail(EXIT_SYSTEM_FAILED, "more than %d results", MAX_RESULTS);
    size_t rounds = self->quick ? QUICK_ROUNDS : ROUNDS;
    if (def->is_long) rounds = self->quick ? QUICK_LONG_ROUNDS : LONG_ROUNDS;
    double seconds[MAX_CONTENDERS][ROUNDS + 1]; /* the first round only warms up */
    double *steps[MAX_CONTENDERS] = {0};
    for (size_t i = 0; def->reports_tail && i < def->count; i++)
        steps[i] = SIM_ALLOC(&self->pool, double, (rounds + 1) * def->steps);
    if (self->pool.failed) return fail_memory();
    for (size_t round = def->is_long; round <= rounds; round++)
        for (size_t i = 0; i < def->count; i++)
            TRY(run_round(def, &def->contenders[i], &seconds[i][round],
                          steps[i] ? steps[i] + round * def->steps : NULL));

    for (size_t i = 0; i < def->count; i++) {
        const contender *who = &def->contenders[i];
        double *timed = seconds[i] + 1;
        qsort(timed, rounds, sizeof *timed, ascending);
        result *row = &self->results[self->result_count++];
        *row = (result){.workload = def->workload,
                        .size = def->size,
                        .threads = who->threads,
                        .ns_per_op = timed[rounds / 2] * 1e9 / ((double)who->ops * def->steps)};
        memcpy(row->impl, who->impl, sizeof row->impl);
        if (steps[i])
            row->p99_over_median = p99_over_median(steps[i] + def->steps, rounds * def->steps);
        if (def->describe) def->describe(who->state, row);
    }
    return EXIT_DONE;
}
