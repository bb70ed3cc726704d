/* The ragdolls of a world, oldest first. All is state, and only what is in use is hashed. */
#ifndef SIM_RULES_RAGDOLLS_POOL_H
#define SIM_RULES_RAGDOLLS_POOL_H

#include "entity/entities.h"
#include "physics/ragdoll/ragdoll.h"
#include "rules/ragdolls/plan.h"

typedef enum sim_ragdoll_stage {
    SIM_RAGDOLL_DEAD,
    SIM_RAGDOLL_DOWN,  /* its entity lives, and is SIM_FELLED */
    SIM_RAGDOLL_RISING /* likewise; it is being posed, and not simulated */
} sim_ragdoll_stage;

typedef struct sim_ragdoll {
    sim_id id;
    uint32_t species;
    uint32_t stage;   /* sim_ragdoll_stage */
    uint32_t first;   /* of its bodies, and of its joints */
    uint32_t fell_at; /* or died at */
    uint32_t until;   /* when the stage can end */
    sim_id remains;   /* the thing that it left, which goes where it goes; or 0 */
    float fell_from;  /* m, the height of its feet */
    sim_bounds bounds;
    sim_bounds marked; /* its bounds at the last whole second since it fell */
} sim_ragdoll;

typedef struct sim_ragdolls {
    const sim_catalog *catalog;
    uint32_t capacity;
    struct sim_ragdoll_counts {
        uint32_t ragdolls, bodies;
    } * used;
    sim_ragdoll *each;
    sim_rigid_body *bodies;
    sim_joint *joints;          /* as many as bodies: each ragdoll's last is blank */
    sim_rigid_solver **solvers; /* scratch, one for each lane */
    uint32_t lane_count;        /* how many can be stepped at once */
} sim_ragdolls;

/* Sets entities->ragdolls if there can be any. A failure shows in the state's pool. */
void sim_ragdolls_init(sim_entities *entities, uint32_t capacity, uint32_t threads);

/* Adds one that is DOWN. A full pool gives up a dead one: the oldest that sleeps, or else the
 * oldest. NULL if all are alive. Like removal, it may move the others. */
sim_ragdoll *sim_ragdolls_add(sim_ragdolls *all, sim_id id, uint32_t species,
                              const sim_posture *posture, sim_vec3 velocity);
void sim_ragdolls_remove(sim_ragdolls *all, sim_ragdoll *ragdoll);
/* NULL if there is none, or no pool. */
sim_ragdoll *sim_ragdolls_find(const sim_ragdolls *all, sim_id id);

/* That of a living entity, or NULL. */
static inline sim_ragdoll *sim_ragdoll_of(const sim_entities *entities, uint32_t slot) {
    return entities->footing[slot].support == SIM_FELLED
               ? sim_ragdolls_find(entities->ragdolls, entities->id[slot])
               : NULL;
}

static inline const sim_limpness *sim_ragdoll_plan(const sim_ragdolls *all,
                                                   const sim_ragdoll *ragdoll) {
    return all->catalog->species[ragdoll->species].ragdoll;
}
static inline const sim_rig *sim_ragdoll_rig(const sim_ragdolls *all, const sim_ragdoll *ragdoll) {
    return &sim_ragdoll_plan(all, ragdoll)->rig;
}
static inline sim_rigid_body *sim_ragdoll_bodies(const sim_ragdolls *all,
                                                 const sim_ragdoll *ragdoll) {
    return all->bodies + ragdoll->first;
}
/* Its bodies are joined, so they sleep together. */
static inline bool sim_ragdoll_sleeps(const sim_ragdolls *all, const sim_ragdoll *ragdoll) {
    return sim_ragdoll_bodies(all, ragdoll)->rest == SIM_RIGID_ASLEEP;
}
void sim_ragdoll_wake(const sim_ragdolls *all, const sim_ragdoll *ragdoll);
/* Call when the level changes within a box. `all` may be NULL. */
void sim_ragdolls_wake_in(const sim_ragdolls *all, const sim_bounds *box);

#endif
