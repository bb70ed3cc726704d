/* How bodies get past each other. */
#ifndef SIM_AI_GOING_AVOIDANCE_H
#define SIM_AI_GOING_AVOIDANCE_H

#include "ai/ai.h"

bool sim_has_company(const sim_ai *ai, sim_neighbours neighbours, uint32_t slot);
sim_xz sim_avoid(const sim_ai *ai, sim_neighbours neighbours, uint32_t slot, sim_xz direction,
                 float distance);

#endif
