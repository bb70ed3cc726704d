/* Fires, and the bodies that they set alight. */
#ifndef SIM_RULES_FIRE_H
#define SIM_RULES_FIRE_H

#include "rules/rules.h"

/* Sets alight each body that a fire has touched in this tick. */
void sim_fire_ignite(sim_rules *rules);
/* Gives a burning body one tick's damage, which may kill it. */
void sim_fire_burn(sim_rules *rules, uint32_t slot);

#endif
