/* Rigid bodies and joints, for those who draw them. */
#include "rules/machinery/machinery.h"
#include "world/world.h"

#include <islesim/inspect.h>

bool sim_inspect_body(const sim_world *world, size_t index, sim_body_info *info) {
    static const char *const shapes[SIM_FORM_COUNT] = {[SIM_FORM_SPHERE] = "sphere",
                                                       [SIM_FORM_BOX] = "box",
                                                       [SIM_FORM_CAPSULE] = "capsule",
                                                       [SIM_FORM_CYLINDER] = "cylinder"};
    const sim_machinery *all = world->rules.machinery;
    if (!all || index >= all->count) return false;
    const sim_rigid_body *body = &all->bodies[index];
    const sim_body_role *role = &all->plan->roles[index];
    bool held = body->rest == SIM_RIGID_HELD;
    *info = (sim_body_info){.name = role->name,
                            .shape = shapes[all->plan->bodies[index].form],
                            .size = sim_vec3_scale(body->half, 2),
                            .centre = body->at,
                            .turn = {body->turn.x, body->turn.y, body->turn.z, body->turn.w},
                            .velocity = held ? (sim_vec3){0, 0, 0} : body->velocity,
                            .mass = body->mass,
                            .link = role->is_link,
                            .held = held,
                            .asleep = body->rest == SIM_RIGID_ASLEEP};
    return true;
}

bool sim_inspect_joint(const sim_world *world, size_t index, sim_joint_info *info) {
    static const char *const kinds[SIM_JOINT_KINDS] = {"ball", "hinge", "rope", "rod", "spring"};
    const sim_machinery *all = world->rules.machinery;
    if (!all || index >= all->plan->joint_count) return false;
    const sim_joint *joint = &all->plan->joints[index];
    sim_joint_reading now = sim_joint_read(joint, all->bodies);
    *info = (sim_joint_info){kinds[joint->kind], {now.on_a, now.on_b}, joint->length, now.twist};
    return true;
}
