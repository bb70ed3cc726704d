/* Whichever allocation fails, a call says so, and nothing crashes or leaks. */
#include "../fixtures/kept.h"
#include "../support/files.h"
#include "../support/worlds.h"
#include "base/error.h"
#include "base/pool.h"
#include "shortage.h"

#include <cJSON.h>
#include <criterion/criterion.h>
#include <islesim/inspect/fit.h>
#include <islesim/inspect/shot.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static sim_status broken(sim_error *err, const char *promise) {
    return sim_fail(err, SIM_ERR_CHECK, "%s", promise);
}

/* Fitting the yard's mesh takes nine tenths of a load's allocations, so only one job does it. */
#define UNFITTED "props.9={\"at\": [14, 1]}"

static sim_level_def scenario(const char *path) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.path = path;
    def.threads = in_turn;
    def.allocator = scarce;
    return def;
}

static sim_level_def yard_def(void) {
    static const char *const settings[] = {UNFITTED};
    sim_level_def def = scenario(KEPT("scenario.json"));
    def.settings = settings;
    def.setting_count = 1;
    return def;
}

static sim_status load(const void *def, sim_error *err) {
    sim_level *level;
    sim_status status = sim_level_create(def, &level, err);
    if (status != SIM_OK) return level ? broken(err, "a failed load gave a level") : status;
    sim_level_destroy(level);
    return SIM_OK;
}

static size_t cjson_allocations;

static void *count_for_cjson(size_t bytes) {
    cjson_allocations++;
    return malloc(bytes);
}

static void starve_loads(void) {
    cJSON_InitHooks(&(cJSON_Hooks){count_for_cjson, free});
    sim_level_def def = scenario(KEPT("scenario.json"));
    def.settings = (const char *[]){"species.*.health=70", "props.3={\"at\": [2, 30]}"};
    def.setting_count = 2;
    starve("a scenario with every feature", load, &def);
    cr_assert(allocations_by("libpng") > 0 && allocations_by("libz") > 0);
    cr_assert_eq(cjson_allocations, 0, "its nodes no longer all come from the level's allocator");

    def = scenario(KEPT("raw.json"));
    starve("a RAW heightmap and a navmesh", load, &def);
    scratch_text("a.asc", "ncols 2\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 9\n"
                          "NODATA_value -9\n1 2\n-9 3\n");
    static const uint_least16_t wide[] =
        u"\xFEFF{\"format\": 1, \"terrain\": {\"heightmap\": \"a.asc\"}}";
    def = scenario(scratch_bytes("wide.json", wide, sizeof wide - sizeof *wide));
    starve("UTF-16 and a grid with a void", load, &def);

    def = scenario("host.json");
    def.text = "{\"format\": 1, \"terrain\": {\"size\": 9}, \"props\": [{\"mesh\": \"m\", \"at\": "
               "[4, 4]}]}";
    def.heights = (const float[]){1, 1, 1, 2};
    def.height_columns = def.height_rows = 2;
    def.meshes = &(sim_mesh_def){sizeof(sim_mesh_def),
                                 "m",
                                 (const sim_vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
                                 (const uint32_t[]){0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3},
                                 4,
                                 4};
    def.mesh_count = 1;
    starve("a host's level", load, &def);
}

static void note_shortage(const sim_error *finding, void *err) {
    if (strstr(finding->message, "memory")) (void)sim_fail_memory(err);
}

/* It has no status, so it must tell of a shortage in a finding. */
static sim_status lint(const void *def, sim_error *err) {
    sim_level *level;
    shortage_strikes(false);
    SIM_TRY(sim_level_create(def, &level, err));
    shortage_strikes(true);
    sim_level_lint(level, note_shortage, err);
    sim_level_destroy(level);
    return err->status;
}

Test(memory, linting) {
    sim_level_def def = yard_def();
    starve("the lint", lint, &def);
}

static ino_t identity(const char *path) {
    struct stat info;
    return stat(path, &info) == 0 ? info.st_ino : 0;
}

static sim_status bake(const void *level, sim_error *err) {
    sim_bake_def def;
    sim_bake_def_init(&def, sizeof def, level);
    def.algos = (const char *[]){"regions", "borders", "table", "roadmap", "navmesh"};
    def.algo_count = 5;
    ino_t older = identity(def.level->cache);
    sim_status status = sim_bake(&def, NULL, err);
    bool replaced = identity(def.level->cache) != older;
    return replaced == (status == SIM_OK) ? status : broken(err, "a failed bake took the cache");
}

static void starve_the_cache(void) {
    sim_level_def def = yard_def();
    def.cache = scratch_text("cache", "older");
    starve("baking", bake, &def);
    starve("a level from its cache", load, &def);
}

static sim_status create_world(const sim_level *level, sim_world **world, sim_error *err) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.threads = in_turn;
    def.allocator = scarce;
    sim_status status = sim_world_create(&def, world, err);
    return status != SIM_OK && *world ? broken(err, "a failure gave a world") : status;
}

