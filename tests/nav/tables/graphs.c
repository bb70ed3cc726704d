#include "graphs.h"

#include <criterion/criterion.h>
#include <string.h>

static sim_graph graph_of_cells(sim_cells cells, const uint32_t **node_of, sim_pool *pool) {
    sim_graph graph;
    const uint32_t *unused;
    cr_assert_eq(sim_graph_of_cells(&graph, node_of ? node_of : &unused, pool, &cells, NULL),
                 SIM_OK);
    return graph;
}

sim_graph grid_of(const char *rows, const uint32_t **node_of, sim_pool *pool) {
    uint32_t columns = (uint32_t)strcspn(rows, "\r\n"), count = 0;
    uint8_t *open = SIM_ALLOC(pool, uint8_t, strlen(rows));
    for (; *rows; rows++)
        if (*rows != '\n' && *rows != '\r') open[count++] = *rows == '.';
    return graph_of_cells((sim_cells){open, columns, count / columns}, node_of, pool);
}

sim_graph littered_grid(uint32_t side, uint32_t percent_blocked, uint64_t seed, sim_pool *pool) {
    sim_random random = {seed};
    uint8_t *open = SIM_ALLOC(pool, uint8_t, side * side);
    for (uint32_t i = 0; i < side * side; i++)
        open[i] = sim_random_below(&random, 100) >= percent_blocked;
    return graph_of_cells((sim_cells){open, side, side}, NULL, pool);
}

static uint32_t *draw_costs(const sim_vec3 *at, uint32_t count, sim_random *random,
                            sim_pool *pool) {
    static const uint32_t units[] = {1, 1, 1, 1000, 20000000, 150000000};
    uint32_t *costs = SIM_ALLOC(pool, uint32_t, count * count);
    uint32_t unit = units[sim_random_below(random, sizeof units / sizeof *units)];
    uint32_t degree = 1 + sim_random_below(random, 5), hubs = sim_random_below(random, 4) == 0;
    uint32_t one_way_percent = 15 * sim_random_below(random, 3);
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = a + 1; b < count; b++) {
            if (sim_random_below(random, count) >= (a < hubs ? count - 2 : degree)) continue;
            uint32_t cost = ((uint32_t)sim_vec3_distance(at[a], at[b]) + 1);
            cost += sim_random_below(random, 4);
            cost *= sim_random_below(random, 8) ? unit : 1;
            bool one_way = sim_random_below(random, 100) < one_way_percent;
            bool forward = sim_random_below(random, 2);
            if (!one_way || forward) costs[a * count + b] = cost;
            if (!one_way || !forward) costs[b * count + a] = cost;
        }
    }
    return costs;
}

sim_graph tangle(uint32_t count, sim_random *random, sim_pool *pool) {
    sim_vec3 *at = SIM_ALLOC(pool, sim_vec3, count);
    for (uint32_t node = 0; node < count; node++) {
        at[node].x = (float)sim_random_below(random, 10);
        at[node].z = (float)sim_random_below(random, 10);
    }
    const uint32_t *costs = draw_costs(at, count, random, pool);
    uint32_t *first = SIM_ALLOC(pool, uint32_t, count + 1), total = 0;
    sim_edge *edges = SIM_ALLOC(pool, sim_edge, count * count);
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = 0; b < count; b++)
            if (costs[a * count + b]) edges[total++] = (sim_edge){b, costs[a * count + b]};
        first[a + 1] = total;
    }
    sim_graph graph = {.count = count, .at = at, .first = first, .edges = edges, .cost_a_metre = 1};
    cr_assert_eq(sim_graph_connect(&graph, pool, NULL), SIM_OK);
    return graph;
}

const uint64_t *least_costs(const sim_graph *graph, uint32_t from, const uint32_t *region_of,
                            sim_pool *pool) {
    uint64_t *least = SIM_ALLOC(pool, uint64_t, graph->count);
    memset(least, 0xff, graph->count * sizeof *least);
    least[from] = 0;
    for (bool changed = true; changed;) {
        changed = false;
        for (uint32_t node = 0; node < graph->count; node++) {
            if (least[node] == NO_WAY) continue;
            for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++) {
                sim_edge edge = graph->edges[e];
                if (region_of) edge.cost = region_of[node] != region_of[edge.to];
                if (least[node] + edge.cost >= least[edge.to]) continue;
                least[edge.to] = least[node] + edge.cost;
                changed = true;
            }
        }
    }
    return least;
}

sim_regions regions_of(const sim_graph *graph, sim_pool *pool) {
    sim_regions regions;
    cr_assert_eq(sim_regions_build(&regions, pool, graph, NULL, 0, NULL), SIM_OK);
    return regions;
}

const sim_table *table_of(sim_table_mode mode, const sim_graph *graph, const sim_regions *regions,
                          uint32_t threads, sim_pool *pool) {
    const sim_table *table;
    sim_crew crew = {.threads = &(sim_threads){.count = threads}};
    cr_assert_eq(sim_table_bake(&table, pool, mode, graph, regions, &crew, NULL), SIM_OK);
    return table;
}
