/* A large world moves its creatures to the first slots, and nothing else shows it. */
#include "../support/worlds.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

/* Fruit is eaten and grows again, and the hungriest starve and leave corpses. */
static sim_world *colony(const char *detail) {
    char keys[512];
    snprintf(keys, sizeof keys,
             "'detail': '%s', 'terrain': {'size': 400}, 'players': [{'at': [20, 20]}],"
             "'food': [{'count': 900, 'area': [0, 0, 400, 400]}], 'creatures': [{'species':"
             "'spawn', 'count': 300, 'hunger': [0.99, 1], 'area': [0, 0, 400, 400]}]",
             detail);
    return world_of(keys);
}

static uint32_t count_strays(const sim_world *world) {
    uint32_t bodies = alive(world, "spawn") + alive(world, "player"), strays = 0;
    for (uint32_t slot = 0; slot < bodies; slot++)
        strays += !sim_traits_of(&world->entities, slot)->solid;
    return strays;
}

Test(tidying, bodies_come_first_and_a_fork_has_the_same_future) {
    for (int automatic = 0; automatic < 2; automatic++) {
        sim_world *world = colony(automatic ? "auto" : "full"), *fork;
        cr_assert_eq(count_strays(world), 0);
        run_ticks(world, 32);
        cr_assert_gt(count_strays(world), 0);
        cr_assert_eq(sim_world_fork(world, &fork, NULL), SIM_OK);
        run_ticks(world, 17);
        run_ticks(fork, 17);
        cr_assert_eq(count_strays(world), 0);
        cr_assert_eq(sim_world_hash(world), sim_world_hash(fork));
        for (uint32_t slot = 0; slot < world->entities.clock->count; slot++)
            cr_assert_eq(sim_entities_find(&world->entities, world->entities.id[slot]), slot);
        sim_world_destroy(fork);
    }
}

Test(tidying, a_crowd_lies_in_bands_and_each_keeps_its_own_route) {
    enum { COUNT = 1600, BAND = COUNT / 16 };
    sim_world *world = world_of("'terrain': {'size': 800}, 'creatures': ["
                                "{'species': 'walker', 'count': 800, 'area': [0, 50, 800, 750],"
                                " 'goal': [400, 1]}, {'species': 'walker', 'count': 800,"
                                " 'area': [0, 50, 800, 750], 'goal': [400, 799]}]");
    const sim_entities *entities = &world->entities;
    static sim_id first_ids[COUNT];
    memcpy(first_ids, entities->id, sizeof first_ids);
    run_ticks(world, 49);
    uint32_t moved = 0;
    for (uint32_t slot = 0; slot < COUNT; slot++) {
        moved += entities->id[slot] != first_ids[slot];
        cr_assert_eq(sim_ai_route(&world->ai, slot)->to.z, entities->id[slot] <= 800 ? 1 : 799);
        cr_assert_eq(world->ai.rows[slot], slot + 1);
        if (slot >= 2 * BAND)
            cr_assert_gt(entities->position[slot].z, entities->position[slot - 2 * BAND].z);
    }
    cr_assert(moved > 20 && moved < COUNT / 4, "%u", moved);
}

/* The checks of hashes, snapshots and races rely on this one scenario to tidy. */
Test(tidying, the_shipped_throng_is_large_enough_to_be_tidied) {
    sim_world *world = world_in(shipped_level("crowds/throng.json", NULL), 1);
    const sim_entities *entities = &world->entities;
    run_ticks(world, 49);
    cr_assert_gt(total_of(world, "died"), 0);
    uint32_t minded = sim_entities_minded_roll(&world->entities, SIM_ROLL_FULL).count;
    cr_assert_gt(minded, 1024);
    for (uint32_t slot = 0; slot < minded; slot++) {
        cr_assert(sim_is_minded(entities, slot));
        if (slot >= minded / 4)
            cr_assert_gt(entities->position[slot].z, entities->position[slot - minded / 4].z);
    }
}
