/* The plane geometry that the queries of a navmesh share. */
#ifndef SIM_NAV_MESH_POLYGON_H
#define SIM_NAV_MESH_POLYGON_H

#include "nav/mesh/navmesh.h"

/* m off an edge that still count as on it: a float's step on the largest map. */
#define SIM_MESH_SLACK 0.001f

typedef struct sim_polygon {
    const sim_corner *corners;
    uint32_t count;
} sim_polygon;

static inline sim_polygon sim_polygon_of(const sim_navmesh *mesh, uint32_t polygon) {
    uint32_t first = mesh->first_corner[polygon];
    return (sim_polygon){mesh->corners + first, mesh->first_corner[polygon + 1] - first};
}

static inline uint32_t sim_polygon_next(sim_polygon polygon, uint32_t corner) {
    return corner + 1 == polygon.count ? 0 : corner + 1;
}

static inline uint32_t sim_polygon_previous(sim_polygon polygon, uint32_t corner) {
    return (corner ? corner : polygon.count) - 1;
}

/* How far `at` is to the right of the line from `a` to `b`, times the line's length. */
static inline double sim_rightward(sim_xz a, sim_xz b, sim_xz at) {
    return ((double)b.x - a.x) * ((double)at.z - a.z) - ((double)b.z - a.z) * ((double)at.x - a.x);
}

/* The point of the segment from `a` to `b` that is nearest to `at`. */
static inline sim_xz sim_xz_nearest_on(sim_xz a, sim_xz b, sim_xz at) {
    sim_xz along = {b.x - a.x, b.z - a.z};
    float gone = sim_xz_dot(along, (sim_xz){at.x - a.x, at.z - a.z});
    float whole = sim_xz_dot(along, along);
    return gone <= 0 ? a : gone >= whole ? b : sim_xz_advance(a, along, gone / whole);
}

/* The spot of a polygon that is nearest to a point on the map. */
sim_spot sim_polygon_nearest(const sim_navmesh *mesh, uint32_t polygon, sim_xz at);
/* Whether a spot is at a corner of its polygon that no wall touches. */
bool sim_corner_is_free(const sim_navmesh *mesh, sim_spot spot);

#endif
