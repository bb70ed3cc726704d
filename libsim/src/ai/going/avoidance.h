/* How bodies get past each other. */
#ifndef SIM_AI_GOING_AVOIDANCE_H
#define SIM_AI_GOING_AVOIDANCE_H

#include "ai/ai.h"

bool sim_has_company(const sim_ai *ai, sim_neighbours neighbours, uint32_t slot);

/* Before steering: notes how each body stands and moves. */
void sim_avoidance_survey(const sim_ai *ai);
/* After steering: bends each wanted move round other bodies, and turns the body to match. */
void sim_avoidance_steer(const sim_ai *ai, sim_neighbours neighbours);

#endif
