#include "physics/ragdoll/ragdoll.h"

static const float SLACK = 0.02f;       /* radians left between a posture and a widened limit */
static const float LIMB_SPEED = 5;      /* m/s that a blow gives one limb more than the rest */
static const float GREATEST_SPEED = 25; /* m/s that one blow gives the whole */
static const float GREATEST_SPIN = 15;  /* radians/s, likewise */

static sim_vec3 axis_of(sim_quat turn, sim_quat frame) {
    return sim_quat_turn(sim_quat_mul(turn, frame), (sim_vec3){1, 0, 0});
}

/* A clip may move a bone off its joint, or turn it as the joint would not. */
static void fit_joint(sim_joint *joint, const sim_rigid_body *bodies) {
    const sim_rigid_body *a = &bodies[joint->a], *b = &bodies[joint->b];
    sim_quat into_a = sim_quat_inverse(a->turn);
    joint->anchor_a = sim_quat_turn(
        into_a, sim_vec3_add(sim_vec3_sub(b->at, a->at), sim_quat_turn(b->turn, joint->anchor_b)));
    if (joint->kind == SIM_JOINT_HINGE) {
        sim_quat tilt = sim_quat_between(axis_of(SIM_NO_TURN, joint->frame_a),
                                         axis_of(sim_quat_mul(into_a, b->turn), joint->frame_b));
        joint->frame_a = sim_quat_mul(tilt, joint->frame_a);
    }
    sim_joint_reading now = sim_joint_read(joint, bodies);
    joint->low = sim_min(joint->low, now.twist - SLACK);
    joint->high = sim_max(joint->high, now.twist + SLACK);
    if (joint->kind == SIM_JOINT_BALL) joint->swing = sim_max(joint->swing, now.swing + SLACK);
}

/* Limbs that start inside each other could only jitter, so they go on passing through. */
static void excuse_overlaps(const sim_rig *rig, sim_rigid_body *bodies, const sim_joint *joints) {
    sim_convex shapes[SIM_MAX_RIG_BODIES];
    for (uint32_t b = 0; b < rig->body_count; b++) {
        shapes[b] = sim_rigid_shape(&bodies[b]);
        for (uint32_t a = 0; a < b; a++)
            if (joints[b - 1].a != a && sim_convex_overlap(&shapes[a], &shapes[b]))
                bodies[a].group = bodies[b].group = 1;
    }
}

void sim_ragdoll_join(const sim_rig *rig, sim_rigid_body *bodies, sim_joint *joints) {
    for (uint32_t i = 0; i + 1 < rig->body_count; i++) {
        joints[i] = rig->joints[i];
        fit_joint(&joints[i], bodies);
    }
    excuse_overlaps(rig, bodies, joints);
}

static void place_bodies(const sim_rig *rig, const sim_posture *posture, sim_rigid_body *bodies) {
    sim_frame frames[SIM_MAX_RIG_BODIES];
    sim_skeleton_pose(&rig->model->skeleton, posture->clip, posture->time, &posture->root, frames);
    frames[SIM_MAX_BONES] = posture->root;
    for (uint32_t i = 0; i < rig->body_count; i++) {
        const sim_frame *frame = &frames[rig->bone_of_body[i]];
        sim_quat turn = sim_quat_from_axes(frame->axes);
        bodies[i] = rig->bodies[i];
        bodies[i].at = sim_vec3_add(frame->origin, sim_quat_turn(turn, bodies[i].at));
        bodies[i].turn = sim_quat_mul(turn, bodies[i].turn);
    }
}

void sim_ragdoll_make(const sim_rig *rig, const sim_posture *posture, sim_vec3 velocity,
                      sim_rigid_body *bodies, sim_joint *joints) {
    place_bodies(rig, posture, bodies);
    for (uint32_t i = 0; i < rig->body_count; i++) bodies[i].velocity = velocity;
    sim_ragdoll_join(rig, bodies, joints);
}

/* The shorter way round. */
static sim_quat turn_toward(sim_quat from, sim_quat to, float share) {
    float kept = 1 - share;
    if (from.x * to.x + from.y * to.y + from.z * to.z + from.w * to.w < 0) share = -share;
    sim_quat q = {from.x * kept + to.x * share, from.y * kept + to.y * share,
                  from.z * kept + to.z * share, from.w * kept + to.w * share};
    float length = sqrtf(q.x * q.x + q.y * q.y + q.z * q.z + q.w * q.w);
    return (sim_quat){q.x / length, q.y / length, q.z / length, q.w / length};
}

