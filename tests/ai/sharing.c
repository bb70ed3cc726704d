/* Creatures with one goal share the cost of their routes. */
#include "ai/going/sharing.h"

#include "../support/files.h"
#include "../support/worlds.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <stdlib.h>

enum { COUNT = 150, MOST_POINTS = 40 };

/* Three walls wind the way from north to south, among pillars. */
static sim_level *maze_of(const char *algo, const char *creatures) {
    const char *pillars = "";
    for (int i = 0; i < 40; i++)
        pillars = formatted("%s, {'at': [%d, %d], 'size': [2, 3, 2]}", pillars, 7 + i * 37 % 114,
                            40 + i % 2 * 32 + i * 7 % 16);
    return level_of(formatted(
        "'terrain': {'size': 128}, 'props': [{'at': [55, 32], 'size': [110, 3, 1]},"
        "{'at': [73, 64], 'size': [110, 3, 1]}, {'at': [55, 96], 'size': [110, 3, 1]} %s],"
        "'species': {'walker': {'navigation': '%s'}}, 'creatures': [%s]",
        pillars, algo, creatures));
}

static const char *walkers_in(const char *area) {
    return formatted("{'species': 'walker', 'count': %d, 'area': %s, 'goal': [20, 120]}", COUNT,
                     area);
}

/* Asserts that the mover walks each leg. */
static float length_of_route(sim_world *world, sim_id id) {
    sim_vec3 points[MOST_POINTS], at = entity_of(world, id).position;
    size_t count;
    cr_assert_eq(sim_world_path(world, id, points, MOST_POINTS, &count, NULL), SIM_OK);
    cr_assert_gt(count, 0);
    float length = 0;
    for (size_t i = 0; i < count; at = points[i++]) {
        cr_assert(sim_mover_reaches(world->ai.in.scene,
                                    &sim_traits_of(&world->entities, 0)->profile, at, points[i],
                                    i + 1 < count ? 0 : 1));
        length += sim_vec3_distance(at, points[i]);
    }
    return length;
}

/* Answers every request, with nobody moving meanwhile. */
static void route_all(sim_world *world, sim_vec3 goal, float spread) {
    for (uint32_t slot = 0; slot < COUNT; slot++)
        *sim_ai_route(&world->ai, slot) =
            (sim_route){.status = SIM_ROUTE_WAITING,
                        .to = {goal.x + spread * (float)(slot % 7) / 7, 0,
                               goal.z + spread * (float)(slot % 5) / 5},
                        .within = 1};
    for (int tick = 0; tick < 24; tick++)
        cr_assert_eq(sim_ai_find_routes(&world->ai, NULL), SIM_OK);
}

/* Returns what all of the routes cost, in single searches. */
static double cost_of(const char *algo, const char *area, float spread) {
    sim_level *level = maze_of(algo, walkers_in(area));
    sim_world *world = world_in(level, 1);
    sim_pathfinder *finder = finder_in(level, "walker", NULL);
    run_ticks(world, 1);
    world->ai.sharing->expanded = 0;
    route_all(world, (sim_vec3){40.5f, 0, 116.5f}, spread);
    double alone = 0, shared_length = 0, own_length = 0;
    for (sim_id id = 1; id <= COUNT; id++) {
        sim_path own =
            path_of(finder, entity_of(world, id).position, sim_ai_route(&world->ai, id - 1)->to);
        double length = length_of_route(world, id);
        cr_assert_lt(length, 1.1 * (double)own.length, "%s", algo);
        alone += (double)own.expanded;
        shared_length += length;
        own_length += (double)own.length;
    }
    cr_assert_lt(shared_length, 1.02 * own_length, "%s", algo);
    double cost = (double)world->ai.sharing->expanded / (alone / COUNT);
    cr_log_info("%s from %s: %.1f searches for %d, and %.3f times the length", algo, area, cost,
                COUNT, shared_length / own_length);
    return cost;
}

Test(sharing, a_scattered_crowd_costs_about_one_search) {
    cr_expect_lt(cost_of("weighted", "[2, 2, 126, 60]", 0), 2);
    cr_expect_lt(cost_of("astar", "[2, 2, 126, 60]", 0), 2);
}

Test(sharing, so_does_one_whose_goals_are_nearly_the_same) {
    cr_expect_lt(cost_of("weighted", "[2, 2, 126, 60]", 3), 2);
}

Test(sharing, on_a_navmesh_those_who_stand_together_cost_one_search) {
    cr_expect_lt(cost_of("navmesh", "[8, 8, 24, 24]", 0), 8);
    cr_expect_lt(cost_of("navmesh", "[8, 8, 24, 24]", 3), 8);
}

static void send_all(sim_world *world, int tick) {
    for (sim_id id = 1; id <= COUNT; id++)
        give(world, COMMAND(.kind = SIM_COMMAND_GOAL, .id = id,
                            .position = {(float)(10 + tick / 8 % 2 * 60 + (int)id % 3), 0, 120}));
}

Test(sharing, a_restored_world_has_no_watershed_and_does_just_the_same) {
    sim_level *level = maze_of("weighted", walkers_in("[2, 2, 126, 90]"));
    sim_world *world = world_in(level, 1);
    int64_t afresh = 0;
    for (int tick = 0; tick < 20; tick++) {
        send_all(world, tick);
        sim_world *fresh = world_in(level, 2);
        size_t size = sim_world_snapshot_size(world);
        void *bytes = malloc(size);
        cr_assert_eq(sim_world_save(world, bytes, size, NULL), SIM_OK);
        cr_assert_eq(sim_world_restore(fresh, bytes, size, NULL), SIM_OK);
        free(bytes);
        run_ticks(world, 1);
        run_ticks(fresh, 1);
        cr_assert_eq(sim_world_hash(fresh), sim_world_hash(world), "tick %d", tick);
        afresh += (int64_t)fresh->ai.sharing->expanded;
    }
    cr_assert_gt(afresh, 2 * (int64_t)world->ai.sharing->expanded, "nothing was kept");
}
