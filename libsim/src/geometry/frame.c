#include "geometry/convex.h"

static sim_vec3 turn(const sim_vec3 axes[3], sim_vec3 local) {
    return sim_vec3_advance(sim_vec3_advance(sim_vec3_scale(axes[0], local.x), axes[1], local.y),
                            axes[2], local.z);
}

sim_frame sim_frame_make(sim_vec3 origin, float yaw, float pitch, float roll, float scale) {
    sim_xz heading = sim_xz_from_yaw(yaw), lift = sim_xz_from_yaw(pitch),
           bank = sim_xz_from_yaw(roll);
    sim_vec3 side = {heading.z, 0, -heading.x};
    sim_vec3 up = {-heading.x * lift.x, lift.z, -heading.z * lift.x};
    return (sim_frame){origin,
                       {sim_vec3_advance(sim_vec3_scale(side, bank.z), up, bank.x),
                        sim_vec3_advance(sim_vec3_scale(up, bank.z), side, -bank.x),
                        {heading.x * lift.z, lift.x, heading.z * lift.z}},
                       scale};
}

sim_vec3 sim_frame_point(const sim_frame *frame, sim_vec3 local) {
    return sim_vec3_advance(frame->origin, turn(frame->axes, local), frame->scale);
}

sim_frame sim_frame_within(const sim_frame *outer, const sim_frame *inner) {
    sim_frame both = {.origin = sim_frame_point(outer, inner->origin),
                      .scale = outer->scale * inner->scale};
    for (int i = 0; i < 3; i++) both.axes[i] = turn(outer->axes, inner->axes[i]);
    return both;
}

sim_convex sim_convex_within(const sim_frame *frame, const sim_convex *local) {
    sim_convex shape = *local;
    shape.centre = sim_frame_point(frame, local->centre);
    shape.half = sim_vec3_scale(local->half, frame->scale);
    float stretch = local->form == SIM_FORM_TRIANGLE ? frame->scale : 1;
    for (int i = 0; i < 3; i++)
        shape.axes[i] = sim_vec3_scale(turn(frame->axes, local->axes[i]), stretch);
    if (local->form == SIM_FORM_AABB || local->form == SIM_FORM_YAW_BOX ||
        local->form == SIM_FORM_BOX) {
        bool upright = shape.axes[1].x == 0 && shape.axes[1].z == 0 && shape.axes[1].y > 0;
        bool square = upright && shape.axes[2].x == 0 && shape.axes[2].z > 0 && shape.rise == 0;
        shape.form = square ? SIM_FORM_AABB : upright ? SIM_FORM_YAW_BOX : SIM_FORM_BOX;
    }
    return shape;
}
