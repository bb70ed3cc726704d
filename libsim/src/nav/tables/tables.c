/* Bakes, saves and loads a table of any mode. */
#include "nav/tables/layout.h"

#include <math.h>

/* Rows have about as many runs as the map is wide. */
static double estimate_megabytes(uint32_t nodes) {
    return (double)nodes * sqrt(nodes) * sizeof(uint32_t) / 1e6;
}

static sim_status bake(sim_table_baking *baking, const sim_crew *crew, sim_error *err) {
    sim_table *table = baking->table;
    if (table->mode != SIM_TABLE_PAIRS && !sim_pieces_bake(baking)) return sim_fail_memory(err);
    if (table->mode == SIM_TABLE_REGIONS) SIM_TRY(sim_itinerary_bake(baking, err));
    if (!sim_compass_bake(&table->compass, &baking->inland, baking->graph, crew, baking->pool,
                          &baking->scratch))
        return sim_fail_memory(err);
    if (table->mode == SIM_TABLE_BORDERS && !sim_overlay_bake(baking)) return sim_fail_memory(err);
    return SIM_OK;
}

sim_status sim_table_bake(const sim_table **table, sim_pool *pool, sim_table_mode mode,
                          const sim_graph *graph, const sim_regions *regions, const sim_crew *crew,
                          sim_error *err) {
    if (mode == SIM_TABLE_PAIRS && graph->count > SIM_MAX_TABLE_NODES)
        return sim_fail(err, SIM_ERR_INVALID,
                        "a table of all pairs of %u nodes would take an estimated %.0f MB, and the "
                        "most is %d nodes; use 'borders'",
                        graph->count, estimate_megabytes(graph->count), SIM_MAX_TABLE_NODES);
    sim_table_baking baking = {.table = SIM_ALLOC(pool, sim_table, 1),
                               .graph = graph,
                               .regions = regions,
                               .quiet = {.threads = crew->threads},
                               .pool = pool,
                               .scratch = {.allocator = pool->allocator}};
    if (!baking.table) return sim_fail_memory(err);
    baking.table->mode = mode;
    baking.table->compass = (sim_compass){.node_count = graph->count, .piece_count = 1};
    sim_status status = bake(&baking, crew, err);
    sim_pool_release(&baking.scratch);
    if (status == SIM_OK) *table = baking.table;
    return status;
}

static bool has_sound_ports(const sim_table *table) {
    const sim_ports *ports = &table->ports;
    for (uint32_t piece = 0; piece < table->compass.piece_count; piece++)
        for (uint32_t port = ports->first[piece]; port < ports->first[piece + 1]; port++)
            if (table->compass.piece_of[ports->node[port]] != piece) return false;
    for (uint32_t i = 0; i < ports->first_crossing[ports->count]; i++)
        if (ports->crossings[i].to >= ports->count) return false;
    return true;
}

static void walk_ports(sim_table *table, sim_ledger *ledger) {
    sim_ports *ports = &table->ports;
    ports->count = sim_ledger_offsets(ledger, &ports->first, table->compass.piece_count);
    sim_ledger_indices(ledger, &ports->node, ports->count, table->compass.node_count);
    uint32_t crossings = sim_ledger_offsets(ledger, &ports->first_crossing, ports->count);
    SIM_LEDGER_ARRAY(ledger, ports->crossings, crossings);
    SIM_LEDGER_REQUIRE(ledger, has_sound_ports(table));
}

/* Its costs are small enough that no search's sum can overflow. */
static bool has_sound_overlay(const sim_table *table) {
    const sim_overlay *overlay = &table->overlay;
    const sim_ports *ports = &table->ports;
    const uint64_t dearest = ((uint64_t)1 << 62) / sim_max_u32(ports->count, 1);
    for (uint32_t port = 0; port < ports->count; port++) {
        const uint32_t *first = ports->first + table->compass.piece_of[ports->node[port]];
        for (uint32_t i = overlay->first_shortcut[port]; i < overlay->first_shortcut[port + 1]; i++)
            if ((uint16_t)overlay->shortcuts[i] >= first[1] - first[0] ||
                overlay->shortcuts[i] >> 16 > dearest)
                return false;
    }
    for (size_t i = 0; i < (size_t)ports->count * SIM_LANDMARKS; i++)
        if (overlay->marks[i] < 0 || overlay->marks[i] > SIM_UNREACHED) return false;
    return true;
}

static void walk_overlay(sim_table *table, sim_ledger *ledger) {
    sim_overlay *overlay = &table->overlay;
    SIM_LEDGER_VALUE(ledger, overlay->is_symmetric);
    uint32_t shortcuts = sim_ledger_offsets(ledger, &overlay->first_shortcut, table->ports.count);
    SIM_LEDGER_ARRAY(ledger, overlay->shortcuts, shortcuts);
    SIM_LEDGER_ARRAY(ledger, overlay->marks, (size_t)table->ports.count * SIM_LANDMARKS);
    SIM_LEDGER_REQUIRE(ledger, has_sound_overlay(table));
}

static void walk_itinerary(sim_itinerary *itinerary, uint32_t pieces, sim_ledger *ledger) {
    sim_compass_walk(&itinerary->compass, false, SIM_MAX_TABLE_NODES, ledger);
    SIM_LEDGER_ARRAY(ledger, itinerary->stage_of, pieces);
    sim_ledger_indices(ledger, &itinerary->piece_at, itinerary->compass.node_count, pieces);
}

void sim_table_walk(const sim_table **table, sim_table_mode mode, uint32_t nodes,
                    sim_ledger *ledger) {
    sim_table own = ledger->unread ? (sim_table){.mode = mode} : **table;
    bool in_pieces = mode != SIM_TABLE_PAIRS;
    sim_compass_walk(&own.compass, in_pieces, in_pieces ? SIM_LARGEST_PIECE : SIM_MAX_TABLE_NODES,
                     ledger);
    SIM_LEDGER_REQUIRE(ledger, own.compass.node_count == nodes);
    if (in_pieces) walk_ports(&own, ledger);
    if (mode == SIM_TABLE_BORDERS) walk_overlay(&own, ledger);
    if (mode == SIM_TABLE_REGIONS) walk_itinerary(&own.itinerary, own.compass.piece_count, ledger);
    if (!ledger->unread) return;
    sim_table *loaded = ledger->failed ? NULL : SIM_ALLOC(ledger->pool, sim_table, 1);
    if (loaded) *loaded = own;
    ledger->failed = !loaded;
    *table = loaded;
}