static sim_status command(sim_world *world, const sim_command *order, sim_error *err) {
    uint64_t before = sim_world_hash(world);
    sim_status status = sim_world_command(world, order, err);
    if (status == SIM_OK || sim_world_hash(world) == before) return status;
    return broken(err, "a failed command changed the world");
}

static sim_status interfere(sim_world *world, sim_error *err) {
    sim_id wall = 0;
    const sim_command *const orders[] = {
        COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "alpha_male", .position = {24, 2, 5}),
        COMMAND(.kind = SIM_COMMAND_OBSTACLE, .position = {3, 2, 26}, .extent = {1, 2, 1},
                .spawned = &wall),
        COMMAND(.kind = SIM_COMMAND_OBSTACLE, .position = {20, 2, 9}, .extent = {2, 2, 1}),
        COMMAND(.kind = SIM_COMMAND_SOUND, .position = {9, 2, 9}, .amount = 1000),
        COMMAND(.kind = SIM_COMMAND_CAMERA, .position = {9, 5, 9}, .amount = 1)};
    for (size_t i = 0; i < SIM_COUNT(orders); i++) SIM_TRY(command(world, orders[i], err));
    return command(world, COMMAND(.kind = SIM_COMMAND_REMOVE, .id = wall), err);
}

static sim_status play(sim_world *world, uint64_t until, sim_error *err) {
    while (sim_world_tick(world) < until && !sim_world_outcome(world)) {
        if (sim_world_tick(world) == 5) SIM_TRY(interfere(world, err));
        sim_status status = sim_world_step(world, err);
        if (status != SIM_OK)
            return sim_world_step(world, NULL) == status ? status
                                                         : broken(err, "half a tick went on");
    }
    return sim_world_verify(world, err);
}

static sim_status query(sim_world *world, const sim_level *level, sim_error *err) {
    sim_query asked;
    sim_query_init(&asked, sizeof asked, level);
    asked.world = world;
    asked.bodies = true;
    sim_segment across = {{1, 3, 20}, {30, 3, 20}};
    sim_shape_def ball;
    sim_shape_def_init(&ball, sizeof ball);
    ball.centre = across.from;
    sim_hit hit = {.size = sizeof hit};
    bool blocked;
    size_t found;
    SIM_TRY(sim_query_cast(&asked, &across, 1, &hit, err));
    SIM_TRY(sim_query_blocked(&asked, &across, 1, &blocked, err));
    SIM_TRY(sim_query_sweep(&asked, &ball, &(sim_vec3){20, 0, 0}, 1, &hit, err));
    return sim_query_overlap(&asked, &ball, 1, &hit, 1, &found, err);
}

static sim_status run(const void *level, sim_error *err) {
    sim_world *world;
    SIM_TRY(create_world(level, &world, err));
    sim_status status = play(world, UINT64_MAX, err);
    if (status == SIM_OK) status = query(world, level, err);
    sim_world_destroy(world);
    return status;
}

static const sim_level *yard(const char *setting) {
    return level_at(KEPT("scenario.json"), (const char *[]){UNFITTED, setting, NULL});
}

static void starve_runs(void) {
    static const char *const settings[] = {"partition=grid", "partition=regions", "partition=bsp",
                                           "species.courier.navigation=anyangle"};
    for (size_t i = 0; i < SIM_COUNT(settings); i++) starve(settings[i], run, yard(settings[i]));
}

static sim_status load_and_run(const void *def, sim_error *err) {
    sim_level *level;
    sim_world *world = NULL;
    sim_status status = sim_level_create(def, &level, err);
    if (status == SIM_OK) status = create_world(level, &world, err);
    while (status == SIM_OK && !sim_world_outcome(world)) status = sim_world_step(world, err);
    sim_world_destroy(world);
    sim_level_destroy(level);
    return status;
}

/* The yard is too small for some arrays ever to grow. */
Test(memory, at_full_size) {
    if (!shortage_is_exhaustive()) cr_skip_test("this is for scripts/accept faults");
    static const char *const games[][2] = {{"island", "species.*.navigation=anyangle"},
                                           {"gauntlet", "species.*.navigation=navmesh"},
                                           {"platforms", "species.*.navigation=navmesh"},
                                           {"stalker", "species.*.navigation=regions"},
                                           {"horde", "partition=bsp"}};
    for (size_t i = 0; i < SIM_COUNT(games); i++) {
        sim_level_def def = scenario(formatted(SOURCE_DIR "/scenarios/%s.json", games[i][0]));
        def.settings = (const char *[]){"ticks=100", games[i][1]};
        def.setting_count = 2;
        starve_large(games[i][0], load_and_run, &def);
    }
}

