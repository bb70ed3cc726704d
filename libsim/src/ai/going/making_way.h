/* An idle creature that has made way goes back to where it stood, and faces as it did. */
#ifndef SIM_AI_GOING_MAKING_WAY_H
#define SIM_AI_GOING_MAKING_WAY_H

#include "ai/going/crowd.h"

static inline bool sim_post_is_left(const sim_ai *ai, uint32_t slot) {
    uint32_t tick = ai->in.entities->clock->tick;
    return ai->wanted[slot].x == 0 && ai->wanted[slot].z == 0 &&
           ai->crowd->posts[ai->rows[slot]].holds_for == tick && tick > 0;
}

/* Call in each tick in which an idle body makes way. */
void sim_post_leave(const sim_ai *ai, uint32_t slot);
/* Call in each tick in which a body is idle, or it forgets its post. Returns the move back. */
sim_xz sim_post_return(const sim_ai *ai, uint32_t slot);

#endif
