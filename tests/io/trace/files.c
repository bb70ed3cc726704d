/* Where a trace goes, what a crash leaves of it, and the memory that it takes. */
#include "../../support/files.h"
#include "../../cli/program.h"
#include "reading.h"
#include "rig.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static bool exists(const char *name) {
    return access(scratch_path(name), F_OK) == 0;
}

static void record_whole(const char *name, uint64_t ticks) {
    rig made = rig_recording(busy_scenario, ticks, name, 1);
    rig_step(&made, ticks);
    rig_destroy(&made);
}

Test(trace_files, a_gzipped_trace_holds_the_same_lines) {
    record_whole("t.jsonl", 300);
    record_whole("t.jsonl.gz", 300);
    size_t plain_size = 0, gzipped_size = 0;
    cr_assert_eq(read_file(scratch_path("t.jsonl"), &plain_size)[0], '{');
    cr_assert_arr_eq(read_file(scratch_path("t.jsonl.gz"), &gzipped_size), "\x1f\x8b", 2);
    cr_assert_lt(gzipped_size, plain_size / 3);
    char *plain = cJSON_PrintUnformatted(read_trace(scratch_path("t.jsonl"), false));
    char *gzipped = cJSON_PrintUnformatted(read_trace(scratch_path("t.jsonl.gz"), false));
    cr_assert_eq(strcmp(plain, gzipped), 0);
    free(plain);
    free(gzipped);
}

Test(trace_files, a_trace_that_is_never_closed_can_be_read) {
    const char *names[] = {"t.jsonl", "t.jsonl.gz"};
    for (size_t i = 0; i < 2; i++) {
        rig made = rig_recording(busy_scenario, 1000, names[i], 100);
        cr_assert_str_eq(string_at(read_trace(scratch_path(names[i]), true), "1.type"), "frame");
        rig_step(&made, 600);
        const cJSON *lines = read_trace(scratch_path(names[i]), true);
        cr_assert_eq(number_at(last_of(lines_of_type(lines, "frame")), "tick"), 500);
        rig_destroy(&made);
        lines = read_trace(scratch_path(names[i]), false);
        cr_assert_str_eq(string_at(last_of(lines), "outcome"), "interrupted");
    }
}

Test(trace_files, an_older_file_stays_until_the_close) {
    const char *path = scratch_text("t.jsonl", "older");
    rig made = rig_recording(busy_scenario, 10, "t.jsonl", 1);
    rig_step(&made, 10);
    cr_assert_str_eq(read_file(path, NULL), "older");
    cr_assert(exists("t.jsonl.partial"));
    rig_destroy(&made);
    cr_assert_str_eq(string_at(last_of(read_trace(path, false)), "type"), "end");
    cr_assert_not(exists("t.jsonl.partial"));
}

Test(trace_files, a_link_is_written_through) {
    const char *path = scratch_text("real.jsonl", "older");
    cr_assert_eq(symlink("real.jsonl", scratch_path("link.jsonl")), 0);
    record_whole("link.jsonl", 2);
    struct stat info;
    cr_assert(lstat(scratch_path("link.jsonl"), &info) == 0 && S_ISLNK(info.st_mode));
    cr_assert_eq(number_at(last_of(read_trace(path, false)), "tick"), 2);
}

Test(trace_files, a_refused_recorder_leaves_the_world_and_the_files_alone) {
    const char *path = scratch_path("t.jsonl");
    rig made = rig_create(busy_scenario, 10, (sim_allocator){0});
    sim_error err;
    cr_assert_eq(rig_try_recording(&made, NULL, 1, &err), SIM_ERR_INVALID);
    cr_assert_eq(rig_try_recording(&made, path, 0, &err), SIM_ERR_INVALID);
    cr_assert_eq(rig_try_recording(&made, scratch_path("no/t.jsonl"), 1, &err), SIM_ERR_INVALID);
    assert_contains(err.file, "no/t.jsonl");
    rig_step(&made, 1);
    cr_assert_eq(rig_try_recording(&made, path, 1, &err), SIM_ERR_INVALID, "it has had a step");
    cr_assert_null(made.recorder);
    cr_assert_not(exists("t.jsonl"));
    rig_destroy(&made);
}

typedef struct counter {
    size_t made, live, fail_at;
} counter;

static void *counted_allocate(size_t bytes, void *user) {
    counter *count = user;
    if (++count->made == count->fail_at) return NULL;
    count->live++;
    return malloc(bytes);
}

static void counted_release(void *memory, void *user) {
    ((counter *)user)->live--;
    free(memory);
}

Test(trace_files, half_a_million_lines_take_no_more_memory_than_a_tenth_of_them) {
    counter count = {0};
    rig made = rig_create("{\"format\": 1, \"players\": [{\"at\": [5, 5]}]}", 2000,
                          (sim_allocator){counted_allocate, counted_release, &count});
    cr_assert_eq(rig_try_recording(&made, scratch_path("t.gz"), 1, NULL), SIM_OK);
    size_t at_a_tenth = 0;
    sim_command fire;
    sim_command_init(&fire, sizeof fire, SIM_COMMAND_FIRE, 1);
    for (int line = 1; line < 500000; line++) {
        if (sim_world_command(made.world, &fire, NULL) != SIM_OK) cr_assert_fail("refused");
        if (line % 500 == 0) rig_step(&made, 1);
        if (line == 50000) at_a_tenth = count.made;
    }
    cr_assert_eq(count.made, at_a_tenth);
    rig_destroy(&made);
    cr_assert_eq(count.live, 0);
}

Test(trace_files, each_failed_allocation_is_reported_and_undone) {
    counter count = {0};
    rig made =
        rig_create(busy_scenario, 10, (sim_allocator){counted_allocate, counted_release, &count});
    const char *path = scratch_text("t.gz", "older");
    size_t live = count.live, failures = 0;
    for (;; failures++) {
        count.fail_at = count.made + failures + 1;
        sim_status status = rig_try_recording(&made, path, 1, NULL);
        if (status == SIM_OK) break;
        cr_assert_eq(status, SIM_ERR_MEMORY);
        cr_assert_eq(count.live, live);
        cr_assert_str_eq(read_file(path, NULL), "older");
        cr_assert_not(exists("t.gz.partial"));
    }
    cr_assert_geq(failures, 5);
    rig_destroy(&made);
}
