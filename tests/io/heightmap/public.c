/* Real files, against values that other programs read from them. */
#include "io/heightmap/raster.h"
#include "support.h"

#include <png.h>
#include <string.h>

typedef struct spot {
    uint32_t column, row;
    float value; /* NaN for a void */
} spot;

typedef struct facts {
    uint32_t columns, rows, voids;
    float lowest;
    spot highest; /* the first of them */
    double sum;
    size_t spot_count;
    spot spots[4];
} facts;

static sim_raster read_stored(const char *name, sim_raster_reader *read) {
    sim_error error = {0};
    sim_warner silent = {0};
    sim_import in = {&test_pool, name, public_file(name), &DEFAULTS, &silent, &error};
    sim_raster raster;
    cr_assert_eq(read(&in, &raster), SIM_OK, "%s", error.message);
    return raster;
}

static void assert_facts(sim_raster raster, facts expected) {
    cr_assert(raster.columns == expected.columns && raster.rows == expected.rows);
    size_t voids = 0, peak = 0;
    float lowest = FLT_MAX, highest = -FLT_MAX;
    double sum = 0;
    for (size_t i = 0; i < sim_raster_count(&raster); i++) {
        float value = raster.samples[i];
        voids += isnan(value) != 0;
        if (isnan(value)) continue;
        if (value > highest) peak = i;
        lowest = sim_min(lowest, value);
        highest = sim_max(highest, value);
        sum += value;
    }
    cr_assert_eq(voids, expected.voids);
    cr_assert_eq(lowest, expected.lowest);
    cr_assert_eq(highest, expected.highest.value);
    cr_assert_eq(peak, expected.highest.row * raster.columns + expected.highest.column);
    cr_assert_float_eq(sum, expected.sum, 0.01, "the sum is %.3f", sum);
    for (const spot *at = expected.spots; at < expected.spots + expected.spot_count; at++) {
        float value = raster.samples[at->row * raster.columns + at->column];
        cr_assert(isnan(at->value) ? isnan(value) : value == at->value, "%u, %u holds %g",
                  at->column, at->row, value);
    }
}

static loaded load_public(const char *name, sim_heightmap_options options) {
    return load(name, public_file(name), options);
}

static sim_raster raster_of(loaded result) {
    cr_assert_eq(result.warnings, 0, "%s", result.warning.message);
    return (sim_raster){.samples = (float *)result.terrain.heights,
                        .columns = result.terrain.columns,
                        .rows = result.terrain.rows};
}

Test(public_files, sao_tome) {
    const char *name = "heightmaps/N00E006.hgt";
    assert_facts(read_stored(name, sim_read_hgt),
                 (facts){1201,
                         1201,
                         0,
                         -29,
                         {649, 877, 2000},
                         35005171,
                         4,
                         {{0, 0, 0}, {720, 900, 778}, {640, 1000, 546}, {1200, 1200, -29}}});

    sim_terrain terrain = load_public(name, OPTIONS(.size = {4096})).terrain;
    cr_assert_float_eq(sample(&terrain, 649, 877), 2000 * 4096 / 111195.0, 0.01);
    uint32_t land = 0, island = 0, below_the_sea = 0;
    for (uint32_t row = 0; row < 1201; row++)
        for (uint32_t column = 0; column < 1201; column++) {
            bool dry = sample(&terrain, column, row) > terrain.sea_level;
            land += dry;
            island += dry && column >= 552 && column <= 914 && row >= 704 && row <= 1199;
            below_the_sea += sample(&terrain, column, row) < terrain.sea_level;
        }
    cr_assert(land == 100085 && island == land && below_the_sea == 606);
}

Test(public_files, hawaii_with_its_voids) {
    const char *name = "heightmaps/N19W156.hgt";
    assert_facts(read_stored(name, sim_read_hgt),
                 (facts){1201,
                         1201,
                         94,
                         -4,
                         {637, 212, 4205},
                         1462347234,
                         4,
                         {{0, 0, 0}, {600, 600, 3212}, {300, 900, 2168}, {475, 628, NAN}}});

    loaded tile = load_public(name, DEFAULTS);
    cr_assert_not_null(strstr(tile.warning.message, "filled 94 voids"));
    cr_assert_float_eq(tile.terrain.extent.x, 4096 * 0.94264, 0.1); /* cos 19.5 degrees */
    double filled = sample(&tile.terrain, 475, 628) * 111195.0 / 4096;
    cr_assert(filled > 3800 && filled < 4169, "%g m is not the top of Mauna Loa", filled);
}

