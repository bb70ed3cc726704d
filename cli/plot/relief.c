#include "relief.h"

#include "figure.h"

#include <math.h>

const ramp land_colours = {5, {0xdbe6c6, 0xeae7c3, 0xe2cfa6, 0xcdb196, 0xb59a8e}};
const ramp sea_colours = {2, {0xd7e9f3, 0xb4d2e6}};
enum { NO_GROUND = 0xfafafa, MUTED_LAND = 0xeeedea, COAST = 0x5b87a6, CONTOUR = 0x6b5a45 };

relief relief_of(const sim_level *level) {
    relief self = {.info.size = sizeof self.info, .heights = sim_inspect_heights(level)};
    sim_level_describe(level, &self.info);
    if (!self.heights) return self;
    float low = self.heights[0], high = low;
    for (size_t i = 0; i < (size_t)self.info.columns * self.info.rows; i++) {
        if (self.heights[i] < low) low = self.heights[i];
        if (self.heights[i] > high) high = self.heights[i];
    }
    self.shows_sea = self.info.has_sea && low <= self.info.sea_level;
    self.low = self.shows_sea ? self.info.sea_level : low;
    self.high = fmax(high, self.low);
    self.depth = self.low - low;
    if (self.high - self.low > 0.01) self.contour_step = round_step((self.high - self.low) / 14);
    return self;
}

/* Bilinear, which shades more smoothly than the triangles that walkers stand on. */
static double height_at(const relief *self, double x, double z) {
    const sim_level_info *info = &self->info;
    double u = x / info->extent_x * (info->columns - 1), v = z / info->extent_z * (info->rows - 1);
    size_t column = u < info->columns - 2 ? (size_t)u : info->columns - 2;
    size_t row = v < info->rows - 2 ? (size_t)v : info->rows - 2;
    u -= (double)column;
    v -= (double)row;
    const float *near = self->heights + row * info->columns + column, *far = near + info->columns;
    return (near[0] * (1 - u) + near[1] * u) * (1 - v) + (far[0] * (1 - u) + far[1] * u) * v;
}

typedef struct ground {
    double height;      /* m */
    double east, south; /* metres of rise a metre */
} ground;

/* The slope is taken over a pixel or a cell, whichever is larger. */
static ground ground_at(const relief *self, double x, double z, double pixel) {
    const sim_level_info *info = &self->info;
    double across = fmax(pixel, info->extent_x / (info->columns - 1.0) / 2);
    double down = fmax(pixel, info->extent_z / (info->rows - 1.0) / 2);
    double west = fmax(x - across, 0), east = fmin(x + across, info->extent_x);
    double north = fmax(z - down, 0), south = fmin(z + down, info->extent_z);
    return (ground){height_at(self, x, z),
                    (height_at(self, east, z) - height_at(self, west, z)) / (east - west),
                    (height_at(self, x, south) - height_at(self, x, north)) / (south - north)};
}

static uint32_t shade(uint32_t colour, ground at) {
    const double level = sqrt(0.5); /* the light on flat ground, from 45 degrees up */
    double light =
        (level + (at.east + at.south) / 2) / sqrt(1 + at.east * at.east + at.south * at.south);
    return light > level ? colour_mix(colour, 0xffffff, (light - level) * 1.6)
                         : colour_mix(colour, 0x3c4150, (level - light) * 0.5);
}

static uint32_t colour_of(const relief *self, ground at, double pixel, bool muted) {
    double rise = fmax(sqrt(at.east * at.east + at.south * at.south) * pixel, 1e-9); /* a pixel */
    double above = at.height - self->low, step = self->contour_step;
    uint32_t colour = ramp_at(&land_colours, step > 0 ? above / (self->high - self->low) : 0.25);
    colour = shade(muted ? MUTED_LAND : colour, at);
    /* Contours fade out on level ground, and where they would crowd. */
    if (step > 0 && rise > 1e-6) {
        double near = 1 - fabs(at.height - step * round(at.height / step)) / rise;
        colour = colour_mix(colour, CONTOUR, 0.22 * near * fmin(1, step / rise / 6));
    }
    if (!self->shows_sea) return colour;
    if (above <= 0) colour = ramp_at(&sea_colours, self->depth > 0 ? -above / self->depth : 0.5);
    return rise > 1e-6 ? colour_mix(colour, COAST, 0.8 * (1 - fabs(above) / rise)) : colour;
}

void relief_paint(const relief *self, canvas *paper, bool muted) {
    double pixel = 1 / paper->pixels_per_metre;
    for (int row = 0; row < paper->rows; row++)
        for (int column = 0; column < paper->columns; column++) {
            double x = paper->view.west + (column + 0.5) * pixel;
            double z = paper->view.north + (row + 0.5) * pixel;
            bool covered = self->heights && x >= 0 && z >= 0 && x <= self->info.extent_x &&
                           z <= self->info.extent_z;
            uint32_t colour =
                covered ? colour_of(self, ground_at(self, x, z, pixel), pixel, muted) : NO_GROUND;
            canvas_blend(paper, column, row, colour, 1);
        }
}
