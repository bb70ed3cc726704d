/* What a creature does when it gets no nearer to where it is going: it waits its turn while those
 * ahead of it flow, and otherwise backs off to its last waymarker, replans, and in the end gives
 * up.
 */
#ifndef SIM_AI_GOING_PROGRESS_H
#define SIM_AI_GOING_PROGRESS_H

#include "ai/ai.h"

/* Call in each tick of a walk, with the metres to the next turn. It may change the route's turns
 * and its status. Whoever passes a turn sets `nearest` to FLT_MAX, and whoever holds a creature up
 * for a reason sets `least` too. */
void sim_progress_watch(const sim_ai *ai, sim_neighbours neighbours, uint32_t slot, float distance);

/* Call when a creature has been given new turns. Those alone are no progress. */
void sim_progress_set_out(const sim_ai *ai, uint32_t slot);

/* Call before a route's goal changes. False if it must finish backing off before it replans. */
bool sim_progress_heed_goal(sim_route *route, sim_vec3 at, sim_vec3 goal);

/* The place that held it up, which its next route should not cross. False if there is none. */
bool sim_progress_fence(const sim_ai *ai, uint32_t slot, sim_fence *fence);
/* Whether its leash lets it back off, or go round, by way of a place. */
bool sim_progress_may_go(const sim_ai *ai, uint32_t slot, sim_vec3 to);

#endif
