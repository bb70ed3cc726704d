/* How hard the air brakes a round. */
#ifndef SIM_PHYSICS_BALLISTICS_DRAG_H
#define SIM_PHYSICS_BALLISTICS_DRAG_H

#include "physics/ballistics/air.h"
#include "physics/ballistics/round.h"

#define SIM_POUND_PER_SQUARE_INCH 703.06958 /* kg/m^2 */

/* One round in one air. */
typedef struct sim_drag {
    sim_drag_model model;
    double scale;     /* 1/m for a drag coefficient of 1 */
    double per_speed; /* Mach for 1 m/s */
    double slope;     /* Pejsa's n: the metres by which F falls in each metre flown */
} sim_drag;

sim_drag sim_drag_of(const sim_round *round, const sim_air *air, bool tumbling);

/* The share of its airspeed that it loses in a metre, which is Pejsa's 1 / F. */
double sim_drag_per_metre(const sim_drag *drag, double airspeed);

/* The drag coefficient of the standard G1 or G7 projectile. Above Mach 5 it stays as it is. */
double sim_standard_drag(sim_drag_model model, double mach);

#endif
