/* Motion under a limit on acceleration. Time is counted in ticks, so a velocity is a tick's move
 * and `thrust` the most metres by which one move may differ from the last. */
#ifndef SIM_AI_HELM_KINEMATICS_H
#define SIM_AI_HELM_KINEMATICS_H

#include "base/vector.h"

/* The share of its thrust that a body plans to brake with; the rest makes up for rounding. */
#define SIM_BRAKING_SHARE 0.99f

static inline sim_vec3 sim_vec3_truncate(sim_vec3 a, float longest) {
    float length2 = sim_vec3_dot(a, a);
    return length2 > longest * longest ? sim_vec3_scale(a, longest / sqrtf(length2)) : a;
}

/* The longest move after which it can still stop within `distance`. The moves m, m - b, ... m - nb
 * add up to (n + 1)(m - nb / 2), so this is exact at any tick rate, where sqrt(2ad) overshoots. */
static inline float sim_braking_speed(float distance, float thrust) {
    if (distance <= 0) return 0;
    float brake = SIM_BRAKING_SHARE * thrust;
    float n = floorf((sqrtf(1 + 8 * distance / brake) - 1) / 2);
    return distance / (n + 1) + brake * n / 2;
}

/* A little more than it covers from this move on, if it brakes after it. */
static inline float sim_braking_distance(float speed, float thrust) {
    return speed + speed * speed / (2 * SIM_BRAKING_SHARE * thrust);
}

/* The velocity nearest to `desired` that the thrust allows. It goes first to cancel the drift
 * across the desired line, since a body that shares it out circles its goal. */
static inline sim_vec3 sim_accelerate(sim_vec3 velocity, sim_vec3 desired, float thrust) {
    if (sim_vec3_distance2(velocity, desired) <= thrust * thrust) return desired;
    sim_vec3 line = sim_vec3_unit(desired, (sim_vec3){0, 0, 0});
    float along = sim_vec3_dot(velocity, line);
    sim_vec3 drift = sim_vec3_advance(velocity, line, -along);
    float drift2 = sim_vec3_dot(drift, drift);
    if (drift2 >= thrust * thrust)
        return sim_vec3_advance(velocity, drift, -thrust / sqrtf(drift2));
    float left = sqrtf(thrust * thrust - drift2);
    return sim_vec3_scale(line, along + sim_clamp(sim_vec3_length(desired) - along, -left, left));
}

/* Ticks until one who moves at `speed` can first meet a target that is `offset` away and keeps its
 * velocity. If it never can, the time that it needs to where the target is now. */
static inline float sim_intercept_ticks(sim_vec3 offset, sim_vec3 velocity, float speed) {
    float distance2 = sim_vec3_dot(offset, offset), receding = sim_vec3_dot(offset, velocity);
    float root2 =
        receding * receding + (speed * speed - sim_vec3_dot(velocity, velocity)) * distance2;
    float closing = root2 >= 0 ? sqrtf(root2) - receding : 0;
    return closing > 1e-9f ? distance2 / closing : sqrtf(distance2) / speed;
}

#endif
