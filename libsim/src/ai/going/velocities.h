/* Chooses a move among half-planes (van den Berg, Guy, Lin and Manocha, "Reciprocal n-body
 * collision avoidance"). Velocities are metres a tick. */
#ifndef SIM_AI_GOING_VELOCITIES_H
#define SIM_AI_GOING_VELOCITIES_H

#include "physics/spacing.h"

/* The move nearest to `wanted` that is at most `longest` and keeps to the limits, which come in
 * order of importance. It breaks the first that cannot be kept as little as those before it allow,
 * but goes no faster for it than that limit asks, and ignores the rest. */
sim_xz sim_velocity_choose(const sim_limit *limits, uint32_t count, sim_xz wanted, float longest);

typedef struct sim_encounter {
    sim_xz offset;      /* m to the other's centre; not zero */
    float radii;        /* m between the centres when they touch */
    sim_xz own, theirs; /* velocities */
    float horizon;      /* ticks, above 0 */
    float share;        /* of the work of missing each other that falls to this one */
} sim_encounter;

/* If both keep to their limits, and their shares add up to 1, they do not meet within the horizon.
 * On a collision course they swerve rather than brake, and when dead ahead each goes left. */
sim_limit sim_velocity_obstacle(const sim_encounter *meeting);

#endif
