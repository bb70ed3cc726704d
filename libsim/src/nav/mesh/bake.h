/* Bakes a navmesh in tiles, with the mover as the judge of where a body can go. Straight lines
 * over it can be walked: exactly so on bare terrain, and near solids as far as probes can tell. */
#ifndef SIM_NAV_MESH_BAKE_H
#define SIM_NAV_MESH_BAKE_H

#include "base/crew.h"
#include "nav/mesh/navmesh.h"
#include "physics/mover.h"

typedef struct sim_mesh_recipe {
    const sim_scene *scene; /* with its doors as they are to be */
    sim_profile profile;
    float cell;    /* m, the finest detail; 0 picks one from the profile and the map's size */
    float seconds; /* of a tick, which shapes a leap */
} sim_mesh_recipe;

/* These fill in the mesh's first group of fields, and clear the others. */

sim_status sim_navmesh_bake(sim_navmesh *mesh, sim_pool *pool, const sim_mesh_recipe *recipe,
                            const sim_crew *crew, sim_error *err);

/* `before` was baked or carved from a scene with the same terrain and corners, whose solids differ
 * only inside the `changed` boxes. Bakes just the tiles that those touch, and sets *tiles to their
 * number. The result is what a fresh bake gives, to the bit, and borrows nothing from `before`. */
sim_status sim_navmesh_carve(sim_navmesh *mesh, sim_pool *pool, const sim_navmesh *before,
                             const sim_mesh_recipe *recipe, const sim_bounds *changed,
                             uint32_t changed_count, const sim_crew *crew, uint32_t *tiles,
                             sim_error *err);

/* Walks the first group of fields, and the leaps. */
void sim_navmesh_walk(sim_navmesh *mesh, sim_ledger *ledger);

#endif
