#include "physics/rigid/solver.h"

static const float THINNEST = 0.001f; /* m, of a half size */

/* For each kg. */
static sim_vec3 inertia_of(uint32_t form, sim_vec3 half) {
    float r2 = half.x * half.x, y2 = half.y * half.y, z2 = half.z * half.z;
    if (form == SIM_FORM_BOX) return (sim_vec3){(y2 + z2) / 3, (r2 + z2) / 3, (r2 + y2) / 3};
    if (form == SIM_FORM_CYLINDER) return (sim_vec3){r2 / 4 + y2 / 3, r2 / 2, r2 / 4 + y2 / 3};
    float shaft = sim_max(half.y - half.x, 0);
    float tube = shaft / (shaft + half.x * 2 / 3), caps = 1 - tube; /* shares of the mass */
    float across = tube * (r2 / 4 + shaft * shaft / 3) +
                   caps * (0.4f * r2 + shaft * shaft + 0.75f * shaft * half.x);
    return (sim_vec3){across, (tube / 2 + 0.4f * caps) * r2, across};
}

static sim_convex box_round(const sim_convex *shape) {
    if (!shape->polytope && shape->form != SIM_FORM_TRIANGLE && shape->rise == 0) return *shape;
    sim_bounds bounds = sim_convex_bounds(shape);
    sim_vec3 half = sim_vec3_scale(sim_vec3_sub(bounds.high, bounds.low), 0.5f);
    return sim_convex_upright(SIM_FORM_BOX, sim_vec3_add(bounds.low, half), half, (sim_xz){0, 1});
}

sim_rigid_body sim_rigid_body_make(const sim_convex *shape, float mass) {
    bool round = shape->form == SIM_FORM_SPHERE || shape->form == SIM_FORM_CAPSULE ||
                 shape->form == SIM_FORM_CYLINDER;
    sim_convex fitted = round ? *shape : box_round(shape);
    sim_rigid_body body = {
        .at = fitted.centre,
        .turn = sim_quat_from_axes(fitted.axes),
        .form = round ? shape->form : SIM_FORM_BOX,
        .half = {sim_max(fitted.half.x, THINNEST), sim_max(fitted.half.y, THINNEST),
                 sim_max(fitted.half.z, THINNEST)},
        .mass = mass,
        .friction = 0.6f,
        .rolling = 0.02f,
    };
    body.inertia = sim_vec3_scale(inertia_of(body.form, body.half), mass);
    return body;
}

sim_convex sim_rigid_shape(const sim_rigid_body *body) {
    sim_convex shape = {.form = body->form, .centre = body->at, .half = body->half};
    sim_quat_axes(body->turn, shape.axes);
    return shape;
}

float sim_rigid_volume(const sim_rigid_body *body) {
    sim_vec3 half = body->half;
    if (body->form == SIM_FORM_BOX) return 8 * half.x * half.y * half.z;
    float disc = (float)SIM_PI * half.x * half.x;
    if (body->form == SIM_FORM_CYLINDER) return disc * 2 * half.y;
    return disc * (2 * sim_max(half.y - half.x, 0) + half.x * 4 / 3);
}

float sim_rigid_reach(const sim_rigid_body *body) {
    sim_vec3 half = body->half;
    if (body->form == SIM_FORM_BOX) return sim_vec3_length(half);
    if (body->form == SIM_FORM_CYLINDER) return sqrtf(half.x * half.x + half.y * half.y);
    return sim_max(half.x, half.y);
}

sim_vec3 sim_rigid_velocity_at(const sim_rigid_body *body, sim_vec3 point) {
    return sim_vec3_add(body->velocity, sim_vec3_cross(body->spin, sim_vec3_sub(point, body->at)));
}

static sim_dvec momentum_of(const sim_rigid_body *body) {
    sim_dquat turn = sim_dquat_of(body->turn);
    sim_dvec own = sim_dquat_turn(sim_dquat_inverse(turn), sim_dvec_of(body->spin));
    return sim_dquat_turn(turn, sim_dvec_times(own, sim_dvec_of(body->inertia)));
}

sim_vec3 sim_rigid_angular_momentum(const sim_rigid_body *body) {
    return sim_dvec_round(momentum_of(body));
}

void sim_rigid_wake(sim_rigid_body *body) {
    if (body->rest == SIM_RIGID_HELD) return;
    body->rest = SIM_RIGID_AWAKE;
    body->calm = 0;
}

void sim_rigid_push(sim_rigid_body *body, sim_vec3 point, sim_vec3 impulse) {
    if (body->rest == SIM_RIGID_HELD) return;
    sim_rigid_wake(body);
    sim_dquat turn = sim_dquat_of(body->turn);
    sim_dvec moment = sim_dvec_cross(sim_dvec_between(body->at, point), sim_dvec_of(impulse));
    sim_dvec own =
        sim_dvec_over(sim_dquat_turn(sim_dquat_inverse(turn), moment), sim_dvec_of(body->inertia));
    body->velocity = sim_vec3_advance(body->velocity, impulse, 1 / body->mass);
    body->spin = sim_vec3_add(body->spin, sim_dvec_round(sim_dquat_turn(turn, own)));
}

double sim_rigid_energy(const sim_assembly *assembly) {
    double energy = 0;
    for (uint32_t i = 0; i < assembly->body_count; i++) {
        const sim_rigid_body *body = &assembly->bodies[i];
        energy += (double)body->mass * (sim_dvec_length2(sim_dvec_of(body->velocity)) / 2 +
                                        (double)assembly->gravity * sim_rigid_place(body).y) +
                  sim_dvec_dot(momentum_of(body), sim_dvec_of(body->spin)) / 2;
    }
    for (uint32_t i = 0; i < assembly->joint_count; i++) {
        const sim_joint *joint = &assembly->joints[i];
        if (joint->kind != SIM_JOINT_SPRING) continue;
        sim_dvec span = sim_dvec_sub(sim_joint_point(assembly->bodies, joint->b, joint->anchor_b),
                                     sim_joint_point(assembly->bodies, joint->a, joint->anchor_a));
        double stretch = sim_dvec_length(span) - (double)joint->length;
        energy += (double)joint->stiffness * stretch * stretch / 2;
    }
    return energy;
}

bool sim_rigid_cast(const sim_rigid_body *bodies, uint32_t count, sim_segment segment,
                    uint32_t *body, float *fraction, sim_vec3 *normal) {
    sim_dvec along = sim_dvec_between(segment.from, segment.to);
    double length2 = sim_dmax(sim_dvec_length2(along), 1e-30);
    bool found = false;
    for (uint32_t i = 0; i < count; i++) {
        sim_dvec centre = sim_dvec_between(segment.from, bodies[i].at);
        double nearest = sim_dclamp(sim_dvec_dot(centre, along) / length2, 0, 1);
        double reach = (double)sim_rigid_reach(&bodies[i]) + 0.001;
        if (sim_dvec_length2(sim_dvec_advance(centre, along, -nearest)) > reach * reach) continue;
        sim_convex shape = sim_rigid_shape(&bodies[i]);
        float entry;
        sim_vec3 outward;
        if (!sim_convex_cast(&shape, segment, &entry, &outward) || (found && entry >= *fraction))
            continue;
        found = true;
        *body = i;
        *fraction = entry;
        if (normal) *normal = outward;
    }
    return found;
}
