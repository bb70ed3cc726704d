/* The public questions about a world. None changes it. */
#include "ai/views.h"
#include "base/sized.h"
#include "world/world.h"

#include <islesim/inspect/metrics.h>

const sim_id *sim_world_ids(const sim_world *world, size_t *count) {
    *count = world->entities.clock->count;
    return world->entities.id;
}

sim_id sim_world_find(const sim_world *world, const char *name) {
    const sim_entities *entities = &world->entities;
    sim_id lowest = 0;
    for (uint32_t slot = 0; name && slot < entities->clock->count; slot++) {
        uint32_t group = entities->group[slot];
        const char *known = group == SIM_NONE ? NULL : world->ai.in.group_names[group];
        if (known && strcmp(known, name) == 0 && (!lowest || entities->id[slot] < lowest))
            lowest = entities->id[slot];
    }
    return lowest;
}

void sim_world_entity_at(const sim_world *world, size_t index, sim_entity *entity) {
    *entity = sim_view_of_entity(&world->ai, (uint32_t)index);
    if (entity->role == SIM_ROLE_PLAYER && !entity->state)
        entity->state = sim_bots_state_name(world, entity->id);
}

uint32_t sim_world_likenesses(const sim_world *world, uint32_t first,
                              sim_likeness out[SIM_LIKENESSES_AT_ONCE]) {
    _Static_assert(SIM_LIKENESSES_AT_ONCE == (int)SIM_ANGLES_AT_ONCE, "their yaws are one batch");
    const sim_entities *entities = &world->entities;
    uint32_t count = sim_min_u32(entities->clock->count - first, SIM_LIKENESSES_AT_ONCE);
    float x[SIM_ANGLES_AT_ONCE] = {0}, z[SIM_ANGLES_AT_ONCE] = {0}, yaws[SIM_ANGLES_AT_ONCE] = {0};
    bool any_turned = false; /* food seldom is */
    for (uint32_t i = 0; i < count; i++) {
        x[i] = entities->facing[first + i].x;
        z[i] = entities->facing[first + i].z;
        any_turned |= x[i] != 0 || z[i] < 0;
    }
    if (any_turned) sim_atan2_each(x, z, yaws);
    for (uint32_t i = 0, slot = first; i < count; i++, slot++) {
        const sim_species *species = sim_species_of(entities, slot);
        uint32_t group = entities->group[slot];
        out[i] = (sim_likeness){.species = species->name,
                                .name = group == SIM_NONE ? NULL : world->ai.in.group_names[group],
                                .id = entities->id[slot],
                                .position = entities->position[slot],
                                .yaw = yaws[i]};
        if (species->brain != SIM_NONE) out[i].state = sim_ai_state_name(&world->ai, slot);
        if (species->role == SIM_ROLE_PLAYER && !out[i].state)
            out[i].state = sim_bots_state_name(world, out[i].id);
    }
    return count;
}

sim_status sim_world_entity(const sim_world *world, sim_id id, sim_entity *entity, sim_error *err) {
    SIM_TRY(sim_sized_check(entity, "sim_entity", err));
    uint32_t slot = sim_entities_find(&world->entities, id);
    if (slot == SIM_NONE) return sim_fail(err, SIM_ERR_NO_SUCH_ID, "there is no entity %u", id);
    sim_entity full;
    sim_world_entity_at(world, slot, &full);
    sim_sized_write(entity, &full);
    return SIM_OK;
}

static sim_status find(const sim_world *world, sim_id id, uint32_t *slot, size_t *count,
                       sim_error *err) {
    if (!count) return sim_fail(err, SIM_ERR_INVALID, "`count` is NULL");
    *count = 0;
    *slot = sim_entities_find(&world->entities, id);
    return *slot == SIM_NONE ? sim_fail(err, SIM_ERR_NO_SUCH_ID, "there is no entity %u", id)
                             : SIM_OK;
}

