/* Regions: the parts of a graph that tables are baked for, one at a time. */
#ifndef SIM_NAV_TABLES_REGIONS_H
#define SIM_NAV_TABLES_REGIONS_H

#include "nav/graph/graph.h"
#include "space/partition.h"

enum { SIM_LARGEST_REGION = 512 /* nodes, of one that is derived */ };

/* A node with an edge to or from another region is a boundary point. */
typedef struct sim_regions {
    const uint32_t *of; /* for each node */
    uint32_t node_count, count;
    const uint8_t *landings; /* a bit a node: a one-way edge from another region ends there */
} sim_regions;

/* The first of them that holds the place, or `count` if none does. */
static inline uint32_t sim_rectangle_at(const sim_rectangle *rectangles, uint32_t count,
                                        sim_xz at) {
    uint32_t i = 0;
    while (i < count && !(at.x >= rectangles[i].low.x && at.x <= rectangles[i].high.x &&
                          at.z >= rectangles[i].low.z && at.z <= rectangles[i].high.z))
        i++;
    return i;
}

/* Region n is rectangle n. The nodes in none are split at their chokepoints, and open country into
 * compact parts; those regions are numbered on from there, and the last takes any nodes that no
 * edge leaves. Needs no components. */
sim_status sim_regions_build(sim_regions *regions, sim_pool *pool, const sim_graph *graph,
                             const sim_rectangle *rectangles, uint32_t rectangle_count,
                             sim_error *err);
void sim_regions_walk(sim_regions *regions, sim_ledger *ledger);

/* One-way edges that arrive are those of the graph that the regions were built from. */
bool sim_regions_is_boundary(const sim_regions *regions, const sim_graph *graph, uint32_t node);

#endif
