/* A* over a navmesh, guided by baked distances, and pulled straight. */
#ifndef SIM_NAV_MESH_SEARCH_H
#define SIM_NAV_MESH_SEARCH_H

#include "base/crew.h"
#include "nav/mesh/navmesh.h"

/* What speeds up the searches of one mesh. Immutable, and holds no pointer to the mesh. */
typedef struct sim_signposts sim_signposts;

/* The mesh has been through every stage. */
sim_status sim_signposts_bake(const sim_signposts **signposts, sim_pool *pool,
                              const sim_navmesh *mesh, const sim_crew *crew, sim_error *err);
/* For a mesh that differs in a few places from one that has signposts; far quicker than a bake. */
sim_status sim_signposts_carry(const sim_signposts **signposts, sim_pool *pool,
                               const sim_navmesh *mesh, const sim_navmesh *base,
                               const sim_signposts *base_signposts, sim_error *err);
/* Only a load needs the mesh. */
void sim_signposts_walk(const sim_signposts **signposts, const sim_navmesh *mesh,
                        sim_ledger *ledger);

/* Memory for one search at a time. Nothing that it keeps affects an answer. */
typedef struct sim_mesh_searcher sim_mesh_searcher;

/* NULL if out of memory. Both must stay where they are. */
sim_mesh_searcher *sim_mesh_searcher_create(sim_pool *pool, const sim_navmesh *mesh,
                                            const sim_signposts *signposts);

/* Adds the route to `way`, from `from` to `to`. Expands nothing where the components rule a route
 * out, and heeds traffic. Two spots in clear view of each other give one segment, unless there is a
 * toll on it. */
sim_finding sim_mesh_search(sim_mesh_searcher *searcher, sim_spot from, sim_spot to,
                            sim_effort *effort, sim_way *way);

#endif
