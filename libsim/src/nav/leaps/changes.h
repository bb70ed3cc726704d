/* What differs between a navmesh and an earlier one. A carve may redraw polygons well beyond the
 * place where the scene changed, so the two are compared. */
#ifndef SIM_NAV_LEAPS_CHANGES_H
#define SIM_NAV_LEAPS_CHANGES_H

#include "geometry/bounds.h"
#include "nav/mesh/polygon.h"

typedef struct sim_mesh_changes {
    /* For each earlier polygon, the very same one now, or SIM_NO_POLYGON. Twins keep their order.
     */
    uint32_t *twin;
    sim_bounds *boxes; /* round the changes of the scene, and the polygons of either with no twin */
    size_t count, capacity;
} sim_mesh_changes;

/* `mesh` needs its index. False if memory runs out. */
bool sim_mesh_changes_find(sim_mesh_changes *changes, sim_pool *pool, const sim_navmesh *mesh,
                           const sim_navmesh *before, const sim_bounds *changed,
                           uint32_t changed_count);

/* Whether anything has changed within `half` metres of a place along both axes of the map. */
bool sim_mesh_changes_touch(const sim_mesh_changes *changes, sim_xz centre, float half);

#endif
