#ifndef SIM_RULES_PICKUPS_H
#define SIM_RULES_PICKUPS_H

#include "rules/rules.h"

/* Each player takes the pick-ups that she touches and has a use for. Lower ids go first. */
void sim_pickups_collect(sim_rules *rules);

#endif
