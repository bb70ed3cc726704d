/* The files that a run writes, when things go wrong. */
#include "../io/trace/reading.h"
#include "program.h"
#include "scenarios.h"

#include <criterion/criterion.h>
#include <fcntl.h>
#include <glob.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define ENDLESS "run", "s.json", "--ticks=2000000000", "--threads=1"

static void write_scenario(void) {
    write_yard("");
}

TestSuite(outputs, .init = write_scenario);

static size_t count_files(void) {
    glob_t found;
    cr_assert_eq(glob(scratch_path("*"), 0, NULL, &found), 0);
    size_t count = found.gl_pathc;
    globfree(&found);
    return count;
}

static void wait_for_bytes(const char *name) {
    const char *path = scratch_path(name);
    struct stat info;
    for (int tries = 0; stat(path, &info) != 0 || info.st_size < 100000; tries++) {
        cr_assert_lt(tries, 60000, "%s stays short", name);
        usleep(1000);
    }
}

Test(outputs, the_trace_ends_as_the_summary_does) {
    const cJSON *summary = json_output(
        ISLESIM("run", "s.json", "--json", "--seed=3", "--trace=t.gz", "--frame-every=200"), 0);
    const cJSON *lines = read_trace(scratch_path("t.gz"), false);
    cr_assert_str_eq(string_at(lines, "0.seed"), "3");
    cr_assert_eq(cJSON_GetArraySize(lines_of_type(lines, "frame")), 4);
    cr_assert_str_eq(string_at(last_of(lines), "hash"), string_at(summary, "hash"));
}

Test(outputs, a_path_that_cannot_be_written_is_refused_before_the_run) {
    assert_refused(ISLESIM(ENDLESS, "--trace=t", "--timing=no/u"), 2, "no/u: cannot write");
    assert_refused(ISLESIM(ENDLESS, "--trace=no/t", "--timing=u"), 2, "no/t: cannot write");
    assert_refused(ISLESIM(ENDLESS, "--timing=."), 2, ".: cannot write");
    cr_assert_eq(count_files(), 1);
}

Test(outputs, the_scenario_is_not_overwritten_under_any_name) {
    const char *before = read_file(scratch_path("s.json"), NULL);
    cr_assert_eq(symlink("s.json", scratch_path("soft")), 0);
    cr_assert_eq(link(scratch_path("s.json"), scratch_path("t.partial")), 0);
    scratch_text("t", "older");
    assert_refused(ISLESIM(ENDLESS, "--trace=./s.json"), 2, "would overwrite the input 's.json'");
    assert_refused(ISLESIM(ENDLESS, "--timing=soft"), 2, "would overwrite the input 's.json'");
    assert_refused(ISLESIM(ENDLESS, "--trace=t"), 2, "would overwrite the input 's.json'");
    cr_assert_str_eq(read_file(scratch_path("s.json"), NULL), before);
}

Test(outputs, the_files_that_a_scenario_reads_are_not_overwritten) {
    write_beach("");
    scratch_text("child.json", "{\"format\": 1, \"extends\": \"s.json\"}");
    assert_refused(ISLESIM("run", "child.json", "--timing=s.json"), 2, "the input 's.json'");
    assert_refused(ISLESIM("run", "child.json", "--trace=ramp.r16"), 2, "the input 'ramp.r16'");
    cr_assert_eq(ISLESIM("run", "child.json", "--ticks=1").status, 0);
}

Test(outputs, two_outputs_cannot_share_a_file) {
    cr_assert_eq(symlink("t", scratch_path("dangling")), 0);
    assert_refused(ISLESIM(ENDLESS, "--trace=t", "--timing=./t"), 2, "the --timing file");
    assert_refused(ISLESIM(ENDLESS, "--trace=t", "--timing=dangling"), 2, "the --timing file");
    assert_refused(program_run((program_setup){.out_path = "t"}, WORDS(ENDLESS, "--trace=t")), 2,
                   "would overwrite standard output");
}

Test(outputs, a_bad_scenario_leaves_older_outputs_alone) {
    const char *trace = scratch_text("t", "older"), *timing = scratch_text("u", "older");
    assert_refused(ISLESIM(ENDLESS, "--set=ticks=x", "--trace=t", "--timing=u"), 2, "ticks");
    cr_assert_str_eq(read_file(trace, NULL), "older");
    cr_assert_str_eq(read_file(timing, NULL), "older");
    cr_assert_eq(count_files(), 3);
}

