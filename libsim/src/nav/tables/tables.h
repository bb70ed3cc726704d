/* Baked next-hop tables. */
#ifndef SIM_NAV_TABLES_TABLES_H
#define SIM_NAV_TABLES_TABLES_H

#include "base/crew.h"
#include "nav/tables/regions.h"

enum { SIM_MAX_TABLE_NODES = 65535 };

typedef enum sim_table_mode {
    SIM_TABLE_REGIONS, /* the fewest border crossings: tiny, and not always shortest */
    SIM_TABLE_BORDERS, /* tables inside regions, and a search over boundary points: exact */
    SIM_TABLE_PAIRS,   /* all pairs: exact and fastest */
    SIM_TABLE_MODES
} sim_table_mode;

/* Immutable, and holds no pointer to the graph or the regions. */
typedef struct sim_table sim_table;

/* Refuses at once, with an estimate of the size, a graph that is too large for the mode. The
 * regions may have been derived from a graph with the same nodes and other edges. */
sim_status sim_table_bake(const sim_table **table, sim_pool *pool, sim_table_mode mode,
                          const sim_graph *graph, const sim_regions *regions, const sim_crew *crew,
                          sim_error *err);
/* One of that mode, for a graph of so many nodes. */
void sim_table_walk(const sim_table **table, sim_table_mode mode, uint32_t nodes,
                    sim_ledger *ledger);

/* For SIM_TABLE_PAIRS, and two different nodes of which the first leads to the second. */
uint32_t sim_table_next_hop(const sim_table *table, const sim_graph *graph, uint32_t from,
                            uint32_t to);

/* Memory for one question at a time. Nothing that it keeps affects an answer. */
typedef struct sim_table_reader sim_table_reader;

/* NULL if out of memory. All three must stay where they are, and questions allocate nothing. */
sim_table_reader *sim_table_reader_create(sim_pool *pool, const sim_table *table,
                                          const sim_graph *graph, const sim_regions *regions);
/* Only the boundary points that a search visits count as expanded. Traffic is ignored. */
sim_finding sim_table_route(sim_table_reader *reader, uint32_t from, uint32_t to,
                            sim_effort *effort, sim_trail *trail);

/* The routes' lengths over the shortest, for the same sample of pairs each time. */
typedef struct sim_detours {
    double mean, worst;
} sim_detours;

sim_status sim_table_detours(const sim_table *table, const sim_graph *graph,
                             const sim_regions *regions, sim_allocator allocator,
                             sim_detours *detours, sim_error *err);

#endif
