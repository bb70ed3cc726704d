#include "entity/events.h"

#include <string.h>

bool sim_who_picks(const sim_who *who, const sim_party *party) {
    if (!who->given) return true;
    if (party->species != SIM_NONE && sim_species_in(who->species, party->species)) return true;
    return party->name && who->name && strcmp(party->name, who->name) == 0;
}

void sim_events_add(sim_events *events, const sim_entities *entities, sim_happening happening) {
    if (events->muted ||
        !SIM_RESERVE(events->pool, events->items, events->capacity, events->count + 1))
        return;
    uint32_t target = sim_entities_find(entities, happening.target.id);
    if (target != SIM_NONE) happening.target = sim_party_at(events, entities, target);
    events->items[events->count++] = happening;
}

void sim_events_raise(sim_events *events, const sim_entities *entities, uint32_t event,
                      uint32_t slot, sim_id target) {
    sim_events_raise_at_limb(events, entities, event, slot, target, NULL);
}

void sim_events_raise_at_limb(sim_events *events, const sim_entities *entities, uint32_t event,
                              uint32_t slot, sim_id target, const char *limb) {
    sim_events_add(events, entities,
                   (sim_happening){.event = event,
                                   .who = sim_party_at(events, entities, slot),
                                   .target = {target, SIM_NONE, NULL},
                                   .position = entities->position[slot],
                                   .limb = limb});
}

void sim_events_raise_reached(sim_events *events, const sim_entities *entities, uint32_t slot,
                              const char *waymarker) {
    sim_events_add(events, entities,
                   (sim_happening){.event = SIM_EVENT_REACHED,
                                   .who = sim_party_at(events, entities, slot),
                                   .target = {0, SIM_NONE, waymarker},
                                   .position = entities->position[slot]});
}

void sim_events_raise_for_level(sim_events *events, const sim_entities *entities, uint32_t event,
                                const char *name, sim_vec3 at, sim_id target) {
    sim_events_add(events, entities,
                   (sim_happening){.event = event,
                                   .who = {0, SIM_NONE, name},
                                   .target = {target, SIM_NONE, NULL},
                                   .position = at});
}

void sim_deeds_init(sim_deeds *deeds, sim_state *state) {
    deeds->count = SIM_ALLOC(state->pool, uint8_t, state->capacity);
    deeds->outbox = SIM_ALLOC(state->pool, uint32_t, state->capacity);
    deeds->posters = SIM_ALLOC(state->pool, uint32_t, state->capacity);
    deeds->taken = SIM_ALLOC(state->pool, uint32_t, 1);
    deeds->items = SIM_ALLOC(state->pool, sim_deed, (size_t)state->capacity * SIM_MAX_DEEDS);
    deeds->verdict = SIM_COLUMN(state, uint32_t, "verdict", ":u");
}
