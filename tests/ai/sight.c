#include "../support/cases.h"
#include "../support/files.h"
#include "../support/worlds.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <string.h>

static sim_witness witness;

static sim_world *watched(sim_id id, const char *keys) {
    sim_world *world = world_of(formatted("'terrain': {'size': 40}, %s", keys));
    witness = (sim_witness){.id = id};
    world->ai.witness = &witness;
    return world;
}

static const sim_testimony *testimony_on(sim_id target) {
    const sim_sensing *sensing = &witness.senses[SIM_SENSE_SIGHT];
    for (uint32_t i = 0; i < sensing->count; i++)
        if (sensing->testimonies[i].target == target) return &sensing->testimonies[i];
    cr_assert_fail("no testimony on %u", target);
    return NULL;
}

/* The first of what it remembers; its id is 0 if there is nothing. */
static sim_percept percept_of(const sim_world *world, sim_id id) {
    sim_percept percept = {.size = sizeof percept};
    size_t count;
    cr_assert_eq(sim_world_percepts(world, id, &percept, 1, &count, NULL), SIM_OK);
    return percept;
}

/* Why entity 2 sees or misses entity 1. */
static const char *verdict(const char *keys) {
    sim_world *world = watched(2, keys);
    run_ticks(world, 12);
    cr_assert_eq(testimony_on(1)->sensed, percept_of(world, 2).id == 1);
    cr_assert_eq(testimony_on(1)->sensed, total_of(world, "saw") > 0);
    return testimony_on(1)->reason;
}

Test(sight, does_not_slip_through_the_seam_where_two_blocks_touch) {
    const char *keys = "'players': [{'at': [25, 25]}],"
                       "'creatures': [{'species': 'sentry', 'at': [15, 15], 'yaw': 45}],"
                       "'props': [{'at': [19, 21], 'size': [2, 3, 2]},"
                       "          {'at': [%s, 19], 'size': [2, 3, 2]}]";
    cr_assert_str_eq(verdict(formatted(keys, "21")), "blocked");
    cr_assert_str_neq(verdict(formatted(keys, "21.5")), "blocked");
}

Test(sight, does_not_reach_the_floor_below) {
    const char *keys =
        "'players': [{'at': [20, 24]}], 'creatures': [{'species': 'sentry', 'at': [20, 2.2, 16]}],"
        "'props': [{'at': [2, 2]}, {'at': [20, 2, 16], 'size': [8, 0.2, %d]}]";
    cr_assert_str_eq(verdict(formatted(keys, 20)), "blocked");
    cr_assert_eq(testimony_on(1)->blocker, 1);
    cr_assert_str_eq(verdict(formatted(keys, 2)), "head");
}

static const char *verdict_on(const char *player, const char *sight, const char *more) {
    return verdict(formatted("'players': [{'at': [20, 25], %s}],"
                             "'species': {'sentry': {'senses': {'sight': {%s}}}},"
                             "'creatures': [{'species': 'sentry', 'at': [20, 5]}], %s",
                             player, sight, more));
}

Test(sight, passes_a_window_and_not_a_curtain) {
    const char *pane = "'props': [{'at': [20, 20], 'size': [8, 3, 0.1], 'material': '%s'}]";
    cr_assert_str_eq(verdict_on("", "", formatted(pane, "glass")), "head");
    cr_assert_str_eq(verdict_on("", "", formatted(pane, "curtain")), "blocked");
}

Test(sight, tries_points_that_turn_with_the_target) {
    const char *corner = "'props': [{'at': [17.1, 24], 'size': [6, 3, 0.3]}]";
    cr_assert_str_eq(verdict_on("'yaw': 0", "", corner), "left_arm");
    cr_assert_str_eq(verdict_on("'yaw': 180", "", corner), "right_arm");
    const char *sign = "'props': [{'at': [20, 0.5, 24], 'size': [6, 3, 0.3]}]";
    cr_assert_str_eq(verdict_on("", "", sign), "left_leg");
    cr_assert_str_eq(verdict_on("", "'points': 4", sign), "blocked");
}

Test(sight, says_why_it_missed) {
    cr_assert_str_eq(verdict_on("", "'range': 19", ""), "out_of_range");
    cr_assert_float_eq(testimony_on(1)->readings.values[0], 19.8, 0.1);
    cr_assert_str_eq(verdict_on("", "'cone': 0", ""), "outside_cone");
    cr_assert_str_eq(verdict_on("", "'recognition': 1", ""), "recognising");
    cr_assert_str_eq(verdict_on("", "'fair': true", ""), "unfair");
    cr_assert_str_eq(verdict_on("", "'range': 0, 'sweep': {'distance': 20}", ""), "sweep");
    cr_assert_str_eq(verdict_on("", "'range': 0, 'sweep': {'distance': 19}", ""), "out_of_range");
}

Test(sight, is_fair_by_a_players_camera_if_she_has_one) {
    const char *fair = "'fair': true", *camera = "'camera': {'fov': 30}";
    cr_assert_str_eq(verdict_on("'yaw': 130", fair, ""), "head");
    cr_assert_str_eq(verdict_on("'yaw': 130", fair, camera), "unfair");
    cr_assert_str_eq(verdict_on("'yaw': 170", fair, camera), "head");
}

