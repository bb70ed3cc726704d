/* The inside of a point grid, and its kernels. */
#ifndef SIM_SPACE_NEAREST_H
#define SIM_SPACE_NEAREST_H

#include "base/kernel.h"
#include "space/point_grid.h"

typedef uint32_t sim_nearest_fn(const sim_point_grid *grid, const sim_view *view, uint32_t limit,
                                uint32_t *keys);
sim_nearest_fn SIM_KERNELS(sim_nearest);
/* Fills in cell_of. */
typedef void sim_locate_fn(const sim_point_grid *grid, const sim_point *points, uint32_t count);
sim_locate_fn SIM_KERNELS(sim_locate);

struct sim_point_grid {
    sim_nearest_fn *nearest;
    sim_locate_fn *locate;
    sim_xz origin;
    float cells_per_metre;
    uint32_t columns, rows; /* the outer cells stand for all beyond them */
    /* The cells of a row are contiguous, so one run of points covers any part of it. */
    uint32_t *cell_start;
    float *x, *y, *z; /* of the points, by cell */
    uint32_t *key, *kind;
    uint64_t kinds;    /* a bit for each that it may hold */
    uint32_t *cell_of; /* in the caller's order, while filling */
};

static inline uint32_t sim_point_grid_column(const sim_point_grid *grid, float x) {
    return sim_cell_index((x - grid->origin.x) * grid->cells_per_metre, grid->columns);
}

static inline uint32_t sim_point_grid_row(const sim_point_grid *grid, float z) {
    return sim_cell_index((z - grid->origin.z) * grid->cells_per_metre, grid->rows);
}

#endif
