/* Bakes what the `borders` mode searches: shortcuts between the ports of each piece, and the costs
 * from a few far-flung landmarks, which bound all others from below (Goldberg and Harrelson, SODA
 * 2005). */
#include "nav/tables/layout.h"

/* A shortcut is left out where one as short passes through another port. */
static uint32_t write_shortcuts(const sim_flooded *found, void *items, const void *context) {
    const sim_table *table = context;
    const uint32_t *first = table->ports.first + found->piece;
    uint64_t *shortcuts = items;
    uint32_t count = 0;
    for (uint32_t port = first[0]; port < first[1]; port++) {
        uint32_t place = table->compass.place[table->ports.node[port]];
        if (place != found->source && !(found->first_moves[place] & SIM_BY_A_PORT))
            shortcuts[count++] = found->cost[place] << 16 | (port - first[0]);
    }
    return count;
}

static bool bake_shortcuts(sim_table_baking *baking) {
    sim_table *table = baking->table;
    const sim_compass *compass = &table->compass;
    uint8_t *is_port = SIM_ALLOC(&baking->scratch, uint8_t, compass->node_count);
    if (!is_port) return false;
    for (uint32_t port = 0; port < table->ports.count; port++) {
        uint32_t node = table->ports.node[port];
        is_port[compass->start[compass->piece_of[node]] + compass->place[node]] = true;
    }
    sim_flood_survey survey = {.sources = table->ports.node,
                               .count = table->ports.count,
                               .is_port = is_port,
                               .write = write_shortcuts,
                               .item_size = sizeof *table->overlay.shortcuts,
                               .context = table};
    table->overlay.shortcuts = sim_flood_each(&baking->inland, &survey, &baking->quiet,
                                              baking->pool, &table->overlay.first_shortcut);
    return table->overlay.shortcuts != NULL;
}

static bool is_symmetric(const sim_graph *graph) {
    for (uint32_t node = 0; node < graph->count; node++) {
        for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++) {
            const sim_edge *back = sim_graph_edge(graph, graph->edges[e].to, node);
            if (!back || back->cost != graph->edges[e].cost) return false;
        }
    }
    return true;
}

static void offer(sim_frontier *open, int64_t *costs, uint32_t port, int64_t cost) {
    if (cost >= costs[port]) return;
    sim_prospect prospect = {(uint64_t)cost, port};
    (costs[port] == SIM_UNREACHED ? sim_frontier_add : sim_frontier_improve)(open, prospect);
    costs[port] = cost;
}

static void measure_from(const sim_table *table, uint32_t source, sim_frontier *open,
                         int64_t *costs) {
    const sim_ports *ports = &table->ports;
    const sim_overlay *overlay = &table->overlay;
    for (uint32_t port = 0; port < ports->count; port++) costs[port] = SIM_UNREACHED;
    offer(open, costs, source, 0);
    while (open->count) {
        uint32_t port = (uint32_t)sim_frontier_exchange(open, SIM_NO_PROSPECT).tie;
        uint32_t first = ports->first[table->compass.piece_of[ports->node[port]]];
        for (uint32_t i = overlay->first_shortcut[port]; i < overlay->first_shortcut[port + 1]; i++)
            offer(open, costs, first + (uint16_t)overlay->shortcuts[i],
                  costs[port] + (int64_t)(overlay->shortcuts[i] >> 16));
        for (uint32_t i = ports->first_crossing[port]; i < ports->first_crossing[port + 1]; i++)
            offer(open, costs, ports->crossings[i].to, costs[port] + ports->crossings[i].cost);
    }
}

/* Among the ports of the largest component that has any, the first of those with the most cost. */
static uint32_t farthest(const sim_table_baking *baking, const int64_t *costs) {
    const sim_ports *ports = &baking->table->ports;
    const uint32_t *component_of = baking->graph->components.of;
    uint32_t best = 0;
    for (uint32_t port = 1; port < ports->count; port++) {
        uint32_t own = component_of[ports->node[port]], rival = component_of[ports->node[best]];
        if (own < rival || (own == rival && costs[port] > costs[best])) best = port;
    }
    return best;
}

/* Each landmark lies as far as it can from those before it. */
static bool place_landmarks(sim_table_baking *baking) {
    sim_table *table = baking->table;
    uint32_t count = table->ports.count;
    int64_t *marks = SIM_ALLOC(baking->pool, int64_t, (size_t)count * SIM_LANDMARKS);
    int64_t *costs = SIM_ALLOC(&baking->scratch, int64_t, count);
    int64_t *nearest = SIM_ALLOC(&baking->scratch, int64_t, count);
    sim_frontier open;
    if (!marks || !costs || !nearest || !sim_frontier_init(&open, &baking->scratch, count))
        return false;
    table->overlay.marks = marks;
    if (!count) return true;
    measure_from(table, farthest(baking, nearest), &open, nearest);
    for (uint32_t mark = 0; mark < SIM_LANDMARKS; mark++) {
        measure_from(table, farthest(baking, nearest), &open, costs);
        for (size_t port = 0; port < count; port++) {
            marks[port * SIM_LANDMARKS + mark] = costs[port];
            if (mark == 0 || costs[port] < nearest[port]) nearest[port] = costs[port];
        }
    }
    return true;
}

bool sim_overlay_bake(sim_table_baking *baking) {
    baking->table->overlay.is_symmetric = is_symmetric(baking->graph);
    return bake_shortcuts(baking) && place_landmarks(baking);
}
