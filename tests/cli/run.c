#include "program.h"
#include "scenarios.h"

#include <criterion/criterion.h>
#include <string.h>

#define RUN_JSON(...) json_output(ISLESIM("run", "s.json", "--json", __VA_ARGS__), 0)

Test(run, the_json_summary_counts_what_happened) {
    write_yard("");
    program_result result = ISLESIM("run", "s.json", "--json");
    const cJSON *summary = json_output(result, 0);
    assert_only_baked(result);
    cr_assert_str_eq(string_at(summary, "seed"), "7");
    cr_assert_eq(number_at(summary, "ticks"), 600);
    cr_assert_eq(strspn(string_at(summary, "hash"), "0123456789abcdef"), 16);
    cr_assert_str_eq(string_at(summary, "outcome"), "timeout");
    cr_assert(cJSON_Compare(json_at(summary, "population"),
                            json_parse("{\"sentry\": 1, \"walker\": 0}"), true));
    cr_assert_eq(number_at(summary, "players"), 1);
    cr_assert_eq(number_at(summary, "food"), 2);
    cr_assert_eq(number_at(summary, "events.arrived"), 8);
    cr_assert_null(json_at(summary, "events.died"));
    cr_assert_null(json_at(summary, "violations"));
    cr_assert_eq(number_at(RUN_JSON("--verify"), "violations"), 0);
}

Test(run, the_summary_for_people_says_the_same) {
    write_yard("");
    const char *text = ISLESIM("run", "s.json", "--ticks", "2400", "--verify").out;
    assert_contains(text, "Outcome: timeout, after 2,400 ticks (1 min 20 s)\n");
    assert_contains(text, "arrived 8");
    assert_contains(text, "1 of 1 alive");
    assert_contains(text, "the invariants held");
    assert_contains(text, string_at(RUN_JSON("--ticks", "2400"), "hash"));
}

Test(run, only_the_inputs_change_the_result) {
    write_yard("");
    const cJSON *usual = RUN_JSON("--ticks=50");
    cr_assert(cJSON_Compare(usual, RUN_JSON("--ticks=50", "--threads=7", "--simd=scalar"), true));
    cr_assert(cJSON_Compare(usual, RUN_JSON("--ticks=50", "--trace=t", "--timing=u"), true));
    cr_assert_str_eq(string_at(usual, "hash"),
                     string_at(RUN_JSON("--ticks=50", "--verify"), "hash"));
    const cJSON *other = RUN_JSON("--ticks=50", "--seed=18446744073709551615");
    cr_assert_str_eq(string_at(other, "seed"), "18446744073709551615");
    cr_assert_str_neq(string_at(usual, "hash"), string_at(other, "hash"));
}

Test(run, zero_is_a_seed_and_a_length_like_any_other) {
    write_yard("");
    const cJSON *summary = RUN_JSON("--ticks", "0", "--seed", "0", "--timing", "timing.json");
    cr_assert_str_eq(string_at(summary, "seed"), "0");
    cr_assert_eq(number_at(summary, "ticks"), 0);
    cr_assert_str_eq(string_at(summary, "outcome"), "timeout");
    cr_assert_eq(number_at(summary, "population.walker"), 8);
    const cJSON *timing = json_parse(read_file(scratch_path("timing.json"), NULL));
    cr_assert_eq(number_at(timing, "tick_seconds.p50"), 0);
}

Test(run, a_failed_expectation_exits_1_with_the_whole_summary) {
    write_yard(", \"expect\": [{\"event\": \"saw\", \"who\": \"guard\", \"before\": 120},"
               " {\"event\": \"died\", \"who\": \"hunter\"}]");
    const cJSON *summary = json_output(ISLESIM("run", "s.json", "--json"), 1);
    cr_assert(cJSON_IsTrue(json_at(summary, "expectations.0.passed")));
    cr_assert_geq(number_at(summary, "expectations.0.count"), 1);
    cr_assert_lt(number_at(summary, "expectations.0.tick"), 120);
    cr_assert(cJSON_IsFalse(json_at(summary, "expectations.1.passed")));
    cr_assert(cJSON_IsNull(json_at(summary, "expectations.1.tick")));
    assert_contains(ISLESIM("run", "s.json").out,
                    formatted("FAILED      %s\n", string_at(summary, "expectations.1.expect")));
}

Test(run, a_violation_is_named_counted_and_exits_1) {
    scratch_text("s.json", "{\"format\": 1, \"ticks\": 9, \"creatures\": [{\"species\": \"sentry\","
                           " \"at\": [9, 9]}], \"props\": [{\"shape\": \"box\", \"at\": [9, 9],"
                           " \"size\": [8, 8, 8]}]}");
    program_result result = ISLESIM("run", "s.json", "--verify", "--json");
    cr_assert_eq(number_at(json_output(result, 1), "violations"), 10);
    assert_contains(result.err, "islesim: error: at tick 0, ");
    cr_assert_null(strstr(result.err, "tick 5, "), "only the first few are printed");
}

Test(run, the_timing_adds_up) {
    write_yard("");
    RUN_JSON("--ticks=20", "--threads=2", "--simd=scalar", "--timing=timing.json");
    const cJSON *timing = json_parse(read_file(scratch_path("timing.json"), NULL)), *phase = NULL;
    cr_assert_eq(number_at(timing, "agent_ticks"), 20 * 10);
    cr_assert_str_eq(string_at(timing, "simd"), "scalar");
    cr_assert_gt(number_at(timing, "load_seconds"), 0);
    double in_phases = 0;
    cJSON_ArrayForEach (phase, json_at(timing, "phases")) in_phases += phase->valuedouble;
    cr_assert_gt(in_phases, 0);
    cr_assert_leq(in_phases, number_at(timing, "step_seconds"));
    cr_assert_leq(number_at(timing, "tick_seconds.p50"), number_at(timing, "tick_seconds.p99"));
    cr_assert_leq(number_at(timing, "tick_seconds.p99"), number_at(timing, "tick_seconds.max"));
}

Test(run, an_unknown_instruction_set_is_bad_usage) {
    write_yard("");
    assert_refused(ISLESIM("run", "s.json", "--simd", "mmx"), 2, "mmx");
}

Test(run, warns_of_a_goal_that_cannot_be_reached) {
    scratch_text("far.json",
                 "{\"format\": 1, \"ticks\": 1, \"terrain\": {\"size\": 20}, \"creatures\": "
                 "[{\"species\": \"walker\", \"at\": [5, 5], \"goal\": [900, 5]}]}");
    program_result result = ISLESIM("run", "far.json");
    cr_assert_eq(result.status, 0);
    assert_contains(result.err, "creatures.0.goal: [900, 0, 5] is off the terrain");
}

Test(run, a_trace_is_no_scenario_and_a_dash_is_no_file) {
    scratch_text("s.json", "{\"format\": 1, \"ticks\": 1, \"terrain\": {\"size\": 20}}");
    cr_assert_eq(ISLESIM("run", "s.json", "--threads=1", "--trace=t.gz").status, 0);
    assert_refused(ISLESIM("run", "t.gz"), 2, "this is a trace");
    assert_refused(ISLESIM("check", "t.gz"), 2, "this is a trace");
    assert_refused(ISLESIM("run", "s.json", "--trace", "-"), 2, "--trace: '-'");
}
