/* A workload is one file in workloads/ and a line of the table in main.c. It sets up contenders
 * on one input and hands them to `race`. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "options.h"
#include "space/scene.h"

#include <islesim/level.h>

enum { MAX_CONTENDERS = 12, MAX_RESULTS = 256, IMPL_SIZE = 32 };
enum { STANDARD_SIDE = 1025, LARGEST_SIDE = 4097 }; /* of an island, in samples 1 m apart */

typedef struct result {
    const char *workload;
    uint64_t size;
    char impl[IMPL_SIZE];
    uint32_t threads;
    double ns_per_op;
    /* 0 leaves any of these out. */
    uint64_t bytes;          /* of what was baked, or written in a tick */
    double mean_length;      /* m, of the routes found */
    double mean_speed;       /* m/s at which the agents covered ground */
    double rays_per_op;      /* of sight */
    double p99_over_median;  /* of the times of single steps */
    uint64_t state_bytes;    /* of one creature */
    uint64_t peak_bytes;     /* resident, with the level and one world */
    uint64_t at_full_detail; /* creatures */
} result;

typedef struct bench {
    bool quick, no_peers;
    uint32_t size;          /* the one number of creatures to run, or 0 */
    const char *scenario;   /* the user's, or NULL */
    const sim_level *level; /* from that */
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
extern const workload crowd_workload, world_workload, detail_workload;
extern const workload nexthop_workload, bake_tables_workload;
extern const workload sight_workload, broadphase_workload, snapshot_workload, trace_workload;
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
    uint32_t steps;    /* that a contender takes in a row, making one round */
    bool is_long;      /* a round takes many seconds: there are fewer, and none to warm up */
    bool reports_tail; /* of the times of single steps */
    void (*before_step)(void *state); /* untimed, and may be NULL */
    void (*after_step)(void *state);  /* likewise */
    /* Compares a contender's answers in the last round with the first contender's. */
    bool (*agrees)(const void *state, const void *first_state);
    /* Fills in the row's further figures after the last round. May be NULL. */
    void (*describe)(const void *state, result *row);
    contender contenders[MAX_CONTENDERS];
    size_t count;
} race_def;

/* Runs the contenders in turn, round after round, and records the median of each. Records nothing
 * and fails if one of them disagrees in any round. */
exit_status race(bench *self, const race_def *def);

/* The user's level if there is one, or else the standard island. */
exit_status bench_scene(bench *self, const sim_scene **scene);

/* Creatures stand in a square in the middle of the land, with this much ground each. */
#define BENCH_GROUND_EACH 70.0 /* square metres */

/* The side of the smallest island with room for that square, or else of the largest. */
uint32_t bench_side_for(uint32_t creatures);

/* An island as a level, with these settings. The caller destroys it. */
exit_status bench_island_level(uint32_t side, text_list settings, sim_level **level);
/* The user's scenario with these settings, likewise. */
exit_status bench_user_level(const bench *self, text_list settings, sim_level **level);

/* The settings for this many hungry spawns and as much fruit, on the island of their size. */
typedef struct colony_settings {
    char creatures[160], food[160];
} colony_settings;

colony_settings bench_colony(uint32_t creatures);

#endif
