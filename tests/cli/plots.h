/* Reading back what `islesim plot` writes. Results live until the test's process ends. */
#ifndef TESTS_CLI_PLOTS_H
#define TESTS_CLI_PLOTS_H

#include "program.h"

#include <stdbool.h>
#include <stdint.h>

/* PLOT(INPUT, OUT, OPTION...) keeps the data, asserts a whole picture and no warning, and returns
 * the kind. */
#define PLOT(...) plot_words(WORDS(__VA_ARGS__))
const char *plot_words(const char *const *words);

/* One of the files that the last plot kept. */
const char *kept(const char *name);

typedef struct table {
    size_t rows, columns;
    const double *cells;
} table;

table read_table(const char *name, size_t columns);
double cell(table numbers, size_t row, size_t column);

typedef struct picture {
    size_t width, height;
    const uint8_t *pixels;
} picture;

/* The last plot, which was a PNG. */
picture read_picture(void);
bool is_bluish(picture image, double x, double y);

typedef struct patch {
    double pixels, x, y; /* how many, and their middle */
} patch;

/* The pixels of exactly one colour, left of where a legend would be. */
patch find_colour(picture image, uint32_t colour);

#endif
