/* Vectors and colours for drawing. Nothing here reaches the simulation, so libm is fine. */
#ifndef VIEW_CORE_VEC_H
#define VIEW_CORE_VEC_H

#include <islesim/types.h>
#include <math.h>

#define TURN 6.28318531f /* radians */
#define DEGREE (TURN / 360)

static inline sim_vec3 vec(float x, float y, float z) {
    return (sim_vec3){x, y, z};
}
static inline sim_vec3 vec_add(sim_vec3 a, sim_vec3 b) {
    return vec(a.x + b.x, a.y + b.y, a.z + b.z);
}
static inline sim_vec3 vec_sub(sim_vec3 a, sim_vec3 b) {
    return vec(a.x - b.x, a.y - b.y, a.z - b.z);
}
static inline sim_vec3 vec_scale(sim_vec3 a, float by) {
    return vec(a.x * by, a.y * by, a.z * by);
}
static inline float vec_dot(sim_vec3 a, sim_vec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}
static inline float vec_length(sim_vec3 a) {
    return sqrtf(vec_dot(a, a));
}
static inline float vec_distance(sim_vec3 a, sim_vec3 b) {
    return vec_length(vec_sub(a, b));
}

static inline sim_vec3 vec_cross(sim_vec3 a, sim_vec3 b) {
    return vec(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static inline sim_vec3 vec_along(sim_vec3 from, sim_vec3 way, float by) {
    return vec_add(from, vec_scale(way, by));
}

static inline sim_vec3 vec_mix(sim_vec3 a, sim_vec3 b, float share) {
    return vec_along(a, vec_sub(b, a), share);
}

/* Up, for a vector of no length. */
static inline sim_vec3 vec_unit(sim_vec3 a) {
    float length = vec_length(a);
    return length > 1e-12f ? vec_scale(a, 1 / length) : vec(0, 1, 0);
}

static inline sim_vec3 vec_facing(float yaw, float pitch) {
    return vec(sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch));
}

static inline float *vec_component(sim_vec3 *of, int axis) {
    return axis == 0 ? &of->x : axis == 1 ? &of->y : &of->z;
}

static inline float clamped(float value, float low, float high) {
    return fminf(fmaxf(value, low), high);
}
static inline float mixed(float a, float b, float share) {
    return a + (b - a) * share;
}

/* The short way round. */
static inline float angle_mixed(float a, float b, float share) {
    return a + remainderf(b - a, TURN) * share;
}

/* 0 to 1, and the same for the same numbers, so that a scene looks alike in every showing. */
static inline float chance_of(uint32_t a, uint32_t b) {
    uint32_t bits = a * 0x9e3779b1u ^ (b + 0x7f4a7c15u) * 0x85ebca77u;
    bits = (bits ^ bits >> 15) * 0x2c1b3c6du;
    bits = (bits ^ bits >> 12) * 0x297a2d39u;
    return (float)((bits ^ bits >> 15) >> 8) / 16777216.0f;
}

typedef struct colour {
    uint8_t red, green, blue, alpha;
} colour;

/* From 0xRRGGBB. */
static inline colour rgba(uint32_t hex, uint8_t alpha) {
    return (colour){(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, alpha};
}

static inline colour rgb(uint32_t hex) {
    return rgba(hex, 255);
}

static inline colour colour_mix(colour a, colour b, float share) {
    return (colour){(uint8_t)mixed(a.red, b.red, share), (uint8_t)mixed(a.green, b.green, share),
                    (uint8_t)mixed(a.blue, b.blue, share), (uint8_t)mixed(a.alpha, b.alpha, share)};
}

#endif
