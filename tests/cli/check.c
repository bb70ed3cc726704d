#include "program.h"
#include "scenarios.h"

#include <criterion/criterion.h>

Test(check, a_good_scenario_is_described) {
    write_yard("");
    program_result result = ISLESIM("check", "s.json");
    cr_assert_eq(result.status, 0, "%s", result.err);
    cr_assert_str_empty(result.err);
    assert_contains(result.out, "s.json is valid.\n  terrain     100 x 100 m");

    const cJSON *report = json_output(ISLESIM("check", "s.json", "--json"), 0);
    cr_assert(cJSON_IsTrue(json_at(report, "ok")));
    cr_assert_eq(number_at(report, "creatures"), 9);
    cr_assert_null(json_at(report, "warnings.0"));
}

Test(check, the_resolved_scenario_has_defaults_and_settings_and_runs_the_same) {
    write_yard("");
    program_result result = ISLESIM("check", "s.json", "--set", "creatures.1.count=2", "--resolved",
                                    "--set", "creatures.1.count=3");
    const cJSON *resolved = json_output(result, 0);
    cr_assert_eq(number_at(resolved, "tick_rate"), 30);
    cr_assert_eq(number_at(resolved, "creatures.1.count"), 3);
    scratch_text("resolved.json", result.out);
    cr_assert_str_eq(ISLESIM("run", "resolved.json", "--json").out,
                     ISLESIM("run", "s.json", "--json", "--set", "creatures.1.count=3").out);
}

Test(check, a_lint_finding_is_a_warning_and_fails_the_check) {
    write_beach(
        ", \"creatures\": [{\"species\": \"walker\", \"at\": [50, 50], \"goal\": [5, 50]}]");
    program_result result = ISLESIM("check", "s.json", "--json");
    const cJSON *report = json_output(result, 1);
    cr_assert(cJSON_IsFalse(json_at(report, "ok")));
    cr_assert(cJSON_IsTrue(json_at(report, "warnings.0.lint")));
    assert_contains(string_at(report, "warnings.0.path"), "creatures.0");
    assert_contains(result.err, "islesim: warning: s.json");
    assert_contains(result.err, string_at(report, "warnings.0.message"));
    assert_contains(ISLESIM("check", "s.json").out, "likely mistake");
}

Test(check, a_warning_of_the_load_does_not_fail_it) {
    scratch_text("void.asc", "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 10\n"
                             "NODATA_value -9999\n5 -9999 5\n5 5 5\n");
    scratch_text("s.json", "{\"format\": 1, \"terrain\": {\"heightmap\": \"void.asc\"}}");
    const cJSON *report = json_output(ISLESIM("check", "s.json", "--json"), 0);
    cr_assert(cJSON_IsFalse(json_at(report, "warnings.0.lint")));
}

Test(check, bad_input_is_located) {
    assert_refused(ISLESIM("check", "none.json"), 2, "islesim: error: none.json: ");
    scratch_text("s.json", "{\"format\": 1,\n \"seed\": 1\n \"ticks\": 2}");
    assert_refused(ISLESIM("check", "s.json", "--json"), 2, "s.json:3:2: ");
    scratch_text("s.json", "{\"format\": 1,\n \"ticks\": -2}");
    assert_refused(ISLESIM("check", "s.json"), 2, "s.json:2:2: ticks: expected");
    write_yard("");
    assert_refused(ISLESIM("check", "s.json", "--set", "nothing.here=1"), 2, "nothing");
}
