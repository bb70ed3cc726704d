/* Rigid bodies in a world. */
#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <islesim/inspect.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static sim_body_info body_in(const sim_world *world, size_t index) {
    sim_body_info body;
    cr_assert(sim_inspect_body(world, index, &body));
    return body;
}

/* A player with a hitscan gun of 40 N s. */
static sim_world *range_with(const char *bodies, const char *script) {
    return world_of(formatted(
        "'terrain': {'size': 40}, 'bodies': [%s], 'players': [{'at': [20, 10], 'script': [%s]}],"
        "'weapons': {'ray': {'kind': 'hitscan', 'impulse': 40, 'range': 50}},"
        "'species': {'player': {'weapon': ['ray']}}",
        bodies, script));
}

Test(machinery, a_shot_gives_a_body_its_impulse_and_stops_there) {
    sim_world *world = range_with("{'at': [20, 15], 'size': [1, 3, 1], 'mass': 20, 'friction': 0},"
                                  "{'at': [20, 25], 'size': [1, 3, 1]}",
                                  "{'tick': 40, 'fire': true}");
    run_ticks(world, 40);
    cr_expect(body_in(world, 0).asleep);
    run_ticks(world, 2);
    cr_expect_float_eq(body_in(world, 0).velocity.z, 2, 0.01f);
    cr_expect(body_in(world, 1).asleep);
}

Test(machinery, a_hit_releases_only_what_waits_for_one) {
    for (int waits = 0; waits < 2; waits++) {
        sim_world *world =
            range_with(formatted("{'at': [20, 1, 15], 'hold': '%s'}", waits ? "hit" : "trigger"),
                       "{'tick': 5, 'fire': true}");
        run_ticks(world, 5);
        cr_expect(body_in(world, 0).held);
        run_ticks(world, 40);
        cr_expect_eq(total_of(world, "released"), (uint64_t)waits);
        cr_expect_float_eq(body_in(world, 0).centre.y, waits ? 0.5f : 1.5f, 0.01f);
    }
}

Test(machinery, a_kick_sends_a_light_body_ahead_flying_and_leaves_one_behind) {
    sim_world *world =
        range_with("{'at': [20, 11], 'size': 0.5, 'mass': 5}, {'at': [20, 9], 'size': 0.5}",
                   "{'tick': 2, 'kick': true}");
    run_ticks(world, 30);
    cr_expect_eq(total_of(world, "kicked"), 1);
    cr_expect_gt(body_in(world, 0).centre.z, 15);
    cr_expect_float_eq(body_in(world, 1).centre.z, 9, 0.001f);
}

Test(machinery, a_walker_pushes_a_light_body_and_is_stopped_unhurt_by_a_heavy_one) {
    for (int heavy = 0; heavy < 2; heavy++) {
        sim_world *world = range_with(
            formatted("{'at': [20, 12], 'size': [3, 1, 1], 'mass': %d}", heavy ? 2000 : 10),
            "{'move': [0, 1]}");
        run_ticks(world, 90);
        float hers = entity_of(world, 1).position.z, its = body_in(world, 0).centre.z;
        cr_expect(heavy ? its < 12.01f : its > 15, "it is at %g", its);
        cr_expect_gt(its - hers, 0.5f + 0.4f - 0.051f);
        cr_expect_eq(total_of(world, "crushed"), 0);
    }
}

/* Of players, as walkers would go round. */
Test(machinery, a_crowd_presses_on_a_body_without_entering_it_or_each_other) {
    char crowd[30 * 64];
    for (int i = 0, length = 0; i < 30; i++)
        length +=
            snprintf(crowd + length, sizeof crowd - (size_t)length,
                     "{'at': [%d, %d], 'script': [{'move': [0, 1]}]},", 18 + i % 5, 11 + i / 5);
    sim_world *world = world_of(formatted(
        "'terrain': {'size': 40}, 'bodies': [{'at': [20, 20], 'size': [3, 2, 3], 'mass': 5000}],"
        "'players': [%s]",
        crowd));
    float nearest = 9;
    for (int tick = 0; tick < 120; tick++) {
        run_ticks(world, 1);
        for (sim_id id = 1; id <= 30; id++) {
            sim_vec3 at = entity_of(world, id).position;
            nearest = fminf(nearest, hypotf(fmaxf(fabsf(at.x - 20) - 1.5f, 0),
                                            fmaxf(fabsf(at.z - 20) - 1.5f, 0)));
        }
    }
    cr_expect_float_eq(nearest, 0.35f, 0.01f);
    cr_expect(body_in(world, 0).asleep);
}

