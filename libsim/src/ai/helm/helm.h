/* The motion of a species with `steering`: it blends the move that its route asks for with its own
 * behaviours, and follows the result as closely as its limits allow. */
#ifndef SIM_AI_HELM_HELM_H
#define SIM_AI_HELM_HELM_H

#include "ai/ai.h"

typedef struct sim_helm {
    /* m a tick: the last move that it wanted. Positions round too coarsely to give this. */
    sim_vec3 velocity;
    sim_xz wander; /* the way that it is wandering; zero until it does */
} sim_helm;

void sim_helms_init(sim_ai *ai);
/* Before steering: sorts those that others flock with into the AI's grid. */
void sim_flocks_gather(sim_ai *ai);

/* These are for one body, on any thread. */

/* Whether a behaviour may move it before it next senses or thinks. */
bool sim_helm_has_urge(const sim_ai *ai, uint32_t slot);
/* Whether it is time to leave the route's next turn for the one after. */
bool sim_helm_passes_turn(const sim_ai *ai, uint32_t slot);
/* Replaces the wanted move and the facing that its route has given it. `faced` is the way that it
 * faced before. */
void sim_helm_steer(const sim_ai *ai, uint32_t slot, sim_xz faced);

#endif
