/* One path, over the nodes that its search expanded. */
#include "kinds.h"
#include "navigation.h"
#include "report.h"
#include "text.h"

#include <stdlib.h>

enum { MOST_EXPANSIONS = 1 << 22, ROUTE = VERMILION };

static const ramp order_colours = {3, {0x8fd3a8, 0x63b7d6, 0x4a63b8}};
static const style start_look = {GREEN, CIRCLE}, goal_look = {YELLOW, DIAMOND};

/* Only "navmesh" and "anyangle" have one. */
static void add_mesh(nav_chart *self) {
    for (size_t i = 0; nav_chart_edge_polygon(self, i, MESH_EDGE, 0.3, 0.07);) i++;
}

static void add_expansions(nav_chart *self, const sim_vec3 *places, size_t count) {
    figure *drawing = self->chart.drawing;
    double radius = drawing->scale * fmax(0.6, fmin(4, 70 / sqrt((double)count + 1)));
    figure_data(drawing, "expanded.dat", "# x z, in the order of the search\n");
    for (size_t i = 0; i < count; i++) {
        uint32_t colour = ramp_at(&order_colours, (double)(i + 1) / (double)count);
        sim_map_point at = nav_chart_point(self, places[i]);
        figure_data(drawing, "expanded.dat", "%.2f %.2f\n", at.x, at.z);
        if (self->ground.by_cell)
            nav_chart_fill_cell(self, places[i], colour);
        else
            canvas_dot(&self->chart.paper, at, radius, colour);
    }
}

static void add_point(nav_chart *self, const char *file, sim_vec3 place) {
    sim_map_point at = nav_chart_point(self, place);
    figure_data(self->chart.drawing, file, "%.3f %.3f\n", at.x, at.z);
}

/* Returns whether it has a leap. */
static bool add_route(nav_chart *self, const sim_path *path) {
    bool leaps = false;
    for (size_t i = 0; i < path->count; i++) {
        add_point(self, "path.dat", path->points[i]);
        if (i == 0 || !path->by_leap || !path->by_leap[i]) continue;
        add_point(self, "leaps.dat", path->points[i - 1]);
        add_point(self, "leaps.dat", path->points[i]);
        figure_data(self->chart.drawing, "leaps.dat", "\n");
        leaps = true;
    }
    sim_segment ends = self->ends;
    if (self->ground.by_cell)
        ends = (sim_segment){{floorf(ends.from.x), 0, floorf(ends.from.z)},
                             {floorf(ends.to.x), 0, floorf(ends.to.z)}};
    add_point(self, "start.dat", ends.from);
    add_point(self, "goal.dat", ends.to);
    return leaps;
}

static void begin(nav_chart *self, const sim_path *path) {
    const search_request *request = &self->ground.request;
    const char *algo = request->algo ? request->algo : self->ground.level ? NULL : "astar";
    char title[96], facts[160], bound[32] = "";
    if (request->epsilon > 0) snprintf(bound, sizeof bound, ", epsilon %g", request->epsilon);
    snprintf(title, sizeof title, "A path%s%s%s", algo ? " by " : "", algo ? algo : "", bound);
    snprintf(facts, sizeof facts, "%s, %.1f %s long, with %s %s expanded",
             path_status_name(path->status), path->length, self->ground.level ? "m" : "cells",
             text_count(path->expanded).text, path->expanded == 1 ? "node" : "nodes");
    nav_chart_begin(self, title, path->count ? facts : "unreachable, with no way to set out on", 5);
}

static void draw_search(nav_chart *self, const sim_path *path, const sim_vec3 *places) {
    figure *drawing = self->chart.drawing;
    size_t shown = path->expanded < MOST_EXPANSIONS ? path->expanded : MOST_EXPANSIONS;
    add_mesh(self);
    add_expansions(self, places, shown);
    bool leaps = add_route(self, path);

    begin(self, path);
    legend_point(drawing, start_look, "start");
    legend_point(drawing, goal_look, "goal");
    if (path->count > 1) legend_line(drawing, ROUTE, "path");
    if (leaps) legend_line(drawing, LEAP, "jumps and drops");
    if (shown)
        legend_patches(drawing, order_colours.colours, order_colours.count,
                       "expanded, first to last");
    map_plot(&self->chart);
    if (path->count > 1) {
        figure_plot(drawing, "\"path.dat\" with lines lw 3.6 lc rgb \"white\"");
        figure_plot(drawing, "\"path.dat\" with lines lw 2 lc rgb \"#%06x\"", ROUTE);
    }
    if (leaps) figure_plot(drawing, "\"leaps.dat\" with lines lw 3.6 lc rgb \"#%06x\"", LEAP);
    figure_plot_points(drawing, "\"start.dat\"", start_look, 1.4);
    figure_plot_points(drawing, "\"goal.dat\"", goal_look, 1.7);
}

static exit_status draw_path(nav_chart *self) {
    sim_vec3 *places = calloc(MOST_EXPANSIONS, sizeof *places);
    if (!places) return fail_memory();
    sim_pathfinder *finder = self->ground.finder;
    sim_inspect_expansions(finder, places, MOST_EXPANSIONS);
    sim_path path = {.size = sizeof path};
    sim_error error;
    sim_status status = sim_pathfinder_find(finder, self->ends.from, self->ends.to, &path, &error);
    if (status == SIM_OK) draw_search(self, &path, places);
    free(places);
    return status == SIM_OK ? EXIT_DONE : fail_with(&error);
}

exit_status plot_path(const plot_input *input, figure *drawing) {
    return nav_chart_draw(input, drawing, input->search.algo, draw_path);
}
