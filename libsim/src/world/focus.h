/* Ties levels of detail to a world. */
#ifndef SIM_WORLD_FOCUS_H
#define SIM_WORLD_FOCUS_H

#include "world/world.h"

/* Does nothing if everyone is always at full detail. A failure shows in the world's pool. */
void sim_focus_init(sim_world *world);

/* Turns neighbours by place on the full roll into neighbours by slot, good for those awake. */
sim_status sim_focus_list_by_slot(sim_world *world, sim_neighbours *neighbours, sim_error *err);

#endif