sim_status sim_world_percepts(const sim_world *world, sim_id id, sim_percept *percepts,
                              size_t capacity, size_t *count, sim_error *err) {
    uint32_t slot;
    SIM_TRY(find(world, id, &slot, count, err));
    SIM_TRY(sim_sized_check_array(percepts, capacity, "sim_percept", err));
    sim_recall recall = sim_ai_recall(&world->ai, slot);
    for (uint32_t i = 0; i < recall.species->memory_size; i++) {
        const sim_memory *memory = &recall.entries[i];
        if (!sim_recall_holds(&recall, memory) || (*count)++ >= capacity) continue;
        sim_percept full = sim_view_of_memory(&recall, memory);
        sim_sized_write_item(percepts, *count - 1, &full);
    }
    return SIM_OK;
}

sim_status sim_world_path(const sim_world *world, sim_id id, sim_vec3 *points, size_t capacity,
                          size_t *count, sim_error *err) {
    uint32_t slot;
    SIM_TRY(find(world, id, &slot, count, err));
    if (capacity > 0 && !points) return sim_fail(err, SIM_ERR_INVALID, "`points` is NULL");
    const sim_route *route = sim_ai_route(&world->ai, slot);
    if (route->status != SIM_ROUTE_WALKING) {
        *count = sim_bots_path(world, id, points, capacity);
        return SIM_OK;
    }
    *count = sim_route_legs(route) - route->next;
    for (uint32_t i = 0; i < *count && i < capacity; i++)
        points[i] = sim_route_turn(route, route->next + i);
    return SIM_OK;
}

sim_status sim_world_variables(const sim_world *world, sim_id id, sim_variable *variables,
                               size_t capacity, size_t *count, sim_error *err) {
    uint32_t slot;
    SIM_TRY(find(world, id, &slot, count, err));
    SIM_TRY(sim_sized_check_array(variables, capacity, "sim_variable", err));
    const sim_brain *brain = sim_ai_brain(&world->ai, slot);
    *count = brain ? brain->variable_count : 0;
    for (size_t i = 0; brain && i < *count && i < capacity; i++) {
        sim_variable full = {sizeof full, brain->variable_names[i],
                             sim_ai_variables(&world->ai, slot)[i]};
        sim_sized_write_item(variables, i, &full);
    }
    return SIM_OK;
}

bool sim_world_event(const sim_world *world, size_t index, sim_event *event) {
    if (index >= world->events.count) return false;
    const sim_blueprint *plan = &world->level->blueprint;
    sim_happening happening = sim_events_at(&world->events, index);
    sim_event full = {
        .size = sizeof full,
        .tick = world->entities.clock->tick - 1,
        .event = plan->event_names[happening.event],
        .id = happening.who.id,
        .target = happening.target.id,
        .species = happening.who.id ? plan->species[happening.who.species].name : NULL,
        .name = happening.who.name,
        .position = happening.position,
        .limb = happening.limb,
        .text = happening.text,
        .waymarker = happening.event == SIM_EVENT_REACHED ? happening.target.name : NULL,
    };
    return sim_sized_write(event, &full);
}

bool sim_world_census(const sim_world *world, size_t index, sim_census *census) {
    const sim_catalog *catalog = &world->level->catalog;
    if (index >= catalog->species_count) return false;
    sim_headcount heads = world->entities.census[index];
    sim_census full = {sizeof full, catalog->species[index].name,
                       (sim_role)catalog->species[index].role, heads.alive, heads.ever};
    return sim_sized_write(census, &full);
}

void sim_inspect_timing(const sim_world *world, sim_timing *timing) {
    static const char *const names[SIM_PHASE_COUNT] = {"commands", "sense", "think", "paths",
                                                       "steer",    "move",  "rules", "events"};
    sim_timing full = {sizeof full,
                       world->agent_ticks,
                       world->def.threads.count,
                       world->def.simd,
                       SIM_PHASE_COUNT,
                       names,
                       world->phase_seconds,
                       world->pairs.possible,
                       world->pairs.after_partition,
                       world->pairs.after_aabb,
                       world->pairs.after_exact};
    sim_sized_write(timing, &full);
}
