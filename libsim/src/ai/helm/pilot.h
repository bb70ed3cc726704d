/* What the parts of the helm share while they steer one body. Velocities are in metres a tick. */
#ifndef SIM_AI_HELM_PILOT_H
#define SIM_AI_HELM_PILOT_H

#include "ai/helm/helm.h"
#include "ai/helm/kinematics.h"
#include "entity/steering.h"

typedef struct sim_pilot {
    const sim_ai *ai;
    uint32_t slot;
    const sim_species *species;
    const sim_steering *steering;
    const sim_traits *traits;
    sim_helm *helm;
    sim_route *route;
    sim_vec3 at, velocity;
    float rate;   /* ticks a second */
    float thrust; /* see kinematics.h */
    bool routed;  /* it is on its way along a route */
} sim_pilot;

/* The weighted sum of what its behaviours ask for. */
typedef struct sim_blend {
    sim_vec3 velocity;
    float pace;     /* the greatest speed that any of them may use; 0 if none has a say */
    sim_vec3 frame; /* the velocity of the goal that it arrives at */
    sim_xz pose;    /* that goal's facing, once it is time to take it; or zero */
} sim_blend;

/* A walker steers on the map. */
static inline sim_vec3 sim_pilot_offset(const sim_pilot *pilot, sim_vec3 to) {
    sim_vec3 offset = sim_vec3_sub(to, pilot->at);
    if (!pilot->species->flies) offset.y = 0;
    return offset;
}

sim_blend sim_pilot_blend(const sim_pilot *pilot);
/* The three rules of a boid, in shares of its speed. `settled` leaves separation alone. */
sim_vec3 sim_pilot_flock(const sim_pilot *pilot, bool settled);
/* The greatest speed, up to `pace`, from which it can brake for what lies ahead on its route. */
float sim_pilot_path_speed(const sim_pilot *pilot, float pace);

/* These bend a desired velocity, early enough for its thrust: a walker's along walls and the edges
 * of its ground, a flyer's clear of everything, and either's within its leash. */
sim_vec3 sim_pilot_keep_to_ground(const sim_pilot *pilot, sim_vec3 desired);
sim_vec3 sim_pilot_keep_aloft(const sim_pilot *pilot, sim_vec3 desired);
sim_vec3 sim_pilot_keep_to_leash(const sim_pilot *pilot, sim_vec3 desired);

#endif
