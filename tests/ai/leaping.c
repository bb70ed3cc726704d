#include "../support/files.h"
#include "../support/worlds.h"
#include "ai/going/progress.h"
#include "world/world.h"

#include <criterion/criterion.h>

static const sim_vec3 NEAR_EDGE = {10, 5, 9.9f}, FAR_EDGE = {10, 5, 13.1f};

/* Two platforms in the void, 3 m apart. */
static sim_world *chasm(const char *creatures) {
    return world_of(formatted(
        "'terrain': null, 'props': [{'at': [10, 0, 5], 'size': [10, 5, 10]}, {'at': [10, 0, 18], "
        "'size': [10, 5, 10]}], 'species': {'walker': {'speed': 4, 'jump_height': 1}}, "
        "'navigation': {'max_obstacles': 1}, 'creatures': [%s]",
        creatures));
}

static const char *walker(double x, double z, double goal_z) {
    return formatted("{'species': 'walker', 'at': [%g, 5, %g], 'goal': [%g, 5, %g]}", x, z, x,
                     goal_z);
}

/* Stands in for the search: whoever is not across and has no route gets one over the one leap. */
static void step(sim_world *world, int ticks) {
    const sim_entities *entities = &world->entities;
    for (; ticks > 0; ticks--) {
        for (uint32_t slot = 0; slot < entities->clock->count; slot++) {
            sim_route *route = sim_ai_route(&world->ai, slot);
            sim_vec3 goal = entities->places[slot].goal;
            bool north = goal.z > 11.5f;
            if (!entities->places[slot].has_goal || route->status == SIM_ROUTE_WALKING ||
                entities->footing[slot].support != SIM_STANDING ||
                north == (entities->position[slot].z > 11.5f))
                continue;
            route->status = SIM_ROUTE_WALKING;
            route->to = goal;
            sim_progress_set_out(&world->ai, slot);
            route->next = 0;
            route->nearest = FLT_MAX;
            route->turns =
                (sim_turns){.count = 2,
                            .leaps = 2,
                            .at = {north ? NEAR_EDGE : FAR_EDGE, north ? FAR_EDGE : NEAR_EDGE}};
        }
        run_ticks(world, 1);
    }
}

static void step_into_the_air(sim_world *world) {
    for (int tick = 0; tick < 200 && total_of(world, "jumped") == 0; tick++) step(world, 1);
    step(world, 8);
    cr_assert_eq(world->entities.footing[0].support, SIM_LEAPING);
}

Test(leaping, a_creature_leaps_where_its_route_says_and_walks_on) {
    sim_world *world = chasm(walker(7, 3, 20));
    step(world, 240);
    cr_assert_eq(total_of(world, "jumped"), 1);
    cr_assert_eq(total_of(world, "arrived"), 1);
    cr_assert_eq(total_of(world, "stuck"), 0);
}

Test(leaping, nobody_arrives_in_the_air) {
    sim_world *world = chasm(walker(10, 8, 13.2));
    step_into_the_air(world);
    cr_assert_eq(run_until(world, "arrived", 30).position.y, 5);
}

Test(leaping, a_flight_is_finished_when_its_route_is_dropped) {
    sim_world *world = chasm(walker(10, 8, 20));
    step_into_the_air(world);
    while (!entity_of(world, 1).grounded) {
        *sim_ai_route(&world->ai, 0) = (sim_route){0};
        run_ticks(world, 1);
    }
    cr_assert_lt(sim_vec3_distance(entity_of(world, 1).position, FAR_EDGE), 0.01f);
}

Test(leaping, one_that_changes_its_kind_in_the_air_is_put_back) {
    sim_world *world =
        chasm(formatted("%s, {'species': 'egg', 'at': [10, 5, 2]}", walker(10, 8, 20)));
    step_into_the_air(world);
    sim_entities_change_species(&world->entities, 0, world->entities.species[1]);
    sim_ai_awaken(&world->ai, 0);
    run_ticks(world, 1);
    cr_assert_lt(sim_vec3_distance(entity_of(world, 1).position, NEAR_EDGE), 0.02f);
}

Test(leaping, one_that_meets_a_new_obstacle_in_the_air_is_put_back_and_leaps_no_more) {
    sim_world *world = chasm(walker(10, 8, 20));
    step_into_the_air(world);
    sim_error err = {0};
    sim_command wall = {.size = sizeof wall,
                        .kind = SIM_COMMAND_OBSTACLE,
                        .position = {10, 0, 12.3f},
                        .extent = {10, 12, 0.2f}};
    cr_assert_eq(sim_world_command(world, &wall, &err), SIM_OK, "%s", err.message);
    step(world, 150);
    cr_assert_eq(total_of(world, "jumped"), 1);
    cr_assert(entity_of(world, 1).grounded && entity_of(world, 1).position.z <= 10);
}

Test(leaping, it_waits_while_a_body_is_on_the_landing) {
    sim_world *world =
        chasm(formatted("%s, {'species': 'sentry', 'at': [10.3, 5, 13.3]}", walker(10, 8, 20)));
    step(world, 60);
    cr_assert_eq(total_of(world, "jumped"), 0);
    sim_command remove = {.size = sizeof remove, .kind = SIM_COMMAND_REMOVE, .id = 2};
    cr_assert_eq(sim_world_command(world, &remove, NULL), SIM_OK);
    step(world, 240); /* it has begun to back off */
    cr_assert_eq(total_of(world, "arrived"), 1);
}

Test(leaping, a_crowd_crosses_one_at_a_time) {
    const char *crowd = walker(6, 5, 21);
    for (int i = 1; i < 8; i++) crowd = formatted("%s, %s", crowd, walker(6 + i * 1.1, 5, 21));
    sim_world *world = chasm(crowd);
    for (int tick = 0; tick < 600; tick++) {
        step(world, 1);
        int aloft = 0;
        for (uint32_t slot = 0; slot < world->entities.clock->count; slot++)
            aloft += world->entities.footing[slot].support != SIM_STANDING;
        cr_assert_leq(aloft, 1);
    }
    cr_assert_eq(total_of(world, "jumped"), 8);
    cr_assert_eq(total_of(world, "arrived"), 8);
    cr_assert_eq(total_of(world, "stuck"), 0);
}

Test(leaping, of_two_that_face_each_other_across_a_gap_one_gives_way) {
    sim_world *world = chasm(formatted("%s, %s", walker(10, 8, 20), walker(10, 15, 3)));
    step(world, 300);
    cr_assert_eq(total_of(world, "jumped"), 2);
    cr_assert_eq(total_of(world, "arrived"), 2);
}

Test(leaping, a_host_driven_body_does_not_leap) {
    sim_world *world =
        chasm("{'species': 'walker', 'at': [10, 5, 9.9], 'goal': [10, 5, 20], 'driver': 'host'}");
    step(world, 30);
    cr_assert_eq(total_of(world, "jumped"), 0);
}
