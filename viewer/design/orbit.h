/* A designer's camera, which circles a point. */
#ifndef VIEW_DESIGN_ORBIT_H
#define VIEW_DESIGN_ORBIT_H

#include "core/input.h"
#include "core/show.h"

typedef struct orbit {
    sim_vec3 focus;
    float distance;       /* m */
    float yaw, pitch;     /* radians of its gaze; a yaw of half a turn looks north */
    float last_x, last_y; /* of the pointer */
} orbit;

/* Keys and the middle button slide it, the right button turns it, and the wheel takes it towards
 * `aim`, which is what the pointer is on. */
void orbit_heed(orbit *self, const input *in, float seconds, const show *frame, sim_vec3 aim);
/* Of the same size as `last`. */
lens orbit_lens(const orbit *self, const lens *last);

/* From the eye through a point of the canvas. */
sim_segment pointer_ray(const show *frame, float x, float y);
/* Where a place is on the canvas. False behind the eye. */
bool canvas_place(const show *frame, sim_vec3 at, float *x, float *y);

#endif
