#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <string.h>

/* The player walks south from z = 10 at 4 m/s, toward a gate at z = 20 and a sentry beyond it. */
static sim_world *gate_yard(const char *door, const char *cues, const char *triggers) {
    return world_of(formatted(
        "'terrain': {'size': 60}, 'props': [{'name': 'gate', 'door': '%s', 'at': [20, 20], 'size': "
        "[6, 3, 0.2]}],"
        "'players': [{'at': [20, 10], 'script': [{'tick': 0, 'move': [0, 1]}%s]}],"
        "'creatures': [{'species': 'sentry', 'at': [20, 50], 'yaw': 180}], 'triggers': [%s],"
        "'species': {'sentry': {'senses': {'hearing': {'threshold': 1}}}},"
        "'expect': [{'event': 'opened', 'who': 'gate'}]",
        door, cues, triggers));
}

Test(doors, block_walking_sight_sound_and_bullets_only_while_closed) {
    for (uint64_t open = 0; open < 2; open++) {
        sim_world *world = gate_yard(open ? "open" : "closed", ", {'tick': 1, 'fire': true}", "");
        run_ticks(world, 120);
        cr_assert_eq(entity_of(world, 1).position.z > 19.51f, open);
        cr_assert(total_of(world, "saw") == open && total_of(world, "hit") == open &&
                  total_of(world, "heard") == open);
    }
}

Test(triggers, entering_an_area_opens_a_door_and_leaving_closes_it) {
    sim_world *world =
        gate_yard("closed", "",
                  "{'name': 'mat', 'who': 'player', 'area': [15, 15.9, 25, 23.9], 'open': 'gate'},"
                  "{'area': [15, 0, 25, 23.9], 'at_most': 0, 'close': 'gate'}");
    sim_event fired = run_until(world, "triggered", 100);
    cr_assert(fired.tick == 44 && fired.id == 0 && fired.target == 1 && !fired.species &&
              !strcmp(fired.name, "mat"));
    sim_expectation opened = {.size = sizeof opened};
    cr_assert(sim_world_expectation(world, 0, &opened) && opened.met && opened.tick == 44);
    cr_assert_eq(run_until(world, "closed", 100).tick, 104);
}

Test(triggers, count_events_and_repeat_only_if_asked) {
    const char *shots = ", {'tick': 0, 'yaw': 90, 'fire': true}, {'tick': 20, 'fire': true}, "
                        "{'tick': 40, 'fire': true}, {'tick': 60, 'fire': true}";
    for (uint64_t repeat = 0; repeat < 2; repeat++) {
        sim_world *world = gate_yard(
            "closed", shots,
            formatted(
                "{'event': 'fired', 'who': 'player', 'at_least': 2, 'open': 'gate', 'repeat': %s}",
                repeat ? "true" : "false"));
        cr_assert_eq(run_until(world, "opened", 30).tick, 20);
        run_ticks(world, 60);
        cr_assert_eq(total_of(world, "triggered"), 1 + repeat);
    }
}

Test(triggers, a_count_of_the_living_closes_a_door) {
    sim_world *world = gate_yard("open", ", {'tick': 1, 'fire': true}, {'tick': 20, 'fire': true}",
                                 "{'who': 'sentry', 'at_most': 0, 'close': 'gate'}");
    cr_assert_eq(run_until(world, "closed", 30).tick, 20);
}

Test(doors, wait_for_the_way_to_be_clear) {
    sim_world *world = gate_yard("open", "", "{'area': [15, 20, 25, 21], 'close': 'gate'}");
    run_until(world, "triggered", 100);
    cr_assert_eq(total_of(world, "closed"), 0);
    run_until(world, "closed", 10);
    cr_assert_gt(entity_of(world, 1).position.z, 20.48f);
}

Test(doors, a_trapdoor_drops_whoever_stands_on_it) {
    sim_world *world = world_of("'terrain': {'size': 20}, 'props': [{'name': 'trap', 'door': "
                                "'closed', 'at': [10, 3, 10], 'size': [4, 0.2, 4]}],"
                                "'players': [{'at': [10, 3.2, 10], 'script': [{'tick': 9, 'fire': "
                                "true}]}], 'triggers': [{'event': 'fired', 'open': 'trap'}]");
    run_until(world, "opened", 20);
    cr_assert_gt(entity_of(world, 1).position.y, 3.19f);
    run_ticks(world, 40);
    cr_assert_eq(entity_of(world, 1).position.y, 0);
}

Test(doors, a_trapdoor_over_nothing_leaves_her_on_the_floor_beside_it) {
    sim_world *world =
        world_of("'terrain': null, 'props': [{'name': 'trap', 'door': 'closed', 'at': [10, 3, 10], "
                 "'size': [4, 0.2, 4]}, {'at': [14, 3, 10], 'size': [4, 0.2, 4]}], 'players': "
                 "[{'at': [10, 3.2, 10], 'script': [{'tick': 9, 'fire': true}]}], 'triggers': "
                 "[{'event': 'fired', 'open': 'trap'}]");
    run_until(world, "opened", 20);
    run_ticks(world, 2);
    sim_entity her = entity_of(world, 1);
    cr_assert(her.grounded && her.position.x >= 12 && her.position.y > 3.19f);
}

static const char *refusal(const char *keys) {
    static sim_error err;
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.text = formatted("{\"format\": 1, %s}", keys);
    sim_level *level;
    cr_assert_eq(sim_level_create(&def, &level, &err), SIM_ERR_INVALID);
    return err.message;
}

Test(triggers, mistakes_are_named) {
    cr_assert_not_null(
        strstr(refusal("\"props\": [{\"door\": \"open\", \"at\": [1, 1]}]"), "needs a \"name\""));
    cr_assert_not_null(
        strstr(refusal("\"props\": [{\"name\": \"gate\", \"door\": \"open\", \"at\": [1, 1]}],"
                       "\"triggers\": [{\"event\": \"died\", \"open\": \"gaet\"}]"),
               "did you mean \"gate\""));
    cr_assert_not_null(
        strstr(refusal("\"triggers\": [{\"who\": \"player\"}]"), "expected \"area\""));
    cr_assert_not_null(
        strstr(refusal("\"triggers\": [{\"at_least\": 3, \"at_most\": 2}]"), "never fire"));
    cr_assert_not_null(
        strstr(refusal("\"spawners\": [{\"name\": \"raid\", \"species\": \"egg\", \"at\": [1, 1]}],"
                       "\"triggers\": [{\"event\": \"died\", \"start\": \"riad\"}]"),
               "did you mean \"raid\""));
    cr_assert_not_null(strstr(refusal("\"triggers\": [{\"event\": \"caption\"}]"), "cannot wait"));
    cr_assert_not_null(strstr(
        refusal("\"species\": {\"egg\": {\"remarks\": {\"lines\": [\"Hi\"]}}}"), "only a player"));
}
