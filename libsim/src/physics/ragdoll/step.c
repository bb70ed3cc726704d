/* What a ragdoll needs of a step beyond what the solver does. */
#include "physics/ragdoll/ragdoll.h"
#include "physics/rigid/manifold.h"

#include <string.h>

enum { MOST_PARTS = 8, MOST_OTHERS = 16 };
static const float STRIDE = 0.1f;    /* m that a limb moves in one part of a step */
static const float SQUASHED = 0.03f; /* m into anything, or apart at a joint */

static float fastest_limb(const sim_assembly *assembly) {
    float fastest = 0;
    for (uint32_t i = 0; i < assembly->body_count; i++) {
        const sim_rigid_body *body = &assembly->bodies[i];
        fastest = sim_max(fastest, sim_vec3_length(body->velocity) +
                                       sim_vec3_length(body->spin) * sim_rigid_reach(body));
    }
    return fastest;
}

/* Whether it is within `margin` of a limb, and not already passing through one. */
static bool may_meet(const sim_assembly *assembly, const sim_rigid_body *other, float margin) {
    bool is_near = false;
    for (uint32_t i = 0; i < assembly->body_count; i++) {
        const sim_rigid_body *body = &assembly->bodies[i];
        float reach = sim_rigid_reach(body) + sim_rigid_reach(other) + margin;
        if (sim_vec3_distance2(body->at, other->at) > reach * reach) continue;
        sim_convex limb = sim_rigid_shape(body), shape = sim_rigid_shape(other);
        sim_touch touch;
        if (!sim_convex_contact(&limb, &shape, margin, &touch)) continue;
        if (touch.depth > SQUASHED) return false;
        is_near = true;
    }
    return is_near;
}

static bool is_squashed(const sim_assembly *assembly, const sim_scene *scene) {
    for (uint32_t i = 0; i < assembly->joint_count; i++) {
        sim_joint_reading joint = sim_joint_read(&assembly->joints[i], assembly->bodies);
        if (sim_vec3_distance(joint.on_a, joint.on_b) > SQUASHED) return true;
    }
    for (uint32_t i = 0; scene && i < assembly->body_count; i++) {
        sim_convex limb = sim_rigid_shape(&assembly->bodies[i]);
        sim_core core = sim_core_of(&limb, (sim_vec3){0, 0, 0});
        sim_manifold manifolds[SIM_LEVEL_MANIFOLDS];
        if (sim_manifolds_of_level(scene, &core, 0, manifolds) > 0 &&
            manifolds->points->gap < -SQUASHED)
            return true;
    }
    return false;
}

bool sim_ragdoll_step(sim_rigid_solver *solver, const sim_assembly *assembly,
                      const sim_scene *scene, float seconds) {
    float travel = fastest_limb(assembly) * seconds;
    sim_rigid_body near[MOST_OTHERS], before[SIM_MAX_RIG_BODIES];
    sim_assembly own = *assembly;
    own.rough = true;
    own.others = near;
    own.other_count = 0;
    for (uint32_t i = 0; i < assembly->other_count && own.other_count < MOST_OTHERS; i++) {
        const sim_rigid_body *other = &assembly->others[i];
        if (may_meet(assembly, other,
                     SQUASHED + travel + sim_vec3_length(other->velocity) * seconds))
            near[own.other_count++] = *other;
    }
    bool awake = false;
    if (own.other_count > 0) { /* in one part, as the others would not move between two */
        memcpy(before, own.bodies, own.body_count * sizeof *before);
        awake = sim_rigid_step(solver, &own, scene, seconds);
        if (!is_squashed(&own, scene)) return awake;
        memcpy(own.bodies, before, own.body_count * sizeof *before);
        own.other_count = 0;
    }
    /* Contacts that were found before a fast limb came down are not the ones that it meets. */
    uint32_t parts = sim_cell_index(travel / STRIDE, MOST_PARTS) + 1;
    for (uint32_t i = 0; i < parts; i++)
        awake = sim_rigid_step(solver, &own, scene, seconds / (float)parts);
    return awake;
}
