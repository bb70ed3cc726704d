/* Two things that a species may add to its sight: a swept capsule, and fairness. */
#include "ai/senses/sight.h"
#include "entity/camera_subject.h"

bool sim_swath_of(const sim_ai *ai, const sim_gaze *gaze, sim_swath *swath) {
    const sim_sight_sweep *sweep = &gaze->sight->sweep;
    if (sweep->distance == 0) return false;
    sim_vec3 half = {sweep->radius, sim_max(sweep->length / 2, sweep->radius), sweep->radius};
    swath->capsule = sim_convex_upright(SIM_FORM_CAPSULE, gaze->eye, half, gaze->facing);
    swath->by = sim_vec3_scale((sim_vec3){gaze->facing.x, 0, gaze->facing.z}, sweep->distance);
    sim_sweep_hit hit;
    if (gaze->unhindered ||
        !sim_scene_sweep(ai->in.scene, SIM_AGENCY_SIGHT, &swath->capsule, swath->by, &hit))
        return true;
    swath->by = sim_vec3_scale(swath->by, hit.fraction);
    return hit.fraction > 0; /* one that starts in a wall may reach through it */
}

bool sim_swath_touches(const sim_ai *ai, const sim_swath *swath, uint32_t target) {
    sim_silhouette shape = sim_eyes_silhouette(&ai->eyes, ai->in.entities, target);
    sim_vec3 half = {shape.build->size.x, shape.build->size.y / 2, shape.build->size.z};
    bool boxed = sim_species_of(ai->in.entities, target)->body == SIM_BODY_BOX;
    sim_convex body = sim_convex_upright(boxed ? SIM_FORM_YAW_BOX : SIM_FORM_CYLINDER,
                                         sim_vec3_raise(shape.feet, half.y), half, shape.facing);
    float fraction;
    sim_touch touch;
    return sim_convex_sweep(&swath->capsule, swath->by, &body, &fraction, &touch);
}

static bool is_in_picture(const sim_camera_rig *rig, const sim_camera_pose *pose, sim_vec3 point) {
    sim_vec3 offset = sim_vec3_sub(point, pose->eye);
    sim_xz half = sim_xz_from_yaw(rig->fov / 2);
    float depth = sim_vec3_dot(offset, pose->forward), top = depth * half.x / half.z;
    return depth >= rig->near && fabsf(sim_vec3_dot(offset, pose->up)) <= top &&
           fabsf(sim_vec3_dot(offset, pose->right)) <= top * rig->aspect;
}

static bool camera_shows(const sim_ai *ai, uint32_t player, const sim_silhouette *shape) {
    const sim_camera_rig *rig = ai->eyes.rig;
    sim_camera_subject subject = sim_camera_subject_of(ai->in.entities, player);
    sim_camera_pose pose = sim_camera_place(ai->in.scene, rig, &ai->eyes.cameras[player], &subject);
    sim_cover cover = sim_sight_cover(ai);
    for (uint32_t point = 0; point < shape->build->points; point++) {
        sim_segment ray = {pose.eye, sim_silhouette_point(shape, point)};
        if (!is_in_picture(rig, &pose, ray.to)) continue;
        uint8_t blocked;
        sim_rays_blocked(cover.rays, cover.simd, cover.filter, &ray, 1, &blocked);
        if (!blocked) return true;
    }
    return false;
}

bool sim_sight_is_fair(const sim_ai *ai, const sim_gaze *gaze, uint32_t target) {
    const sim_entities *entities = ai->in.entities;
    uint32_t role = sim_species_of(entities, target)->role;
    if (!gaze->sight->fair || !sim_role_has_body(role)) return true;
    sim_silhouette looker = sim_eyes_silhouette(&ai->eyes, entities, gaze->slot);
    if (role == SIM_ROLE_PLAYER && ai->eyes.rig) return camera_shows(ai, target, &looker);
    sim_gaze back = sim_gaze_of(entities, target);
    back.unhindered = gaze->unhindered;
    sim_sightline line = {.gaze = &back, .shape = looker};
    if (!sim_sightline_aim(&line, 0)) return false;
    sim_cover cover = sim_sight_cover(ai);
    sim_sightlines_settle(&cover, &line, 1);
    return line.seen;
}
