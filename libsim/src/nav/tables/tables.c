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

static void walk_ports(sim_ports *ports, uint32_t pieces, sim_ledger *ledger) {
    SIM_LEDGER_VALUE(ledger, ports->count);
    SIM_LEDGER_ARRAY(ledger, ports->first, pieces + 1);
    SIM_LEDGER_ARRAY(ledger, ports->node, ports->count);
    SIM_LEDGER_ARRAY(ledger, ports->first_crossing, ports->count + 1);
    SIM_LEDGER_ARRAY(ledger, ports->crossings, ports->first_crossing[ports->count]);
}

static void walk_overlay(sim_overlay *overlay, uint32_t ports, sim_ledger *ledger) {
    SIM_LEDGER_VALUE(ledger, overlay->is_symmetric);
    SIM_LEDGER_ARRAY(ledger, overlay->first_shortcut, ports + 1);
    SIM_LEDGER_ARRAY(ledger, overlay->shortcuts, overlay->first_shortcut[ports]);
    SIM_LEDGER_ARRAY(ledger, overlay->marks, (size_t)ports * SIM_LANDMARKS);
}

static void walk_itinerary(sim_itinerary *itinerary, uint32_t pieces, sim_ledger *ledger) {
    sim_compass_walk(&itinerary->compass, ledger);
    SIM_LEDGER_ARRAY(ledger, itinerary->stage_of, pieces);
    SIM_LEDGER_ARRAY(ledger, itinerary->piece_at, itinerary->compass.node_count);
}

void sim_table_walk(const sim_table **table, sim_ledger *ledger) {
    sim_table own = ledger->unread ? (sim_table){0} : **table;
    SIM_LEDGER_VALUE(ledger, own.mode);
    sim_compass_walk(&own.compass, ledger);
    if (own.mode != SIM_TABLE_PAIRS) walk_ports(&own.ports, own.compass.piece_count, ledger);
    if (own.mode == SIM_TABLE_BORDERS) walk_overlay(&own.overlay, own.ports.count, ledger);
    if (own.mode == SIM_TABLE_REGIONS)
        walk_itinerary(&own.itinerary, own.compass.piece_count, ledger);
    if (!ledger->unread) return;
    sim_table *loaded = ledger->failed ? NULL : SIM_ALLOC(ledger->pool, sim_table, 1);
    if (loaded) *loaded = own;
    ledger->failed = !loaded;
    *table = loaded;
}
