#include "nav/guide/atlas.h"

#include "nav/anyangle/anyangle.h"
#include "nav/import/import.h"
#include "nav/leaps/leaps.h"
#include "nav/markers/marker_graph.h"

const char *const sim_algo_names[] = {"astar",   "weighted", "dijkstra", "bfs",
                                      "dfs",     "regions",  "borders",  "table",
                                      "roadmap", "navmesh",  "anyangle", NULL};

static sim_status divide(sim_atlas *atlas, sim_pool *pool, const sim_graph *graph, sim_error *err) {
    const sim_marker_plan *plan = atlas->marker_plan;
    sim_regions *regions = SIM_ALLOC(pool, sim_regions, 1);
    if (!regions) return sim_fail_memory(err);
    SIM_TRY(sim_regions_build(regions, pool, graph, plan ? plan->regions : NULL,
                              plan ? plan->region_count : 0, err));
    atlas->regions = regions;
    return SIM_OK;
}

sim_status sim_atlas_mark(sim_atlas *atlas, sim_pool *pool, const sim_crew *crew, sim_error *err) {
    if (atlas->markers) return SIM_OK;
    sim_waymarkers *markers = SIM_ALLOC(pool, sim_waymarkers, 1);
    if (!markers) return sim_fail_memory(err);
    SIM_TRY(sim_waymarkers_build(markers, pool, atlas->scene, atlas->profiles, atlas->profile_count,
                                 atlas->marker_plan, crew->threads, err));
    atlas->markers = markers;
    sim_pool scratch = {.allocator = pool->allocator};
    sim_graph anyones;
    sim_status status = sim_waymarkers_graph(&anyones, &scratch, markers, UINT64_MAX, err);
    if (status == SIM_OK) status = divide(atlas, pool, &anyones, err);
    sim_pool_release(&scratch);
    return status;
}

static sim_status provide_graph(sim_atlas *atlas, sim_pool *pool, uint32_t profile,
                                sim_error *err) {
    if (atlas->charts[profile].graph) return SIM_OK;
    sim_graph *graph = SIM_ALLOC(pool, sim_graph, 1);
    if (!graph) return sim_fail_memory(err);
    if (atlas->scene)
        SIM_TRY(sim_waymarkers_graph(graph, pool, atlas->markers, (uint64_t)1 << profile, err));
    else
        SIM_TRY(sim_graph_of_cells(graph, &atlas->node_of_cell, pool, &atlas->cells, err));
    if (!graph->components.of) SIM_TRY(sim_graph_connect(graph, pool, err));
    atlas->charts[profile].graph = graph;
    return SIM_OK;
}

static sim_status provide_table(sim_atlas *atlas, sim_pool *pool, sim_charts *charts,
                                sim_table_mode mode, const sim_crew *crew, sim_error *err) {
    if (!atlas->regions) SIM_TRY(divide(atlas, pool, charts->graph, err));
    const sim_table *table = charts->tables[mode];
    if (!table)
        SIM_TRY(sim_table_bake(&table, pool, mode, charts->graph, atlas->regions, crew, err));
    charts->tables[mode] = table;
    return SIM_OK;
}

static sim_status provide_roadmap(sim_atlas *atlas, sim_pool *pool, uint32_t profile,
                                  const sim_crew *crew, sim_error *err) {
    if (atlas->charts[profile].roadmap) return SIM_OK;
    sim_roadmap_plan plan = atlas->plan.roadmap;
    if (!atlas->scene) {
        plan.high = (sim_xz){(float)(atlas->cells.columns - 1), (float)(atlas->cells.rows - 1)};
    } else if (!atlas->plan.roadmap_has_area) {
        plan.low = atlas->scene->low;
        plan.high = atlas->scene->high;
    }
    sim_footway ground = sim_atlas_footway(atlas, atlas->scene, profile);
    sim_roadmap *roadmap = SIM_ALLOC(pool, sim_roadmap, 1);
    if (!roadmap) return sim_fail_memory(err);
    SIM_TRY(sim_roadmap_build(roadmap, pool, &plan, &ground, crew, err));
    atlas->charts[profile].roadmap = roadmap;
    return SIM_OK;
}

static sim_status make_mesh(const sim_atlas *atlas, sim_navmesh *mesh, sim_pool *pool,
                            uint32_t profile, const sim_crew *crew, sim_error *err) {
    if (!atlas->scene) {
        SIM_TRY(sim_navmesh_of_cells(mesh, pool, &atlas->cells, err));
        return sim_navmesh_index(mesh, pool, NULL, err);
    }
    sim_mesh_recipe recipe = sim_atlas_recipe(atlas, atlas->scene, profile);
    SIM_TRY(atlas->drawn_mesh ? sim_navmesh_import(mesh, pool, atlas->drawn_mesh, &recipe, err)
                              : sim_navmesh_bake(mesh, pool, &recipe, crew, err));
    SIM_TRY(sim_navmesh_index(mesh, pool, &atlas->scene->terrain, err));
    return sim_navmesh_find_leaps(mesh, pool, &recipe, NULL, NULL, 0, crew, err);
}

static sim_status provide_mesh(sim_atlas *atlas, sim_pool *pool, uint32_t profile, sim_algo algo,
                               const sim_crew *crew, sim_error *err) {
    sim_charts *charts = &atlas->charts[profile];
    if (!charts->mesh) {
        sim_navmesh *mesh = SIM_ALLOC(pool, sim_navmesh, 1);
        if (!mesh) return sim_fail_memory(err);
        SIM_TRY(make_mesh(atlas, mesh, pool, profile, crew, err));
        SIM_TRY(sim_navmesh_connect(mesh, pool, err));
        charts->mesh = mesh;
    }
    const sim_signposts *signposts = charts->signposts;
    if (algo == SIM_ALGO_NAVMESH && !signposts)
        SIM_TRY(sim_signposts_bake(&signposts, pool, charts->mesh, crew, err));
    charts->signposts = signposts;
    return SIM_OK;
}

bool sim_atlas_has(const sim_atlas *atlas, uint32_t profile, sim_algo algo) {
    const sim_charts *charts = &atlas->charts[profile];
    if (sim_algo_reads_table(algo)) return charts->tables[algo - SIM_ALGO_REGIONS];
    if (algo == SIM_ALGO_ROADMAP) return charts->roadmap;
    if (algo == SIM_ALGO_NAVMESH) return charts->signposts;
    return algo == SIM_ALGO_ANYANGLE ? charts->mesh != NULL : atlas->markers != NULL;
}

sim_status sim_atlas_provide(sim_atlas *atlas, sim_pool *pool, uint32_t profile, sim_algo algo,
                             const sim_crew *crew, sim_error *err) {
    if (sim_algo_walks_mesh(algo)) return provide_mesh(atlas, pool, profile, algo, crew, err);
    if (algo == SIM_ALGO_ROADMAP) return provide_roadmap(atlas, pool, profile, crew, err);
    SIM_TRY(provide_graph(atlas, pool, profile, err));
    if (!sim_algo_reads_table(algo)) return SIM_OK;
    return provide_table(atlas, pool, &atlas->charts[profile],
                         (sim_table_mode)(algo - SIM_ALGO_REGIONS), crew, err);
}
