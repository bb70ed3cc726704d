#include "../../cli/program.h"
#include "../../support/files.h"
#include "base/behaviour.h"
#include "reading.h"
#include "rig.h"
#include "story.h"

#include <criterion/criterion.h>
#include <inttypes.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static replayed assert_replays(const char *path) {
    replayed result = replay_whole(path);
    cr_assert_eq(result.status, SIM_OK, "line %u: %s", result.error.line, result.error.message);
    return result;
}

static void assert_refused_up_front(const char *path, const char *message) {
    replayed result = replay_whole(path);
    cr_assert_eq(result.status, SIM_ERR_CHECK, "%s", result.error.message);
    cr_assert_not(result.opened);
    const char *tail = strstr(result.error.message, message);
    cr_assert(tail && strcmp(tail, message) == 0, "%s", result.error.message);
}

static void assert_differs(const char *path, int64_t tick, int64_t agreed, const char *how) {
    replayed result = replay_whole(path);
    cr_assert_eq(result.status, SIM_ERR_CHECK, "%s: %s", how, result.error.message);
    cr_assert_eq(result.info.differing_tick, tick, "%s", result.error.message);
    cr_assert_eq(result.info.agreed_tick, agreed, "%s", result.error.message);
    assert_contains(result.error.message, formatted("tick %" PRId64 " differs", tick));
    assert_contains(result.error.message, how);
}

/* Steps to `last`, and compares every tick with the run that was recorded. */
static sim_replay *follow(const char *path, const uint64_t *hashes, uint64_t last) {
    sim_trace_def def = trace_def(path, NULL);
    sim_replay *replay = NULL;
    cr_assert_eq(sim_replay_open(&def, &replay, NULL), SIM_OK);
    for (uint64_t tick = 0; tick <= last; tick++) {
        cr_assert_eq(sim_world_hash(sim_replay_world(replay)), hashes[tick], "%" PRIu64, tick);
        bool done = false;
        cr_assert_eq(sim_replay_step(replay, &done, NULL), SIM_OK);
        cr_assert_eq(done, tick == STORY_TICKS);
    }
    return replay;
}

Test(replay, every_kind_of_command_gives_the_recorded_state_at_every_tick) {
    uint64_t hashes[STORY_TICKS + 1];
    const char *path = record_story("t.gz", (story){.hashes = hashes});
    const cJSON *commands = lines_of_type(read_trace(path, false), "command");
    cr_assert_eq(cJSON_GetArraySize(commands), SIM_COMMAND_PLACE + 1);
    sim_replay_close(follow(path, hashes, STORY_TICKS));
}

Test(replay, an_earlier_replay_leaves_nothing_behind) {
    uint64_t hashes[STORY_TICKS + 1];
    const char *path = record_story("t.jsonl", (story){.hashes = hashes});
    const cJSON *fresh = json_output(ISLESIM("replay", "t.jsonl", "--json", "--threads=2"), 0);
    cr_assert_str_eq(string_at(fresh, "hash"), formatted("%016" PRIx64, hashes[STORY_TICKS]));

    sim_replay_close(follow(path, hashes, STORY_TICKS / 2));
    sim_replay *left_open = follow(path, hashes, STORY_TICKS / 2);
    sim_replay_close(follow(path, hashes, STORY_TICKS));
    rig other = rig_recording(busy_scenario, 40, "other.jsonl", 10);
    rig_step(&other, 40);
    rig_destroy(&other);
    assert_replays(scratch_path("other.jsonl"));
    sim_replay_close(follow(path, hashes, STORY_TICKS));
    sim_replay_close(left_open);
}

Test(replay, a_command_after_the_last_step_counts) {
    const char *path = record_story("t.jsonl", (story){.ticks = 40, .parting_shot = true});
    cr_assert(assert_replays(path).ended);
    const char *line = line_with(read_file(path, NULL), "\"tick\":40,\"command\"");
    assert_differs(edited(path, line, ""), 40, 34, "the hash is");
}

Test(replay, changed_inputs_are_refused_by_name) {
    const char *path = record_story("t.jsonl", (story){0});
    const char *bumped = read_file(record_story("bumped.jsonl", (story){.bump = 1}), NULL);
    const char *asset = "\"type\":\"asset\"";
    assert_refused_up_front(
        edited(path, line_with(read_file(path, NULL), asset), line_with(bumped, asset)),
        ": the asset \"land.r16\"");
    assert_refused_up_front(edited(path, "\"speed\":4", "\"speed\":4.001"),
                            ": species.player.speed");
    assert_refused_up_front(edited(path, "\"count\":3", "\"count\":4"), ": creatures.2");
    assert_refused_up_front(edited(path, "\"capacity\":32", "\"new\":32"), ": capacity, new");
    assert_refused_up_front(edited(path, "\"tick_rate\":30", "\"tick_rate\":60"), ": tick_rate");
    assert_refused_up_front(edited(path, "551615\"", "551614\""), ": seed");
    assert_refused_up_front(edited(path, "\"ticks\":60", "\"ticks\":61"), ": ticks");
    assert_refused_up_front(edited(path, "\"wait\",\"rest\"", "\"rest\",\"wait\""), ": order");
    assert_refused_up_front(
        edited(path, formatted("\"behaviour\":%d", SIM_BEHAVIOUR), "\"behaviour\":0"),
        formatted("behaviour 0, and this release has behaviour %d", SIM_BEHAVIOUR));
}