/* The testimony looks at each target alone, and so checks the grid and the batches. */
Test(sight, misses_nothing_in_plain_view_unless_attention_runs_out) {
    for (int attention = 1; attention <= 1000; attention *= 1000) {
        const sim_level *level = level_of(
            formatted("'terrain': {'size': 40}, 'props': [{'at': [20, 20], 'size': [9, 1.5, 1]}],"
                      "'species': {'sentry': {'memory': {'size': 16}, 'senses': {'sight':"
                      "  {'range': 4, 'cone': 100, 'rate': 30, 'attention': %d}}}},"
                      "'creatures': [{'species': 'sentry', 'count': 300}]",
                      attention));
        sim_world *world = world_in(level, 1);
        world->ai.witness = &witness;
        int seen = 0, missed = 0;
        for (int i = 0; i < test_cases() / 4; i++) {
            witness.id = (sim_id)(i % 300 + 1);
            cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
            const sim_sensing *sensing = &witness.senses[SIM_SENSE_SIGHT];
            for (uint32_t j = 0; j < sensing->count; j++) {
                seen += sensing->testimonies[j].sensed;
                missed += !strcmp(sensing->testimonies[j].reason, "beyond_attention");
            }
        }
        cr_assert(seen > 0 && (missed > 0) == (attention == 1), "%d and %d", seen, missed);
    }
}

Test(memory, keeps_a_fruit_that_is_there_but_beyond_attention) {
    sim_world *world = watched(
        2, "'food': [{'at': [20, 25]}], 'creatures': [{'species': 'sentry', 'at': [20, 5]}],"
           "'species': {'sentry': {'senses': {'sight': {'attention': 1}, 'notices': ['food']}}}");
    run_ticks(world, 12);
    sim_rules_spawn(&world->rules, world->entities.species[0], (sim_vec3){20, 0, 10});
    run_ticks(world, 12);
    cr_assert_str_eq(testimony_on(1)->reason, "beyond_attention");
    cr_assert(percept_of(world, 2).id == 1 && total_of(world, "forgot") == 0);
    world->entities.position[0] = (sim_vec3){20, 0, 1};
    sim_entities_stir(&world->entities, 0);
    cr_assert_eq(run_until(world, "forgot", 7).target, 1);
}

Test(memory, keeps_a_ghost_whose_place_is_out_of_view) {
    sim_world *world = watched(
        2, "'food': [{'at': [20, 25]}], 'creatures': [{'species': 'sentry', 'at': [20, 5]}],"
           "'props': [{'at': [10, 7], 'size': [4, 3, 1]}],"
           "'species': {'sentry': {'senses': {'notices': ['food']}}}");
    run_ticks(world, 12);
    world->entities.position[0] = (sim_vec3){20, 0, 1};
    sim_entities_stir(&world->entities, 0);
    world->entities.position[1] = world->entities.last_position[1] = (sim_vec3){10, 0, 5};
    run_ticks(world, 12);
    cr_assert_eq(percept_of(world, 2).position.z, 25);
}

Test(memory, of_a_body_has_its_heading_and_fades) {
    sim_world *world = watched(
        2, "'players': [{'at': [20, 14], 'script': [{'move': [0, 1]}]}],"
           "'species': {'sentry': {'memory': {'span': 4}, 'senses': {'sight': {'range': 10}}}},"
           "'creatures': [{'species': 'sentry', 'at': [20, 5]}]");
    run_ticks(world, 68);
    const sim_memory *memory = sim_ai_recall(&world->ai, 1).entries;
    cr_assert(memory->facing.z == 1 && fabsf(memory->heading.z - 4) < 0.01f);
    sim_percept percept = percept_of(world, 2);
    float age = (float)(68 - percept.tick) / 30;
    cr_assert_str_eq(percept.sense, "sight");
    cr_assert_float_eq(percept.doubt, 4 * age, 0.01);
    cr_assert_float_eq(percept.strength, 1 - age / 4, 0.01);
}

Test(memory, is_sure_of_less_as_time_passes) {
    const char *limits[] = {"'strength': 0.5", "'doubt': 8"};
    for (size_t i = 0; i < 2; i++) {
        sim_world *world = world_of(formatted(
            "'terrain': {'size': 40}, 'players': [{'at': [20, 14], 'script': [{'move': [0, 1]}]}],"
            "'species': {'sentry': {'brain': 'b', 'memory': {'span': 4},"
            "                       'senses': {'sight': {'range': 10}}}},"
            "'brains': {'b': {'states': {"
            "  'wait': {'transitions': [{'when': {'is': 'sees', 'what': 'player'}, 'to': 'sure'}]},"
            "  'sure': {'exit': {'action': 'emit', 'event': 'doubted'}, 'transitions': [{'to':"
            "    'wait', 'when': {'is': 'sure_of', 'what': 'player', %s, 'not': true}}]}}}},"
            "'creatures': [{'species': 'sentry', 'at': [20, 5]}]",
            limits[i]));
        uint64_t tick = run_until(world, "doubted", 100).tick;
        cr_assert(tick > 60 && tick < 80);
    }
}
