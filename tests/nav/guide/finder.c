/* The public pathfinder and the bake, as a host meets them. */
#include "walks.h"

static void assert_refused(sim_pathfinder_def def, const char *reason) {
    sim_pathfinder *finder = NULL;
    sim_error err = {0};
    def.size = sizeof def;
    cr_assert_eq(sim_pathfinder_create(&def, &finder, &err), SIM_ERR_INVALID);
    cr_assert(!finder && strstr(err.message, reason), "%s", err.message);
}

Test(finder, names_what_is_wrong_with_its_def) {
    const sim_level *level = level_of("'terrain': {'size': 20}");
    static const uint8_t grid[4] = {1, 1, 1, 1};
    assert_refused((sim_pathfinder_def){0}, "just one of");
    assert_refused((sim_pathfinder_def){.level = level, .grid = grid}, "just one of");
    assert_refused((sim_pathfinder_def){.level = level}, "name of a species");
    assert_refused((sim_pathfinder_def){.level = level, .species = "yeti"}, "no species \"yeti\"");
    assert_refused((sim_pathfinder_def){.level = level, .species = "egg"}, "does not walk");
    assert_refused((sim_pathfinder_def){.level = level, .species = "walker", .algo = "jps"},
                   "no algorithm \"jps\"");
    assert_refused((sim_pathfinder_def){.level = level, .species = "walker", .epsilon = 0.5f},
                   "epsilon of 1 to");
    assert_refused((sim_pathfinder_def){.grid = grid, .grid_columns = 4}, "got 4 x 0");
    sim_path path = {.size = sizeof path};
    cr_assert_eq(sim_pathfinder_find(finder_in(level, "walker", NULL), (sim_vec3){NAN, 0, 0},
                                     (sim_vec3){0}, &path, NULL),
                 SIM_ERR_INVALID);
}

Test(finder, stays_in_place_only_where_the_body_can_stand) {
    const sim_level *level =
        level_of("'terrain': {'size': 20}, 'props': [{'at': [10, 10], 'size': 6}]");
    const sim_vec3 inside = {10, 0, 10}, outside = {3, 0, 3};
    for (int mesh = 0; mesh < 2; mesh++) {
        sim_pathfinder *finder = finder_in(level, "walker", mesh ? "navmesh" : "astar");
        sim_path path = path_of(finder, inside, inside);
        cr_assert(path.status == SIM_PATH_UNREACHABLE && path.count == 0);
        cr_assert_eq(path_of(finder, outside, outside).status, SIM_PATH_COMPLETE);
    }
}

Test(finder, keeps_to_a_rail_and_takes_its_shorter_side) {
    const char *rail = "{'at': [30, 20], 'links': [11]}";
    for (int i = 1; i < 12; i++)
        rail = formatted("%s, {'at': [%f, %f], 'links': [%d]}", rail, 20 + 10 * cos(i * SIM_PI / 6),
                         20 + 10 * sin(i * SIM_PI / 6), i - 1);
    const sim_level *level = level_of(formatted(
        "'terrain': {'size': 40}, 'navigation': {'generate': false, 'waymarkers': [%s]}", rail));
    sim_pathfinder *finder = finder_in(level, "walker", "dfs");
    for (int side = -1; side <= 1; side += 2) {
        sim_path path =
            path_of(finder, (sim_vec3){30, 0, 20}, (sim_vec3){20, 0, 20 + 10.0f * (float)side});
        cr_assert(path.status == SIM_PATH_COMPLETE && path.count == 4);
        cr_assert(fabs(path.length - 60 * sin(SIM_PI / 12)) < 1e-3);
    }
}

static const char YARD[] =
    "{\"format\": 1, \"terrain\": {\"size\": 24}, \"navigation\": {\"roadmap\": {\"points\": 60}},"
    "\"props\": [{\"at\": [12, 12], \"size\": [1, 3, 12]}, {\"at\": [6, 20], \"size\": [2, 3, 2],"
    "\"name\": \"gate\", \"door\": \"closed\"}],"
    "\"creatures\": [{\"species\": \"walker\", \"at\": [3, 12], \"goal\": [21, 12]}]}";

static sim_level_def yard_def(const char *const *setting) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.text = YARD;
    def.settings = setting;
    def.setting_count = setting != NULL;
    def.cache = scratch_path("yard.navcache");
    def.threads.count = 1;
    return def;
}

