#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static const char *state_of(const sim_world *world, sim_id id) {
    const char *state = entity_of(world, id).state;
    return state ? state : "";
}

static void run_to_state(sim_world *world, const char *state, int ticks) {
    run_ticks(world, 1);
    while (strcmp(state_of(world, 1), state) != 0) {
        cr_assert_gt(ticks--, 0, "it is in \"%s\", not \"%s\"", state_of(world, 1), state);
        run_ticks(world, 1);
    }
}

static float distance_to(const sim_world *world, float x, float z) {
    sim_vec3 at = entity_of(world, 1).position;
    return hypotf(at.x - x, at.z - z);
}

static sim_world *maze_with_quarry_at(const char *place) {
    return world_of(
        formatted("'terrain': {'size': 60}, 'props': [{'at': [30, 40], 'size': [50, 4, 1]}],"
                  "'players': [{'at': [30, 10], 'bot': 'hunter'}],"
                  "'creatures': [{'species': 'sentry', 'at': %s}]",
                  place));
}

Test(bots, search_the_same_wherever_the_quarry_hides_until_they_sense_it) {
    sim_world *west = maze_with_quarry_at("[22, 42]"), *east = maze_with_quarry_at("[38, 42]");
    size_t known = 0, also_known = 0;
    while (known + also_known == 0) {
        cr_assert_lt(sim_world_tick(west), 3000);
        run_ticks(west, 1);
        run_ticks(east, 1);
        sim_entity one = entity_of(west, 1), other = entity_of(east, 1);
        cr_assert(one.position.x == other.position.x && one.position.z == other.position.z &&
                  one.yaw == other.yaw);
        sim_percept percept = {.size = sizeof percept};
        sim_world_percepts(west, 1, &percept, 1, &known, NULL);
        sim_world_percepts(east, 1, &percept, 1, &also_known, NULL);
    }
    cr_assert_gt(sim_world_tick(west), 100);
    cr_assert_eq(run_until(west, "died", 3000).id, 2);
    cr_assert_eq(run_until(east, "died", 3000).id, 2);
}

/* The share of its shots that hit in 20 s. */
static double accuracy(const char *keys, double skill) {
    sim_world *world = world_of(formatted(
        "'terrain': {'size': 100}, 'players': [{'at': [50, 10], 'bot': {'skill': %g}}], %s", skill,
        keys));
    run_ticks(world, 600);
    cr_assert_geq(total_of(world, "fired"), 15);
    return (double)total_of(world, "hit") / (double)total_of(world, "fired");
}

#define DUMMY                                                                                      \
    "'species': {'sentry': {'health': 1e6}}, 'creatures': [{'species': 'sentry', 'at': [52, 24]}]"

Test(bots, hit_more_with_more_skill) {
    double poor = accuracy(DUMMY, 0), fair = accuracy(DUMMY, 0.5), best = accuracy(DUMMY, 1);
    cr_assert(poor > 0.2 && poor < 0.9 && fair < best && poor < best && best > 0.95, "%g %g %g",
              poor, fair, best);
}

Test(bots, aim_through_the_crosshair) {
    cr_assert_gt(accuracy("'camera': {'shoulder': 1.5}," DUMMY, 1), 0.9);
}

Test(bots, lead_a_slow_round_and_hold_over_for_its_drop) {
    /* It flies for most of a second, in which the target goes 2 m and it falls 3 m. */
    cr_assert_gt(accuracy("'weapons': {'rifle': {'round': {'muzzle_velocity': 40, 'twist': 0},"
                          "  'zero_range': 10, 'recoil': 0, 'impulse': 0}},"
                          "'species': {'player': {'weapon': 'rifle', 'speed': 0, 'run_speed': 0,"
                          "  'sneak_speed': 0}, 'walker': {'health': 1e6, 'speed': 2.5}},"
                          "'creatures': [{'species': 'walker', 'at': [25, 40], 'yaw': 90,"
                          "  'goal': [95, 40]}]",
                          1),
                 0.6);
}

Test(bots, use_the_blade_when_out_of_rounds) {
    sim_world *world = world_of("'terrain': {'size': 40},"
                                "'weapons': {'gun': {'magazine': 1, 'ammo': 0, 'damage': 1}},"
                                "'players': [{'at': [20, 5], 'bot': 'hunter'}],"
                                "'creatures': [{'species': 'sentry', 'at': [20, 25]}]");
    cr_assert_eq(run_until(world, "died", 600).id, 2);
    cr_assert_eq(total_of(world, "fired"), 1);
}

