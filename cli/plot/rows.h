/* The frame of a chart that has a labelled row for each thing. Row N lies at y = N. */
#ifndef CLI_PLOT_ROWS_H
#define CLI_PLOT_ROWS_H

#include "figure.h"

enum { MOST_ROWS = 120 };

typedef struct row {
    char label[128]; /* to its left */
    char note[64];   /* to its right */
    bool heading;
} row;

/* Start one zeroed. */
typedef struct row_chart {
    size_t count, left_out;
    row rows[MOST_ROWS];
} row_chart;

/* NULL once the chart is full, which it then says. */
row *rows_add(row_chart *self, const char *label);
/* Begins the figure and sets all but the x range. `pitch` is a row's height. */
void rows_begin(const row_chart *self, figure *drawing, const char *title, const char *subtitle,
                const char *x_label, double pitch);

typedef struct duration_text {
    char text[24];
} duration_text;

/* To three figures, such as "342 ns" or "7.3 ms". */
duration_text rows_duration(double seconds);

#endif
