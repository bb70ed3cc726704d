/* Rotations as unit quaternions, which blend without shrinking what they turn. */
#ifndef VIEW_CORE_ROTATION_H
#define VIEW_CORE_ROTATION_H

#include "core/vec.h"

typedef struct rotation {
    sim_vec3 axis; /* scaled by the sine of half the angle */
    float cosine;  /* of half the angle */
} rotation;

#define NO_ROTATION ((rotation){{0, 0, 0}, 1})

/* A rotation about the origin, and then a move. */
typedef struct stance {
    sim_vec3 at;
    rotation turn;
} stance;

/* `inner`, and then `outer`. */
static inline rotation rotation_within(rotation outer, rotation inner) {
    sim_vec3 axis = vec_along(vec_cross(outer.axis, inner.axis), outer.axis, inner.cosine);
    return (rotation){vec_along(axis, inner.axis, outer.cosine),
                      outer.cosine * inner.cosine - vec_dot(outer.axis, inner.axis)};
}

/* As a scenario's part turns: by roll, then pitch, then yaw, in radians. */
static inline rotation rotation_make(float yaw, float pitch, float roll) {
    rotation about_y = {{0, sinf(yaw / 2), 0}, cosf(yaw / 2)};
    rotation about_x = {{-sinf(pitch / 2), 0, 0}, cosf(pitch / 2)};
    rotation about_z = {{0, 0, sinf(roll / 2)}, cosf(roll / 2)};
    return rotation_within(about_y, rotation_within(about_x, about_z));
}

static inline rotation rotation_undone(rotation turn) {
    return (rotation){vec_scale(turn.axis, -1), turn.cosine};
}

static inline sim_vec3 rotation_apply(rotation turn, sim_vec3 way) {
    sim_vec3 twice = vec_scale(vec_cross(turn.axis, way), 2);
    return vec_add(vec_along(way, twice, turn.cosine), vec_cross(turn.axis, twice));
}

static inline rotation rotation_unit(sim_vec3 axis, float cosine) {
    float by = 1 / sqrtf(vec_dot(axis, axis) + cosine * cosine);
    return (rotation){vec_scale(axis, by), cosine * by};
}

/* The short way round. */
static inline rotation rotation_mix(rotation a, rotation b, float share) {
    float of_b = vec_dot(a.axis, b.axis) + a.cosine * b.cosine < 0 ? -share : share;
    return rotation_unit(vec_along(vec_scale(a.axis, 1 - share), b.axis, of_b),
                         a.cosine * (1 - share) + b.cosine * of_b);
}

/* From where it takes x, y and z. Each branch keeps the largest component, for precision. */
static inline rotation rotation_of(const sim_vec3 axes[3]) {
    sim_vec3 x = axes[0], y = axes[1], z = axes[2];
    if (z.z < 0 && x.x > y.y)
        return rotation_unit(vec(1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z), y.z - z.y);
    if (z.z < 0) return rotation_unit(vec(x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y), z.x - x.z);
    if (x.x < -y.y) return rotation_unit(vec(z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z), x.y - y.x);
    return rotation_unit(vec(y.z - z.y, z.x - x.z, x.y - y.x), 1 + x.x + y.y + z.z);
}

static inline stance stance_of(sim_vec3 origin, const sim_vec3 axes[3]) {
    return (stance){origin, rotation_of(axes)};
}

/* The point `pivot` goes straight from one to the other, and the rest turns about it. */
static inline stance stance_mix(stance a, stance b, sim_vec3 pivot, float share) {
    rotation turn = rotation_mix(a.turn, b.turn, share);
    sim_vec3 middle = vec_mix(vec_add(a.at, rotation_apply(a.turn, pivot)),
                              vec_add(b.at, rotation_apply(b.turn, pivot)), share);
    return (stance){vec_sub(middle, rotation_apply(turn, pivot)), turn};
}

#endif
