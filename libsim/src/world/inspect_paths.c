/* What maps and overlays need to draw a pathfinder's chart. */
#include "world/pathfinder.h"
#include "world/world.h"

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
        (sim_path_corner){own->at, own->beyond != SIM_NO_POLYGON, mesh->components.of[polygon],
                          mesh->on_terrain && mesh->on_terrain[polygon]};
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

sim_status sim_inspect_chart_as(sim_pathfinder *finder, const sim_world *world, sim_error *err) {
    if (finder->def.world || finder->def.level != world->level)
        return sim_fail(err, SIM_ERR_INVALID, "expected a pathfinder of the world's level");
    sim_navigator *navigator = &finder->navigator;
    navigator->scene = &world->scene;
    sim_blockade_survey(&finder->blockade, world->level, world);
    sim_navigator_block(navigator, finder->blockade.items, finder->blockade.blocking);
    sim_status status =
        sim_navigator_prepare(navigator, finder->journey.profile, finder->journey.method.algo, err);
    navigator->scene = &world->level->scene;
    return status;
}

float sim_inspect_floor(const sim_level *level, sim_vec3 point) {
    sim_surface surface;
    return sim_surface_below(&level->scene, sim_xz_of(point), point.y, &surface) ? surface.height
                                                                                 : point.y;
}

int32_t sim_inspect_region(const sim_level *level, sim_map_point at) {
    const sim_terrain *terrain = &level->scene.terrain;
    const sim_waymarkers *markers = level->atlas.markers;
    sim_xz place = {at.x, at.z};
    if (markers->count == 0 ||
        (terrain->heights && (!sim_terrain_covers(terrain, place) ||
                              sim_terrain_surface(terrain, place).height <= terrain->sea_level)))
        return -1;
    const sim_marker_plan *plan = &level->blueprint.marker_plan;
    uint32_t given = sim_rectangle_at(plan->regions, plan->region_count, place);
    if (given < plan->region_count) return (int32_t)given;
    sim_marker_range rows[3];
    float least = markers->spacing * markers->spacing;
    int32_t region = -1;
    for (uint32_t row = sim_waymarkers_around(markers, place, rows); row-- > 0;)
        for (uint32_t i = rows[row].begin; i < rows[row].end; i++) {
            float distance2 = sim_xz_distance2(markers->at[i], (sim_vec3){at.x, 0, at.z});
            if (distance2 >= least) continue;
            least = distance2;
            region = (int32_t)level->atlas.regions->of[i];
        }
    return region;
}