Test(machinery, walkers_go_round_what_they_cannot_push) {
    static const char *const IN_THE_WAY[] = {
        "'bodies': [{'at': [20, 20], 'size': [8, 2, 1], 'mass': 5000}]",
        "'bodies': [{'at': [20, 20], 'shape': 'sphere', 'size': 3, 'mass': 5000}]",
        "'bodies': [{'at': [20, 1, 20], 'size': [6, 1, 1], 'mass': 1, 'hold': 'trigger'}]",
        /* A pocket that opens toward them. */
        "'bodies': [{'at': [20, 22], 'size': [8, 2, 1], 'mass': 5000},"
        "{'at': [16.5, 19.4], 'size': [1, 2, 4], 'mass': 5000},"
        "{'at': [23.5, 19.4], 'size': [1, 2, 4], 'mass': 5000}]",
        /* A light crate that they push until it jams between two posts. */
        "'bodies': [{'at': [20, 18], 'size': [4, 1, 1], 'mass': 10}],"
        "'props': [{'at': [18.3, 20], 'size': [0.5, 2, 2]}, {'at': [21.7, 20], 'size': [0.5, 2, "
        "2]}]",
        /* One of two gates is plugged. */
        "'bodies': [{'at': [20, 19], 'size': [3, 2, 1], 'mass': 5000}],"
        "'props': [{'at': [9.5, 20], 'size': [19, 2, 1]}, {'at': [23, 20], 'size': [4, 2, 1]},"
        "{'at': [34, 20], 'size': [12, 2, 1]}]"};
    for (size_t i = 0; i < sizeof IN_THE_WAY / sizeof *IN_THE_WAY; i++) {
        sim_world *world = world_of(formatted(
            "'terrain': {'size': 40}, %s, 'creatures': [{'species': 'walker', 'at': [20, 12], "
            "'goal': [20, 30]}, {'species': 'walker', 'at': [20, 8], 'goal': [20, 30]}]",
            IN_THE_WAY[i]));
        run_ticks(world, 900);
        cr_expect_eq(total_of(world, "arrived"), 2, "case %zu", i);
        cr_expect_eq(total_of(world, "stuck"), 0, "case %zu", i);
    }
}

Test(machinery, one_that_is_slow_to_start_goes_round_too) {
    for (int yaw = 0; yaw < 90; yaw += 15) {
        sim_world *world =
            world_of(formatted("'terrain': {'size': 40}, 'bodies': [{'at': [20, 20], 'size': [5, "
                               "2, 2], 'yaw': %d, 'mass': 5000}],"
                               "'species': {'walker': {'steering': {'acceleration': 4}}},"
                               "'creatures': [{'species': 'walker', 'count': 4, 'area': [16, 10, "
                               "24, 14], 'goal': [20, 28]}]",
                               yaw));
        run_ticks(world, 600);
        cr_expect_eq(total_of(world, "arrived"), 4, "at %d degrees", yaw);
    }
}

Test(machinery, one_who_is_kicked_at_a_heavy_body_rebounds) {
    sim_world *world = world_of(
        "'terrain': {'size': 40}, 'bodies': [{'at': [20, 15], 'size': [6, 5, 2], 'mass': 9000}],"
        "'creatures': [{'species': 'sentry', 'at': [20, 11]}],"
        "'players': [{'at': [20, 10], 'script': [{'kick': true}]}]");
    float farthest = 0;
    for (int tick = 0; tick < 150; tick++) {
        run_ticks(world, 1);
        farthest = fmaxf(farthest, entity_of(world, 2).position.z);
    }
    cr_expect(farthest > 13 && farthest < 14 - 0.39f, "it got to %g", farthest);
    cr_expect_eq(total_of(world, "got_up"), 1);
}

