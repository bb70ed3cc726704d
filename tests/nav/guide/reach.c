/* What comes of goals that are out of reach, or on another floor. */
#include "walks.h"

static const char *const BOTH[] = {"weighted", "navmesh"};

Test(reach, no_place_that_is_joined_to_the_floor_lies_in_a_box_or_on_it) {
    const char *box = "'terrain': {'size': 24}, 'props': [{'at': [12, 12], 'size': [10, 10, 10]}]";
    sim_world *world = world_of(formatted(
        "%s, 'food': [{'count': 10000, 'connected_to': [2, 2]}], 'capacity': 10000", box));
    cr_assert_eq(alive(world, "fruit"), 10000);
    for (sim_id id = 1; id <= 10000; id++) {
        sim_vec3 at = entity_of(world, id).position;
        if (at.y != 0 || (fabsf(at.x - 12) < 5 && fabsf(at.z - 12) < 5))
            cr_assert_fail("%g, %g, %g", at.x, at.y, at.z);
    }
    const sim_level *level = level_of(box);
    sim_random random = {1};
    for (size_t i = 0; i < SIM_COUNT(BOTH); i++) {
        sim_pathfinder *finder = finder_in(level, "walker", BOTH[i]);
        for (int trial = 0; trial < 200; trial++) {
            sim_vec3 inside = {.y = trial % 2 ? 0 : 10};
            inside.x = sim_random_range(&random, 7.5f, 16.5f);
            inside.z = sim_random_range(&random, 7.5f, 16.5f);
            sim_path path = path_of(finder, (sim_vec3){2, 0, 2}, inside);
            cr_assert(path.status == SIM_PATH_UNREACHABLE && path.count == 1);
            sim_vec3 nearest = path.points[0];
            cr_assert(nearest.y == 0 &&
                      sim_mover_depth(&level->scene, body_of(level, "walker"), nearest) < 0.005f);
        }
    }
}

static sim_world *under_a_deck(const char *algo, const char *ramp) {
    return world_of(formatted(
        "'terrain': {'size': 40}, 'bridges': [{'from': [20, 3, 20], 'to': [30, 3, 20]}%s], "
        "'creatures': [{'species': 'walker', 'at': [25, 20], 'goal': [25, 3, 20]}], "
        "'species': {'walker': {'navigation': {'algo': '%s', 'approach': true}}}",
        ramp, algo));
}

Test(reach, a_deck_overhead_is_reached_by_its_ramp_or_not_at_all) {
    const char *const algos[] = {"weighted", "borders", "navmesh", "anyangle"};
    for (size_t i = 0; i < SIM_COUNT(algos); i++) {
        sim_world *world = under_a_deck(algos[i], "");
        run_ticks(world, 120);
        cr_assert(total_of(world, "arrived") == 0 && entity_of(world, 1).position.y == 0);
        cr_assert_eq(total_of(world, "unreachable"), 1, "%s", algos[i]);
        sim_event arrived = run_until(
            under_a_deck(algos[i], ", {'from': [8, 0, 20], 'to': [20, 3, 20]}"), "arrived", 600);
        cr_assert(arrived.tick > 200 && fabsf(arrived.position.y - 3) < 0.001f, "%s", algos[i]);
    }
}

/* The sea parts the land west of x = 100 from an islet in the east. */
static const sim_level *sealed_islet(const char *keys) {
    enum { SIDE = 65 };
    static float heights[SIDE * SIDE];
    for (int i = 0; i < SIDE * SIDE; i++)
        heights[i] = i % SIDE <= 50 || (i % SIDE > 57 && abs(i / SIDE - 32) < 4) ? 1 : -1;
    return level_on(heights, SIDE, SIDE,
                    formatted("'terrain': {'size': 128, 'sea_level': 0}, %s", keys));
}

Test(reach, a_sealed_islet_is_known_with_no_search_and_has_one_nearest_place) {
    const sim_level *level = sealed_islet("'navigation': {'roadmap': {'points': 300}}");
    for (const char *const *algo = sim_algo_names; *algo; algo++) {
        sim_pathfinder *finder = finder_in(level, "walker", *algo);
        sim_random random = {3};
        sim_vec3 first = {0};
        for (int agent = 0; agent < 200; agent++) {
            sim_vec3 from = {.y = 1};
            from.x = sim_random_range(&random, 10, 90);
            from.z = sim_random_range(&random, 10, 120);
            sim_path path = path_of(finder, from, (sim_vec3){122, 1, 64});
            cr_assert(path.status == SIM_PATH_UNREACHABLE && path.expanded == 0 && path.count == 1,
                      "%s", *algo);
            if (agent == 0) first = path.points[0];
            cr_assert_eq(sim_vec3_distance(path.points[0], first), 0, "%s", *algo);
        }
        cr_assert(first.x > 90 && first.x < 101 && fabsf(first.z - 64) < 16, "%s", *algo);
    }
}

Test(reach, a_spent_budget_is_told_from_a_goal_out_of_reach) {
    const sim_level *level = sealed_islet("'props': [{'at': [50, 64], 'size': [1, 3, 110]}]");
    const char *const algos[] = {"astar", "dijkstra", "bfs", "dfs", "navmesh", "anyangle"};
    for (size_t i = 0; i < SIM_COUNT(algos); i++) {
        sim_pathfinder_def def = {.size = sizeof def,
                                  .level = level,
                                  .species = "walker",
                                  .algo = algos[i],
                                  .budget = 1,
                                  .threads = {.count = 1}};
        sim_path path = path_of(finder_of(&def), (sim_vec3){5, 1, 64}, (sim_vec3){95, 1, 64});
        cr_assert(path.status == SIM_PATH_PARTIAL && path.expanded == 1, "%s", algos[i]);
        cr_assert(walks_path(&level->scene, body_of(level, "walker"), &path, 0.1f));
    }
}

