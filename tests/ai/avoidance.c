#include "../support/files.h"
#include "../support/worlds.h"
#include "ai/going/crowd.h"
#include "base/vector.h"
#include "world/world.h"

#include <criterion/criterion.h>

static const char *const KINDS[] = {"repulsion", "reciprocal"};
enum { KIND_COUNT = 2 };

/* A wall along z = 15, with a gap from x = 14.4 to 15.6, which fits one body. */
static const char DOORWAY[] =
    "'props': [{'at': [7.2, 15], 'size': [14.4, 3, 1]}, {'at': [22.8, 15], 'size': [14.4, 3, 1]}],";

static sim_world *crowd_of(const char *kind, const char *more, const char *creatures) {
    return world_of(formatted("'terrain': {'size': 30}, 'species': {'walker': {'avoidance': '%s'},"
                              "'idler': {}, 'bird': {'extends': 'walker', 'flies': true}}, %s"
                              "'creatures': [%s]",
                              kind, more, creatures));
}

static const char *walker(float x, float z, float goal_x, float goal_z) {
    return formatted("{'species': 'walker', 'at': [%g, %g], 'goal': [%g, %g], 'yaw': %g}", x, z,
                     goal_x, goal_z, sim_atan2(goal_x - x, goal_z - z) * 180 / SIM_PI);
}

/* Also asserts that nobody walks backwards at more than a shuffle. */
static void run_until_all_arrive(sim_world *world, int ticks) {
    for (; alive(world, "walker") > 0; ticks--) {
        cr_assert_gt(ticks, 0, "%u are left", alive(world, "walker"));
        run_ticks(world, 1);
        size_t count;
        const sim_id *ids = sim_world_ids(world, &count);
        float slowest = 0;
        for (size_t i = 0; i < count; i++) {
            sim_entity body = entity_of(world, ids[i]);
            slowest =
                sim_min(slowest, sim_xz_dot(sim_xz_of(body.velocity), sim_xz_from_yaw(body.yaw)));
        }
        cr_assert_geq(slowest, -0.5f, "%g m/s at tick %d", slowest, (int)sim_world_tick(world));
    }
}

Test(avoidance, two_who_meet_head_on_each_step_to_their_own_left) {
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        sim_world *world = crowd_of(
            KINDS[kind], "", formatted("%s, %s", walker(15, 10, 15, 20), walker(15, 20, 15, 10)));
        while (entity_of(world, 1).position.z < entity_of(world, 2).position.z) {
            cr_assert_lt(sim_world_tick(world), 80, "%s", KINDS[kind]);
            run_ticks(world, 1);
        }
        cr_assert_gt(entity_of(world, 1).position.x, 15.3f); /* facing +z, the left is +x */
        cr_assert_lt(entity_of(world, 2).position.x, 14.7f);
        run_until_all_arrive(world, 60);
    }
}

Test(avoidance, without_it_two_who_meet_head_on_stop_each_other) {
    sim_world *world =
        crowd_of("none", "", formatted("%s, %s", walker(15, 10, 15, 20), walker(15, 20, 15, 10)));
    run_ticks(world, 60);
    cr_assert_eq(entity_of(world, 1).position.x, 15);
    cr_assert_float_eq(entity_of(world, 1).position.z, 14.6f, 0.01f);
}

Test(avoidance, reciprocal_swerves_before_repulsion_does) {
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        sim_world *world = crowd_of(
            KINDS[kind], "", formatted("%s, %s", walker(15, 10, 15, 20), walker(15, 20, 15, 10)));
        run_ticks(world, 40); /* they are 2 m apart */
        cr_assert_eq(entity_of(world, 1).position.x > 15.1f, kind == 1);
    }
}

Test(avoidance, eight_cross_a_perfect_circle) {
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        const char *ring = walker(15, 21, 15, 9);
        for (int i = 1; i < 8; i++) {
            sim_xz out = sim_xz_scale(sim_xz_from_yaw((float)i * (float)SIM_PI / 4), 6);
            ring =
                formatted("%s, %s", ring, walker(15 + out.x, 15 + out.z, 15 - out.x, 15 - out.z));
        }
        sim_world *world = crowd_of(KINDS[kind], "", ring);
        run_until_all_arrive(world, 240);
        cr_assert_eq(total_of(world, "stuck"), 0);
    }
}

Test(avoidance, two_on_one_spot_part_and_arrive) {
    static const char *const all[] = {"none", "repulsion", "reciprocal"};
    for (int kind = 0; kind < 3; kind++) {
        sim_world *world = crowd_of(
            all[kind], "", formatted("%s, %s", walker(15, 10, 15, 20), walker(15, 10, 15, 20)));
        for (int tick = 0; tick < 15; tick++) cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
        run_until_all_arrive(world, 120);
    }
}

