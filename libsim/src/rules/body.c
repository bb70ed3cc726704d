#include "rules/body.h"

#include "geometry/cast.h"
#include "physics/tumble.h"
#include "rules/ragdolls/pool.h"

/* s since its last attack began, or a negative number if there was none. */
static double since_attack(const sim_entities *entities, uint32_t slot) {
    uint32_t attacked_at = entities->life[slot].attacked_at;
    if (attacked_at == 0) return -1;
    return (double)(entities->clock->tick + 1 - attacked_at) / entities->catalog->tick_rate;
}

/* Likewise for its last kick. */
static double since_kick(const sim_entities *entities, uint32_t slot) {
    uint32_t kicks_at = entities->controls[slot].kicks_at;
    if (kicks_at == 0) return -1;
    uint32_t pause = sim_ticks_of(entities->catalog, sim_species_of(entities, slot)->kick.cooldown);
    return ((double)entities->clock->tick + pause - kicks_at) / entities->catalog->tick_rate;
}

static const sim_clip *clip_of(const sim_entities *entities, uint32_t slot, double *time) {
    const sim_figure *figure = &sim_species_of(entities, slot)->figure;
    const sim_life *life = &entities->life[slot];
    *time = since_kick(entities, slot);
    const sim_clip *kick = *time >= 0 ? sim_skeleton_clip(&figure->model->skeleton, "kick") : NULL;
    if (kick && *time < kick->duration) return kick;
    *time = since_attack(entities, slot);
    if (figure->attack && *time >= 0 && *time < figure->attack->duration) return figure->attack;
    if (figure->walk && !sim_footing_floored(&entities->footing[slot]) &&
        sim_xz_distance2(entities->last_position[slot], entities->position[slot]) > 0) {
        *time = (double)life->gait * figure->walk->duration;
        return figure->walk;
    }
    *time = ((double)entities->clock->tick - life->since) / entities->catalog->tick_rate;
    bool eats = entities->clock->tick < life->eats_until;
    const sim_clip *meal = eats ? sim_skeleton_clip(&figure->model->skeleton, "eat") : NULL;
    return meal ? meal : figure->idle;
}

sim_frame sim_body_frame(const sim_entities *entities, uint32_t slot) {
    sim_xz facing = entities->facing[slot];
    sim_frame frame = {entities->position[slot],
                       {{facing.z, 0, -facing.x}, {0, 1, 0}, {facing.x, 0, facing.z}},
                       1};
    const sim_traits *traits = sim_traits_of(entities, slot);
    const sim_footing *footing = &entities->footing[slot];
    if (traits->solid && footing->support != SIM_TUMBLING && footing->support != SIM_SPRAWLED)
        return frame;
    float middle;
    sim_tumble_orient(&traits->profile, facing, footing->tumble.tilt, &middle, frame.axes);
    frame.origin = sim_vec3_advance(sim_vec3_raise(frame.origin, middle), frame.axes[1],
                                    -traits->profile.height / 2);
    return frame;
}

sim_posture sim_body_posture(const sim_entities *entities, uint32_t slot) {
    const sim_figure *figure = &sim_species_of(entities, slot)->figure;
    sim_posture posture = {.root = sim_body_frame(entities, slot)};
    if (!figure->model) return posture;
    posture.root.scale = figure->scale;
    posture.clip = clip_of(entities, slot, &posture.time);
    return posture;
}

bool sim_body_pose(const sim_entities *entities, uint32_t slot, sim_pose *pose) {
    const sim_ragdoll *ragdoll = sim_ragdoll_of(entities, slot);
    if (ragdoll) {
        sim_ragdoll_pose(sim_ragdoll_rig(entities->ragdolls, ragdoll),
                         sim_ragdoll_bodies(entities->ragdolls, ragdoll), pose);
        return true;
    }
    const sim_compound *model = sim_species_of(entities, slot)->figure.model;
    if (!model) return false;
    sim_posture posture = sim_body_posture(entities, slot);
    sim_compound_pose(model, posture.clip, posture.time, &posture.root, pose);
    return true;
}

void sim_body_advance_gait(sim_entities *entities, uint32_t slot) {
    const sim_figure *figure = &sim_species_of(entities, slot)->figure;
    float walked = sim_vec3_distance(entities->last_position[slot], entities->position[slot]);
    float gait = entities->life[slot].gait + walked / (figure->walk->stride * figure->scale);
    entities->life[slot].gait = gait - floorf(gait);
}

static bool cast_limbs(const sim_entities *entities, uint32_t slot, sim_segment segment,
                       uint32_t agencies, sim_body_hit *hit) {
    sim_pose pose;
    uint32_t part;
    if (!sim_body_pose(entities, slot, &pose) ||
        !sim_pose_cast(&pose, segment, agencies, &hit->fraction, &part))
        return false;
    hit->part = &pose.model->parts[part];
    hit->limb = hit->part->name;
    return sim_convex_cast(&pose.leaves[part], segment, &hit->fraction, &hit->normal);
}

static bool cast_cylinder(const sim_species *species, sim_vec3 feet, sim_segment segment,
                          sim_body_hit *hit) {
    sim_solid body = {.centre = sim_vec3_raise(feet, species->height / 2),
                      .half = {species->radius, species->height / 2, species->radius},
                      .forward = {0, 1},
                      .shape = SIM_SOLID_CYLINDER};
    if (!sim_solid_cast(&body, segment, &hit->fraction)) return false;
    sim_convex cylinder = sim_solid_convex(&body);
    float again;
    hit->limb = NULL;
    hit->part = NULL;
    if (!sim_convex_cast(&cylinder, segment, &again, &hit->normal)) /* a graze */
        hit->normal = sim_vec3_unit(sim_vec3_sub(segment.from, segment.to), (sim_vec3){0, 1, 0});
    return true;
}

static bool passes_within(sim_segment segment, sim_vec3 point, float distance) {
    sim_vec3 by = sim_vec3_sub(segment.to, segment.from), to = sim_vec3_sub(point, segment.from);
    float along = sim_clamp(sim_vec3_dot(to, by) / sim_max(sim_vec3_dot(by, by), 1e-12f), 0, 1);
    float room = distance + 0.01f; /* for rounding */
    return sim_vec3_distance2(sim_vec3_scale(by, along), to) <= room * room;
}

bool sim_body_cast(const sim_entities *entities, uint32_t slot, sim_segment segment,
                   uint32_t agencies, sim_body_hit *hit) {
    const sim_species *species = sim_species_of(entities, slot);
    const sim_figure *figure = &species->figure;
    sim_vec3 feet = entities->position[slot];
    if (entities->footing[slot].support == SIM_FELLED)
        return cast_limbs(entities, slot, segment, agencies, hit);
    if (!figure->model || entities->detail[slot] != SIM_DETAIL_FULL)
        return cast_cylinder(species, feet, segment, hit);
    return passes_within(segment, sim_body_frame(entities, slot).origin,
                         figure->model->reach * figure->scale) &&
           cast_limbs(entities, slot, segment, agencies, hit);
}
