/* Loose convex patches, on their way to becoming a navmesh. */
#ifndef SIM_NAV_IMPORT_PATCHWORK_H
#define SIM_NAV_IMPORT_PATCHWORK_H

#include "nav/anyangle/plane.h"
#include "nav/mesh/navmesh.h"

/* m within which two corners are one, and a corner is on an edge. */
#define SIM_WELD 0.002f

/* In place of a twin: an edge that has none, and one that is still looking. */
#define SIM_HEM_WALL UINT32_MAX
#define SIM_HEM_OPEN (UINT32_MAX - 1)

/* A corner of a patch, and the edge from there to the next. */
typedef struct sim_hem {
    sim_vec3 at;
    uint32_t next, previous, twin;
    uint32_t patch; /* SIM_NO_POLYGON once it is gone */
} sim_hem;

typedef struct sim_import_patch {
    uint32_t hem, count; /* any of its hems, and how many it has; 0 once it is gone */
    bool settled;        /* its corners stay where they are, and it merges with nothing */
    uint8_t on_terrain;
} sim_import_patch;

/* Start one as `{.pool = {.allocator = ...}}`. Running out of memory sets `pool.failed`. */
typedef struct sim_patchwork {
    sim_pool pool;
    sim_hem *hems;
    sim_import_patch *patches;
    uint32_t hem_count, patch_count;
    size_t hem_capacity, patch_capacity;
} sim_patchwork;

/* Corners run as in a navmesh. An edge with anything `beyond` is left open. Its hems are new, and
 * in order. */
bool sim_patchwork_add(sim_patchwork *work, const sim_corner *corners, uint32_t count,
                       bool settled);
/* Joins open edges that lie within `gap` metres of each other on the map, which is at most
 * SIM_WELD, and within `step` in height. */
bool sim_patchwork_stitch(sim_patchwork *work, float gap, float step);
/* Splits the patches that stitching has dented, and merges flat neighbours while they stay convex.
 */
bool sim_patchwork_reshape(sim_patchwork *work);
/* Fills in the mesh's first group of fields, and clears the others. */
bool sim_patchwork_finish(sim_patchwork *work, sim_navmesh *mesh, sim_pool *pool);

/* Adds an open hem after another, in its patch. Returns it, or SIM_HEM_WALL if out of memory. */
uint32_t sim_hem_insert(sim_patchwork *work, uint32_t after, sim_vec3 at);
/* The hem before it takes over its edge. */
void sim_hem_remove(sim_patchwork *work, uint32_t hem);
/* Twice the area, as a vector at right angles to the patch. Its y is the part on the map. */
sim_vec3 sim_patch_normal(const sim_patchwork *work, uint32_t patch);

static inline bool sim_hem_is_joined(const sim_hem *hem) {
    return hem->twin < SIM_HEM_OPEN;
}

static inline sim_vec3 sim_hem_end(const sim_patchwork *work, uint32_t hem) {
    return work->hems[work->hems[hem].next].at;
}

/* The height of the line from `from` to `to` where it is nearest to `at` on the map. */
static inline float sim_height_along(sim_vec3 from, sim_vec3 to, sim_vec3 at) {
    sim_dxz along = sim_dxz_between(from, to);
    double share = sim_dxz_dot(along, sim_dxz_between(from, at)) / sim_dxz_dot(along, along);
    return (float)(from.y + share * ((double)to.y - from.y));
}

#endif
