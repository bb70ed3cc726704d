/* Throws creatures and food about: for kicks, rams, blasts and whatever else has momentum. */
#ifndef SIM_RULES_SHOVE_H
#define SIM_RULES_SHOVE_H

#include "rules/rules.h"

/* Gives an entity `impulse` N s. By the speed that this makes, a body ignores it, staggers, or is
 * thrown off its feet; food always goes. Things, what is carried, ragdolls and host-driven bodies
 * stay as they are. `by` may be 0. On one thread; it moves in the next move phase. */
void sim_rules_shove(sim_rules *rules, uint32_t slot, sim_vec3 impulse, sim_id by);

#endif
