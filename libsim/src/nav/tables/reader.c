#include "nav/tables/layout.h"

uint32_t sim_table_next_hop(const sim_table *table, const sim_graph *graph, uint32_t from,
                            uint32_t to) {
    (void)graph;
    return sim_compass_next(&table->compass, from, to);
}

/* No route passes a node twice, but for the last stretch of one whose search was cut short. */
static size_t longest_trail(const sim_graph *graph) {
    return (size_t)graph->count + SIM_LARGEST_PIECE;
}

sim_table_reader *sim_table_reader_create(sim_pool *pool, const sim_table *table,
                                          const sim_graph *graph, const sim_regions *regions) {
    (void)regions;
    sim_table_reader *reader = SIM_ALLOC(pool, sim_table_reader, 1);
    if (!reader) return NULL;
    *reader = (sim_table_reader){.table = table,
                                 .graph = graph,
                                 .horizon = sim_horizon_create(pool, &graph->components),
                                 .nodes = SIM_ALLOC(pool, uint32_t, longest_trail(graph))};
    if (!reader->horizon || !reader->nodes) return NULL;
    if (table->mode != SIM_TABLE_BORDERS) return reader;
    reader->search = sim_port_search_create(pool, table);
    return reader->search ? reader : NULL;
}

void sim_reader_step(sim_table_reader *reader, uint32_t to) {
    const sim_edge *edge = sim_graph_edge(reader->graph, reader->nodes[reader->count - 1], to);
    reader->lost |= !edge || reader->count == longest_trail(reader->graph);
    if (!edge || reader->lost) return;
    reader->cost += edge->cost;
    reader->nodes[reader->count++] = to;
}

void sim_reader_follow(sim_table_reader *reader, uint32_t to) {
    const sim_compass *compass = &reader->table->compass;
    uint32_t from = reader->nodes[reader->count - 1], piece = sim_compass_piece(compass, to);
    uint32_t base = compass->start[piece], size = compass->start[piece + 1] - base;
    reader->lost |= sim_compass_piece(compass, from) != piece;
    for (uint32_t place = compass->place[from], goal = compass->place[to];
         place != goal && !reader->lost;) {
        place = sim_compass_step(compass, base, place, goal);
        reader->lost = place >= size;
        if (!reader->lost) sim_reader_step(reader, compass->node_at[base + place]);
    }
}

sim_finding sim_table_route(sim_table_reader *reader, uint32_t from, uint32_t to,
                            sim_effort *effort, sim_trail *trail) {
    const uint32_t *component_of = reader->graph->components.of;
    *trail = (sim_trail){.nodes = reader->nodes};
    if (!sim_horizon_leads(reader->horizon, component_of[from], component_of[to]))
        return SIM_FOUND_NONE;
    reader->nodes[0] = from;
    reader->count = 1;
    reader->cost = 0;
    reader->lost = false;
    sim_finding finding = SIM_FOUND;
    if (reader->table->mode == SIM_TABLE_PAIRS || from == to)
        sim_reader_follow(reader, to);
    else if (reader->table->mode == SIM_TABLE_BORDERS)
        finding = sim_overlay_route(reader, to, effort);
    else
        sim_itinerary_route(reader, to);
    if (reader->lost) return SIM_FOUND_NONE;
    *trail = (sim_trail){reader->nodes, reader->count, reader->cost};
    return finding;
}
