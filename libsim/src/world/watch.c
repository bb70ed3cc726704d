/* Follows the events of a run for its totals, its expectations and its endings. */
#include "base/sized.h"
#include "world/metrics.h"

#define MATCHES_LAYOUT "count:u2 first_tick:u"

void sim_world_add_watches(sim_world *world) {
    const sim_blueprint *plan = &world->level->blueprint;
    sim_state *state = &world->state;
    world->ending = SIM_GLOBAL(state, uint32_t, 1, "ending", ":u");
    world->ending_matches =
        SIM_TALLY(state, sim_matches, plan->ending_count, "end", MATCHES_LAYOUT);
    world->expectation_matches =
        SIM_TALLY(state, sim_matches, plan->expectation_count, "expect", MATCHES_LAYOUT);
    world->event_totals = SIM_TALLY(state, sim_total, plan->event_count, "events", "count:u2");
    sim_world_add_records(world);
}

static void count_one(sim_total *total) {
    total->high += ++total->low == 0;
}

static void match(const sim_world *world, const sim_watch *watches, uint32_t count,
                  sim_matches *matches) {
    uint32_t tick = world->entities.clock->tick;
    for (uint32_t i = 0; i < count; i++) {
        const sim_watch *watch = &watches[i];
        if ((watch->kind != SIM_WATCH_EVENT && watch->kind != SIM_WATCH_NEVER) ||
            tick >= watch->before)
            continue;
        for (size_t e = 0; e < world->events.count; e++) {
            if (!sim_events_match(&world->events, e, watch->event, &watch->who, &watch->target))
                continue;
            if (sim_total_value(matches[i].count) == 0) matches[i].first_tick = tick;
            count_one(&matches[i].count);
        }
    }
}

static bool all_gone(const sim_entities *entities, sim_species_set species) {
    bool any_ever = false;
    for (uint32_t i = 0; i < entities->catalog->species_count; i++) {
        if (!sim_species_in(species, i)) continue;
        if (entities->census[i].alive > 0) return false;
        any_ever |= entities->census[i].ever > 0;
    }
    return any_ever;
}

static bool holds(const sim_world *world, const sim_watch *watch, const sim_matches *matches) {
    switch ((sim_watch_kind)watch->kind) {
    case SIM_WATCH_EVENT: return sim_total_value(matches->count) >= watch->count;
    case SIM_WATCH_NEVER: return sim_total_value(matches->count) == 0;
    case SIM_WATCH_GONE: return all_gone(&world->entities, watch->who.species);
    case SIM_WATCH_OUTCOME: break;
    }
    return sim_world_outcome(world) && strcmp(sim_world_outcome(world), watch->outcome) == 0;
}

void sim_world_watch(sim_world *world) {
    const sim_blueprint *plan = &world->level->blueprint;
    sim_world_record_arrivals(world);
    for (size_t i = 0; i < world->events.count; i++)
        count_one(&world->event_totals[world->events.items[i].event]);
    match(world, plan->expectations, plan->expectation_count, world->expectation_matches);
    match(world, plan->endings, plan->ending_count, world->ending_matches);
    for (uint32_t i = 0; i < plan->ending_count && *world->ending == 0; i++)
        if (holds(world, &plan->endings[i], &world->ending_matches[i])) *world->ending = i + 1;
}

const char *sim_world_outcome(const sim_world *world) {
    if (*world->ending) return world->level->blueprint.endings[*world->ending - 1].outcome;
    return world->entities.clock->tick >= world->def.ticks ? "timeout" : NULL;
}

bool sim_world_event_total(const sim_world *world, size_t index, sim_event_total *total) {
    const sim_blueprint *plan = &world->level->blueprint;
    if (index >= plan->event_count) return false;
    sim_event_total full = {sizeof full, plan->event_names[index],
                            sim_total_value(world->event_totals[index])};
    return sim_sized_write(total, &full);
}

bool sim_world_expectation(const sim_world *world, size_t index, sim_expectation *expectation) {
    const sim_blueprint *plan = &world->level->blueprint;
    if (index >= plan->expectation_count) return false;
    const sim_watch *watch = &plan->expectations[index];
    const sim_matches *matches = &world->expectation_matches[index];
    uint64_t count = sim_total_value(matches->count);
    sim_expectation full = {sizeof full, watch->text, holds(world, watch, matches), count,
                            count ? (int64_t)matches->first_tick : -1};
    return sim_sized_write(expectation, &full);
}
