#include "grounds.h"

#include <sys/stat.h>
#include <unistd.h>

TestSuite(bake, .init = write_walled_yard);

typedef struct bytes {
    const char *start;
    size_t size;
} bytes;

static bytes read_cache(void) {
    bytes cache;
    cache.start = read_file(scratch_path("s.navcache"), &cache.size);
    return cache;
}

static void assert_cache_is(bytes expected) {
    bytes cache = read_cache();
    cr_assert_eq(cache.size, expected.size);
    cr_assert_arr_eq(cache.start, expected.start, cache.size);
}

#define BAKE(...) json_output(ISLESIM("bake", "s.json", __VA_ARGS__), 0)

static void assert_state(const char *state) {
    const cJSON *report = json_output(ISLESIM("bake", "s.json", "--check", "--json"),
                                      strcmp(state, "current") == 0 ? 0 : 1);
    cr_assert_str_eq(string_at(report, "cache"), state);
    cr_assert_str_eq(string_at(report, "file"), "s.navcache");
}

/* Returns the hash. */
static const char *run_with_cache(const char *state, const char *label) {
    assert_state(state);
    program_result result = ISLESIM("run", "s.json", "--json");
    cr_assert_str_eq(result.err, label ? formatted("islesim: %s: baked the navigation, since "
                                                   "s.navcache is %s; 'islesim bake' saves it\n",
                                                   label, state)
                                       : "");
    return string_at(json_output(result, 0), "hash");
}

static const cJSON *part_of(const cJSON *report, const char *what) {
    const cJSON *part = NULL;
    cJSON_ArrayForEach (part, json_at(report, "parts"))
        if (strcmp(string_at(part, "what"), what) == 0) break;
    return part;
}

Test(bake, a_run_has_one_hash_whatever_its_cache_and_never_writes_it) {
    const char *hash = run_with_cache("missing", "note");
    cr_assert_neq(access(scratch_path("s.navcache"), F_OK), 0);
    BAKE("--json");
    cr_assert_str_eq(run_with_cache("current", NULL), hash);

    bytes whole = read_cache();
    ((char *)whole.start)[whole.size / 2] ^= 1;
    scratch_bytes("s.navcache", whole.start, whole.size);
    cr_assert_str_eq(run_with_cache("damaged", "warning"), hash);
    assert_cache_is(whole);
    scratch_bytes("s.navcache", whole.start, whole.size / 3);
    cr_assert_str_eq(run_with_cache("damaged", "warning"), hash);

    cr_assert_str_eq(string_at(BAKE("--json", "--set", "props.0.at=[25,18]"), "was"), "damaged");
    cr_assert_str_eq(run_with_cache("stale", "note"), hash);
}

Test(bake, a_path_is_the_same_with_the_cache_and_without) {
    const char *const algos[] = {"regions", "borders", "navmesh"}, *before[3];
    for (size_t pass = 0; pass < 2; pass++) {
        if (pass == 1) BAKE("--json");
        for (size_t i = 0; i < 3; i++) {
            program_result result =
                ISLESIM("path", "s.json", "--from=3,3", "--to=37,3", "--algo", algos[i], "--json");
            assert_contains(result.out, "complete");
            if (pass == 0) before[i] = result.out;
            if (pass == 1) cr_assert_str_eq(result.out, before[i]);
        }
    }
}

Test(bake, threads_do_not_change_a_byte) {
    BAKE("--json", "--threads=1");
    bytes alone = read_cache();
    cr_assert_eq(unlink(scratch_path("s.navcache")), 0);
    BAKE("--json", "--threads=3");
    assert_cache_is(alone);
}

