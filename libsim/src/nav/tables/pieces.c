/* Turns any regions into pieces, and finds the ports between those. */
#include "nav/tables/cut.h"
#include "nav/tables/layout.h"

/* Only the edges that have a twin, so that whatever a node reaches leads back to it. */
static bool keep_two_way(sim_graph *kept, const sim_graph *graph, sim_pool *scratch) {
    uint32_t *first = SIM_ALLOC(scratch, uint32_t, (size_t)graph->count + 1), count = 0;
    sim_edge *edges = SIM_ALLOC(scratch, sim_edge, graph->count ? graph->first[graph->count] : 0);
    if (scratch->failed) return false;
    for (uint32_t node = 0; node < graph->count; node++) {
        for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++)
            if (sim_graph_edge(graph, graph->edges[e].to, node)) edges[count++] = graph->edges[e];
        first[node + 1] = count;
    }
    *kept = (sim_graph){.count = graph->count, .at = graph->at, .first = first, .edges = edges};
    return true;
}

static bool cut_pieces(sim_table_baking *baking) {
    const sim_graph *graph = baking->graph;
    sim_compass *compass = &baking->table->compass;
    uint32_t *piece_of = SIM_ALLOC(baking->pool, uint32_t, graph->count);
    if (!piece_of) return false;
    for (uint32_t node = 0; node < graph->count; node++) piece_of[node] = baking->regions->of[node];
    sim_pool scratch = {.allocator = baking->pool->allocator};
    sim_graph two_way;
    if (keep_two_way(&two_way, graph, &scratch))
        compass->piece_count = sim_cut(&two_way, piece_of, SIM_LARGEST_PIECE, &scratch);
    compass->piece_of = piece_of;
    bool cut = !scratch.failed;
    sim_pool_release(&scratch);
    return cut;
}

/* Returns how many edges cross. */
static uint32_t mark_ports(const sim_graph *graph, const uint32_t *piece_of, bool *is_port) {
    uint32_t crossings = 0;
    for (uint32_t node = 0; node < graph->count; node++) {
        for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++) {
            if (piece_of[graph->edges[e].to] == piece_of[node]) continue;
            is_port[node] = is_port[graph->edges[e].to] = true;
            crossings++;
        }
    }
    return crossings;
}

static bool list_ports(sim_table_baking *baking) {
    const sim_graph *graph = baking->graph;
    const uint32_t *piece_of = baking->table->compass.piece_of;
    uint32_t pieces = baking->table->compass.piece_count;
    bool *is_port = SIM_ALLOC(&baking->scratch, bool, graph->count);
    uint32_t *port_of = SIM_ALLOC(&baking->scratch, uint32_t, graph->count);
    uint32_t *first = SIM_ALLOC(baking->pool, uint32_t, (size_t)pieces + 1);
    if (!first || baking->scratch.failed) return false;
    uint32_t crossing_count = mark_ports(graph, piece_of, is_port);
    for (uint32_t node = 0; node < graph->count; node++)
        if (is_port[node]) port_of[node] = first[piece_of[node] + 1]++;
    for (uint32_t piece = 0; piece < pieces; piece++) first[piece + 1] += first[piece];

    uint32_t count = first[pieces], crossed = 0;
    uint32_t *nodes = SIM_ALLOC(baking->pool, uint32_t, count);
    uint32_t *first_crossing = SIM_ALLOC(baking->pool, uint32_t, (size_t)count + 1);
    sim_edge *crossings = SIM_ALLOC(baking->pool, sim_edge, crossing_count);
    if (!nodes || !first_crossing || !crossings) return false;
    for (uint32_t node = 0; node < graph->count; node++) {
        if (!is_port[node]) continue;
        port_of[node] += first[piece_of[node]];
        nodes[port_of[node]] = node;
    }
    for (uint32_t port = 0; port < count; port++) {
        uint32_t node = nodes[port];
        for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++)
            if (piece_of[graph->edges[e].to] != piece_of[node])
                crossings[crossed++] =
                    (sim_edge){port_of[graph->edges[e].to], graph->edges[e].cost};
        first_crossing[port + 1] = crossed;
    }
    baking->table->ports = (sim_ports){count, first, nodes, first_crossing, crossings};
    return true;
}

bool sim_pieces_bake(sim_table_baking *baking) {
    return cut_pieces(baking) && list_ports(baking);
}
