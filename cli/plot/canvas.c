#include "canvas.h"

#include <math.h>

typedef struct pixel_point {
    double x, y;
} pixel_point;

static double clamp(double value, double low, double high) {
    return fmin(fmax(value, low), high);
}

uint32_t colour_mix(uint32_t from, uint32_t to, double share) {
    share = clamp(share, 0, 1);
    uint32_t mixed = 0;
    for (int shift = 0; shift < 24; shift += 8) {
        double a = from >> shift & 0xff, b = to >> shift & 0xff;
        mixed |= (uint32_t)(a + (b - a) * share + 0.5) << shift;
    }
    return mixed;
}

uint32_t ramp_at(const ramp *colours, double share) {
    double last = (double)colours->count - 1, place = clamp(share, 0, 1) * last;
    size_t below = (size_t)fmin(place, last - 1);
    return colour_mix(colours->colours[below], colours->colours[below + 1], place - (double)below);
}

void canvas_blend(canvas *self, int column, int row, uint32_t colour, double opacity) {
    if (column < 0 || row < 0 || column >= self->columns || row >= self->rows) return;
    uint8_t *pixel = self->pixels + 3 * ((size_t)row * (size_t)self->columns + (size_t)column);
    uint32_t old = (uint32_t)(pixel[0] << 16 | pixel[1] << 8 | pixel[2]);
    uint32_t mixed = colour_mix(old, colour, opacity);
    for (int i = 0; i < 3; i++) pixel[i] = (uint8_t)(mixed >> (16 - 8 * i));
}

/* What is far off the canvas is drawn nearer, but still off it. */
static pixel_point to_pixels(const canvas *self, double x, double z) {
    return (pixel_point){
        clamp((x - self->view.west) * self->pixels_per_metre, -8, self->columns + 8),
        clamp((z - self->view.north) * self->pixels_per_metre, -8, self->rows + 8)};
}

void canvas_dot(canvas *self, sim_map_point at, double radius, uint32_t colour) {
    pixel_point middle = to_pixels(self, at.x, at.z);
    for (int row = (int)(middle.y - radius - 1); row < middle.y + radius + 1; row++)
        for (int column = (int)(middle.x - radius - 1); column < middle.x + radius + 1; column++) {
            double distance = hypot(column + 0.5 - middle.x, row + 0.5 - middle.y);
            canvas_blend(self, column, row, colour, radius + 0.5 - distance);
        }
}

/* Xiaolin Wu's: each step along the longer axis shares its ink between two pixels. */
void canvas_line(canvas *self, sim_map_point from, sim_map_point to, uint32_t colour,
                 double opacity) {
    pixel_point a = to_pixels(self, from.x, from.z), b = to_pixels(self, to.x, to.z);
    bool steep = fabs(b.y - a.y) > fabs(b.x - a.x);
    if (steep) {
        a = (pixel_point){a.y, a.x};
        b = (pixel_point){b.y, b.x};
    }
    for (int along = (int)lround(fmin(a.x, b.x)); along < lround(fmax(a.x, b.x)); along++) {
        double across = a.y + (b.y - a.y) * (along + 0.5 - a.x) / (b.x - a.x) - 0.5;
        int first = (int)floor(across);
        for (int side = first; side <= first + 1; side++)
            canvas_blend(self, steep ? side : along, steep ? along : side, colour,
                         opacity * (1 - fabs(across - side)));
    }
}

void canvas_rectangle(canvas *self, bounds area, uint32_t colour, double opacity) {
    pixel_point low = to_pixels(self, area.west, area.north);
    pixel_point high = to_pixels(self, area.east, area.south);
    for (int row = (int)lround(low.y); row < lround(high.y); row++)
        for (int column = (int)lround(low.x); column < lround(high.x); column++)
            canvas_blend(self, column, row, colour, opacity);
}

static void fill_row(canvas *self, const pixel_point *corners, size_t count, int row,
                     uint32_t colour, double opacity) {
    double y = row + 0.5, left = self->columns, right = 0;
    for (size_t i = 0; i < count; i++) {
        pixel_point a = corners[i], b = corners[(i + 1) % count];
        if ((a.y <= y) == (b.y <= y)) continue;
        double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
        left = fmin(left, x);
        right = fmax(right, x);
    }
    for (int column = (int)lround(left); column < lround(right); column++)
        canvas_blend(self, column, row, colour, opacity);
}

void canvas_fill(canvas *self, const sim_map_point *corners, size_t count, uint32_t colour,
                 double opacity) {
    pixel_point pixels[SIM_OUTLINE_MAX_CORNERS];
    double top = self->rows, bottom = 0;
    for (size_t i = 0; i < count; i++) {
        pixels[i] = to_pixels(self, corners[i].x, corners[i].z);
        top = fmin(top, pixels[i].y);
        bottom = fmax(bottom, pixels[i].y);
    }
    for (int row = (int)top; row < bottom; row++)
        fill_row(self, pixels, count, row, colour, opacity);
}

void canvas_outline(canvas *self, const sim_outline *outline, uint32_t colour) {
    size_t count = outline->corner_count;
    for (size_t i = 0; i < count; i++)
        canvas_line(self, outline->corners[i], outline->corners[(i + 1) % count], colour, 0.7);
    canvas_fill(self, outline->corners, count, colour, 1);
    canvas_dot(self, outline->corners[0], 0.4, colour); /* so that the smallest still shows */
}
