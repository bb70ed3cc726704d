#ifndef SIM_PHYSICS_PROFILE_H
#define SIM_PHYSICS_PROFILE_H

/* What a body needs of the ground. It drives both the mover and the navigation bake. */
typedef struct sim_profile {
    float radius, height; /* m, of an upright cylinder */
    float step;           /* m that it climbs or descends at once */
    float gradient;       /* the steepest ground that it walks, in metres of rise a metre */
} sim_profile;

#endif