void sim_ragdoll_gather(const sim_rig *rig, sim_rigid_body *bodies, const sim_posture *posture,
                        float share) {
    sim_rigid_body goals[SIM_MAX_RIG_BODIES];
    place_bodies(rig, posture, goals);
    float lowest =
        sim_min(sim_ragdoll_bounds(rig, bodies).low.y, sim_ragdoll_bounds(rig, goals).low.y);
    sim_vec3 trunk = sim_vec3_mix(bodies->at, goals->at, share);
    for (uint32_t i = 0; i < rig->body_count; i++) {
        sim_quat turn = turn_toward(bodies[i].turn, goals[i].turn, share);
        bodies[i] = rig->bodies[i];
        bodies[i].turn = turn;
        bodies[i].at = trunk;
        if (i == 0) continue;
        const sim_joint *joint = &rig->joints[i - 1];
        const sim_rigid_body *parent = &bodies[joint->a];
        bodies[i].at =
            sim_vec3_sub(sim_vec3_add(parent->at, sim_quat_turn(parent->turn, joint->anchor_a)),
                         sim_quat_turn(turn, joint->anchor_b));
    }
    float sunk = sim_max(lowest - sim_ragdoll_bounds(rig, bodies).low.y, 0);
    for (uint32_t i = 0; i < rig->body_count; i++) bodies[i].at.y += sunk;
}

sim_bulk sim_ragdoll_bulk(const sim_rig *rig, const sim_rigid_body *bodies) {
    sim_bulk sum = {0};
    for (const sim_rigid_body *body = bodies; body < bodies + rig->body_count; body++) {
        sum.mass += body->mass;
        sum.centre = sim_vec3_advance(sum.centre, sim_vec3_sub(body->at, bodies->at), body->mass);
        sum.velocity = sim_vec3_advance(sum.velocity, body->velocity, body->mass);
    }
    return (sim_bulk){sum.mass, sim_vec3_advance(bodies->at, sum.centre, 1 / sum.mass),
                      sim_vec3_scale(sum.velocity, 1 / sum.mass)};
}

sim_bounds sim_ragdoll_bounds(const sim_rig *rig, const sim_rigid_body *bodies) {
    sim_bounds all = {bodies->at, bodies->at};
    for (uint32_t i = 0; i < rig->body_count; i++) {
        sim_convex shape = sim_rigid_shape(&bodies[i]);
        all = sim_bounds_join(all, sim_convex_bounds(&shape));
    }
    return all;
}

void sim_ragdoll_whirl(const sim_rig *rig, sim_rigid_body *bodies, sim_vec3 spin) {
    sim_vec3 centre = sim_ragdoll_bulk(rig, bodies).centre;
    for (sim_rigid_body *body = bodies; body < bodies + rig->body_count; body++) {
        body->spin = sim_vec3_add(body->spin, spin);
        body->velocity =
            sim_vec3_add(body->velocity, sim_vec3_cross(spin, sim_vec3_sub(body->at, centre)));
    }
}

/* For each kg: the angular momentum of the whole, were it stiff and spinning so. */
static sim_vec3 momentum_of_spin(const sim_rig *rig, const sim_rigid_body *bodies,
                                 const sim_bulk *bulk, sim_vec3 spin) {
    sim_vec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < rig->body_count; i++) {
        sim_rigid_body body = bodies[i];
        sim_vec3 arm = sim_vec3_sub(body.at, bulk->centre);
        body.spin = spin;
        sum = sim_vec3_advance(sim_vec3_add(sum, sim_rigid_angular_momentum(&body)),
                               sim_vec3_cross(arm, sim_vec3_cross(spin, arm)), body.mass);
    }
    return sim_vec3_scale(sum, 1 / bulk->mass);
}

