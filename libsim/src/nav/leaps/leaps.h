/* Finds the jumps and drops between the edges of a navmesh, each proved with the mover. */
#ifndef SIM_NAV_LEAPS_LEAPS_H
#define SIM_NAV_LEAPS_LEAPS_H

#include "nav/mesh/bake.h"

/* The mesh has its index. `before` is NULL, or a mesh with leaps whose scene differed only inside
 * the `changed` boxes; that saves work, and the result is the same to the bit. */
sim_status sim_navmesh_find_leaps(sim_navmesh *mesh, sim_pool *pool, const sim_mesh_recipe *recipe,
                                  const sim_navmesh *before, const sim_bounds *changed,
                                  uint32_t changed_count, const sim_crew *crew, sim_error *err);

#endif
