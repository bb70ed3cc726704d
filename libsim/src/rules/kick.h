#ifndef SIM_RULES_KICK_H
#define SIM_RULES_KICK_H

#include "rules/rules.h"

/* If she can, a player kicks all the bodies and food in her kick's reach and arc, by id. */
void sim_rules_kick(sim_rules *rules, uint32_t slot);

#endif
