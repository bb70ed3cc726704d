#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

#define YARD "'terrain': {'size': 60},"

static void assert_refused(sim_world *world, const sim_command *command, const char *reason) {
    uint64_t before = sim_world_hash(world);
    sim_error err = {0};
    cr_assert_neq(sim_world_command(world, command, &err), SIM_OK);
    cr_assert_not_null(strstr(err.message, reason), "%s", err.message);
    cr_assert_eq(sim_world_hash(world), before);
}

Test(commands, a_spawned_walker_follows_a_goal_round_a_wall) {
    sim_world *world =
        world_of(YARD "'props': [{'shape': 'box', 'at': [20, 20], 'size': [1, 3, 20]}]");
    sim_id id = 0;
    give(world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "walker", .position = {10, 9, 20},
                        .on_terrain = true, .spawned = &id));
    give(world, COMMAND(.kind = SIM_COMMAND_GOAL, .id = id, .position = {30, 0, 20}));
    run_ticks(world, 1);
    sim_vec3 points[8];
    size_t count;
    cr_assert_eq(sim_world_path(world, id, points, 8, &count, NULL), SIM_OK);
    cr_assert(count >= 2 && count <= 8 && fabsf(points[0].z - 20) > 9 && points[count - 1].x == 30);
    cr_assert_eq(run_until(world, "arrived", 400).id, id);
}

Test(commands, spawning_needs_a_species_a_free_place_and_capacity) {
    sim_world *world =
        world_of(YARD "'capacity': 2, 'players': [{'at': [5, 5]}], 'props': [{'at': [20, 20]}]");
    assert_refused(world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "dragon"), "no species");
    assert_refused(world,
                   COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "walker", .position = {5, 0, 5.5f}),
                   "taken");
    assert_refused(world,
                   COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "walker", .position = {20, 0, 20}),
                   "inside a prop");
    assert_refused(world,
                   COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "walker", .position = {NAN, 0, 9}),
                   "expected an x");
    give(world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "fruit", .position = {5, 0, 5}));
    assert_refused(
        world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "fruit", .position = {9, 0, 9}), "full");
}

Test(commands, damage_is_reported_by_the_next_step_and_removal_is_no_death) {
    sim_world *world = world_of(
        YARD "'players': [{'at': [5, 5]}], 'creatures': [{'species': 'walker', 'count': 2}]");
    give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = 2, .amount = 60));
    cr_assert_eq(entity_of(world, 2).health, 40);
    give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = 2, .amount = 60, .by = 1));
    give(world, COMMAND(.kind = SIM_COMMAND_REMOVE, .id = 3));
    assert_refused(world, COMMAND(.kind = SIM_COMMAND_REMOVE, .id = 3), "no entity 3");
    sim_event died = run_until(world, "died", 1);
    cr_assert(died.id == 2 && died.target == 1);
    cr_assert(total_of(world, "died") == 1 && total_of(world, "hit") == 1 &&
              alive(world, "walker") == 0);
}

Test(commands, a_variable_steers_a_brain) {
    sim_world *world =
        world_of(YARD "'species': {'sentry': {'brain': 'b'}}, 'creatures': [{'species': 'sentry'}],"
                      "'brains': {'b': {'variables': {'alert': 0}, 'states': {'tense': {},"
                      "'calm': {'transitions': [{'when': {'is': 'variable', 'name': 'alert', "
                      "'above': 1}, 'to': 'tense'}]}}, 'initial': 'calm'}}");
    run_ticks(world, 5);
    cr_assert_str_eq(entity_of(world, 1).state, "calm");
    assert_refused(world, COMMAND(.kind = SIM_COMMAND_VARIABLE, .id = 1, .name = "alarm"),
                   "no variable");
    give(world, COMMAND(.kind = SIM_COMMAND_VARIABLE, .id = 1, .name = "alert", .amount = 2));
    run_ticks(world, 3);
    cr_assert_str_eq(entity_of(world, 1).state, "tense");
    sim_variable alert = {.size = sizeof alert};
    size_t count;
    cr_assert_eq(sim_world_variables(world, 1, &alert, 1, &count, NULL), SIM_OK);
    cr_assert(count == 1 && alert.value == 2 && strcmp(alert.name, "alert") == 0);
}

