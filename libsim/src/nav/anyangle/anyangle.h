/* The shortest route on the map over a navmesh (Polyanya: Cui, Harabor and Grastien, IJCAI 2017).
 */
#ifndef SIM_NAV_ANYANGLE_ANYANGLE_H
#define SIM_NAV_ANYANGLE_ANYANGLE_H

#include "nav/graph/graph.h"
#include "nav/mesh/navmesh.h"

/* Memory for one search at a time. Nothing that it keeps affects an answer. */
typedef struct sim_anyangle sim_anyangle;

/* NULL if out of memory. The mesh and the pool, in which searches grow, must stay where they are.
 */
sim_anyangle *sim_anyangle_create(sim_pool *pool, const sim_navmesh *mesh);

/* Adds the route to `way`, from `from` to `to`, with leaps where they shorten it. Expands nothing
 * where the components rule a route out, and ignores traffic. */
sim_finding sim_anyangle_search(sim_anyangle *searcher, sim_spot from, sim_spot to,
                                sim_effort *effort, sim_way *way);

/* Fills in the mesh's first group of fields. Cell (x, z) spans x to x + 1 and z to z + 1, at y = 0.
 * Nothing passes between two blocked cells that meet at a corner. */
sim_status sim_navmesh_of_cells(sim_navmesh *mesh, sim_pool *pool, const sim_cells *cells,
                                sim_error *err);

#endif
