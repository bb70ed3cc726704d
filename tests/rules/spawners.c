#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static void put_her_at(sim_world *world, float x, float z) {
    give(world, COMMAND(.kind = SIM_COMMAND_PLACE, .id = 1, .position = {x, 0, z}));
    run_ticks(world, 1);
}

static sim_world *seeded(const sim_level *level, uint64_t seed) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.seed = seed;
    def.threads.count = 1;
    sim_world *world = NULL;
    cr_assert_eq(sim_world_create(&def, &world, NULL), SIM_OK);
    return world;
}

static bool passes(const sim_level *level, uint64_t seed, int wait, int entries) {
    sim_world *world = seeded(level, seed);
    run_ticks(world, wait);
    for (int i = 0; i < entries; i++) {
        put_her_at(world, 20, 6);
        put_her_at(world, 20, 12);
    }
    cr_assert_eq(total_of(world, "spawned"), 0, "she is not yet near");
    put_her_at(world, 20, 25);
    run_ticks(world, 1);
    uint64_t spawned = total_of(world, "spawned");
    cr_assert(spawned <= 1 && alive(world, "sentry") == spawned);
    sim_world_destroy(world);
    return spawned;
}

/* A fair roll strays by 3.3 standard deviations once in a thousand such tests. */
Test(spawners, pass_at_their_probability_over_a_thousand_seeds) {
    const sim_level *level = shipped_level("behaviour/spawner.json", "players.0.driver=host");
    int passed = 0;
    for (uint64_t seed = 1; seed <= 1000; seed++) passed += passes(level, seed, 0, 1);
    cr_assert_leq(fabs(passed - 300.0), 3.3 * sqrt(1000 * 0.3 * 0.7), "%d of 1000", passed);
}

Test(spawners, roll_once_however_late_and_often_she_enters) {
    const sim_level *level = shipped_level("behaviour/spawner.json", "players.0.driver=host");
    for (uint64_t seed = 1; seed <= 40; seed++)
        cr_assert_eq(passes(level, seed, 0, 1), passes(level, seed, 3, 12));
}

static sim_world *yard(const char *more, const char *spawners) {
    return world_of(formatted("'terrain': {'size': 40}, 'players': [{'at': [5, 5], 'driver': "
                              "'host'}], %s 'spawners': [%s]",
                              more, spawners));
}

#define EVERYWHERE "'area': [0, 0, 40, 40]"

Test(spawners, release_nothing_until_she_is_near_and_nothing_twice) {
    sim_world *world = yard("", "{'species': 'sentry', 'at': [30, 30], 'yaw': 90, 'name': 'lurker',"
                                "'distance': 10, " EVERYWHERE "}");
    put_her_at(world, 30, 19.9f);
    cr_assert_eq(alive(world, "sentry"), 0);
    put_her_at(world, 30, 20.1f);
    sim_entity lurker = entity_of(world, 2);
    cr_assert(lurker.position.x == 30 && lurker.position.z == 30 && !strcmp(lurker.name, "lurker"));
    cr_assert_float_eq(lurker.yaw, 1.5708, 1e-3);
    put_her_at(world, 5, 5);
    put_her_at(world, 30, 25);
    cr_assert_eq(total_of(world, "spawned"), 1);
}

Test(spawners, each_have_a_roll_of_their_own) {
    const sim_level *level =
        level_of("'terrain': {'size': 40}, 'players': [{'at': [5, 5]}], 'spawners': ["
                 "{'species': 'sentry', 'at': [9, 9], 'probability': 0.5, " EVERYWHERE "},"
                 "{'species': 'sentry', 'at': [9, 5], 'probability': 0.5, " EVERYWHERE "}]");
    int differing = 0;
    for (uint64_t seed = 1; seed <= 100; seed++) {
        sim_world *world = seeded(level, seed);
        run_ticks(world, 1);
        differing += alive(world, "sentry") == 1;
        sim_world_destroy(world);
    }
    cr_assert(differing > 33 && differing < 67, "%d", differing);
}

Test(spawners, put_a_crowd_on_free_ground_on_its_side_of_a_wall_and_send_it_to_its_goal) {
    sim_world *world =
        yard("'props': [{'at': [6.5, 20], 'size': [0.2, 3, 40]}],",
             "{'species': 'walker', 'at': [5, 5], 'count': 12, 'goal': [3, 30], " EVERYWHERE "}");
    run_ticks(world, 450); /* which checks that no two overlap */
    cr_assert_eq(total_of(world, "spawned"), 12);
    cr_assert_eq(total_of(world, "arrived"), 12);
}

Test(spawners, wait_for_room_in_a_full_world) {
    sim_world *world = yard("'capacity': 2, 'creatures': [{'species': 'walker', 'at': [20, 20], "
                            "'goal': [20, 24]}],",
                            "{'species': 'sentry', 'at': [9, 9], " EVERYWHERE "}");
    run_ticks(world, 10);
    cr_assert_eq(total_of(world, "spawned"), 0);
    run_ticks(world, 60);
    cr_assert(total_of(world, "arrived") == 1 && total_of(world, "spawned") == 1);
}

Test(spawners, have_their_places_linted) {
    for (int inside = 0; inside < 2; inside++) {
        const sim_level *level = level_of(formatted(
            "'terrain': {'size': 40}, 'props': [{'at': [20, 20], 'size': 4}], 'spawners': "
            "[{'species': 'walker', 'at': [20, %d], " EVERYWHERE "}]",
            inside ? 20 : 30));
        cr_assert_eq(sim_level_lint(level, NULL, NULL), (uint32_t)inside);
    }
}

Test(spawners, wait_for_the_trigger_that_names_them_and_then_come_in_waves) {
    sim_world *world = yard(
        "'triggers': [{'area': [20, 0, 40, 9], 'who': 'player', 'start': 'raid', 'repeat': true}],",
        "{'name': 'raid', 'species': 'sentry', 'at': [30, 30], 'count': 2, 'waves': 3, 'every': 2,"
        "'delay': 1}, {'name': 'raid', 'species': 'sentry', 'at': [9, 30], 'delay': 1},"
        "{'species': 'egg', 'at': [20, 20]}");
    run_ticks(world, 50);
    cr_assert(alive(world, "sentry") == 0 && alive(world, "egg") == 1);
    put_her_at(world, 30, 5);
    cr_assert_eq(run_until(world, "spawned", 40).tick, 80);
    cr_assert_eq(alive(world, "sentry"), 3);
    put_her_at(world, 5, 5);
    put_her_at(world, 30, 5); /* which does not start them again */
    cr_assert_eq(run_until(world, "spawned", 70).tick, 140);
    run_ticks(world, 200);
    cr_assert_eq(alive(world, "sentry"), 7);
}

Test(spawners, roll_afresh_for_each_wave) {
    sim_world *world =
        yard("", "{'species': 'walker', 'at': [20, 20], 'goal': [20, 20], 'waves': 100,"
                 "'every': 0.1, 'probability': 0.5}");
    run_ticks(world, 310);
    cr_assert(total_of(world, "spawned") > 33 && total_of(world, "spawned") < 67);
}
