/* A navmesh: convex polygons, anywhere in which the axis of one size of body can be. Floors may lie
 * over each other. It is made in stages, each of which fills in its own group of fields. */
#ifndef SIM_NAV_MESH_NAVMESH_H
#define SIM_NAV_MESH_NAVMESH_H

#include "nav/graph/components.h"
#include "nav/quest.h"
#include "space/terrain.h"

#define SIM_NO_POLYGON UINT32_MAX

/* Seen from above, corners run so that the inside is to the sim_xz_right of each edge. Three in a
 * row may be in line. Neighbours share whole edges, with the same bits at both ends in x and z. */
typedef struct sim_corner {
    sim_vec3 at;     /* y is where a body stands there */
    uint32_t beyond; /* the polygon across the edge to the next corner, or SIM_NO_POLYGON */
} sim_corner;

/* A jump or a drop, which leads one way. */
typedef struct sim_leap {
    sim_vec3 from, to;
    uint32_t from_polygon, to_polygon;
} sim_leap;

typedef struct sim_navmesh {
    /* From a bake, an import or a grid. */
    uint32_t polygon_count;
    const uint32_t *first_corner; /* one more than the polygons */
    const sim_corner *corners;
    /* For each polygon: 1 if it lies on the terrain, whose height it then has. Otherwise its floor
     * is near the fan of triangles from its first corner, within a third of the body's height. */
    const uint8_t *on_terrain;
    const struct sim_mesh_tiling *tiling; /* what a bake keeps for carving; otherwise NULL */

    /* From sim_navmesh_index. */
    const sim_terrain *terrain;
    const struct sim_polygon_index *index;

    /* From sim_navmesh_find_leaps; there may be none. */
    const sim_leap *leaps; /* in rising order of `from_polygon` */
    uint32_t leap_count;

    /* From sim_navmesh_connect. */
    const uint32_t *first_leap; /* one more than the polygons */
    sim_components components;
} sim_navmesh;

/* The terrain must stay where it is; it may be NULL if no polygon lies on it. */
sim_status sim_navmesh_index(sim_navmesh *mesh, sim_pool *pool, const sim_terrain *terrain,
                             sim_error *err);
sim_status sim_navmesh_connect(sim_navmesh *mesh, sim_pool *pool, sim_error *err);

/* A place in a polygon, or on its edge. */
typedef struct sim_spot {
    sim_vec3 at;
    uint32_t polygon;
} sim_spot;

/* The rest need the index. */

float sim_navmesh_height(const sim_navmesh *mesh, uint32_t polygon, sim_xz at);

/* The polygon over or under a point whose floor is nearest to it, and at most `leeway` metres up or
 * down; SIM_NO_POLYGON if there is none. */
uint32_t sim_navmesh_locate(const sim_navmesh *mesh, sim_vec3 at, float leeway);

/* Each polygon's spot that is nearest to a point on the map, if within `reach` metres in space.
 * Lists up to `capacity` of them, the nearest first with ties by polygon, and returns how many. */
uint32_t sim_navmesh_near(const sim_navmesh *mesh, sim_vec3 at, float reach, sim_spot *spots,
                          uint32_t capacity);

/* Lists, in no order, the polygons whose boxes on the map touch a square, and returns how many.
 * `polygons` has room for all of the mesh's. */
uint32_t sim_navmesh_in_square(const sim_navmesh *mesh, sim_xz centre, float half,
                               uint32_t *polygons);

/* The spot nearest to a point, however far, of all that a polygon leads to. Needs components. */
sim_spot sim_navmesh_nearest_from(const sim_navmesh *mesh, sim_horizon *horizon, uint32_t polygon,
                                  sim_vec3 at);

/* Whether a straight line on the map leads over the mesh from one spot to the other. */
bool sim_navmesh_sees(const sim_navmesh *mesh, sim_spot from, sim_spot to);

#endif
