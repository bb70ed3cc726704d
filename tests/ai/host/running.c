#include "../../support/files.h"
#include "../../support/worlds.h"
#include "host.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>

static sim_level *level;
static sim_world *world;

static void finish(void) {
    sim_world_destroy(world);
    sim_level_destroy(level);
    world = NULL;
    level = NULL;
}

static void start_with(const sim_word_def *words, size_t count, const char *keys) {
    finish();
    level = level_with(words, count, keys);
    world = world_on(level, 1);
}

static void start(const char *keys) {
    start_with(host_words, WORD_COUNT, keys);
}

TestSuite(host_words, .fini = finish);

static float variable_of(sim_id id) {
    sim_variable first = {.size = sizeof first, .value = NAN};
    size_t count;
    cr_assert_eq(sim_world_variables(world, id, &first, 1, &count, NULL), SIM_OK);
    return first.value;
}

static void step(sim_world *any) {
    cr_assert_eq(sim_world_step(any, NULL), SIM_OK);
}

Test(host_words, an_action_runs_until_it_ends_and_is_then_not_halted) {
    start(PACER("{'states': {'a': {'do': 'pace', 'transitions': [{'when': 'done', 'to': 'z'}]},"
                "'z': {'do': 'idle'}}}") ONE_PACER ", 'expect': [{'event': 'turned', 'count': 3}]");
    run_ticks(world, 200);
    cr_assert_str_eq(entity_of(world, 1).state, "z");
    cr_assert_eq(total_of(world, "turned"), 3);
    cr_assert_eq(total_of(world, "halted"), 0);
}

Test(host_words, an_abandoned_action_is_halted_once_and_its_walk_stops) {
    static const char *const brains[] = {
        "{'states': {'a': {'do': {'action': 'pace', 'legs': 99}, 'transitions':"
        "[{'when': {'is': 'age', 'seconds': 1}, 'to': 'z'}]}, 'z': {'do': 'idle'}}}",
        "{'do': {'reactive': true, 'selector': [{'sequence': [{'is': 'age', 'seconds': 1}, "
        "'idle']},"
        "{'action': 'pace', 'legs': 99}]}}",
        "{'do': {'sequence': [{'succeed': 1, 'parallel': [{'action': 'pace', 'legs': 99},"
        "{'action': 'idle', 'seconds': 1}]}, 'idle']}}"};
    for (size_t i = 0; i < sizeof brains / sizeof *brains; i++) {
        start(formatted(PACER("%s") ONE_PACER, brains[i]));
        cr_assert_geq(run_until(world, "halted", 45).tick, 30);
        sim_vec3 at = entity_of(world, 1).position;
        cr_assert_neq(at.x, 20);
        run_ticks(world, 30);
        cr_assert_eq(total_of(world, "halted"), 1, "brain %zu", i);
        cr_assert_eq(entity_of(world, 1).position.x, at.x, "brain %zu", i);
    }
}

#define COUNTING PACER("{'variables': {'legs': 0}, 'do': 'pace'}")

Test(host_words, state_outlasts_the_action_and_is_zero_in_the_newborn) {
    start(COUNTING ONE_PACER);
    run_ticks(world, 200);
    cr_assert_gt(variable_of(1), 3);
    cr_assert_eq(variable_of(1), (float)total_of(world, "turned"));
    give(world, COMMAND(.kind = SIM_COMMAND_REMOVE, .id = 1));
    step(world);
    give(world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "pacer", .position = {20, 0, 20},
                        .on_terrain = true));
    cr_assert_eq(run_until(world, "turned", 90).id, 2);
    cr_assert_eq(variable_of(2), 1);
}

Test(host_words, state_is_zero_after_a_change_of_species) {
    start(PACER("{'variables': {'legs': 0}, 'do': {'sequence': ['pace',"
                "{'action': 'become', 'species': 'pacer', 'event': 'reborn'}]}}") ONE_PACER);
    run_until(world, "reborn", 200);
    run_until(world, "turned", 90);
    cr_assert_eq(variable_of(1), 1);
}

