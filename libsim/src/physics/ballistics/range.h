/* A shot on a firing range. The sight line is the x axis, with y up and z to the right. */
#ifndef SIM_PHYSICS_BALLISTICS_RANGE_H
#define SIM_PHYSICS_BALLISTICS_RANGE_H

#include "physics/ballistics/flight.h"

typedef struct sim_range_shot {
    sim_round round;
    sim_air air;
    float sight_height; /* m from the bore up to the sight line */
    float elevation;    /* radians */
} sim_range_shot;

/* Sets the least elevation that crosses the sight line at `range`, in still air on an Earth that
 * does not turn. False if there is none. */
bool sim_range_zero(sim_range_shot *shot, float range);

/* A place along the range at which to measure the shot. */
typedef struct sim_screen {
    float range;
    uint32_t index; /* the caller's */
    sim_flight flight;
} sim_screen;

/* Fires once through screens in rising order of range, and gives the number that it reached. What
 * a screen measures does not depend on the others. The first that is not reached gets the flight at
 * its farthest. */
uint32_t sim_range_fire(const sim_range_shot *shot, sim_screen *screens, uint32_t count);

#endif
