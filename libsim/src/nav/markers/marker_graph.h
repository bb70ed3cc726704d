#ifndef SIM_NAV_MARKERS_MARKER_GRAPH_H
#define SIM_NAV_MARKERS_MARKER_GRAPH_H

#include "nav/graph/graph.h"
#include "nav/markers/waymarkers.h"

/* The markers, with the links that any of `profiles` can take: bit n is profile n. It borrows their
 * places, and has no components yet. */
sim_status sim_waymarkers_graph(sim_graph *graph, sim_pool *pool, const sim_waymarkers *markers,
                                uint64_t profiles, sim_error *err);

#endif
