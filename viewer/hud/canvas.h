/* Flat drawing over the picture, in points from the top left. A point is `scale` pixels. */
#ifndef VIEW_HUD_CANVAS_H
#define VIEW_HUD_CANVAS_H

#include "core/vec.h"

typedef struct canvas canvas;

typedef struct area {
    float x, y, width, height;
} area;

static inline bool area_holds(area box, float x, float y) {
    return x >= box.x && y >= box.y && x < box.x + box.width && y < box.y + box.height;
}

typedef enum alignment { ALIGN_LEFT, ALIGN_MIDDLE, ALIGN_RIGHT } alignment;

typedef struct lettering {
    float size; /* points from line to line */
    colour ink;
    alignment align; /* about x */
    bool bold, outlined;
    float wrap; /* points at which lines break, or 0 */
} lettering;

/* NULL after a printed error. */
canvas *canvas_create(void);
void canvas_destroy(canvas *self);
void canvas_begin(canvas *self, int width_pixels, int height_pixels, float scale);
/* Draws all that was added since, in order. */
void canvas_end(canvas *self);
area canvas_bounds(const canvas *self);
float canvas_scale(const canvas *self);

void canvas_box(canvas *self, area box, float corner_radius, colour fill);
void canvas_disc(canvas *self, float x, float y, float radius, colour fill);
void canvas_line(canvas *self, float x0, float y0, float x1, float y1, float width, colour ink);
void canvas_triangle(canvas *self, const float xs[3], const float ys[3], colour fill);
/* Convex, with its corners in either order. */
void canvas_polygon(canvas *self, const float xs[], const float ys[], int corners, colour fill);
/* Along a circle, in radians clockwise from the top. */
void canvas_arc(canvas *self, float x, float y, float radius, float from, float sweep, float width,
                colour ink);

enum { PICTURE_SIDE = 512 }; /* pixels */
/* Fills a box with a `part`, from 0 to 1, of a square picture. The canvas keeps one picture, and
 * knows it by its address. */
void canvas_picture(canvas *self, area box, float corner_radius, const colour *pixels, area part);

/* UTF-8, with y at its top. Control characters other than a newline show as a mark. Returns what it
 * covers. */
area canvas_text(canvas *self, float x, float y, lettering style, const char *text);
/* The same at (0, 0), without drawing. */
area canvas_measure(canvas *self, lettering style, const char *text);

#endif
