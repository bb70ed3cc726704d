#include "support.h"

#include <png.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

sim_pool test_pool;

static void note_warning(const sim_error *warning, void *user) {
    loaded *result = user;
    result->warning = *warning;
    result->warnings++;
}

loaded try_load(sim_pool *pool, const char *name, sim_bytes file, sim_heightmap_options options) {
    /* On the heap and with nothing after it, so that ASan sees a read past its end. */
    uint8_t *copy = malloc(file.size ? file.size : 1);
    if (!copy) abort();
    memcpy(copy, file.data, file.size);
    loaded result = {0};
    sim_warner warner = {note_warning, &result};
    size_t before = pool->bytes;
    result.status = sim_heightmap_load(pool, name, (sim_bytes){copy, file.size}, &options, &warner,
                                       &result.terrain, &result.error);
    free(copy);

    sim_pool heights_alone = {0};
    if (result.status == SIM_OK)
        SIM_ALLOC(&heights_alone, float, (size_t)result.terrain.columns *result.terrain.rows);
    size_t expected = before + heights_alone.bytes;
    sim_pool_release(&heights_alone);
    cr_assert_eq(pool->bytes, expected, "%s left something in the pool", name);
    return result;
}

loaded load(const char *name, sim_bytes file, sim_heightmap_options options) {
    loaded result = try_load(&test_pool, name, file, options);
    cr_assert_eq(result.status, SIM_OK, "%s: %s", name, result.error.message);
    return result;
}

sim_error refusal(const char *name, sim_bytes file, sim_heightmap_options options,
                  const char *words) {
    loaded result = try_load(&test_pool, name, file, options);
    cr_assert_eq(result.status, SIM_ERR_INVALID, "%s: expected \"%s\"", name, words);
    cr_assert_str_eq(result.error.file, name);
    cr_assert_not_null(strstr(result.error.message, words), "expected \"%s\" in \"%s\"", words,
                       result.error.message);
    return result.error;
}

float sample(const sim_terrain *terrain, uint32_t column, uint32_t row) {
    return terrain->heights[(size_t)row * terrain->columns + column];
}

sim_bytes bytes_file(const void *bytes, size_t size) {
    uint8_t *copy = SIM_ALLOC(&test_pool, uint8_t, size);
    memcpy(copy, bytes, size);
    return (sim_bytes){copy, size};
}

sim_bytes text_file(const char *text) {
    return bytes_file(text, strlen(text));
}

sim_bytes public_file(const char *name) {
    size_t size;
    const char *bytes = read_file(data_path(name), &size);
    return (sim_bytes){(const uint8_t *)bytes, size};
}

typedef struct memory_file {
    FILE *stream;
    char *bytes;
    size_t size;
} memory_file;

static FILE *begin(memory_file *file) {
    return file->stream = open_memstream(&file->bytes, &file->size);
}

static sim_bytes finish(memory_file *file) {
    fclose(file->stream);
    sim_bytes kept = bytes_file(file->bytes, file->size);
    free(file->bytes);
    return kept;
}

uint32_t channels_of(int colour_type) {
    if (colour_type == PNG_COLOR_TYPE_PALETTE) return 1;
    return (colour_type & PNG_COLOR_MASK_COLOR ? 3u : 1u) +
           (colour_type & PNG_COLOR_MASK_ALPHA ? 1u : 0u);
}

static void set_palette(png_structp png, png_infop info, int size) {
    png_color palette[256];
    for (int i = 0; i < size; i++)
        palette[i] = (png_color){(png_byte)i, (png_byte)(2 * i), (png_byte)(255 - i)};
    png_set_PLTE(png, info, palette, size);
    png_set_check_for_invalid_index(png, 0);
}

sim_bytes png_file(picture image) {
    memory_file file;
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_init_io(png, begin(&file));
    png_set_IHDR(png, info, image.columns, image.rows, image.depth, image.colour_type,
                 image.interlaced, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_gAMA(png, info, 0.3);
    if (image.colour_type == PNG_COLOR_TYPE_PALETTE)
        set_palette(png, info, image.palette_size ? image.palette_size : 1 << image.depth);
    png_write_info(png, info);
    png_set_packing(png);

    size_t per_row = image.columns * channels_of(image.colour_type);
    png_bytepp rows = SIM_ALLOC(&test_pool, png_bytep, image.rows);
    for (size_t row = 0; row < image.rows; row++) {
        png_bytep out = rows[row] = SIM_ALLOC(&test_pool, png_byte, 2 * per_row);
        for (size_t i = row * per_row; i < (row + 1) * per_row; i++) {
            if (image.depth == 16) *out++ = (png_byte)(image.values[i] >> 8);
            *out++ = (png_byte)image.values[i];
        }
    }
    png_write_image(png, rows);
    png_write_end(png, info);
    png_destroy_write_struct(&png, &info);
    return finish(&file);
}

sim_bytes raw_file(picture image, bool big_endian) {
    memory_file file;
    begin(&file);
    for (size_t i = 0; i < image.columns * image.rows; i++) {
        uint16_t value = (uint16_t)image.values[i];
        fputc(big_endian ? value / 256 : value % 256, file.stream);
        fputc(big_endian ? value % 256 : value / 256, file.stream);
    }
    return finish(&file);
}

sim_bytes asc_file(picture image, double cell_size) {
    memory_file file;
    fprintf(begin(&file), "ncols %u\nnrows %u\nxllcorner 0\nyllcorner 0\ncellsize %g\n",
            image.columns, image.rows, cell_size);
    for (size_t i = 0; i < image.columns * image.rows; i++)
        fprintf(file.stream, "%d%c", image.values[i], (i + 1) % image.columns ? ' ' : '\n');
    return finish(&file);
}

sim_bytes f32_file(picture image) {
    size_t count = image.columns * image.rows;
    float *heights = SIM_ALLOC(&test_pool, float, count);
    for (size_t i = 0; i < count; i++) heights[i] = (float)image.values[i];
    return (sim_bytes){(const uint8_t *)heights, count * sizeof(float)};
}

void in_each_format(picture image, named_file files[FORMATS]) {
    sim_heightmap_options plain = {.samples = {image.columns, image.rows}};
    sim_heightmap_options little = plain, tile = plain;
    little.has_height = tile.has_height = true;
    little.height[1] = 65535;
    sim_heightmap_options big = little;
    big.big_endian = true;
    tile.height[1] = 255;
    tile.size[0] = (float)(image.columns - 1);
    tile.size[1] = (float)(image.rows - 1);

    image.depth = 8;
    files[0] = (named_file){"a.png", png_file(image), OPTIONS(AS_STORED(255))};
    image.depth = 16;
    image.interlaced = true;
    files[1] = (named_file){"a.PNG", png_file(image), OPTIONS(AS_STORED(65535))};
    files[2] = (named_file){"a.raw", raw_file(image, false), little};
    files[3] = (named_file){"a.b/c.R16", raw_file(image, true), big};
    files[4] = (named_file){"N00E000.Hgt", raw_file(image, true), tile};
    files[5] = (named_file){"a.asc", asc_file(image, 1), DEFAULTS};
    files[6] = (named_file){"a.f32", f32_file(image), plain};
}
