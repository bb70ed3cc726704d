/* Vectors in double, in which differences of floats are exact. */
#ifndef SIM_GEOMETRY_DVEC_H
#define SIM_GEOMETRY_DVEC_H

#include "base/vector.h"

typedef struct sim_dvec {
    double x, y, z;
} sim_dvec;

static inline sim_dvec sim_dvec_of(sim_vec3 a) {
    return (sim_dvec){a.x, a.y, a.z};
}
static inline sim_vec3 sim_dvec_round(sim_dvec a) {
    return (sim_vec3){(float)a.x, (float)a.y, (float)a.z};
}
static inline sim_dvec sim_dvec_add(sim_dvec a, sim_dvec b) {
    return (sim_dvec){a.x + b.x, a.y + b.y, a.z + b.z};
}
static inline sim_dvec sim_dvec_sub(sim_dvec a, sim_dvec b) {
    return (sim_dvec){a.x - b.x, a.y - b.y, a.z - b.z};
}
static inline sim_dvec sim_dvec_between(sim_vec3 from, sim_vec3 to) {
    return sim_dvec_sub(sim_dvec_of(to), sim_dvec_of(from));
}
static inline sim_dvec sim_dvec_scale(sim_dvec a, double scale) {
    return (sim_dvec){a.x * scale, a.y * scale, a.z * scale};
}
static inline sim_dvec sim_dvec_negate(sim_dvec a) {
    return (sim_dvec){-a.x, -a.y, -a.z};
}
/* a + b * scale */
static inline sim_dvec sim_dvec_advance(sim_dvec a, sim_dvec b, double scale) {
    return sim_dvec_add(a, sim_dvec_scale(b, scale));
}
static inline double sim_dvec_dot(sim_dvec a, sim_dvec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline sim_dvec sim_dvec_cross(sim_dvec a, sim_dvec b) {
    return (sim_dvec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
static inline double sim_dvec_length2(sim_dvec a) {
    return sim_dvec_dot(a, a);
}
static inline double sim_dvec_length(sim_dvec a) {
    return sqrt(sim_dvec_dot(a, a));
}
/* Of length 1, or `otherwise` if `a` has no direction. */
static inline sim_dvec sim_dvec_unit(sim_dvec a, sim_dvec otherwise) {
    double length = sim_dvec_length(a);
    return length > 1e-100 ? sim_dvec_scale(a, 1 / length) : otherwise;
}
/* Some vector of length 1 at right angles to `a`. */
static inline sim_dvec sim_dvec_across(sim_dvec a) {
    sim_dvec across = fabs(a.x) > fabs(a.y) ? (sim_dvec){-a.z, 0, a.x} : (sim_dvec){0, a.z, -a.y};
    return sim_dvec_unit(across, (sim_dvec){0, 1, 0});
}
/* NaN becomes `low`. */
static inline double sim_dclamp(double value, double low, double high) {
    value = value > low ? value : low;
    return value < high ? value : high;
}

#endif
