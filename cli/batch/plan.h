/* Which runs a batch holds. They are numbered variant by variant, with seeds ascending. */
#ifndef CLI_BATCH_PLAN_H
#define CLI_BATCH_PLAN_H

#include "capacities.h"
#include "options.h"

#include <stdio.h>

typedef struct sweep {
    char *key;
    char **settings; /* "KEY=VALUE" for each value */
    size_t count;
} sweep;

typedef struct batch_plan {
    const char *scenario;
    text_list settings;
    uint64_t ticks;
    bool has_ticks;
    /* Filled by plan_read. */
    uint64_t first_seed, seed_count, run_count;
    sweep sweeps[MAX_SWEEPS];
    size_t sweep_count, variant_count;
} batch_plan;

/* Reads the texts of --seeds and of each --sweep. */
exit_status plan_read(batch_plan *plan, const char *seeds, text_list sweeps);
void plan_release(batch_plan *plan);

static inline size_t plan_variant(const batch_plan *plan, uint64_t run) {
    return (size_t)(run / plan->seed_count);
}

/* The first variant's run on the same seed. */
static inline uint64_t plan_baseline(const batch_plan *plan, uint64_t run) {
    return run % plan->seed_count;
}

static inline uint64_t plan_seed(const batch_plan *plan, uint64_t run) {
    return plan->first_seed + plan_baseline(plan, run);
}

const char *sweep_value(const sweep *swept, size_t index);
/* What sweep number `which` sets in a variant, as "KEY=VALUE" and as the value alone. */
const char *plan_setting(const batch_plan *plan, size_t variant, size_t which);
const char *plan_value(const batch_plan *plan, size_t variant, size_t which);

/* The caller frees these two. NULL without memory. */

/* A variant's settings with spaces between them. */
char *plan_label(const batch_plan *plan, size_t variant);
/* The shell command that repeats a run alone. */
char *plan_command(const batch_plan *plan, uint64_t run);

#endif
