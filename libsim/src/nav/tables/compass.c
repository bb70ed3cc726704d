#include "nav/tables/compass.h"

#include "nav/tables/sweep.h"

typedef struct ordering {
    const sim_graph *graph;
    const sim_compass *compass;
    uint16_t *place;
    uint32_t *node_at;
    uint32_t *placed; /* for each piece, how many so far */
    uint32_t *stack;
    bool *seen;
} ordering;

/* Taking the cheapest edge keeps the order close to the ground, which makes for longer runs. */
static uint32_t nearest_unseen(const ordering *order, uint32_t node) {
    const sim_graph *graph = order->graph;
    uint32_t piece = sim_compass_piece(order->compass, node);
    const sim_edge *best = NULL;
    for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++) {
        const sim_edge *edge = &graph->edges[e];
        if (order->seen[edge->to] || sim_compass_piece(order->compass, edge->to) != piece) continue;
        if (!best || edge->cost < best->cost) best = edge;
    }
    return best ? best->to : SIM_NO_NODE;
}

static void place_from(const ordering *order, uint32_t node) {
    uint32_t piece = sim_compass_piece(order->compass, node), depth = 0;
    while (node != SIM_NO_NODE) {
        order->seen[node] = true;
        order->place[node] = (uint16_t)order->placed[piece]++;
        order->node_at[order->compass->start[piece] + order->place[node]] = node;
        order->stack[depth++] = node;
        while (depth && (node = nearest_unseen(order, order->stack[depth - 1])) == SIM_NO_NODE)
            depth--;
    }
}

static bool put_in_order(sim_compass *compass, const sim_graph *graph, sim_pool *pool,
                         sim_pool *scratch) {
    uint32_t *start = SIM_ALLOC(pool, uint32_t, (size_t)compass->piece_count + 1);
    ordering order = {.graph = graph,
                      .compass = compass,
                      .place = SIM_ALLOC(pool, uint16_t, graph->count),
                      .node_at = SIM_ALLOC(pool, uint32_t, graph->count),
                      .placed = SIM_ALLOC(scratch, uint32_t, compass->piece_count),
                      .stack = SIM_ALLOC(scratch, uint32_t, graph->count),
                      .seen = SIM_ALLOC(scratch, bool, graph->count)};
    if (!start || !order.place || !order.node_at || scratch->failed) return false;
    for (uint32_t node = 0; node < graph->count; node++)
        start[sim_compass_piece(compass, node) + 1]++;
    for (uint32_t piece = 0; piece < compass->piece_count; piece++)
        start[piece + 1] += start[piece];
    compass->start = start;
    compass->place = order.place;
    compass->node_at = order.node_at;
    for (uint32_t node = 0; node < graph->count; node++)
        if (!order.seen[node]) place_from(&order, node);
    return true;
}

static bool list_inland(sim_inland *inland, const sim_compass *compass, const sim_graph *graph,
                        sim_pool *scratch) {
    uint32_t *first = SIM_ALLOC(scratch, uint32_t, (size_t)graph->count + 1), count = 0;
    sim_edge *edges = SIM_ALLOC(scratch, sim_edge, graph->count ? graph->first[graph->count] : 0);
    if (scratch->failed) return false;
    for (uint32_t rank = 0; rank < graph->count; rank++) {
        uint32_t node = compass->node_at[rank], piece = sim_compass_piece(compass, node);
        for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++) {
            sim_edge edge = graph->edges[e];
            if (edge.to != node && sim_compass_piece(compass, edge.to) == piece)
                edges[count++] = (sim_edge){compass->place[edge.to], edge.cost};
        }
        first[rank + 1] = count;
    }
    *inland = (sim_inland){compass, first, edges};
    return true;
}

/* A run lasts while some first move is shortest for all its places, which gives the fewest runs. */
static uint32_t write_runs(const sim_flooded *found, void *items, const void *context) {
    (void)context;
    if (!found->move_count) return 0;
    bool by_index = found->move_count > SIM_MOVE_BITS;
    uint32_t *runs = items, count = 0;
    for (uint32_t place = 0; place < found->count;) {
        uint32_t begin = place, common = SIM_ANY_MOVE;
        while (place < found->count && sim_moves_agree(common, found->first_moves[place], by_index))
            common &= found->first_moves[place++];
        runs[count++] = begin << 16 | found->moves[sim_moves_pick(common, by_index)].to;
    }
    return count;
}

bool sim_compass_bake(sim_compass *compass, sim_inland *inland, const sim_graph *graph,
                      const sim_crew *crew, sim_pool *pool, sim_pool *scratch) {
    if (!put_in_order(compass, graph, pool, scratch) ||
        !list_inland(inland, compass, graph, scratch))
        return false;
    if (!compass->piece_of) {
        sim_swept swept = sim_sweep_rows(compass, inland, crew, sim_simd_best(), pool);
        if (swept != SIM_SWEPT_TOO_LONG) return swept == SIM_SWEPT;
    }
    sim_flood_survey survey = {.sources = compass->node_at,
                               .count = graph->count,
                               .write = write_runs,
                               .item_size = sizeof *compass->runs};
    compass->runs = sim_flood_each(inland, &survey, crew, pool, &compass->first_run);
    return compass->runs != NULL;
}

/* Places and ranks lead back to their nodes, and no piece is too large. */
static bool is_in_order(const sim_compass *compass, uint32_t largest) {
    for (uint32_t node = 0; node < compass->node_count; node++) {
        const uint32_t *start = compass->start + sim_compass_piece(compass, node);
        uint32_t size = start[1] - start[0], place = compass->place[node];
        if (size > largest || place >= size || compass->node_at[start[0] + place] != node)
            return false;
    }
    return true;
}

void sim_compass_walk(sim_compass *compass, bool in_pieces, uint32_t largest, sim_ledger *ledger) {
    SIM_LEDGER_VALUE(ledger, compass->node_count);
    SIM_LEDGER_VALUE(ledger, compass->piece_count);
    SIM_LEDGER_REQUIRE(ledger, in_pieces || compass->piece_count == 1);
    if (in_pieces)
        sim_ledger_indices(ledger, &compass->piece_of, compass->node_count, compass->piece_count);
    uint32_t ranks = sim_ledger_offsets(ledger, &compass->start, compass->piece_count);
    SIM_LEDGER_ARRAY(ledger, compass->place, compass->node_count);
    SIM_LEDGER_ARRAY(ledger, compass->node_at, compass->node_count);
    SIM_LEDGER_REQUIRE(ledger, ranks == compass->node_count && is_in_order(compass, largest));
    uint32_t runs = sim_ledger_offsets(ledger, &compass->first_run, compass->node_count);
    SIM_LEDGER_ARRAY(ledger, compass->runs, runs);
}
