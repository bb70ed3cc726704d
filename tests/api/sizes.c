/* Programs that were compiled against an older or a newer header than the library's. */
#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <string.h>

enum { ROOM = 2048, NEWER = 24 /* bytes */, UNSET = 0xa5, PLAYER = 1, HEN = 2 };

typedef union buffer {
    size_t size;
    unsigned char bytes[ROOM];
    max_align_t alignment;
} buffer;

#define YARD                                                                                       \
    "'terrain': {'size': 24}, 'camera': {}, 'props': [{'at': [12, 20], 'size': 2}],"               \
    "'brains': {'hen': {'variables': {'a': 1, 'b': 2}, 'do': 'idle'}},"                            \
    "'species': {'hen': {'brain': 'hen'}}, 'players': [{'at': [12, 4]}],"                          \
    "'creatures': [{'name': 'hen', 'species': 'hen', 'at': [10, 12]},"                             \
    "  {'name': 'hen', 'species': 'hen', 'at': [14, 12]}], 'expect': [{'event': 'saw'}]"
#define EMPTY "{\"format\": 1, \"terrain\": {\"size\": 8}}"

static sim_level *level;
static sim_world *world;
static sim_trace_def trace;
static sim_error error;

static void start(void) {
    level = level_of(YARD);
    world = world_in(level, 1);
    sim_trace_def_init(&trace, sizeof trace, scratch_path("t.jsonl"));
    trace.threads.count = 1;
    sim_recorder_def def = {sizeof def, trace.path, 10};
    sim_recorder *recorder = NULL;
    cr_assert_eq(sim_recorder_open(&def, world, &recorder, NULL), SIM_OK);
    run_ticks(world, 10);
    cr_assert_eq(sim_recorder_close(recorder, NULL), SIM_OK);
}

TestSuite(sizes, .init = start);

/* A call that takes the struct under test, or that fills it. */
#define CALL(name, expression)                                                                     \
    static sim_status name(void *it) {                                                             \
        return (expression);                                                                       \
    }
#define MAKE(name, type, create, destroy)                                                          \
    static sim_status name(void *it) {                                                             \
        type *made = NULL; /* NOLINT(bugprone-macro-parentheses) */                                \
        sim_status status = (create);                                                              \
        cr_expect_eq(made != NULL, status == SIM_OK);                                              \
        (destroy);                                                                                 \
        return status;                                                                             \
    }
#define RESULT(type) (&(type){.size = sizeof(type)})
#define LEVEL_DEF(...) (&(sim_level_def){.size = sizeof(sim_level_def), .text = EMPTY, __VA_ARGS__})

static bool holds(const sim_mind *mind, const sim_word_call *call) {
    return mind && call;
}

static const sim_segment LOOK = {{12, 1, 10}, {12, 1, 23}};
static const sim_shape_def BALL = {.size = sizeof BALL, .radius = 1};
static const sim_pose_def POSE = {.size = sizeof POSE, .model = "hunter", .scale = 1};

#define MAKE_LEVEL(name, def)                                                                      \
    MAKE(name, sim_level, sim_level_create(def, &made, &error), sim_level_destroy(made))
MAKE_LEVEL(make_level, it)
MAKE_LEVEL(use_mesh, LEVEL_DEF(.meshes = it, .mesh_count = 1))
MAKE_LEVEL(use_word, LEVEL_DEF(.words = it, .word_count = 1))
MAKE_LEVEL(use_parameter, LEVEL_DEF(.words = &(sim_word_def){.size = sizeof(sim_word_def),
                                                             .name = "w",
                                                             .test = holds,
                                                             .parameters = it,
                                                             .parameter_count = 1},
                                    .word_count = 1))
MAKE(make_world, sim_world, sim_world_create(it, &made, &error), sim_world_destroy(made))
MAKE(make_finder, sim_pathfinder, sim_pathfinder_create(it, &made, &error),
     sim_pathfinder_destroy(made))
MAKE(record, sim_recorder, sim_recorder_open(it, world_in(level, 1), &made, &error),
     sim_recorder_close(made, NULL))
MAKE(open_trace, sim_trace, sim_trace_open(it, &made, &error), sim_trace_close(made))
MAKE(open_replay, sim_replay, sim_replay_open(it, &made, &error), sim_replay_close(made))
MAKE(ask_why, sim_explanation, sim_why(it, &made, &error), sim_explanation_destroy(made))
CALL(command, sim_world_command(world, it, &error))
CALL(query, sim_query_cast(it, &LOOK, 1, RESULT(sim_hit), &error))
CALL(use_shape, sim_shape_contains(it, LOOK.from, &(bool){false}, &error))
CALL(use_pose, sim_model_cast(level, it, LOOK.from, LOOK.to, RESULT(sim_limb_hit), &error))
CALL(bake, sim_bake(it, NULL, &error))
CALL(compare, sim_trace_diff(it, RESULT(sim_diff), &error))

