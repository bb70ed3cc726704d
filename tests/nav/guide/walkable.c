/* Every path that is called complete is walked to its end by the real mover. */
#include "../../support/cases.h"
#include "walks.h"

static int paths_to_walk(void) {
    return test_cases() / 20 + 1;
}

/* ISLESIM_TEST_LEVEL names another scenario. */
static const sim_level *the_island(void) {
    const char *path = getenv("ISLESIM_TEST_LEVEL");
    return path ? level_at(path, NULL) : shipped_level("island.json", NULL);
}

Test(walkable, are_the_paths_over_an_island) {
    const sim_level *level = the_island();
    double by_markers = walk_random_paths(level, "weighted", paths_to_walk());
    double by_mesh = walk_random_paths(level, "navmesh", paths_to_walk());
    cr_assert(by_markers > 0.5 && by_mesh > 0.5, "%g and %g are joined", by_markers, by_mesh);
}

/* The usual cell takes seconds to bake, so a short run has a coarser one. Most places are roofs. */
Test(walkable, are_the_paths_through_a_dungeon) {
    const sim_level *level =
        level_of(formatted("'terrain': null, 'navigation': {'generate': false, 'cell': %s}, "
                           "'props': [{'mesh': '%s', 'collision': 'triangles', 'at': [0, 0, 0]}],"
                           "'species': {'walker': {'navigation': 'navmesh'}}, 'creatures': "
                           "[{'species': 'walker', 'count': 0}]",
                           test_cases() > 1000 ? "null" : "0.2", data_path("meshes/dungeon.obj")));
    sim_path upstairs = path_of(finder_in(level, "walker", NULL), (sim_vec3){6, 10.1f, -2},
                                (sim_vec3){20.84f, 15, -65.96f});
    cr_assert(upstairs.status == SIM_PATH_COMPLETE &&
              walks_path(&level->scene, body_of(level, "walker"), &upstairs, 0.1f));
    walk_random_paths(level, "navmesh", paths_to_walk());
}

static const char *cluttered_yard(uint64_t seed) {
    static const char *const shapes[] = {"box", "box", "cylinder", "sphere"};
    sim_random random = {seed};
    const char *props = "{'at': [30, 3, 30], 'size': [8, 0.2, 8]}";
    for (int i = 0; i < 24; i++) {
        float x = sim_random_range(&random, 2, 38), z = sim_random_range(&random, 2, 38);
        float width = sim_random_range(&random, 0.3f, 5), yaw = sim_random_range(&random, 0, 90);
        float height = i % 4 == 3 ? width : sim_random_range(&random, 0.1f, 2);
        props = formatted("%s, {'shape': '%s', 'at': [%f, %f], 'size': [%f, %f, %f], 'yaw': %f}",
                          props, shapes[i % 4], x, z, width, height, i % 4 ? width : 0.4, yaw);
    }
    return formatted(
        "'terrain': {'size': 40}, 'navigation': {'roadmap': {'points': 200}}, 'props': "
        "[%s], 'bridges': [{'from': [14, 0, 30], 'to': [26, 3.2, 30]}]",
        props);
}

Test(walkable, are_the_paths_of_every_algorithm_among_props_and_decks) {
    for (int seed = 0; seed <= test_cases() / 2000; seed++) {
        const sim_level *level = level_of(cluttered_yard((uint64_t)seed));
        for (const char *const *algo = sim_algo_names; *algo; algo++)
            cr_assert_gt(walk_random_paths(level, *algo, 25), 0.5, "%s", *algo);
        release_worlds();
    }
}

/* A platform whose only way up is a step or a ramp. */
static bool gets_up(const char *way_up, double height, const char *algo) {
    const sim_level *level = level_of(
        formatted("'terrain': {'size': 30}, 'props': [{'at': [22, 15], 'size': [8, %f, 8]}], %s",
                  height, way_up));
    sim_path path = path_of(finder_in(level, "walker", algo), (sim_vec3){3, 0, 4},
                            (sim_vec3){23, (float)height, 16});
    if (path.status != SIM_PATH_COMPLETE) return false;
    for (int i = 1; i <= 8; i *= 2)
        cr_assert(walks_path(&level->scene, body_of(level, "walker"), &path, 0.05f * (float)i));
    return true;
}

static bool climbs_ramp(double degrees, const char *algo) {
    return gets_up(formatted("'bridges': [{'from': [%f, 0, 15], 'to': [18, 3, 15], 'width': 4}]",
                             18 - 3 / tan(degrees * SIM_PI / 180)),
                   3, algo);
}

Test(walkable, are_steps_and_ramps_up_to_the_limits_and_none_beyond) {
    const char *const algos[] = {"astar", "navmesh", "anyangle"};
    for (size_t i = 0; i < SIM_COUNT(algos); i++) {
        cr_assert(gets_up("'bridges': []", 0.39, algos[i]), "%s", algos[i]);
        gets_up("'bridges': []", 0.4, algos[i]); /* either answer, if it is true */
        cr_assert_not(gets_up("'bridges': []", 0.41, algos[i]), "%s", algos[i]);
        cr_assert(climbs_ramp(44, algos[i]), "%s", algos[i]);
        climbs_ramp(45, algos[i]);
        cr_assert_not(climbs_ramp(46, algos[i]), "%s", algos[i]);
    }
}
