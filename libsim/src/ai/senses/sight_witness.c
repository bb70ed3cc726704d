/* Says what became of everything that a look was for, and why. */
#include "ai/senses/sight.h"

static const sim_sightline *line_that_saw(const sim_look *look, uint32_t target) {
    for (const sim_sightline *line = look->lines; line < look->lines + look->line_count; line++)
        if (line->target == target && line->seen) return line;
    return NULL;
}

/* Notes the least distance and the least angle of the target's points. Returns that distance. */
static float measure(const sim_gaze *gaze, const sim_silhouette *shape, sim_readings *readings) {
    float distance = FLT_MAX, angle = FLT_MAX;
    sim_vec3 axis = {gaze->facing.x, 0, gaze->facing.z};
    for (uint32_t point = 0; point < sim_gaze_points(gaze, shape); point++) {
        sim_vec3 offset = sim_vec3_sub(sim_silhouette_point(shape, point), gaze->eye);
        distance = sim_min(distance, sim_vec3_length(offset));
        angle = sim_min(angle, sim_atan2(sim_vec3_length(sim_vec3_cross(offset, axis)),
                                         sim_vec3_dot(offset, axis)));
    }
    sim_readings_add(readings, "distance", distance);
    sim_readings_add(readings, "range", sim_gaze_range(gaze, shape));
    sim_readings_add(readings, "angle", (float)sim_degrees(angle));
    sim_readings_add(readings, "cone",
                     gaze->cos_half < -1 ? 360 : (float)sim_degrees(gaze->sight->cone));
    return distance;
}

static void explain_seen(const sim_ai *ai, const sim_sightline *line, sim_testimony *testimony) {
    const sim_entities *entities = ai->in.entities;
    sim_recall recall = sim_ai_recall(ai, line->gaze->slot);
    const sim_memory *memory = sim_recall_find(&recall, testimony->target);
    testimony->sensed = memory && memory->in_sight;
    if (testimony->sensed) {
        testimony->reason = line->point == SIM_BY_SWEEP ? "sweep"
                            : sim_species_in(entities->catalog->bodies, testimony->species)
                                ? sim_sight_point_name(line->point)
                                : "whole";
        return;
    }
    testimony->reason = "memory_full";
    const sim_glimpse *glimpse = sim_sight_glimpse(ai, line->gaze->slot, testimony->target);
    if (!glimpse) return;
    uint32_t ticks = entities->clock->tick - glimpse->since;
    float delay = line->gaze->sight->recognition;
    if (ticks >= sim_ticks_of(entities->catalog, delay)) return;
    testimony->reason = "recognising";
    sim_readings_add(&testimony->readings, "seen_for",
                     (float)ticks / (float)entities->catalog->tick_rate);
    sim_readings_add(&testimony->readings, "recognition", delay);
}

static uint32_t blocker_of(const sim_ai *ai, const sim_cover *cover, sim_segment ray) {
    sim_ray_hit hit;
    if (!sim_rays_first_hit(cover->rays, cover->filter, ray, &hit) || hit.solid == SIM_HIT_TERRAIN)
        return SIM_HIT_TERRAIN;
    return ai->in.scene->solids[hit.solid].owner;
}

/* Looks again at one target alone. If nothing hides it, the look never came to it. */
static void explain_missed(const sim_ai *ai, sim_sightline *line, const sim_swath *swath,
                           float distance, sim_testimony *testimony) {
    if (!swath || !sim_swath_touches(ai, swath, line->target)) {
        if (!sim_sightline_aim(line, 0)) {
            testimony->reason = distance < sim_gaze_range(line->gaze, &line->shape)
                                    ? "outside_cone"
                                    : "out_of_range";
            return;
        }
        sim_cover cover = sim_sight_cover(ai);
        sim_segment first = {line->gaze->eye, line->aim};
        sim_sightlines_settle(&cover, line, 1);
        if (!line->seen) {
            testimony->reason = "blocked";
            testimony->blocked = true;
            testimony->blocker = blocker_of(ai, &cover, first);
            return;
        }
    }
    testimony->reason =
        sim_sight_is_fair(ai, line->gaze, line->target) ? "beyond_attention" : "unfair";
}

void sim_sight_testify(const sim_ai *ai, const sim_look *look, sim_witness *witness) {
    const sim_entities *entities = ai->in.entities;
    const sim_gaze *gaze = &look->gaze;
    sim_species_set noticed = sim_traits_of(entities, gaze->slot)->noticed;
    sim_witness_begin(witness, SIM_SENSE_SIGHT, entities->clock->tick,
                      entities->position[gaze->slot]);
    for (uint32_t target = 0; target < entities->clock->count; target++) {
        if (target == gaze->slot || !sim_species_in(noticed, entities->species[target])) continue;
        sim_testimony testimony = {.target = entities->id[target],
                                   .species = entities->species[target],
                                   .at = entities->position[target]};
        gaze = sim_look_gaze_for(ai, look, testimony.species);
        sim_swath swath;
        bool sweeps = sim_swath_of(ai, gaze, &swath);
        sim_sightline line = {gaze, sim_eyes_silhouette(&ai->eyes, entities, target),
                              .target = target};
        float distance = measure(gaze, &line.shape, &testimony.readings);
        const sim_sightline *seen = line_that_saw(look, target);
        if (!sim_species_in(look->looked_for, testimony.species))
            testimony.reason = "memory_full";
        else if (seen)
            explain_seen(ai, seen, &testimony);
        else if (entities->life[target].carrier)
            testimony.reason = "carried";
        else
            explain_missed(ai, &line, sweeps ? &swath : NULL, distance, &testimony);
        sim_witness_testify(witness, SIM_SENSE_SIGHT, &testimony);
    }
}