Test(bots, kick_in_a_crowd) {
    sim_world *world = world_of("'terrain': {'size': 8}, 'species': {'spawn': {'health': 1e4}},"
                                "'players': [{'at': [4, 4], 'bot': 'hunter'}], 'creatures': "
                                "[{'species': 'spawn', 'count': 6}]");
    cr_assert_eq(run_until(world, "kicked", 300).id, 1);
}

static void wound(sim_world *world, float amount) {
    give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = 1, .amount = amount));
}

Test(bots, go_back_for_a_medkit_once_they_need_it) {
    sim_world *world = world_of("'terrain': {'size': 40},"
                                "'players': [{'at': [20, 5], 'bot': 'hunter', 'goal': [20, 35]}],"
                                "'things': [{'species': 'medkit', 'at': [26, 15]}]");
    run_to_state(world, "wait", 250);
    wound(world, 30);
    run_until(world, "took", 200);
    cr_assert_eq(entity_of(world, 1).health, 100);
}

Test(bots, leave_a_medkit_that_is_near_by_eye_and_far_on_foot) {
    sim_world *world =
        world_of("'terrain': {'size': 100}, 'props': [{'at': [45, 50], 'size': [90, 1.2, 1]}],"
                 "'players': [{'at': [5, 30], 'bot': 'hunter', 'goal': [5, 48]}],"
                 "'things': [{'species': 'medkit', 'at': [5, 62]}]");
    wound(world, 30);
    run_to_state(world, "wait", 150);
    sim_percept percept = {.size = sizeof percept};
    size_t known;
    sim_world_percepts(world, 1, &percept, 1, &known, NULL);
    cr_assert(known == 1 && percept.id == 2);
    run_ticks(world, 200);
    cr_assert_lt(distance_to(world, 5, 48), 1);
}

Test(bots, retreat_out_of_sight_when_badly_hurt) {
    sim_world *world = world_of(
        "'terrain': {'size': 60}, 'props': [{'at': [30, 22], 'size': [16, 4, 1]}],"
        "'players': [{'at': [30, 26], 'bot': 'hunter'}, {'at': [30, 40], 'team': 'other'}]");
    wound(world, 90);
    run_to_state(world, "retreat", 30);
    run_ticks(world, 60);
    cr_assert_gt(distance_to(world, 30, 40), 17);
}

Test(bots, spare_their_own_team_and_hunt_the_others) {
    sim_world *world = world_of("'terrain': {'size': 40}, 'players': ["
                                "{'at': [20, 5], 'team': 'a', 'bot': {'skill': 1}},"
                                "{'at': [14, 15], 'team': 'a'}, {'at': [26, 25], 'team': 'b'}]");
    cr_assert_eq(run_until(world, "died", 200).id, 3);
    run_ticks(world, 200);
    cr_assert_eq(entity_of(world, 2).health, 100);
}

Test(bots, jump_between_platforms_to_their_goal) {
    const char *settings[] = {
        "creatures=[]",
        "expect=[]",
        "species.player.navigation=navmesh",
        "species.player.drop=2.5",
        "players=[{\"at\": [3, 2, 7], \"goal\": [34, 1, 10], \"bot\": \"hunter\"}]",
        NULL};
    sim_world *world = world_in(level_at(SOURCE_DIR "/scenarios/platforms.json", settings), 1);
    run_to_state(world, "wait", 450);
    cr_assert_lt(distance_to(world, 34, 10), 1);
    cr_assert_geq(total_of(world, "jumped"), 2);
}

Test(bots, chase_the_last_footing_of_a_quarry_that_is_in_the_air) {
    sim_world *world = world_of(
        "'terrain': {'size': 40, 'sea_level': 0.5},"
        "'props': [{'at': [12, 20], 'size': [24, 2, 6]}, {'at': [33, 20], 'size': [13, 2, 6]}],"
        "'species': {'player': {'weapon': 'machete', 'navigation': 'navmesh'}},"
        "'players': [{'at': [1, 2, 20], 'yaw': 90, 'bot': 'hunter'},"
        "{'at': [20, 2, 20], 'yaw': 90, 'team': 'other', 'script': [{'move': [0, 1]},"
        "  {'tick': 28, 'jump': true}, {'tick': 70, 'move': [0, 0]}]}]");
    int over_the_gap = 0;
    for (int tick = 0; tick < 70; tick++) {
        run_ticks(world, 1);
        sim_entity quarry = entity_of(world, 2);
        if (quarry.grounded || quarry.position.x < 24.5f || quarry.position.x > 26.5f) continue;
        sim_vec3 end;
        size_t turns;
        cr_assert_eq(sim_world_path(world, 1, &end, 1, &turns, NULL), SIM_OK);
        cr_assert(turns == 1 && end.x < 24.4f && fabsf(end.y - 2) < 0.01f);
        over_the_gap++;
    }
    cr_assert_gt(over_the_gap, 10);
    cr_assert_eq(run_until(world, "hit", 200).target, 2);
}

