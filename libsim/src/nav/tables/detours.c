#include "base/random.h"
#include "nav/graph/search.h"
#include "nav/tables/tables.h"

enum { PAIRS = 200, TRIES = 1000 * PAIRS, SEED = 1 };

static sim_detours sample(sim_table_reader *reader, sim_graph_searcher *searcher,
                          const sim_graph *graph) {
    sim_random random = {SEED};
    double sum = 0, worst = 1;
    uint32_t count = 0;
    for (uint32_t tries = 0; graph->count && count < PAIRS && tries < TRIES; tries++) {
        sim_end start = {sim_random_below(&random, graph->count), 0};
        sim_end goal = {sim_random_below(&random, graph->count), 0};
        sim_graph_query query = {SIM_BY_ASTAR, 1, &start, &goal, 1, 1, graph->at[goal.node]};
        sim_effort effort = {0};
        sim_trail ours, shortest;
        if (start.node == goal.node ||
            sim_table_route(reader, start.node, goal.node, &effort, &ours) != SIM_FOUND ||
            sim_graph_search(searcher, &query, &effort, &shortest) != SIM_FOUND)
            continue;
        double ratio = (double)ours.cost / (double)shortest.cost;
        if (ratio > worst) worst = ratio;
        sum += ratio;
        count++;
    }
    return (sim_detours){count ? sum / count : 1, worst};
}

sim_status sim_table_detours(const sim_table *table, const sim_graph *graph,
                             const sim_regions *regions, sim_allocator allocator,
                             sim_detours *detours, sim_error *err) {
    sim_pool scratch = {.allocator = allocator};
    sim_table_reader *reader = sim_table_reader_create(&scratch, table, graph, regions);
    sim_graph_searcher *searcher = sim_graph_searcher_create(&scratch, graph);
    if (reader && searcher) *detours = sample(reader, searcher, graph);
    sim_pool_release(&scratch);
    return reader && searcher ? SIM_OK : sim_fail_memory(err);
}