/* The row fills a gap 5 m wide, and the way round the wall is 20 m longer. */
static sim_world *row_of(const char *kind, const char *species) {
    const char *row = walker(5.2f, 8, 5.2f, 22);
    for (int i = 0; i < 6; i++)
        row = formatted("%s, {'species': '%s', 'at': [%g, 15], 'yaw': 90}", row, species,
                        2.95 + 0.82 * i);
    return crowd_of(kind,
                    "'props': [{'at': [1.25, 15], 'size': [2.5, 3, 1]}, {'at': [13.75, 15], "
                    "'size': [12.5, 3, 1]}],",
                    row);
}

Test(avoidance, an_idle_row_lets_a_walker_through_and_then_stands_as_before) {
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        sim_world *world = row_of(KINDS[kind], "idler");
        run_until_all_arrive(world, 210);
        run_ticks(world, 240);
        for (sim_id id = 2; id < 8; id++) {
            sim_entity idler = entity_of(world, id);
            sim_vec3 post = {2.95f + 0.82f * (float)(id - 2), 0, 15};
            cr_assert_lt(sim_vec3_distance(idler.position, post), 0.1f, "%s %u", KINDS[kind], id);
            cr_assert_float_eq(idler.yaw, SIM_PI / 2, 0.01, "%s %u", KINDS[kind], id);
        }
    }
}

Test(avoidance, a_row_that_cannot_move_ends_in_a_detour_or_in_stuck) {
    static const char *const all[] = {"none", "repulsion", "reciprocal"};
    for (int kind = 0; kind < 3; kind++) {
        sim_world *world = row_of(all[kind], "sentry");
        while (total_of(world, "arrived") + total_of(world, "stuck") == 0) {
            cr_assert_lt(sim_world_tick(world), 900, "%s", all[kind]);
            run_ticks(world, 1);
        }
        cr_assert_eq(entity_of(world, 4).position.z, 15);
    }
}

Test(avoidance, a_guard_in_a_doorway_makes_way_and_goes_back) {
    sim_world *world =
        crowd_of("reciprocal", DOORWAY,
                 formatted("%s, {'species': 'idler', 'at': [15, 15]}", walker(15, 8, 15, 22)));
    run_until_all_arrive(world, 240);
    run_ticks(world, 200);
    cr_assert_lt(sim_vec3_distance(entity_of(world, 2).position, (sim_vec3){15, 0, 15}), 0.05f);
}

Test(avoidance, a_flyer_takes_no_notice_of_those_below) {
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        sim_world *world = crowd_of(
            KINDS[kind], "",
            formatted("{'species': 'bird', 'at': [15, 1.7, 10], 'goal': [15, 1.7, 20]}, %s",
                      walker(15, 20, 15, 10)));
        run_ticks(world, 70);
        cr_assert_eq(entity_of(world, 1).position.x, 15);
        cr_assert_eq(entity_of(world, 2).position.x, 15);
        cr_assert_gt(entity_of(world, 1).position.z, 16.5f);
    }
}

Test(avoidance, it_goes_straight_up_to_a_body_that_it_means_to_touch) {
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        sim_world *world = world_of(formatted(
            "'terrain': {'size': 30}, 'weapons': {'beak': {'kind': 'melee', 'range': 0.05}},"
            "'brains': {'peck': {'initial': 'a', 'states': {'a': {'do': {'action': 'attack', "
            "'what': 'idler'}}}}}, 'species': {'idler': {}, 'hen': {'avoidance': '%s', 'brain': "
            "'peck', 'weapon': 'beak', 'senses': {'sight': {'range': 20}, 'notices': ['idler']}}},"
            "'creatures': [{'species': 'hen', 'at': [15, 10]}, {'species': 'idler', 'at': [15, "
            "15]}]",
            KINDS[kind]));
        run_ticks(world, 75);
        cr_assert_lt(entity_of(world, 2).health, 100, "%s", KINDS[kind]);
        cr_assert_eq(entity_of(world, 1).position.x, 15);
        cr_assert_eq(entity_of(world, 2).position.z, 15);
    }
}

static const char *two_streams(int count) {
    return formatted("{'species': 'walker', 'count': %d, 'area': [9, 2, 21, 9], 'goal': [15, 28]},"
                     "{'species': 'walker', 'count': %d, 'area': [9, 21, 21, 28], 'goal': [15, 2]}",
                     count, count);
}

static const char *corridor(double width) {
    double side = 15 - width / 2;
    return formatted("'props': [{'at': [%g, 15], 'size': [%g, 3, 10]}, {'at': [%g, 15], 'size': "
                     "[%g, 3, 10]}],",
                     side / 2, side, 30 - side / 2, side);
}

Test(avoidance, two_streams_take_turns_in_a_passage_one_body_wide) {
    run_until_all_arrive(crowd_of("reciprocal", corridor(1.1), two_streams(8)), 1200);
}

