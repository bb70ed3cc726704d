/* Size, height, sea, crop, voids and resampling. */
#include "support.h"

#include <string.h>

static const picture slope = {
    .columns = 3, .rows = 2, .values = (const int[]){-100, 0, 100, 100, 200, 300}};

static void assert_heights(sim_terrain terrain, const float *expected, size_t count) {
    cr_assert_eq((size_t)terrain.columns * terrain.rows, count);
    for (size_t i = 0; i < count; i++)
        cr_assert_float_eq(terrain.heights[i], expected[i], 1e-4, "sample %zu is %g, not %g", i,
                           terrain.heights[i], expected[i]);
}
#define ASSERT_HEIGHTS(terrain, ...)                                                               \
    assert_heights(terrain, (float[]){__VA_ARGS__}, SIM_COUNT(((float[]){__VA_ARGS__})))

Test(shaping, height_maps_the_full_scale_of_an_image_and_not_its_own_range) {
    sim_bytes file = png_file(
        (picture){.columns = 2, .rows = 2, .values = (int[]){51, 102, 153, 204}, .depth = 8});
    sim_terrain plain = load("a.png", file, DEFAULTS).terrain;
    ASSERT_HEIGHTS(plain, 16, 32, 48, 64);
    cr_assert_eq(plain.sea_level, SIM_NO_SEA);

    sim_heightmap_options options = {
        .size = {30}, .has_height = true, .height = {-10, 40}, .has_sea_level = true};
    sim_terrain scaled = load("a.png", file, options).terrain;
    ASSERT_HEIGHTS(scaled, 0, 10, 20, 30);
    cr_assert(scaled.extent.x == 30 && scaled.extent.z == 30 && scaled.sea_level == 0);
}

Test(shaping, a_long_image_shrinks_to_the_largest_world) {
    sim_bytes file = {SIM_ALLOC(&test_pool, uint8_t, 3 * 16385 * 2), 3 * 16385 * 2};
    sim_terrain terrain = load("a.raw", file, OPTIONS(.samples = {3, 16385})).terrain;
    cr_assert(terrain.extent.x == 1 && terrain.extent.z == 8192);
    sim_error error =
        refusal("a.raw", file, OPTIONS(.samples = {3, 16385}, .size = {2}), "would be 2 x 16384 m");
    cr_assert_str_eq(error.json_path, "terrain.size");
}

Test(shaping, a_survey_keeps_its_shape_at_any_size) {
    sim_terrain small = load("a.asc", asc_file(slope, 1000), DEFAULTS).terrain;
    ASSERT_HEIGHTS(small, -100, 0, 100, 100, 200, 300);
    cr_assert(small.extent.x == 2000 && small.extent.z == 1000 && small.sea_level == 0);

    sim_terrain large = load("a.asc", asc_file(slope, 4096), DEFAULTS).terrain;
    ASSERT_HEIGHTS(large, -50, 0, 50, 50, 100, 150);
    cr_assert(large.extent.x == 4096 && large.extent.z == 2048);

    sim_terrain sized = load("a.asc", asc_file(slope, 1000), OPTIONS(.size = {200})).terrain;
    ASSERT_HEIGHTS(sized, -10, 0, 10, 10, 20, 30);
    cr_assert_eq(sized.extent.z, 100);

    sim_terrain stretched =
        load("a.asc", asc_file(slope, 1000), OPTIONS(.size = {200, 400})).terrain;
    ASSERT_HEIGHTS(stretched, -20, 0, 20, 20, 40, 60);
}

Test(shaping, height_rescales_a_survey_and_keeps_its_coast) {
    sim_heightmap_options options = {.has_height = true, .height = {10, 50}};
    sim_terrain terrain = load("a.asc", asc_file(slope, 1), options).terrain;
    ASSERT_HEIGHTS(terrain, 10, 20, 30, 30, 40, 50);
    cr_assert_eq(terrain.sea_level, terrain.heights[1]);

    picture plateau = {.columns = 2, .rows = 2, .values = (int[]){7, 7, 7, 7}};
    terrain = load("a.asc", asc_file(plateau, 1), options).terrain;
    ASSERT_HEIGHTS(terrain, 10, 10, 10, 10);
    cr_assert_eq(terrain.sea_level, SIM_NO_SEA);

    options.has_sea_level = true;
    options.sea_level = 33;
    cr_assert_eq(load("a.asc", asc_file(slope, 1), options).terrain.sea_level, 33);
}

Test(shaping, heights_from_memory_ignore_the_size) {
    sim_terrain terrain =
        load("a.f32", f32_file(slope), OPTIONS(.samples = {3, 2}, .size = {500})).terrain;
    ASSERT_HEIGHTS(terrain, -100, 0, 100, 100, 200, 300);
    cr_assert(terrain.extent.z == 250 && terrain.sea_level == SIM_NO_SEA);
}

