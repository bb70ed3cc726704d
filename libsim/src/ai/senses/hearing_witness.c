/* Explains a listen: what came of each noise that the creature notices, however far off. */
#include "ai/senses/hearing.h"

static float received_of(const sim_ear *ear, const sim_noise *noise) {
    return sim_loudness_at(noise->loudness, sim_vec3_distance2(noise->at, ear->at));
}

/* Whether `other` is part of the total against which `noise` is weighed. */
static bool masks(sim_ear *ear, const sim_noise *other, const sim_noise *noise) {
    float received = received_of(ear, other);
    if (other == noise || received < ear->hearing->threshold || !sim_ear_meets(ear, other) ||
        sim_ear_is_shut_off(ear, other))
        return false;
    if (!sim_noise_is_a_players(ear->ai, other))
        return other->kind != SIM_NOISE_BRIEF || other->age == noise->age;
    return !sim_noise_is_a_players(ear->ai, noise) && other->age == noise->age &&
           (other->passes_as & ear->noticed) &&
           sim_ear_share(ear, other, received) >= ear->hearing->masking;
}

static const char *name_of(const sim_ai *ai, const sim_noise *noise) {
    if (noise->kind == SIM_NOISE_WAYMARKER) {
        const char *name = sim_waymarkers_placed(ai->in.markers, noise->source)->name;
        return name ? name : "waymarker";
    }
    return noise->species == SIM_NONE ? "sound"
                                      : ai->in.entities->catalog->species[noise->species].name;
}

static void name_masker(sim_ear *ear, const sim_noise *noise, sim_testimony *testimony) {
    const sim_noise_tree *tree = &ear->ai->noises;
    float loudest = ear->ai->in.sounds->acoustics.ambient;
    testimony->masker = "ambient";
    for (const sim_noise *other = tree->noises; other < tree->noises + tree->count; other++) {
        if (received_of(ear, other) <= loudest || !masks(ear, other, noise)) continue;
        loudest = received_of(ear, other);
        testimony->masker = name_of(ear->ai, other);
        testimony->masker_id = other->kind == SIM_NOISE_WAYMARKER ? 0 : other->source;
    }
    sim_readings_add(&testimony->readings, "masker_loudness", loudest);
}

static uint32_t blocker_of(const sim_ear *ear, const sim_noise *noise) {
    const sim_ai_setting *in = &ear->ai->in;
    sim_ray_hit hit;
    return sim_rays_first_hit(sim_rays_only(in->rays, false, true),
                              sim_scene_filter(in->scene, SIM_AGENCY_SOUND),
                              sim_ear_line(ear, noise), &hit)
               ? in->scene->solids[hit.solid].owner
               : SIM_NONE;
}

/* Fills in the figures, and returns the reason. */
static const char *judge(sim_ear *ear, const sim_noise *noise, sim_testimony *testimony) {
    float received = received_of(ear, noise);
    sim_readings_add(&testimony->readings, "distance", sim_vec3_distance(noise->at, ear->at));
    sim_readings_add(&testimony->readings, "loudness", received);
    sim_readings_add(&testimony->readings, "threshold", ear->hearing->threshold);
    if (received < ear->hearing->threshold) return "too_quiet";
    if (sim_ear_is_shut_off(ear, noise)) {
        testimony->blocker = blocker_of(ear, noise);
        testimony->blocked = testimony->blocker != SIM_NONE;
        return "blocked";
    }
    if (ear->hearing->masking > 0) {
        float share = sim_ear_share(ear, noise, received);
        sim_readings_add(&testimony->readings, "share", share);
        sim_readings_add(&testimony->readings, "masking", ear->hearing->masking);
        if (share < ear->hearing->masking) {
            name_masker(ear, noise, testimony);
            return "masked";
        }
    }
    sim_recall recall = sim_ai_recall(ear->ai, ear->slot);
    const sim_memory *memory = sim_recall_find(&recall, noise->source);
    testimony->sensed = memory && memory->heard_at == recall.now;
    return testimony->sensed ? "heard" : "memory_full";
}

void sim_ear_testify(sim_ear *ear, sim_witness *witness) {
    const sim_noise_tree *tree = &ear->ai->noises;
    bool begun = false;
    for (const sim_noise *noise = tree->noises; noise < tree->noises + tree->count; noise++) {
        if (!(noise->passes_as & ear->noticed) || !sim_ear_meets(ear, noise)) continue;
        if (!begun)
            sim_witness_begin(witness, SIM_SENSE_HEARING, ear->ai->in.entities->clock->tick,
                              ear->at);
        begun = true;
        sim_testimony testimony = {
            .target = noise->source, .species = noise->species, .at = noise->at};
        testimony.reason = judge(ear, noise, &testimony);
        sim_witness_testify(witness, SIM_SENSE_HEARING, &testimony);
    }
}
