/* Where a creature takes a sound to have come from, and what it remembers of that. */
#include "ai/senses/hearing.h"

enum { GUESSES = 4 };
static const float NEW_SOUND_AFTER = 2; /* s of a source's silence before `heard` is raised again */
static const float OVER_A_STEP = 0.05f; /* m */

/* Even over a disc of radius 1. */
static sim_xz draw_error(sim_random *random) {
    float yaw = sim_random_range(random, (float)-SIM_PI, (float)SIM_PI);
    return sim_xz_scale(sim_xz_from_yaw(yaw), sqrtf(sim_random_unit(random)));
}

static sim_vec3 shifted(sim_vec3 at, sim_xz by) {
    return (sim_vec3){at.x + by.x, at.y, at.z + by.z};
}

/* Whether a body could stand `by` away from a spot on a floor, with no wall or cliff between. */
static bool stands_near(const sim_ai *ai, const sim_profile *body, sim_vec3 spot, sim_xz by,
                        sim_stance *stance) {
    const sim_scene *scene = ai->in.scene;
    sim_vec3 there = shifted(spot, by);
    float climb = body->step + body->gradient * sim_xz_length(by), knee = body->step + OVER_A_STEP;
    sim_surface floor;
    if (!sim_surface_below(scene, sim_xz_of(there), spot.y + climb, &floor) ||
        floor.height < spot.y - climb)
        return false;
    there.y = floor.height;
    return sim_mover_stand(scene, body, there, stance) &&
           !sim_rays_meet_solid(
               ai->in.rays, sim_scene_filter(scene, SIM_AGENCY_WALKING),
               (sim_segment){sim_vec3_raise(spot, knee), sim_vec3_raise(stance->at, knee)});
}

/* Within `spread` metres of the truth on the map, and for a walker where it could go and look. */
static sim_vec3 guess_place(const sim_ear *ear, sim_vec3 truth, float spread, sim_random *random) {
    if (spread == 0) return truth;
    const sim_scene *scene = ear->ai->in.scene;
    const sim_traits *traits = sim_traits_of(ear->ai->in.entities, ear->slot);
    const sim_profile *body = &traits->profile;
    sim_xz first = sim_xz_scale(draw_error(random), spread), error = first;
    sim_surface floor;
    if (traits->nav_profile == SIM_NONE ||
        !sim_surface_below(scene, sim_xz_of(truth), truth.y + body->step + OVER_A_STEP, &floor))
        return shifted(truth, first);
    sim_vec3 spot = {truth.x, floor.height, truth.z};
    sim_stance stance;
    for (uint32_t guess = 0; guess < GUESSES; guess++) {
        if (stands_near(ear->ai, body, spot, error, &stance)) return stance.at;
        error = sim_xz_scale(sim_xz_right(error), 0.6f);
    }
    return sim_mover_stand(scene, body, spot, &stance) ? stance.at : shifted(truth, first);
}

static void locate(const sim_ear *ear, const sim_recall *recall, sim_memory *memory,
                   const sim_noise *noise, sim_random *random) {
    float spread = ear->hearing->uncertainty * sim_vec3_distance(noise->at, ear->at);
    float stride = noise->species == SIM_NONE ? 0 : recall->catalog->traits[noise->species].stride;
    float doubt = spread + stride * (float)noise->age;
    sim_vec3 guess = guess_place(ear, noise->at, spread, random);
    if (memory->sensed_at != 0) { /* a better fix stands, unless the sound belies it */
        float known = sim_recall_doubt(recall, memory), leeway = known + doubt;
        if (known <= doubt && doubt > 0 && sim_xz_distance2(memory->at, guess) <= leeway * leeway) {
            memory->doubt = known;
            return;
        }
    }
    sim_recall_locate(recall, memory, SIM_SENSE_HEARING, guess, doubt);
}

void sim_ear_remember(const sim_ear *ear, const sim_noise *noise, sim_random *random) {
    sim_recall recall = sim_ai_recall(ear->ai, ear->slot);
    sim_memory *memory = sim_recall_admit(&recall, noise->source, noise->species);
    if (!memory) return;
    if (memory->heard_at == 0 ||
        recall.now - memory->heard_at > sim_ticks_of(recall.catalog, NEW_SOUND_AFTER))
        sim_sense_report(ear->ai, ear->slot, SIM_EVENT_HEARD, noise->source);
    memory->heard_at = recall.now;
    if (memory->in_sight) return; /* weapons aim by that */
    locate(ear, &recall, memory, noise, random);
    memory->sensed_at = recall.now;
}
