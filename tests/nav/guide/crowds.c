/* Many who ask at once. */
#include "../../support/cases.h"
#include "walks.h"
#include "world/world.h"

/* How many of 60 take the farther of two doors in a wall. */
static int by_the_far_door(const char *algo, double congestion) {
    sim_world *world = world_of(
        formatted("'terrain': {'size': 60}, 'props': [{'at': [30, 13.5], 'size': [1, 3, 27]},"
                  "{'at': [30, 36], 'size': [1, 3, 12]}, {'at': [30, 52.5], 'size': [1, 3, 15]}],"
                  "'creatures': [{'species': 'walker', 'count': 60, 'area': [2, 2, 16, 20], "
                  "'goal': [55, 10]}],"
                  "'species': {'walker': {'navigation': {'algo': '%s', 'congestion': %f}}}",
                  algo, congestion));
    run_ticks(world, 5);
    int far = 0;
    for (sim_id id = 1; id <= 60; id++) {
        sim_vec3 points[SIM_MAX_TURNS + 1];
        size_t count = 0;
        cr_assert_eq(sim_world_path(world, id, points, SIM_COUNT(points), &count, NULL), SIM_OK);
        cr_assert_gt(count, 1);
        float farthest = 0;
        for (size_t i = 0; i < count; i++) farthest = sim_max(farthest, points[i].z);
        far += farthest > 41;
    }
    return far;
}

Test(crowds, spread_over_two_doors_only_if_they_weigh_congestion) {
    const char *const algos[] = {"astar", "roadmap", "navmesh"};
    for (size_t i = 0; i < SIM_COUNT(algos); i++) {
        cr_assert_eq(by_the_far_door(algos[i], 0), 0, "%s", algos[i]);
        int far = by_the_far_door(algos[i], 0.5);
        cr_assert(far >= 8 && far <= 40, "%d by %s", far, algos[i]);
    }
}

/* Where another stands, and in reach. */
static sim_vec3 goal_for(const sim_world *world, sim_pathfinder *finder, sim_id id, uint32_t count,
                         sim_random *random) {
    for (;;) {
        sim_vec3 goal = entity_of(world, 1 + sim_random_below(random, count)).position;
        if (path_of(finder, entity_of(world, id).position, goal).status != SIM_PATH_UNREACHABLE)
            return goal;
    }
}

static void set_off_together(const char *algo, uint32_t count) {
    sim_vec3 start = entity_of(world_in(shipped_level("island.json", NULL), 1), 1).position;
    const char *settings[] = {
        formatted(
            "creatures=[{\"species\": \"walker\", \"count\": %u, \"connected_to\": [%f, %f]}]",
            count, start.x, start.z),
        formatted("species.walker.navigation=%s", algo),
        "players=[]",
        "food=[]",
        "end=[]",
        NULL};
    sim_world *world = world_in(level_at(SOURCE_DIR "/scenarios/island.json", settings), 1);
    sim_pathfinder *finder = finder_of(&(sim_pathfinder_def){
        .size = sizeof(sim_pathfinder_def), .world = world, .species = "walker", .budget = 1});
    sim_random random = {11};
    for (sim_id id = 1; id <= count; id++)
        give(world, COMMAND(.kind = SIM_COMMAND_GOAL, .id = id,
                            .position = goal_for(world, finder, id, count, &random)));
    uint32_t waiting = count, whole = 0;
    uint8_t *under_way = calloc(count + 1, 1);
    cr_assert_not_null(under_way);
    int ticks = 0;
    for (; ticks < 30 && waiting > total_of(world, "arrived"); ticks++) {
        cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
        for (uint32_t slot = 0; slot < world->entities.clock->count; slot++) {
            const sim_route *route = sim_ai_route(&world->ai, slot);
            if (route->status != SIM_ROUTE_WALKING || under_way[world->entities.id[slot]]) continue;
            under_way[world->entities.id[slot]] = 1;
            waiting--;
            whole += !route->turns.cut_short;
        }
    }
    cr_log_info("%s: after %d ticks %u of %u are under way, %u with all their turns; %d began at "
                "their goals",
                algo, ticks, count - waiting, count, whole, (int)total_of(world, "arrived"));
    free(under_way);
    cr_assert_eq(total_of(world, "unreachable"), 0, "%s", algo);
    cr_assert_leq(waiting, total_of(world, "arrived"), "%s", algo);
}

Test(crowds, given_random_goals_on_one_tick_are_all_under_way_within_thirty) {
    uint32_t count = sim_min_u32((uint32_t)test_cases() / 2 + 2, 10000);
    set_off_together("weighted", count);
    set_off_together("navmesh", count);
}
