/* A trace, a cache or a batch folder from someone else leads to no other file. The system reports
 * every use of the folder `private`. */
#include "../support/files.h"
#include "program.h"

#include <criterion/criterion.h>
#include <string.h>
#include <sys/inotify.h>
#include <sys/stat.h>
#include <unistd.h>

static int watch;

/* Since it was last asked. */
static bool private_was_used(void) {
    char events[4096];
    bool used = false;
    while (read(watch, events, sizeof events) > 0) used = true;
    return used;
}

static void link_to(const char *target, const char *name) {
    unlink(scratch_path(name));
    cr_assert_eq(symlink(scratch_path(target), scratch_path(name)), 0);
}

static void set_up(void) {
    cr_assert_eq(mkdir(scratch_path("private"), 0700), 0);
    scratch_text("private/land.asc", "ncols 2 nrows 2 cellsize 16 1 1 1 1");
    size_t size = 0;
    const char *grass = read_file(SOURCE_DIR "/tests/fixtures/format1/grass.png", &size);
    scratch_bytes("private/grass.png", grass, size);
    scratch_text("private/step.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    scratch_text("private/model.json", "{\"parts\": [{\"size\": [1, 1, 1]}]}");
    scratch_text("private/base.json", "{\"format\": 1}");
    scratch_text("plain.json", "{\"format\": 1, \"ticks\": 2, \"terrain\": {\"size\": 16}}");
    scratch_text(
        "prying.json",
        "{\"format\": 1, \"ticks\": 2, \"players\": [{\"at\": [8, 8]}],"
        "\"terrain\": {\"heightmap\": \"private/land.asc\", \"texture\": \"private/grass.png\"},"
        "\"props\": [{\"mesh\": \"private/step.obj\", \"collision\": \"triangles\", \"at\": [2, "
        "2]}]}");
    watch = inotify_init1(IN_NONBLOCK | IN_CLOEXEC);
    cr_assert_geq(inotify_add_watch(watch, scratch_path("private"), IN_ALL_EVENTS), 0);
}

TestSuite(foreign_files, .init = set_up);

/* Returns the status of a replay. */
static int read_every_way(const char *trace) {
    scratch_text("t.jsonl", trace);
    ISLESIM("why", "t.jsonl", "--agent=1", "--tick=1");
    ISLESIM("diff", "t.jsonl", "own.jsonl");
    ISLESIM("plot", "t.jsonl", "--kind=level", "--out=p.svg");
    int status = ISLESIM("replay", "t.jsonl").status;
    cr_assert_not(private_was_used(), "by %.300s", trace);
    return status;
}

Test(foreign_files, the_names_in_a_trace_are_only_labels) {
    cr_assert_eq(ISLESIM("run", "prying.json", "--trace=own.jsonl").status, 0);
    cr_assert(private_was_used());
    const char *trace = read_file(scratch_path("own.jsonl"), NULL);
    link_to("private/base.json", "t.navcache");
    link_to("private/base.json", "t.jsonl.navcache");
    cr_expect_eq(read_every_way(trace), 0);

    const char *bare = formatted("%.*s%s", (int)strcspn(trace, "\n"), trace,
                                 strstr(trace, "\n{\"type\":\"frame\""));
    cr_expect_neq(read_every_way(bare), 0);
    cr_expect_neq(
        read_every_way(replaced(trace, "\"extends\":null", "\"extends\":\"private/base.json\"")),
        0);
    cr_expect_neq(
        read_every_way(replaced(
            trace, "\"scenario\":{\"format\":1,",
            "\"scenario\":{\"format\":1,\"models\":{\"m\":\"private/model.json\"}},\"rest\":{")),
        0);
}

Test(foreign_files, a_scenario_cannot_pass_for_a_trace_or_a_summary) {
    const char *scenario = read_file(scratch_path("prying.json"), NULL);
    cr_expect_eq(read_every_way(scenario), 2);
    scratch_text("summary.json", scenario);
    assert_refused(ISLESIM("plot", ".", "--out=p.svg"), 2, "got a scenario");
    assert_refused(ISLESIM("plot", "summary.json", "--out=p.svg"), 2, "got a scenario");
    cr_expect_not(private_was_used());
}

Test(foreign_files, a_cache_that_is_a_link_is_neither_read_nor_written) {
    static const char *const targets[] = {"private/base.json", "private/new"};
    for (size_t i = 0; i < 2; i++) {
        link_to(targets[i], "plain.navcache");
        cr_expect_eq(ISLESIM("run", "plain.json").status, 0);
        cr_expect_eq(ISLESIM("bake", "plain.json", "--check").status, 1);
        assert_refused(ISLESIM("bake", "plain.json"), 2, "not a regular file");
    }
    cr_expect_not(private_was_used());
}

static program_result batch(void) {
    return ISLESIM("batch", "plain.json", "--seeds=1..2", "--jobs=1", "--out=b");
}

Test(foreign_files, links_in_a_batch_folder_are_not_followed) {
    cr_assert_eq(batch().status, 0);
    link_to("private/new", "b/.runs.csv.partial");
    link_to("private/base.json", "b/.summary.json.partial");
    cr_assert_eq(batch().status, 0);

    link_to("private", "b/p.svg.data");
    assert_refused(ISLESIM("plot", "b", "--out=b/p.svg", "--keep-data"), 2, "not a plain folder");
    cr_assert_eq(mkdir(scratch_path("b/q.svg.data"), 0700), 0);
    link_to("private/base.json", "b/q.svg.data/plot.gp");
    assert_refused(ISLESIM("plot", "b", "--out=b/q.svg", "--keep-data"), 2, "not a plain file");

    static const char *const files[] = {"b/summary.json", "b/runs.csv", "b/journal"};
    for (size_t i = 0; i < 3; i++) {
        link_to("private/base.json", files[i]);
        assert_refused(batch(), 2, files[i] + strlen("b/"));
    }
    assert_refused(ISLESIM("plot", "b", "--out=p.svg"), 2, "is a link");
    cr_expect_not(private_was_used());
}