Test(bake, it_reports_each_part_and_the_file) {
    program_result result = ISLESIM("bake", "s.json", "--json");
    const cJSON *report = json_output(result, 0), *part = NULL;
    assert_contains(result.err, "baking the navmesh");
    double total = 0;
    cJSON_ArrayForEach (part, json_at(report, "parts")) total += number_at(part, "bytes");
    cr_assert(total > 0 && total == number_at(report, "bytes"));
    cr_assert_eq(number_at(report, "file_bytes"), (double)read_cache().size);
    cr_assert(part_of(report, "borders") && part_of(report, "navmesh") &&
              !part_of(report, "table"));
    const cJSON *regions = part_of(report, "regions");
    cr_assert_geq(number_at(regions, "mean_detour"), 1);
    cr_assert_geq(number_at(regions, "worst_detour"), number_at(regions, "mean_detour"));

    const char *table = ISLESIM("bake", "s.json", "--algo", "table", "--algo", "regions").out;
    const char *const lines[] = {"\n  table ", "% worst\n", "\n  total ", " to s.navcache in "};
    for (size_t i = 0; i < sizeof lines / sizeof *lines; i++) assert_contains(table, lines[i]);
    cr_assert_null(strstr(table, "borders"));
    cr_assert_str_eq(ISLESIM("bake", "s.json", "--check").out, "s.navcache is current.\n");
}

Test(bake, a_read_only_folder_can_be_run_but_not_baked) {
    program_setup guest = {.obeys_permissions = true};
    ISLESIM("--version"); /* makes the files that catch the output */
    cr_assert_eq(chmod(scratch_path("."), 0555), 0);
    program_result baked = program_run(guest, WORDS("bake", "s.json"));
    program_result ran = program_run(guest, WORDS("run", "s.json", "--json"));
    chmod(scratch_path("."), 0700);
    assert_refused(baked, 2, "s.navcache: cannot write: Permission denied");
    cr_assert_null(strstr(baked.err, "baking"), "it is refused before the work");
    json_output(ran, 0);
}

Test(bake, a_full_disk_keeps_the_older_cache) {
    BAKE("--json");
    bytes older = read_cache();
    program_setup full = {.file_size_limit = older.size / 2};
    assert_refused(program_run(full, WORDS("bake", "s.json")), 3, "s.navcache");
    assert_cache_is(older);
}

Test(bake, no_output_overwrites_the_cache_nor_the_cache_the_scenario) {
    const char *message = "would overwrite the input 's.navcache'";
    assert_refused(ISLESIM("run", "s.json", "--trace", "s.navcache"), 2, message);
    assert_refused(ISLESIM("path", "s.json", "--from=1,1", "--to=2,2", "--timing", "./s.navcache"),
                   2, message);
    cr_assert_eq(symlink("s.navcache", scratch_path("p.png")), 0);
    assert_refused(ISLESIM("plot", "s.json", "--out", "p.png"), 2, message);
    cr_assert_eq(link(scratch_path("s.json"), scratch_path("s.navcache")), 0);
    assert_refused(ISLESIM("bake", "s.json"), 2, "would overwrite the input 's.json'");
}

Test(bake, what_cannot_be_baked_is_refused) {
    scratch_text("w.map", WALLED_MAP);
    assert_refused(ISLESIM("bake", "w.map"), 2, "a grid has no cache");
    assert_refused(ISLESIM("bake", "/dev/null"), 2, "expected a regular file");
    assert_refused(ISLESIM("bake", "absent.json", "--check"), 2, "absent.json: cannot read");
    assert_refused(ISLESIM("bake", "s.json", "--algo", "tables"), 2, "tables");
    cr_assert_neq(access(scratch_path("s.navcache"), F_OK), 0);
}

Test(bake, the_longest_name_of_a_species_is_given_whole) {
    const char *name = formatted("s%0254d", 1);
    scratch_text("s.json", formatted("{\"format\": 1, \"terrain\": {\"size\": 20}, \"species\":"
                                     " {\"%s\": {\"extends\": \"walker\"}}}",
                                     name));
    cr_assert_str_eq(string_at(part_of(BAKE("--species", name, "--json"), "navmesh"), "species"),
                     name);
}
