/* Every command ends cleanly where it cannot write or print. `scripts/accept faults` does the same
 * on a disk that is really full. */
#include "../cli/program.h"
#include "../fixtures/kept.h"
#include "../support/files.h"

#include <criterion/criterion.h>
#include <dirent.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define PATH "path", "s.json", "--from=1,1", "--to=9,9"

static void write_inputs(void) {
    scratch_text("s.json", "{\"format\": 1, \"ticks\": 20, \"terrain\": {\"size\": 12},"
                           " \"creatures\": [{\"species\": \"sentry\", \"at\": [5, 5]}]}");
    scratch_text("requests", "{\"command\": \"step\", \"ticks\": 20}\n");
    scratch_text("land.r16", "@@@@@@@@");
    cr_assert_eq(mkdir(scratch_path("out"), 0700), 0);
    scratch_text("out/older.svg", "older");
    cr_assert_eq(link(scratch_path("s.json"), scratch_path("out/s.json")), 0);
    scratch_text("out/s.navcache", "older");
}

static void allow_removal(void) {
    chmod(scratch_path("out"), 0700);
}

TestSuite(writes, .init = write_inputs, .fini = allow_removal);

static const char *const *const writers[] = {
    WORDS("new", "out/new", "--heightmap=land.r16", "--size=100", "--height=0,4"),
    WORDS("run", "s.json", "--trace=out/older.svg"),
    WORDS("run", "s.json", "--timing=out/older.svg"),
    WORDS("run", "s.json", "--control", "--trace=out/older.svg"),
    WORDS("bake", "out/s.json"),
    WORDS(PATH, "--timing=out/older.svg"),
    WORDS("plot", "s.json", "--out=out/older.svg"),
    WORDS("shoot", KEPT("shot.json"), "--plot=out/older.svg"),
    WORDS("batch", "s.json", "--seeds=1..2", "--jobs=1", "--out=out/batch"),
    NULL};

static void expect_failure(const char *const *words, program_result result, int status,
                           const char *cause) {
    const char *error = strstr(result.err, "islesim: error: ");
    cr_expect(result.status == status && error && strstr(error, cause), "%s %s: exit %d: %s",
              words[0], words[1] ? words[1] : "", result.status, result.err);
}

/* What a trace or a batch has so far stays, on purpose. */
static void assert_folder_intact(void) {
    cr_assert_str_eq(read_file(scratch_path("out/older.svg"), NULL), "older");
    cr_assert_str_eq(read_file(scratch_path("out/s.navcache"), NULL), "older");
    DIR *folder = opendir(scratch_path("out"));
    for (struct dirent *entry; (entry = readdir(folder));)
        cr_assert(strstr(" . .. s.json s.navcache older.svg older.svg.partial batch ",
                         formatted(" %s ", entry->d_name)),
                  "%s is left", entry->d_name);
    closedir(folder);
}

Test(writes, a_full_disk_exits_3_and_keeps_older_files) {
    /* The limit would cut the message short too, were that not going into a pipe. */
    int ends[2];
    cr_assert_eq(pipe2(ends, O_NONBLOCK), 0);
    program_setup full = {.file_size_limit = 40,
                          .in_path = "requests",
                          .out_path = "/dev/null",
                          .err_path = formatted("/dev/fd/%d", ends[1])};
    for (const char *const *const *words = writers; *words; words++) {
        program_result result = program_run(full, *words);
        char said[4096] = "";
        cr_assert_gt(read(ends[0], said, sizeof said - 1), 0);
        result.err = said;
        expect_failure(*words, result, 3, "File too large");
        assert_folder_intact();
    }
}

Test(writes, a_read_only_folder_exits_2_and_keeps_older_files) {
    cr_assert_eq(chmod(scratch_path("out"), 0500), 0);
    program_setup guest = {.obeys_permissions = true, .in_path = "requests"};
    for (const char *const *const *words = writers; *words; words++) {
        expect_failure(*words, program_run(guest, *words), 2, "Permission denied");
        assert_folder_intact();
    }
}

Test(writes, a_closed_pipe_exits_3) {
    cr_assert_eq(ISLESIM("run", "s.json", "--trace=t").status, 0);
    const char *const *const printers[] = {WORDS("--help"),
                                           WORDS("run", "--help"),
                                           WORDS("check", "s.json"),
                                           WORDS("check", "s.json", "--resolved"),
                                           WORDS("run", "s.json", "--json"),
                                           WORDS("run", "s.json", "--control"),
                                           WORDS("probe", "s.json", "--at=1,1"),
                                           WORDS("bake", "s.json"),
                                           WORDS(PATH),
                                           WORDS("fit", KEPT("step.obj"), "--boxes=1"),
                                           WORDS("shoot", KEPT("shot.json")),
                                           WORDS("replay", "t"),
                                           WORDS("diff", "t", "t"),
                                           WORDS("why", "t", "--agent=1", "--tick=1"),
                                           writers[0],
                                           writers[6],
                                           writers[8],
                                           NULL};
    for (const char *const *const *words = printers; *words; words++) {
        program_result result =
            program_run((program_setup){.in_path = "requests", .unread = true}, *words);
        expect_failure(*words, result, 3, "standard output: Broken pipe");
    }
}
