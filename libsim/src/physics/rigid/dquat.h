/* Turns in double, for the solver's own use. */
#ifndef SIM_PHYSICS_RIGID_DQUAT_H
#define SIM_PHYSICS_RIGID_DQUAT_H

#include "geometry/dvec.h"
#include "physics/rigid/quat.h"

typedef struct sim_dquat {
    sim_dvec v;
    double w;
} sim_dquat;

static inline sim_dquat sim_dquat_unit(sim_dquat q) {
    double length = sqrt(sim_dvec_length2(q.v) + q.w * q.w);
    if (!(length > 1e-100)) return (sim_dquat){.w = 1};
    return (sim_dquat){sim_dvec_scale(q.v, 1 / length), q.w / length};
}
static inline sim_dquat sim_dquat_of(sim_quat q) {
    return sim_dquat_unit((sim_dquat){{q.x, q.y, q.z}, q.w});
}
static inline sim_quat sim_dquat_round(sim_dquat q) {
    return (sim_quat){(float)q.v.x, (float)q.v.y, (float)q.v.z, (float)q.w};
}
static inline sim_dquat sim_dquat_inverse(sim_dquat q) {
    return (sim_dquat){sim_dvec_negate(q.v), q.w};
}
static inline sim_dquat sim_dquat_mul(sim_dquat a, sim_dquat b) {
    return (sim_dquat){
        sim_dvec_advance(sim_dvec_advance(sim_dvec_cross(a.v, b.v), b.v, a.w), a.v, b.w),
        a.w * b.w - sim_dvec_dot(a.v, b.v)};
}
static inline sim_dvec sim_dquat_turn(sim_dquat q, sim_dvec v) {
    sim_dvec twice = sim_dvec_scale(sim_dvec_cross(q.v, v), 2);
    return sim_dvec_add(sim_dvec_advance(v, twice, q.w), sim_dvec_cross(q.v, twice));
}
static inline void sim_dquat_axes(sim_dquat q, sim_dvec axes[3]) {
    double x = q.v.x, y = q.v.y, z = q.v.z, w = q.w;
    axes[0] = (sim_dvec){1 - 2 * (y * y + z * z), 2 * (x * y + w * z), 2 * (x * z - w * y)};
    axes[1] = (sim_dvec){2 * (x * y - w * z), 1 - 2 * (x * x + z * z), 2 * (y * z + w * x)};
    axes[2] = (sim_dvec){2 * (x * z + w * y), 2 * (y * z - w * x), 1 - 2 * (x * x + y * y)};
}
static inline sim_dquat sim_dquat_between(sim_dvec from, sim_dvec to) {
    sim_dquat q = {sim_dvec_cross(from, to), 1 + sim_dvec_dot(from, to)};
    if (q.w < 1e-6 && sim_dvec_length2(q.v) < 1e-12) return (sim_dquat){sim_dvec_across(from), 0};
    return sim_dquat_unit(q);
}

/* Member by member. */
static inline sim_dvec sim_dvec_times(sim_dvec a, sim_dvec b) {
    return (sim_dvec){a.x * b.x, a.y * b.y, a.z * b.z};
}
static inline sim_dvec sim_dvec_over(sim_dvec a, sim_dvec b) {
    return (sim_dvec){a.x / b.x, a.y / b.y, a.z / b.z};
}
static inline double sim_dmin(double a, double b) {
    return a < b ? a : b;
}
static inline double sim_dmax(double a, double b) {
    return a > b ? a : b;
}

#endif
