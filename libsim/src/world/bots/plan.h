/* What a scenario says about a bot. */
#ifndef SIM_WORLD_BOTS_PLAN_H
#define SIM_WORLD_BOTS_PLAN_H

#include "entity/species.h"

enum { SIM_MAX_BOTS = 1024 };

typedef struct sim_bot_plan {
    float skill; /* 0 to 1 */
    sim_species_set quarry, avoid;
    bool has_rivals; /* there are players of another team */
} sim_bot_plan;

#endif