static sim_cache_state bake_yard(const char *setting, bool check_only) {
    sim_level_def level = yard_def(setting ? &setting : NULL);
    sim_bake_def def;
    sim_bake_def_init(&def, sizeof def, &level);
    def.check_only = check_only;
    sim_cache_state found = SIM_CACHE_MISSING;
    sim_error err = {0};
    cr_assert_eq(sim_bake(&def, &found, &err), SIM_OK, "%s", err.message);
    return found;
}

Test(cache, goes_stale_with_all_that_shapes_the_bake_and_with_nothing_else) {
    cr_assert_eq(bake_yard(NULL, false), SIM_CACHE_MISSING);
    const char *const shaping[] = {"terrain.size=25",
                                   "terrain.sea_level=-1",
                                   "props.0.at=[12,12.01]",
                                   "props.0.yaw=1",
                                   "props.1.door=null",
                                   "species.walker.radius=0.41",
                                   "species.walker.step=0.3",
                                   "species.walker.max_slope=40",
                                   "species.walker.jump_height=1",
                                   "species.walker.navigation=table",
                                   "navigation.spacing=3",
                                   "navigation.cell=0.3",
                                   "navigation.roadmap.seed=2",
                                   "navigation.regions=[[0,0,9,9]]",
                                   "navigation.waymarkers=[{\"at\":[2,2]}]",
                                   "bridges=[{\"from\":[1,1],\"to\":[5,1]}]"};
    for (size_t i = 0; i < SIM_COUNT(shaping); i++)
        cr_assert_eq(bake_yard(shaping[i], true), SIM_CACHE_STALE, "%s", shaping[i]);
    const char *const other[] = {"seed=9", "creatures.0.count=3", "species.walker.speed=2",
                                 "props.1.door=open", "species.walker.navigation=anyangle"};
    for (size_t i = 0; i < SIM_COUNT(other); i++)
        cr_assert_eq(bake_yard(other[i], true), SIM_CACHE_CURRENT, "%s", other[i]);
}

Test(cache, is_found_damaged_by_any_changed_or_missing_byte) {
    bake_yard(NULL, false);
    size_t size = 0;
    char *bytes = (char *)read_file(scratch_path("yard.navcache"), &size);
    for (size_t at = 0; at < size; at += at < 32 ? 3 : size / 8) {
        bytes[at] ^= 4;
        scratch_bytes("yard.navcache", bytes, size);
        cr_assert_eq(bake_yard(NULL, true), SIM_CACHE_DAMAGED, "byte %zu", at);
        bytes[at] ^= 4;
        scratch_bytes("yard.navcache", bytes, at);
        cr_assert_eq(bake_yard(NULL, true), SIM_CACHE_DAMAGED, "%zu bytes", at);
    }
}

typedef struct rationed {
    long left, live;
} rationed;

static void *take(size_t bytes, void *user) {
    rationed *memory = user;
    if (memory->left-- == 0) return NULL;
    memory->live++;
    return malloc(bytes);
}

static void give_back(void *block, void *user) {
    ((rationed *)user)->live--;
    free(block);
}

Test(finder, reports_each_failed_allocation_and_leaks_nothing) {
    const sim_level *level = level_of(formatted("%.*s", (int)sizeof YARD - 16, YARD + 14));
    const char *const algos[] = {"regions", "borders", "table", "roadmap", "navmesh", "anyangle"};
    for (size_t i = 0; i < SIM_COUNT(algos); i++) {
        for (long allowed = 0, left = -1; left < 0; allowed++) {
            rationed memory = {allowed, 0};
            sim_pathfinder_def def = {.size = sizeof def,
                                      .level = level,
                                      .species = "walker",
                                      .algo = algos[i],
                                      .threads = {.count = 1},
                                      .allocator = {take, give_back, &memory}};
            sim_pathfinder *finder = NULL;
            sim_path path = {.size = sizeof path};
            sim_status status = sim_pathfinder_create(&def, &finder, NULL);
            if (status == SIM_OK)
                status = sim_pathfinder_find(finder, (sim_vec3){3, 0, 12}, (sim_vec3){21, 0, 12},
                                             &path, NULL);
            sim_pathfinder_destroy(finder);
            left = memory.left;
            cr_assert_eq(status, left < 0 ? SIM_ERR_MEMORY : SIM_OK, "%s, %ld", algos[i], allowed);
            cr_assert_eq(memory.live, 0, "%s, %ld", algos[i], allowed);
        }
    }
}
