/* Blows at arm's length. */
#ifndef SIM_RULES_MELEE_H
#define SIM_RULES_MELEE_H

#include "rules/rules.h"

/* At one body, if it is in reach. */
void sim_melee_strike(sim_rules *rules, uint32_t slot, const sim_weapon *weapon, sim_id target);
/* At the first body along `aim`, which has length 1, or at all in the weapon's arc about it. */
void sim_melee_swing(sim_rules *rules, uint32_t slot, const sim_weapon *weapon, sim_vec3 aim);

#endif
