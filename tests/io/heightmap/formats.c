#include "support.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>

static uint32_t next(uint32_t *state) {
    *state = *state * 1664525u + 1013904223u;
    return *state >> 12;
}

Test(formats, a_ramp_keeps_all_16_bits_in_either_byte_order_and_in_a_png) {
    static int ramp[256 * 256];
    for (int i = 0; i < 256 * 256; i++) ramp[i] = i;
    picture image = {.columns = 256, .rows = 256, .values = ramp, .depth = 16};
    loaded results[] = {
        load("a.raw", raw_file(image, false), DEFAULTS),
        load("a.raw", raw_file(image, true), OPTIONS(.big_endian = true)),
        load("a.png", png_file(image), DEFAULTS),
    };
    for (size_t n = 0; n < SIM_COUNT(results); n++) {
        cr_assert_eq(results[n].warnings, 0);
        for (int i = 0; i < 256 * 256; i++) {
            float height = results[n].terrain.heights[i];
            if (height != results[0].terrain.heights[i] || floor(height * 65535.0 / 80 + 0.5) != i)
                cr_assert_fail("file %zu has %g for sample %d", n, height, i);
        }
    }
}

Test(formats, a_raw_file_one_byte_short_is_refused_with_both_sizes) {
    static const uint8_t zeros[2 * 16 * 16];
    sim_error error = refusal("a.raw", bytes_file(zeros, 511), DEFAULTS,
                              "expected 512 bytes for 16 x 16 samples of 16 bits, got 511");
    cr_assert_not_null(strstr(error.message, "\"samples\""));
    error = refusal("a.raw", bytes_file(zeros, 29), OPTIONS(.samples = {5, 3}),
                    "expected 30 bytes for 5 x 3 samples of 16 bits, got 29");
    cr_assert_str_eq(error.json_path, "terrain.samples");
    refusal("a.raw", bytes_file(zeros, 31), OPTIONS(.samples = {5, 3}), "got 31");
}

static void assert_only_peak(const named_file *file, uint32_t peak_column, uint32_t peak_row) {
    sim_terrain terrain = load(file->name, file->bytes, file->options).terrain;
    cr_assert(terrain.columns == 5 && terrain.rows == 3, "%s", file->name);
    cr_assert(terrain.extent.x == 4 && terrain.extent.z == 2, "%s", file->name);
    for (uint32_t z = 0; z < 3; z++)
        for (uint32_t x = 0; x < 5; x++)
            cr_assert_eq(sim_terrain_surface(&terrain, (sim_xz){(float)x, (float)z}).height,
                         x == peak_column && z == peak_row ? 255 : 0, "%s at %u, %u", file->name, x,
                         z);
}

Test(formats, a_raised_corner_stays_where_it_is_in_every_format) {
    for (uint32_t corner = 0; corner < 4; corner++) {
        uint32_t column = corner % 2 * 4, row = corner / 2 * 2;
        int values[15] = {0};
        values[row * 5 + column] = 255;
        named_file files[FORMATS];
        in_each_format((picture){.columns = 5, .rows = 3, .values = values}, files);
        for (size_t i = 0; i < FORMATS; i++) assert_only_peak(&files[i], column, row);
    }
}

static double mean_of_colours(picture image, const int *pixel) {
    if (image.colour_type == PNG_COLOR_TYPE_PALETTE) return (2 * pixel[0] % 256 + 255) / 3.0;
    if (image.colour_type & PNG_COLOR_MASK_COLOR) return (pixel[0] + pixel[1] + pixel[2]) / 3.0;
    return pixel[0];
}

static void assert_png_round_trip(picture image, uint32_t *random) {
    int values[19 * 19 * 4] = {0};
    uint32_t channels = channels_of(image.colour_type), pixels = image.columns * image.rows;
    for (uint32_t i = 0; i < pixels * channels; i++)
        values[i] = (int)(next(random) % (1u << image.depth));
    image.values = values;
    int full = image.colour_type == PNG_COLOR_TYPE_PALETTE ? 255 : (1 << image.depth) - 1;
    sim_terrain terrain = load("a.png", png_file(image), OPTIONS(AS_STORED((float)full))).terrain;
    cr_assert(terrain.columns == image.columns && terrain.rows == image.rows);
    for (uint32_t i = 0; i < pixels; i++)
        if (terrain.heights[i] != (float)mean_of_colours(image, values + i * channels))
            cr_assert_fail("type %d, %d bits, %u x %u, interlaced %d: pixel %u", image.colour_type,
                           image.depth, image.columns, image.rows, image.interlaced, i);
}

/* Sides under 5 leave some passes of an interlaced image empty. */
Test(formats, every_kind_of_png_gives_its_stored_values) {
    static const int kinds[][2] = {{0, 1}, {0, 2}, {0, 4}, {0, 8}, {0, 16}, {2, 8}, {2, 16}, {3, 1},
                                   {3, 2}, {3, 4}, {3, 8}, {4, 8}, {4, 16}, {6, 8}, {6, 16}};
    static const uint32_t sizes[][2] = {{2, 2}, {3, 9}, {9, 2}, {4, 4}, {5, 5}, {8, 8}, {19, 13}};
    uint32_t random = 1;
    for (size_t kind = 0; kind < SIM_COUNT(kinds); kind++)
        for (size_t i = 0; i < 2 * SIM_COUNT(sizes); i++)
            assert_png_round_trip((picture){.columns = sizes[i / 2][0],
                                            .rows = sizes[i / 2][1],
                                            .colour_type = kinds[kind][0],
                                            .depth = kinds[kind][1],
                                            .interlaced = i % 2},
                                  &random);
}

