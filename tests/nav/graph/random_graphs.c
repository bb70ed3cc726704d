#include "random_graphs.h"

#include <criterion/criterion.h>

void sketch_at_random(sketch *drawn, sim_random *random) {
    *drawn = (sketch){.count = 1 + sim_random_below(random, MOST_NODES)};
    for (uint32_t n = 0; n < drawn->count; n++) {
        drawn->at[n].x = (float)sim_random_below(random, 8);
        drawn->at[n].y = (float)sim_random_below(random, 2);
        drawn->at[n].z = (float)sim_random_below(random, 8);
    }
    for (uint32_t links = sim_random_below(random, 4 * drawn->count); links > 0; links--) {
        uint32_t a = sim_random_below(random, drawn->count);
        uint32_t b = sim_random_below(random, drawn->count);
        if (a == b) continue;
        drawn->cost[a][b] = sim_cost_between(drawn->at[a], drawn->at[b]);
        if (sim_random_below(random, 4) == 0) drawn->cost[a][b] += sim_random_below(random, 99999);
        if (sim_random_below(random, 2) == 0) drawn->cost[b][a] = drawn->cost[a][b];
    }
}

sim_graph graph_of(const sketch *drawn, sim_pool *pool) {
    uint32_t *first = SIM_ALLOC(pool, uint32_t, drawn->count + 1), count = 0;
    sim_edge *edges = SIM_ALLOC(pool, sim_edge, (size_t)drawn->count * drawn->count);
    if (!first || !edges) cr_assert_fail("out of memory");
    for (uint32_t a = 0; a < drawn->count; a++) {
        for (uint32_t b = 0; b < drawn->count; b++)
            if (drawn->cost[a][b]) edges[count++] = (sim_edge){b, drawn->cost[a][b]};
        first[a + 1] = count;
    }
    sim_graph graph = {.count = drawn->count,
                       .at = drawn->at,
                       .first = first,
                       .edges = edges,
                       .cost_a_metre = SIM_COST_A_METRE};
    cr_assert_eq(sim_graph_connect(&graph, pool, NULL), SIM_OK);
    return graph;
}

void bellman_ford(const sketch *drawn, const sim_end *starts, uint32_t start_count,
                  uint64_t least[MOST_NODES]) {
    for (uint32_t n = 0; n < MOST_NODES; n++) least[n] = NO_ROUTE;
    for (uint32_t i = 0; i < start_count; i++)
        if (starts[i].cost < least[starts[i].node]) least[starts[i].node] = starts[i].cost;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t a = 0; a < drawn->count; a++)
            for (uint32_t b = 0; b < drawn->count && least[a] != NO_ROUTE; b++) {
                if (!drawn->cost[a][b] || least[a] + drawn->cost[a][b] >= least[b]) continue;
                least[b] = least[a] + drawn->cost[a][b];
                changed = true;
            }
    }
}