Test(bots, pass_objectives_in_order) {
    sim_world *world =
        world_of("'terrain': {'size': 30}, 'players': [{'at': [5, 5], 'bot': 'hunter',"
                 "'via': [[25, 5], [25, 25]], 'goal': [5, 6]}]");
    run_ticks(world, 1);
    sim_vec3 next;
    size_t turns;
    cr_assert_eq(sim_world_path(world, 1, &next, 1, &turns, NULL), SIM_OK);
    cr_assert(turns == 1 && next.x == 25 && next.z == 5);
    run_ticks(world, 144);
    cr_assert_lt(distance_to(world, 25, 5), 2);
    run_ticks(world, 145);
    cr_assert_lt(distance_to(world, 25, 25), 2);
    run_to_state(world, "wait", 250);
    cr_assert_lt(distance_to(world, 5, 6), 1);
}

static bool is_seen_on_the_way(const char *avoid) {
    sim_world *world = world_of(formatted(
        "'terrain': {'size': 80}, 'species': {'sentry': {'senses': {'sight': {'range': 18}}}},"
        "'players': [{'at': [10, 40], 'yaw': 90, 'goal': [70, 40], 'bot': {'avoid': %s}}],"
        "'creatures': [{'species': 'sentry', 'at': [40, 32]}]",
        avoid));
    size_t known = 0;
    while (known == 0 && distance_to(world, 70, 40) > 1) {
        cr_assert_lt(sim_world_tick(world), 1200);
        run_ticks(world, 1);
        sim_world_percepts(world, 2, &(sim_percept){.size = sizeof(sim_percept)}, 1, &known, NULL);
    }
    return known > 0;
}

Test(bots, sneak_round_a_view_cone) {
    cr_assert(is_seen_on_the_way("null"));
    cr_assert_not(is_seen_on_the_way("'sentry'"));
}

Test(bots, report_being_stuck_in_a_pen) {
    sim_world *world = world_of(
        "'terrain': {'size': 20, 'sea_level': 0.5}, 'props': [{'at': [10, 10], 'size': [2, 2, 2]}],"
        "'players': [{'at': [10, 2, 10], 'bot': 'hunter'}]");
    cr_assert_eq(run_until(world, "stuck", 1000).id, 1);
}

Test(bots, yield_to_a_person_and_take_over_again_at_a_goal) {
    sim_world *world =
        world_of("'terrain': {'size': 40}, 'players': [{'at': [5, 5], 'bot': 'hunter'}]");
    run_ticks(world, 30);
    cr_assert_str_eq(state_of(world, 1), "explore");
    give(world, COMMAND(.kind = SIM_COMMAND_LOOK, .id = 1, .yaw = 1));
    sim_vec3 left = entity_of(world, 1).position;
    run_ticks(world, 30);
    cr_assert_str_eq(state_of(world, 1), "");
    cr_assert_eq(distance_to(world, left.x, left.z), 0);
    give(world, COMMAND(.kind = SIM_COMMAND_GOAL, .id = 1, .position = {30, 0, 30}));
    while (distance_to(world, 30, 30) > 1) {
        run_ticks(world, 1);
        cr_assert_str_eq(state_of(world, 1), "advance");
    }
}

Test(bots, wait_for_a_script_to_end) {
    sim_world *world =
        world_of("'terrain': {'size': 40}, 'players': [{'at': [5, 5], 'bot': 'hunter',"
                 "'script': [{'tick': 20, 'yaw': 45}]}]");
    run_ticks(world, 21);
    cr_assert_eq(distance_to(world, 5, 5), 0);
    run_ticks(world, 20);
    cr_assert_gt(distance_to(world, 5, 5), 1);
}

Test(bots, finish_the_arena_and_so_does_a_fork_from_the_middle) {
    sim_world *world = world_in(shipped_level("arena.json", NULL), 1), *fork;
    run_until(world, "hit", 3000);
    cr_assert_eq(sim_world_fork(world, &fork, NULL), SIM_OK);
    while (!sim_world_outcome(world)) {
        cr_assert_lt(sim_world_tick(world), 9000);
        run_ticks(world, 1);
        cr_assert_eq(sim_world_step(fork, NULL), SIM_OK);
    }
    cr_assert_eq(sim_world_hash(fork), sim_world_hash(world));
    sim_world_destroy(fork);
    cr_assert_str_eq(sim_world_outcome(world), "won");
    cr_assert_eq(total_of(world, "stuck"), 0);
}
