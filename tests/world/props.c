#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <string.h>

#include "world/level.h"

/* m along +z from [10, y, 0] to the first thing, or -1. */
static float distance_at(const sim_level *level, float y) {
    sim_hit hit = {.size = sizeof hit};
    return cast_in(level, (sim_vec3){10, y, 0}, (sim_vec3){10, y, 50}, &hit) ? hit.distance : -1;
}

static float distance_to(const char *keys, float y) {
    return distance_at(
        level_of(formatted("'terrain': {'size': 60}, 'props': [{'at': [10, 20], %s}]", keys)), y);
}

Test(props, each_shape_stands_on_its_base_and_turns_about_it) {
    const char *wedge =
        "'points': [[-1, 0, -2], [1, 0, -2], [-1, 0, 0], [1, 0, 0], [-1, 2, 0], [1, 2, 0]]";
    cr_expect_float_eq(distance_to("'shape': 'wall', 'size': [2, 2]", 1), 20, 1e-3);
    cr_expect_float_eq(distance_to("'shape': 'capsule', 'size': [2, 4, 2]", 3.6f), 19.2, 1e-3);
    cr_expect_float_eq(distance_to("'size': [1, 4, 1], 'pitch': 90", 0.2f), 16, 1e-3);
    cr_expect_float_eq(distance_to(formatted("'shape': 'hull', %s", wedge), 1), 19, 1e-3);
    cr_expect_float_eq(distance_to(formatted("'shape': 'kdop', 'k': 18, %s", wedge), 1), 19, 1e-3);
}

Test(materials, each_stops_what_it_lists_and_nothing_else) {
    /* Walking, sight, sound, smell and bullets. */
    static const char *const rows[][2] = {{"null", "xx.xx"},         {"'solid'", "xx.xx"},
                                          {"'soundproof'", "xxxxx"}, {"'glass'", "x.xxx"},
                                          {"'curtain'", ".x.x."},    {"'foliage'", ".x..."},
                                          {"'fence'", "x...."},      {"'barrier'", "x...x"}};
    for (size_t i = 0; i < SIM_COUNT(rows); i++) {
        sim_level *level =
            level_of(formatted("'terrain': {'size': 60}, 'props': [{'at': [10, 20], 'size': [40, "
                               "4, 0.2], 'material': %s}],"
                               "'players': [{'at': [10, 17], 'script': [{'fire': true}, {'tick': "
                               "15, 'move': [0, 1]}]}],"
                               "'species': {'sentry': {'senses': {'hearing': {'threshold': 1}}}},"
                               "'creatures': [{'species': 'sentry', 'at': [10, 30], 'yaw': 180}]",
                               rows[i][0]));
        sim_world *world = world_in(level, 1);
        run_ticks(world, 15);
        bool saw = total_of(world, "saw"), heard = total_of(world, "heard");
        run_ticks(world, 40);
        sim_segment across = {{10, 1, 17}, {10, 1, 30}};
        bool through[] = {
            entity_of(world, 1).position.z > 20, saw, heard,
            !sim_rays_meet_solid(level->rays, (sim_filter){.agencies = SIM_AGENCY_SMELL}, across),
            total_of(world, "hit") > 0};
        char stops[6] = "";
        for (int agency = 0; agency < 5; agency++) stops[agency] = through[agency] ? '.' : 'x';
        cr_expect_str_eq(stops, rows[i][1], "%s stops %s", rows[i][0], stops);
        cr_expect_float_eq(distance_at(level, 1), 19.9, 1e-3);
    }
}

static void count_reading(const char *path, void *count) {
    *(int *)count += strstr(path, "ramp.obj") != NULL;
}

static sim_level_def def_of(const char *keys) {
    char *text = (char *)formatted("{'format': 1, 'terrain': {'size': 60}, %s}", keys);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    return (sim_level_def){.size = sizeof(sim_level_def),
                           .path = scratch_path("level.json"),
                           .text = text,
                           .threads.count = 1};
}

static sim_level_def ramps(const char *collision) {
    return def_of(
        formatted("'players': [{'at': [10, 17], 'script': [{'move': [0, 1]}]}], 'props': ["
                  "{'mesh': 'ramp.obj', 'at': [10, 20], 'scale': 2, 'collision': '%s'},"
                  "{'mesh': 'ramp.obj', 'at': [30, 20]}]",
                  collision));
}

