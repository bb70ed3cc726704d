#include "../../cli/program.h"
#include "../../support/files.h"
#include "host.h"

#include <criterion/criterion.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define LACKS_BOTH "this program lacks: \"near\" version 1, \"pace\" version 2"

static const char *record(const char *name, const sim_word_def *words, int seed) {
    sim_level *level = level_with(
        words, WORD_COUNT,
        formatted(PACER("{'states': {'calm': {'do': 'idle', 'transitions': [{'when': {'is': 'near',"
                        "'within': 12}, 'to': 'wary'}]}, 'wary': {'do': 'pace'}}}") ONE_PACER
                  ", 'players': [{'at': [20, 30]}], 'ticks': 60, 'seed': %d",
                  seed));
    sim_world *world = world_on(level, 1);
    sim_recorder_def def;
    sim_recorder_def_init(&def, sizeof def);
    def.path = scratch_path(name);
    sim_recorder *recorder = NULL;
    cr_assert_eq(sim_recorder_open(&def, world, &recorder, NULL), SIM_OK);
    while (!sim_world_outcome(world)) cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
    cr_assert_eq(sim_recorder_close(recorder, NULL), SIM_OK);
    sim_world_destroy(world);
    sim_level_destroy(level);
    return def.path;
}

static sim_error warning;

static void keep_warning(const sim_error *it, void *user) {
    (void)user;
    warning = *it;
}

static sim_trace_def trace_of(const char *path, const sim_word_def *words, size_t count) {
    sim_trace_def def;
    sim_trace_def_init(&def, sizeof def, path);
    def.words = words;
    def.word_count = count;
    def.warn = keep_warning;
    def.threads.count = 1;
    return def;
}

static void assert_not_replayed(sim_trace_def def, sim_status status, const char *message) {
    sim_replay *replay = NULL;
    sim_error error;
    cr_assert_eq(sim_replay_open(&def, &replay, &error), status);
    assert_contains(error.message, message);
}

Test(host_traces, the_header_lists_the_words_in_use_and_their_host_replays_it) {
    sim_trace_def def = trace_of(record("a.jsonl", host_words, 1), host_words, 2);
    assert_contains(read_file(def.path, NULL), "\"words\":{\"near\":1,\"pace\":2},");
    sim_replay *replay = NULL;
    sim_error error;
    cr_assert_eq(sim_replay_open(&def, &replay, &error), SIM_OK, "%s", error.message);
    for (bool done = false; !done;)
        cr_assert_eq(sim_replay_step(replay, &done, &error), SIM_OK, "%s", error.message);
    cr_assert_eq(sim_world_tick(sim_replay_world(replay)), 60);
    sim_replay_close(replay);
}

Test(host_traces, a_replay_names_the_words_that_it_lacks) {
    const char *path = record("a.jsonl", host_words, 1);
    assert_not_replayed(trace_of(path, NULL, 0), SIM_ERR_CHECK, LACKS_BOTH);
    assert_not_replayed(trace_of(path, &host_words[NEAR], 1), SIM_ERR_CHECK,
                        "lacks: \"pace\" version 2");
    sim_word_def newer[] = {host_words[PACE], host_words[NEAR]};
    newer[PACE].version = 3;
    assert_not_replayed(trace_of(path, newer, 2), SIM_ERR_CHECK,
                        "lacks: \"pace\" version 2 (it has version 3)");
    newer[PACE].act = NULL;
    assert_not_replayed(trace_of(path, newer, 2), SIM_ERR_INVALID, "exactly one of");
}

Test(host_traces, a_damaged_list_of_words_is_an_error) {
    char *text = (char *)read_file(record("a.jsonl", host_words, 1), NULL);
    char *entry = strstr(text, "\"near\":1");
    for (const char *damage = "\"n\":true"; *damage; damage++) *entry++ = *damage;
    assert_not_replayed(trace_of(scratch_text("b.jsonl", text), host_words, WORD_COUNT),
                        SIM_ERR_INVALID, "expected a version");
}

