/* Pulls a string taut through a row of edges (Lee and Preparata, Networks 14, 1984). */
#ifndef SIM_NAV_MESH_FUNNEL_H
#define SIM_NAV_MESH_FUNNEL_H

#include "nav/mesh/polygon.h"

/* An edge by which a route leaves a polygon: its ends, among all the corners of the mesh. */
typedef struct sim_gate {
    uint32_t polygon, left, right;
    sim_xz crossing; /* where the search went through */
} sim_gate;

/* Writes the route from `from` to `to`, both included, and returns how many spots it has. `route`
 * needs room for 2 * count + 2 of them, and `scratch` for 2 * count + 3. */
uint32_t sim_funnel_pull(const sim_navmesh *mesh, sim_spot from, const sim_gate *gates,
                         uint32_t count, sim_spot to, sim_spot *route, sim_spot *scratch);

#endif
