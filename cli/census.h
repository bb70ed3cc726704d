/* Counts of what is in a world. */
#ifndef CLI_CENSUS_H
#define CLI_CENSUS_H

#include <islesim/world.h>

static inline sim_census census_of_role(const sim_world *world, sim_role role) {
    sim_census total = {.size = sizeof total, .role = role}, census = total;
    for (size_t i = 0; sim_world_census(world, i, &census); i++) {
        if (census.role != role) continue;
        total.alive += census.alive;
        total.ever += census.ever;
    }
    return total;
}

#endif
