/* What is fired. */
#ifndef SIM_PHYSICS_BALLISTICS_ROUND_H
#define SIM_PHYSICS_BALLISTICS_ROUND_H

#include <stdbool.h>

typedef enum sim_drag_model {
    SIM_DRAG_NONE,
    SIM_DRAG_G1,
    SIM_DRAG_G7,
    SIM_DRAG_PEJSA /* takes a G1 coefficient */
} sim_drag_model;

typedef struct sim_round {
    sim_drag_model drag_model;
    float bc;               /* ballistic coefficient, lb/in^2 */
    float mass;             /* kg */
    float diameter, length; /* m; the length may be 0 without twist */
    float muzzle_velocity;  /* m/s */
    float twist;            /* m a turn, below 0 if left-handed; 0 flies true with no spin */
    float nose;             /* the constant C of impact.h; about 1 */
    float strength;         /* Pa on its nose at which it shatters */
} sim_round;

/* Miller's gyroscopic stability at the muzzle. A round with twist tumbles below 1. It is 0 for one
 * without. */
float sim_round_stability(const sim_round *round, float air_density);

/* The mean area that it shows as it tumbles, over its area nose first. At least 1. */
float sim_round_broadside(const sim_round *round);

#endif