Test(machinery, a_goal_inside_a_body_is_unreachable) {
    sim_world *world = world_of(
        "'terrain': {'size': 40}, 'bodies': [{'at': [20, 20], 'size': [4, 2, 4], 'mass': 5000}],"
        "'creatures': [{'species': 'walker', 'at': [20, 12], 'goal': [20, 20]}]");
    run_until(world, "unreachable", 120);
}

Test(machinery, harm_is_the_energy_of_the_meeting_and_nothing_fast_passes_through) {
    static const int SPEEDS[] = {1, 5, 90};
    for (size_t i = 0; i < sizeof SPEEDS / sizeof *SPEEDS; i++) {
        double speed = SPEEDS[i];
        sim_world *world = world_of(
            formatted("'terrain': {'size': 40}, 'species': {'sentry': {'mass': 60, 'health': 1e5}},"
                      "'creatures': [{'species': 'sentry', 'at': [20, 20]}],"
                      "'bodies': [{'shape': 'sphere', 'at': [18.6, 20], 'mass': 120, 'friction': 0,"
                      "'velocity': [%g, 0, 0]}]",
                      speed));
        float health = entity_of(world, 1).health;
        for (int tick = 0; tick < 30 && !total_of(world, "crushed"); tick++) run_ticks(world, 1);
        double expected = fmax(0.1 * 40 * (speed * speed - 4) / 2, 0);
        cr_expect_float_eq(health - entity_of(world, 1).health, expected, 0.01 * expected,
                           "lost %g at %g m/s", health - entity_of(world, 1).health, speed);
    }
}

Test(machinery, a_body_falls_when_the_door_under_it_opens) {
    sim_world *world = world_of("'terrain': {'size': 40}, 'props': [{'name': 'hatch', 'door': "
                                "'closed', 'at': [20, 3, 20], 'size': [3, 0.2, 3]}],"
                                "'bodies': [{'at': [20, 3.2, 20]}], 'players': [{'at': [5, 5], "
                                "'script': [{'tick': 40, 'fire': true}]}],"
                                "'triggers': [{'event': 'fired', 'open': 'hatch'}]");
    run_ticks(world, 40);
    cr_expect(body_in(world, 0).asleep);
    run_ticks(world, 40);
    cr_expect_float_eq(body_in(world, 0).centre.y, 0.5f, 0.01f);
}

Test(machinery, the_wrecking_ball_keeps_its_chain_through_all_that_it_hits) {
    sim_world *world = world_in(shipped_level("wrecking.json", NULL), 1);
    float worst = 0;
    for (int tick = 0; tick < 300; tick++) {
        run_ticks(world, 1);
        sim_joint_info joint;
        float gaps = 0;
        for (size_t i = 0; sim_inspect_joint(world, i, &joint) && !strcmp(joint.kind, "ball"); i++)
            gaps += hypotf(
                hypotf(joint.ends.from.x - joint.ends.to.x, joint.ends.from.y - joint.ends.to.y),
                joint.ends.from.z - joint.ends.to.z);
        worst = fmaxf(worst, gaps / 7.4f);
    }
    cr_log_info("stretch %.4f%%", 100 * worst);
    cr_expect_lt(worst, 0.02f);
    cr_expect_gt(body_in(world, 3).centre.x, 30);
    cr_expect_geq(total_of(world, "crushed"), 2);
}

Test(machinery, a_blade_cuts_loose_a_held_body) {
    sim_world *world = world_of("'terrain': {'size': 40}, 'bodies': [{'at': [20, 1, 11], 'hold': "
                                "'hit'}, {'at': [20, 1, 9], 'hold': 'hit'}],"
                                "'players': [{'at': [20, 10], 'script': [{'slash': true}]}]");
    run_ticks(world, 2);
    cr_expect(!body_in(world, 0).held && body_in(world, 1).held);
}

