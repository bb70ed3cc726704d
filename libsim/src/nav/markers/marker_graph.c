#include "nav/markers/marker_graph.h"

sim_status sim_waymarkers_graph(sim_graph *graph, sim_pool *pool, const sim_waymarkers *markers,
                                uint64_t profiles, sim_error *err) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < markers->link_start[markers->count]; i++)
        count += (markers->links[i].profiles & profiles) != 0;
    uint32_t *first = SIM_ALLOC(pool, uint32_t, (size_t)markers->count + 1);
    sim_edge *edges = SIM_ALLOC(pool, sim_edge, count), *next = edges;
    if (!first || !edges) return sim_fail_memory(err);
    for (uint32_t from = 0; from < markers->count; from++) {
        for (uint32_t i = markers->link_start[from]; i < markers->link_start[from + 1]; i++) {
            const sim_link *link = &markers->links[i];
            if (link->profiles & profiles)
                *next++ = (sim_edge){link->to,
                                     sim_cost_between(markers->at[from], markers->at[link->to])};
        }
        first[from + 1] = (uint32_t)(next - edges);
    }
    *graph = (sim_graph){.count = markers->count,
                         .at = markers->at,
                         .first = first,
                         .edges = edges,
                         .cost_a_metre = SIM_COST_A_METRE};
    return SIM_OK;
}