Test(outputs, a_full_disk_exits_3_and_keeps_the_older_trace) {
    const char *path = scratch_text("t", "older");
    program_setup small = {.file_size_limit = 200000};
    assert_refused(program_run(small, WORDS(ENDLESS, "--trace=t")), 3, "t.partial: cannot write");
    cr_assert_str_eq(read_file(path, NULL), "older");
    cr_assert_gt(cJSON_GetArraySize(read_trace(scratch_path("t.partial"), true)), 10);
}

Test(outputs, a_full_disk_exits_3_and_keeps_the_older_timing) {
    const char *path = scratch_text("u", "older");
    program_setup small = {.out_path = "/dev/null", .file_size_limit = 200};
    assert_refused(program_run(small, WORDS("run", "s.json", "--timing=u")), 3, "u: cannot write");
    cr_assert_str_eq(read_file(path, NULL), "older");
    cr_assert_eq(count_files(), 2);
}

Test(outputs, a_replaced_file_keeps_its_mode_and_its_links) {
    const char *path = scratch_text("u", "older");
    cr_assert(chmod(path, 0640) == 0 && symlink("u", scratch_path("soft")) == 0);
    cr_assert_eq(ISLESIM("run", "s.json", "--timing=soft").status, 0);
    cr_assert_eq(number_at(json_parse(read_file(path, NULL)), "ticks"), 600);
    struct stat info;
    cr_assert(stat(path, &info) == 0 && (info.st_mode & 0777) == 0640);
}

Test(outputs, an_interrupted_run_has_a_summary_and_a_whole_trace) {
    const int signals[] = {SIGINT, SIGTERM, SIGHUP};
    signal(SIGHUP, SIG_DFL);
    for (size_t i = 0; i < 3; i++) {
        const char *name = formatted("%zu.jsonl", i);
        pid_t child = program_start((program_setup){0}, WORDS(ENDLESS, "--json", "--trace", name));
        wait_for_bytes(name);
        kill(child, signals[i]);
        const cJSON *summary = json_output(program_wait(child), 128 + signals[i]);
        const cJSON *end = last_of(read_trace(scratch_path(name), false));
        cr_assert_str_eq(string_at(summary, "outcome"), "interrupted");
        cr_assert_str_eq(string_at(end, "outcome"), "interrupted");
        cr_assert_str_eq(string_at(end, "hash"), string_at(summary, "hash"));
    }
}

Test(outputs, a_run_under_nohup_outlives_its_terminal) {
    signal(SIGHUP, SIG_IGN);
    pid_t child = program_start((program_setup){0}, WORDS(ENDLESS, "--trace=t"));
    wait_for_bytes("t");
    kill(child, SIGHUP);
    kill(child, SIGTERM);
    cr_assert_eq(program_wait(child).status, 128 + SIGTERM);
}

Test(outputs, a_killed_run_leaves_a_trace_that_reads) {
    pid_t child = program_start((program_setup){0}, WORDS(ENDLESS, "--trace=t.gz"));
    wait_for_bytes("t.gz");
    kill(child, SIGKILL);
    program_wait(child);
    cr_assert_gt(cJSON_GetArraySize(read_trace(scratch_path("t.gz"), true)), 10);
}

Test(outputs, a_terminal_shows_progress) {
    int terminal = posix_openpt(O_RDWR | O_NOCTTY);
    if (terminal < 0 || grantpt(terminal) != 0 || unlockpt(terminal) != 0)
        cr_skip_test("there are no pseudo-terminals");
    setenv("TERM", "xterm", 1);
    pid_t child = program_start((program_setup){.err_path = ptsname(terminal)}, WORDS(ENDLESS));
    char shown[256] = {0};
    for (size_t size = 0; size + 1 < sizeof shown && !strstr(shown, "left"); size++)
        if (poll(&(struct pollfd){terminal, POLLIN, 0}, 1, 60000) != 1 ||
            read(terminal, shown + size, 1) != 1)
            break;
    kill(child, SIGINT);
    assert_contains(program_wait(child).out, "Outcome: interrupted");
    assert_contains(shown, " of 2,000,000,000 ticks, ");
    close(terminal);
}
