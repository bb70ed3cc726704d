/* Routes, steering and levels of detail, for overlays. */
#include "ai/detail/levels.h"
#include "ai/going/avoidance.h"
#include "ai/going/crowd.h"
#include "world/boxes.h"

#include <islesim/inspect.h>

enum { POLLED_AT_ONCE = 1024 };

bool sim_inspect_route(const sim_world *world, sim_id id, sim_route_info *info) {
    uint32_t slot = sim_entities_find(&world->entities, id);
    if (slot == SIM_NONE) return false;
    const sim_route *route = sim_ai_route(&world->ai, slot);
    if (route->status == SIM_ROUTE_NONE || route->status == SIM_ROUTE_ARRIVED) return false;
    bool walking = route->status == SIM_ROUTE_WALKING;
    *info = (sim_route_info){
        .goal = route->to,
        .within = route->within,
        .leaps = walking ? (uint32_t)((uint64_t)route->turns.leaps >> route->next) : 0,
        .waiting = route->status == SIM_ROUTE_WAITING,
        .blocked = route->status == SIM_ROUTE_BLOCKED,
        .running = route->run,
        .staged = walking && route->turns.cut_short};
    return true;
}

static void list_avoided(const sim_world *world, uint32_t slot, sim_steering_info *info) {
    const sim_entities *entities = &world->entities;
    sim_bounds own = sim_world_box_of(world, slot);
    float distances[SIM_STEERING_MAX_NEIGHBOURS + 1] = {0};
    sim_id ids[SIM_STEERING_MAX_NEIGHBOURS + 1] = {0};
    for (uint32_t other = 0; other < entities->clock->count; other++) {
        if (other == slot || entities->detail[other] != SIM_DETAIL_FULL) continue;
        sim_bounds theirs = sim_world_box_of(world, other);
        if (theirs.low.x > theirs.high.x || !sim_bounds_overlap(&own, &theirs) ||
            !sim_avoidance_would_mind(&world->ai, slot, other))
            continue;
        float distance2 = sim_xz_distance2(entities->position[slot], entities->position[other]);
        uint32_t place = info->avoided_count;
        for (; place > 0 && distances[place - 1] > distance2; place--) {
            distances[place] = distances[place - 1];
            ids[place] = ids[place - 1];
        }
        distances[place] = distance2;
        ids[place] = entities->id[other];
        info->avoided_count += info->avoided_count < SIM_MOST_NEAR;
    }
    for (uint32_t i = 0; i < info->avoided_count; i++) info->avoided[i] = ids[i];
}

bool sim_inspect_steering(const sim_world *world, sim_id id, sim_steering_info *info) {
    _Static_assert((int)SIM_MOST_NEAR <= (int)SIM_STEERING_MAX_NEIGHBOURS,
                   "all that it avoids are listed");
    const sim_entities *entities = &world->entities;
    const sim_ai *ai = &world->ai;
    uint32_t slot = sim_entities_find(entities, id);
    if (slot == SIM_NONE || !sim_role_has_body(sim_species_of(entities, slot)->role)) return false;
    *info = (sim_steering_info){
        .wanted = sim_vec3_scale(sim_steering_wish(ai, slot), (float)entities->catalog->tick_rate),
        .pressed = sim_is_in_press(ai, slot)};
    if (entities->detail[slot] == SIM_DETAIL_FULL) list_avoided(world, slot, info);
    if (sim_species_in(ai->herds.herders, entities->species[slot]))
        info->ally_count =
            sim_min_u32(sim_ai_herd(ai, slot)->neighbour_count, SIM_STEERING_MAX_NEIGHBOURS);
    for (uint32_t i = 0; i < info->ally_count; i++)
        info->allies[i] = sim_ai_neighbours(ai, slot)[i].id;
    return true;
}

bool sim_inspect_detail_at(const sim_world *world, sim_id id, const sim_vec3 *places, size_t count,
                           sim_detail_level *levels) {
    _Static_assert((int)SIM_LEVEL_FAR == (int)SIM_DETAIL_FAR, "the levels are in the same order");
    uint32_t slot = sim_entities_find(&world->entities, id);
    if (slot == SIM_NONE || !world->ai.travel) return false;
    sim_detail found[POLLED_AT_ONCE];
    for (size_t first = 0; first < count; first += POLLED_AT_ONCE) {
        size_t taken = count - first < POLLED_AT_ONCE ? count - first : POLLED_AT_ONCE;
        sim_detail_take_poll(&world->ai, &(sim_detail_poll){world->entities.species[slot],
                                                            places + first, found, taken});
        for (size_t i = 0; i < taken; i++) levels[first + i] = (sim_detail_level)found[i];
    }
    return true;
}
