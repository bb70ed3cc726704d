#include "physics/rigid/solver.h"

static sim_dquat turn_of(const sim_rigid_body *bodies, uint32_t body) {
    return sim_dquat_of(body == SIM_RIGID_WORLD ? SIM_NO_TURN : bodies[body].turn);
}

sim_dvec sim_joint_point(const sim_rigid_body *bodies, uint32_t body, sim_vec3 anchor) {
    if (body == SIM_RIGID_WORLD) return sim_dvec_of(anchor);
    return sim_dvec_add(sim_rigid_place(&bodies[body]),
                        sim_dquat_turn(turn_of(bodies, body), sim_dvec_of(anchor)));
}

sim_dquat sim_joint_frame(const sim_rigid_body *bodies, uint32_t body, sim_quat frame) {
    return sim_dquat_mul(turn_of(bodies, body), sim_dquat_of(frame));
}

static sim_vec3 anchor_at(const sim_rigid_body *bodies, uint32_t body, sim_vec3 point) {
    if (body == SIM_RIGID_WORLD) return point;
    sim_dvec arm = sim_dvec_sub(sim_dvec_of(point), sim_rigid_place(&bodies[body]));
    return sim_dvec_round(sim_dquat_turn(sim_dquat_inverse(turn_of(bodies, body)), arm));
}

sim_joint sim_joint_link(sim_joint_kind kind, const sim_rigid_body *bodies, uint32_t a, uint32_t b,
                         sim_vec3 on_a, sim_vec3 on_b) {
    return (sim_joint){.kind = kind,
                       .a = a,
                       .b = b,
                       .anchor_a = anchor_at(bodies, a, on_a),
                       .anchor_b = anchor_at(bodies, b, on_b),
                       .frame_a = SIM_NO_TURN,
                       .frame_b = SIM_NO_TURN,
                       .low = -SIM_JOINT_FREE,
                       .high = SIM_JOINT_FREE,
                       .swing = SIM_JOINT_FREE,
                       .length = sim_vec3_distance(on_a, on_b)};
}

sim_joint sim_joint_pivot(sim_joint_kind kind, const sim_rigid_body *bodies, uint32_t a, uint32_t b,
                          sim_vec3 at, sim_vec3 axis) {
    sim_joint joint = sim_joint_link(kind, bodies, a, b, at, at);
    sim_dvec x = {1, 0, 0};
    sim_dquat frame = sim_dquat_between(x, sim_dvec_unit(sim_dvec_of(axis), x));
    joint.frame_a = sim_dquat_round(sim_dquat_mul(sim_dquat_inverse(turn_of(bodies, a)), frame));
    joint.frame_b = sim_dquat_round(sim_dquat_mul(sim_dquat_inverse(turn_of(bodies, b)), frame));
    return joint;
}

sim_joint_angles sim_joint_angles_between(sim_dquat frame_a, sim_dquat frame_b) {
    sim_dquat q = sim_dquat_mul(sim_dquat_inverse(frame_a), frame_b);
    double side = q.w < 0 ? -1 : 1;
    return (sim_joint_angles){2 * sim_atan2((float)(side * q.v.x), (float)(side * q.w)),
                              2 * sim_atan2((float)sqrt(q.v.y * q.v.y + q.v.z * q.v.z),
                                            (float)sqrt(q.v.x * q.v.x + q.w * q.w))};
}

sim_joint_reading sim_joint_read(const sim_joint *joint, const sim_rigid_body *bodies) {
    sim_joint_angles angles =
        sim_joint_angles_between(sim_joint_frame(bodies, joint->a, joint->frame_a),
                                 sim_joint_frame(bodies, joint->b, joint->frame_b));
    return (sim_joint_reading){sim_dvec_round(sim_joint_point(bodies, joint->a, joint->anchor_a)),
                               sim_dvec_round(sim_joint_point(bodies, joint->b, joint->anchor_b)),
                               angles.twist, angles.swing};
}
