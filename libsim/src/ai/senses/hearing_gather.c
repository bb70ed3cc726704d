/* Collects a tick's sounds and steady noises, as far as anyone alive could mind them. */
#include "ai/senses/hearing.h"

static void add_sound(sim_ai *ai, const sim_sound *sound, sim_id source, uint32_t species) {
    sim_noise_tree_add(
        &ai->noises, (sim_noise){.at = sound->at,
                                 .loudness = sound->loudness,
                                 .passes_as = species == SIM_NONE ? ai->in.entities->catalog->bodies
                                                                  : (sim_species_set)1 << species,
                                 .source = source,
                                 .species = species,
                                 .age = (uint16_t)(ai->in.sounds->clock->next - sound->due)});
}

static void add_loose(sim_ai *ai, sim_species_set wanted, bool nobodys) {
    const sim_sounds *sounds = ai->in.sounds;
    for (uint32_t i = 0; i < sounds->clock->loose_count; i++) {
        const sim_loose_sound *loose = &sounds->loose[i];
        if (loose->species == SIM_NONE ? nobodys : sim_species_in(wanted, loose->species))
            add_sound(ai, &loose->sound, loose->source, loose->species);
    }
}

static void add_entities(sim_ai *ai, sim_species_set brief, sim_species_set steady) {
    if (!(brief | steady)) return;
    const sim_entities *entities = ai->in.entities;
    const sim_sounds *sounds = ai->in.sounds;
    for (uint32_t place = 0; place < ai->agenda->roll_count; place++) {
        uint32_t slot = ai->agenda->roll[place], species = entities->species[slot];
        if (!sim_species_in(brief | steady, species)) continue;
        sim_species_set own_kind = (sim_species_set)1 << species;
        const sim_sound *own = sim_sounds_of(sounds, slot);
        for (uint32_t i = 0; i < sounds->each; i++)
            if (sim_sounds_holds(sounds, &own[i]))
                add_sound(ai, &own[i], entities->id[slot], species);
        if (!sim_species_in(steady, species) || place >= ai->agenda->lively_count) continue;
        sim_noise_tree_add(&ai->noises,
                           (sim_noise){.at = entities->position[slot],
                                       .loudness = sim_species_of(entities, slot)->loudness.steady,
                                       .passes_as = own_kind,
                                       .source = entities->id[slot],
                                       .species = species,
                                       .kind = SIM_NOISE_STEADY});
    }
}

static void add_waymarkers(sim_ai *ai) {
    const sim_waymarkers *markers = ai->in.markers;
    for (uint32_t i = 0; i < markers->placed_count; i++) {
        float loudness = markers->plan->placed[i].noise;
        if (loudness == 0) continue;
        uint32_t marker = markers->placings[i].marker;
        sim_noise_tree_add(&ai->noises, (sim_noise){.at = markers->at[marker],
                                                    .loudness = loudness,
                                                    .source = marker,
                                                    .species = SIM_NONE,
                                                    .kind = SIM_NOISE_WAYMARKER});
    }
}

bool sim_hearing_gather(sim_ai *ai) {
    const sim_entities *entities = ai->in.entities;
    const sim_catalog *catalog = entities->catalog;
    sim_species_set alive = 0, noticed = 0, steady = 0;
    bool anyone_masks = false;
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        const sim_species *species = &catalog->species[i];
        if (entities->census[i].alive == 0) continue;
        alive |= (sim_species_set)1 << i;
        steady |= (sim_species_set)(species->loudness.steady > 0) << i;
        if (species->hearing.threshold == 0) continue;
        noticed |= catalog->traits[i].noticed;
        anyone_masks |= species->hearing.masking > 0;
    }
    const sim_sounds *sounds = ai->in.sounds;
    sim_species_set brief =
        sounds->clock->next < sounds->clock->silent_from ? alive & sounds->makers : 0;
    bool nobodys = (noticed & catalog->bodies) != 0;

    ai->noises.count = 0;
    add_loose(ai, noticed, nobodys);
    add_entities(ai, brief & noticed, steady & noticed);
    if (ai->noises.count == 0) return false;
    if (anyone_masks) {
        add_loose(ai, ~noticed, !nobodys);
        add_entities(ai, brief & ~noticed, steady & ~noticed);
        add_waymarkers(ai);
    }
    sim_noise_tree_build(&ai->noises);
    return true;
}
