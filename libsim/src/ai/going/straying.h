/* Mends the route of a creature that has been pushed off the line that was proved for it. */
#ifndef SIM_AI_GOING_STRAYING_H
#define SIM_AI_GOING_STRAYING_H

#include "ai/ai.h"

enum { SIM_STRAYING_TICKS = 8 /* between two looks */ };

static inline bool sim_straying_is_due(const sim_ai *ai, uint32_t slot) {
    return (ai->in.entities->clock->tick + ai->in.entities->id[slot]) % SIM_STRAYING_TICKS == 0;
}

/* Passes a turn that it has been carried beyond, or asks for a new route if its next turn is
 * hidden. True if it did either. */
bool sim_straying_mend(const sim_ai *ai, uint32_t slot);

/* Moves its next turn a little along the leg beyond, if it can walk straight there. A turn in front
 * of a door thus moves into it, and those beside the door need not press back against the stream.
 */
void sim_straying_slide_turn(const sim_ai *ai, uint32_t slot);

#endif
