#include "map.h"

#include "report.h"

#include <stdlib.h>
#include <string.h>

enum {
    LONG_SIDE = 720,
    MOST_SLENDER = 6, /* a longer and thinner level gets a margin */
    OWN_ENTRIES = 4,  /* of the legend */
    BAR_HEIGHT = 140,
    MOST_SHAPES = 1500, /* of props, and of bridges */
    PROP = 0x8b8e83,
    BRIDGE = 0x7a3b12,
    OPEN_CELL = 0xf7f6f2,
    BLOCKED_CELL = 0x7d807c
};

void bounds_include(bounds *area, double x, double z) {
    *area = (bounds){fmin(area->west, x), fmin(area->north, z), fmax(area->east, x),
                     fmax(area->south, z)};
}

static bounds widened(bounds area, double across, double down) {
    return (bounds){area.west - across / 2, area.north - down / 2, area.east + across / 2,
                    area.south + down / 2};
}

static void include_outline(bounds *view, const sim_outline *outline) {
    for (size_t corner = 0; corner < outline->corner_count; corner++)
        bounds_include(view, outline->corners[corner].x, outline->corners[corner].z);
}

static bounds view_of(const sim_level *level, const sim_level_info *info, bounds view) {
    sim_outline outline;
    for (size_t i = 0; sim_inspect_outline(level, i, &outline); i++) {
        include_outline(&view, &outline);
        for (size_t t = 0; sim_inspect_triangle(level, i, t, &outline); t++)
            include_outline(&view, &outline);
    }
    if (info->has_terrain || view.west > view.east) {
        bounds_include(&view, 0, 0);
        bounds_include(&view, info->extent_x, info->extent_z);
    }
    if (info->has_terrain) return view;
    double margin = fmax(10, fmax(view.east - view.west, view.south - view.north) / 10);
    return widened(view, margin, margin);
}

/* Widens the view until each side is a whole number of pixels, so that none is resampled. */
static void lay_out(map *self, bounds view) {
    double across = view.east - view.west, down = view.south - view.north;
    double per_metre = LONG_SIDE / fmax(across, down), least = (double)LONG_SIDE / MOST_SLENDER;
    self->area = (box){FIGURE_LEFT, FIGURE_TOP, 2 * round(fmax(across * per_metre, least) / 2),
                       2 * round(fmax(down * per_metre, least) / 2)};
    view = widened(view, fmax(self->area.width / per_metre - across, 0), 0);
    view = widened(view, 0, fmax(self->area.height / per_metre - down, 0));
    view.east = view.west + self->area.width / per_metre;
    view.south = view.north + self->area.height / per_metre;
    double scale = self->drawing->scale;
    self->paper = (canvas){.view = view,
                           .columns = (int)(self->area.width * scale),
                           .rows = (int)(self->area.height * scale),
                           .pixels_per_metre = per_metre * scale};
}

static void write_outline(map *self, const char *file, const sim_outline *outline) {
    const sim_map_point *corners = outline->corners;
    size_t count = outline->corner_count;
    double reach = 0; /* pixels */
    for (size_t i = 1; i < count; i++)
        reach = fmax(reach, hypot(corners[i].x - corners[0].x, corners[i].z - corners[0].z) *
                                self->paper.pixels_per_metre);
    size_t stride = reach < 12 && count == SIM_OUTLINE_MAX_CORNERS ? 3 : 1;
    for (size_t i = 0; i <= count; i += stride)
        figure_data(self->drawing, file, "%.3f %.3f\n", corners[i % count].x, corners[i % count].z);
    figure_data(self->drawing, file, "\n");
}

/* From the lowest floor up, each lighter than the last. */
static void paint_mesh(map *self, const sim_level *level, size_t solid, const sim_outline *whole) {
    enum { BANDS = 16 };
    uint32_t darkest = self->muted ? 0xb4b5b0 : 0x55584f,
             lighter = self->muted ? 0x030303 : 0x090909;
    double bands_a_metre = BANDS / (whole->top - whole->bottom + 0.01);
    sim_outline triangle;
    for (uint32_t band = 0; band < BANDS; band++)
        for (size_t i = 0; sim_inspect_triangle(level, solid, i, &triangle); i++)
            if ((uint32_t)fmax((triangle.top - whole->bottom) * bands_a_metre, 0) == band)
                canvas_outline(&self->paper, &triangle, darkest + band * lighter);
}

/* Returns how many went to the file. */
static size_t add_solids(map *self, const sim_level *level, const char *what, const char *file,
                         uint32_t colour) {
    sim_outline outline;
    size_t count = 0;
    for (size_t i = 0; sim_inspect_outline(level, i, &outline); i++)
        count += strcmp(outline.what, what) == 0 && outline.corner_count > 0;
    /* Under a muted map's data they must be paint, since the data is. */
    bool painted = count > MOST_SHAPES || self->muted;
    if (count > 0 && !painted) figure_data(self->drawing, file, "# x z\n");
    for (size_t i = 0; sim_inspect_outline(level, i, &outline); i++) {
        if (strcmp(outline.what, what) != 0) continue;
        if (outline.corner_count == 0)
            paint_mesh(self, level, i, &outline);
        else if (painted)
            canvas_outline(&self->paper, &outline, colour);
        else
            write_outline(self, file, &outline);
    }
    return painted ? 0 : count;
}

static uint32_t prop_colour(const map *self) {
    return self->muted ? 0xa9aaa5 : PROP;
}

