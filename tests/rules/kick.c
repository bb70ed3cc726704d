#include "../support/cases.h"
#include "../support/files.h"
#include "../support/worlds.h"
#include "rules/shove.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <islesim/inspect.h>

#define KICK COMMAND(.kind = SIM_COMMAND_KICK, .id = 1)
#define DUMMY "'dummy': {'radius': 0.3, 'height': 1, 'mass': 30}"

/* She is 1, at [20, 10] and facing +z. */
static const char *pitch(const char *species, const char *rest) {
    return formatted("'species': {'player': {'mass': 70}, " DUMMY "%s},"
                     "'players': [{'at': [20, 10]}], %s",
                     species, rest);
}

static sim_world *on_the_flat(const char *species, const char *rest) {
    return world_of(pitch(species, formatted("'terrain': {'size': [40, 70]}, %s", rest)));
}

/* Heights every 10 m along z, the same all across. */
static sim_world *on_profile(const float profile[8], const char *terrain, const char *rest) {
    static float heights[8][2];
    for (int row = 0; row < 8; row++) heights[row][0] = heights[row][1] = profile[row];
    const char *keys = formatted("'terrain': {'size': [40, 70]%s}, %s", terrain, rest);
    return world_in(level_on(heights[0], 2, 8, pitch("", keys)), 1);
}

static sim_bearing bearing_of(const sim_world *world, sim_id id) {
    sim_bearing bearing;
    cr_assert(sim_inspect_bearing(world, id, &bearing));
    return bearing;
}

static void shove(sim_world *world, sim_id id, sim_vec3 velocity) {
    uint32_t slot = sim_entities_find(&world->entities, id);
    float mass = sim_species_of(&world->entities, slot)->mass;
    sim_rules_shove(&world->rules, slot, sim_vec3_scale(velocity, mass), 0);
}

Test(kick, throws_on_the_parabola_that_the_masses_give_at_any_tick_rate) {
    for (int rate = 10; rate <= 90; rate *= 3) {
        for (int mass = 10; mass <= 90; mass *= 3) {
            sim_world *world = on_the_flat(
                formatted(", 'ball': {'mass': %d}", mass),
                formatted("'tick_rate': %d, 'creatures': [{'species': 'ball', 'at': [20, 11]}]",
                          rate));
            give(world, KICK);
            run_ticks(world, rate / 2);
            double speed = 16.0 * 70 / (70 + mass), lift = 40 * M_PI / 180;
            sim_entity ball = entity_of(world, 2);
            cr_assert_float_eq(ball.position.z, 11 + speed * cos(lift) / 2, 0.002);
            cr_assert_float_eq(ball.position.y, speed * sin(lift) / 2 - 9.81 / 8, 0.002);
            cr_assert_eq(ball.health, 95);
            release_worlds();
        }
    }
}

Test(kick, fruit_bounces_ever_lower_and_settles_for_good) {
    sim_world *world = on_the_flat("", "'food': [{'at': [20, 11]}]");
    give(world, KICK);
    float peak = FLT_MAX, rising = 0;
    int bounces = 0;
    for (int tick = 0; tick < 300 && total_of(world, "settled") == 0; tick++) {
        run_ticks(world, 1);
        sim_entity fruit = entity_of(world, 2);
        if (rising > 0 && fruit.velocity.y <= 0 && fruit.position.y > 0.05f) {
            if (bounces++) cr_assert_float_eq(fruit.position.y / peak, 0.5 * 0.5, 0.04);
            peak = fruit.position.y;
        }
        rising = fruit.velocity.y;
    }
    sim_vec3 rest = entity_of(world, 2).position;
    cr_assert(bounces >= 3 && rest.y == 0 && rest.z > 35);
    run_ticks(world, 30);
    cr_assert_eq(entity_of(world, 2).position.z, rest.z);
    cr_assert(total_of(world, "settled") == 1 && *world->rules.shoved_count == 0);
}

Test(kick, what_is_nudged_on_a_hill_rolls_to_its_foot) {
    static const float hill[8] = {15, 15, 10, 5, 0, 0, 0, 0};
    sim_world *world = on_profile(hill, "", "'food': [{'at': [20, 14]}, {'at': [30, 55]}]");
    shove(world, 2, (sim_vec3){0, 0, -2}); /* uphill */
    shove(world, 3, (sim_vec3){0, 0, -2});
    run_ticks(world, 450);
    cr_assert(entity_of(world, 2).position.z > 40 && entity_of(world, 2).position.y == 0);
    cr_assert_float_eq(entity_of(world, 3).position.z, 54, 0.3);
    cr_assert_eq(total_of(world, "settled"), 2);
}

