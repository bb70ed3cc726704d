/* The leaps of creatures along their routes, and of players over gaps. */
#ifndef SIM_AI_GOING_LEAPING_H
#define SIM_AI_GOING_LEAPING_H

#include "ai/ai.h"

/* Whether a body is to leap from the turn that it is walking to. A host finds its own way across.
 */
static inline bool sim_leaping_is_next(const sim_ai *ai, uint32_t slot) {
    const sim_route *route = sim_ai_route(ai, slot);
    return (route->turns.leaps >> route->next & 2) && !ai->in.entities->controls[slot].hosted;
}

/* These three are for one body, on any thread. */

/* The move of one that is in flight. */
sim_xz sim_leaping_fly(const sim_ai *ai, uint32_t slot);

/* For one on the ground with leaps in its route. False if the last of them has ended somewhere
 * else, in which case it has asked for a new route. */
bool sim_leaping_is_on_course(const sim_ai *ai, uint32_t slot);

/* Turns a player's jump into a leap where that alone gets her across. Her move is in `wanted`. */
void sim_leaping_jump(const sim_ai *ai, uint32_t slot);

/* After all have been steered: of those at a take-off, lets each go whose way is free, and makes
 * the others wait. */
void sim_leaping_take_turns(const sim_ai *ai, sim_neighbours neighbours);

#endif
