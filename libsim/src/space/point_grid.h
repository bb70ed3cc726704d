/* Finds the nearest points in a cone of view. */
#ifndef SIM_SPACE_POINT_GRID_H
#define SIM_SPACE_POINT_GRID_H

#include "base/heap.h"
#include "base/pool.h"
#include "base/simd.h"
#include "base/vector.h"

enum { SIM_MAX_NEAREST = 32 };

typedef struct sim_point_grid sim_point_grid;

typedef struct sim_point {
    sim_vec3 at;
    uint32_t key;  /* the caller's; unique, and below INT32_MAX */
    uint32_t kind; /* below 64 */
} sim_point;

typedef struct sim_view {
    sim_vec3 eye;
    sim_xz facing;       /* the cone's axis, level and of length 1 */
    float cos_half;      /* of the cone's half angle; -1 is all round */
    float range;         /* m */
    uint64_t kinds;      /* bit n admits kind n */
    uint32_t own_key;    /* left out */
    uint64_t first_rank; /* 0, or from sim_view_go_past */
    /* m by which what a point stands for may reach beyond it: in all, and on the map. The view then
     * finds each point that has some of that in view, and may find others near it. */
    float spread, girth;
} sim_view;

/* Leaves out a point that the view has found and all before it, so that it finds the next ones. */
static inline void sim_view_go_past(sim_view *view, sim_vec3 at, uint32_t key) {
    view->first_rank = sim_float_key(sim_vec3_distance2(at, view->eye), key) + 1;
}

/* Allocates all that `capacity` points need. NULL if out of memory. */
sim_point_grid *sim_point_grid_create(sim_pool *pool, uint32_t capacity, sim_simd simd);
/* Copies the points. `range` is the longest that views will have, in metres; it affects speed
 * alone. */
void sim_point_grid_fill(sim_point_grid *grid, const sim_point *points, uint32_t count,
                         float range);
/* The keys of the last fill, cell by cell, so that near points mostly come close together. */
const uint32_t *sim_point_grid_keys(const sim_point_grid *grid);
/* Writes the keys of up to `limit` points in view, nearest first and equal distances by key, and
 * returns how many. `limit` is at most SIM_MAX_NEAREST, and `keys` has room for it. Threads may
 * share a grid. */
uint32_t sim_point_grid_nearest(const sim_point_grid *grid, const sim_view *view, uint32_t limit,
                                uint32_t *keys);

#endif
