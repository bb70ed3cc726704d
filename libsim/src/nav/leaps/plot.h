/* The map is cut into square plots on a fixed lattice. The leaps of a plot depend on what is near
 * it alone, so plots are searched in any order, and only those near a change are searched again. */
#ifndef SIM_NAV_LEAPS_PLOT_H
#define SIM_NAV_LEAPS_PLOT_H

#include "nav/mesh/bake.h"
#include "nav/mesh/polygon.h"

typedef struct sim_plot {
    int32_t column, row;
} sim_plot;

typedef struct sim_plotting {
    const sim_navmesh *mesh;
    const sim_mesh_recipe *recipe;
    float side;      /* m, of a plot */
    float reach;     /* m on the map, of the longest leap */
    float influence; /* m from a plot's centre, along each axis, beyond which nothing matters */
} sim_plotting;

sim_plotting sim_plotting_of(const sim_navmesh *mesh, const sim_mesh_recipe *recipe);

static inline sim_plot sim_plot_at(const sim_plotting *plotting, sim_xz at) {
    return (sim_plot){(int32_t)floorf(at.x / plotting->side),
                      (int32_t)floorf(at.z / plotting->side)};
}

static inline sim_xz sim_plot_centre(const sim_plotting *plotting, sim_plot plot) {
    return (sim_xz){((float)plot.column + 0.5f) * plotting->side,
                    ((float)plot.row + 0.5f) * plotting->side};
}

/* A leap belongs to the plot of its take-off. One that rises by more than the body's height may
 * start under its landing and far from any edge, so it belongs to the plot of its landing. */
static inline sim_plot sim_plot_of_leap(const sim_plotting *plotting, const sim_leap *leap) {
    bool high = leap->to.y - leap->from.y > plotting->recipe->profile.height;
    return sim_plot_at(plotting, sim_xz_of(high ? leap->to : leap->from));
}

/* An order with no ties but between equals, for qsort. It starts with `from_polygon`. */
int sim_leap_compare(const void *a, const void *b);

/* One worker's memory, and all the leaps that it has found. Start one as `{.pool = ...}`. */
typedef struct sim_plotter {
    sim_pool pool;
    sim_leap *leaps;
    size_t leap_count, leap_capacity;
    struct sim_plot_scratch *scratch;
} sim_plotter;

/* Adds a plot's leaps. If memory runs out, the plotter's pool is marked as failed. */
void sim_plot_search(const sim_plotting *plotting, sim_plot plot, sim_plotter *plotter);

#endif
