#include "space/point_grid.h"

#include "space/nearest.h"

#include <string.h>

enum {
    POINTS_A_CELL = 8,
    ONE_CELL = 128, /* so few points are searched faster than they are sorted */
    MAX_SIDE = 4096
};

sim_point_grid *sim_point_grid_create(sim_pool *pool, uint32_t capacity, sim_simd simd) {
    sim_point_grid *grid = SIM_ALLOC(pool, sim_point_grid, 1);
    if (!grid) return NULL;
    size_t padded = (size_t)capacity + SIM_MAX_LANES;
    grid->nearest = SIM_KERNEL_FOR(simd, sim_nearest);
    grid->locate = SIM_KERNEL_FOR(simd, sim_locate);
    grid->columns = grid->rows = 1;
    grid->cell_start = SIM_ALLOC(pool, uint32_t, padded); /* no more cells than points */
    grid->x = SIM_ALLOC(pool, float, padded);
    grid->y = SIM_ALLOC(pool, float, padded);
    grid->z = SIM_ALLOC(pool, float, padded);
    grid->key = SIM_ALLOC(pool, uint32_t, padded);
    grid->kind = SIM_ALLOC(pool, uint32_t, padded);
    grid->cell_of = SIM_ALLOC(pool, uint32_t, padded);
    bool whole = grid->cell_start && grid->x && grid->y && grid->z && grid->key && grid->kind &&
                 grid->cell_of;
    return whole ? grid : NULL;
}

/* Fits the cells to a sample of the points; the outer cells take any that it misses. */
static void choose_cells(sim_point_grid *grid, const sim_point *points, uint32_t count,
                         float range) {
    sim_xz low = {FLT_MAX, FLT_MAX}, high = {-FLT_MAX, -FLT_MAX};
    for (uint32_t i = 0, stride = count / 256 + 1; i < count; i += stride) {
        low = (sim_xz){sim_min(points[i].at.x, low.x), sim_min(points[i].at.z, low.z)};
        high = (sim_xz){sim_max(points[i].at.x, high.x), sim_max(points[i].at.z, high.z)};
    }
    sim_xz span = {high.x - low.x, high.z - low.z};
    float spacing = sqrtf(span.x * span.z / (float)count);
    /* Cells beyond the range would hurt wherever the points are denser than on average. */
    float cell = sim_clamp(spacing * sqrtf(POINTS_A_CELL), range / 16, range);
    cell = sim_max(sim_max(cell, spacing), sim_max(span.x, span.z) / MAX_SIDE);
    grid->origin = low;
    grid->cells_per_metre = 1 / sim_clamp(cell, 1e-3f, 1e30f);
    grid->columns =
        sim_cell_index(span.x * grid->cells_per_metre, sim_min_u32(count, MAX_SIDE)) + 1;
    grid->rows = sim_cell_index(span.z * grid->cells_per_metre,
                                sim_min_u32(count / grid->columns, MAX_SIDE)) +
                 1;
}

static inline void put(const sim_point_grid *grid, uint32_t place, const sim_point *point) {
    grid->x[place] = point->at.x;
    grid->y[place] = point->at.y;
    grid->z[place] = point->at.z;
    grid->key[place] = point->key;
    grid->kind[place] = point->kind;
}

void sim_point_grid_fill(sim_point_grid *grid, const sim_point *points, uint32_t count,
                         float range) {
    uint32_t *start = grid->cell_start;
    uint64_t kinds = 0;
    for (uint32_t i = 0; i < count; i++) kinds |= (uint64_t)1 << points[i].kind;
    grid->kinds = kinds;
    if (count <= ONE_CELL) {
        grid->columns = grid->rows = 1;
        start[1] = count;
        for (uint32_t i = 0; i < count; i++) put(grid, i, &points[i]);
        return;
    }
    choose_cells(grid, points, count, range);
    uint32_t cells = grid->columns * grid->rows;
    memset(start, 0, ((size_t)cells + 2) * sizeof *start);
    grid->locate(grid, points, count);
    for (uint32_t i = 0; i < count; i++) start[grid->cell_of[i] + 2]++;
    for (uint32_t i = 0, total = 0; i < cells; i++) start[i + 2] = total += start[i + 2];
    for (uint32_t i = 0; i < count; i++) put(grid, start[grid->cell_of[i] + 1]++, &points[i]);
}

const uint32_t *sim_point_grid_keys(const sim_point_grid *grid) {
    return grid->key;
}

uint32_t sim_point_grid_nearest(const sim_point_grid *grid, const sim_view *view, uint32_t limit,
                                uint32_t *keys) {
    return grid->nearest(grid, view, sim_min_u32(limit, SIM_MAX_NEAREST), keys);
}
