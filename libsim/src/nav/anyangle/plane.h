/* The map in double precision. The difference of two floats is exact here and rounding keeps order,
 * so a cross product of such differences never has the wrong sign, and is 0 for points in line. */
#ifndef SIM_NAV_ANYANGLE_PLANE_H
#define SIM_NAV_ANYANGLE_PLANE_H

#include "base/vector.h"

typedef struct sim_dxz {
    double x, z;
} sim_dxz;

static inline sim_dxz sim_dxz_between(sim_vec3 from, sim_vec3 to) {
    return (sim_dxz){(double)to.x - from.x, (double)to.z - from.z};
}
static inline sim_dxz sim_dxz_sub(sim_dxz a, sim_dxz b) {
    return (sim_dxz){a.x - b.x, a.z - b.z};
}
/* a + b * scale */
static inline sim_dxz sim_dxz_advance(sim_dxz a, sim_dxz b, double scale) {
    return (sim_dxz){a.x + b.x * scale, a.z + b.z * scale};
}
static inline double sim_dxz_dot(sim_dxz a, sim_dxz b) {
    return a.x * b.x + a.z * b.z;
}
/* Positive if `b` points to the right of `a`. */
static inline double sim_dxz_cross(sim_dxz a, sim_dxz b) {
    return a.x * b.z - a.z * b.x;
}
static inline double sim_dxz_length(sim_dxz a) {
    return sqrt(sim_dxz_dot(a, a));
}
static inline bool sim_map_same(sim_vec3 a, sim_vec3 b) {
    return a.x == b.x && a.z == b.z;
}
static inline double sim_map_distance(sim_vec3 a, sim_vec3 b) {
    return sim_dxz_length(sim_dxz_between(a, b));
}
/* Positive if `point` is to the right of the line from `from` to `to`. */
static inline double sim_map_side(sim_vec3 from, sim_vec3 to, sim_vec3 point) {
    return sim_dxz_cross(sim_dxz_between(from, to), sim_dxz_between(from, point));
}
/* m from a point to a segment; exactly 0 on it. */
static inline double sim_map_gap(sim_vec3 from, sim_vec3 to, sim_vec3 point) {
    sim_dxz along = sim_dxz_between(from, to);
    if (sim_dxz_dot(along, sim_dxz_between(from, point)) <= 0) return sim_map_distance(from, point);
    if (sim_dxz_dot(along, sim_dxz_between(to, point)) >= 0) return sim_map_distance(to, point);
    return fabs(sim_map_side(from, to, point)) / sim_dxz_length(along);
}

#endif
