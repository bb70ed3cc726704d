/* The variants of a batch: checking them all, and lending their levels to threads. */
#ifndef CLI_BATCH_VARIANTS_H
#define CLI_BATCH_VARIANTS_H

#include "columns.h"
#include "plan.h"

#include <pthread.h>

typedef struct variant_facts {
    /* Digests of the resolved scenario but for its ticks, and of the other files that it reads.
     * Variants that agree in both share a level. */
    uint64_t scenario, assets;
    uint64_t ticks;
} variant_facts;

/* Start one as `{.plan = ..., .load_threads = ..., .lock = PTHREAD_MUTEX_INITIALIZER}`. */
typedef struct variant_set {
    const batch_plan *plan;
    uint32_t load_threads;
    variant_facts *facts; /* for each variant */
    batch_columns columns;
    pthread_mutex_t lock;
    struct loaded_level *loaded; /* the newest first */
} variant_set;

/* Loads and populates every variant, to fill `facts` and `columns`. Prints warnings and errors. */
exit_status variants_check(variant_set *variants);
void variants_release(variant_set *variants);

/* Any thread may call these. NULL if the level does not load, or is no longer the one checked. */
const sim_level *variants_borrow(variant_set *variants, size_t variant, sim_error *error);
void variants_return(variant_set *variants, const sim_level *level);

/* A world for a run, on the calling thread alone. */
sim_status variants_create_world(const variant_set *variants, const sim_level *level, uint64_t run,
                                 sim_world **world, sim_error *error);

#endif
