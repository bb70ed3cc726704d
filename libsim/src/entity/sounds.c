#include "entity/sounds.h"

#include "entity/weapon.h"

#include <string.h>

enum { MOST_SOUNDS_EACH = 16 };

static uint32_t times_within(uint32_t span, uint32_t period) {
    return (span - 1) / sim_max_u32(period, 1) + 1;
}

/* The most that one of a species makes in `span` ticks. */
static uint32_t most_sounds(const sim_catalog *catalog, uint32_t species, uint32_t span) {
    uint32_t steps = catalog->traits[species].step_ticks;
    uint32_t most = steps > 0 ? times_within(span, steps) : 0;
    const sim_species *bearer = &catalog->species[species];
    uint32_t shots = bearer->role == SIM_ROLE_PLAYER; /* she may pick up a weapon */
    for (uint32_t i = 0; i < bearer->weapon_count; i++) {
        const sim_weapon *weapon = &catalog->weapons[bearer->weapons[i]];
        if (weapon->loudness > 0)
            shots = sim_max_u32(shots, times_within(span, sim_ticks_of(catalog, weapon->cooldown)));
    }
    most += shots;
    return sim_min_u32(most, MOST_SOUNDS_EACH);
}

void sim_sounds_init(sim_sounds *sounds, const sim_entities *entities, sim_acoustics acoustics) {
    const sim_catalog *catalog = entities->catalog;
    *sounds = (sim_sounds){.entities = entities, .acoustics = acoustics, .span = 1};
    for (uint32_t i = 0; i < catalog->species_count; i++)
        if (catalog->species[i].hearing.threshold > 0)
            sounds->span = sim_max_u32(sounds->span, catalog->traits[i].listen_ticks);
    for (uint32_t i = 0; i < catalog->species_count; i++) {
        uint32_t most = most_sounds(catalog, i, sounds->span);
        sounds->each = sim_max_u32(sounds->each, most);
        sounds->makers |= (sim_species_set)(most > 0) << i;
    }
    sim_state *state = entities->state;
    sounds->clock =
        SIM_GLOBAL(state, sim_sound_clock, 1, "sound_clock", "next:u silent_from:u loose_count:u");
    sounds->own = SIM_COLUMNS(state, sim_sound, sounds->each, "sounds", "at:f3 loudness:f due:u");
    sounds->loose = SIM_GLOBAL(state, sim_loose_sound, acoustics.capacity, "loose_sounds",
                               "at:f3 loudness:f due:u source:u species:u");
}

static sim_sound stamped(sim_sounds *sounds, sim_vec3 at, float loudness) {
    sounds->clock->silent_from = sounds->clock->next + sounds->span;
    return (sim_sound){at, loudness, sounds->clock->next};
}

/* A free entry; or, with MOST_SOUNDS_EACH in use, the quietest and then the oldest. */
static sim_sound *least_needed(const sim_sounds *sounds, uint32_t slot) {
    sim_sound *own = sim_sounds_of(sounds, slot), *least = own;
    for (sim_sound *sound = own; sound < own + sounds->each; sound++) {
        if (!sim_sounds_holds(sounds, sound)) return sound;
        if (sound->loudness < least->loudness ||
            (sound->loudness == least->loudness && sound->due < least->due))
            least = sound;
    }
    return least;
}

void sim_sounds_emit(sim_sounds *sounds, uint32_t slot, float loudness) {
    if (!(loudness > 0)) return;
    sim_sound *entry = least_needed(sounds, slot);
    if (!sim_sounds_holds(sounds, entry) || loudness >= entry->loudness)
        *entry = stamped(sounds, sounds->entities->position[slot], loudness);
}

bool sim_sounds_add_loose(sim_sounds *sounds, sim_loose_sound loose) {
    if (!(loose.sound.loudness > 0)) return true;
    if (sounds->clock->loose_count == sounds->acoustics.capacity) return false;
    loose.sound = stamped(sounds, loose.sound.at, loose.sound.loudness);
    sounds->loose[sounds->clock->loose_count++] = loose;
    return true;
}

void sim_sounds_bequeath(sim_sounds *sounds, uint32_t slot) {
    const sim_entities *entities = sounds->entities;
    sim_sound *own = sim_sounds_of(sounds, slot);
    uint32_t *count = &sounds->clock->loose_count;
    for (uint32_t i = 0; i < sounds->each && *count < sounds->acoustics.capacity; i++)
        if (sim_sounds_holds(sounds, &own[i]))
            sounds->loose[(*count)++] =
                (sim_loose_sound){own[i], entities->id[slot], entities->species[slot]};
    for (uint32_t i = 0; i < sounds->each; i++)
        sim_state_blank(&own[i].loudness, sizeof own[i].loudness);
}

void sim_sounds_expire(sim_sounds *sounds) {
    sounds->clock->next++;
    uint32_t kept = 0, count = sounds->clock->loose_count;
    for (uint32_t i = 0; i < count; i++)
        if (sim_sounds_holds(sounds, &sounds->loose[i].sound))
            sounds->loose[kept++] = sounds->loose[i];
    memset(sounds->loose + kept, 0, (count - kept) * sizeof *sounds->loose);
    sounds->clock->loose_count = kept;
}
