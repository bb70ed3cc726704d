/* What the any-angle search works out about a mesh beforehand. */
#ifndef SIM_NAV_ANYANGLE_LAYOUT_H
#define SIM_NAV_ANYANGLE_LAYOUT_H

#include "nav/anyangle/plane.h"
#include "nav/mesh/navmesh.h"

#define SIM_NO_INDEX UINT32_MAX

/* A pivot is a corner of the walls round which a route can bend. Floors over each other, and the
 * two sides of a point where walls touch, have pivots of their own. */
typedef struct sim_corner_links {
    uint32_t twin;  /* the corner that starts the same edge on its other side, or SIM_NO_INDEX */
    uint32_t pivot; /* or SIM_NO_INDEX */
} sim_corner_links;

typedef struct sim_layout {
    sim_corner_links *joints; /* for each corner */
    uint32_t pivot_count;
    /* For each polygon in a dead end: its neighbour on the way out. Otherwise SIM_NO_POLYGON. */
    uint32_t *way_out;
    double *takeoff_slack; /* for each leap */
} sim_layout;

/* False if out of memory. */
bool sim_layout_draw(sim_layout *layout, sim_pool *pool, const sim_navmesh *mesh);

/* m within which a spot counts as touched: 0, unless rounding has left it outside its polygon. */
double sim_spot_slack(const sim_navmesh *mesh, sim_spot spot);
/* The spot itself, or else a point beside it that is truly in its polygon. From behind a wall, even
 * by a hair, the wall's own corners would cast shadows. */
sim_vec3 sim_spot_inside(const sim_navmesh *mesh, sim_spot spot);

static inline uint32_t sim_corner_after(const sim_navmesh *mesh, uint32_t polygon,
                                        uint32_t corner) {
    return corner + 1 == mesh->first_corner[polygon + 1] ? mesh->first_corner[polygon] : corner + 1;
}

static inline uint32_t sim_corner_before(const sim_navmesh *mesh, uint32_t polygon,
                                         uint32_t corner) {
    return (corner == mesh->first_corner[polygon] ? mesh->first_corner[polygon + 1] : corner) - 1;
}

/* One polygon's part of all that lies round a vertex. */
typedef struct sim_wedge {
    uint32_t polygon, corner;
} sim_wedge;

/* The far end of its right or left edge, as seen from the vertex. */
static inline sim_vec3 sim_wedge_limit(const sim_navmesh *mesh, sim_wedge wedge, bool right) {
    return mesh
        ->corners[right ? sim_corner_before(mesh, wedge.polygon, wedge.corner)
                        : sim_corner_after(mesh, wedge.polygon, wedge.corner)]
        .at;
}

/* Moves across that edge. False at a wall. */
static inline bool sim_wedge_turn(const sim_navmesh *mesh, const sim_layout *layout,
                                  sim_wedge *wedge, bool right) {
    uint32_t edge = right ? sim_corner_before(mesh, wedge->polygon, wedge->corner) : wedge->corner;
    uint32_t twin = layout->joints[edge].twin, beyond = mesh->corners[edge].beyond;
    if (twin == SIM_NO_INDEX) return false;
    *wedge = (sim_wedge){beyond, right ? twin : sim_corner_after(mesh, beyond, twin)};
    return true;
}

#endif
