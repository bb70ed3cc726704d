/* Vectors by value: sim_vec3 in space, and sim_xz on the map. */
#ifndef SIM_BASE_VECTOR_H
#define SIM_BASE_VECTOR_H

#include "base/glm.h"
#include "base/math.h"

#include <islesim/types.h>

#define SIM_GLM(v) ((vec3){(v).x, (v).y, (v).z})

static inline sim_vec3 sim_vec3_sub(sim_vec3 a, sim_vec3 b) {
    vec3 out;
    glm_vec3_sub(SIM_GLM(a), SIM_GLM(b), out);
    return (sim_vec3){out[0], out[1], out[2]};
}
static inline sim_vec3 sim_vec3_add(sim_vec3 a, sim_vec3 b) {
    vec3 out;
    glm_vec3_add(SIM_GLM(a), SIM_GLM(b), out);
    return (sim_vec3){out[0], out[1], out[2]};
}
static inline sim_vec3 sim_vec3_scale(sim_vec3 a, float scale) {
    vec3 out;
    glm_vec3_scale(SIM_GLM(a), scale, out);
    return (sim_vec3){out[0], out[1], out[2]};
}
static inline sim_vec3 sim_vec3_cross(sim_vec3 a, sim_vec3 b) {
    vec3 out;
    glm_vec3_cross(SIM_GLM(a), SIM_GLM(b), out);
    return (sim_vec3){out[0], out[1], out[2]};
}
/* a + b * scale */
static inline sim_vec3 sim_vec3_advance(sim_vec3 a, sim_vec3 b, float scale) {
    vec3 out = {a.x, a.y, a.z};
    glm_vec3_muladds(SIM_GLM(b), scale, out);
    return (sim_vec3){out[0], out[1], out[2]};
}
/* `from` at a share of 0, and `to` at 1. */
static inline sim_vec3 sim_vec3_mix(sim_vec3 from, sim_vec3 to, float share) {
    return sim_vec3_advance(from, sim_vec3_sub(to, from), share);
}
static inline float sim_vec3_dot(sim_vec3 a, sim_vec3 b) {
    return glm_vec3_dot(SIM_GLM(a), SIM_GLM(b));
}
static inline float sim_vec3_distance2(sim_vec3 a, sim_vec3 b) {
    return glm_vec3_distance2(SIM_GLM(a), SIM_GLM(b));
}
static inline float sim_vec3_distance(sim_vec3 a, sim_vec3 b) {
    return sqrtf(sim_vec3_distance2(a, b));
}
static inline float sim_vec3_length(sim_vec3 a) {
    return sqrtf(sim_vec3_dot(a, a));
}
/* Of length 1, or `otherwise` if `a` is too short to have a direction. */
static inline sim_vec3 sim_vec3_unit(sim_vec3 a, sim_vec3 otherwise) {
    float length = sim_vec3_length(a);
    return length > 1e-12f ? sim_vec3_scale(a, 1 / length) : otherwise;
}
static inline sim_vec3 sim_vec3_raise(sim_vec3 a, float by) {
    return (sim_vec3){a.x, a.y + by, a.z};
}
static inline bool sim_vec3_finite(sim_vec3 a) {
    return isfinite(a.x) && isfinite(a.y) && isfinite(a.z);
}

static inline bool sim_vec3_same(sim_vec3 a, sim_vec3 b) {
    return a.x == b.x && a.y == b.y && a.z == b.z;
}
/* To the bit, so the two zeros differ. */
static inline bool sim_vec3_identical(const sim_vec3 *a, const sim_vec3 *b) {
    uint32_t first[3], second[3];
    __builtin_memcpy(first, a, sizeof first);
    __builtin_memcpy(second, b, sizeof second);
    return ((first[0] ^ second[0]) | (first[1] ^ second[1]) | (first[2] ^ second[2])) == 0;
}

typedef struct sim_xz {
    float x, z;
} sim_xz;

static inline sim_xz sim_xz_of(sim_vec3 a) {
    return (sim_xz){a.x, a.z};
}
static inline sim_vec3 sim_vec3_level(sim_xz a) {
    return (sim_vec3){a.x, 0, a.z};
}
static inline sim_xz sim_xz_between(sim_vec3 from, sim_vec3 to) {
    return (sim_xz){to.x - from.x, to.z - from.z};
}
static inline sim_xz sim_xz_scale(sim_xz a, float scale) {
    return (sim_xz){a.x * scale, a.z * scale};
}
/* a + b * scale */
static inline sim_xz sim_xz_advance(sim_xz a, sim_xz b, float scale) {
    return (sim_xz){a.x + b.x * scale, a.z + b.z * scale};
}
static inline float sim_xz_dot(sim_xz a, sim_xz b) {
    return a.x * b.x + a.z * b.z;
}
static inline float sim_xz_length(sim_xz a) {
    return sqrtf(sim_xz_dot(a, a));
}
static inline sim_xz sim_xz_sub(sim_xz a, sim_xz b) {
    return (sim_xz){a.x - b.x, a.z - b.z};
}
/* Positive if `b` points to the right of `a`. */
static inline float sim_xz_cross(sim_xz a, sim_xz b) {
    return a.x * b.z - a.z * b.x;
}
static inline bool sim_xz_same(sim_xz a, sim_xz b) {
    return a.x == b.x && a.z == b.z;
}
static inline float sim_xz_apart(sim_xz a, sim_xz b) {
    return sim_xz_length((sim_xz){b.x - a.x, b.z - a.z});
}
static inline float sim_xz_distance2(sim_vec3 a, sim_vec3 b) {
    sim_xz between = sim_xz_between(a, b);
    return sim_xz_dot(between, between);
}
/* Of length 1, or `otherwise` if `a` is too short to have a direction. */
static inline sim_xz sim_xz_unit(sim_xz a, sim_xz otherwise) {
    float length = sim_xz_length(a);
    return length > 1e-6f ? sim_xz_scale(a, 1 / length) : otherwise;
}
/* The right hand of one who faces along `a`. */
static inline sim_xz sim_xz_right(sim_xz a) {
    return (sim_xz){-a.z, a.x};
}
/* Turns `a` by the yaw whose direction is `by`. */
static inline sim_xz sim_xz_turn(sim_xz a, sim_xz by) {
    return (sim_xz){a.x * by.z + a.z * by.x, a.z * by.z - a.x * by.x};
}
/* Turns a direction toward another, by at most the yaw whose direction is `most`. */
static inline sim_xz sim_xz_turn_toward(sim_xz from, sim_xz to, sim_xz most) {
    if (sim_xz_dot(from, to) >= most.z) return to;
    if (sim_xz_dot(sim_xz_right(from), to) > 0) most.x = -most.x;
    return sim_xz_unit(sim_xz_turn(from, most), to);
}
static inline sim_xz sim_xz_from_yaw(float yaw) {
    sim_xz direction;
    sim_sincos(yaw, &direction.x, &direction.z);
    return direction;
}
static inline float sim_xz_yaw(sim_xz direction) {
    return sim_atan2(direction.x, direction.z);
}

#endif