Test(shaping, the_crop_comes_before_size_height_and_voids) {
    sim_bytes file = text_file("ncols 4 nrows 3 cellsize 1\n-9999 900 900 900\n0 1 2 3\n0 3 4 5");
    loaded part = load("a.asc", file, OPTIONS(.crop = {1, 1, 3, 2}, .size = {10}, AS_STORED(8)));
    ASSERT_HEIGHTS(part.terrain, 0, 2, 4, 4, 6, 8);
    cr_assert(part.terrain.extent.z == 5 && part.warnings == 0);
}

Test(shaping, a_crop_must_lie_within_the_file) {
    static const uint32_t crops[][4] = {
        {1, 0, 3, 2}, {0, 1, 2, 2}, {0, 0, 1, 2}, {1, 0, 0, 0}, {UINT32_MAX, 0, 2, 2}};
    for (size_t i = 0; i < SIM_COUNT(crops); i++) {
        sim_heightmap_options options = {0};
        memcpy(options.crop, crops[i], sizeof options.crop);
        sim_error error = refusal("a.asc", asc_file(slope, 1), options, "file's 3 x 2 samples");
        cr_assert_str_eq(error.json_path, "terrain.crop");
    }
}

Test(shaping, resampling_reproduces_a_bilinear_surface) {
    int values[9 * 5];
    for (int z = 0; z < 5; z++)
        for (int x = 0; x < 9; x++) values[z * 9 + x] = 3 * x - 2 * z + x * z;
    sim_bytes file = asc_file((picture){.columns = 9, .rows = 5, .values = values}, 1);
    static const struct {
        float cell_size;
        uint32_t columns, rows;
    } grids[] = {{0.25f, 33, 17}, {0.7f, 12, 7}, {1, 9, 5}, {2, 5, 3}, {100, 2, 2}};
    for (size_t i = 0; i < SIM_COUNT(grids); i++) {
        sim_terrain terrain = load("a.asc", file, OPTIONS(.cell_size = grids[i].cell_size)).terrain;
        cr_assert(terrain.columns == grids[i].columns && terrain.rows == grids[i].rows);
        cr_assert(terrain.extent.x == 8 && terrain.extent.z == 4);
        for (uint32_t row = 0; row < terrain.rows; row++)
            for (uint32_t column = 0; column < terrain.columns; column++) {
                double x = 8.0 * column / (terrain.columns - 1), z = 4.0 * row / (terrain.rows - 1);
                cr_assert_float_eq(sample(&terrain, column, row), 3 * x - 2 * z + x * z, 1e-5);
            }
    }
}

Test(shaping, resampling_reads_the_cell_that_a_sample_falls_in) {
    picture ridge = {.columns = 3, .rows = 2, .values = (int[]){0, 8, 0, 0, 0, 4}};
    ASSERT_HEIGHTS(load("a.asc", asc_file(ridge, 1), OPTIONS(.cell_size = 0.5f)).terrain, 0, 4, 8,
                   4, 0, 0, 2, 4, 3, 2, 0, 0, 0, 2, 4);
}

enum { SIDE = 24 };

static float mean_around(const float *heights, int column, int row) {
    double sum = 0;
    int known = 0;
    for (int z = row - 1; z <= row + 1; z++)
        for (int x = column - 1; x <= column + 1; x++)
            if (x >= 0 && z >= 0 && x < SIDE && z < SIDE && !isnan(heights[z * SIDE + x])) {
                sum += heights[z * SIDE + x];
                known++;
            }
    return known ? (float)(sum / known) : NAN;
}

static void fill_by_sweeps(float heights[SIDE * SIDE]) {
    for (int sweep = 0; sweep < SIDE; sweep++) {
        float before[SIDE * SIDE];
        memcpy(before, heights, sizeof before);
        for (int i = 0; i < SIDE * SIDE; i++)
            if (isnan(before[i])) heights[i] = mean_around(before, i % SIDE, i / SIDE);
    }
}

Test(shaping, voids_are_counted_and_filled_as_sweeps_of_the_whole_map_would) {
    uint32_t random = 7;
    for (uint32_t percent_void = 10; percent_void <= 100; percent_void += 3) {
        float heights[SIDE * SIDE];
        int voids = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            random = random * 1664525u + 1013904223u;
            bool missing = i > 0 && (random >> 8) % 100 < percent_void;
            heights[i] = missing ? NAN : (float)(random >> 24);
            voids += missing;
        }
        loaded result = load("a.f32", bytes_file(heights, sizeof heights), DEFAULTS);
        fill_by_sweeps(heights);
        cr_assert_arr_eq(result.terrain.heights, heights, sizeof heights);
        cr_assert_eq(result.warnings, 1);
        cr_assert_not_null(strstr(result.warning.message, formatted("filled %d voids", voids)));
    }
}

Test(shaping, a_map_of_nothing_but_voids_is_refused) {
    picture empty = {.columns = 2, .rows = 2, .values = (int[]){-32768, -32768, -32768, -32768}};
    refusal("N00E000.hgt", raw_file(empty, true), DEFAULTS, "all 4 samples are voids");
}
