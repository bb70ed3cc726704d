#include "entity/events.h"

#include <string.h>

static sim_party party_of(const sim_entities *entities, sim_id id, uint32_t slot) {
    if (slot == SIM_NONE) return (sim_party){id, SIM_NONE, SIM_NONE};
    return (sim_party){id, entities->species[slot], entities->group[slot]};
}

void sim_events_raise(sim_events *events, const sim_entities *entities, uint32_t event,
                      uint32_t slot, sim_id target) {
    if (events->muted ||
        !SIM_RESERVE(events->pool, events->items, events->capacity, events->count + 1))
        return;
    events->items[events->count++] = (sim_happening){
        .event = event,
        .who = party_of(entities, entities->id[slot], slot),
        .target = party_of(entities, target, sim_entities_find(entities, target)),
        .position = entities->position[slot],
    };
}

void sim_sounds_init(sim_sounds *sounds, sim_state *state) {
    sounds->count = SIM_GLOBAL(state, uint32_t, 1, "sound_count", ":u");
    sounds->items = SIM_GLOBAL(state, sim_sound, SIM_MAX_SOUNDS, "sounds",
                               "at:f3 loudness:f source:u species:u");
}

void sim_sounds_make(sim_sounds *sounds, sim_sound sound) {
    if (!(sound.loudness > 0)) return;
    if (*sounds->count < SIM_MAX_SOUNDS) {
        sounds->items[(*sounds->count)++] = sound;
        return;
    }
    sim_sound *quietest = sounds->items;
    for (sim_sound *other = quietest + 1; other < sounds->items + SIM_MAX_SOUNDS; other++)
        if (other->loudness < quietest->loudness) quietest = other;
    if (sound.loudness > quietest->loudness) *quietest = sound;
}

void sim_sounds_clear(sim_sounds *sounds) {
    memset(sounds->items, 0, *sounds->count * sizeof(sim_sound));
    *sounds->count = 0;
}

void sim_deeds_init(sim_deeds *deeds, sim_state *state) {
    deeds->count = SIM_ALLOC(state->pool, uint8_t, state->capacity);
    deeds->items = SIM_ALLOC(state->pool, sim_deed, (size_t)state->capacity * SIM_MAX_DEEDS);
    deeds->verdict = SIM_COLUMN(state, uint32_t, "verdict", ":u");
}
