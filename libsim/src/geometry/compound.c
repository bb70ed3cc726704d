#include "geometry/compound.h"

#include <string.h>

static const float ROUNDING = 0.004f; /* m: a few floats apart, at the far side of a world */

bool sim_compound_build(sim_compound *model, sim_pool *pool) {
    sim_bounds bounds[SIM_MAX_PARTS];
    model->reach = 0;
    for (uint32_t i = 0; i < model->part_count; i++) {
        const sim_part *part = &model->parts[i];
        bounds[i] = sim_convex_bounds(&part->shape);
        sim_vec3 half = sim_vec3_scale(sim_vec3_sub(bounds[i].high, bounds[i].low), 0.5f);
        float to_middle =
            sim_skeleton_reach(&model->skeleton, part->bone, sim_vec3_add(bounds[i].low, half));
        model->reach = sim_max(model->reach, to_middle + sim_vec3_length(half));
    }
    return sim_bvh_build(&model->tree, pool, bounds, model->part_count);
}

void sim_compound_pose(const sim_compound *model, const sim_clip *clip, double time,
                       const sim_frame *root, sim_pose *pose) {
    sim_frame frames[SIM_MAX_BONES];
    sim_skeleton_pose(&model->skeleton, clip, time, root, frames);
    sim_compound_place(model, frames, root, pose);
}

void sim_compound_place(const sim_compound *model, const sim_frame *frames, const sim_frame *root,
                        sim_pose *pose) {
    sim_bounds bounds[SIM_MAX_PARTS];
    for (uint32_t i = 0; i < model->part_count; i++) {
        const sim_part *part = &model->parts[i];
        pose->leaves[i] =
            sim_convex_within(part->bone == SIM_NO_BONE ? root : &frames[part->bone], &part->shape);
        bounds[i] = sim_bounds_grow(sim_convex_bounds(&pose->leaves[i]),
                                    (sim_vec3){ROUNDING, ROUNDING, ROUNDING});
    }
    pose->model = model;
    pose->tree = (sim_bvh){pose->nodes, model->tree.count};
    memcpy(pose->nodes, model->tree.nodes, model->tree.count * sizeof *pose->nodes);
    sim_bvh_refit(&pose->tree, bounds);
}

bool sim_pose_cast(const sim_pose *pose, sim_segment segment, uint32_t agencies, float *fraction,
                   uint32_t *part) {
    sim_beam beam = sim_beam_make(segment, (sim_vec3){0, 0, 0});
    *part = UINT32_MAX;
    for (uint32_t cursor = 0, i; sim_bvh_next_along(&pose->tree, &cursor, &beam, &i);) {
        if (agencies && !(agencies & ~pose->model->parts[i].passes)) continue;
        float at;
        if (!sim_convex_cast(&pose->leaves[i], segment, &at, NULL) || at > beam.limit ||
            (at == beam.limit && i > *part))
            continue;
        beam.limit = at;
        *part = i;
    }
    *fraction = beam.limit;
    return *part != UINT32_MAX;
}
