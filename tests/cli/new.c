/* islesim new on the user's heightmap, and what it refuses. */
#include "../support/files.h"
#include "new_level.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { COLUMNS = 160, ROWS = 100 };

/* A small high island in the west and a large low one in the east, in metres for a --height of 0 to
 * 40. The sea between them is at 0. */
static double two_islands(double x, double z) {
    return fmax(0, fmax(fmin(15, 0.7 * (24 - hypot(x - 26, z - 50))),
                        fmin(8, 0.3 * (46 - hypot(x - 108, z - 50)))));
}

static const char *write_raw(const char *name) {
    static unsigned char bytes[ROWS][COLUMNS][2];
    for (int z = 0; z < ROWS; z++)
        for (int x = 0; x < COLUMNS; x++) {
            unsigned sample = (unsigned)(two_islands(x, z) / 40 * 65535);
            bytes[z][x][0] = (unsigned char)(sample >> 8);
            bytes[z][x][1] = (unsigned char)sample;
        }
    return scratch_bytes(name, bytes, sizeof bytes);
}

#define NEW_ON(folder, heightmap, ...)                                                             \
    ISLESIM("new", folder, "--heightmap", heightmap, "--samples", "160,100", "--byte-order",       \
            "big", "--height", "0,40", __VA_ARGS__)

static bool exists(const char *name) {
    return access(scratch_path(name), F_OK) == 0;
}

Test(new, settles_the_top_of_the_largest_land) {
    const cJSON *made =
        json_output(NEW_ON("a/b", write_raw("two.raw"), "--sea-level", "0.5", "--json"), 0);
    cr_assert_str_eq(string_at(made, "scenario"), "a/b/scenario.json");
    sim_vec3 nest = place_at(made, "nest");
    cr_assert_float_eq(two_islands(nest.x, nest.z), 8, 0.01);
    cr_assert_gt(nest.x, 62);
    double radius = 46 - 0.5 / 0.3, area = M_PI * radius * radius;
    cr_assert_float_eq(number_at(made, "land"), area, 0.05 * area);
    assert_playable(scratch_path("a/b/scenario.json"), 14);
}

Test(new, copies_the_heightmap_and_keeps_its_aspect) {
    const char *source = write_raw("it's \"two\".raw");
    const cJSON *made = json_output(NEW_ON("level", source, "--size", "318", "--json"), 0);
    cr_assert(number_at(made, "size.0") == 318 && number_at(made, "size.1") == 198);
    size_t size;
    const char *copy = read_file(scratch_path(string_at(made, "heightmap")), &size);
    cr_assert(size == (size_t)2 * COLUMNS * ROWS && !memcmp(copy, read_file(source, NULL), size));
    unlink(source);
    assert_playable(scratch_path("level/scenario.json"), 14);
}

Test(new, places_exactly_the_creatures_asked_for) {
    const unsigned counts[] = {0, 1, 2, 3, 240};
    for (size_t i = 0; i < sizeof counts / sizeof *counts; i++) {
        const char *count = formatted("%u", counts[i]);
        program_result made =
            NEW_ON(count, write_raw("two.raw"), "--sea-level", "0.5", "--creatures", count);
        cr_assert_eq(made.status, 0, "%s", made.err);
        assert_playable(scratch_path(formatted("%s/scenario.json", count)), counts[i]);
    }
}

Test(new, uses_a_heightmap_that_is_in_the_folder_already) {
    write_raw("two.raw");
    json_output(NEW_ON(".", "two.raw", "--json"), 0);
    assert_playable(scratch_path("scenario.json"), 14);
}

Test(new, says_how_much_land_is_missing_and_writes_nothing) {
    const char *map = write_raw("two.raw");
    program_result drowned = NEW_ON("level", map, "--sea-level", "30");
    assert_refused(drowned, 2, "too little land");
    assert_contains(drowned.err, "is 0 square metres");
    assert_contains(drowned.err, "needs 1,280");
    assert_contains(drowned.err, "--sea-level");
    assert_refused(NEW_ON("level", map, "--creatures", "5000"), 2, "needs 101,000");
    assert_refused(ISLESIM("new", "level", "--size", "256", "--creatures", "9000"), 2,
                   "too little land");
    assert_refused(ISLESIM("new", "level", "--size", "100"), 2, "256 m or more");
    cr_assert_not(exists("level"));
}

Test(new, overwrites_nothing) {
    cr_assert_eq(mkdir(scratch_path("level"), 0777), 0);
    const char *names[] = {"level/island.png", "level/scenario.json"};
    for (int i = 0; i < 2; i++) {
        const char *path = scratch_text(names[i], "mine");
        assert_refused(ISLESIM("new", "level"), 2, formatted("%s already exists", names[i]));
        cr_assert_str_eq(read_file(path, NULL), "mine");
        cr_assert_not(exists(names[1 - i]));
        unlink(path);
    }
}

Test(new, leaves_nothing_behind_on_a_full_disk) {
    program_result result = program_run((program_setup){.file_size_limit = 30000},
                                        WORDS("new", "a/b", "--size", "256"));
    assert_refused(result, 3, "island.png");
    cr_assert_not(exists("a"));
}

Test(new, names_the_flag_or_file_at_fault) {
    const char *map = write_raw("two.raw");
    assert_refused(ISLESIM("new", "x", "--heightmap", "missing.png"), 2, "missing.png");
    assert_refused(ISLESIM("new", "x", "--heightmap", scratch_text("bad.png", "?")), 2, "bad.png");
    assert_refused(ISLESIM("new", "x", "--heightmap", map), 2, "--samples COLS,ROWS");
    assert_refused(ISLESIM("new", "x", "--heightmap", map, "--samples", "2.5,4"), 2, "--samples");
    assert_refused(ISLESIM("new", "x", "--heightmap", map, "--byte-order", "pdp"), 2, "'big'");
    assert_refused(ISLESIM("new", "x", "--height", "0,9"), 2, "needs --heightmap");
    assert_refused(ISLESIM("new", ""), 2, "DIR");
    assert_refused(ISLESIM("new", map), 2, "two.raw");
    cr_assert_not(exists("x"));
}

static void assert_becomes_a_level(const char *name) {
    const char *map = data_path(formatted("heightmaps/%s", name));
    program_result made = ISLESIM("new", name, "--heightmap", map);
    cr_assert_eq(made.status, 0, "%s", made.err);
    assert_playable(scratch_path(formatted("%s/scenario.json", name)), 14);
}

/* `scripts/accept heightmaps` tries all the others. */
Test(new, makes_a_level_of_a_public_picture) {
    assert_becomes_a_level("raylib_heightmap.png");
}

Test(new, puts_two_thousand_creatures_on_sao_tome) {
    json_output(ISLESIM("new", "level", "--heightmap", data_path("heightmaps/N00E006.hgt"),
                        "--size", "4096", "--creatures", "2000", "--json"),
                0);
    assert_playable(scratch_path("level/scenario.json"), 2000);
}
