/* Picks the plots that need a search, shares them out, and gathers their leaps. */
#include "nav/leaps/leaps.h"

#include "base/turnstile.h"
#include "nav/leaps/changes.h"
#include "nav/leaps/plot.h"
#include "nav/leaps/vicinity.h"

#include <stdlib.h>
#include <string.h>

enum { GRAIN = 16 };

typedef struct finder {
    sim_plotting plotting;
    sim_pool scratch;
    const sim_navmesh *before; /* or NULL */
    sim_mesh_changes changes;
    sim_plot *plots;
    size_t plot_count, plot_capacity;
    sim_plotter *plotters; /* one for each worker */
} finder;

static bool needs_search(const finder *self, sim_plot plot) {
    return !self->before ||
           sim_mesh_changes_touch(&self->changes, sim_plot_centre(&self->plotting, plot),
                                  self->plotting.influence);
}

static int compare_plots(const void *a, const void *b) {
    const sim_plot *one = a, *other = b;
    if (one->row != other->row) return one->row < other->row ? -1 : 1;
    return (one->column > other->column) - (one->column < other->column);
}

static void list_plots_in(finder *self, sim_xz a, sim_xz b) {
    const float margin = 2 * SIM_BRINK_INSET;
    sim_plot low = sim_plot_at(&self->plotting,
                               (sim_xz){sim_min(a.x, b.x) - margin, sim_min(a.z, b.z) - margin});
    sim_plot high = sim_plot_at(&self->plotting,
                                (sim_xz){sim_max(a.x, b.x) + margin, sim_max(a.z, b.z) + margin});
    for (sim_plot plot = low; plot.row <= high.row; plot.row++)
        for (plot.column = low.column; plot.column <= high.column; plot.column++) {
            bool repeats =
                self->plot_count > 0 && !compare_plots(&plot, &self->plots[self->plot_count - 1]);
            if (!repeats && needs_search(self, plot) &&
                SIM_RESERVE(&self->scratch, self->plots, self->plot_capacity, self->plot_count + 1))
                self->plots[self->plot_count++] = plot;
        }
}

static void list_plots_along(finder *self, sim_vec3 a, sim_vec3 b) {
    sim_xz along = sim_xz_between(a, b);
    uint32_t pieces = (uint32_t)(sim_xz_length(along) / self->plotting.side) + 1;
    for (uint32_t i = 0; i < pieces; i++)
        list_plots_in(self, sim_xz_advance(sim_xz_of(a), along, (float)i / (float)pieces),
                      sim_xz_advance(sim_xz_of(a), along, (float)(i + 1) / (float)pieces));
}

/* Those that a boundary edge passes through, each once. */
static void list_plots(finder *self) {
    const sim_navmesh *mesh = self->plotting.mesh;
    for (uint32_t polygon = 0; polygon < mesh->polygon_count; polygon++) {
        sim_polygon shape = sim_polygon_of(mesh, polygon);
        for (uint32_t i = 0; i < shape.count; i++)
            if (shape.corners[i].beyond == SIM_NO_POLYGON)
                list_plots_along(self, shape.corners[i].at,
                                 shape.corners[sim_polygon_next(shape, i)].at);
    }
    if (self->plot_count == 0) return;
    qsort(self->plots, self->plot_count, sizeof *self->plots, compare_plots);
    size_t kept = 1;
    for (size_t i = 1; i < self->plot_count; i++)
        if (compare_plots(&self->plots[i], &self->plots[kept - 1]))
            self->plots[kept++] = self->plots[i];
    self->plot_count = kept;
}

static void search_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    const finder *self = context;
    for (uint32_t i = begin; i < end; i++)
        sim_plot_search(&self->plotting, self->plots[i], &self->plotters[worker]);
}

/* The earlier leaps of the plots that have not been searched. */
static void carry_over(const finder *self, sim_plotter *into) {
    for (uint32_t i = 0; self->before && i < self->before->leap_count; i++) {
        sim_leap leap = self->before->leaps[i];
        if (needs_search(self, sim_plot_of_leap(&self->plotting, &leap))) continue;
        leap.from_polygon = self->changes.twin[leap.from_polygon];
        leap.to_polygon = self->changes.twin[leap.to_polygon];
        /* Only a forged cache has a leap whose polygons lie away from its plot. */
        if (leap.from_polygon == SIM_NO_POLYGON || leap.to_polygon == SIM_NO_POLYGON) continue;
        if (SIM_RESERVE(&into->pool, into->leaps, into->leap_capacity, into->leap_count + 1))
            into->leaps[into->leap_count++] = leap;
    }
}

static bool gather(const finder *self, uint32_t workers, sim_navmesh *mesh, sim_pool *pool) {
    size_t count = 0;
    for (uint32_t i = 0; i < workers; i++) {
        if (self->plotters[i].pool.failed) return false;
        count += self->plotters[i].leap_count;
    }
    if (count == 0) return true;
    sim_leap *leaps = SIM_ALLOC(pool, sim_leap, count);
    if (!leaps) return false;
    for (const sim_plotter *one = self->plotters; one < self->plotters + workers; one++) {
        if (one->leap_count == 0) continue;
        memcpy(leaps + mesh->leap_count, one->leaps, one->leap_count * sizeof *leaps);
        mesh->leap_count += (uint32_t)one->leap_count;
    }
    qsort(leaps, count, sizeof *leaps, sim_leap_compare);
    mesh->leaps = leaps;
    return true;
}

static bool search_plots(finder *self, const sim_crew *crew, sim_navmesh *mesh, sim_pool *pool) {
    uint32_t workers = crew->threads->count;
    list_plots(self);
    self->plotters = SIM_ALLOC(&self->scratch, sim_plotter, workers);
    if (self->scratch.failed) return false;
    sim_turnstile turnstile = {.allocator = pool->allocator};
    for (uint32_t i = 0; i < workers; i++)
        self->plotters[i].pool.allocator = sim_turnstile_allocator(&turnstile);
    sim_crew_for(crew, (uint32_t)self->plot_count, GRAIN, search_range, self);
    carry_over(self, &self->plotters[0]);
    bool gathered = gather(self, workers, mesh, pool);
    for (uint32_t i = 0; i < workers; i++) sim_pool_release(&self->plotters[i].pool);
    return gathered;
}

sim_status sim_navmesh_find_leaps(sim_navmesh *mesh, sim_pool *pool, const sim_mesh_recipe *recipe,
                                  const sim_navmesh *before, const sim_bounds *changed,
                                  uint32_t changed_count, const sim_crew *crew, sim_error *err) {
    mesh->leaps = NULL;
    mesh->leap_count = 0;
    if (!(recipe->profile.speed > 0) || recipe->profile.flies) return SIM_OK;
    finder self = {.plotting = sim_plotting_of(mesh, recipe),
                   .scratch = {.allocator = pool->allocator},
                   .before = before};
    bool found = (!before || sim_mesh_changes_find(&self.changes, &self.scratch, mesh, before,
                                                   changed, changed_count)) &&
                 search_plots(&self, crew, mesh, pool);
    sim_pool_release(&self.scratch);
    return found ? SIM_OK : sim_fail_memory(err);
}
