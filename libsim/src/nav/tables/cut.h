#ifndef SIM_NAV_TABLES_CUT_H
#define SIM_NAV_TABLES_CUT_H

#include "nav/graph/graph.h"

/* Cuts groups of nodes into compact parts of at most `largest` nodes. In each part, one node leads
 * to all the others without leaving it. `of` holds each node's group and receives its part, but a
 * node in group SIM_NO_NODE stays there. Returns the number of parts, unless `scratch` fails. */
uint32_t sim_cut(const sim_graph *graph, uint32_t *of, uint32_t largest, sim_pool *scratch);

#endif