typedef sim_status call_fn(void *it);

static buffer unset(size_t size) {
    buffer made;
    memset(&made, UNSET, sizeof made);
    made.size = size;
    return made;
}

static void expect_refused(const char *name, call_fn *call, void *it, const char *message) {
    error.message[0] = 0;
    cr_expect_eq(call(it), SIM_ERR_INVALID, "%s", name);
    cr_expect_not_null(strstr(error.message, message), "%s: %s", name, error.message);
}

/* `older` is where the def could have ended, with all that it needs before there. */
static void check_def(const char *name, call_fn *call, const void *def, size_t older) {
    size_t size = *(const size_t *)def;
    buffer given = unset(0);
    memcpy(&given, def, older);
    given.size = older;
    cr_expect_eq(call(&given), SIM_OK, "an older %s: %s", name, error.message);

    memcpy(&given, def, size);
    memset(given.bytes + size, 0, NEWER);
    given.size = size + NEWER;
    cr_expect_eq(call(&given), SIM_OK, "a newer %s: %s", name, error.message);
    given.bytes[size + NEWER - 1] = 1;
    expect_refused(name, call, &given, "too old to know");

    given.size = 0;
    expect_refused(name, call, &given, "lacks its `size`");
    given.size = SIZE_MAX / 2 + 1;
    expect_refused(name, call, &given, "lacks its `size`");
    expect_refused(name, call, NULL, "NULL");
}

#define DEF(call, type, first_unknown, ...)                                                        \
    check_def(#type, call, &(type){.size = sizeof(type), __VA_ARGS__},                             \
              offsetof(type, first_unknown))

Test(sizes, each_def_may_be_older_or_newer) {
    DEF(make_level, sim_level_def, settings, .text = EMPTY);
    DEF(use_word, sim_word_def, act, .name = "w", .test = holds);
    DEF(use_parameter, sim_parameter_def, required, .name = "p");
    DEF(make_world, sim_world_def, simd, .level = level);
    DEF(make_finder, sim_pathfinder_def, algo, .level = level, .species = "player");
    DEF(record, sim_recorder_def, frame_every, .path = scratch_path("r"), .frame_every = 1);
    DEF(open_trace, sim_trace_def, warn, .path = trace.path);
    DEF(open_replay, sim_trace_def, warn, .path = trace.path);
    DEF(ask_why, sim_why_def, progress, .trace = &trace, .id = HEN, .tick = 5);
    DEF(compare, sim_diff_def, input, .traces = {&trace, &trace});
    DEF(command, sim_command, right, .kind = SIM_COMMAND_MOVE, .id = PLAYER);
    DEF(query, sim_query, world, .level = level);
    DEF(use_shape, sim_shape_def, yaw, .radius = 1);
    DEF(use_pose, sim_pose_def, clip, .model = "hunter", .scale = 1);
    DEF(bake, sim_bake_def, algos, .level = LEVEL_DEF(.cache = scratch_path("cache")));
    sim_mesh_def mesh = {sizeof mesh,           "m", (sim_vec3[]){{0, 0, 0}, {1, 0, 0}, {0, 1, 0}},
                         (uint32_t[]){0, 1, 2}, 3,   1};
    check_def("sim_mesh_def", use_mesh, &mesh, sizeof mesh); /* it needs all that it has */
}

Test(sizes, what_an_older_def_lacks_has_its_default_and_not_zero) {
    sim_shape_def ball = {.size = offsetof(sim_shape_def, radius), .radius = 9};
    sim_contact contact = {.size = sizeof contact};
    cr_assert_eq(sim_shape_cast(&ball, (sim_vec3){-20, 0, 0}, (sim_vec3){0}, &contact, NULL),
                 SIM_OK);
    cr_expect_float_eq(contact.distance, 19.5, 1e-4);
}

Test(sizes, an_init_function_writes_as_many_bytes_as_it_is_told) {
    buffer older = unset(0), newer = unset(0);
    size_t cut = offsetof(sim_shape_def, extent), size = sizeof(sim_shape_def);
    sim_shape_def_init((void *)&older, cut);
    sim_shape_def_init((void *)&newer, size + NEWER);
    cr_expect(older.size == cut && newer.size == size + NEWER);
    cr_expect(older.bytes[cut] == UNSET && newer.bytes[size + NEWER] == UNSET);
    for (size_t at = size; at < size + NEWER; at++) cr_assert_eq(newer.bytes[at], 0);
    cr_expect_eq(((sim_shape_def *)&older)->height, 1);
}

static sim_status status_of(bool filled) {
    return filled ? SIM_OK : SIM_ERR_INVALID;
}

static sim_status fill_path(void *it) {
    sim_pathfinder *finder = finder_in(level, "player", NULL);
    return sim_pathfinder_find(finder, (sim_vec3){4, 0, 4}, (sim_vec3){8, 0, 8}, it, &error);
}

