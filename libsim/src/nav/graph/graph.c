#include "nav/graph/graph.h"

enum { MOST_CELLS = 1 << 28 }; /* so that edges can be counted */
enum { MOST_BINS_A_SIDE = 1 << 15 };

sim_status sim_graph_connect(sim_graph *graph, sim_pool *pool, sim_error *err) {
    return sim_components_build(&graph->components, pool, graph->count, graph->first,
                                (const uint32_t *)graph->edges, sizeof(sim_edge) / sizeof(uint32_t),
                                err);
}

void sim_places_walk(const sim_vec3 **places, uint32_t count, sim_ledger *ledger) {
    SIM_LEDGER_ARRAY(ledger, *places, count);
    for (uint32_t i = 0; i < count && !ledger->failed; i++)
        SIM_LEDGER_REQUIRE(ledger, sim_is_chartable((*places)[i]));
}

void sim_bins_walk(uint32_t *columns, uint32_t *rows, const uint32_t **first, uint32_t places,
                   sim_ledger *ledger) {
    SIM_LEDGER_VALUE(ledger, *columns);
    SIM_LEDGER_VALUE(ledger, *rows);
    SIM_LEDGER_REQUIRE(ledger, *columns - 1 < MOST_BINS_A_SIDE && *rows - 1 < MOST_BINS_A_SIDE);
    uint32_t binned = sim_ledger_offsets(ledger, first, (size_t)*columns * *rows);
    SIM_LEDGER_REQUIRE(ledger, binned == places);
}

const sim_edge *sim_graph_edge(const sim_graph *graph, uint32_t from, uint32_t to) {
    uint32_t low = graph->first[from], high = graph->first[from + 1];
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (graph->edges[middle].to == to) return &graph->edges[middle];
        if (graph->edges[middle].to < to)
            low = middle + 1;
        else
            high = middle;
    }
    return NULL;
}

/* Writes the edges of an open cell, and returns how many. */
static uint32_t join_cell(const sim_cells *cells, const uint32_t *node_of, uint32_t column,
                          uint32_t row, sim_edge edges[8]) {
    uint32_t count = 0;
    for (uint32_t r = row - 1; r != row + 2; r++)
        for (uint32_t c = column - 1; c != column + 2; c++) {
            if ((r == row && c == column) || !sim_cells_open(cells, c, r)) continue;
            if (!sim_cells_open(cells, c, row) || !sim_cells_open(cells, column, r)) continue;
            uint32_t cost = r == row || c == column ? SIM_COST_A_SIDE : SIM_COST_A_DIAGONAL;
            edges[count++] = (sim_edge){node_of[(size_t)r * cells->columns + c], cost};
        }
    return count;
}

sim_status sim_graph_of_cells(sim_graph *graph, const uint32_t **node_of, sim_pool *pool,
                              const sim_cells *cells, sim_error *err) {
    uint64_t area = (uint64_t)cells->columns * cells->rows;
    if (area > MOST_CELLS || cells->columns > SIM_LONGEST_SIDE || cells->rows > SIM_LONGEST_SIDE)
        return sim_fail(err, SIM_ERR_INVALID,
                        "a grid of %u x %u is too big: the most is %d cells, and %d on a side",
                        cells->columns, cells->rows, MOST_CELLS, SIM_LONGEST_SIDE);
    uint32_t *nodes = SIM_ALLOC(pool, uint32_t, area), count = 0;
    if (!nodes) return sim_fail_memory(err);
    for (size_t i = 0; i < area; i++) nodes[i] = cells->open[i] ? count++ : SIM_NO_NODE;

    sim_vec3 *at = SIM_ALLOC(pool, sim_vec3, count);
    uint32_t *first = SIM_ALLOC(pool, uint32_t, (size_t)count + 1);
    if (!at || !first) return sim_fail_memory(err);
    for (uint32_t row = 0; row < cells->rows; row++)
        for (uint32_t column = 0; column < cells->columns; column++) {
            uint32_t node = nodes[(size_t)row * cells->columns + column];
            if (node == SIM_NO_NODE) continue;
            at[node] = (sim_vec3){(float)column, 0, (float)row};
            first[node + 1] =
                first[node] + join_cell(cells, nodes, column, row, (sim_edge[8]){{0}});
        }
    sim_edge *edges = SIM_ALLOC(pool, sim_edge, first[count]);
    if (!edges) return sim_fail_memory(err);
    for (uint32_t node = 0; node < count; node++)
        join_cell(cells, nodes, (uint32_t)at[node].x, (uint32_t)at[node].z, edges + first[node]);

    *graph = (sim_graph){.count = count,
                         .at = at,
                         .first = first,
                         .edges = edges,
                         .cost_a_metre = SIM_COST_A_SIDE,
                         .is_grid = true};
    *node_of = nodes;
    return sim_graph_connect(graph, pool, err);
}
