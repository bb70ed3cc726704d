/* How a living ragdoll gets back on its feet. `slot` is its entity's. */
#ifndef SIM_RULES_RAGDOLLS_RISING_H
#define SIM_RULES_RAGDOLLS_RISING_H

#include "rules/ragdolls/pool.h"
#include "rules/rules.h"

/* Each returns whether the entity now stands, so that the ragdoll is done with. */

/* Starts to rise on free ground nearby. With none, or if `is_lost`, it goes back to where it last
 * stood; and if that is taken too, it stays down. */
bool sim_rising_start(sim_rules *rules, sim_ragdoll *ragdoll, uint32_t slot, bool is_lost);
bool sim_rising_advance(sim_rules *rules, sim_ragdoll *ragdoll, uint32_t slot);

#endif
