/* The steps of a fit: cut the mesh into too many pieces, join them into groups, and wrap each
 * group. All lengths are in the field's cells. */
#ifndef SIM_GEOMETRY_FIT_PIECES_H
#define SIM_GEOMETRY_FIT_PIECES_H

#include "geometry/fit_field.h"

enum { SIM_FIT_MOST_VERTICES = 40 };

typedef struct sim_fit_piece {
    sim_vec3 *corners; /* three for each triangle, or scrap of one */
    uint32_t corner_count;
    sim_bounds bounds;
    float waste;
    uint32_t group; /* the first piece of its group */
} sim_fit_piece;

typedef struct sim_fit_work {
    sim_pool *pool; /* scratch; the steps stop early once it has failed */
    sim_fit_field field;
    bool hulls;
    float worthwhile; /* the waste that one more volume must save */
    sim_fit_piece *pieces;
    uint32_t count;
} sim_fit_work;

/* Fills `pieces` with at most `most`. */
void sim_fit_cut(sim_fit_work *work, uint32_t most);
/* Leaves at most `most` groups, and returns how many. */
uint32_t sim_fit_join(sim_fit_work *work, uint32_t most);
/* Writes the vertices of a hull that holds the points with `margin` to spare and is nowhere thinner
 * than `thinnest`, and returns how many. A lack of memory shows in the pool. */
uint32_t sim_fit_wrap(sim_pool *pool, const sim_vec3 *points, size_t count, float margin,
                      float thinnest, sim_vec3 vertices[SIM_FIT_MOST_VERTICES]);

static inline sim_bounds sim_fit_bounds(const sim_vec3 *points, size_t count) {
    sim_bounds bounds = SIM_NO_BOUNDS;
    for (size_t i = 0; i < count; i++) bounds = sim_bounds_with(bounds, points[i]);
    return bounds;
}

static inline sim_vec3 sim_fit_farthest(const sim_vec3 *points, size_t count, sim_vec3 direction) {
    size_t best = 0;
    float most = -FLT_MAX;
    for (size_t i = 0; i < count; i++) {
        float reach = sim_vec3_dot(points[i], direction);
        if (reach <= most) continue;
        most = reach;
        best = i;
    }
    return points[best];
}

#endif
