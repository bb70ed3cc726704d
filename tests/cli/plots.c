#include "plots.h"

#include "../support/files.h"

#include <criterion/criterion.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

enum { LEGEND_PIXELS = 345 };

static const char *last_out;

/* Reachable for good, so that no leak is reported. */
static void *allocate(size_t bytes) {
    static void *volatile blocks[64];
    static size_t count;
    cr_assert_lt(count, 64);
    void *block = calloc(1, bytes);
    cr_assert_not_null(block);
    blocks[count++] = block;
    return blocks[count - 1];
}

const char *plot_words(const char *const *words) {
    const char *line[16] = {"plot", "--keep-data", "--json", words[0], "--out"};
    for (size_t i = 1; words[i]; i++) line[4 + i] = words[i];
    last_out = words[1];
    program_result result = program_run((program_setup){0}, line);
    const cJSON *report = json_output(result, 0);
    cr_assert_str_empty(result.err, "%s", result.err);
    cr_assert_str_eq(string_at(report, "picture"), last_out);
    if (strstr(last_out, ".svg"))
        assert_contains(read_file(scratch_path(last_out), NULL), "</svg>");
    else
        cr_assert_gt(read_picture().width, 600);
    return string_at(report, "kind");
}

const char *kept(const char *name) {
    return read_file(scratch_path(formatted("%s.data/%s", last_out, name)), NULL);
}

table read_table(const char *name, size_t columns) {
    const char *text = kept(name);
    double *cells = allocate((strlen(text) + 1) * sizeof *cells);
    size_t count = 0;
    while (*(text += strspn(text, " \n"))) {
        char *end = strchr(text, '\n');
        if (*text != '#') cells[count++] = strtod(text, &end);
        cr_assert(end && end > text, "%s holds %.20s", name, text);
        text = end;
    }
    cr_assert_eq(count % columns, 0);
    return (table){count / columns, columns, cells};
}

double cell(table numbers, size_t row, size_t column) {
    cr_assert_lt(row, numbers.rows);
    return numbers.cells[row * numbers.columns + column];
}

picture read_picture(void) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&image, scratch_path(last_out)));
    image.format = PNG_FORMAT_RGB;
    uint8_t *pixels = allocate((size_t)3 * image.width * image.height);
    cr_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    return (picture){image.width, image.height, pixels};
}

bool is_bluish(picture image, double x, double y) {
    const uint8_t *pixel = image.pixels + 3 * ((size_t)y * image.width + (size_t)x);
    return pixel[2] > pixel[0] + 15;
}

patch find_colour(picture image, uint32_t colour) {
    patch sum = {0};
    for (size_t y = 0; y < image.height; y++)
        for (size_t x = 0; x + LEGEND_PIXELS < image.width; x++) {
            const uint8_t *pixel = image.pixels + 3 * (y * image.width + x);
            if ((uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) == colour)
                sum = (patch){sum.pixels + 1, sum.x + (double)x + 0.5, sum.y + (double)y + 0.5};
        }
    cr_assert_gt(sum.pixels, 0, "no pixel is %06x", colour);
    return (patch){sum.pixels, sum.x / sum.pixels, sum.y / sum.pixels};
}
