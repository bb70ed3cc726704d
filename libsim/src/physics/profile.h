#ifndef SIM_PHYSICS_PROFILE_H
#define SIM_PHYSICS_PROFILE_H

#include <math.h>
#include <stdbool.h>

/* What a body needs of the ground. It drives both the mover and the navigation bake. */
typedef struct sim_profile {
    float radius, height; /* m, of an upright cylinder */
    float step;           /* m that it climbs or descends at once */
    float gradient;       /* the steepest ground that it walks, in metres of rise a metre */
} sim_profile;

/* Whether a place `apart` metres away on the map and `above` metres higher counts as being on a
 * body's own floor, as a deck overhead does not. */
static inline bool sim_profile_shares_floor(const sim_profile *profile, float above, float apart) {
    float by_ground = profile->step + (apart + profile->radius) * profile->gradient;
    return fabsf(above) <= by_ground && (fabsf(above) < profile->height || apart > profile->height);
}

#endif
