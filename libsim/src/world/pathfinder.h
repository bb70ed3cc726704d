/* A pathfinder as the library sees it. */
#ifndef SIM_WORLD_PATHFINDER_H
#define SIM_WORLD_PATHFINDER_H

#include "nav/guide/route.h"
#include "world/charting.h"

#include <islesim/paths.h>

struct sim_pathfinder {
    sim_pool pool;
    sim_pathfinder_def def; /* with its `level` set also for a world */
    sim_navigator navigator;
    sim_blockade blockade;
    sim_journey journey;
    sim_effort effort;
    sim_vec3 *points;
    bool *by_leap;
    size_t point_capacity, leap_capacity;
};

static inline const sim_layer *sim_pathfinder_layer(const sim_pathfinder *finder) {
    const sim_journey *journey = &finder->journey;
    return finder->navigator.layers[journey->profile][sim_layer_kind_of(journey->method.algo)];
}

#endif