exit_status map_create(map *self, figure *drawing, const sim_level *level, bounds also,
                       bool muted) {
    *self = (map){.drawing = drawing, .ground = relief_of(level), .muted = muted};
    lay_out(self, view_of(level, &self->ground.info, also));
    self->paper.pixels = calloc((size_t)self->paper.columns * (size_t)self->paper.rows, 3);
    if (!self->paper.pixels) return fail_memory();
    relief_paint(&self->ground, &self->paper, muted);
    self->prop_shapes = add_solids(self, level, "prop", "props.dat", prop_colour(self));
    self->bridge_shapes = add_solids(self, level, "bridge", "bridges.dat", BRIDGE);
    return EXIT_DONE;
}

exit_status map_create_on_grid(map *self, figure *drawing, const grid_map *grid) {
    *self = (map){.drawing = drawing, .muted = true, .on_grid = true};
    lay_out(self, (bounds){0, 0, grid->columns, grid->rows});
    canvas *paper = &self->paper;
    paper->pixels = calloc((size_t)paper->columns * (size_t)paper->rows, 3);
    if (!paper->pixels) return fail_memory();
    canvas_rectangle(paper, paper->view, BLOCKED_CELL, 1);
    for (uint32_t z = 0; z < grid->rows; z++)
        for (uint32_t x = 0; x < grid->columns; x++)
            if (grid->open[(size_t)z * grid->columns + x])
                canvas_rectangle(paper, (bounds){x, z, x + 1, z + 1}, OPEN_CELL, 1);
    return EXIT_DONE;
}

void map_begin(map *self, const char *title, const char *subtitle, size_t entries) {
    figure *drawing = self->drawing;
    box area = self->area;
    bounds view = self->paper.view;
    double legend = (double)(entries + OWN_ENTRIES) * LEGEND_STEP + BAR_HEIGHT + 56;
    figure_begin(drawing, fmax(area.left + area.width + LEGEND_WIDTH, 700),
                 area.top + fmax(area.height + FIGURE_BOTTOM, legend), title, subtitle);
    figure_axes(drawing, area, self->on_grid ? "x, column" : "x, east (m)",
                self->on_grid ? "z, row" : "z, south (m)");
    double step = round_step(fmax(view.east - view.west, view.south - view.north) / 12);
    figure_write(drawing,
                 "set border 15\nset xrange [%.10g:%.10g]\nset yrange [%.10g:%.10g]\n"
                 "set xtics %g\nset ytics %g\n",
                 view.west, view.east, view.south, view.north, step, step);
}

void map_colour_bar(map *self, const ramp *colours, double low, double high, const char *label) {
    figure *drawing = self->drawing;
    double bottom = fmax(self->area.top + self->area.height, drawing->legend_top + BAR_HEIGHT + 30);
    figure_label(drawing, drawing->legend_left + 3, bottom - BAR_HEIGHT - 20, label, LEGEND_WIDTH,
                 "left");
    figure_write(drawing, "set palette maxcolors 64 defined (");
    for (size_t i = 0; i < colours->count; i++)
        figure_write(drawing, "%s%zu \"#%06x\"", i ? ", " : "", i, colours->colours[i]);
    figure_write(drawing,
                 ")\nset cbrange [%.10g:%.10g]\n"
                 "set colorbox vertical user origin %.5f,%.5f size %.5f,%.5f noborder\n",
                 low, high, (drawing->legend_left + 3) / drawing->width,
                 1 - bottom / drawing->height, 16 / drawing->width, BAR_HEIGHT / drawing->height);
    self->has_colour_bar = true;
}

static void finish_legend(map *self) {
    figure *drawing = self->drawing;
    const relief *ground = &self->ground;
    if (self->on_grid) legend_patch(drawing, BLOCKED_CELL, "blocked");
    if (ground->info.prop_count) legend_patch(drawing, prop_colour(self), "props");
    if (ground->info.bridge_count) legend_patch(drawing, BRIDGE, "bridges");
    if (ground->shows_sea) legend_patch(drawing, ramp_at(&sea_colours, 0.7), "sea");
    if (ground->contour_step == 0) return;
    char label[64];
    snprintf(label, sizeof label, "%g m contours", ground->contour_step);
    legend_line(drawing, 0xcfc8bc, label);
    if (self->muted) return;
    map_colour_bar(self, &land_colours, ground->low, ground->high, "Height (m)");
    figure_write(drawing, "set cbtics %g\n", round_step((ground->high - ground->low) / 6));
}

static void plot_solids(figure *drawing, const char *file, uint32_t colour, double edge) {
    figure_plot(drawing, "\"%s\" with filledcurves closed fs solid border lw %g lc rgb \"#%06x\"",
                file, edge, colour);
}

void map_plot(map *self) {
    figure *drawing = self->drawing;
    const canvas *paper = &self->paper;
    finish_legend(self);
    FILE *pixels = figure_file(drawing, "map.rgb");
    if (pixels) fwrite(paper->pixels, 3, (size_t)paper->columns * (size_t)paper->rows, pixels);
    double pixel = 1 / paper->pixels_per_metre;
    figure_plot(drawing,
                "\"map.rgb\" binary array=(%d,%d) format=\"%%uchar%%uchar%%uchar\" dx=%.10g "
                "dy=%.10g origin=(%.10g,%.10g) with rgbimage",
                paper->columns, paper->rows, pixel, pixel, paper->view.west + pixel / 2,
                paper->view.north + pixel / 2);
    /* gnuplot draws the bar only if something uses the palette. */
    if (self->has_colour_bar) figure_plot(drawing, "NaN with lines lc palette frac 0");
    if (self->prop_shapes) plot_solids(drawing, "props.dat", PROP, 0.5);
    if (self->bridge_shapes) plot_solids(drawing, "bridges.dat", BRIDGE, 1);
}

void map_end(map *self) {
    figure_end_plot(self->drawing);
    free(self->paper.pixels);
    self->paper.pixels = NULL;
}
