/* A player's camera. It is part of the simulation because its crosshair aims her gun. */
#ifndef ISLESIM_CAMERA_H
#define ISLESIM_CAMERA_H

#include <islesim/world.h>

typedef struct sim_camera {
    size_t size;
    sim_vec3 eye;
    sim_vec3 right, up, forward; /* orthonormal */
    /* From the world to the eye, which looks along -z; column by column, as OpenGL takes it. */
    float view[16];
    float fov, aspect, near_distance; /* radians from bottom to top; width over height; m */
    sim_vec3 aim; /* what the crosshair is on, or the end of the weapon's range */
} sim_camera;

/* SIM_ERR_INVALID unless `id` is a player and the scenario has a `camera`. */
SIM_API sim_status sim_world_camera(const sim_world *world, sim_id id, sim_camera *camera,
                                    sim_error *err);

#endif
