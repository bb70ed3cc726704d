#include "world/obstacles.h"
#include "rules/ragdolls/pool.h"

#include "ai/detail/travel.h"
#include "ai/going/avoidance.h"
#include "rules/machinery/machinery.h"
#include "world/world.h"

#include <string.h>

static const float TOUCHING = 0.01f; /* m that a new obstacle may graze a body by */

/* By the same steps as a prop, and so to the same bits. */
static sim_solid solid_of(const sim_obstacle *obstacle) {
    sim_vec3 half = sim_vec3_scale(obstacle->size, 0.5f);
    sim_convex box =
        sim_convex_upright(SIM_FORM_AABB, (sim_vec3){0, half.y, 0}, half, (sim_xz){0, 1});
    sim_frame frame = sim_frame_make(obstacle->base, obstacle->yaw, 0, 0, 1);
    sim_convex placed = sim_convex_within(&frame, &box);
    sim_solid solid = sim_solid_from_convex(&placed);
    solid.passes = SIM_AGENCY_SOUND; /* as it passes a prop with no material */
    return solid;
}

sim_bounds sim_obstacle_bounds(const sim_obstacle *obstacle) {
    sim_solid solid = solid_of(obstacle);
    return sim_solid_bounds(&solid);
}

void sim_obstacles_init(sim_world *world) {
    uint32_t capacity = world->level->blueprint.max_obstacles;
    world->obstacles =
        (sim_obstacles){.slots = SIM_GLOBAL(&world->state, sim_obstacle, capacity, "obstacles",
                                            "id:u base:f3 size:f3 yaw:f"),
                        .capacity = capacity};
}

static sim_obstacle *slot_with(const sim_obstacles *obstacles, sim_id id) {
    for (uint32_t i = 0; i < obstacles->capacity; i++)
        if (obstacles->slots[i].id == id) return &obstacles->slots[i];
    return NULL;
}

sim_obstacle *sim_obstacles_find(const sim_obstacles *obstacles, sim_id id) {
    return id ? slot_with(obstacles, id) : NULL;
}

static sim_obstacle read_slot(const void *slots, uint32_t slot) {
    sim_obstacle obstacle;
    memcpy(&obstacle, (const char *)slots + slot * sizeof obstacle, sizeof obstacle);
    return obstacle;
}

static sim_status derive(const sim_level *level, const void *slots, sim_pool *pool,
                         sim_scene *scene, const sim_rays **rays, sim_error *err) {
    const sim_blueprint *plan = &level->blueprint;
    uint32_t count = level->scene.solid_count, live = 0;
    for (uint32_t i = 0; i < plan->max_obstacles; i++) live += read_slot(slots, i).id != 0;
    *scene = level->scene;
    *rays = level->rays;
    if (live == 0) return SIM_OK;

    sim_solid *solids = SIM_ALLOC(pool, sim_solid, (size_t)count + live);
    if (!solids) return sim_fail_memory(err);
    memcpy(solids, level->scene.solids, count * sizeof *solids);
    for (uint32_t i = 0; i < plan->max_obstacles; i++) {
        sim_obstacle obstacle = read_slot(slots, i);
        if (!obstacle.id) continue;
        solids[count] = solid_of(&obstacle);
        solids[count++].owner = plan->prop_count + plan->bridge_count + i;
    }
    SIM_TRY(sim_scene_build(scene, pool, &level->scene.terrain, solids, count, level->scene.margin,
                            err));
    scene->low = level->scene.low;
    scene->high = level->scene.high;
    return sim_rays_build_on(rays, pool, level->rays, scene, err);
}

/* Always from the level and the slots alone, so that no history shows in the result.
 * `changed` may be NULL. */
