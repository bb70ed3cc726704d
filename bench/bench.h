/* A workload is one file in workloads/ and a line of the table in main.c. It sets up contenders
 * on one input and hands them to `race`. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "command.h"
#include "space/scene.h"

#include <islesim/level.h>

enum { MAX_CONTENDERS = 12, MAX_RESULTS = 256, IMPL_SIZE = 32 };

typedef struct result {
    const char *workload;
    uint64_t size;
    char impl[IMPL_SIZE];
    uint32_t threads;
    double ns_per_op;
    uint64_t bytes;     /* of what was baked; 0 leaves it out */
    double mean_length; /* m, of the routes found; 0 leaves it out */
} result;

typedef struct bench {
    bool quick;
    const sim_level *level; /* the user's, or NULL */
    sim_pool pool;          /* emptied after each workload */
    result results[MAX_RESULTS];
    size_t result_count;
} bench;

typedef struct workload {
    const char *name, *summary;
    bool takes_scenario;
    exit_status (*run)(bench *self);
} workload;

extern const workload bake_workload, mover_workload, partitions_workload, paths_workload;
extern const workload nexthop_workload, bake_tables_workload;
extern const workload sight_workload, broadphase_workload, snapshot_workload;
extern const workload boxbox_workload, boxbox_overlap_workload, raybox_workload;

typedef struct contender {
    char impl[IMPL_SIZE]; /* "islesim" for the default path, which comes first */
    uint32_t threads;
    uint64_t ops; /* in one step */
    void *state;
    bool (*step)(void *state); /* timed; false if out of memory */
} contender;

typedef struct race_def {
    const char *workload;
    uint64_t size;
    uint32_t steps; /* that a contender takes in a row, making one round */
    bool is_long;   /* a round takes many seconds: there are fewer, and none to warm up */
    void (*before_step)(void *state); /* untimed, and may be NULL */
    void (*after_step)(void *state);  /* likewise */
    /* Compares a contender's answers in the last round with the first contender's. */
    bool (*agrees)(const void *state, const void *first_state);
    /* Fills in `bytes` or `mean_length` after the last round. May be NULL. */
    void (*describe)(const void *state, result *row);
    contender contenders[MAX_CONTENDERS];
    size_t count;
} race_def;

/* Runs the contenders in turn, round after round, and records the median of each. Records nothing
 * and fails if one of them disagrees in any round. */
exit_status race(bench *self, const race_def *def);

/* The user's level if there is one, or else the standard island. */
exit_status bench_scene(bench *self, const sim_scene **scene);

/* The standard island as a level, with this many hungry spawns and as much fruit, 70 square metres
 * to each. The caller destroys it. */
exit_status bench_colony(bench *self, uint32_t creatures, sim_level **level);

#endif
