/* A navmesh: its polygons by component, its outer edges and its leaps. */
#include "kinds.h"
#include "navigation.h"
#include "report.h"
#include "text.h"

#include <stdlib.h>

enum { SHADES = 4, MOST_ARROWS = 400, LEAP = 0xb3126b, WALL = 0x1d2f45 };

static const uint32_t fills[SHADES] = {0x9fd0ee, 0xf0c260, 0x7fceb0, 0xe9967a};
static const char *const fill_names[SHADES] = {"largest component", "second", "third",
                                               "smaller ones"};

typedef struct layer {
    float height; /* m, the mean of its corners */
    uint32_t polygon;
} layer;

typedef struct mesh_facts {
    size_t polygons, components, leaps;
} mesh_facts;

static mesh_facts survey(const sim_pathfinder *finder) {
    mesh_facts all = {0};
    sim_path_corner corner;
    for (; sim_inspect_corner(finder, all.polygons, 0, &corner); all.polygons++)
        if (corner.component >= all.components) all.components = (size_t)corner.component + 1;
    for (sim_segment leap; sim_inspect_leap(finder, all.leaps, &leap);) all.leaps++;
    return all;
}

static int lower_first(const void *a, const void *b) {
    const layer *first = a, *second = b;
    if (first->height != second->height) return first->height < second->height ? -1 : 1;
    return first->polygon < second->polygon ? -1 : first->polygon > second->polygon;
}

static sim_map_point corner_at(const sim_pathfinder *finder, size_t polygon, size_t index) {
    sim_path_corner corner;
    if (!sim_inspect_corner(finder, polygon, index, &corner))
        sim_inspect_corner(finder, polygon, 0, &corner);
    return (sim_map_point){corner.position.x, corner.position.z};
}

static void fill_polygon(nav_chart *self, size_t polygon, double opacity) {
    const sim_pathfinder *finder = self->ground.finder;
    sim_path_corner corner;
    sim_map_point fan[3] = {corner_at(finder, polygon, 0), {0, 0}, corner_at(finder, polygon, 1)};
    for (size_t i = 2; sim_inspect_corner(finder, polygon, i, &corner); i++) {
        fan[1] = fan[2];
        fan[2] = (sim_map_point){corner.position.x, corner.position.z};
        canvas_fill(&self->chart.paper, fan, 3,
                    fills[corner.component < SHADES ? corner.component : SHADES - 1], opacity);
    }
}

static void edge_polygon(nav_chart *self, size_t polygon, double ink) {
    const sim_pathfinder *finder = self->ground.finder;
    figure *drawing = self->chart.drawing;
    sim_path_corner corner;
    for (size_t i = 0; sim_inspect_corner(finder, polygon, i, &corner); i++) {
        canvas_line(&self->chart.paper, corner_at(finder, polygon, i),
                    corner_at(finder, polygon, i + 1), WALL, corner.shared ? 0.3 * ink : ink);
        figure_data(drawing, "polygons.dat", "%.3f %.3f %.3f %u\n", corner.position.x,
                    corner.position.z, corner.position.y, corner.component);
    }
    figure_data(drawing, "polygons.dat", "\n");
}

/* From the lowest up, so that a floor shows only faintly through the one above it. */
static exit_status paint_polygons(nav_chart *self, size_t count) {
    layer *layers = calloc(count + 1, sizeof *layers);
    if (!layers) return fail_memory();
    for (uint32_t polygon = 0; polygon < count; polygon++) {
        sim_path_corner corner;
        float sum = 0;
        size_t corners = 0;
        for (; sim_inspect_corner(self->ground.finder, polygon, corners, &corner); corners++)
            sum += corner.position.y;
        layers[polygon] = (layer){sum / (float)corners, polygon};
    }
    qsort(layers, count, sizeof *layers, lower_first);
    double ink = fmin(1, 90 / sqrt((double)count + 1)); /* fainter as they crowd */
    figure_data(self->chart.drawing, "polygons.dat", "# x z y component\n");
    for (size_t i = 0; i < count; i++) {
        fill_polygon(self, layers[i].polygon, self->ground.level ? 0.7 : 1);
        edge_polygon(self, layers[i].polygon, ink);
    }
    free(layers);
    return EXIT_DONE;
}

static void add_leaps(nav_chart *self, bool painted) {
    figure_data(self->chart.drawing, "leaps.dat", "# x z, and the step along each\n");
    sim_segment leap;
    for (size_t i = 0; sim_inspect_leap(self->ground.finder, i, &leap); i++) {
        figure_data(self->chart.drawing, "leaps.dat", "%.3f %.3f %.3f %.3f\n", leap.from.x,
                    leap.from.z, leap.to.x - leap.from.x, leap.to.z - leap.from.z);
        if (painted)
            canvas_line(&self->chart.paper, nav_chart_point(self, leap.from),
                        nav_chart_point(self, leap.to), LEAP, 1);
    }
}

static exit_status draw_navmesh(nav_chart *self) {
    figure *drawing = self->chart.drawing;
    mesh_facts all = survey(self->ground.finder);
    TRY(paint_polygons(self, all.polygons));
    add_leaps(self, all.leaps > MOST_ARROWS);

    char facts[160], leaps[64] = "";
    if (all.leaps)
        snprintf(leaps, sizeof leaps, ", with %s %s", text_count(all.leaps).text,
                 all.leaps == 1 ? "leap" : "leaps");
    snprintf(facts, sizeof facts, "%s %s in %s %s%s", text_count(all.polygons).text,
             all.polygons == 1 ? "polygon" : "polygons", text_count(all.components).text,
             all.components == 1 ? "component" : "components", leaps);
    nav_chart_begin(self, "The navmesh", facts, SHADES + 2);
    for (size_t i = 0; i < SHADES && i < all.components; i++)
        legend_patch(drawing, fills[i], fill_names[i]);
    if (all.polygons) legend_line(drawing, WALL, "outer edges");
    if (all.leaps) legend_line(drawing, LEAP, "jumps and drops");
    if (!all.polygons) figure_notice(drawing, "There is nowhere to stand");
    map_plot(&self->chart);
    if (all.leaps > 0 && all.leaps <= MOST_ARROWS)
        figure_plot(drawing,
                    "\"leaps.dat\" with vectors head filled size screen 0.005,25 lw 1.2 lc rgb "
                    "\"#%06x\"",
                    LEAP);
    return EXIT_DONE;
}

exit_status plot_navmesh(const plot_input *input, figure *drawing) {
    return nav_chart_draw(input, drawing, "navmesh", draw_navmesh);
}
