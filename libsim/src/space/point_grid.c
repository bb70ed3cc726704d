#include "space/point_grid.h"

#include <string.h>

struct sim_point_grid {
    sim_point *points;
    uint32_t count;
};

sim_point_grid *sim_point_grid_create(sim_pool *pool, uint32_t capacity, sim_simd simd) {
    (void)simd;
    sim_point_grid *grid = SIM_ALLOC(pool, sim_point_grid, 1);
    if (grid) grid->points = SIM_ALLOC(pool, sim_point, capacity);
    return grid && grid->points ? grid : NULL;
}

void sim_point_grid_fill(sim_point_grid *grid, const sim_point *points, uint32_t count,
                         float range) {
    (void)range;
    if (count) memcpy(grid->points, points, count * sizeof *points);
    grid->count = count;
}

uint32_t sim_point_grid_nearest(const sim_point_grid *grid, const sim_view *view, uint32_t limit,
                                uint32_t *keys) {
    uint64_t ranks[SIM_MAX_NEAREST + 1];
    uint32_t found = 0;
    for (const sim_point *point = grid->points; point < grid->points + grid->count; point++) {
        sim_vec3 to = sim_vec3_sub(point->at, view->eye);
        float distance2 = sim_vec3_dot(to, to);
        if (!(distance2 <= view->range * view->range) || point->key == view->own_key ||
            !(view->kinds >> point->kind & 1))
            continue;
        if (view->cos_half > -1 &&
            sim_xz_dot(sim_xz_of(to), view->facing) < view->cos_half * sqrtf(distance2))
            continue;
        uint32_t bits, place = found;
        memcpy(&bits, &distance2, sizeof bits);
        uint64_t rank = (uint64_t)bits << 32 | point->key;
        for (; place > 0 && ranks[place - 1] > rank; place--) ranks[place] = ranks[place - 1];
        ranks[place] = rank;
        found += found < limit;
    }
    for (uint32_t i = 0; i < found; i++) keys[i] = (uint32_t)ranks[i];
    return found;
}
