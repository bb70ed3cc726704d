/* A navmesh that was drawn elsewhere. */
#ifndef SIM_NAV_IMPORT_IMPORT_H
#define SIM_NAV_IMPORT_IMPORT_H

#include "nav/mesh/bake.h"

/* These two fill in the mesh's first group of fields, and clear the others. */

/* Takes the triangles as they are, in either winding. Those that meet along an edge or a part of
 * one become neighbours, and are merged into convex polygons. */
sim_status sim_navmesh_import(sim_navmesh *mesh, sim_pool *pool, const sim_triangles *triangles,
                              const sim_mesh_recipe *recipe, sim_error *err);

/* Cuts out of an imported mesh where the solids with these indices stop the recipe's body. */
sim_status sim_navmesh_cut(sim_navmesh *mesh, sim_pool *pool, const sim_navmesh *whole,
                           const sim_mesh_recipe *recipe, const uint32_t *solids,
                           uint32_t solid_count, sim_error *err);

/* Where the mesh allows what the mover does not. Returns how many polygons do, and for the first
 * of them gives a place and a reason, such as "is too steep". */
uint32_t sim_navmesh_audit(const sim_navmesh *mesh, const sim_mesh_recipe *recipe, sim_vec3 *at,
                           const char **reason);

#endif