static sim_status restore_and_fork(sim_world *world, sim_world *fresh, sim_error *err) {
    static char snapshot[1 << 20];
    size_t size = sim_world_snapshot_size(world);
    SIM_TRY(sim_world_save(world, snapshot, sizeof snapshot, err));
    SIM_TRY(sim_world_restore(fresh, snapshot, size, err));
    SIM_TRY(play(fresh, 30, err));
    sim_world *fork;
    sim_status status = sim_world_fork(world, &fork, err);
    if (status != SIM_OK) return fork ? broken(err, "a failure gave a fork") : status;
    status = play(fork, 30, err);
    sim_world_destroy(fork);
    return status;
}

static sim_status go_back(const void *level, sim_error *err) {
    sim_world *world, *fresh;
    shortage_strikes(false);
    SIM_TRY(create_world(level, &world, err));
    SIM_TRY(create_world(level, &fresh, err));
    SIM_TRY(play(world, 25, err));
    shortage_strikes(true);
    sim_status status = restore_and_fork(world, fresh, err);
    sim_world_destroy(world);
    sim_world_destroy(fresh);
    return status;
}

typedef struct recording {
    const sim_level *level;
    const char *path;
} recording;

static sim_status record(const void *subject, sim_error *err) {
    const recording *wanted = subject;
    sim_world *world;
    shortage_strikes(false);
    SIM_TRY(create_world(wanted->level, &world, err));
    shortage_strikes(true);
    sim_recorder_def def;
    sim_recorder_def_init(&def, sizeof def);
    def.path = wanted->path;
    ino_t older = identity(def.path);
    sim_recorder *recorder;
    sim_status status = sim_recorder_open(&def, world, &recorder, err);
    if (status == SIM_OK) {
        shortage_strikes(false);
        status = play(world, 12, err);
        shortage_strikes(true);
    }
    if (status == SIM_OK) status = sim_recorder_close(recorder, err);
    sim_world_destroy(world);
    bool replaced = identity(def.path) != older;
    return replaced == (status == SIM_OK) ? status : broken(err, "a failure took the older trace");
}

static void starve_a_recorder(void) {
    size_t before = allocations_by("libz");
    starve_writer("recording", record, &(recording){yard(NULL), scratch_text("t.gz", "older")});
    cr_assert_gt(allocations_by("libz"), before);
}

static sim_trace_def trace_at(const char *path) {
    sim_trace_def def;
    sim_trace_def_init(&def, sizeof def, path);
    def.threads = in_turn;
    def.allocator = scarce;
    return def;
}

static sim_status read_through(const void *path, sim_error *err) {
    sim_trace_def def = trace_at(path);
    sim_trace *trace;
    sim_status status = sim_trace_open(&def, &trace, err);
    sim_record line = {.size = sizeof line};
    while (status == SIM_OK && line.kind != SIM_RECORD_END)
        status = sim_trace_read(trace, &line, err);
    sim_trace_close(trace);
    return status;
}

static sim_status replay(const void *path, sim_error *err) {
    sim_trace_def def = trace_at(path);
    sim_replay *again;
    sim_status status = sim_replay_open(&def, &again, err);
    for (bool done = false; status == SIM_OK && !done;) status = sim_replay_step(again, &done, err);
    sim_replay_close(again);
    return status;
}

static sim_status explain(const void *path, sim_error *err) {
    sim_trace_def trace = trace_at(path);
    sim_why_def def;
    sim_why_def_init(&def, sizeof def, &trace);
    def.name = strstr(path, "older") ? "guard" : "billy";
    def.tick = 8;
    sim_explanation *answer;
    sim_status status = sim_why(&def, &answer, err);
    sim_explanation_destroy(answer);
    return status;
}

static void ignore_input(const char *path, const char *a, const char *b, void *user) {
    (void)path, (void)a, (void)b, (void)user;
}

static sim_status compare(const void *subject, sim_error *err) {
    const char *const *paths = subject;
    sim_trace_def a = trace_at(paths[0]), b = trace_at(paths[1]);
    sim_diff_def def;
    sim_diff_def_init(&def, sizeof def);
    def.traces[0] = &a;
    def.traces[1] = &b;
    def.input = ignore_input;
    return sim_trace_diff(&def, &(sim_diff){.size = sizeof(sim_diff)}, err);
}

static const char *recorded(const char *name, const char *setting) {
    recording wanted = {yard(setting), scratch_path(name)};
    sim_error err;
    cr_assert_eq(record(&wanted, &err), SIM_OK, "%s", err.message);
    return wanted.path;
}