static sim_status rebuild(sim_world *world, const void *slots, const sim_bounds *changed,
                          sim_error *err) {
    sim_pool pool = {.allocator = world->def.allocator};
    sim_scene scene;
    const sim_rays *rays;
    sim_status status = derive(world->level, slots, &pool, &scene, &rays, err);
    if (status != SIM_OK) {
        sim_pool_release(&pool);
        return status;
    }
    if (changed) sim_ai_wake_in(&world->ai, changed); /* hops so far were through the old scene */
    if (changed) sim_machinery_wake_in(world->rules.machinery, changed);
    if (changed) sim_ragdolls_wake_in(world->entities.ragdolls, changed);
    sim_pool_release(&world->obstacles.pool);
    world->obstacles.pool = pool;
    scene.door_open = world->scene.door_open;
    world->scene = scene;
    sim_avoidance_forget_ground(&world->ai);
    world->rays = world->ai.in.rays = rays;
    return SIM_OK;
}

static sim_status fill_slot(sim_world *world, sim_obstacle *slot, sim_obstacle obstacle,
                            sim_error *err) {
    sim_obstacle before = *slot;
    sim_bounds changed = sim_obstacle_bounds(obstacle.id ? &obstacle : &before);
    *slot = obstacle;
    sim_status status = rebuild(world, world->obstacles.slots, &changed, err);
    if (status != SIM_OK) *slot = before;
    return status;
}

/* The lowest id among the bodies in a solid, or 0. */
static sim_id body_in(const sim_ai *ai, const sim_solid *solid) {
    const sim_entities *entities = ai->in.entities;
    sim_id lowest = 0;
    for (uint32_t slot = 0; slot < entities->clock->count; slot++) {
        if (!sim_traits_of(entities, slot)->solid || (lowest && lowest < entities->id[slot]))
            continue;
        sim_profile body = sim_body_of(entities, slot);
        if (sim_mover_depth_in(solid, &body, sim_ai_position_now(ai, slot)) > TOUCHING)
            lowest = entities->id[slot];
    }
    return lowest;
}

sim_status sim_obstacles_add(sim_world *world, sim_obstacle *obstacle, sim_error *err) {
    sim_clock *clock = world->entities.clock;
    sim_obstacle *slot = slot_with(&world->obstacles, 0);
    if (!slot)
        return sim_fail(err, SIM_ERR_FULL,
                        "the world is full at %u obstacles: raise \"navigation.max_obstacles\"",
                        world->obstacles.capacity);
    if (clock->last_id == UINT32_MAX) return sim_fail(err, SIM_ERR_FULL, "no id is left");
    sim_solid solid = solid_of(obstacle);
    sim_id body = body_in(&world->ai, &solid);
    if (body) return sim_fail(err, SIM_ERR_INVALID, "the place is taken by entity %u", body);
    obstacle->id = clock->last_id + 1;
    SIM_TRY(fill_slot(world, slot, *obstacle, err));
    clock->last_id++;
    return SIM_OK;
}

/* Those who stood on a solid that has gone start to fall. */
static void unsettle_over(sim_world *world, const sim_solid *gone) {
    const sim_entities *entities = &world->entities;
    for (uint32_t slot = 0; slot < entities->clock->count; slot++) {
        if (!sim_traits_of(entities, slot)->solid || entities->controls[slot].hosted ||
            entities->footing[slot].support != SIM_STANDING)
            continue;
        sim_profile body = sim_body_of(entities, slot);
        sim_vec3 at = entities->position[slot];
        sim_stance stance;
        if (!sim_solid_is_far(gone, sim_xz_of(at), sim_profile_girth(&body)) &&
            !(sim_mover_stand(&world->scene, &body, at, &stance) && stance.at.y == at.y))
            sim_world_settle(world, slot, false);
    }
}

sim_status sim_obstacles_remove(sim_world *world, sim_obstacle *slot, sim_error *err) {
    sim_solid gone = solid_of(slot);
    SIM_TRY(fill_slot(world, slot, (sim_obstacle){0}, err));
    unsettle_over(world, &gone);
    return SIM_OK;
}

sim_status sim_obstacles_adopt(sim_world *world, const void *slots, sim_error *err) {
    size_t bytes = world->obstacles.capacity * sizeof(sim_obstacle);
    if (memcmp(world->obstacles.slots, slots, bytes) == 0) return SIM_OK;
    SIM_TRY(rebuild(world, slots, NULL, err));
    memcpy(world->obstacles.slots, slots, bytes);
    return SIM_OK;
}
