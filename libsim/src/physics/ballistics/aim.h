/* Where to point a weapon. */
#ifndef SIM_PHYSICS_BALLISTICS_AIM_H
#define SIM_PHYSICS_BALLISTICS_AIM_H

#include "physics/ballistics/flight.h"

/* Each round of the search flies three trial shots. A near target takes two rounds. */
enum { SIM_MAX_AIM_ROUNDS = 48 };

typedef struct sim_firing_solution {
    sim_vec3 direction; /* of length 1 */
    float seconds;      /* of flight */
    uint32_t rounds;    /* that the search took */
} sim_firing_solution;

/* The shot that soonest meets a target that keeps its velocity, which is the low arc. It allows for
 * all that a flight feels. False if the target is out of range; then the direction is straight at
 * it and the time is 0. */
bool sim_aim_solve(const sim_round *round, const sim_air *air, sim_vec3 from, sim_vec3 target,
                   sim_vec3 target_velocity, sim_firing_solution *solution);

#endif