Test(kick, a_creature_turns_over_lies_down_gets_up_and_goes_on) {
    sim_world *world =
        on_the_flat("", "'creatures': [{'species': 'walker', 'at': [20, 11], 'goal': [35, 11]}]");
    give(world, KICK);
    cr_assert_eq(run_until(world, "knocked_down", 1).target, 1);
    float lowest = 1;
    bool lay_flat = false;
    sim_bearing last = bearing_of(world, 2);
    for (int tick = 0; tick < 200 && last.poise != SIM_POISE_STEADY; tick++) {
        run_ticks(world, 1);
        sim_bearing now = bearing_of(world, 2);
        cr_assert_float_eq(sim_vec3_dot(sim_vec3_cross(now.axes[0], now.axes[1]), now.axes[2]), 1,
                           1e-4);
        cr_assert_gt(sim_vec3_dot(now.axes[1], last.axes[1]), 0.9f, "it jerks at tick %d", tick);
        lowest = fminf(lowest, now.axes[1].y);
        lay_flat |= now.poise == SIM_POISE_SPRAWLED && fabsf(now.axes[1].y) < 0.01f &&
                    fabsf(now.origin.y - 0.4f) < 0.01f;
        last = now;
    }
    cr_assert(lowest < -0.9f && lay_flat && last.axes[1].y == 1 && total_of(world, "got_up") == 1);
    run_until(world, "arrived", 300);
}

Test(kick, meets_only_what_is_in_reach_in_the_arc_and_not_behind_a_wall) {
    sim_world *world = on_the_flat(
        "",
        "'food': [{'at': [20, 11.75]}, {'at': [20, 11.85]}, {'at': [20, 9]}, {'at': [21, 10.5]},"
        "{'at': [21, 10.65]}, {'at': [19, 11]}], 'things': [{'species': 'corpse', 'at': [20, 11]}],"
        "'props': [{'at': [19.3, 10.7], 'size': [0.6, 2, 0.05], 'yaw': -45}]");
    give(world, KICK);
    run_ticks(world, 3);
    for (sim_id id = 2; id <= 8; id++)
        cr_assert_eq(entity_of(world, id).position.y > 0, id == 2 || id == 6, "%u", id);
    cr_assert_eq(total_of(world, "kicked"), 2);
}

Test(kick, waits_for_its_cooldown_and_can_kill) {
    sim_world *world = on_the_flat(", 'post': {'mass': 1e6, 'health': 15}",
                                   "'creatures': [{'species': 'post', 'at': [20, 11]}]");
    for (int tick = 0; tick < 36; tick++) {
        give(world, KICK);
        run_ticks(world, 1);
    }
    cr_assert(total_of(world, "kicked") == 2 && entity_of(world, 2).position.z == 11);
    give(world, KICK);
    cr_assert_eq(run_until(world, "died", 1).target, 1);
}

/* It cannot be thrown out of reach, and she kicks whenever she can. */
Test(kick, cannot_keep_one_down_for_ever) {
    sim_world *world =
        on_the_flat(", 'ox': {'mass': 130, 'health': 1000, 'speed': 1, 'leash': 0.3}",
                    "'creatures': [{'species': 'ox', 'at': [20, 11]}]");
    int standing = 0;
    for (int tick = 0; tick < 600; tick++) {
        give(world, KICK);
        run_ticks(world, 1);
        standing +=
            !sim_footing_floored(&world->entities.footing[sim_entities_find(&world->entities, 2)]);
    }
    cr_expect_gt(total_of(world, "kicked"), 25);
    cr_expect_geq(total_of(world, "knocked_down"), 3, "bracing wears off");
    cr_expect_gt(standing, 200);
}

Test(kick, goes_farther_from_a_run_and_higher_if_she_looks_up) {
    float reached[3], height[3];
    for (int i = 0; i < 3; i++) {
        sim_world *world = on_the_flat("", "'food': [{'at': [20, 11.5]}]");
        if (i == 1) give(world, COMMAND(.id = 1, .forward = 1, .gait = SIM_GAIT_RUN));
        if (i == 2) give(world, COMMAND(.kind = SIM_COMMAND_LOOK, .id = 1, .pitch = 0.8f));
        run_ticks(world, 1);
        give(world, KICK);
        run_ticks(world, 10);
        reached[i] = entity_of(world, 2).position.z - 11.5f;
        height[i] = entity_of(world, 2).position.y;
    }
    cr_assert_float_eq(reached[1] / reached[0], (16 + 6) / 16.0, 0.01);
    cr_assert(height[2] > height[0] + 1 && reached[2] < reached[0]);
}

