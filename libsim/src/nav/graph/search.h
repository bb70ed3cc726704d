/* Searches of a graph at run time. */
#ifndef SIM_NAV_GRAPH_SEARCH_H
#define SIM_NAV_GRAPH_SEARCH_H

#include "nav/graph/graph.h"

typedef enum sim_strategy {
    SIM_BY_ASTAR,
    SIM_BY_DIJKSTRA,
    SIM_BY_BREADTH, /* the fewest edges */
    SIM_BY_DEPTH    /* any route; tries each way out of the start, and keeps the shortest */
} sim_strategy;

/* A node through which a place off the graph joins it, and the cost between the two. */
typedef struct sim_end {
    uint32_t node, cost;
} sim_end;

typedef struct sim_graph_query {
    sim_strategy strategy;
    float epsilon; /* A* may cost up to this many times the least; 1 or more */
    const sim_end *starts, *goals;
    uint32_t start_count, goal_count;
    sim_vec3 goal; /* no goal's cost is less than its distance from here */
} sim_graph_query;

/* Memory for one search at a time. Nothing that it keeps affects an answer. */
typedef struct sim_graph_searcher sim_graph_searcher;

/* NULL if out of memory. The graph must stay where it is, and searches allocate nothing. */
sim_graph_searcher *sim_graph_searcher_create(sim_pool *pool, const sim_graph *graph);

/* Asks for what a search keeps of the nodes from `first` up to `end`. */
void sim_graph_searcher_prefetch(const sim_graph_searcher *searcher, uint32_t first, uint32_t end);

/* Expands nothing where the components rule a route out. A* and Dijkstra heed traffic. The trail's
 * cost counts its start and, if it comes to one, its goal, but no tolls. */
sim_finding sim_graph_search(sim_graph_searcher *searcher, const sim_graph_query *query,
                             sim_effort *effort, sim_trail *trail);

#endif
