/* Files that cannot be used, limits, and memory that runs out. */
#include "support.h"

#include <png.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

static const picture hill = {
    .columns = 4, .rows = 3, .values = (const int[]){0, 9, 20, 3, 7, 255, 90, 8, 1, 30, 12, 5}};

Test(damage, other_kinds_of_file_are_named_with_a_way_to_convert_them) {
    static const char *const names[] = {"a.jpg", "a.tif", "a.png", "a.raw", "a.asc", "a"};
    for (size_t i = 0; i < SIM_COUNT(names); i++) {
        refusal(names[i], text_file("\xff\xd8\xff\xe0 JFIF"), DEFAULTS, "JPEG; convert it");
        refusal(names[i], bytes_file("II*\0 tags", 9), DEFAULTS, "gdal_translate");
        refusal(names[i], bytes_file("MM\0+ tags", 9), DEFAULTS, "TIFF");
    }
    refusal("a.png", text_file("RIFF1234WEBP"), DEFAULTS, "convert IN.webp OUT.png");
    refusal("a.png", text_file("version https://git-lfs.github.com"), DEFAULTS, "git lfs pull");
    refusal("N00E006.hgt.zip", text_file("PK\3\4 entries"), DEFAULTS, "unzip");
    refusal("a.jpg", text_file("\x89PNG\r\n\x1a\n"), DEFAULTS, "must end in .png");
    refusal("a.png/b", text_file("BM"), DEFAULTS, ".png, .raw, .r16, .hgt or .asc");
    refusal("a.png", text_file("<html>Not found</html>"), DEFAULTS, "not a PNG");
    refusal("a.hgt", text_file(""), DEFAULTS, "empty");
}

Test(damage, raw_heights_may_start_as_a_tiff_does_with_a_warning) {
    loaded raw = load("a.raw", bytes_file("II*\0abcd", 8), OPTIONS(AS_STORED(65535)));
    cr_assert_eq(raw.terrain.heights[1], '*');
    cr_assert_not_null(strstr(raw.warning.message, "starts as a TIFF does; if it is one, convert"));
}

Test(damage, a_bad_grid_is_refused_at_its_line) {
    static const struct {
        const char *text, *words;
        uint32_t line;
    } grids[] = {
        {"nrows 2\ncellsize 1\n1 2 3 4", "ncols", 3},
        {"ncols 2\nnrows 2\ndx 1\n1 2 3 4", "cellsize", 4},
        {"ncols 2\nnrows 2.5\n", "whole number of samples, got \"2.5\"", 2},
        {"ncols -2\n", "whole number", 1},
        {"ncols 2\nncols 2\n", "once", 2},
        {"ncols 2\nnrows\n", "the file ends", 2},
        {"ncols 2\nnrows 2\ncellsize 0\n", "cell size", 3},
        {"ncols 2\nnrows 2\ncellsize 1\nunits feet\n1 2 3 4", "got \"units\"", 4},
        {"ncols 2\nnrows 2\ncellsize 1\n1 2\n3\n", "4 heights for 2 x 2 samples, got 3", 5},
        {"ncols 2\nnrows 2\ncellsize 1\n1 2\n3 4\n5 6", "got 6", 6},
        {"ncols 2\nnrows 2\ncellsize 1\n1 2\n3,5 4", "such as 12.5, got \"3,5\"", 5},
        {"ncols 2\rnrows 2\r\ncellsize 0,5\r", "numbers have a decimal point", 3},
        {"ncols 2\nnrows 2\ncellsize 1\n1 2\n3 0x4", "\"0x4\"", 5},
        {"ncols 2\nnrows 2\ncellsize 1\n1 1e39\n3 4", "NODATA_value", 4},
    };
    for (size_t i = 0; i < SIM_COUNT(grids); i++) {
        sim_error error = refusal("a.asc", text_file(grids[i].text), DEFAULTS, grids[i].words);
        cr_assert_eq(error.line, grids[i].line, "%s", error.message);
    }
    refusal("a.asc", bytes_file("\xff\xfen\0c\0o\0l\0s\0", 12), DEFAULTS, "ASCII text");
}

Test(damage, a_pixel_outside_the_palette_is_refused) {
    picture image = hill;
    image.depth = 8;
    image.colour_type = PNG_COLOR_TYPE_PALETTE;
    image.palette_size = 255;
    refusal("a.png", png_file(image), DEFAULTS, "not in the palette");
}

Test(damage, unusable_sizes_and_heights_are_refused) {
    refusal("a.asc", text_file("ncols 5 nrows 1 cellsize 1 1 2 3 4 5"), DEFAULTS, "at least 2 x 2");
    refusal("a.asc", asc_file(hill, 1), OPTIONS(.samples = {3, 4}), "has 4 x 3 samples");
    refusal("a.asc", asc_file(hill, 1), OPTIONS(.size = {8000}), "limit is 100000 m");
    refusal("a.f32", bytes_file((float[]){0, 0, INFINITY, 0}, 16), DEFAULTS, "column 0, row 1");
}

/* A small PNG whose header claims another size. */
static sim_bytes png_claiming(uint32_t columns, uint32_t rows) {
    picture image = hill;
    image.depth = 8;
    sim_bytes file = png_file(image);
    uint8_t *header = (uint8_t *)file.data + 12;
    png_save_uint_32(header + 4, columns);
    png_save_uint_32(header + 8, rows);
    png_save_uint_32(header + 17, (uint32_t)crc32(0, header, 17));
    return file;
}