Test(kick, a_rock_stays_put_and_even_the_thinnest_wall_throws_things_back) {
    sim_world *world = on_the_flat(
        "", "'food': [{'at': [30, 11]}], 'props': [{'at': [30, 20], 'size': [10, 9, 0.01]},"
            "{'shape': 'sphere', 'at': [20, 11.5], 'size': 1}]");
    sim_hit before = {.size = sizeof before}, after = before;
    cr_assert(cast_in(world->level, (sim_vec3){20, 0.5f, 10}, (sim_vec3){20, 0.5f, 15}, &before));
    give(world, KICK);
    shove(world, 2, (sim_vec3){0, 3, 1e4f});
    run_until(world, "settled", 300);
    cr_assert(cast_in(world->level, (sim_vec3){20, 0.5f, 10}, (sim_vec3){20, 0.5f, 15}, &after));
    cr_assert(after.distance == before.distance && total_of(world, "kicked") == 0);
    cr_assert_lt(entity_of(world, 2).position.z, 15);
}

Test(kick, the_sea_washes_them_back_without_a_jump) {
    static const float beach[8] = {2, 1, -1, -2, -2, -2, -2, -2};
    sim_world *world = on_profile(beach, ", 'sea_level': 0",
                                  "'food': [{'at': [19.5, 11]}], 'creatures': [{'species': "
                                  "'walker', 'at': [20.5, 11], 'goal': [35, 5]}]");
    give(world, KICK);
    sim_vec3 last = entity_of(world, 2).position;
    for (int tick = 0; tick < 400 && total_of(world, "settled") < 2; tick++) {
        run_ticks(world, 1);
        cr_assert_lt(sim_vec3_distance(last, entity_of(world, 2).position), 0.6f);
        last = entity_of(world, 2).position;
    }
    cr_assert(total_of(world, "splashed") == 2 && total_of(world, "settled") == 2);
    cr_assert(last.z < 15 && last.y > 0);
    cr_assert_eq(total_of(world, "arrived"), 1);
}

Test(kick, off_a_bridge_it_is_put_back_and_crosses) {
    static const float strait[8] = {3, 3, -3, -3, -3, 3, 3, 3};
    sim_world *world =
        on_profile(strait, ", 'sea_level': 0",
                   "'bridges': [{'from': [10, 3, 9], 'to': [10, 3, 51]}],"
                   "'creatures': [{'species': 'walker', 'at': [10, 3, 30], 'goal': [10, 60]}]");
    shove(world, 2, (sim_vec3){7, 4, 0});
    run_until(world, "splashed", 60);
    cr_assert_eq(run_until(world, "got_up", 300).position.y, 3);
    run_until(world, "arrived", 400);
}

Test(kick, one_that_lands_on_a_rock_scrambles_off_but_fruit_stays) {
    sim_world *world = on_the_flat(
        "",
        "'food': [{'at': [30, 20]}], 'creatures': [{'species': 'walker', 'at': [10, 20], 'goal': "
        "[20, 40]}], 'props': [{'at': [10, 24], 'size': [5, 2, 5]}, {'at': [30, 24], 'size': [5, "
        "2, 5]}]");
    shove(world, 2, (sim_vec3){0, 9, 1.8f});
    shove(world, 3, (sim_vec3){0, 9, 1.8f});
    run_ticks(world, 60);
    cr_assert_geq(entity_of(world, 3).position.y, 2);
    cr_assert_eq(run_until(world, "got_up", 400).position.y, 0);
    cr_assert_eq(entity_of(world, 2).position.y, 2);
    run_until(world, "arrived", 400);
}

Test(kick, one_bowls_another_over_and_she_has_the_credit) {
    sim_world *world = on_the_flat("", "'creatures': [{'species': 'dummy', 'at': [20, 11]}, "
                                       "{'species': 'dummy', 'at': [20, 12.2]}]");
    give(world, KICK);
    run_ticks(world, 1);
    sim_event second = run_until(world, "knocked_down", 10);
    cr_assert(second.id == 3 && second.target == 1 && total_of(world, "kicked") == 1);
    run_ticks(world, 2);
    float momentum = entity_of(world, 2).velocity.z + entity_of(world, 3).velocity.z;
    cr_assert_float_eq(momentum, 16 * 0.7 * cos(40 * M_PI / 180), 0.05);
}