/* Each step is taken by a world that has only the snapshot of the last, and by a fork. */
static void assert_resumes(int creatures, int side, int ticks, uint32_t threads) {
    start(formatted("'terrain': {'size': %d}, 'brains': {'b': {'do': 'pace'}},"
                    "'species': {'pacer': {'brain': 'b'}}, 'creatures': [{'species': 'pacer',"
                    "'count': %d, 'area': [5, 5, %d, %d]}]",
                    side, creatures, side - 5, side - 5));
    size_t size = sim_world_snapshot_size(world);
    void *snapshot = malloc(size);
    for (int tick = 0; tick < ticks; tick++) {
        sim_world *restored = world_on(level, threads), *fork = NULL;
        cr_assert_eq(sim_world_save(world, snapshot, size, NULL), SIM_OK);
        cr_assert_eq(sim_world_restore(restored, snapshot, size, NULL), SIM_OK);
        cr_assert_eq(sim_world_fork(restored, &fork, NULL), SIM_OK);
        step(world);
        step(restored);
        step(fork);
        cr_assert_eq(sim_world_hash(restored), sim_world_hash(world), "tick %d", tick);
        cr_assert_eq(sim_world_hash(fork), sim_world_hash(world), "tick %d", tick);
        sim_world_destroy(fork);
        sim_world_destroy(restored);
    }
    free(snapshot);
    cr_assert_gt(total_of(world, "turned"), 3);
}

Test(host_words, a_stateful_action_resumes_from_every_tick) {
    assert_resumes(4, 40, 90, 1);
}

Test(host_words, a_stateful_action_resumes_alike_on_three_threads) {
    assert_resumes(1100, 100, 12, 3); /* enough for each thread to have a share */
}

static sim_progress keep(sim_mind *mind, const sim_word_call *call) {
    (void)mind;
    cr_assert_eq((uintptr_t)call->state % 8, 0);
    ((char *)call->state)[2] = *(const char *)call->user;
    return SIM_PROGRESS_RUNNING;
}

static uint64_t hash_keeping(char byte) {
    sim_word_def word = {sizeof word, "keep", .state_bytes = 3, .user = &byte, .act = keep};
    start_with(&word, 1, PACER("{'do': 'keep'}") ONE_PACER);
    step(world);
    return sim_world_hash(world);
}

Test(host_words, the_hash_covers_the_last_byte_of_state) {
    cr_assert_eq(hash_keeping(1), hash_keeping(1));
    cr_assert_neq(hash_keeping(1), hash_keeping(2));
}

Test(host_words, two_words_have_separate_state) {
    char byte = 100;
    sim_word_def words[] = {host_words[PACE],
                            {sizeof *words, "keep", .state_bytes = 3, .user = &byte, .act = keep}};
    sim_vec3 ends[2];
    for (int i = 0; i < 2; i++) {
        start_with(words, 2,
                   formatted(PACER("{'do': {'parallel': ['%s', 'pace']}}") ONE_PACER,
                             i ? "keep" : "idle"));
        run_ticks(world, 60);
        ends[i] = entity_of(world, 1).position;
    }
    cr_assert_neq(ends[0].x, 20);
    cr_assert_eq(ends[0].x, ends[1].x);
}

Test(host_words, unused_words_and_their_order_change_nothing) {
    start(COUNTING ONE_PACER);
    run_ticks(world, 30);
    uint64_t hash = sim_world_hash(world);
    size_t size = sim_world_snapshot_size(world);
    start_with((sim_word_def[]){host_words[NEAR], host_words[PACE]}, 2, COUNTING ONE_PACER);
    run_ticks(world, 30);
    cr_assert_eq(sim_world_hash(world), hash);
    cr_assert_eq(sim_world_snapshot_size(world), size);
}

