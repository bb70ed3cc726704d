/* The things that a bot may spend a tick on. Each moves it and says so, or declines. */
#ifndef SIM_WORLD_BOTS_ERRANDS_H
#define SIM_WORLD_BOTS_ERRANDS_H

#include "world/bots/seat.h"

/* Goes for the pick-up that is most worth the walk. In a fight only dire need is. */
bool sim_gather(sim_seat *seat, bool in_fight);
/* Breaks off when it is badly hurt, for a while. */
bool sim_retreat(sim_seat *seat);
/* Keeps its distance from a target that it can strike, and dodges one that shoots. */
void sim_fight(sim_seat *seat, const sim_bot_contact *target);
/* Goes after the target, or else after prey that it remembers. `target` may be NULL. */
bool sim_hunt(sim_seat *seat, sim_bot_contact *target);

#endif
