/* Places joined by edges: one body size's waymarkers, a roadmap, or the cells of a grid. Costs are
 * whole numbers, so sums are exact and ties fall the same way in every search and table. */
#ifndef SIM_NAV_GRAPH_GRAPH_H
#define SIM_NAV_GRAPH_GRAPH_H

#include "nav/graph/components.h"
#include "nav/quest.h"

#define SIM_NO_NODE UINT32_MAX
#define SIM_COST_A_METRE 16384.0 /* except on a grid */

/* Nearly all have a twin that leads back; a jump may not. */
typedef struct sim_edge {
    uint32_t to;
    uint32_t cost; /* at least 1, and at least the straight distance */
} sim_edge;

typedef struct sim_graph {
    uint32_t count;
    const sim_vec3 *at;
    const uint32_t *first; /* into edges; one more than the nodes */
    const sim_edge *edges; /* each node's in rising order of `to`, with none twice */
    double cost_a_metre;
    bool is_grid; /* so that the octile distance is a lower bound */
    sim_components components;
} sim_graph;

static inline uint32_t sim_cost_between(sim_vec3 a, sim_vec3 b) {
    return (uint32_t)((double)sim_vec3_distance(a, b) * SIM_COST_A_METRE) + 2;
}

/* Whether a place is near enough to the origin for the cost between any two such to fit. */
static inline bool sim_is_chartable(sim_vec3 at) {
    const float farthest = 65536; /* m */
    return fabsf(at.x) <= farthest && fabsf(at.y) <= farthest && fabsf(at.z) <= farthest;
}

/* Walks places that must be so. */
void sim_places_walk(const sim_vec3 **places, uint32_t count, sim_ledger *ledger);
/* Walks a grid of square bins over the places, which lie in the order of the bins. */
void sim_bins_walk(uint32_t *columns, uint32_t *rows, const uint32_t **first, uint32_t places,
                   sim_ledger *ledger);

/* Finds the components, once the rest is filled in. */
sim_status sim_graph_connect(sim_graph *graph, sim_pool *pool, sim_error *err);
/* NULL if there is none. */
const sim_edge *sim_graph_edge(const sim_graph *graph, uint32_t from, uint32_t to);

/* Square cells of side 1, row by row. Those that are not 0 are open. */
typedef struct sim_cells {
    const uint8_t *open;
    uint32_t columns, rows;
} sim_cells;

static inline bool sim_cells_open(const sim_cells *cells, uint32_t column, uint32_t row) {
    return column < cells->columns && row < cells->rows &&
           cells->open[(size_t)row * cells->columns + column];
}

/* A Pell pair: no fraction with a smaller denominator lies between their ratio and the root of 2,
 * so routes of fewer steps than these figures rank exactly as their true lengths do. */
enum { SIM_COST_A_SIDE = 470832, SIM_COST_A_DIAGONAL = 665857 };
enum { SIM_LONGEST_SIDE = 1 << 20 }; /* in cells */

/* A node at (column, 0, row) for each open cell, joined eight ways without cutting corners.
 * *node_of gives each cell's node, or SIM_NO_NODE. */
sim_status sim_graph_of_cells(sim_graph *graph, const uint32_t **node_of, sim_pool *pool,
                              const sim_cells *cells, sim_error *err);

/* The nodes of a route, both ends included. Whatever found it owns them, until its next answer. */
typedef struct sim_trail {
    const uint32_t *nodes;
    uint32_t count;
    uint64_t cost;
} sim_trail;

#endif
