/* What maps and overlays need to draw a pathfinder's chart. */
#include "world/pathfinder.h"

#include <islesim/inspect.h>

bool sim_inspect_node(const sim_pathfinder *finder, size_t index, sim_path_node *node) {
    const sim_graph *graph = sim_pathfinder_layer(finder)->graph;
    if (!graph || index >= graph->count) return false;
    const sim_regions *regions =
        finder->journey.method.algo == SIM_ALGO_ROADMAP ? NULL : finder->navigator.atlas.regions;
    *node = (sim_path_node){.position = graph->at[index],
                            .region = regions ? (int32_t)regions->of[index] : -1,
                            .boundary =
                                regions && sim_regions_is_boundary(regions, graph, (uint32_t)index),
                            .component = graph->components.of[index],
                            .edge_count = graph->first[index + 1] - graph->first[index]};
    return true;
}

bool sim_inspect_edge(const sim_pathfinder *finder, size_t node, size_t index, size_t *to) {
    const sim_graph *graph = sim_pathfinder_layer(finder)->graph;
    if (!graph || node >= graph->count || index >= graph->first[node + 1] - graph->first[node])
        return false;
    *to = graph->edges[graph->first[node] + index].to;
    return true;
}

bool sim_inspect_corner(const sim_pathfinder *finder, size_t polygon, size_t index,
                        sim_path_corner *corner) {
    const sim_navmesh *mesh = sim_pathfinder_layer(finder)->mesh;
    if (!mesh || polygon >= mesh->polygon_count ||
        index >= mesh->first_corner[polygon + 1] - mesh->first_corner[polygon])
        return false;
    const sim_corner *own = &mesh->corners[mesh->first_corner[polygon] + index];
    *corner =
        (sim_path_corner){own->at, own->beyond != SIM_NO_POLYGON, mesh->components.of[polygon]};
    return true;
}

bool sim_inspect_leap(const sim_pathfinder *finder, size_t index, sim_segment *leap) {
    const sim_navmesh *mesh = sim_pathfinder_layer(finder)->mesh;
    if (!mesh || index >= mesh->leap_count) return false;
    *leap = (sim_segment){mesh->leaps[index].from, mesh->leaps[index].to};
    return true;
}

void sim_inspect_expansions(sim_pathfinder *finder, sim_vec3 *places, uint32_t capacity) {
    finder->effort.visited = places;
    finder->effort.visited_capacity = places ? capacity : 0;
}
