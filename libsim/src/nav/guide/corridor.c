/* On a large map a short search is mostly waits for memory, one after another. The waymarkers lie
 * in rows of cells, so those along the straight line can be asked for together. */
#include "base/prefetch.h"
#include "nav/guide/route.h"

enum { MOST_ROWS = 16, MOST_COLUMNS = 16, LEAST_MARKERS = 1 << 14 /* fewer stay in cache */ };

void sim_route_prefetch_corridor(const sim_routing *routing) {
    const sim_waymarkers *markers = routing->navigator->atlas.markers;
    const sim_graph *graph = routing->layer->graph;
    sim_vec3 a = routing->journey.from, b = routing->journey.to;
    if (markers->count < LEAST_MARKERS || fabsf(a.x - b.x) > MOST_COLUMNS * markers->spacing)
        return;
    uint32_t first = sim_waymarkers_row(markers, sim_min(a.z, b.z) - markers->spacing);
    uint32_t rows = sim_waymarkers_row(markers, sim_max(a.z, b.z) + markers->spacing) - first + 1;
    if (rows > MOST_ROWS) return;
    sim_marker_range ranges[MOST_ROWS];
    float per_z = fabsf(b.z - a.z) > 1e-3f ? 1 / (b.z - a.z) : 1e3f;
    for (uint32_t i = 0; i < rows; i++) {
        float z = markers->origin.z + (float)(first + i) * markers->spacing - a.z;
        float enters = a.x + (b.x - a.x) * sim_clamp((z - markers->spacing) * per_z, 0, 1);
        float leaves = a.x + (b.x - a.x) * sim_clamp((z + 2 * markers->spacing) * per_z, 0, 1);
        const uint32_t *start = markers->cell_start + (size_t)(first + i) * markers->columns;
        ranges[i] = (sim_marker_range){
            start[sim_waymarkers_column(markers, sim_min(enters, leaves) - markers->spacing)],
            start[sim_waymarkers_column(markers, sim_max(enters, leaves) + markers->spacing) + 1]};
    }
    for (const sim_marker_range *row = ranges; row < ranges + rows; row++) {
        uint32_t count = row->end - row->begin;
        sim_prefetch(graph->first + row->begin, count * sizeof *graph->first);
        sim_prefetch(graph->at + row->begin, count * sizeof *graph->at);
        sim_prefetch(graph->components.of + row->begin, count * sizeof *graph->components.of);
        sim_prefetch(markers->placed_as + row->begin, count * sizeof *markers->placed_as);
        if (routing->kit->graph_searcher)
            sim_graph_searcher_prefetch(routing->kit->graph_searcher, row->begin, row->end);
    }
}
