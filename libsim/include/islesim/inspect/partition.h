/* How the broad phase sorts a world's bodies.
 *
 * UNSTABLE: see <islesim/inspect.h>. */
#ifndef ISLESIM_INSPECT_PARTITION_H
#define ISLESIM_INSPECT_PARTITION_H

#include <islesim/inspect/scenery.h>

typedef struct sim_cell_info {
    uint32_t bodies, corner_count;
    sim_map_point corners[SIM_OUTLINE_MAX_CORNERS]; /* in order round a convex polygon */
} sim_cell_info;

/* The caller sets the first four, and the call the rest. */
typedef struct sim_partition_survey {
    void (*cell)(const sim_cell_info *cell, void *user);  /* a grid's only where it has a body */
    void (*box)(sim_vec3 low, sim_vec3 high, void *user); /* all that a body may reach in a tick */
    void (*pair)(sim_id a, sim_id b, void *user);         /* whose boxes overlap */
    void *user;
    const char *kind;
    uint32_t bodies; /* at full detail; no others are paired */
    uint64_t compared, pairs;
    /* A grid's cells serve queries, and its pairs come from sweeping strips that run along x. */
    float cell_side, strip_width; /* m; the second is 0 while one strip holds all */
} sim_partition_survey;

/* Sorts the bodies as the world would now, in memory of its own. */
SIM_API sim_status sim_inspect_partition(const sim_world *world, sim_partition_survey *survey,
                                         sim_error *err);

#endif