static void starve_readers_of_traces(void) {
    const char *trace = recorded("a.gz", NULL), *other = recorded("b", "species.goat.health=9");
    const char *older = KEPT("older.jsonl.gz");
    size_t before = allocations_by("libz");
    starve("reading a trace", read_through, trace);
    cr_assert_gt(allocations_by("libz"), before);
    starve("a replay", replay, trace);
    starve("why", explain, trace);
    starve("why, from the record alone", explain, older);
    starve("a diff", compare, (const char *[]){trace, other});
    starve("a diff of the records alone", compare, (const char *[]){older, trace});
}

/* One test, so that the quick form tries once the loading and stepping that these share. */
Test(memory, loading_running_and_tracing) {
    starve_loads();
    starve_the_cache();
    starve_runs();
    starve("a snapshot and a fork", go_back, yard(NULL));
    starve_a_recorder();
    starve_readers_of_traces();
}

static sim_status find_paths(const void *def, sim_error *err) {
    sim_pathfinder *finder;
    sim_status status = sim_pathfinder_create(def, &finder, err);
    if (status != SIM_OK) return finder ? broken(err, "a failure gave a pathfinder") : status;
    const sim_vec3 from = {2, 2, 18}, ends[] = {{22, 2, 20}, {31, 0, 2}};
    sim_path path = {.size = sizeof path};
    for (size_t i = 0; i < SIM_COUNT(ends) && status == SIM_OK; i++)
        status = sim_pathfinder_find(finder, from, ends[i], &path, err);
    sim_pathfinder_destroy(finder);
    return status;
}

Test(memory, finding_paths) {
    static const char *const algos[] = {"astar",   "weighted", "dijkstra", "bfs",
                                        "dfs",     "regions",  "borders",  "table",
                                        "roadmap", "navmesh",  "anyangle"};
    uint8_t grid[32][32];
    for (int z = 0; z < 32; z++)
        for (int x = 0; x < 32; x++) grid[z][x] = x != 29 && (x != 16 || z == 3);
    const sim_level *level = yard(NULL);
    sim_world *world = world_in(level, 1);
    give(world, COMMAND(.kind = SIM_COMMAND_OBSTACLE, .position = {9, 2, 19}, .extent = {1, 2, 3}));
    for (size_t i = 0; i < SIM_COUNT(algos); i++) {
        sim_pathfinder_def def;
        sim_pathfinder_def_init(&def, sizeof def);
        def.algo = algos[i];
        def.threads = in_turn;
        def.allocator = scarce;
        sim_pathfinder_def on_grid = def, on_level = def, in_world = def;
        on_grid.grid = grid[0];
        on_grid.grid_columns = on_grid.grid_rows = 32;
        on_level.level = level;
        on_level.species = "baby"; /* a body that the level has not baked for */
        in_world.world = world;
        in_world.species = "walker";
        starve(formatted("%s on a grid", algos[i]), find_paths, &on_grid);
        starve(formatted("%s on a level", algos[i]), find_paths, &on_level);
        starve(formatted("%s in a world", algos[i]), find_paths, &in_world);
    }
}

static void count_part(const sim_fit_part *part, void *count) {
    (void)part;
    ++*(int *)count;
}

static sim_status fit(const void *boxes, sim_error *err) {
    int parts = 0;
    sim_fit_def def = {.size = sizeof def,
                       .path = KEPT("step.obj"),
                       .boxes = *(const bool *)boxes,
                       .receive = count_part,
                       .user = &parts,
                       .allocator = scarce};
    sim_status status =
        sim_inspect_fit(&def, &(sim_fit_report){.size = sizeof(sim_fit_report)}, err);
    return (parts > 0) == (status == SIM_OK) ? status : broken(err, "a failed fit gave parts");
}

static void count_row(const sim_shot_row *row, void *count) {
    (void)row;
    ++*(int *)count;
}

static sim_status shoot(const void *path, sim_error *err) {
    int rows = 0;
    sim_shot_def def = {.size = sizeof def,
                        .path = path,
                        .samples = 4,
                        .receive = count_row,
                        .user = &rows,
                        .allocator = scarce};
    sim_status status = sim_inspect_shot(&def, NULL, err);
    return (rows > 0) == (status == SIM_OK) ? status : broken(err, "a failed shot gave rows");
}

static sim_status wrap(const void *k, sim_error *err) {
    static const sim_vec3 points[] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {1, 1, 1}};
    sim_hull *hull;
    sim_status status =
        sim_hull_create(points, SIM_COUNT(points), *(const uint32_t *)k, &scarce, &hull, err);
    sim_hull_destroy(hull);
    return status;
}

Test(memory, fitting_and_shooting) {
    starve("fitting hulls", fit, &(bool){false});
    starve("fitting boxes", fit, &(bool){true});
    starve("a hull", wrap, &(uint32_t){0});
    starve("a k-DOP", wrap, &(uint32_t){18});
    starve("a shot", shoot, KEPT("shot.json"));
}
