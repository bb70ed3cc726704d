/* Ties doors and triggers to a level and to a world. */
#include "ai/detail/travel.h"
#include "rules/machinery/machinery.h"
#include "rules/ragdolls/pool.h"
#include "world/world.h"

sim_status sim_level_hang_doors(sim_level *level, sim_solid *solids, sim_error *err) {
    const sim_blueprint *plan = &level->blueprint;
    sim_door *doors = SIM_ALLOC(&level->pool, sim_door, plan->door_count);
    uint32_t *at_start = SIM_ALLOC(&level->pool, uint32_t, plan->door_count);
    uint32_t *all_open = SIM_ALLOC(&level->pool, uint32_t, plan->door_count);
    if (!doors || !at_start || !all_open) return sim_fail_memory(err);
    uint32_t solid = 0; /* both lists are in the order of the props */
    for (uint32_t i = 0; i < plan->door_count; i++) {
        doors[i] = plan->doors[i];
        doors[i].bounds = SIM_NO_BOUNDS;
        at_start[i] = doors[i].starts_open;
        all_open[i] = 1;
        for (; solid < level->scene.solid_count && solids[solid].owner <= doors[i].prop; solid++) {
            if (solids[solid].owner != doors[i].prop) continue;
            solids[solid].door = i + 1;
            if (doors[i].solid_count++ == 0) doors[i].first_solid = solid;
            doors[i].bounds = sim_bounds_join(doors[i].bounds, sim_solid_bounds(&solids[solid]));
        }
    }
    level->doors = doors;
    level->scene.door_open = at_start;
    level->open_scene = level->scene;
    level->open_scene.door_open = all_open;
    return SIM_OK;
}

static void unsettle(void *world, uint32_t slot) {
    if (((sim_world *)world)->entities.footing[slot].support != SIM_FELLED)
        sim_world_settle(world, slot, false);
}

static void warn(void *world, const sim_bounds *door) {
    sim_ai_wake_in(&((sim_world *)world)->ai, door);
    sim_machinery_wake_in(((sim_world *)world)->rules.machinery, door);
    sim_ragdolls_wake_in(((sim_world *)world)->entities.ragdolls, door);
}

void sim_world_add_triggers(sim_world *world) {
    const sim_blueprint *plan = &world->level->blueprint;
    world->triggers = (sim_triggers){
        .triggers = plan->triggers,
        .doors = world->level->doors,
        .trigger_count = plan->trigger_count,
        .door_count = plan->door_count,
        .entities = &world->entities,
        .ai = &world->ai,
        .events = &world->events,
        .spawners = &world->spawners,
        .narrator = &world->narrator,
        .machinery = world->rules.machinery,
        .scene = &world->scene,
        .unsettle = unsettle,
        .warn = warn,
        .user = world,
    };
    sim_triggers_init(&world->triggers);
}
