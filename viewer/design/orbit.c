#include "design/orbit.h"

static const float FOV = 40 * DEGREE, STEEPEST = 89.5f * DEGREE;
static const float NEAREST = 0.4f, FARTHEST = 11000; /* m */
static const float NOTCH = 0.3f;                     /* doublings of distance */

void orbit_heed(orbit *self, const input *in, float seconds, const show *frame, sim_vec3 aim) {
    self->yaw -= in->turn_right * 2;
    self->pitch = clamped(self->pitch + in->turn_up * 2, -STEEPEST, STEEPEST);

    float step = self->distance * (in->held[ACTION_RUN] ? 2 : 0.7f) * seconds;
    float right = in->right * step, ahead = in->forward * step;
    if (in->held[ACTION_PAN] && !in->pressed[ACTION_PAN]) {
        float grain = self->distance * 2 * tanf(FOV / 2) * frame->scale / (float)frame->lens.height;
        right -= (in->pointer_x - self->last_x) * grain;
        ahead += (in->pointer_y - self->last_y) * grain / fmaxf(sinf(-self->pitch), 0.3f);
    }
    self->last_x = in->pointer_x;
    self->last_y = in->pointer_y;
    self->focus = vec_along(self->focus, vec_facing(self->yaw, 0), ahead);
    self->focus = vec_along(self->focus, vec_facing(self->yaw - TURN / 4, 0), right);

    if (in->wheel == 0) return;
    float distance = clamped(self->distance * exp2f(-in->wheel * NOTCH), NEAREST, FARTHEST);
    self->focus = vec_mix(aim, self->focus, distance / self->distance);
    self->distance = distance;
}

lens orbit_lens(const orbit *self, const lens *last) {
    sim_vec3 gaze = vec_facing(self->yaw, fmaxf(self->pitch, -STEEPEST));
    return lens_make(vec_along(self->focus, gaze, -self->distance), gaze, FOV, last->width,
                     last->height);
}

sim_segment pointer_ray(const show *frame, float x, float y) {
    const lens *through = &frame->lens;
    sim_vec3 way = lens_ray(through, x * frame->scale, y * frame->scale);
    return (sim_segment){through->eye, vec_along(through->eye, way, 2 * FARTHEST)};
}

bool canvas_place(const show *frame, sim_vec3 at, float *x, float *y) {
    if (!lens_project(&frame->lens, at, x, y)) return false;
    *x /= frame->scale;
    *y /= frame->scale;
    return true;
}
