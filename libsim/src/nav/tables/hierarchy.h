/* A contraction hierarchy (Geisberger, Sanders, Schultes and Delling, WEA 2008): an order of the
 * nodes, with shortcuts such that some shortest way between any two only rises and then falls. */
#ifndef SIM_NAV_TABLES_HIERARCHY_H
#define SIM_NAV_TABLES_HIERARCHY_H

#include "nav/tables/flood.h"

typedef struct sim_rung {
    uint32_t node;
    uint32_t out, in; /* where its edges to higher nodes, and those from them, begin */
} sim_rung;

typedef struct sim_hierarchy {
    uint32_t count;
    uint32_t core;         /* rungs from here on were too dense to order: all count as higher */
    const sim_rung *rungs; /* from the lowest, and one more */
    const sim_edge *edges; /* costs stop at INT32_MAX */
} sim_hierarchy;

/* For a compass that is all one piece. False if out of memory. */
bool sim_hierarchy_build(sim_hierarchy *hierarchy, const sim_inland *inland, sim_pool *pool);

#endif