Test(replay, an_altered_command_is_found_at_its_own_tick) {
    const char *path = record_story("t.jsonl", (story){0});
    const char *move = line_with(read_file(path, NULL), "\"command\":\"move\"");
    const int64_t after = STORY_MOVE_TICK + 1, agreed = 9;
    assert_differs(edited(path, "\"forward\":0.75", "\"forward\":0.7500001"), after, agreed,
                   "hash");
    assert_differs(edited(path, move, ""), after, agreed, "hash");
    assert_differs(edited(path, move, replaced_once(move, "\"id\":1", "\"id\":99")), after, agreed,
                   "no entity 99");
    assert_differs(edited(path, move, replaced_once(move, ":12,", ":11,")), 12, agreed, "no hash");

    replayed later = replay_whole(edited(path, "\"command\":\"move\"", "\"command\":\"dance\""));
    cr_assert_eq(later.status, SIM_ERR_CHECK);
    assert_contains(later.error.message, "no command \"dance\"");
}

Test(replay, an_altered_record_is_found) {
    const char *path = record_story("t.jsonl", (story){0}), *text = read_file(path, NULL);
    const char *hit = line_with(text, "\"tick\":30,\"event\":\"hit\"");
    assert_differs(edited(path, hit, ""), 31, 25, "is hit by hunter 1 of 2");
    assert_differs(edited(path, hit, formatted("%s%s", hit, hit)), 31, 25, "the trace has hit");
    assert_differs(edited(path, hit, replaced_once(hit, "\"target\":2", "\"target\":3")), 31, 25,
                   "of 3");
    const char *frame = line_with(text, "\"frame\",\"tick\":50");
    assert_differs(edited(path, frame, replaced_once(frame, "[10,", "[10.001,")), 50, 34,
                   "entity 2");
    assert_differs(edited(path, "\"end\",\"tick\":60", "\"end\",\"tick\":70"), 61, 50, "goes on");
}

Test(replay, a_failed_step_leaves_the_older_trace_and_no_end) {
    const char *crowd =
        "{\"format\": 1, \"terrain\": {\"size\": 60}, \"creatures\": [{\"species\":"
        " \"walker\", \"count\": 20, \"area\": [5, 5, 25, 25], \"goal\": [55, 55]}]}";
    tally count = {0};
    rig made = rig_create(crowd, 50, tallied(&count));
    const char *path = scratch_text("t.gz", "older");
    cr_assert_eq(rig_try_recording(&made, path, 1, NULL), SIM_OK);
    cr_assert_eq(sim_world_step(made.world, NULL), SIM_OK);
    sim_command wall; /* a steady tick allocates nothing, but charting a way round this does */
    sim_command_init(&wall, sizeof wall, SIM_COMMAND_OBSTACLE, 0);
    wall.position = (sim_vec3){40, 0, 40};
    wall.extent = (sim_vec3){10, 2, 1};
    cr_assert_eq(sim_world_command(made.world, &wall, NULL), SIM_OK);
    count.fail_at = count.calls + 1;
    sim_status status = SIM_OK;
    while (status == SIM_OK) status = sim_world_step(made.world, NULL);
    cr_assert_eq(status, SIM_ERR_MEMORY);
    cr_assert_eq(sim_recorder_close(made.recorder, NULL), SIM_ERR_MEMORY);
    made.recorder = NULL;
    rig_destroy(&made);
    cr_assert_str_eq(read_file(path, NULL), "older");
    replayed start = assert_replays(scratch_path("t.gz.partial"));
    cr_assert(!start.ended && start.info.hashes > 0);
}

Test(replay, each_failed_allocation_is_reported_and_undone) {
    const char *path = record_story("t.gz", (story){.ticks = 5});
    for (size_t fail_at = 1;; fail_at++) {
        tally count = {.fail_at = fail_at};
        sim_trace_def def = trace_def(path, NULL);
        def.allocator = tallied(&count);
        sim_replay *replay = NULL;
        sim_status status = sim_replay_open(&def, &replay, NULL);
        for (bool done = false; !done && status == SIM_OK;)
            status = sim_replay_step(replay, &done, NULL);
        sim_replay_close(replay);
        cr_assert_eq(count.live_bytes, 0);
        cr_assert_eq(status, count.calls < fail_at ? SIM_OK : SIM_ERR_MEMORY, "%zu", fail_at);
        if (status == SIM_OK) break;
    }
}

