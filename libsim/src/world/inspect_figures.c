/* Skeletons and their poses, for drawing. */
#include "rules/body.h"
#include "rules/ragdolls/pool.h"
#include "world/models.h"
#include "world/world.h"

#include <islesim/inspect.h>

_Static_assert((int)SIM_FIGURE_MAX_BONES == (int)SIM_MAX_BONES, "a pose holds every bone");

static const sim_compound *model_named(const sim_level *level, const char *name) {
    return name ? sim_blueprint_model(&level->blueprint, name) : NULL;
}

static int32_t bone_index(uint32_t bone) {
    return bone == SIM_NO_BONE ? -1 : (int32_t)bone;
}

bool sim_inspect_bone(const sim_level *level, const char *model, size_t index,
                      sim_bone_info *bone) {
    const sim_compound *found = model_named(level, model);
    if (!found || index >= found->skeleton.bone_count) return false;
    const sim_bone *own = &found->skeleton.bones[index];
    *bone = (sim_bone_info){own->name, bone_index(own->parent), own->at};
    return true;
}

bool sim_inspect_part(const sim_level *level, const char *model, size_t index, sim_limb *part,
                      int32_t *bone) {
    const sim_compound *found = model_named(level, model);
    if (!found || index >= found->part_count) return false;
    *part = sim_limb_of(found->parts[index].name, &found->parts[index].shape);
    *bone = bone_index(found->parts[index].bone);
    return true;
}

static sim_bone_pose bone_pose_of(const sim_frame *frame) {
    return (sim_bone_pose){frame->origin, {frame->axes[0], frame->axes[1], frame->axes[2]}};
}

static void show_posture(const sim_compound *model, const sim_posture *posture,
                         sim_figure_pose *pose) {
    pose->scale = posture->root.scale;
    pose->root = bone_pose_of(&posture->root);
    if (!model) return;
    sim_frame frames[SIM_MAX_BONES];
    sim_skeleton_pose(&model->skeleton, posture->clip, posture->time, &posture->root, frames);
    pose->model = model->name;
    pose->clip = posture->clip ? posture->clip->name : NULL;
    pose->bone_count = model->skeleton.bone_count;
    for (uint32_t i = 0; i < pose->bone_count; i++) pose->bones[i] = bone_pose_of(&frames[i]);
}

static void show_ragdoll(const sim_ragdolls *all, const sim_ragdoll *ragdoll,
                         sim_figure_pose *pose) {
    const sim_rig *rig = sim_ragdoll_rig(all, ragdoll);
    const sim_rigid_body *bodies = sim_ragdoll_bodies(all, ragdoll);
    sim_frame root = sim_ragdoll_frame(rig, bodies, SIM_NO_BONE);
    sim_bulk bulk = sim_ragdoll_bulk(rig, bodies);
    *pose = (sim_figure_pose){.id = ragdoll->id,
                              .species = all->catalog->species[ragdoll->species].name,
                              .model = rig->model->name,
                              .manner = ragdoll->stage == SIM_RAGDOLL_RISING ? SIM_FIGURE_RISING
                                        : sim_ragdoll_sleeps(all, ragdoll)   ? SIM_FIGURE_ASLEEP
                                                                             : SIM_FIGURE_LIMP,
                              .dead = ragdoll->stage == SIM_RAGDOLL_DEAD,
                              .remains = ragdoll->remains,
                              .centre = bulk.centre,
                              .velocity = bulk.velocity,
                              .scale = rig->scale,
                              .root = bone_pose_of(&root),
                              .bone_count = rig->model->skeleton.bone_count};
    for (uint32_t i = 0; i < pose->bone_count; i++) {
        sim_frame frame = sim_ragdoll_frame(rig, bodies, i);
        pose->bones[i] = bone_pose_of(&frame);
    }
}

bool sim_inspect_figure(const sim_world *world, sim_id id, sim_figure_pose *pose) {
    const sim_entities *entities = &world->entities;
    uint32_t slot = sim_entities_find(entities, id);
    const sim_ragdoll *ragdoll = slot == SIM_NONE ? sim_ragdolls_find(entities->ragdolls, id)
                                                  : sim_ragdoll_of(entities, slot);
    if (ragdoll) show_ragdoll(entities->ragdolls, ragdoll, pose);
    if (ragdoll || slot == SIM_NONE) return ragdoll != NULL;
    const sim_species *species = sim_species_of(entities, slot);
    sim_posture posture = sim_body_posture(entities, slot);
    *pose = (sim_figure_pose){.id = id, .species = species->name};
    show_posture(species->figure.model, &posture, pose);
    return true;
}

bool sim_inspect_ragdoll(const sim_world *world, size_t index, sim_figure_pose *pose) {
    const sim_ragdolls *all = world->entities.ragdolls;
    if (!all || index >= all->used->ragdolls) return false;
    show_ragdoll(all, &all->each[index], pose);
    return true;
}

bool sim_inspect_clip(const sim_level *level, const char *model, const char *clip, float time,
                      sim_figure_pose *pose) {
    const sim_compound *found = model_named(level, model);
    if (!found || !clip || !isfinite(time)) return false;
    sim_posture posture = {sim_frame_make((sim_vec3){0, 0, 0}, 0, 0, 0, 1),
                           sim_skeleton_clip(&found->skeleton, clip), time};
    if (!posture.clip) return false;
    *pose = (sim_figure_pose){0};
    show_posture(found, &posture, pose);
    return true;
}

bool sim_inspect_conduct(const sim_world *world, sim_id id, sim_conduct *conduct) {
    const sim_entities *entities = &world->entities;
    uint32_t slot = sim_entities_find(entities, id);
    if (slot == SIM_NONE) return false;
    sim_posture posture = sim_body_posture(entities, slot);
    *conduct = (sim_conduct){.clip = posture.clip ? posture.clip->name : NULL,
                             .clip_time = (float)posture.time,
                             .gait = entities->life[slot].gait,
                             .pitch = entities->controls[slot].pitch,
                             .sneaking = entities->controls[slot].gait == SIM_GAIT_SNEAK};
    return true;
}

float sim_inspect_scale(const sim_level *level, const char *species) {
    uint32_t index;
    if (sim_catalog_find(&level->catalog, species, &index, NULL) != SIM_OK) return 0;
    const sim_figure *figure = &level->catalog.species[index].figure;
    return figure->model ? figure->scale : 0;
}
