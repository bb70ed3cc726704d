/* Small graphs for tests, and the slow, sure answers about them. */
#ifndef TESTS_NAV_GRAPH_RANDOM_GRAPHS_H
#define TESTS_NAV_GRAPH_RANDOM_GRAPHS_H

#include "base/random.h"
#include "nav/graph/search.h"

enum { MOST_NODES = 48 };
#define NO_ROUTE UINT64_MAX

typedef struct sketch {
    uint32_t count;
    sim_vec3 at[MOST_NODES];
    uint32_t cost[MOST_NODES][MOST_NODES]; /* 0 where there is no edge */
} sketch;

/* With one-way edges, detours, nodes that share a place, and many ties. */
void sketch_at_random(sketch *drawn, sim_random *random);
sim_graph graph_of(const sketch *drawn, sim_pool *pool);
/* From the cheapest start to each node. */
void bellman_ford(const sketch *drawn, const sim_end *starts, uint32_t start_count,
                  uint64_t least[MOST_NODES]);

#endif