typedef struct budget {
    size_t calls_left, largest, live;
} budget;

static void *allocate(size_t bytes, void *user) {
    budget *left = user;
    if (bytes > left->largest) left->largest = bytes;
    if (left->calls_left-- == 0) return NULL;
    left->live++;
    return malloc(bytes);
}

static void release(void *memory, void *user) {
    ((budget *)user)->live--;
    free(memory);
}

Test(damage, a_huge_claim_is_refused_before_it_takes_memory) {
    const struct {
        named_file file;
        const char *words;
    } claims[] = {
        {{"a.png", png_claiming(2000000000, 2), DEFAULTS}, "over the limit"},
        {{"a.png", png_claiming(8194, 8193), DEFAULTS}, "over the limit"},
        {{"a.png", png_claiming(8193, 8193), DEFAULTS}, "ends too soon"},
        {{"a.asc", text_file("ncols 65536 nrows 65536 cellsize 1 0"), DEFAULTS}, "over the limit"},
        {{"a.asc", text_file("ncols 8000 nrows 8000 cellsize 1 0"), DEFAULTS}, "got 1"},
        {{"a.raw", text_file("ab"), OPTIONS(.samples = {8000, 8000})}, "got 2"},
        {{"a.f32", text_file("ab"), OPTIONS(.samples = {1u << 31, 1u << 31})}, "over the limit"},
        {{"a.asc", asc_file(hill, 1), OPTIONS(.cell_size = 1e-30f)}, "over the limit"},
    };
    for (size_t i = 0; i < SIM_COUNT(claims); i++) {
        budget left = {.calls_left = SIZE_MAX};
        sim_pool pool = {.allocator = {allocate, release, &left}};
        const named_file *file = &claims[i].file;
        loaded result = try_load(&pool, file->name, file->bytes, file->options);
        cr_assert_eq(result.status, SIM_ERR_INVALID);
        cr_assert_not_null(strstr(result.error.message, claims[i].words), "%s",
                           result.error.message);
        cr_assert_lt(left.largest, 100000);
    }
}

static void assert_survives_each_failed_allocation(named_file file) {
    for (size_t calls = 0;; calls++) {
        budget left = {.calls_left = calls};
        sim_pool pool = {.allocator = {allocate, release, &left}};
        loaded result = try_load(&pool, file.name, file.bytes, file.options);
        sim_pool_release(&pool);
        cr_assert_eq(left.live, 0);
        bool none_failed = left.calls_left <= calls;
        cr_assert_eq(result.status, none_failed ? SIM_OK : SIM_ERR_MEMORY, "%s", file.name);
        if (none_failed) return;
    }
}

Test(damage, running_out_of_memory_anywhere_is_reported_and_leaks_nothing) {
    named_file files[FORMATS + 1];
    in_each_format(hill, files);
    files[FORMATS] =
        (named_file){"a.asc", text_file("ncols 3 nrows 2 cellsize 1 1 -9999 3 4 5 6"), DEFAULTS};
    for (size_t i = 0; i < SIM_COUNT(files); i++) {
        memcpy(files[i].options.crop, (uint32_t[]){1, 0, 2, 2}, sizeof files[i].options.crop);
        files[i].options.cell_size = 0.5f;
        assert_survives_each_failed_allocation(files[i]);
    }
}

Test(damage, a_file_cut_short_anywhere_is_refused) {
    named_file files[FORMATS];
    in_each_format(hill, files);
    for (size_t i = 0; i < FORMATS; i++) {
        size_t needed = files[i].bytes.size - (strstr(files[i].name, ".asc") != NULL); /* "\n" */
        for (size_t size = 0; size < needed; size++)
            refusal(files[i].name, (sim_bytes){files[i].bytes.data, size}, files[i].options, "");
    }
}

static bool is_finite(const sim_terrain *terrain) {
    for (size_t i = 0; i < terrain->columns * terrain->rows; i++)
        if (!isfinite(terrain->heights[i])) return false;
    return isfinite(terrain->cells_per_metre.x) && isfinite(terrain->cells_per_metre.z);
}

Test(damage, a_flipped_bit_gives_an_error_or_sound_ground_and_never_alters_a_png) {
    named_file files[FORMATS];
    in_each_format(hill, files);
    for (const named_file *file = files; file < files + FORMATS; file++) {
        sim_terrain intact = load(file->name, file->bytes, file->options).terrain;
        bool has_checksums = file->bytes.data[0] == 0x89;
        uint8_t *bytes = (uint8_t *)file->bytes.data;
        for (size_t bit = 0; bit < 8 * file->bytes.size; bit++) {
            bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
            loaded result = try_load(&test_pool, file->name, file->bytes, file->options);
            bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
            if (result.status != SIM_OK)
                cr_assert(result.status == SIM_ERR_INVALID && result.error.message[0]);
            else if (has_checksums)
                cr_assert_arr_eq(result.terrain.heights, intact.heights, 12 * sizeof(float));
            else
                cr_assert(is_finite(&result.terrain), "%s, bit %zu", file->name, bit);
        }
    }
}
