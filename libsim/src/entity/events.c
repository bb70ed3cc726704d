#include "entity/events.h"

#include <string.h>

bool sim_who_picks(const sim_who *who, const sim_party *party) {
    if (!who->given) return true;
    if (party->species != SIM_NONE && sim_species_in(who->species, party->species)) return true;
    return party->name && who->name && strcmp(party->name, who->name) == 0;
}

void sim_events_init(sim_events *events, const sim_state *state, const char *const *group_names) {
    enum { USUAL_EACH = 4, USUAL_IN_FULL = 256 };
    *events = (sim_events){.group_names = group_names, .pool = state->pool};
    (void)SIM_RESERVE(state->pool, events->in_full, events->full_capacity, USUAL_IN_FULL);
    (void)SIM_RESERVE(state->pool, events->items, events->capacity,
                      USUAL_IN_FULL + (size_t)USUAL_EACH * state->capacity);
}

static sim_party party_in(const sim_events *events, const sim_brief *brief, int side) {
    uint32_t group = brief->groups[side];
    return (sim_party){brief->ids[side], (uint32_t)brief->species[side] - 1,
                       group == SIM_NONE ? NULL : events->group_names[group]};
}

sim_happening sim_events_at(const sim_events *events, size_t index) {
    const sim_brief *brief = &events->items[index];
    if (brief->tells_more) return events->in_full[brief->in_full];
    return (sim_happening){.event = brief->event,
                           .who = party_in(events, brief, 0),
                           .target = party_in(events, brief, 1),
                           .position = brief->position};
}

static bool has_room(sim_events *events) {
    return !events->muted &&
           SIM_RESERVE(events->pool, events->items, events->capacity, events->count + 1);
}

void sim_events_add(sim_events *events, const sim_entities *entities, sim_happening happening) {
    if (!has_room(events) ||
        !SIM_RESERVE(events->pool, events->in_full, events->full_capacity, events->full_count + 1))
        return;
    uint32_t target = sim_entities_find(entities, happening.target.id);
    if (target != SIM_NONE) happening.target = sim_party_at(events, entities, target);
    events->items[events->count++] = (sim_brief){
        .event = happening.event, .in_full = (uint32_t)events->full_count, .tells_more = true};
    events->in_full[events->full_count++] = happening;
}

void sim_events_raise(sim_events *events, const sim_entities *entities, uint32_t event,
                      uint32_t slot, sim_id target) {
    if (!has_room(events)) return;
    sim_brief *brief = &events->items[events->count++];
    *brief = (sim_brief){.event = event,
                         .ids = {entities->id[slot], target},
                         .groups = {entities->group[slot], SIM_NONE},
                         .position = entities->position[slot],
                         .species = {(uint8_t)(entities->species[slot] + 1)}};
    uint32_t other = sim_entities_find(entities, target);
    if (other == SIM_NONE) return;
    brief->groups[1] = entities->group[other];
    brief->species[1] = (uint8_t)(entities->species[other] + 1);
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
    deeds->pieces = sim_pool_alloc(state->pool, state->capacity, SIM_MAX_DEEDS * sizeof(sim_deed));
    deeds->capacity = state->capacity;
    deeds->verdict = SIM_COLUMN(state, uint32_t, "verdict", ":u");
}
