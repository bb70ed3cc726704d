/* One tick of a body's motion: on the ground, in the air, or on the wing. */
#ifndef SIM_PHYSICS_GAIT_H
#define SIM_PHYSICS_GAIT_H

#include "physics/mover.h"

#define SIM_GRAVITY 9.81f /* m/s^2 */

typedef enum sim_support {
    SIM_STANDING,
    SIM_PERCHED, /* held up where it cannot stand: by the rim of its base, or in a V */
    SIM_SLIDING, /* down ground that is too steep */
    SIM_ALOFT,
    SIM_LEAPING,  /* committed to a landing, over whatever lies between; see leap.h */
    SIM_LOST,     /* it has missed all ground that it may come down on, and must be put back */
    SIM_FELLED,   /* knocked down: it follows its ragdoll, and blocks nobody */
    SIM_TUMBLING, /* thrown, and at the mercy of what it hits; see tumble.h */
    SIM_SPRAWLED  /* at rest after that, on ground where it can stand, and about to get up */
} sim_support;

typedef struct sim_leap_flight {
    sim_vec3 landing;
    float pace;    /* m on the map in a tick */
    float seconds; /* left until it is given up */
} sim_leap_flight;

/* It takes the place of a flight, as no body has both. */
typedef struct sim_tumble {
    sim_xz velocity; /* m/s on the map; a standing body with one staggers */
    sim_xz tilt;     /* the way that its top has gone over, as long as the angle in radians */
    float seconds;   /* since it was thrown; once sprawled, until it is up */
} sim_tumble;

typedef struct sim_footing {
    sim_xz gradient;  /* of the ground under it */
    uint32_t support; /* sim_support */
    float climb;      /* m/s upward */
    sim_vec3 refuge;  /* off the ground: the last place under it that it could return from */
    sim_xz heading;   /* of a box: the way that it faces as far as it has had room to turn */
    union {
        sim_leap_flight flight; /* of a leap, whose take-off is the refuge */
        sim_tumble tumble;
    };
    uint32_t shoved; /* one more than the id of whoever did it, which may be 0; 0 once it is over */
} sim_footing;

/* Whether it has been knocked off its feet, and can do nothing. */
static inline bool sim_footing_floored(const sim_footing *footing) {
    return footing->support >= SIM_FELLED;
}

static inline bool sim_footing_grounded(const sim_footing *footing) {
    return footing->support == SIM_STANDING || footing->support == SIM_PERCHED;
}

/* Whether there may be sea, or nothing at all, under it. */
static inline bool sim_footing_adrift(const sim_footing *footing) {
    return footing->support == SIM_LEAPING || footing->support == SIM_LOST ||
           footing->support == SIM_TUMBLING;
}

typedef struct sim_intent {
    sim_xz by;      /* m on the map */
    float rise;     /* m, of a flyer */
    bool jump;      /* ignored unless it is grounded */
    float stride;   /* m, the most that it covers in a tick */
    float seconds;  /* of the tick */
    float up, down; /* m that other bodies leave it free to rise and to sink */
} sim_intent;

/* m below a place that a body may come down, `apart` metres from it on the map: its drop, or as
 * high as it would be on a jump back at `speed`. */
float sim_gait_allowed_depth(const sim_profile *body, float speed, float apart);

/* Rests a body on what it stands on, or lets it start to fall. */
void sim_gait_settle(const sim_scene *scene, const sim_profile *body, sim_vec3 *at,
                     sim_footing *footing);

void sim_gait_advance(const sim_scene *scene, const sim_profile *body, const sim_intent *intent,
                      sim_vec3 *at, sim_footing *footing);

/* Turns a box from its heading toward `facing`, as far as there is room. Where the turn would put
 * it into something it is nudged forward, left, right or back, by at most `budget` metres in all.
 */
void sim_gait_turn(const sim_scene *scene, const sim_profile *body, sim_xz facing, float budget,
                   sim_vec3 *at, sim_footing *footing);

#endif
