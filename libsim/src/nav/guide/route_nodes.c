/* Routes from node to node, and over a grid's cells. */
#include "nav/guide/route.h"

static bool is_intact(const sim_graph *graph, const sim_trail *trail) {
    for (uint32_t i = 1; i < trail->count; i++)
        if (!sim_graph_edge(graph, trail->nodes[i - 1], trail->nodes[i])) return false;
    return true;
}

static sim_strategy strategy_of(sim_algo algo) {
    if (algo == SIM_ALGO_DIJKSTRA) return SIM_BY_DIJKSTRA;
    if (algo == SIM_ALGO_BFS) return SIM_BY_BREADTH;
    return algo == SIM_ALGO_DFS ? SIM_BY_DEPTH : SIM_BY_ASTAR;
}

sim_finding sim_route_between_nodes(const sim_routing *routing, uint32_t start, uint32_t goal,
                                    sim_trail *trail) {
    const sim_method *method = &routing->journey.method;
    const sim_graph *graph = routing->layer->graph;
    if (sim_algo_reads_table(method->algo)) {
        sim_finding finding =
            sim_table_route(routing->kit->readers[method->algo - SIM_ALGO_REGIONS], start, goal,
                            routing->effort, trail);
        /* A table knows of no door or obstacle, so a search takes over where one is in the way. */
        if (routing->layer->blocker_count == 0 || finding == SIM_FOUND_NONE ||
            is_intact(graph, trail))
            return finding;
    }
    sim_graph_query query = {.strategy = strategy_of(method->algo),
                             .epsilon = sim_method_epsilon(method),
                             .starts = &(sim_end){start, 0},
                             .goals = &(sim_end){goal, 0},
                             .start_count = 1,
                             .goal_count = 1,
                             .goal = graph->at[goal]};
    return sim_graph_search(routing->kit->graph_searcher, &query, routing->effort, trail);
}

sim_finding sim_route_falls_short(const sim_routing *routing, uint32_t start) {
    if (!routing->journey.method.approach || start == SIM_NO_NODE) return SIM_FOUND_NONE;
    const sim_graph *graph = routing->layer->graph;
    const uint32_t *component = graph->components.of;
    uint32_t nearest = start;
    float least = FLT_MAX;
    for (uint32_t node = 0; node < graph->count; node++) {
        float distance2 = sim_vec3_distance2(graph->at[node], routing->journey.to);
        if (distance2 >= least ||
            !sim_horizon_leads(routing->kit->horizon, component[start], component[node]))
            continue;
        nearest = node;
        least = distance2;
    }
    return sim_way_add(&routing->kit->way, graph->at[nearest], false) ? SIM_FOUND_NONE
                                                                      : SIM_FOUND_NO_MEMORY;
}

static uint32_t node_of_cell(const sim_atlas *atlas, sim_vec3 at) {
    return atlas
        ->node_of_cell[(size_t)sim_cell_index(at.z, atlas->cells.rows) * atlas->cells.columns +
                       sim_cell_index(at.x, atlas->cells.columns)];
}

static bool turns_at(const sim_graph *graph, const uint32_t *node) {
    sim_xz in = sim_xz_between(graph->at[node[-1]], graph->at[node[0]]);
    sim_xz out = sim_xz_between(graph->at[node[0]], graph->at[node[1]]);
    return in.x != out.x || in.z != out.z;
}

sim_finding sim_route_by_cells(sim_routing *routing) {
    const sim_graph *graph = routing->layer->graph;
    uint32_t start = node_of_cell(&routing->navigator->atlas, routing->journey.from);
    uint32_t goal = node_of_cell(&routing->navigator->atlas, routing->journey.to);
    if (start == SIM_NO_NODE || goal == SIM_NO_NODE ||
        graph->components.of[start] != graph->components.of[goal])
        return sim_route_falls_short(routing, start);
    sim_trail trail = {0};
    sim_finding finding = sim_route_between_nodes(routing, start, goal, &trail);
    for (uint32_t i = 0; i < trail.count; i++)
        if ((i == 0 || i + 1 == trail.count || turns_at(graph, trail.nodes + i)) &&
            !sim_way_add(&routing->kit->way, graph->at[trail.nodes[i]], false))
            return SIM_FOUND_NO_MEMORY;
    return finding;
}