Test(formats, the_wrong_byte_order_earns_a_warning) {
    static int hills[64 * 64];
    uint32_t random = 1;
    for (int i = 0; i < 64 * 64; i++) hills[i] = 30000 + (int)(next(&random) % 1000);
    sim_bytes file = raw_file((picture){.columns = 64, .rows = 64, .values = hills}, true);
    cr_assert_eq(load("a.raw", file, OPTIONS(.big_endian = true)).warnings, 0);
    cr_assert_not_null(strstr(load("a.raw", file, DEFAULTS).warning.message, "\"big\""));
}

Test(formats, a_tile_is_as_wide_as_its_latitude_makes_it) {
    static const struct {
        const char *name;
        double middle; /* degrees */
    } tiles[] = {{"N00E006.hgt", 0.5},           {"N60W001.hgt", 60.5},
                 {"S60E001.hgt", 59.5},          {"N10E010/s45w070.SRTMGL1.hgt", 44.5},
                 {"copy of n27_e086.hgt", 27.5}, {"S90E000.hgt", 89.5}};
    sim_bytes file = bytes_file((uint8_t[18]){0}, 18);
    for (size_t i = 0; i < SIM_COUNT(tiles); i++) {
        loaded tile = load(tiles[i].name, file, DEFAULTS);
        cr_assert_eq(tile.warnings, 0);
        cr_assert_eq(tile.terrain.extent.z, 4096);
        cr_assert_float_eq(tile.terrain.extent.x, 4096 * cos(tiles[i].middle * SIM_PI / 180), 0.01);
    }
    loaded unnamed = load("N45E006/n95e.hgt", file, DEFAULTS);
    cr_assert_not_null(strstr(unnamed.warning.message, "no latitude"));
    cr_assert_eq(unnamed.terrain.extent.x, 4096);
}

Test(formats, a_grid_reads_the_same_however_it_was_saved) {
    static const char *const spellings[] = {
        "ncols 2\nnrows 2\ncellsize 3\n1.5 -2\n30 4",
        "\xef\xbb\xbfNCOLS\t2\r\nNROWS\t2\r\nCellSize 3.0\r\n\r\n1.5 -2\r\n30 4\r\n\x1a",
        "  nrows 2.0\ndx 3\ndy 3\nncols 2\nNODATA_value nan\n15e-1\n-2.\n+3E1\n004\n\n",
        "ncols 2\rnrows 2\rXLLCENTER 5\rcellsize 3\r1.5 -2 30 4\r",
    };
    for (size_t i = 0; i < SIM_COUNT(spellings); i++) {
        sim_terrain terrain = load("a.asc", text_file(spellings[i]), DEFAULTS).terrain;
        cr_assert_arr_eq(terrain.heights, ((float[]){1.5f, -2, 30, 4}), 4 * sizeof(float));
        cr_assert(terrain.extent.x == 3 && terrain.extent.z == 3);
    }
}

Test(formats, every_usual_marker_of_no_data_is_a_void) {
    static const char *const markers[][2] = {
        {"", "-9999"},
        {"NODATA_value 0", "0.000"},
        {"NODATA_value nan", "NaN"},
        {"NODATA_value -3.4028234663852885981e+38", "-3.402823466e+38"},
        {"NODATA_value -3.4028235e+38", "-3.4028234663852885981e+38"},
        {"NODATA_value -1.7976931348623157e+308", "-1.7976931348623157e+308"},
    };
    for (size_t i = 0; i < SIM_COUNT(markers); i++) {
        const char *text =
            formatted("ncols 2 nrows 2 cellsize 1 %s %s 1 2 6", markers[i][0], markers[i][1]);
        loaded grid = load("a.asc", text_file(text), DEFAULTS);
        cr_assert_eq(grid.terrain.heights[0], 3, "%s", text);
        cr_assert_not_null(strstr(grid.warning.message, "filled 1 void "));
    }
}

Test(formats, a_grid_in_degrees_gets_its_size_in_metres) {
    sim_bytes file =
        text_file("ncols 2 nrows 2 xllcorner 10 yllcorner 59.999 cellsize 0.001 1 2 3 4");
    loaded grid = load("a.asc", file, DEFAULTS);
    cr_assert_float_eq(grid.terrain.extent.x, 111.195 / 2, 0.001);
    cr_assert_float_eq(grid.terrain.extent.z, 111.195, 0.001);
    cr_assert_not_null(strstr(grid.warning.message, "degrees"));

    file = text_file("ncols 2 nrows 2 xllcorner 500000 yllcorner 4000000 cellsize 0.01 1 2 3 4");
    cr_assert_eq(load("a.asc", file, DEFAULTS).terrain.extent.x, 0.01f);
}