Test(host_traces, a_reader_without_the_words_warns_and_gives_the_frames) {
    const char *path = record("a.jsonl", host_words, 1);
    for (size_t count = 0; count <= 2; count += 2) {
        warning = (sim_error){0};
        sim_trace_def def = trace_of(path, host_words, count);
        sim_trace *trace = NULL;
        cr_assert_eq(sim_trace_open(&def, &trace, NULL), SIM_OK);
        assert_contains(warning.message, count ? "" : LACKS_BOTH);
        cr_assert_eq(warning.message[0] == '\0', count > 0);
        int frames = 0;
        sim_record line = {.size = sizeof line};
        while (sim_trace_read(trace, &line, NULL) == SIM_OK && line.kind != SIM_RECORD_END)
            frames += line.kind == SIM_RECORD_FRAME && line.entity_count == 2;
        cr_assert_eq(frames, 7);
        sim_trace_close(trace);
    }
}

static void keep_path(const char *path, const char *a, const char *b, void *text) {
    snprintf(text, 100, "%s %s %s", path, a, b);
}

Test(host_traces, a_diff_simulates_each_trace_with_its_own_version) {
    sim_word_def newer[] = {host_words[PACE], host_words[NEAR], host_words[SPARE]};
    newer[PACE].version = 3;
    sim_trace_def a = trace_of(record("a.jsonl", host_words, 1), host_words, WORD_COUNT);
    sim_trace_def b = trace_of(record("b.jsonl", newer, 1), newer, WORD_COUNT);
    char input[100] = "";
    sim_diff_def def = {sizeof def, {&a, &b}, .input = keep_path, .user = input};
    sim_diff diff = {.size = sizeof diff};
    cr_assert_eq(sim_trace_diff(&def, &diff, NULL), SIM_OK);
    cr_assert(diff.simulated && diff.verdict == SIM_VERDICT_SAME);
    cr_assert_str_eq(input, "words.pace 2 3");
    b.words = host_words;
    cr_assert_eq(sim_trace_diff(&def, &diff, NULL), SIM_OK);
    cr_assert(!diff.simulated && diff.verdict == SIM_VERDICT_UNKNOWN);
    assert_contains(warning.message, "\"pace\" version 3 (it has version 2)");
}

Test(host_traces, why_gives_the_values_that_a_condition_reported) {
    sim_trace_def trace = trace_of(record("a.jsonl", host_words, 1), host_words, WORD_COUNT);
    sim_why_def def = {sizeof def, &trace, .id = 2, .tick = 30};
    sim_explanation *why = NULL;
    cr_assert_eq(sim_why(&def, &why, NULL), SIM_OK);
    cr_assert(why->simulated);
    assert_contains(why->text, "near");
    assert_contains(why->text, "gap 10");
    sim_explanation_destroy(why);
}

Test(host_traces, the_program_says_which_words_it_lacks_and_works_from_the_frames) {
    record("a.jsonl", host_words, 1);
    record("b.jsonl", host_words, 2);
    assert_refused(ISLESIM("replay", "a.jsonl"), 1, "cannot simulate it again");
    const program_result results[] = {ISLESIM("replay", "a.jsonl"),
                                      ISLESIM("diff", "a.jsonl", "b.jsonl"),
                                      ISLESIM("why", "a.jsonl", "--agent=2", "--tick=30"),
                                      ISLESIM("plot", "a.jsonl", "--out", "a.svg")};
    for (int i = 0; i < 4; i++) {
        assert_contains(results[i].err, LACKS_BOTH);
        cr_assert_eq(results[i].status, i < 2, "%d: %s", i, results[i].err);
    }
    assert_contains(results[1].out, "compares the recorded frames");
    assert_contains(results[2].out, "wary");
    assert_contains(read_file(scratch_path("a.svg"), NULL), "pacer");
}
