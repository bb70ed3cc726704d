/* How a species falls as a ragdoll. */
#ifndef SIM_RULES_RAGDOLLS_PLAN_H
#define SIM_RULES_RAGDOLLS_PLAN_H

#include "entity/species.h"
#include "physics/ragdoll/rig.h"

enum { SIM_MAX_RAGDOLLS = 512 };

typedef struct sim_limpness {
    sim_rig rig;
    float threshold; /* N s of one blow, above which it is knocked down */
    float lies;      /* s for which it lies still before it gets up */
    float lasts;     /* s for which a dead one stays */
} sim_limpness;

/* From its model, or without one from its body. False if out of memory. */
bool sim_rig_of_species(sim_rig *rig, sim_pool *pool, const sim_species *species);

#endif