Test(host_words, a_snapshot_does_not_fit_another_version) {
    start(COUNTING ONE_PACER);
    size_t size = sim_world_snapshot_size(world);
    void *snapshot = malloc(size);
    cr_assert_eq(sim_world_save(world, snapshot, size, NULL), SIM_OK);
    sim_word_def newer = host_words[PACE];
    newer.version++;
    start_with(&newer, 1, COUNTING ONE_PACER);
    cr_assert_eq(sim_world_restore(world, snapshot, size, NULL), SIM_ERR_INVALID);
    free(snapshot);
}

Test(host_words, a_condition_knows_only_what_the_creature_has_sensed) {
    for (int walled = 0; walled < 2; walled++) {
        start(formatted(
            PACER("{'transitions': [{'when': {'is': 'near', 'within': 12}, 'to': 'wary'}],"
                  "'states': {'calm': {'do': 'idle'}, 'wary': {'do': 'idle'}}}") ONE_PACER
            ", 'players': [{'at': [20, 30]}], 'props': [{'shape': 'box', 'size': [8, 4, 1],"
            "'at': [20, %d]}]",
            walled ? 25 : 5));
        run_ticks(world, 30);
        cr_assert_str_eq(entity_of(world, 2).state, walled ? "calm" : "wary");
    }
}

static sim_progress misuse(sim_mind *mind, const sim_word_call *call) {
    float value = 0;
    cr_assert(call->starting && !call->state && call->tick_rate == 30);
    cr_assert_eq(sim_mind_tick(mind), 0);
    cr_assert_not(sim_mind_emit(mind, "died", 0));
    cr_assert_not(sim_mind_emit(mind, "tried", 77));
    cr_assert_not(sim_mind_variable(mind, "absent", &value));
    cr_assert_not(sim_mind_set_variable(mind, "v", NAN));
    cr_assert(sim_mind_variable(mind, "v", &value) && value == 5);
    cr_assert_eq(sim_mind_go_to(mind, (sim_vec3){NAN, 0, 0}, 1, false), SIM_PROGRESS_FAILED);
    cr_assert_eq(sim_mind_go_to(mind, (sim_vec3){9, 0, 9}, NAN, false), SIM_PROGRESS_FAILED);
    cr_assert_eq(sim_mind_go_to(mind, (sim_vec3){-500, 0, 9}, 1, false), SIM_PROGRESS_FAILED);
    sim_mind_turn_to(mind, (sim_vec3){INFINITY, 0, 0});
    int emitted = 0;
    while (sim_mind_emit(mind, "tried", 0)) emitted++;
    cr_assert_eq(emitted, 32);
    return SIM_PROGRESS_DONE;
}

Test(host_words, an_instant_action_enters_a_state_and_its_bad_requests_are_refused) {
    sim_word_def word = {sizeof word,      "misuse",      .events = (const char *[]){"tried"},
                         .event_count = 1, .act = misuse, .instant = true};
    start_with(&word, 1,
               PACER("{'variables': {'v': 5}, 'enter': 'misuse', 'do': 'idle'}") ONE_PACER);
    run_ticks(world, 10);
    cr_assert_eq(total_of(world, "tried"), 32);
}

static sim_progress about_turn(sim_mind *mind, const sim_word_call *call) {
    (void)call;
    sim_mind_go_to(mind, (sim_vec3){20, 0, 35}, 1, true);
    sim_mind_stop(mind);
    sim_mind_turn_to(mind, (sim_vec3){30, 0, 20});
    return SIM_PROGRESS_RUNNING;
}

Test(host_words, an_action_stops_and_turns) {
    start_with(&(sim_word_def){sizeof(sim_word_def), "turn", .act = about_turn}, 1,
               PACER("{'do': 'turn'}") ONE_PACER);
    run_ticks(world, 30);
    cr_assert_float_eq(entity_of(world, 1).yaw, M_PI / 2, 0.01);
    cr_assert_eq(entity_of(world, 1).position.z, 20);
}
