/* Ties levels of detail to a world. */
#ifndef SIM_WORLD_FOCUS_H
#define SIM_WORLD_FOCUS_H

#include "world/world.h"

/* Turns neighbours by place on the full roll into neighbours by slot, good for those awake. */
sim_status sim_focus_list_by_slot(sim_world *world, sim_neighbours *neighbours, sim_error *err);

#endif