Test(replay, the_program_replays_a_run_that_was_interrupted) {
    scratch_text("s.json", busy_scenario);
    pid_t child = program_start((program_setup){0}, WORDS("run", "s.json", "--ticks=2000000000",
                                                          "--threads=1", "--json", "--trace=t"));
    struct stat info;
    for (int tries = 0; stat(scratch_path("t"), &info) != 0 || info.st_size < 100000; tries++) {
        cr_assert_lt(tries, 60000);
        usleep(1000);
    }
    kill(child, SIGINT);
    const cJSON *run = json_output(program_wait(child), 128 + SIGINT);
    program_result result = ISLESIM("replay", "t", "--json", "--threads=1", "--simd=scalar");
    const cJSON *replay = json_output(result, 0);
    cr_assert_str_empty(result.err);
    cr_assert_str_eq(string_at(replay, "outcome"), "interrupted");
    cr_assert_str_eq(string_at(replay, "hash"), string_at(run, "hash"));
    cr_assert_eq(number_at(replay, "ticks"), number_at(run, "ticks"));
}

Test(replay, the_program_tells_a_difference_from_bad_input) {
    const char *path = record_story("t.jsonl", (story){0});
    assert_contains(ISLESIM("replay", path, "--threads=1").out, "matches");
    const char *altered = edited(path, "\"forward\":0.75", "\"forward\":0.5");
    assert_refused(ISLESIM("replay", altered), 1, "tick 13 differs, and tick 9 was the last");
    const cJSON *report = json_output(ISLESIM("replay", altered, "--json"), 1);
    cr_assert(cJSON_IsFalse(json_at(report, "ok")));
    cr_assert_eq(number_at(report, "differing_tick"), 13);
    cr_assert_eq(number_at(report, "agreed_tick"), 9);
    assert_refused(ISLESIM("replay", edited(path, "\"speed\":4", "\"speed\":5")), 1,
                   "player.speed");
    assert_refused(ISLESIM("replay", edited(path, "0.75}", "0.75")), 2, "damaged");
    assert_refused(ISLESIM("replay", "missing"), 2, "missing");
    assert_refused(ISLESIM("replay", path, "--simd=mmx"), 2, "mmx");
}

Test(replay, an_altered_end_line_blames_no_tick) {
    const char *path = record_story("t.jsonl", (story){0});
    replayed result = replay_whole(edited(path, "\"outcome\":\"timeout\"", "\"outcome\":\"won\""));
    cr_assert_eq(result.status, SIM_ERR_CHECK);
    cr_assert_str_eq(result.error.message,
                     "only the outcome differs: it is \"timeout\", and the trace has \"won\"");
    cr_assert_eq(result.info.differing_tick, -1);
    result =
        replay_whole(edited(path, "\"counts\":[{\"kind\":\"", "\"counts\":[{\"kind\":\"other "));
    assert_contains(result.error.message, "counts differ");
}

Test(replay, a_trace_that_lacks_a_frame_or_any_hash_does_not_match) {
    const char *path = record_story("t.jsonl", (story){0}), *text = read_file(path, NULL);
    const char *first = line_with(text, "\"type\":\"frame\"");
    assert_differs(edited(path, first, ""), 0, -1, "frame is missing");
    assert_differs(edited(path, line_with(text, "\"frame\",\"tick\":50"), ""), 50, 34, "missing");
    const char *bare = scratch_bytes("bare", text, (size_t)(strstr(text, first) - text));
    assert_refused(ISLESIM("replay", bare, "--threads=1"), 1, "no hash");
}

Test(replay, the_order_of_states_inside_a_tree_is_kept) {
    rig made = rig_recording("{\"format\": 1, \"terrain\": {\"size\": 20}, \"brains\": {\"b\": "
                             "{\"do\": {\"sequence\": [\"drop\", {\"states\": "
                             "{\"z\": {\"do\": \"idle\"}, \"a\": {\"do\": \"idle\"}}}]}}}, "
                             "\"species\": {\"s\": {\"brain\": \"b\"}},"
                             "\"creatures\": [{\"species\": \"s\", \"at\": [5, 5]}]}",
                             10, "t.jsonl", 5);
    rig_step(&made, 10);
    rig_destroy(&made);
    const char *path = scratch_path("t.jsonl");
    assert_replays(path);
    assert_refused_up_front(edited(path, "\"z\",\"a\"", "\"a\",\"z\""), ": order");
}
