/* A picture in the making: a gnuplot script and its data, in a private folder.
 *
 * Every file name in a script is ours, and a user's text enters one through figure_text alone.
 * Places and lengths are in CSS pixels from the top left, whatever the format. */
#ifndef CLI_PLOT_FIGURE_H
#define CLI_PLOT_FIGURE_H

#include "command.h"

#include <limits.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

#define FIGURE_SCRIPT "plot.gp"

enum {
    FIGURE_MAX_FILES = 32,
    FIGURE_TOP = 76,    /* room for the titles */
    FIGURE_LEFT = 76,   /* room for an axis */
    FIGURE_BOTTOM = 62, /* likewise */
    LEGEND_WIDTH = 230,
    LEGEND_ROOM = 180, /* for the text of an entry */
    LEGEND_STEP = 22
};

/* The first seven are Okabe and Ito's, which colour-blind readers can tell apart. */
enum {
    BLUE = 0x0072b2,
    ORANGE = 0xe69f00,
    PURPLE = 0xcc79a7,
    SKY = 0x56b4e9,
    GREEN = 0x009e73,
    VERMILION = 0xd55e00,
    YELLOW = 0xf0e442,
    INDIGO = 0x332288,
    GREY = 0x8c8c8c,
    INK = 0x222222,
    FAINT_INK = 0x5f5f5f
};

/* gnuplot's point types. The one before each is drawn over it, as its outline. */
typedef enum symbol {
    STAR = 3,
    SQUARE = 5,
    CIRCLE = 7,
    TRIANGLE = 9,
    WEDGE = 11,
    DIAMOND = 13,
    PENTAGON = 15
} symbol;

typedef struct style {
    uint32_t colour; /* 0xRRGGBB */
    symbol symbol;
} style;

typedef struct box {
    double left, top, width, height;
} box;

typedef struct figure {
    bool svg;
    double scale; /* device pixels to one of ours */
    double width, height;
    double legend_left, legend_top; /* of the next entry */
    bool plotting;                  /* within a plot command */
    bool escaping;                  /* the last byte of a string went out as an escape */
    exit_status status;             /* the first failure to make a file, which has been printed */
    FILE *script;
    char folder[PATH_MAX - 64];
    size_t file_count;
    struct figure_file {
        char name[32];
        FILE *stream;
    } files[FIGURE_MAX_FILES];
} figure;

/* Close it even after a failure. */
exit_status figure_open(figure *self, bool svg);
/* The stream of one of its files, made on first use; NULL after a failure, which stays in
 * `status`. */
FILE *figure_file(figure *self, const char *name);
/* Appends to one of its files. */
void figure_data(figure *self, const char *name, const char *format, ...)
    __attribute__((format(printf, 3, 4)));
void figure_path(const figure *self, const char *name, char path[PATH_MAX]);
/* Finds any write error. */
exit_status figure_flush(figure *self);
/* Removes the folder. */
void figure_close(figure *self);

/* Writing the script. Call figure_begin first. */
void figure_begin(figure *self, double width, double height, const char *title,
                  const char *subtitle);
void figure_write(figure *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Writes a string that gnuplot draws as it stands, cut with an ellipsis to fit `room`. */
void figure_text(figure *self, const char *text, double room);
/* Roughly, in the usual font. */
double figure_text_width(const char *text);
/* `manner` is gnuplot's, such as "right". */
void figure_label(figure *self, double x, double y, const char *text, double room,
                  const char *manner);
/* Where the next plot goes, and the labels of its axes. */
void figure_axes(figure *self, box area, const char *x_label, const char *y_label);
/* Makes an axis, such as "x", logarithmic, with about `most` tics or fewer. */
void figure_log_axis(figure *self, const char *axis, double low, double high, int most);
/* Says in the middle of the next plot that there is nothing to show. */
void figure_notice(figure *self, const char *text);
/* Adds an element to the plot command, which figure_end_plot ends. */
void figure_plot(figure *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Outlined symbols; `source` is a file and its `using`. */
void figure_plot_points(figure *self, const char *source, style look, double size);
void figure_end_plot(figure *self);

/* Entries of the legend, which stands beside the plot. They come before the plot command. */
void legend_point(figure *self, style look, const char *text);
void legend_line(figure *self, uint32_t colour, const char *text);
void legend_trail(figure *self, style look, const char *text); /* a line through a symbol */
void legend_patch(figure *self, uint32_t colour, const char *text);
void legend_patches(figure *self, const uint32_t *colours, size_t count, const char *text);

/* The least of 1, 2 and 5 times a power of ten that is `least` or more. */
double round_step(double least);
/* A look for each of the first STYLE_COUNT series of a chart. */
enum { STYLE_COUNT = 8 };
style nth_style(size_t index);

#endif
