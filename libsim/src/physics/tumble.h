/* A thrown body: it flies, bounces, rolls downhill, floats and comes to rest. What collides is the
 * mover's upright shape, so wherever it stops it has room to stand. Its tilt goes with the ground
 * that it covers, and costs the collisions nothing. */
#ifndef SIM_PHYSICS_TUMBLE_H
#define SIM_PHYSICS_TUMBLE_H

#include "physics/gait.h"

#define SIM_TUMBLE_TOP_SPEED 55.0f /* m/s */
#define SIM_TUMBLE_LONGEST 20.0f   /* s until it counts as lost */
#define SIM_TUMBLE_DRIFT 3.0f      /* m/s, the most that water or a head under it can add */

typedef struct sim_tumble_substance {
    float bounce;   /* the share of its speed into a surface that comes back */
    float grip;     /* the most of its speed along a surface that one bounce takes */
    float rolling;  /* the gradient down which it just rolls, at first */
    float patience; /* s by which that has doubled, as it flails or goes soft */
} sim_tumble_substance;

typedef struct sim_tumbler {
    const sim_scene *scene;
    const sim_profile *body;
    const sim_tumble_substance *substance;
    /* Whether something besides the level bars a move, in which case it may change the velocity.
     * May be NULL. */
    bool (*barred)(void *context, sim_vec3 from, sim_vec3 to, sim_vec3 *velocity);
    void *context;
} sim_tumbler;

typedef enum sim_tumble_news {
    SIM_TUMBLE_GOES_ON,
    SIM_TUMBLE_SPLASHED, /* and goes on, adrift toward its refuge */
    SIM_TUMBLE_STOPPED,  /* perhaps where it cannot stand */
    SIM_TUMBLE_LOST
} sim_tumble_news;

sim_tumble_news sim_tumble_advance(const sim_tumbler *tumbler, float seconds, sim_vec3 *at,
                                   sim_footing *footing);

/* Turns a tilt the short way toward an angle of `radians`, by at most `most`. */
sim_xz sim_tumble_ease(sim_xz tilt, float radians, float most);

/* Where its middle is over its feet's place, and where its x, y and z point. */
void sim_tumble_orient(const sim_profile *body, sim_xz facing, sim_xz tilt, float *middle,
                       sim_vec3 axes[3]);

/* What shoves have given it. */
static inline sim_vec3 sim_tumble_velocity(const sim_footing *footing) {
    if (!footing->shoved) return (sim_vec3){0, 0, 0};
    return (sim_vec3){footing->tumble.velocity.x, footing->climb, footing->tumble.velocity.z};
}

static inline sim_vec3 sim_tumble_limit(sim_vec3 velocity) {
    float speed = sim_vec3_length(velocity);
    return speed > SIM_TUMBLE_TOP_SPEED ? sim_vec3_scale(velocity, SIM_TUMBLE_TOP_SPEED / speed)
                                        : velocity;
}

/* m, the most that a shoved body goes on the map in the next `seconds`. */
static inline float sim_tumble_reach(const sim_footing *footing, float seconds) {
    if (!footing->shoved) return 0;
    float speed = sim_vec3_length(sim_tumble_velocity(footing));
    return (speed + SIM_TUMBLE_DRIFT + SIM_GRAVITY * seconds) * seconds;
}

#endif
