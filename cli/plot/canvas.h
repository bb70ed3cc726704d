/* The pixels behind a map. Whatever is too plentiful to draw as shapes is painted here, which
 * bounds gnuplot's memory and the size of an SVG. */
#ifndef CLI_PLOT_CANVAS_H
#define CLI_PLOT_CANVAS_H

#include <islesim/inspect.h>

/* A rectangle of the map, in metres. */
typedef struct bounds {
    double west, north, east, south;
} bounds;

typedef struct canvas {
    bounds view;
    int columns, rows;
    double pixels_per_metre;
    uint8_t *pixels; /* red, green and blue, row by row from the north */
} canvas;

/* Colours spread evenly from 0 to 1. */
typedef struct ramp {
    size_t count;
    uint32_t colours[8];
} ramp;

uint32_t colour_mix(uint32_t from, uint32_t to, double share);
uint32_t ramp_at(const ramp *colours, double share);

/* Pixels outside the canvas are ignored. Opacities run from 0 to 1, and sizes are in pixels. */
void canvas_blend(canvas *self, int column, int row, uint32_t colour, double opacity);
void canvas_dot(canvas *self, sim_map_point at, double radius, uint32_t colour);
void canvas_line(canvas *self, sim_map_point from, sim_map_point to, uint32_t colour,
                 double opacity);
void canvas_rectangle(canvas *self, bounds area, uint32_t colour, double opacity);
/* A convex polygon of up to SIM_OUTLINE_MAX_CORNERS. Neighbours share no pixel. */
void canvas_fill(canvas *self, const sim_map_point *corners, size_t count, uint32_t colour,
                 double opacity);
void canvas_outline(canvas *self, const sim_outline *outline, uint32_t colour);

#endif
