/* A coarse map of when a bot last saw each part of the level, and where that sends it next. */
#ifndef SIM_WORLD_BOTS_EXPLORE_H
#define SIM_WORLD_BOTS_EXPLORE_H

#include "world/bots/seat.h"

/* Marks what is in its view. */
void sim_explore_look(sim_seat *seat);
/* Takes a step toward what it has not seen, or not for longest. */
void sim_explore(sim_seat *seat);

#endif