/* The reverse of that, by Cramer's rule. */
static sim_vec3 spin_of_momentum(const sim_rig *rig, const sim_rigid_body *bodies,
                                 const sim_bulk *bulk, sim_vec3 momentum) {
    sim_vec3 x = momentum_of_spin(rig, bodies, bulk, (sim_vec3){1, 0, 0});
    sim_vec3 y = momentum_of_spin(rig, bodies, bulk, (sim_vec3){0, 1, 0});
    sim_vec3 z = momentum_of_spin(rig, bodies, bulk, (sim_vec3){0, 0, 1});
    sim_vec3 scaled = {sim_vec3_dot(momentum, sim_vec3_cross(y, z)),
                       sim_vec3_dot(momentum, sim_vec3_cross(z, x)),
                       sim_vec3_dot(momentum, sim_vec3_cross(x, y))};
    return sim_vec3_scale(scaled, 1 / sim_max(sim_vec3_dot(x, sim_vec3_cross(y, z)), 1e-20f));
}

static sim_vec3 at_most(sim_vec3 vector, float length) {
    return sim_vec3_scale(vector, length / sim_max(sim_vec3_length(vector), length));
}

static sim_rigid_body *nearest_body(const sim_rig *rig, sim_rigid_body *bodies, sim_vec3 point) {
    sim_convex probe = sim_convex_sphere(point, 0.001f);
    sim_rigid_body *nearest = bodies;
    float deepest = -FLT_MAX;
    for (uint32_t i = 0; i < rig->body_count; i++) {
        sim_convex shape = sim_rigid_shape(&bodies[i]);
        sim_touch touch;
        if (!sim_convex_contact(&probe, &shape, 1e3f, &touch) || touch.depth <= deepest) continue;
        deepest = touch.depth;
        nearest = &bodies[i];
    }
    return nearest;
}

/* The share of a blow that one body can take. */
static float share_for(sim_rigid_body limb, sim_vec3 point, sim_vec3 impulse) {
    limb.velocity = limb.spin = (sim_vec3){0, 0, 0};
    sim_rigid_push(&limb, point, impulse);
    float speed =
        sim_vec3_length(limb.velocity) + sim_vec3_length(limb.spin) * sim_rigid_reach(&limb);
    return LIMB_SPEED / sim_max(speed, LIMB_SPEED);
}

void sim_ragdoll_strike(const sim_rig *rig, sim_rigid_body *bodies, sim_vec3 point,
                        sim_vec3 impulse) {
    sim_bulk bulk = sim_ragdoll_bulk(rig, bodies);
    impulse = at_most(impulse, GREATEST_SPEED * bulk.mass);
    sim_rigid_body *limb = nearest_body(rig, bodies, point);
    float share = share_for(*limb, point, impulse);
    sim_rigid_push(limb, point, sim_vec3_scale(impulse, share));

    sim_vec3 gain = sim_vec3_scale(impulse, (1 - share) / bulk.mass);
    sim_vec3 spin = spin_of_momentum(rig, bodies, &bulk,
                                     sim_vec3_cross(sim_vec3_sub(point, bulk.centre), gain));
    sim_ragdoll_whirl(rig, bodies, at_most(spin, GREATEST_SPIN));
    for (uint32_t i = 0; i < rig->body_count; i++) {
        bodies[i].velocity = sim_vec3_add(bodies[i].velocity, gain);
        sim_rigid_wake(&bodies[i]);
    }
}

sim_frame sim_ragdoll_frame(const sim_rig *rig, const sim_rigid_body *bodies, uint32_t bone) {
    uint32_t body = bone == SIM_NO_BONE ? 0 : rig->body_of_bone[bone];
    const sim_rigid_body *rest = &rig->bodies[body], *now = &bodies[body];
    sim_quat turn = sim_quat_mul(now->turn, sim_quat_inverse(rest->turn));
    sim_frame frame = {.origin = sim_vec3_sub(now->at, sim_quat_turn(turn, rest->at)),
                       .scale = rig->scale};
    sim_quat_axes(turn, frame.axes);
    return frame;
}

void sim_ragdoll_pose(const sim_rig *rig, const sim_rigid_body *bodies, sim_pose *pose) {
    sim_frame frames[SIM_MAX_BONES], root = sim_ragdoll_frame(rig, bodies, SIM_NO_BONE);
    for (uint32_t i = 0; i < rig->model->skeleton.bone_count; i++)
        frames[i] = sim_ragdoll_frame(rig, bodies, i);
    sim_compound_place(rig->model, frames, &root, pose);
}
