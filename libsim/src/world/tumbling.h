#ifndef SIM_WORLD_TUMBLING_H
#define SIM_WORLD_TUMBLING_H

#include "world/world.h"

/* The end of the move phase, for what sim_rules_shove has set going. */
void sim_world_tumble(sim_world *world, sim_neighbours neighbours);

/* Stands a body on the nearest free ground to its refuge. False if there is none. */
bool sim_world_put_back(sim_world *world, uint32_t slot);

#endif
