/* A model as rigid bodies and joints, at rest and at a species' size. */
#ifndef SIM_PHYSICS_RAGDOLL_RIG_H
#define SIM_PHYSICS_RAGDOLL_RIG_H

#include "geometry/compound.h"
#include "physics/rigid/rigid.h"

enum { SIM_MAX_RIG_BODIES = SIM_MAX_BONES + 1 };

/* Body 0 is the trunk, and joint n holds body n + 1 to an earlier one. */
typedef struct sim_rig {
    const sim_compound *model;
    float scale;
    uint32_t body_count;
    const sim_rigid_body *bodies;
    const sim_joint *joints;
    uint8_t body_of_bone[SIM_MAX_BONES];
    uint8_t bone_of_body[SIM_MAX_RIG_BODIES]; /* SIM_MAX_BONES for the parts that have no bone */
} sim_rig;

/* It borrows the model. False if out of memory. */
bool sim_rig_build(sim_rig *rig, sim_pool *pool, const sim_compound *model, float scale,
                   float mass);

#endif
