/* Which nodes lead to which, so that a goal out of reach is known without a search. */
#ifndef SIM_NAV_GRAPH_COMPONENTS_H
#define SIM_NAV_GRAPH_COMPONENTS_H

#include "base/error.h"
#include "base/ledger.h"

/* In a component, each node leads to every other. One-way edges may lead from one to another. */
typedef struct sim_components {
    const uint32_t *of; /* for each node; numbered from the largest, ties by their lowest node */
    uint32_t node_count, count;
    const uint32_t *first, *onward; /* for each component, the others that one edge leads to */
} sim_components;

/* Node n's edges are first[n] to first[n + 1] - 1, and edge e leads to to[e * stride]. */
sim_status sim_components_build(sim_components *components, sim_pool *pool, uint32_t node_count,
                                const uint32_t *first, const uint32_t *to, size_t stride,
                                sim_error *err);

/* The components that one leads to. It remembers its last question. */
typedef struct sim_horizon sim_horizon;

/* NULL if out of memory. The components must stay where they are. */
sim_horizon *sim_horizon_create(sim_pool *pool, const sim_components *components);
/* Both are components. Takes constant time while `from` stays the same, or has no way onward. */
bool sim_horizon_leads(sim_horizon *horizon, uint32_t from, uint32_t to);

#endif
