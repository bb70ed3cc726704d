/* A navmesh: its polygons by component, its outer edges and its leaps. */
#include "kinds.h"
#include "navigation.h"
#include "report.h"
#include "text.h"

#include <stdlib.h>

enum { SHADES = 4, MOST_ARROWS = 400 };

static const uint32_t fills[SHADES] = {0xa5d9a0, 0xf0c260, 0xb5a3e3, 0xe9967a};
static const char *const fill_names[SHADES] = {"largest component", "second", "third",
                                               "smaller ones"};

typedef struct layer {
    float height; /* m, the mean of its corners */
    uint32_t polygon, component;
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

/* From the lowest up, but the largest component last, or roofs would hide a whole dungeon. */
static int in_painting_order(const void *a, const void *b) {
    const layer *first = a, *second = b;
    if (!first->component != !second->component) return first->component ? -1 : 1;
    if (first->height != second->height) return first->height < second->height ? -1 : 1;
    return first->polygon < second->polygon ? -1 : first->polygon > second->polygon;
}

static uint32_t fill_of(uint32_t component) {
    return fills[component < SHADES ? component : SHADES - 1];
}

static void fill_polygon(nav_chart *self, const layer *part) {
    figure *drawing = self->chart.drawing;
    double opacity = self->ground.level ? 0.8 : 1; /* for the relief to show */
    sim_map_point fan[3] = {0};
    sim_path_corner corner;
    for (size_t i = 0; sim_inspect_corner(self->ground.finder, part->polygon, i, &corner); i++) {
        fan[1] = fan[2];
        fan[i ? 2 : 0] = nav_chart_point(self, corner.position);
        if (i >= 2) canvas_fill(&self->chart.paper, fan, 3, fill_of(part->component), opacity);
        figure_data(drawing, "polygons.dat", "%.3f %.3f %.3f %u\n", corner.position.x,
                    corner.position.z, corner.position.y, corner.component);
    }
    figure_data(drawing, "polygons.dat", "\n");
}

static layer layer_of(const sim_pathfinder *finder, uint32_t polygon) {
    layer part = {.polygon = polygon};
    size_t corners = 0;
    for (sim_path_corner corner; sim_inspect_corner(finder, polygon, corners, &corner); corners++) {
        part.height += corner.position.y;
        part.component = corner.component;
    }
    part.height /= (float)corners;
    return part;
}

static exit_status paint_polygons(nav_chart *self, size_t count) {
    layer *layers = calloc(count + 1, sizeof *layers);
    if (!layers) return fail_memory();
    for (uint32_t i = 0; i < count; i++) layers[i] = layer_of(self->ground.finder, i);
    qsort(layers, count, sizeof *layers, in_painting_order);
    double ink = fmin(1, 130 / sqrt((double)count + 1)); /* fainter as they crowd */
    figure_data(self->chart.drawing, "polygons.dat", "# x z y component\n");
    for (size_t i = 0; i < count; i++) {
        fill_polygon(self, &layers[i]);
        nav_chart_edge_polygon(self, layers[i].polygon, MESH_EDGE, ink, 0.3 * ink);
    }
    /* What the largest has covered keeps its outline. */
    for (size_t i = 0; i < count && layers[i].component > 0; i++)
        nav_chart_edge_polygon(self, layers[i].polygon,
                               colour_mix(fill_of(layers[i].component), INK, 0.3), 0.7, 0);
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
    if (all.polygons) legend_line(drawing, MESH_EDGE, "outer edges");
    if (all.leaps) legend_line(drawing, LEAP, "jumps and drops");
    if (!all.polygons) figure_notice(drawing, "There is nowhere to stand");
    map_plot(&self->chart);
    if (all.leaps > 0 && all.leaps <= MOST_ARROWS)
        figure_plot(drawing,
                    "\"leaps.dat\" with vectors head filled size screen 0.008,25 lw 1.2 lc rgb "
                    "\"#%06x\"",
                    LEAP);
    return EXIT_DONE;
}

exit_status plot_navmesh(const plot_input *input, figure *drawing) {
    return nav_chart_draw(input, drawing, "navmesh", draw_navmesh);
}
