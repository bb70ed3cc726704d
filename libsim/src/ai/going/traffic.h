/* Counts the routes that cross each part of the map, for species that weigh congestion. */
#ifndef SIM_AI_GOING_TRAFFIC_H
#define SIM_AI_GOING_TRAFFIC_H

#include "ai/ai.h"

/* A failure shows in the state's pool. */
void sim_traffic_init(sim_ai *ai);
/* Starts afresh from the routes that are being walked. */
void sim_traffic_recount(sim_ai *ai);
void sim_traffic_add(sim_ai *ai, uint32_t slot);

#endif
