#ifndef SIM_PHYSICS_PROFILE_H
#define SIM_PHYSICS_PROFILE_H

#include "base/vector.h"

#include <stdbool.h>

/* What a body needs of the ground. It drives both the mover and the navigation bake. */
typedef struct sim_profile {
    float radius, height; /* m, of an upright cylinder; for a box, of the widest one inside it */
    float step;           /* m that it climbs or descends at once */
    float gradient;       /* the steepest ground that it walks, in metres of rise a metre */
    float drop;           /* m that it is willing to fall */
    float jump;           /* m that a jump lifts it */
    float speed;          /* m/s on the map in a leap; 0 if it neither jumps nor drops */
    bool flies;
    sim_xz half;    /* m, a box's half width and half length; zero for a cylinder */
    float corner;   /* m by which a box's corners stand out beyond `radius` */
    sim_xz forward; /* of a box; while this is zero the body counts as its cylinder */
} sim_profile;

static inline bool sim_profile_has_box(const sim_profile *profile) {
    return profile->corner > 0;
}

/* m from the axis to the body's farthest point. */
static inline float sim_profile_girth(const sim_profile *profile) {
    return profile->radius + profile->corner;
}

static inline sim_profile sim_profile_facing(const sim_profile *profile, sim_xz forward) {
    sim_profile turned = *profile;
    if (sim_profile_has_box(profile)) turned.forward = forward;
    return turned;
}

/* The cylinder that holds the body whichever way it faces. */
static inline sim_profile sim_profile_any_way(const sim_profile *profile) {
    return (sim_profile){.radius = sim_profile_girth(profile),
                         .height = profile->height,
                         .step = profile->step,
                         .gradient = profile->gradient};
}

static inline bool sim_profile_climbs(const sim_profile *profile, float gradient2) {
    return gradient2 <= profile->gradient * profile->gradient;
}

/* Whether a place `apart` metres away on the map and `above` metres higher counts as being on a
 * body's own floor, as a deck overhead does not. */
static inline bool sim_profile_shares_floor(const sim_profile *profile, float above, float apart) {
    float by_ground = profile->step + (apart + profile->radius) * profile->gradient;
    return fabsf(above) <= by_ground && (fabsf(above) < profile->height || apart > profile->height);
}

#endif