Test(kick, one_that_comes_down_on_a_crowd_goes_over_the_heads_to_the_ground) {
    const char *crowd = "{'species': 'dummy', 'at': [20, 27]}";
    for (int i = 0; i < 25; i++)
        crowd = formatted("%s, {'species': 'post', 'at': [%g, %g]}", crowd, 18.4 + i % 5 * 0.81,
                          29 + floor(i / 5.0) * 0.81);
    sim_world *world =
        on_the_flat(", 'post': {'mass': 1e6}", formatted("'creatures': [%s]", crowd));
    shove(world, 2, (sim_vec3){0, 9, 2});
    sim_event up = run_until(world, "got_up", 240);
    cr_assert(up.id == 2 && up.position.y == 0 && up.position.z > 32);
}

Test(kick, a_leash_holds_and_a_flyer_recovers_in_the_air) {
    sim_world *world =
        on_the_flat(", 'tied': {'mass': 10, 'leash': 2}, 'moth': {'mass': 1, 'flies': true}",
                    "'creatures': [{'species': 'tied', 'at': [19.5, 11]}, {'species': 'moth', "
                    "'at': [20.5, 1, 11]}]");
    give(world, KICK);
    for (int tick = 0; tick < 200; tick++) {
        run_ticks(world, 1);
        cr_assert_leq(sim_xz_distance2(entity_of(world, 2).position, (sim_vec3){19.5f, 0, 11}), 4);
    }
    cr_assert(total_of(world, "got_up") == 2 && entity_of(world, 3).position.y > 2);
}

Test(shove, is_ignored_or_staggers_or_throws_by_its_speed) {
    sim_world *world = on_the_flat(
        "", "'creatures': [{'species': 'dummy', 'at': [5, 30]}, "
            "{'species': 'dummy', 'at': [10, 30]}, {'species': 'dummy', 'at': [15, 30]}]");
    shove(world, 1, (sim_vec3){0, 0, 4});
    shove(world, 2, (sim_vec3){0, 0, 0.4f});
    shove(world, 3, (sim_vec3){0, 0, 2});
    shove(world, 4, (sim_vec3){0, 0, 4});
    static const sim_poise poises[] = {SIM_POISE_STAGGERING, SIM_POISE_STEADY, SIM_POISE_STAGGERING,
                                       SIM_POISE_TUMBLING};
    for (sim_id id = 1; id <= 4; id++) cr_assert_eq(bearing_of(world, id).poise, poises[id - 1]);
    run_ticks(world, 120);
    cr_assert_float_eq(entity_of(world, 1).position.z, 10 + 4 * 4 / 16.0, 0.001);
    cr_assert_float_eq(entity_of(world, 3).position.z, 30 + 2 * 2 / 16.0, 0.001);
    cr_assert(total_of(world, "got_up") == 1 && *world->rules.shoved_count == 0);
}

Test(shove, she_can_do_nothing_until_she_is_up) {
    sim_world *world = on_the_flat("", "'food': [{'at': [20, 11]}]");
    shove(world, 1, (sim_vec3){0, 7, 0});
    give(world, COMMAND(.kind = SIM_COMMAND_MOVE, .id = 1, .right = 1));
    give(world, COMMAND(.kind = SIM_COMMAND_FIRE, .id = 1));
    give(world, KICK);
    cr_assert_eq(run_until(world, "got_up", 150).position.x, 20);
    cr_assert_eq(total_of(world, "fired") + total_of(world, "kicked"), 0);
    run_ticks(world, 15);
    cr_assert_float_eq(entity_of(world, 1).position.x, 18, 0.01);
}

Test(shove, a_ram_drives_her_back) {
    sim_world *world = world_of(
        "'terrain': {'size': 40}, 'species': {'goat': {'extends': 'player', 'weapon': 'ram'}}, "
        "'players':"
        "[{'species': 'goat', 'at': [20, 10], 'script': [{'fire': true}]}, {'at': [20, 11]}]");
    run_ticks(world, 30);
    cr_assert_gt(entity_of(world, 2).position.z, 11.8f);
}

Test(shove, wakes_what_is_far_which_flies_the_same_and_sleeps_again) {
    sim_vec3 rest[2][2];
    for (int i = 0; i < 2; i++) {
        sim_world *world = world_of(pitch(
            "", formatted(
                    "'terrain': {'size': [40, 400]}, 'detail': {'mode': '%s', 'delay': 0}, 'food': "
                    "[{'at': [10, 350]}], 'creatures': [{'species': 'dummy', 'at': [30, 350]}]",
                    i ? "auto" : "full")));
        run_ticks(world, 20);
        for (sim_id id = 2; id <= 3; id++) {
            cr_assert_eq(sim_roster_has(&world->entities.roster, SIM_ROLL_AWAKE, id - 1), !i);
            shove(world, id, (sim_vec3){0, 6, 8});
        }
        run_ticks(world, 180);
        for (sim_id id = 2; id <= 3; id++) {
            cr_assert_eq(sim_roster_has(&world->entities.roster, SIM_ROLL_AWAKE, id - 1), !i);
            rest[i][id - 2] = entity_of(world, id).position;
        }
    }
    cr_assert_arr_eq(rest[0], rest[1], sizeof rest[0]);
    cr_assert(rest[0][0].z > 360 && rest[0][1].z > 360);
}

