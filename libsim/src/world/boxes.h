/* The boxes by which bodies are sorted into a partition. One that is left out has low.x above
 * high.x. */
#ifndef SIM_WORLD_BOXES_H
#define SIM_WORLD_BOXES_H

#include "world/world.h"

/* All that a body at full detail may come near in the next tick. */
sim_bounds sim_world_box_of(const sim_world *world, uint32_t slot);
/* All of a body that a query may meet. */
sim_bounds sim_world_query_box_of(const sim_world *world, uint32_t slot);

#endif
