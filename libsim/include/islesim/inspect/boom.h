/* A camera that follows any entity, outside the simulation.
 *
 * UNSTABLE: see <islesim/inspect.h>. */
#ifndef ISLESIM_INSPECT_BOOM_H
#define ISLESIM_INSPECT_BOOM_H

#include <islesim/world.h>

/* A host's own camera, which follows and keeps out of walls as a player's does. */
typedef struct sim_boom {
    sim_vec3 feet, velocity;          /* of whom it follows */
    float stature, yaw, pitch;        /* m and radians, likewise */
    float distance, height, shoulder; /* m, as in a scenario's `camera`; first person has 0 */
    float fov, aspect, near_distance;
    float memory[13];      /* its own; all 0 at rest */
    sim_vec3 eye, forward; /* the result */
} sim_boom;

/* Follows for `seconds`, which may be 0. With a NULL world the doors are as they start. */
SIM_API void sim_inspect_boom(const sim_level *level, const sim_world *world, sim_boom *boom,
                              float seconds);
/* The look that aims a player's weapon at what the middle of the boom's picture shows. False if
 * there is no such entity. */
SIM_API bool sim_inspect_aim(const sim_world *world, sim_id id, const sim_boom *boom, float *yaw,
                             float *pitch);

#endif
