/* What a creature does when it gets no nearer to where it is going. */
#ifndef SIM_AI_GOING_PROGRESS_H
#define SIM_AI_GOING_PROGRESS_H

#include "ai/ai.h"

/* Call in each tick of a walk, with the metres to the next turn. */
void sim_progress_watch(const sim_ai *ai, uint32_t slot, float distance);

#endif