Test(reach, those_sent_to_a_sealed_islet_say_so_once_and_may_walk_to_the_shore) {
    for (int i = 0; i < 4; i++) {
        sim_world *world = world_in(
            sealed_islet(formatted(
                "'creatures': [{'species': 'walker', 'count': 200, 'area': [60, 10, 95, 120], "
                "'goal': [122, 64]}], 'species': {'walker': {'navigation': {'algo': '%s', "
                "'approach': %s}}}",
                BOTH[i % 2], i < 2 ? "false" : "true")),
            1);
        sim_vec3 start = entity_of(world, 1).position, goal = {122, 1, 64};
        run_ticks(world, 60);
        cr_assert_eq(total_of(world, "unreachable"), 200);
        float gain =
            sim_vec3_distance(start, goal) - sim_vec3_distance(entity_of(world, 1).position, goal);
        cr_assert(i < 2 ? gain == 0 : gain > 3, "%d gains %g m", i, gain);
    }
}

Test(reach, two_places_in_clear_view_are_one_segment_apart_either_way) {
    const char *posts = "{'at': [20, 58], 'size': 0.3}";
    for (int i = 1; i < 20; i++)
        posts =
            formatted("%s, {'at': [%d, %d], 'size': [0.3, 2, 0.3]}", posts, 20 + i, 58 + i % 2 * 5);
    const sim_level *level =
        level_of(formatted("'terrain': {'size': 400}, 'navigation': {'generate': "
                           "false}, 'props': [%s]",
                           posts));
    const sim_vec3 ends[] = {{2, 0, 60.2f}, {398, 0, 64}};
    for (int i = 0; i < 4; i++) {
        sim_path path = path_of(finder_in(level, "walker", i < 2 ? "navmesh" : "anyangle"),
                                ends[i % 2], ends[1 - i % 2]);
        cr_assert(path.status == SIM_PATH_COMPLETE && path.count == 2);
    }
}

static uint32_t findings_on_a_ledge(const char *walker) {
    return sim_level_lint(level_of(formatted("'terrain': {'size': 20}, 'props': [{'at': [12, 12], "
                                             "'size': [6, 1, 6]}], 'food': [{'at': [12, 1, 12]}],"
                                             "'creatures': [{'species': 'walker', 'at': [2, 2], "
                                             "'goal': [12, 1, 12]}], 'species': {'walker': {%s}}",
                                             walker)),
                          NULL, NULL);
}

Test(reach, is_linted_by_the_chart_that_a_species_uses) {
    cr_assert_eq(findings_on_a_ledge("'navigation': 'navmesh'"), 2);
    cr_assert_eq(findings_on_a_ledge("'jump_height': 1.2"), 2, "waymarkers find no jump unaided");
    cr_assert_eq(findings_on_a_ledge("'navigation': 'navmesh', 'jump_height': 1.2"), 0);
}

static void keep_warning(const sim_error *warning, void *kept) {
    *(sim_error *)kept = *warning;
}

static sim_error load_drawn_ramp(float rise) {
    const sim_vec3 corners[] = {{0, 0, 0}, {4, rise, 0}, {4, rise, 4}, {0, 0, 4}};
    const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    sim_error warning = {0};
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.text = "{\"format\": 1, \"terrain\": null, \"navigation\": {\"mesh\": \"ramp\"}, "
               "\"props\": [{\"mesh\": \"ramp\", "
               "\"collision\": \"triangles\", \"at\": [0, 0, 0]}], \"creatures\": [{\"species\": "
               "\"walker\", \"count\": 0}]}";
    def.meshes = &(sim_mesh_def){sizeof(sim_mesh_def), "ramp", corners, indices, 4, 2};
    def.mesh_count = def.threads.count = 1;
    def.warn = keep_warning;
    def.user = &warning;
    sim_level *level = NULL;
    cr_assert_eq(sim_level_create(&def, &level, NULL), SIM_OK);
    sim_level_destroy(level);
    return warning;
}

Test(reach, an_imported_mesh_that_allows_more_than_the_mover_is_flagged_at_load) {
    cr_assert_str_empty(load_drawn_ramp(3.9f).message);
    sim_error warning = load_drawn_ramp(4.1f);
    cr_assert_str_eq(warning.json_path, "navigation.mesh");
    cr_assert(strstr(warning.message, "\"walker\"") && strstr(warning.message, "steep"), "%s",
              warning.message);
}

Test(reach, nothing_is_reached_from_inside_a_low_prop) {
    const sim_level *level = level_of("'terrain': {'size': 20}, 'props': [{'at': [10, 10], 'size': "
                                      "[4, 0.45, 4]}], 'species': {'walker': {'jump_height': 1}}");
    for (size_t i = 0; i < SIM_COUNT(BOTH); i++) {
        sim_path path = path_of(finder_in(level, "walker", BOTH[i]), (sim_vec3){10, 0, 10},
                                (sim_vec3){2, 0, 2});
        cr_assert(path.status == SIM_PATH_UNREACHABLE && path.count == 0, "%s", BOTH[i]);
    }
}