/* Hills, cliffs, a shore, rocks, a bridge, and bodies of every sort. */
static const sim_level *rough_ground(sim_random *random, int tick_rate) {
    static float heights[9 * 9];
    for (int i = 0; i < 9 * 9; i++)
        heights[i] = i % 9 == 8 ? -2 : sim_random_range(random, 1, i / 9 < 3 ? 9 : 2.5f);
    const char *props = "{'model': 'tree', 'at': [5, 30]}";
    for (int i = 0; i < 12; i++) {
        static const char *const shapes[] = {"box", "sphere", "cylinder", "capsule"};
        double x = sim_random_range(random, 2, 30), z = sim_random_range(random, 2, 34);
        double size = sim_random_range(random, 0.3f, 3);
        props = formatted("%s, {'shape': '%s', 'at': [%g, %g], 'size': %g, 'pitch': %d}", props,
                          shapes[i % 4], x, z, size, i % 8 ? 0 : 25);
    }
    return level_on(
        heights, 9, 9,
        formatted("'tick_rate': %d, 'terrain': {'size': 40, 'sea_level': 0}, 'props': [%s],"
                  "'bridges': [{'from': [24, 4, 25], 'to': [39, 4, 25]}], 'detail': {'near': 8, "
                  "'view': 0, 'delay': 0},"
                  "'species': {'player': {'health': 1e6}, 'cart': {'extends': 'spawn', 'body': "
                  "'box', 'length': 1.6},"
                  "'egg': {'brain': null}}, 'players': [{'count': 1, 'area': [5, 37, 30, 39]}],"
                  "'food': [{'count': 6, 'area': [5, 15, 30, 38]}], 'creatures': ["
                  "{'species': 'spawn', 'count': 14, 'area': [5, 20, 30, 38]},"
                  "{'species': 'cart', 'count': 3, 'area': [5, 20, 30, 38]},"
                  "{'species': 'egg', 'count': 2, 'area': [5, 20, 30, 38]},"
                  "{'species': 'wasp', 'count': 2, 'area': [5, 20, 30, 38]}]",
                  tick_rate, props));
}

static void blast(sim_world *world, sim_random *random) {
    for (uint32_t slot = 0; slot < world->entities.clock->count; slot++) {
        sim_xz way = sim_xz_from_yaw(sim_random_range(random, 0, 6.28f));
        float speed = sim_random_range(random, 0, 4), up = sim_random_range(random, -1, 3);
        shove(world, world->entities.id[slot],
              sim_vec3_scale((sim_vec3){way.x * speed, up, way.z * speed}, speed));
    }
}

Test(shove, whatever_the_blast_all_are_soon_up_on_valid_ground_and_a_fork_agrees) {
    for (uint32_t seed = 0; seed < (uint32_t)test_cases() / 250; seed++) {
        sim_random random = sim_random_stream(seed, 0, 0);
        int rate = (int[]){30, 10, 20, 4}[seed % 4];
        sim_world *world = world_in(rough_ground(&random, rate), seed), *fork = NULL;
        for (int i = 0; i < 3; i++) {
            blast(world, &random);
            run_ticks(world, rate / 2);
        }
        cr_assert_eq(sim_world_fork(world, &fork, NULL), SIM_OK);
        for (int tick = 0; *world->rules.shoved_count > 0; tick++) {
            cr_assert_lt(tick, 30 * rate, "seed %u", seed);
            run_ticks(world, 1);
            cr_assert_eq(sim_world_step(fork, NULL), SIM_OK);
        }
        cr_assert_eq(sim_world_hash(fork), sim_world_hash(world));
        sim_world_destroy(fork);
        cr_assert_gt(total_of(world, "got_up"), 10);
        const sim_entities *entities = &world->entities;
        for (uint32_t slot = 0; slot < entities->clock->count; slot++) {
            sim_profile body = sim_body_of(entities, slot);
            cr_assert(body.flies || entities->life[slot].carrier ||
                          sim_mover_stand(&world->scene, &body, entities->position[slot],
                                          &(sim_stance){0}),
                      "seed %u, entity %u", seed, entities->id[slot]);
        }
        release_worlds();
    }
}
