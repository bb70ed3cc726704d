/* One ragdoll: a rig's bodies in the world. They lie in a row in the caller's array. */
#ifndef SIM_PHYSICS_RAGDOLL_RAGDOLL_H
#define SIM_PHYSICS_RAGDOLL_RAGDOLL_H

#include "physics/ragdoll/rig.h"

/* Fills the rig's bodies, and one joint fewer, which count bodies from the first. A limit that the
 * posture exceeds is widened to it, so that nothing springs back. */
void sim_ragdoll_make(const sim_rig *rig, const sim_posture *posture, sim_vec3 velocity,
                      sim_rigid_body *bodies, sim_joint *joints);

/* Makes those joints afresh, for the bodies as they now lie. */
void sim_ragdoll_join(const sim_rig *rig, sim_rigid_body *bodies, sim_joint *joints);
/* Stills the bodies and takes them a share of the way to a posture, with every joint closed. */
void sim_ragdoll_gather(const sim_rig *rig, sim_rigid_body *bodies, const sim_posture *posture,
                        float share);

/* As sim_rigid_step, for one ragdoll. It cannot hold up any of the `others`, so one that would
 * press it into the level or tear it passes through it instead. */
bool sim_ragdoll_step(sim_rigid_solver *solver, const sim_assembly *assembly,
                      const sim_scene *scene, float seconds);

typedef struct sim_bulk {
    float mass;        /* kg */
    sim_vec3 centre;   /* of mass */
    sim_vec3 velocity; /* m/s, of that */
} sim_bulk;

sim_bulk sim_ragdoll_bulk(const sim_rig *rig, const sim_rigid_body *bodies);
sim_bounds sim_ragdoll_bounds(const sim_rig *rig, const sim_rigid_body *bodies);

/* Gives it `impulse` N s at a point. The nearest body takes what does not fling it out of its
 * socket, and the whole takes the rest. Only absurd speeds and spins are cut short. */
void sim_ragdoll_strike(const sim_rig *rig, sim_rigid_body *bodies, sim_vec3 point,
                        sim_vec3 impulse);
/* Adds radians/s about its centre of mass, which leaves its momentum as it was. */
void sim_ragdoll_whirl(const sim_rig *rig, sim_rigid_body *bodies, sim_vec3 spin);

/* The frame that takes the model at rest to where a bone, or SIM_NO_BONE, now has it. */
sim_frame sim_ragdoll_frame(const sim_rig *rig, const sim_rigid_body *bodies, uint32_t bone);
void sim_ragdoll_pose(const sim_rig *rig, const sim_rigid_body *bodies, sim_pose *pose);

#endif