/* Records a walk, removes `file` unless it is NULL, and replays. */
static void expect_replay(const sim_level_def *def, const char *file, float distance) {
    sim_level *level = NULL;
    sim_error err = {0};
    cr_assert_eq(sim_level_create(def, &level, &err), SIM_OK, "%s", err.message);
    cr_expect_float_eq(distance_at(level, 1), distance, 0.05);
    sim_world_def world_def;
    sim_world_def_init(&world_def, sizeof world_def, level);
    world_def.threads.count = 1;
    sim_world *world = NULL;
    sim_recorder *recorder = NULL;
    sim_recorder_def recording = {sizeof recording, scratch_path("run.jsonl"), 10};
    cr_assert_eq(sim_world_create(&world_def, &world, NULL), SIM_OK);
    cr_assert_eq(sim_recorder_open(&recording, world, &recorder, NULL), SIM_OK);
    for (int tick = 0; tick < 40; tick++) cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
    cr_assert_eq(sim_recorder_close(recorder, NULL), SIM_OK);
    if (file) cr_assert_eq(remove(file), 0);

    sim_trace_def trace = {.size = sizeof trace, .path = recording.path, .threads.count = 1};
    sim_replay *replay = NULL;
    cr_assert_eq(sim_replay_open(&trace, &replay, &err), SIM_OK, "%s", err.message);
    for (bool done = false; !done;)
        cr_assert_eq(sim_replay_step(replay, &done, &err), SIM_OK, "%s", err.message);
    cr_expect_eq(sim_world_hash(sim_replay_world(replay)), sim_world_hash(world));
    sim_replay_close(replay);
    sim_world_destroy(world);
    sim_level_destroy(level);
}

Test(meshes, a_file_is_read_once_and_its_trace_replays_without_it) {
    static const char *const collisions[] = {"hulls", "triangles"};
    for (size_t i = 0; i < SIM_COUNT(collisions); i++) {
        const char *file =
            scratch_text("ramp.obj", "v -1 0 0\nv 1 0 0\nv 1 0 2\nv -1 0 2\nv 1 1 2\nv -1 1 2\n"
                                     "f 1 2 3 4\nf 1 6 5 2\nf 4 3 5 6\nf 2 5 3\nf 1 4 6\n");
        int readings = 0;
        sim_level_def def = ramps(collisions[i]);
        def.reading = count_reading;
        def.user = &readings;
        expect_replay(&def, file, 22);
        cr_expect_eq(readings, 1);
    }
}

Test(meshes, one_from_memory_is_checked_and_travels_in_the_trace) {
    const sim_vec3 vertices[] = {{-2, 0, 0}, {2, 0, 0}, {0, 1, 2}};
    uint32_t indices[] = {0, 2, 1};
    sim_level_def def = ramps("triangles");
    def.meshes = &(sim_mesh_def){sizeof(sim_mesh_def), "ramp.obj", vertices, indices, 3, 1};
    def.mesh_count = 1;
    expect_replay(&def, NULL, 22);
    indices[1] = 3;
    sim_level *level = NULL;
    sim_error err = {0};
    cr_expect_eq(sim_level_create(&def, &level, &err), SIM_ERR_INVALID);
    cr_expect(strstr(err.message, "past its last vertex"));
}

Test(props, a_mistake_is_refused_at_its_path) {
#define PROP(keys) "'props': [{'at': [1, 1], " keys "}]", "props.0"
#define MODEL(keys) "'models': {'m': {'parts': [{}], " keys "}}", "models.m"
    static const char *const rows[][3] = {
        {PROP("'material': 'glas'"), ".material"},
        {PROP("'shape': 'hull'"), ""},
        {PROP("'shape': 'kdop', 'k': 9, 'points': [[0, 0, 0]]"), ".k"},
        {PROP("'shape': 'capsule', 'size': [2, 1, 2]"), ".size"},
        {PROP("'size': [2, 1]"), ".size"},
        {PROP("'collision': 'boxes'"), ".collision"},
        {PROP("'mesh': 'none.obj'"), ".mesh"},
        {PROP("'mesh': 'none.obj', 'size': 2"), ".size"},
        {MODEL("'bones': [{'name': 'a', 'parent': 'a'}]"), ".bones.0.parent"},
        {MODEL("'bones': [{'name': 'a'}, {'name': 'a'}]"), ".bones.1.name"},
        {MODEL("'clips': {'c': {'bones': {'a': []}}}"), ".clips.c.bones.a"},
        {MODEL("'bones': [{'name': 'a'}], 'clips': {'c': {'bones': {'a': [{}, {}]}}}"),
         ".clips.c.bones.a.1.time"}};
    for (size_t i = 0; i < SIM_COUNT(rows); i++) {
        sim_level_def def = def_of(rows[i][0]);
        sim_level *level = NULL;
        sim_error err = {0};
        cr_expect_eq(sim_level_create(&def, &level, &err), SIM_ERR_INVALID, "%s", rows[i][0]);
        const char *path = formatted("%s%s", rows[i][1], rows[i][2]);
        cr_expect_str_eq(err.json_path, path, "%s: %s", err.json_path, err.message);
    }
}
