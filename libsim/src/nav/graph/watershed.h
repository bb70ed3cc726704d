/* The shortest ways from everywhere to one node: a search backward from it that is taken up again
 * whenever a start lies beyond what it has settled. It settles nodes in one order whoever asks, so
 * an answer depends on the graph alone, and never on what is kept. For one thread at a time. */
#ifndef SIM_NAV_GRAPH_WATERSHED_H
#define SIM_NAV_GRAPH_WATERSHED_H

#include "nav/graph/graph.h"

enum { SIM_MAX_WATERSHEDS = 4 };

/* Those of one graph, for the latest few goals. */
typedef struct sim_watersheds sim_watersheds;

/* What those who pull trails straight have found, for the next to come the same way. */
typedef struct sim_shortcuts {
    uint8_t *spans; /* for each node; all 0 at first */
    sim_vec3 goal;  /* those that reach the end of a trail hold for this alone */
    float within;   /* m; below 0 until there is a goal */
} sim_shortcuts;

/* Takes all the memory that they will need, and touches none until it is used. NULL if out of
 * memory. The graph must stay where it is. */
sim_watersheds *sim_watersheds_create(sim_pool *pool, const sim_graph *graph);

/* Adds the nodes that it had to settle to *settled, which does depend on what is kept. */
sim_finding sim_watersheds_trail(sim_watersheds *sheds, uint32_t start, uint32_t goal,
                                 sim_trail *trail, sim_shortcuts **shortcuts, uint32_t *settled);

#endif
