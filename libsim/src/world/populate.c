/* Places the scenario's entities, scattering those that have no place of their own. */
#include "ai/detail/levels.h"
#include "entity/tidying.h"
#include "world/world.h"

enum { TRIES = 200000 /* in a row without room, before it gives up */ };

/* The bodies placed so far, in chains by a hash of their cell. */
typedef struct occupant {
    sim_vec3 at;
    const sim_profile *body;
    uint32_t next; /* an index plus one */
} occupant;

typedef struct occupancy {
    uint32_t *first;
    occupant *occupants;
    uint32_t count, mask;
    float cell; /* m; no smaller than the widest body */
} occupancy;

static uint32_t *chain_at(const occupancy *taken, sim_vec3 at, int32_t right, int32_t down) {
    uint32_t x = (uint32_t)((int32_t)floorf(sim_clamp(at.x / taken->cell, -1e9f, 1e9f)) + right);
    uint32_t z = (uint32_t)((int32_t)floorf(sim_clamp(at.z / taken->cell, -1e9f, 1e9f)) + down);
    return &taken->first[(x + z * 0x9e3779b1u) & taken->mask];
}

static void occupy(occupancy *taken, const sim_traits *traits, sim_vec3 at) {
    if (!traits->solid) return;
    uint32_t *first = chain_at(taken, at, 0, 0);
    taken->occupants[taken->count++] = (occupant){at, &traits->profile, *first};
    *first = taken->count;
}

static bool is_free(const occupancy *taken, const sim_traits *traits, sim_vec3 at) {
    for (int32_t i = 0; traits->solid && i < 9; i++) {
        for (uint32_t next = *chain_at(taken, at, i % 3 - 1, i / 3 - 1); next;) {
            const occupant *other = &taken->occupants[next - 1];
            if (sim_bodies_overlap(at, &traits->profile, other->at, other->body) > 0) return false;
            next = other->next;
        }
    }
    return true;
}

typedef struct scatter {
    const sim_level *level;
    const sim_group *group;
    const sim_traits *traits;
    uint32_t nav_profile; /* its own, or for what does not walk the largest walker's */
    uint32_t region;      /* that it must be in, or SIM_NO_MARKER */
    sim_xz low, high;
    float ceiling; /* m; it stands on the highest surface below this, or on the terrain */
} scatter;

static sim_status group_fails(const scatter *where, sim_error *err, const char *problem) {
    sim_error_set(err, SIM_ERR_INVALID, where->level->blueprint.file, 0, 0, where->group->json_path,
                  "%s", problem);
    return SIM_ERR_INVALID;
}

static sim_status plan_scatter(const sim_level *level, const sim_group *group, scatter *where,
                               sim_error *err) {
    const sim_scene *scene = &level->scene;
    const sim_traits *traits = &level->catalog.traits[group->species];
    *where = (scatter){
        level,         group,      traits,      traits->nav_profile,
        SIM_NO_MARKER, scene->low, scene->high, scene->terrain.heights ? -FLT_MAX : FLT_MAX};
    if (where->nav_profile == SIM_NONE) where->nav_profile = level->largest_walker;
    if (group->has_area) {
        where->low = group->area_low;
        where->high = group->area_high;
    } else if (group->place.given) { /* several round one place, in a square a quarter full */
        float half = 2 * sim_profile_girth(&traits->profile) * (sqrtf((float)group->count) + 1);
        where->low = sim_xz_advance(sim_xz_of(group->place.at), (sim_xz){1, 1}, -half);
        where->high = sim_xz_advance(sim_xz_of(group->place.at), (sim_xz){1, 1}, half);
        if (!group->place.on_terrain) where->ceiling = group->place.at.y + traits->profile.step;
    }
    if (!group->connected_to.given || where->nav_profile == SIM_NONE) return SIM_OK;
    sim_vec3 anchor = sim_place_resolve(&scene->terrain, group->connected_to);
    where->region = sim_waymarkers_component(level->atlas.markers, where->nav_profile, anchor, 1);
    if (where->region == SIM_NO_MARKER)
        return group_fails(where, err, "\"connected_to\" is not on walkable ground");
    return SIM_OK;
}

static bool try_place(const scatter *where, const occupancy *taken, sim_random *random,
                      sim_vec3 *at) {
    const sim_scene *scene = &where->level->scene;
    sim_xz spot;
    spot.x = sim_random_range(random, where->low.x, where->high.x);
    spot.z = sim_random_range(random, where->low.z, where->high.z);
    sim_surface surface;
    if (!sim_surface_below(scene, spot, where->ceiling, &surface)) {
        if (!sim_terrain_covers(&scene->terrain, spot)) return false;
        surface = sim_terrain_surface(&scene->terrain, spot);
    }
    sim_stance stance;
    sim_profile body = sim_profile_any_way(&where->traits->profile);
    if (!sim_mover_stand(scene, &body, (sim_vec3){spot.x, surface.height, spot.z}, &stance))
        return false;
    *at = stance.at;
    return is_free(taken, where->traits, *at) &&
           (where->region == SIM_NO_MARKER ||
            where->region ==
                sim_waymarkers_component(where->level->atlas.markers, where->nav_profile, *at, 0));
}