Test(avoidance, two_streams_each_keep_left_in_a_wider_one) {
    sim_world *world = crowd_of("reciprocal", corridor(2.4), two_streams(25));
    run_ticks(world, 240);
    int inside[2] = {0, 0};
    size_t count;
    const sim_id *ids = sim_world_ids(world, &count);
    for (size_t i = 0; i < count; i++) {
        sim_vec3 at = entity_of(world, ids[i]).position;
        if (fabsf(at.z - 15) < 4) inside[(ids[i] <= 25) == (at.x > 15)]++;
    }
    cr_assert(inside[1] >= 10 && inside[0] <= 2, "%d left, %d right", inside[1], inside[0]);
    run_until_all_arrive(world, 900);
}

Test(avoidance, four_streams_cross) {
    sim_world *world = crowd_of(
        "reciprocal",
        "'props': [{'at': [11, 11], 'size': [5, 3, 5]}, {'at': [19, 11], 'size': [5, 3, 5]},"
        "{'at': [11, 19], 'size': [5, 3, 5]}, {'at': [19, 19], 'size': [5, 3, 5]}],",
        "{'species': 'walker', 'count': 12, 'area': [12, 1, 18, 8], 'goal': [15, 29]},"
        "{'species': 'walker', 'count': 12, 'area': [12, 22, 18, 29], 'goal': [15, 1]},"
        "{'species': 'walker', 'count': 12, 'area': [1, 12, 8, 18], 'goal': [29, 15]},"
        "{'species': 'walker', 'count': 12, 'area': [22, 12, 29, 18], 'goal': [1, 15]}");
    run_until_all_arrive(world, 1200);
}

/* They leave by a door 2 m wide, in a wall along z = 15. */
static sim_world *leavers(int count, const char *keys) {
    return world_of(formatted(
        "'terrain': {'size': 30}, 'species': {'walker': {%s}}, 'props': [{'at': [7, 15], 'size': "
        "[14, 3, 0.5]}, {'at': [23, 15], 'size': [14, 3, 0.5]}], 'creatures': [{'species': "
        "'walker', 'count': %d, 'area': [6, 2, 24, 13], 'goal': [15, 28]}]",
        keys, count));
}

static int ticks_to_leave(sim_world *world) {
    while (alive(world, "walker") > 0) {
        cr_assert_lt(sim_world_tick(world), 2400, "%u are left", alive(world, "walker"));
        run_ticks(world, 1);
    }
    return (int)sim_world_tick(world);
}

Test(avoidance, inertia_does_not_halve_the_flow_through_a_door) {
    int plain = ticks_to_leave(leavers(30, ""));
    int heavy = ticks_to_leave(leavers(30, "'turn_rate': 270, 'steering': {'acceleration': 4}"));
    cr_assert_lt(heavy, plain * 7 / 4, "%d ticks against %d", heavy, plain);
}

/* Those who make for a turn in front of the door from both sides lock into an arch. */
Test(avoidance, in_a_press_a_turn_in_front_of_a_door_moves_into_it) {
    sim_world *world = leavers(60, "");
    sim_vec3 before[61] = {0};
    int slid = 0;
    for (int tick = 0; tick < 240; tick++) {
        run_ticks(world, 1);
        size_t count, turns;
        const sim_id *ids = sim_world_ids(world, &count);
        for (size_t i = 0; i < count; i++) {
            sim_vec3 turn = {0}, *last = &before[ids[i]];
            cr_assert_eq(sim_world_path(world, ids[i], &turn, 1, &turns, NULL), SIM_OK);
            if (turn.z > last->z && fabsf(sim_vec3_distance(turn, *last) - 0.3f) < 0.001f) {
                cr_assert(turn.z < 14.35f || fabsf(turn.x - 15) < 1, "%g, %g", turn.x, turn.z);
                slid++;
            }
            *last = turn;
        }
    }
    cr_assert_geq(slid, 10);
    ticks_to_leave(world);
    cr_assert_eq(total_of(world, "stuck"), 0);
}

Test(avoidance, boxes_get_through_a_door) {
    ticks_to_leave(leavers(30, "'body': 'box', 'radius': 0.3, 'length': 1.2"));
}

/* If one did, the rest of its stream would join it, and neither stream would outrank the other. */
Test(avoidance, one_that_has_backed_off_a_plank_does_not_join_the_oncoming_stream) {
    const char *settings[] = {"bridges.0.width=0.6", "creatures.0.count=15", "creatures.1.count=15",
                              NULL};
    sim_world *world =
        world_in(level_at(formatted("%s/scenarios/crowds/bridge.json", SOURCE_DIR), settings), 1);
    bool backed_off = false;
    while (alive(world, "walker") > 0) {
        cr_assert_lt(sim_world_tick(world), 3000, "%u are left", alive(world, "walker"));
        run_ticks(world, 1);
        for (uint32_t slot = 0; slot < world->entities.clock->count; slot++) {
            sim_id id = world->entities.id[slot],
                   first = world->ai.crowd->standings[world->ai.rows[slot]].ticket.id;
            if (first != 0 && (first <= 15) != (id <= 15))
                cr_assert_fail("%u has the ticket of %u", id, first);
            backed_off |= sim_ai_route(&world->ai, slot)->backs_off;
        }
    }
    cr_assert(backed_off);
}
