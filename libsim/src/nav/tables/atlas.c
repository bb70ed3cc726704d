#include "nav/tables/atlas.h"

#include "nav/tables/sweep.h"

typedef struct ordering {
    const sim_graph *graph;
    const sim_atlas *atlas;
    uint16_t *place;
    uint32_t *node_at;
    uint32_t *placed; /* for each piece, how many so far */
    uint32_t *stack;
    bool *seen;
} ordering;

/* Taking the cheapest edge keeps the order close to the ground, which makes for longer runs. */
static uint32_t nearest_unseen(const ordering *order, uint32_t node) {
    const sim_graph *graph = order->graph;
    uint32_t piece = sim_atlas_piece(order->atlas, node);
    const sim_edge *best = NULL;
    for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++) {
        const sim_edge *edge = &graph->edges[e];
        if (order->seen[edge->to] || sim_atlas_piece(order->atlas, edge->to) != piece) continue;
        if (!best || edge->cost < best->cost) best = edge;
    }
    return best ? best->to : SIM_NO_NODE;
}

static void place_from(const ordering *order, uint32_t node) {
    uint32_t piece = sim_atlas_piece(order->atlas, node), depth = 0;
    while (node != SIM_NO_NODE) {
        order->seen[node] = true;
        order->place[node] = (uint16_t)order->placed[piece]++;
        order->node_at[order->atlas->start[piece] + order->place[node]] = node;
        order->stack[depth++] = node;
        while (depth && (node = nearest_unseen(order, order->stack[depth - 1])) == SIM_NO_NODE)
            depth--;
    }
}

static bool put_in_order(sim_atlas *atlas, const sim_graph *graph, sim_pool *pool,
                         sim_pool *scratch) {
    uint32_t *start = SIM_ALLOC(pool, uint32_t, (size_t)atlas->piece_count + 1);
    ordering order = {.graph = graph,
                      .atlas = atlas,
                      .place = SIM_ALLOC(pool, uint16_t, graph->count),
                      .node_at = SIM_ALLOC(pool, uint32_t, graph->count),
                      .placed = SIM_ALLOC(scratch, uint32_t, atlas->piece_count),
                      .stack = SIM_ALLOC(scratch, uint32_t, graph->count),
                      .seen = SIM_ALLOC(scratch, bool, graph->count)};
    if (!start || !order.place || !order.node_at || scratch->failed) return false;
    for (uint32_t node = 0; node < graph->count; node++) start[sim_atlas_piece(atlas, node) + 1]++;
    for (uint32_t piece = 0; piece < atlas->piece_count; piece++) start[piece + 1] += start[piece];
    atlas->start = start;
    atlas->place = order.place;
    atlas->node_at = order.node_at;
    for (uint32_t node = 0; node < graph->count; node++)
        if (!order.seen[node]) place_from(&order, node);
    return true;
}

static bool list_inland(sim_inland *inland, const sim_atlas *atlas, const sim_graph *graph,
                        sim_pool *scratch) {
    uint32_t *first = SIM_ALLOC(scratch, uint32_t, (size_t)graph->count + 1), count = 0;
    sim_edge *edges = SIM_ALLOC(scratch, sim_edge, graph->count ? graph->first[graph->count] : 0);
    if (scratch->failed) return false;
    for (uint32_t rank = 0; rank < graph->count; rank++) {
        uint32_t node = atlas->node_at[rank], piece = sim_atlas_piece(atlas, node);
        for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++) {
            sim_edge edge = graph->edges[e];
            if (edge.to != node && sim_atlas_piece(atlas, edge.to) == piece)
                edges[count++] = (sim_edge){atlas->place[edge.to], edge.cost};
        }
        first[rank + 1] = count;
    }
    *inland = (sim_inland){atlas, first, edges};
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

bool sim_atlas_bake(sim_atlas *atlas, sim_inland *inland, const sim_graph *graph,
                    const sim_crew *crew, sim_pool *pool, sim_pool *scratch) {
    if (!put_in_order(atlas, graph, pool, scratch) || !list_inland(inland, atlas, graph, scratch))
        return false;
    if (!atlas->piece_of) {
        sim_swept swept = sim_sweep_rows(atlas, inland, crew, sim_simd_best(), pool);
        if (swept != SIM_SWEPT_TOO_LONG) return swept == SIM_SWEPT;
    }
    sim_survey survey = {.sources = atlas->node_at,
                         .count = graph->count,
                         .write = write_runs,
                         .item_size = sizeof *atlas->runs};
    atlas->runs = sim_flood_each(inland, &survey, crew, pool, &atlas->first_run);
    return atlas->runs != NULL;
}

void sim_atlas_walk(sim_atlas *atlas, sim_ledger *ledger) {
    SIM_LEDGER_VALUE(ledger, atlas->node_count);
    SIM_LEDGER_VALUE(ledger, atlas->piece_count);
    SIM_LEDGER_ARRAY(ledger, atlas->piece_of, atlas->node_count);
    SIM_LEDGER_ARRAY(ledger, atlas->start, atlas->piece_count + 1);
    SIM_LEDGER_ARRAY(ledger, atlas->place, atlas->node_count);
    SIM_LEDGER_ARRAY(ledger, atlas->node_at, atlas->node_count);
    SIM_LEDGER_ARRAY(ledger, atlas->first_run, atlas->node_count + 1);
    SIM_LEDGER_ARRAY(ledger, atlas->runs, atlas->first_run[atlas->node_count]);
}
