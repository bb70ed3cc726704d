/* The camera that a frame is drawn through. It is the viewer's own, and never reaches the world. */
#ifndef VIEW_CORE_LENS_H
#define VIEW_CORE_LENS_H

#include "core/vec.h"

typedef struct lens {
    sim_vec3 eye, right, up, forward;
    float fov;                         /* radians from bottom to top */
    float near_distance, far_distance; /* m */
    int width, height;                 /* pixels */
    float to_clip[16];                 /* from the world, column by column */
    float planes[6][4];                /* of the frustum, facing inward */
} lens;

/* Looking straight down, north is up. */
lens lens_make(sim_vec3 eye, sim_vec3 forward, float fov, int width, int height);
/* For the sun: parallel rays along `forward`, through a square of `reach` m each way from
 * `middle`. */
lens lens_make_parallel(sim_vec3 middle, sim_vec3 forward, float reach, float depth, int pixels);

bool lens_sees_ball(const lens *self, sim_vec3 centre, float radius);
bool lens_sees_box(const lens *self, sim_vec3 low, sim_vec3 high);
/* Pixels from the top left. False behind the eye. */
bool lens_project(const lens *self, sim_vec3 point, float *x, float *y);
/* The direction from the eye through a pixel. */
sim_vec3 lens_ray(const lens *self, float x, float y);

#endif
