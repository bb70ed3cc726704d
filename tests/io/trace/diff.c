#include "../../cli/program.h"
#include "../../support/files.h"
#include "base/behaviour.h"
#include "rig.h"
#include "story.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

static const cJSON *diff_of(const char *a, const char *b, const char *verdict, bool simulated) {
    program_result result = ISLESIM("diff", a, b, "--json", "--threads=1");
    const cJSON *diff = json_output(result, strcmp(verdict, "same") == 0 ? 0 : 1);
    cr_assert_str_eq(string_at(diff, "verdict"), verdict, "%s", result.out);
    cr_assert_eq(cJSON_IsTrue(json_at(diff, "simulated")), simulated, "%s", result.err);
    if (!simulated) assert_contains(result.err, "warning");
    return diff;
}

static void assert_only_input(const cJSON *diff, const char *path) {
    cr_assert_eq(cJSON_GetArraySize(json_at(diff, "inputs")), path != NULL);
    if (path) cr_assert_str_eq(string_at(diff, "inputs.0.path"), path);
}

static void assert_parting(const cJSON *diff, int tick, int id, const char *field) {
    cr_assert_eq(number_at(diff, "parting.tick"), tick);
    if (id) cr_assert_eq(number_at(diff, "parting.id"), id);
    cr_assert_str_eq(string_at(diff, "parting.field"), field);
    cr_assert_str_neq(string_at(diff, "parting.a"), string_at(diff, "parting.b"));
}

static const char *of_behaviour_0(const char *name, const char *path) {
    return scratch_text(name, replaced_once(read_file(path, NULL),
                                            formatted("\"behaviour\":%d", SIM_BEHAVIOUR),
                                            "\"behaviour\":0"));
}

Test(diff, two_recordings_of_one_run_are_the_same) {
    const char *a = record_story("a", (story){0}), *b = record_story("b.gz", (story){0});
    assert_only_input(diff_of(a, b, "same", true), NULL);
    b = record_story("b", (story){.more_keys = ", 'weapons': {'beak': {'damage': 5}}"});
    const cJSON *diff = diff_of(a, b, "same", true);
    assert_only_input(diff, "weapons.beak.damage");
    cr_assert_eq(number_at(diff, "inputs.0.a"), 4);
    cr_assert_eq(number_at(diff, "inputs.0.b"), 5);
}

Test(diff, the_longest_names_are_given_whole) {
    const char *species = formatted("s%0254d", 1), *name = formatted("n%0254d", 2);
    scratch_text("s.json", formatted("{\"format\": 1, \"ticks\": 1, \"terrain\": {\"size\": 8},"
                                     " \"species\": {\"%s\": {\"extends\": \"sentry\"}},"
                                     " \"creatures\": [{\"species\": \"%s\", \"name\": \"%s\","
                                     " \"at\": [4, 4]}]}",
                                     species, species, name));
    json_output(ISLESIM("run", "s.json", "--json", "--trace=a"), 0);
    json_output(ISLESIM("run", "s.json", "--json", "--trace=b", "--set=creatures.0.yaw=9"), 0);
    const cJSON *diff = diff_of("a", "b", "parted", true);
    cr_assert_str_eq(string_at(diff, "parting.kind"), species);
    cr_assert_str_eq(string_at(diff, "parting.name"), name);
}

Test(diff, another_command_parts_them_between_frames) {
    uint64_t hashes[2][STORY_TICKS + 1];
    const char *a = record_story("a", (story){.hashes = hashes[0]});
    const char *b = record_story("b", (story){.forward = 0.5f, .hashes = hashes[1]});
    int tick = 0;
    while (hashes[0][tick] == hashes[1][tick]) tick++;
    const cJSON *diff = diff_of(a, b, "parted", true);
    assert_parting(diff, tick, 1, "position.z");
    cr_assert_str_eq(string_at(diff, "parting.name"), "hunter");
    assert_only_input(diff, "command");
    cr_assert_eq(number_at(diff, "inputs.0.a.tick"), STORY_MOVE_TICK);
    cr_assert_eq(number_at(diff, "inputs.0.a.forward"), 0.75);
    cr_assert_eq(number_at(diff, "inputs.0.b.forward"), 0.5);
    assert_contains(ISLESIM("diff", a, b).out,
                    "part at tick 13, in entity 1 (player, named hunter)");
}

Test(diff, another_level_is_named) {
    const char *a = record_story("a", (story){0});
    const cJSON *diff = diff_of(a, record_story("b", (story){.bump = 1}), "parted", true);
    assert_only_input(diff, "assets.land.r16");
    assert_parting(diff, 0, 0, "position.y");
    const char *prop = ", 'props': [{'shape': 'box', 'at': [2, 15], 'size': [1, 1, 1]}]";
    diff =
        json_parse(ISLESIM("diff", a, record_story("b", (story){.more_keys = prop}), "--json").out);
    assert_only_input(diff, "props.0");
    cr_assert_null(json_at(diff, "inputs.0.a"));
    cr_assert_str_eq(string_at(diff, "inputs.0.b.shape"), "box");
}

