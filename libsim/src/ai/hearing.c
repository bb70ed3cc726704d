/* Hearing. */
#include "ai/senses.h"

enum { GRAIN = 512 };
static const float NEW_SOUND_AFTER = 2; /* s of a source's silence before `heard` is raised again */
static const float OFF_THE_FLOOR = 0.01f; /* m */

/* From head to head, so that a floor under both is not in the way. Sound goes over hills. */
static bool is_shut_out(const sim_ai *ai, uint32_t slot, const sim_sound *sound) {
    const sim_entities *entities = ai->in.entities;
    sim_vec3 source = sound->species == SIM_NONE
                          ? sim_vec3_raise(sound->at, OFF_THE_FLOOR)
                          : sim_sight_point(sound->at, &entities->catalog->species[sound->species]);
    return sim_rays_meet_solid(
        ai->in.rays, sim_scene_filter(ai->in.scene, SIM_SOUND),
        (sim_segment){source,
                      sim_sight_point(entities->position[slot], sim_species_of(entities, slot))});
}

static void listen(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    float threshold = sim_species_of(entities, slot)->hearing_threshold;
    if (threshold == 0) return;
    for (uint32_t i = 0; i < *ai->in.sounds->count; i++) {
        const sim_sound *sound = &ai->in.sounds->items[i];
        if (sound->loudness < threshold * sim_vec3_distance2(sound->at, entities->position[slot]) ||
            sound->source == entities->id[slot])
            continue;
        sim_recall recall = sim_ai_recall(ai, slot);
        if (!sim_recall_is_one_of(&recall, sound->species,
                                  sim_traits_of(entities, slot)->noticed) ||
            is_shut_out(ai, slot, sound))
            continue;
        sim_memory *memory = sim_recall_admit(&recall, sound->source, sound->species);
        if (!memory) continue;
        if (memory->heard_at == 0 ||
            recall.now - memory->heard_at > sim_ticks_of(entities->catalog, NEW_SOUND_AFTER))
            sim_sense_report(ai, slot, SIM_EVENT_HEARD, sound->source);
        sim_recall_locate(&recall, memory, SIM_SENSE_HEARING, sound->at, 0);
        memory->sensed_at = memory->heard_at = recall.now;
    }
}

static void listen_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    for (uint32_t slot = begin; slot < end; slot++) listen(context, slot);
}

void sim_ai_listen(sim_ai *ai) {
    if (*ai->in.sounds->count > 0)
        sim_parallel_for(ai->in.threads, ai->in.entities->clock->count, GRAIN, listen_range, ai);
}
