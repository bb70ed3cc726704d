/* Graphs for the tests of regions and tables. Whatever is returned lives in the pool. */
#ifndef TESTS_NAV_TABLES_GRAPHS_H
#define TESTS_NAV_TABLES_GRAPHS_H

#include "base/random.h"
#include "nav/tables/tables.h"

#define NO_WAY UINT64_MAX

/* Rows of text, each ended by a newline, in which '.' is open. `node_of` may be NULL. */
sim_graph grid_of(const char *rows, const uint32_t **node_of, sim_pool *pool);
sim_graph littered_grid(uint32_t side, uint32_t percent_blocked, uint64_t seed, sim_pool *pool);
/* With ties, one-way edges, lone nodes, hubs, and now and then costs that fill 32 bits. */
sim_graph tangle(uint32_t count, sim_random *random, sim_pool *pool);

/* By Bellman and Ford. If `region_of` is given, an edge costs 1 across a border and else 0. */
const uint64_t *least_costs(const sim_graph *graph, uint32_t from, const uint32_t *region_of,
                            sim_pool *pool);
sim_regions regions_of(const sim_graph *graph, sim_pool *pool);
const sim_table *table_of(sim_table_mode mode, const sim_graph *graph, const sim_regions *regions,
                          uint32_t threads, sim_pool *pool);

#endif
