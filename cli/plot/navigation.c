#include "navigation.h"

#include "interrupt.h"

static exit_status open_and_draw(nav_chart *self, figure *drawing, const search_request *request,
                                 exit_status (*draw)(nav_chart *self)) {
    const plot_input *input = self->input;
    atlas *ground = &self->ground;
    TRY(atlas_open(ground, input->path, request, input->settings, input->guard));
    bounds also = NO_BOUNDS;
    if (request->from.count) {
        TRY(atlas_ends(ground, &self->ends));
        bounds_include(&also, self->ends.from.x, self->ends.from.z);
        bounds_include(&also, self->ends.to.x, self->ends.to.z);
    }
    TRY(atlas_prepare(ground));
    if (interrupt_requested()) return EXIT_CHECK_FAILED; /* main passes the signal on */
    TRY(ground->level ? map_create(&self->chart, drawing, ground->level, also, true)
                      : map_create_on_grid(&self->chart, drawing, &ground->grid));
    exit_status status = draw(self);
    map_end(&self->chart);
    return status;
}

exit_status nav_chart_draw(const plot_input *input, figure *drawing, const char *algo,
                           exit_status (*draw)(nav_chart *self)) {
    search_request request = input->search;
    request.algo = algo;
    nav_chart self = {.input = input};
    exit_status status = open_and_draw(&self, drawing, &request, draw);
    atlas_close(&self.ground);
    return status;
}

void nav_chart_begin(nav_chart *self, const char *title, const char *facts, size_t entries) {
    const char *species = self->ground.request.species;
    char subtitle[640];
    if (self->ground.level)
        snprintf(subtitle, sizeof subtitle, "%s, for %.64s: %s.", self->input->name, species,
                 facts);
    else
        snprintf(subtitle, sizeof subtitle, "%s: %s.", self->input->name, facts);
    map_begin(&self->chart, title, subtitle, entries);
}

sim_map_point nav_chart_point(const nav_chart *self, sim_vec3 place) {
    float shift = self->ground.by_cell ? 0.5f : 0;
    return (sim_map_point){place.x + shift, place.z + shift};
}

void nav_chart_fill_cell(nav_chart *self, sim_vec3 cell, uint32_t colour) {
    canvas_rectangle(&self->chart.paper, (bounds){cell.x, cell.z, cell.x + 1, cell.z + 1}, colour,
                     1);
}

bool nav_chart_edge_polygon(nav_chart *self, size_t polygon, uint32_t colour, double outer,
                            double shared) {
    sim_path_corner first, corner;
    if (!sim_inspect_corner(self->ground.finder, polygon, 0, &first)) return false;
    corner = first;
    bool more = true;
    for (size_t i = 1; more; i++) {
        sim_path_corner next;
        more = sim_inspect_corner(self->ground.finder, polygon, i, &next);
        if (!more) next = first;
        canvas_line(&self->chart.paper, nav_chart_point(self, corner.position),
                    nav_chart_point(self, next.position), colour, corner.shared ? shared : outer);
        corner = next;
    }
    return true;
}