static sim_query *whole_level(void) {
    static sim_query made;
    sim_query_init(&made, sizeof made, level);
    return &made;
}

CALL(fill_entity, sim_world_entity(world, HEN, it, &error))
CALL(fill_probe, sim_level_probe(level, LOOK.from, true, it, &error))
CALL(fill_camera, sim_world_camera(world, PLAYER, it, &error))
CALL(fill_contact, sim_shape_contact(&BALL, &BALL, 0, it, &error))
CALL(fill_limb_hit, sim_model_cast(level, &POSE, LOOK.from, LOOK.to, it, &error))
CALL(fill_diff,
     sim_trace_diff(&(sim_diff_def){.size = sizeof(sim_diff_def), .traces = {&trace, &trace}}, it,
                    &error))
CALL(fill_total, status_of(sim_world_event_total(world, 0, it)))
CALL(fill_census, status_of(sim_world_census(world, 0, it)))
CALL(fill_expectation, status_of(sim_world_expectation(world, 0, it)))
CALL(fill_percepts, sim_world_percepts(world, PLAYER, it, 2, &(size_t){0}, &error))
CALL(fill_variables, sim_world_variables(world, HEN, it, 2, &(size_t){0}, &error))
CALL(fill_limbs, sim_world_limbs(world, PLAYER, it, 2, &(size_t){0}, &error))
CALL(fill_hits, sim_query_cast(whole_level(), (sim_segment[]){LOOK, LOOK}, 2, it, &error))

/* Each of `count` items agrees with the whole struct in the member that follows `size`. */
static void check_filling(const char *name, call_fn *call, size_t whole, size_t size,
                          size_t count) {
    buffer usual = unset(whole), other = unset(size);
    cr_assert_eq(call(&usual), SIM_OK, "%s: %s", name, error.message);
    cr_assert_eq(call(&other), SIM_OK, "%s of %zu bytes: %s", name, size, error.message);
    for (size_t i = 0; i < count; i++) {
        const unsigned char *item = other.bytes + i * size;
        cr_expect_eq(memcmp(item, &size, sizeof size), 0, "%s %zu", name, i);
        cr_expect_eq(item[sizeof size], usual.bytes[i * whole + sizeof size], "%s %zu", name, i);
        for (size_t at = whole; at < size; at++) cr_assert_eq(item[at], 0, "%s %zu", name, i);
    }
    for (size_t at = count * size; at < ROOM; at++)
        if (other.bytes[at] != UNSET) cr_assert_fail("%s: byte %zu is not the library's", name, at);
}

static void check_result(const char *name, call_fn *call, size_t size, size_t older, size_t count) {
    check_filling(name, call, size, older, count);
    check_filling(name, call, size, size + NEWER, count);
    buffer unsized = unset(0);
    cr_expect_eq(call(&unsized), SIM_ERR_INVALID, "%s", name);
    cr_expect_eq(unsized.bytes[sizeof(size_t)], UNSET, "%s", name);
    cr_expect_eq(call(NULL), SIM_ERR_INVALID, "%s", name);
}

#define FILLED(call, type, count) check_result(#type, call, sizeof(type), 2 * sizeof(size_t), count)

Test(sizes, results_are_filled_to_the_size_of_an_older_or_newer_struct) {
    FILLED(fill_entity, sim_entity, 1);
    FILLED(fill_probe, sim_probe, 1);
    FILLED(fill_camera, sim_camera, 1);
    FILLED(fill_contact, sim_contact, 1);
    FILLED(fill_limb_hit, sim_limb_hit, 1);
    FILLED(fill_path, sim_path, 1);
    FILLED(fill_diff, sim_diff, 1);
    FILLED(fill_total, sim_event_total, 1);
    FILLED(fill_census, sim_census, 1);
    FILLED(fill_expectation, sim_expectation, 1);
}

Test(sizes, the_first_size_is_the_stride_of_an_array) {
    FILLED(fill_percepts, sim_percept, 2);
    FILLED(fill_variables, sim_variable, 2);
    FILLED(fill_limbs, sim_limb, 2);
    check_result("sim_hit", fill_hits, sizeof(sim_hit), sizeof(sim_hit), 2);
    buffer misaligned = unset(sizeof(sim_variable) + 1);
    expect_refused("sim_variable", fill_variables, &misaligned, "lacks its `size`");
}

Test(names, the_lowest_id_of_a_name_is_found) {
    sim_world *yard = world_of(YARD);
    cr_expect_eq(sim_world_find(yard, "hen"), HEN);
    give(yard, COMMAND(.kind = SIM_COMMAND_REMOVE, .id = HEN));
    cr_expect_eq(sim_world_find(yard, "hen"), HEN + 1);
    cr_expect_eq(sim_world_find(yard, "fox"), 0);
    cr_expect_eq(sim_world_find(yard, NULL), 0);
}
