/* The public questions about posed models. */
#include "world/models.h"

#include "base/sized.h"
#include "rules/body.h"
#include "world/world.h"

static const float FARTHEST = 1e6f; /* m, and radians */

void sim_pose_def_init(sim_pose_def *def, size_t size) {
    sim_sized_init(def, size, &(sim_pose_def){.size = sizeof(sim_pose_def), .scale = 1});
}

static bool is_in_range(sim_vec3 point) {
    return fabsf(point.x) <= FARTHEST && fabsf(point.y) <= FARTHEST && fabsf(point.z) <= FARTHEST;
}

static sim_status pose_model(const sim_level *level, const sim_pose_def *given, sim_pose *pose,
                             sim_error *err) {
    sim_pose_def def;
    sim_pose_def_init(&def, sizeof def);
    SIM_TRY(sim_sized_read(&def, given, "sim_pose_def", err));
    if (!def.model) return sim_fail(err, SIM_ERR_INVALID, "the def needs `model`");
    const sim_compound *model = sim_blueprint_model(&level->blueprint, def.model);
    if (!model) return sim_fail(err, SIM_ERR_INVALID, "the level has no model \"%s\"", def.model);
    const sim_clip *clip = def.clip ? sim_skeleton_clip(&model->skeleton, def.clip) : NULL;
    if (def.clip && !clip)
        return sim_fail(err, SIM_ERR_INVALID, "the model \"%s\" has no clip \"%s\"", def.model,
                        def.clip);
    if (!isfinite(def.time) || !is_in_range(def.position) || !(fabsf(def.yaw) <= FARTHEST))
        return sim_fail(err, SIM_ERR_INVALID,
                        "expected a finite time, and a position and a yaw within a million");
    if (!(def.scale >= 0.01f && def.scale <= 100))
        return sim_fail(err, SIM_ERR_INVALID, "expected a scale from 0.01 to 100, got %g",
                        (double)def.scale);
    sim_frame root = sim_frame_make(def.position, def.yaw, 0, 0, def.scale);
    sim_compound_pose(model, clip, def.time, &root, pose);
    return SIM_OK;
}

sim_status sim_model_cast(const sim_level *level, const sim_pose_def *def, sim_vec3 from,
                          sim_vec3 to, sim_limb_hit *hit, sim_error *err) {
    if (!level) return sim_fail(err, SIM_ERR_INVALID, "`level` is NULL");
    SIM_TRY(sim_sized_check(hit, "sim_limb_hit", err));
    if (!is_in_range(from) || !is_in_range(to))
        return sim_fail(err, SIM_ERR_INVALID, "expected a segment within a million metres");
    sim_pose pose;
    SIM_TRY(pose_model(level, def, &pose, err));
    sim_limb_hit full = {.size = sizeof full};
    float fraction;
    uint32_t part;
    if (sim_pose_cast(&pose, (sim_segment){from, to}, 0, &fraction, &part))
        full = (sim_limb_hit){sizeof full, true, fraction * sim_vec3_distance(from, to), part,
                              pose.model->parts[part].name};
    sim_sized_write(hit, &full);
    return SIM_OK;
}

sim_limb sim_limb_of(const char *name, const sim_convex *leaf) {
    static const char *const names[SIM_FORM_COUNT] = {
        [SIM_FORM_SPHERE] = "sphere",   [SIM_FORM_AABB] = "box",
        [SIM_FORM_YAW_BOX] = "box",     [SIM_FORM_BOX] = "box",
        [SIM_FORM_CAPSULE] = "capsule", [SIM_FORM_CYLINDER] = "cylinder",
        [SIM_FORM_QUAD] = "wall",       [SIM_FORM_KDOP] = "kdop",
        [SIM_FORM_HULL] = "hull"};
    return (sim_limb){.size = sizeof(sim_limb),
                      .name = name,
                      .shape = names[leaf->form],
                      .centre = leaf->centre,
                      .axes = {leaf->axes[0], leaf->axes[1], leaf->axes[2]},
                      .half = leaf->half,
                      .points = leaf->polytope ? leaf->polytope->vertices : NULL,
                      .point_count = leaf->polytope ? leaf->polytope->vertex_count : 0};
}

sim_status sim_world_limbs(const sim_world *world, sim_id id, sim_limb *limbs, size_t capacity,
                           size_t *count, sim_error *err) {
    if (!world || !count) return sim_fail(err, SIM_ERR_INVALID, "`world` or `count` is NULL");
    *count = 0;
    SIM_TRY(sim_sized_check_array(limbs, capacity, "sim_limb", err));
    uint32_t slot = sim_entities_find(&world->entities, id);
    if (slot == SIM_NONE) return sim_fail(err, SIM_ERR_NO_SUCH_ID, "there is no entity %u", id);
    sim_pose pose;
    if (!sim_body_pose(&world->entities, slot, &pose)) return SIM_OK;
    *count = pose.model->part_count;
    for (uint32_t i = 0; i < *count && i < capacity; i++) {
        sim_limb full = sim_limb_of(pose.model->parts[i].name, &pose.leaves[i]);
        sim_sized_write_item(limbs, i, &full);
    }
    return SIM_OK;
}
