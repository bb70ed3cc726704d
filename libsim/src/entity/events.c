#include "entity/events.h"

#include <string.h>

_Static_assert(SIM_MAX_EVENTS - 1 <= UINT8_MAX && SIM_MAX_SPECIES < (int)SIM_TELLS_MORE,
               "a brief has a byte for each");

bool sim_who_picks(const sim_who *who, const sim_party *party) {
    if (!who->given) return true;
    if (party->species != SIM_NONE && sim_species_in(who->species, party->species)) return true;
    return party->name && who->name && strcmp(party->name, who->name) == 0;
}

void sim_events_init(sim_events *events, const sim_state *state, const char *const *group_names) {
    enum { USUAL_EACH = 4, USUAL_IN_FULL = 256 };
    *events = (sim_events){.group_names = group_names, .pool = state->pool};
    (void)SIM_RESERVE(state->pool, events->in_full, events->full_capacity, USUAL_IN_FULL);
    size_t usual = USUAL_IN_FULL + (size_t)USUAL_EACH * state->capacity;
    (void)SIM_RESERVE(state->pool, events->items, events->capacity, usual);
    (void)SIM_RESERVE(state->pool, events->tellers, events->teller_capacity, usual);
}

static sim_party party_of(const sim_events *events, sim_id id, uint32_t species, uint32_t group) {
    return (sim_party){id, species, group == SIM_NONE ? NULL : events->group_names[group]};
}

sim_happening sim_events_at(const sim_events *events, size_t index) {
    const sim_brief *brief = &events->items[index];
    if (brief->species == SIM_TELLS_MORE) return events->in_full[brief->source];
    const sim_teller *teller = &events->tellers[brief->source];
    return (sim_happening){
        .event = brief->event,
        .who = party_of(events, teller->id, teller->species, teller->group),
        .target = party_of(events, brief->target, brief->species - 1u, brief->group - 1u),
        .position = teller->position};
}

void sim_events_clear(sim_events *events) {
    sim_pool_spent(events->pool, events->items, events->count * sizeof(sim_brief));
    sim_pool_spent(events->pool, events->tellers, events->teller_count * sizeof(sim_teller));
    events->count = events->teller_count = events->full_count = 0;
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
    events->items[events->count++] = (sim_brief){.source = (uint32_t)events->full_count,
                                                 .species = SIM_TELLS_MORE,
                                                 .event = (uint8_t)happening.event};
    events->in_full[events->full_count++] = happening;
}

static bool same_bits(const void *a, const void *b, size_t bytes) {
    return memcmp(a, b, bytes) == 0;
}

/* Makes that entity, as it is now, the last teller. */
static bool note_teller(sim_events *events, const sim_entities *entities, uint32_t slot) {
    sim_teller teller = {entities->id[slot], entities->species[slot], entities->group[slot],
                         entities->position[slot]};
    size_t count = events->teller_count;
    if (count > 0 && same_bits(&events->tellers[count - 1], &teller, sizeof teller)) return true;
    if (!SIM_RESERVE(events->pool, events->tellers, events->teller_capacity, count + 1))
        return false;
    events->tellers[events->teller_count++] = teller;
    return true;
}

void sim_events_raise(sim_events *events, const sim_entities *entities, uint32_t event,
                      uint32_t slot, sim_id target) {
    if (!has_room(events)) return;
    uint32_t other = sim_entities_find(entities, target);
    uint32_t group = other == SIM_NONE ? 0 : entities->group[other] + 1;
    if (group > UINT16_MAX) /* too many for a brief */
        sim_events_add(events, entities,
                       (sim_happening){.event = event,
                                       .who = sim_party_at(events, entities, slot),
                                       .target.id = target,
                                       .position = entities->position[slot]});
    else if (note_teller(events, entities, slot))
        events->items[events->count++] =
            (sim_brief){.source = (uint32_t)events->teller_count - 1,
                        .target = target,
                        .group = (uint16_t)group,
                        .species = (uint8_t)(other == SIM_NONE ? 0 : entities->species[other] + 1),
                        .event = (uint8_t)event};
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
