#include "rules/triggers.h"

#include "ai/agenda/agenda.h"
#include "physics/mover.h"
#include "rules/machinery/machinery.h"
#include "rules/spawners.h"
#include "rules/story.h"

#include <string.h>

static const float TOUCHING = 0.01f; /* m that a closing door may graze a body by */

void sim_triggers_init(sim_triggers *all) {
    sim_state *state = all->entities->state;
    all->progress = SIM_GLOBAL(state, sim_trigger_progress, all->trigger_count, "triggers",
                               "events:u held:u fired:u");
    all->door_open = SIM_GLOBAL(state, uint32_t, all->door_count, "door_open", ":u");
    all->door_wanted_open = SIM_GLOBAL(state, uint32_t, all->door_count, "door_wanted_open", ":u");
    if (state->pool->failed) return;
    for (uint32_t i = 0; i < all->door_count; i++)
        all->door_open[i] = all->door_wanted_open[i] = all->doors[i].starts_open;
    all->scene->door_open = all->door_open;
}

static bool counts_events(const sim_triggers *all, const sim_trigger *trigger,
                          sim_trigger_progress *progress, size_t event_count, sim_id *cause) {
    for (size_t i = 0; i < event_count && progress->events < trigger->at_least; i++) {
        if (!sim_events_match(all->events, i, trigger->event, &trigger->who, &trigger->target))
            continue;
        progress->events++;
        *cause = sim_events_at(all->events, i).who.id;
    }
    if (progress->events < trigger->at_least) return false;
    progress->events = 0;
    return true;
}

/* Those that a trigger counts, and the least id among them. */
typedef struct headcount {
    uint32_t count;
    sim_id first;
} headcount;

static void count_one(const sim_triggers *all, const sim_trigger *trigger, uint32_t slot,
                      headcount *heads) {
    const sim_entities *entities = all->entities;
    sim_bounds feet = {entities->position[slot], entities->position[slot]};
    if (trigger->has_area && !sim_bounds_overlap(&trigger->area, &feet)) return;
    sim_party party = sim_party_at(all->events, entities, slot);
    if (trigger->who.given ? !sim_who_picks(&trigger->who, &party)
                           : !sim_traits_of(entities, slot)->solid)
        return;
    if (heads->count++ == 0 || party.id < heads->first) heads->first = party.id;
}

/* Dozers are found by place, or else their numbers are known. */
static void count_dozers(const sim_triggers *all, const sim_trigger *trigger, headcount *heads) {
    const sim_ai *ai = all->ai;
    const sim_who *who = &trigger->who;
    sim_species_set species = who->given ? who->species : all->entities->catalog->bodies;
    uint32_t named = 0, of_species = 0;
    for (uint32_t i = 0; who->given && who->name && i < ai->in.group_count; i++)
        if (ai->agenda->group_dozers[i] && ai->in.group_names[i] &&
            !strcmp(ai->in.group_names[i], who->name))
            named += ai->agenda->group_dozers[i];
    for (sim_species_set left = species & ai->agenda->dozers; left; left &= left - 1)
        of_species += ai->agenda->dozer_counts[__builtin_ctzll(left)];
    if (!(named && of_species) && !(trigger->has_area && (named || of_species))) {
        heads->count += named + of_species;
        return;
    }
    sim_xz low = {-FLT_MAX / 1e9f, -FLT_MAX / 1e9f}, high = sim_xz_scale(low, -1);
    if (trigger->has_area) {
        low = sim_xz_of(trigger->area.low);
        high = sim_xz_of(trigger->area.high);
    }
    sim_point_walk inside = sim_ai_dozers_in(ai, low, high, named ? ~(sim_species_set)0 : species);
    for (uint32_t slot; (slot = sim_point_walk_next(&inside)) != SIM_NONE;)
        count_one(all, trigger, slot, heads);
}

static bool counts_entities(const sim_triggers *all, const sim_trigger *trigger,
                            sim_trigger_progress *progress, sim_id *cause) {
    headcount heads = {0};
    sim_slots lively = sim_agenda_lively(all->ai);
    for (uint32_t i = 0; i < lively.count; i++) count_one(all, trigger, lively.slots[i], &heads);
    count_dozers(all, trigger, &heads);
    if (trigger->has_area) *cause = heads.first;
    uint32_t count = heads.count;
    bool held = progress->held;
    progress->held = count >= trigger->at_least && count <= trigger->at_most;
    return progress->held && !held;
}

static sim_vec3 base_of(const sim_bounds *bounds) {
    return (sim_vec3){(bounds->low.x + bounds->high.x) / 2, bounds->low.y,
                      (bounds->low.z + bounds->high.z) / 2};
}