Test(public_files, mont_blanc) {
    assert_facts(raster_of(load_public("heightmaps/alps-montblanc.png", OPTIONS(AS_STORED(65535)))),
                 (facts){647,
                         647,
                         0,
                         0,
                         {324, 322, 65535},
                         9166476274,
                         4,
                         {{0, 0, 13952}, {323, 323, 64439}, {161, 485, 21183}, {646, 646, 33469}}});
}

Test(public_files, ogre_terrain_without_its_gamma) {
    assert_facts(raster_of(load_public("heightmaps/ogre_terrain.png", OPTIONS(AS_STORED(255)))),
                 (facts){513,
                         513,
                         0,
                         0,
                         {160, 204, 255},
                         25691381,
                         4,
                         {{0, 0, 138}, {256, 256, 113}, {128, 384, 131}, {512, 512, 113}}});
}

Test(public_files, unity_heights) {
    assert_facts(
        raster_of(load_public("heightmaps/unity_heights.raw", OPTIONS(AS_STORED(65535)))),
        (facts){1024,
                1024,
                0,
                1468,
                {1002, 824, 63103},
                36011759605,
                4,
                {{0, 0, 34069}, {512, 512, 56155}, {256, 768, 31756}, {1023, 1023, 34619}}});
}

Test(public_files, raylib_island_in_colour) {
    assert_facts(raster_of(load_public("heightmaps/raylib_heightmap.png", OPTIONS(AS_STORED(255)))),
                 (facts){128,
                         128,
                         0,
                         0,
                         {52, 36, 255},
                         1304074,
                         4,
                         {{0, 0, 5}, {64, 64, 196}, {32, 96, 135}, {127, 127, 0}}});
}

Test(public_files, west_bijou_gully_whose_zeros_are_voids) {
    const char *name = "heightmaps/west_bijou_gully.asc";
    assert_facts(read_stored(name, sim_read_asc), (facts){43,
                                                          89,
                                                          2739,
                                                          1680.7794f,
                                                          {28, 2, 1725.4326f},
                                                          1858823.536,
                                                          2,
                                                          {{0, 0, NAN}, {21, 44, 1701.2780f}}});

    loaded gully = load_public(name, DEFAULTS);
    cr_assert_not_null(strstr(gully.warning.message, "filled 2739 voids"));
    cr_assert(gully.terrain.extent.x == 42 * 3 && gully.terrain.extent.z == 88 * 3);
    cr_assert_eq(sample(&gully.terrain, 21, 44), 1701.2780f);
    cr_assert(gully.terrain.heights[0] >= 1680.7794f && gully.terrain.heights[0] <= 1725.4326f);
}

/* The reference leaves palettes, small depths and interlacing to libpng's own transforms. */
static void assert_as_libpng_expands_it(const char *name) {
    sim_terrain terrain = load_public(name, OPTIONS(AS_STORED(65535))).terrain;
    cr_assert(terrain.columns == 32 && terrain.rows == 32);
    FILE *file = fopen(data_path(name), "rb");
    png_structp png = png_create_read_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, file);
    png_read_png(png, info,
                 PNG_TRANSFORM_EXPAND_16 | PNG_TRANSFORM_GRAY_TO_RGB | PNG_TRANSFORM_STRIP_ALPHA,
                 NULL);
    for (uint32_t i = 0; i < 32 * 32; i++) {
        png_bytep rgb = png_get_rows(png, info)[i / 32] + i % 32 * 6;
        double mean = ((rgb[0] + rgb[2] + rgb[4]) * 256 + rgb[1] + rgb[3] + rgb[5]) / 3.0;
        if (terrain.heights[i] != (float)mean) cr_assert_fail("%s differs at pixel %u", name, i);
    }
    png_destroy_read_struct(&png, &info, NULL);
    fclose(file);
}

Test(public_files, all_basic_formats_of_pngsuite) {
    static const char *const kinds[] = {"0g01", "0g02", "0g04", "0g08", "0g16",
                                        "2c08", "2c16", "3p01", "3p02", "3p04",
                                        "3p08", "4a08", "4a16", "6a08", "6a16"};
    for (size_t i = 0; i < SIM_COUNT(kinds); i++) {
        assert_as_libpng_expands_it(formatted("pngsuite/basn%s.png", kinds[i]));
        assert_as_libpng_expands_it(formatted("pngsuite/basi%s.png", kinds[i]));
    }
}
