/* What becomes of a round that meets something. Inside, it feels a pressure of Y + C rho v^2 / 2 on
 * its frontal area, which is Poncelet's law. */
#ifndef SIM_PHYSICS_BALLISTICS_IMPACT_H
#define SIM_PHYSICS_BALLISTICS_IMPACT_H

#include "physics/ballistics/flight.h"

/* Both are above 0. */
typedef struct sim_substance {
    float density;    /* rho, kg/m^3 */
    float resistance; /* Y, Pa: a few times the yield strength */
} sim_substance;

typedef enum sim_impact_kind {
    SIM_IMPACT_STOPS,
    SIM_IMPACT_SHATTERS,
    SIM_IMPACT_RICOCHETS,
    SIM_IMPACT_PIERCES
} sim_impact_kind;

typedef struct sim_impact {
    sim_impact_kind kind;
    float depth;       /* m that it went in along its path */
    sim_vec3 impulse;  /* N s that the thing takes */
    float energy_left; /* the share of its energy that flies on */
} sim_impact;

/* m that it would go into an endless block. */
float sim_impact_depth(const sim_round *round, bool tumbling, sim_substance substance, float speed);
/* m/s beyond `thickness`, or 0 if it stops inside. */
float sim_impact_exit_speed(const sim_round *round, bool tumbling, sim_substance substance,
                            float speed, float thickness);

/* Takes a flight that is at a surface, and leaves it as it flies on or lies still: a piercing one
 * at the far side, a stopped one inside. `normal` has length 1. `thickness` is measured along the
 * path; any above sim_impact_depth, such as FLT_MAX for the ground, is too much to go through. */
sim_impact sim_impact_resolve(const sim_round *round, sim_flight *flight, sim_substance substance,
                              sim_vec3 normal, float thickness);

#endif