static void fire(sim_triggers *all, const sim_trigger *trigger, sim_id cause) {
    uint32_t slot = sim_entities_find(all->entities, cause);
    sim_vec3 at = slot == SIM_NONE ? (sim_vec3){0, 0, 0} : all->entities->position[slot];
    sim_events_raise_for_level(all->events, all->entities, SIM_EVENT_TRIGGERED, trigger->name, at,
                               cause);
    for (uint32_t i = 0; i < trigger->open.count; i++)
        all->door_wanted_open[trigger->open.indexes[i]] = 1;
    for (uint32_t i = 0; i < trigger->close.count; i++)
        all->door_wanted_open[trigger->close.indexes[i]] = 0;
    for (uint32_t i = 0; i < trigger->start.count; i++)
        sim_spawners_start(all->spawners, trigger->start.indexes[i]);
    for (uint32_t i = 0; i < trigger->release.count; i++)
        sim_machinery_release(all->machinery, trigger->release.indexes[i], cause);
    sim_narrator_cue(all->narrator, (uint32_t)(trigger - all->triggers), at, cause);
}

static bool is_beside(const sim_entities *entities, uint32_t slot, const sim_door *door) {
    const sim_traits *traits = sim_traits_of(entities, slot);
    sim_vec3 at = entities->position[slot];
    float reach = sim_profile_girth(&traits->profile);
    sim_bounds body = sim_bounds_grow((sim_bounds){at, sim_vec3_raise(at, traits->profile.height)},
                                      (sim_vec3){reach, TOUCHING, reach});
    return traits->solid && !entities->controls[slot].hosted &&
           sim_bounds_overlap(&body, &door->bounds);
}

static bool is_inside(const sim_triggers *all, uint32_t slot, uint32_t door) {
    if (!is_beside(all->entities, slot, &all->doors[door])) return false;
    sim_profile body = sim_body_of(all->entities, slot);
    return sim_mover_depth(all->scene, &body, all->entities->position[slot]) > TOUCHING;
}

/* A door waits for its way to be clear, so that nobody is ever shut inside it. */
static bool try_to_shut(sim_triggers *all, uint32_t door) {
    const sim_catalog *catalog = all->entities->catalog;
    all->door_open[door] = 0;
    bool blocked = false;
    sim_slots lively = sim_agenda_lively(all->ai);
    for (uint32_t i = 0; i < lively.count && !blocked; i++)
        blocked = is_inside(all, lively.slots[i], door);
    float widest = sim_catalog_widest_body(catalog) + TOUCHING;
    sim_bounds round = sim_bounds_grow(all->doors[door].bounds, (sim_vec3){widest, 0, widest});
    sim_point_walk near =
        sim_ai_dozers_in(all->ai, sim_xz_of(round.low), sim_xz_of(round.high), catalog->bodies);
    for (uint32_t slot; !blocked && (slot = sim_point_walk_next(&near)) != SIM_NONE;)
        blocked = is_inside(all, slot, door);
    all->door_open[door] = blocked;
    return !blocked;
}

static void open_door(sim_triggers *all, uint32_t door) {
    all->door_open[door] = 1;
    for (uint32_t slot = 0; slot < all->entities->clock->count; slot++)
        if (is_beside(all->entities, slot, &all->doors[door])) all->unsettle(all->user, slot);
}

static void move_door(sim_triggers *all, uint32_t door) {
    if (all->door_open[door] == all->door_wanted_open[door]) return;
    all->warn(all->user, &all->doors[door].bounds);
    if (all->door_wanted_open[door])
        open_door(all, door);
    else if (!try_to_shut(all, door))
        return;
    sim_events_raise_for_level(all->events, all->entities,
                               all->door_open[door] ? SIM_EVENT_OPENED : SIM_EVENT_CLOSED,
                               all->doors[door].name, base_of(&all->doors[door].bounds), 0);
}

void sim_triggers_run(sim_triggers *all) {
    size_t event_count = all->events->count; /* what is raised here sets off no trigger */
    for (uint32_t i = 0; i < all->trigger_count; i++) {
        const sim_trigger *trigger = &all->triggers[i];
        sim_trigger_progress *progress = &all->progress[i];
        if (progress->fired && !trigger->repeats) continue;
        sim_id cause = 0;
        if (trigger->event != SIM_NONE ? !counts_events(all, trigger, progress, event_count, &cause)
                                       : !counts_entities(all, trigger, progress, &cause))
            continue;
        progress->fired = 1;
        fire(all, trigger, cause);
    }
    for (uint32_t door = 0; door < all->door_count; door++) move_door(all, door);
}