void sim_world_settle(sim_world *world, uint32_t slot, bool hosted) {
    sim_entities *entities = &world->entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    sim_entities_stir(entities, slot);
    if (hosted)
        entities->controls[slot] = (sim_controls){.hosted = 1, .was_at = entities->position[slot]};
    if (hosted || !traits->solid) return;
    sim_profile body = sim_body_of(entities, slot);
    sim_gait_settle(&world->scene, &body, &entities->position[slot], &entities->footing[slot]);
    entities->last_position[slot] = entities->position[slot];
    if (traits->stride == 0 && !body.flies) entities->footing[slot] = (sim_footing){0};
}

uint32_t sim_world_add_member(sim_world *world, uint32_t index, sim_vec3 at, sim_random *random) {
    const sim_group *group = &world->level->blueprint.groups[index];
    const sim_waymarkers *markers = world->level->atlas.markers;
    sim_entities *entities = &world->entities;
    uint32_t slot = sim_rules_spawn(&world->rules, group->species, at);
    if (slot == SIM_NONE) return slot;
    entities->group[slot] = index;
    float any_yaw = sim_random_range(random, -(float)SIM_PI, (float)SIM_PI);
    entities->facing[slot] = sim_xz_from_yaw(group->has_yaw       ? group->yaw
                                             : group->place.given ? 0
                                                                  : any_yaw);
    sim_entities_set_hunger(entities, slot,
                            sim_random_range(random, group->hunger_low, group->hunger_high));
    sim_places *places = &entities->places[slot];
    if (group->home.given) places->home = sim_waymarkers_resolve(markers, group->home);
    if (group->goal.given) places->goal = sim_waymarkers_resolve(markers, group->goal);
    places->has_goal = group->goal.given;
    sim_world_settle(world, slot, group->hosted);
    return slot;
}

static sim_status place_group(sim_world *world, uint32_t index, occupancy *taken, sim_error *err) {
    const sim_group *group = &world->level->blueprint.groups[index];
    scatter where;
    SIM_TRY(plan_scatter(world->level, group, &where, err));
    for (uint32_t member = 0; member < group->count; member++) {
        sim_random random = sim_entities_random(
            &world->entities, world->entities.clock->last_id + 1, SIM_FOR_PLACING);
        sim_vec3 at = sim_place_resolve(&world->level->scene.terrain, group->place);
        if (member > 0 || !group->place.given) {
            int tries = 0;
            while (tries < TRIES && !try_place(&where, taken, &random, &at)) tries++;
            if (tries == TRIES) {
                sim_error_set(
                    err, SIM_ERR_INVALID, world->level->blueprint.file, 0, 0, group->json_path,
                    member == 0
                        ? "found room for %u of %u: the area is sea, too steep, built on, off the "
                          "map or not connected"
                        : "found free walkable ground for only %u of %u: give them a larger "
                          "area, or lower the count",
                    member, group->count);
                return SIM_ERR_INVALID;
            }
            occupy(taken, where.traits, at);
        }
        sim_world_add_member(world, index, at, &random);
    }
    return SIM_OK;
}

static sim_status place_all(sim_world *world, sim_pool *scratch, sim_error *err) {
    const sim_level *level = world->level;
    const sim_blueprint *plan = &level->blueprint;
    occupancy taken = {.mask = 15, .cell = 0.1f};
    while (taken.mask < 2 * level->starting_count) taken.mask = 2 * taken.mask + 1;
    taken.first = SIM_ALLOC(scratch, uint32_t, (size_t)taken.mask + 1);
    taken.occupants = SIM_ALLOC(scratch, occupant, level->starting_count);
    if (!taken.first || !taken.occupants) return sim_fail_memory(err);
    for (uint32_t i = 0; i < plan->group_count; i++)
        taken.cell =
            sim_max(taken.cell,
                    2 * sim_profile_girth(&level->catalog.traits[plan->groups[i].species].profile));
    /* Those with a place of their own come first, so that nobody is scattered onto them. */
    for (const sim_group *group = plan->groups; group < plan->groups + plan->group_count; group++)
        if (group->place.given && group->count > 0 && !group->dormant)
            occupy(&taken, &level->catalog.traits[group->species],
                   sim_place_resolve(&plan->terrain, group->place));
    for (uint32_t i = 0; i < plan->group_count; i++)
        if (!plan->groups[i].dormant) SIM_TRY(place_group(world, i, &taken, err));
    return SIM_OK;
}

static void plant_sites(sim_world *world) {
    sim_entities *entities = &world->entities;
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < entities->clock->count; slot++) {
        if (!sim_species_in(entities->catalog->food | entities->catalog->pickups,
                            entities->species[slot]))
            continue;
        entities->life[slot].site = count;
        world->rules.sites[count++] =
            (sim_site){entities->position[slot], entities->species[slot], entities->group[slot], 0};
    }
}

sim_status sim_world_populate(sim_world *world, sim_error *err) {
    sim_pool scratch = {.allocator = world->pool.allocator};
    sim_status status = place_all(world, &scratch, err);
    sim_pool_release(&scratch);
    if (status != SIM_OK) return status;
    plant_sites(world);
    sim_entities_tidy(&world->entities);
    if (world->focus) sim_detail_choose(&world->ai);
    return world->pool.failed ? sim_fail_memory(err) : SIM_OK;
}