Test(diff, another_seed_is_named) {
    scratch_text("s.json", busy_scenario);
    ISLESIM("run", "s.json", "--ticks=3", "--threads=1", "--trace=a");
    ISLESIM("run", "s.json", "--ticks=3", "--threads=1", "--trace=b", "--seed=5");
    const cJSON *diff = diff_of("a", "b", "parted", true);
    assert_only_input(diff, "seed");
    cr_assert_str_eq(string_at(diff, "inputs.0.a"), "9223372036854775809");
    cr_assert_eq(number_at(diff, "parting.tick"), 0);
}

Test(diff, a_run_that_stops_early_or_is_cut_is_shorter) {
    const char *a = record_story("a", (story){0}), *b = record_story("b", (story){.ticks = 30});
    const cJSON *diff = diff_of(a, b, "longer", true);
    cr_assert_eq(number_at(diff, "ticks.0"), STORY_TICKS);
    cr_assert_eq(number_at(diff, "ticks.1"), 30);
    assert_contains(ISLESIM("diff", b, a).out, "up to tick 30, and B goes on to tick 60");
    const char *text = read_file(a, NULL);
    b = scratch_bytes("cut", text, (size_t)(strstr(text, "\"command\":\"fire\"") - text));
    assert_only_input(diff_of(b, a, "longer", true), NULL);
}

Test(diff, a_command_after_the_last_step_parts_them) {
    const char *a = record_story("a", (story){.ticks = 40});
    const char *b = record_story("b", (story){.ticks = 40, .parting_shot = true});
    const cJSON *diff = diff_of(a, b, "parted", true);
    assert_parting(diff, 40, 1, "controls.fire");
    assert_only_input(diff, "command");
}

/* Its inputs are those of the first run, and its record is that of another. */
Test(diff, the_trace_of_a_faulty_machine_is_compared_by_its_record) {
    const char *a = record_story("a", (story){0});
    const char *b = edited(record_story("b", (story){.forward = 0.5f}), "\"forward\":0.5}",
                           "\"forward\":0.75}");
    const cJSON *diff = diff_of(a, b, "parted", false);
    assert_only_input(diff, NULL);
    assert_parting(diff, STORY_MOVE_TICK + 1, 0, "hash");
    const char *hit = line_with(read_file(a, NULL), "\"tick\":30,\"event\":\"hit\"");
    assert_parting(diff_of(edited(a, hit, ""), a, "parted", false), 31, 1, "event");
}

Test(diff, traces_of_another_behaviour_are_compared_by_their_frames) {
    const char *a = record_story("a", (story){0}), *old = of_behaviour_0("old", a);
    diff_of(old, old, "same", false);
    const char *other = of_behaviour_0("b", record_story("b", (story){.forward = 0.5f}));
    assert_parting(diff_of(a, other, "parted", false), STORY_FRAME_EVERY, 1, "position.z");
}

Test(diff, an_edited_input_is_never_called_the_same) {
    const char *a = record_story("a", (story){0});
    assert_only_input(
        diff_of(a, edited(a, "\"tick_rate\":30", "\"tick_rate\":60"), "unknown", false),
        "tick_rate");
    assert_only_input(diff_of(edited(a, "\"speed\":4", "\"speed\":5"), a, "unknown", false),
                      "species.player.speed");
}

Test(diff, bad_input_is_no_verdict) {
    const char *a = record_story("a", (story){0});
    assert_refused(ISLESIM("diff", a, "missing"), 2, "missing");
    assert_refused(ISLESIM("diff", a, edited(a, "0.75}", "0.75")), 2, "damaged");
    assert_refused(ISLESIM("diff", a, a, "--simd=mmx"), 2, "mmx");
    assert_refused(ISLESIM("diff", a), 2, "missing B;");
}

Test(diff, an_edited_command_parts_them_where_a_true_recording_of_it_does) {
    const char *a = record_story("a", (story){0});
    const cJSON *truth = diff_of(a, record_story("b", (story){.forward = 0.5f}), "parted", true);
    const char *b = edited(a, "\"forward\":0.75", "\"forward\":0.5");
    cr_assert(cJSON_Compare(diff_of(a, b, "parted", true), truth, true));
    assert_contains(ISLESIM("diff", b, a, "--threads=1").err, "tick 13 differs");
    b = edited(a, "\"move\",\"id\":1", "\"move\",\"id\":99");
    cr_assert_eq(number_at(diff_of(a, b, "parted", true), "parting.tick"), STORY_MOVE_TICK + 1);
}

Test(diff, another_outcome_is_named) {
    const char *a = record_story("a", (story){0});
    const char *b = edited(a, "\"outcome\":\"timeout\"", "\"outcome\":\"won\"");
    assert_parting(diff_of(a, b, "parted", false), STORY_TICKS, 0, "outcome");
    assert_contains(ISLESIM("diff", a, b, "--threads=1").out, "A  timeout\n    B  won");
}
