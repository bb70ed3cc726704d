/* Turns, as quaternions of length 1. */
#ifndef SIM_PHYSICS_RIGID_QUAT_H
#define SIM_PHYSICS_RIGID_QUAT_H

#include "base/vector.h"

typedef struct sim_quat {
    float x, y, z, w;
} sim_quat;

#define SIM_NO_TURN ((sim_quat){0, 0, 0, 1})

static inline sim_quat sim_quat_inverse(sim_quat q) {
    return (sim_quat){-q.x, -q.y, -q.z, q.w};
}
/* Turns by `b`, and then by `a`. */
sim_quat sim_quat_mul(sim_quat a, sim_quat b);
sim_vec3 sim_quat_turn(sim_quat q, sim_vec3 v);
/* The least turn from one direction to another, both of length 1. */
sim_quat sim_quat_between(sim_vec3 from, sim_vec3 to);
/* To and from where it takes x, y and z, which are orthonormal and right-handed. */
sim_quat sim_quat_from_axes(const sim_vec3 axes[3]);
void sim_quat_axes(sim_quat q, sim_vec3 axes[3]);

#endif
