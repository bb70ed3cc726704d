/* Ragdolls in the game. All of these are for one thread, and do nothing in a world with none. */
#ifndef SIM_RULES_RAGDOLLS_RAGDOLLS_H
#define SIM_RULES_RAGDOLLS_RAGDOLLS_H

#include "rules/rules.h"

/* An entity has just died, and left the one in the slot `remains`, or SIM_NONE. */
void sim_ragdolls_take_dead(sim_rules *rules, uint32_t slot, uint32_t remains);
/* Gives `impulse` N s to an entity's ragdoll, first knocking it down if that is above its
 * threshold. False if it stays on its feet. `by` may be 0. */
bool sim_ragdolls_take_blow(sim_rules *rules, uint32_t slot, sim_id by, sim_vec3 point,
                            sim_vec3 impulse);

/* The dead stop no shot, but the first on its path takes `impulse` N s. */
void sim_ragdolls_shoot(sim_rules *rules, sim_segment path, float impulse);

/* Steps them all by a tick. Call it before the machinery, which pushes them, makes its own move. */
void sim_ragdolls_advance(sim_rules *rules);

#endif