Test(commands, a_sound_that_nobody_made_is_heard_and_remembered) {
    sim_world *world = world_of(YARD "'creatures': [{'species': 'spawn', 'at': [30, 30]}]");
    give(world, COMMAND(.kind = SIM_COMMAND_SOUND, .position = {30, 0, 20}, .amount = 101));
    cr_assert_eq(run_until(world, "heard", 1).target, 0);
    sim_percept percepts[2] = {{.size = sizeof(sim_percept)}};
    size_t count;
    cr_assert_eq(sim_world_percepts(world, 1, percepts, 2, &count, NULL), SIM_OK);
    cr_assert(count == 1 && !strcmp(percepts[0].sense, "hearing") && !percepts[0].species &&
              fabsf(percepts[0].position.z - 20) <= 1);
    cr_assert_str_eq(entity_of(world, 1).state, "alarm/flee/start");
}

Test(commands, a_host_driven_body_skips_the_mover_but_is_seen_heard_and_avoided) {
    sim_world *world =
        world_of(YARD "'players': [{'at': [30, 2, 2], 'driver': 'host'}],"
                      "'species': {'sentry': {'senses': {'hearing': {'threshold': 1}}}},"
                      "'creatures': [{'species': 'walker', 'at': [20, 20], 'goal': [40, 20]}, "
                      "{'species': 'sentry', 'at': [30, 14]}]");
    run_ticks(world, 20);
    cr_assert(entity_of(world, 1).position.y == 2 && total_of(world, "heard") == 0);
    assert_refused(world, COMMAND(.kind = SIM_COMMAND_PLACE, .id = 2), "driver");
    for (int tick = 20; tick >= 0; tick--) {
        give(world, COMMAND(.kind = SIM_COMMAND_PLACE, .id = 1,
                            .position = {30, 0, 20 + 0.125f * (float)tick}));
        run_ticks(world, 1);
    }
    cr_assert(entity_of(world, 1).velocity.z == -3.75f && total_of(world, "heard") == 1);
    sim_percept percepts[2] = {{.size = sizeof(sim_percept)}};
    size_t count;
    cr_assert_eq(sim_world_percepts(world, 3, percepts, 2, &count, NULL), SIM_OK);
    const sim_percept *player = &percepts[percepts[0].id != 1];
    cr_assert(count == 2 && player->id == 1 && player->in_sight);
    for (int tick = 0; alive(world, "walker") > 0; tick++, run_ticks(world, 1)) {
        sim_vec3 at = entity_of(world, 2).position;
        cr_assert(tick < 250 && hypotf(at.x - 30, at.z - 20) > 0.79f);
    }
}

Test(commands, a_place_on_the_terrain_cannot_lie_beyond_its_edge) {
    sim_world *world = world_of(YARD "'creatures': [{'species': 'walker', 'at': [5, 5],"
                                     " 'driver': 'host'}]");
    const sim_command_kind kinds[] = {SIM_COMMAND_GOAL, SIM_COMMAND_PLACE, SIM_COMMAND_SOUND,
                                      SIM_COMMAND_SPAWN};
    for (size_t i = 0; i < sizeof kinds / sizeof kinds[0]; i++) {
        sim_command *command = COMMAND(.kind = kinds[i], .id = 1, .name = "walker",
                                       .host_driven = true, .on_terrain = true);
        command->position = (sim_vec3){60.5f, 0, 9};
        assert_refused(world, command, "off the terrain");
        command->position = (sim_vec3){9, 0, -0.5f};
        assert_refused(world, command, "off the terrain");
        command->position = (sim_vec3){60, 0, 0};
        give(world, command);
    }
}

Test(commands, food_takes_no_damage_goal_or_driver_and_a_blow_needs_a_real_attacker) {
    sim_world *world = world_of(YARD "'food': [{'at': [5, 5]}],"
                                     "'creatures': [{'species': 'walker', 'at': [9, 9]}]");
    cr_assert_str_eq(entity_of(world, 1).species, "fruit");
    assert_refused(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = 1, .amount = 1),
                   "takes no damage");
    assert_refused(world, COMMAND(.kind = SIM_COMMAND_GOAL, .id = 1, .position = {7, 0, 7}),
                   "has no brain");
    assert_refused(world,
                   COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "fruit", .position = {7, 0, 7},
                           .host_driven = true),
                   "cannot be host-driven");
    assert_refused(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = 2, .amount = 1, .by = 9),
                   "no entity 9");
}
