/* The part of a navmesh round one place: its edges, and which of its polygons a walk joins without
 * straying far from that place. */
#ifndef SIM_NAV_LEAPS_VICINITY_H
#define SIM_NAV_LEAPS_VICINITY_H

#include "nav/mesh/polygon.h"

/* m by which a brink lies inside its polygon, so that rounding leaves its points on the mesh. */
#define SIM_BRINK_INSET 0.02f

/* A boundary edge. */
typedef struct sim_brink {
    sim_xz a, b;
    sim_xz outward; /* of length 1 */
    sim_xz middle;
    float half_length;
    uint32_t polygon, patch; /* the patch as of the last join */
} sim_brink;

static inline sim_brink sim_brink_of(sim_xz a, sim_xz b, sim_xz outward, uint32_t polygon) {
    sim_xz middle = sim_xz_scale(sim_xz_advance(a, b, 1), 0.5f);
    return (sim_brink){a, b, outward, middle, sim_xz_apart(a, b) / 2, polygon, polygon};
}

/* Start one as `{.mesh = ...}`, and use it for one place after another. */
typedef struct sim_vicinity {
    const sim_navmesh *mesh;
    uint32_t *polygons, polygon_count;
    uint32_t *parent; /* by polygon of the mesh, and valid for `polygons`: a forest of patches */
    uint32_t
        *area; /* likewise: square centimetres of the patch that it stands for, up to a hectare */
    sim_brink *brinks;
    struct sim_passway *passways;
    size_t brink_count, brink_capacity, passway_count, passway_capacity;
} sim_vicinity;

/* Takes in all within `radius` metres of `centre`, with each polygon as a patch of its own. False
 * if memory runs out. */
bool sim_vicinity_survey(sim_vicinity *near, sim_pool *pool, sim_xz centre, float radius);

/* Merges the patches that meet within `radius` metres of the centre. */
void sim_vicinity_join(sim_vicinity *near, float radius);

/* The polygon that stands for the patch of one in the vicinity. */
static inline uint32_t sim_vicinity_patch(sim_vicinity *near, uint32_t polygon) {
    while (near->parent[polygon] != polygon)
        polygon = near->parent[polygon] = near->parent[near->parent[polygon]];
    return polygon;
}

#endif