Test(machinery, a_fork_in_mid_crash_has_the_same_future) {
    sim_world *world = world_in(shipped_level("wrecking.json", NULL), 1), *fork = NULL;
    run_ticks(world, 70);
    cr_assert_eq(sim_world_fork(world, &fork, NULL), SIM_OK);
    run_ticks(world, 100);
    run_ticks(fork, 100);
    cr_expect_eq(sim_world_hash(fork), sim_world_hash(world));
    sim_world_destroy(fork);
}

Test(machinery, a_mistake_in_a_joint_is_named) {
    static const char *const CASES[][2] = {
        {"'kind': 'rod', 'body': 'bal', 'at': [0, 9, 0]", "ball"},
        {"'kind': 'rod', 'body': 'twin', 'at': [0, 9, 0]", "both have this name"},
        {"'kind': 'rod', 'body': 'ball', 'to': 'ball'", "itself"},
        {"'kind': 'rod', 'body': 'ball'", "\"at\" is missing"},
        {"'kind': 'rope', 'body': 'ball', 'at': [5, 9.5, 5], 'length': 2", "9.000 m apart"},
        {"'kind': 'rope', 'body': 'ball', 'at': [5, 0.5, 5]", "in one place"},
        {"'kind': 'rope', 'body': 'ball', 'at': [5, 9, 5], 'links': 3", "has no \"links\""},
        {"'kind': 'spring', 'body': 'ball', 'at': [5, 9, 5]", "\"stiffness\" is missing"},
        {"'kind': 'hinge', 'body': 'ball', 'at': [5, 9, 5], 'range': [10, 20]", "round 0"},
        {"'kind': 'hinge', 'body': 'ball', 'at': [5, 9, 5], 'axis': [0, 0, 0]", "a direction"},
        {"'kind': 'chain', 'body': 'ball', 'at': [5, 0.7, 5]", "each link needs"},
        {"'kind': 'chain', 'body': 'ball', 'at': [5, 9, 5], 'mass': 0.1", "a thousandth"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        char text[512];
        snprintf(text, sizeof text,
                 "{'format': 1, 'bodies': [{'name': 'ball', 'at': [5, 5]}, {'name': 'twin', 'at': "
                 "[7, 5]},"
                 "{'name': 'twin', 'at': [9, 5]}], 'joints': [{%s}]}",
                 CASES[i][0]);
        for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
        sim_level_def def;
        sim_level_def_init(&def, sizeof def);
        def.text = text;
        sim_level *level;
        sim_error err;
        cr_assert_eq(sim_level_create(&def, &level, &err), SIM_ERR_INVALID, "%s", CASES[i][0]);
        cr_expect(strstr(err.message, CASES[i][1]) && strstr(err.json_path, "joints.0"), "%s: %s",
                  err.json_path, err.message);
    }
}

Test(machinery, a_box_comes_to_rest_level_on_the_flat_top_of_a_hull) {
    sim_world *world = world_of("'terrain': {'size': 40}, 'bodies': [{'at': [20.2, 2.5, 20.1], "
                                "'size': [3, 0.4, 3], 'yaw': 20, 'roll': 5}],"
                                "'props': [{'shape': 'hull', 'at': [20, 20], 'points': [[-2, 0, "
                                "-2], [2, 0, -2], [2, 0, 2], [-2, 0, 2],"
                                "[1, 2, 1], [-1, 2, -1], [1, 2, -1], [-1, 2, 1]]}]");
    run_ticks(world, 120);
    sim_body_info slab = body_in(world, 0);
    cr_expect(slab.asleep);
    cr_expect_float_eq(slab.centre.y, 2.2, 0.01);
    cr_expect_float_eq(slab.centre.x, 20.2, 0.1);
}
