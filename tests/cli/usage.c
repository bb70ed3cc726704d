#include "../support/files.h"
#include "program.h"

#include <criterion/criterion.h>
#include <islesim/types.h>
#include <string.h>
#include <unistd.h>

Test(usage, the_version_is_that_of_the_library) {
    program_result result = ISLESIM("--version");
    cr_assert_eq(result.status, 0);
    cr_assert_str_eq(result.out, formatted("islesim %s\n", sim_version()));
}

Test(usage, every_option_in_the_help_is_in_the_manual) {
    const char *manual = read_file(SOURCE_DIR "/docs/commands.md", NULL);
    const char *names[] = {"new",  "check", "run",  "batch", "replay", "diff", "why",
                           "plot", "probe", "bake", "path",  "fit",    "shoot"},
               *overview = ISLESIM("--help").out;
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        assert_contains(overview, formatted("\n  %s ", names[i]));
        program_result help = ISLESIM(names[i], "--help");
        cr_assert_eq(help.status, 0);
        cr_assert_str_eq(help.out, ISLESIM("help", names[i]).out);
        assert_contains(help.out, "\n  --json ");
        for (const char *at = help.out; (at = strstr(at, "\n  --")); at++)
            assert_contains(manual, formatted("%.*s", (int)strcspn(at + 3, " "), at + 3));
    }
}

Test(usage, no_command_is_bad_usage) {
    assert_refused(ISLESIM(NULL), 2, "Usage: islesim COMMAND");
}

Test(usage, a_near_miss_gets_a_suggestion) {
    assert_refused(ISLESIM("rnu"), 2, "unknown command 'rnu'; did you mean 'run'?");
    assert_refused(ISLESIM("--verison"), 2, "did you mean '--version'?");
    assert_refused(ISLESIM("run", "s.json", "--tikcs", "5"), 2, "did you mean '--ticks'?");
    assert_refused(ISLESIM("run", "s.json", "-seed=5"), 2, "did you mean '--seed'?");
    assert_refused(ISLESIM("run", "s.json", "--frame", "5"), 2, "did you mean '--frame-every'?");
    assert_refused(ISLESIM("run", "s.json", "--banana"), 2, "'islesim run --help' lists them");
}

Test(usage, operands_are_counted) {
    assert_refused(ISLESIM("run"), 2, "missing SCENARIO");
    assert_refused(ISLESIM("run", "a.json", "b.json"), 2, "unexpected 'b.json'");
}

Test(usage, a_bad_number_is_named_with_its_range) {
    const char *bad[] = {"-1", "1.5", "1e3", "ten", " 5", "5 ", "0x10", "2000000001"};
    for (size_t i = 0; i < sizeof bad / sizeof *bad; i++)
        assert_refused(ISLESIM("run", "s.json", "--ticks", bad[i]), 2,
                       "--ticks: expected a whole number from 0 to 2000000000");
    assert_refused(ISLESIM("run", "s.json", "--seed", "18446744073709551616"), 2, "--seed");
    assert_refused(ISLESIM("run", "s.json", "--frame-every", "0"), 2, "from 1 to");
    assert_refused(ISLESIM("run", "s.json", "--threads", "257"), 2, "to 256");
}

Test(usage, values_are_neither_missing_nor_doubled) {
    assert_refused(ISLESIM("run", "s.json", "--trace"), 2, "--trace needs a value");
    assert_refused(ISLESIM("run", "s.json", "--trace", "--json"), 2, "--trace needs a value");
    assert_refused(ISLESIM("run", "s.json", "--ticks="), 2, "--ticks needs a value");
    assert_refused(ISLESIM("run", "s.json", "--verify=no"), 2, "--verify takes no value");
    assert_refused(ISLESIM("run", "s.json", "--seed", "1", "--seed=2"), 2, "--seed is given twice");
}

Test(usage, options_go_anywhere_and_two_dashes_end_them) {
    scratch_text("-s.json", "{\"format\": 1}");
    const cJSON *summary = json_output(ISLESIM("run", "--ticks=3", "--json", "--", "-s.json"), 0);
    cr_assert_eq(number_at(summary, "ticks"), 3);
}

Test(usage, control_characters_never_reach_the_terminal) {
    assert_refused(ISLESIM("run", "\x1b[2J\n\xc2\x9b\xffSão.json"), 2,
                   "\\x1b[2J\\x0a\\u009b\\xffSão.json: ");
    assert_refused(ISLESIM("\x1b[2J"), 2, "'\\x1b[2J'");
}

Test(usage, a_full_stdout_is_a_failure_of_the_system) {
    if (access("/dev/full", W_OK) != 0) cr_skip_test("there is no /dev/full");
    scratch_text("s.json", "{\"format\": 1, \"ticks\": 1}");
    program_setup full = {.out_path = "/dev/full"};
    const char *message = "cannot write to standard output";
    assert_refused(program_run(full, WORDS("--help")), 3, message);
    assert_refused(program_run(full, WORDS("run", "s.json", "--json")), 3, message);
    assert_refused(program_run(full, WORDS("check", "s.json", "--resolved")), 3, message);
}
