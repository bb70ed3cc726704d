#include "nav/guide/navigator.h"

#include "base/hash.h"
#include "nav/graph/watershed.h"

#include <string.h>

void sim_navigator_init(sim_navigator *navigator, const sim_atlas *atlas, const sim_scene *scene,
                        const sim_threads *threads, uint32_t kit_count, sim_allocator allocator) {
    *navigator = (sim_navigator){.atlas = *atlas,
                                 .turnstile = {.allocator = allocator},
                                 .threads = threads,
                                 .kit_count = kit_count,
                                 .scene = scene};
    navigator->pool.allocator = sim_turnstile_allocator(&navigator->turnstile);
}

static void release_layer(const sim_navigator *navigator, sim_layer *layer) {
    if (!layer) return;
    for (uint32_t i = 0; layer->kits && i < navigator->kit_count; i++)
        sim_pool_release(&layer->kits[i].pool);
    sim_pool_release(&layer->pool);
}

void sim_navigator_release(sim_navigator *navigator) {
    for (uint32_t profile = 0; profile < SIM_MAX_PROFILES; profile++)
        for (uint32_t kind = 0; kind < SIM_LAYER_KINDS; kind++)
            release_layer(navigator, navigator->layers[profile][kind]);
    sim_pool_release(&navigator->pool);
}

void sim_navigator_block(sim_navigator *navigator, const sim_blocker *blockers, uint32_t count) {
    navigator->blockers = blockers;
    navigator->blocker_count = count;
    navigator->stamp = 0;
    for (uint32_t i = 0; i < count; i++)
        navigator->stamp = sim_hash(&blockers[i].key, sizeof blockers[i].key, navigator->stamp);
}

static sim_status fill_layer(sim_navigator *navigator, uint32_t profile, sim_layer_kind kind,
                             sim_layer *layer, sim_error *err) {
    sim_blocker *blockers = SIM_ALLOC(&layer->pool, sim_blocker, navigator->blocker_count);
    layer->kits = SIM_ALLOC(&layer->pool, sim_kit, navigator->kit_count);
    if (!blockers || !layer->kits) return sim_fail_memory(err);
    for (uint32_t i = 0; i < navigator->kit_count; i++) {
        layer->kits[i].pool.allocator = navigator->pool.allocator;
        layer->kits[i].way.pool = &layer->kits[i].pool;
    }
    for (uint32_t i = 0; i < navigator->blocker_count; i++) blockers[i] = navigator->blockers[i];
    layer->blockers = blockers;
    layer->blocker_count = navigator->blocker_count;
    layer->stamp = navigator->stamp;

    const sim_charts *charts = &navigator->atlas.charts[profile];
    const sim_layer *before = navigator->layers[profile][kind];
    if (kind != SIM_LAYER_MESH)
        return sim_layer_cut(layer, navigator, profile,
                             kind == SIM_LAYER_ROADMAP ? &charts->roadmap->graph : charts->graph,
                             err);
    return sim_layer_carve(layer, navigator, profile, before ? before : &(sim_layer){0}, err);
}

static sim_status renew_layer(sim_navigator *navigator, uint32_t profile, sim_layer_kind kind,
                              sim_error *err) {
    sim_pool pool = {.allocator = navigator->pool.allocator};
    sim_layer *layer = SIM_ALLOC(&pool, sim_layer, 1);
    if (!layer) return sim_fail_memory(err);
    layer->pool = pool;
    sim_status status = fill_layer(navigator, profile, kind, layer, err);
    release_layer(navigator, status == SIM_OK ? navigator->layers[profile][kind] : layer);
    if (status == SIM_OK) navigator->layers[profile][kind] = layer;
    return status;
}

static sim_status post_signs(sim_layer *layer, const sim_charts *charts, sim_error *err) {
    const sim_signposts *signposts = charts->signposts;
    if (layer->mesh != charts->mesh)
        SIM_TRY(sim_signposts_carry(&signposts, &layer->pool, layer->mesh, charts->mesh,
                                    charts->signposts, err));
    layer->signposts = signposts;
    return SIM_OK;
}

/* False if memory has run out. */
static bool pack_kit(sim_kit *kit, const sim_layer *layer, const sim_atlas *atlas, uint32_t profile,
                     sim_algo algo) {
    enum { USUAL_POINTS = 256 };
    sim_pool *pool = &kit->pool;
    pool->failed = false;
    if (!SIM_RESERVE(pool, kit->way.points, kit->way.capacity, USUAL_POINTS)) return false;
    if (!kit->horizon)
        kit->horizon = sim_horizon_create(pool, layer->mesh ? &layer->mesh->components
                                                            : &layer->graph->components);
    if (layer->graph && !kit->graph_searcher)
        kit->graph_searcher = sim_graph_searcher_create(pool, layer->graph);
    if (algo == SIM_ALGO_NAVMESH)
        kit->mesh_searcher = sim_mesh_searcher_create(pool, layer->mesh, layer->signposts);
    if (algo == SIM_ALGO_ANYANGLE) kit->anyangle = sim_anyangle_create(pool, layer->mesh);
    if (sim_algo_reads_table(algo)) {
        const sim_charts *charts = &atlas->charts[profile];
        uint32_t mode = algo - SIM_ALGO_REGIONS;
        kit->readers[mode] =
            sim_table_reader_create(pool, charts->tables[mode], charts->graph, atlas->regions);
    }
    return !pool->failed;
}

sim_status sim_navigator_prepare(sim_navigator *navigator, uint32_t profile, sim_algo algo,
                                 sim_error *err) {
    sim_layer_kind kind = sim_layer_kind_of(algo);
    sim_layer *layer = navigator->layers[profile][kind];
    bool current = layer && layer->stamp == navigator->stamp;
    if (current && layer->ready >> algo & 1) return SIM_OK;

    sim_crew crew = {.threads = navigator->threads};
    navigator->pool.failed = false; /* an earlier failure left nothing half made in use */
    SIM_TRY(sim_atlas_provide(&navigator->atlas, &navigator->pool, profile, algo, &crew, err));
    if (!current) SIM_TRY(renew_layer(navigator, profile, kind, err));
    layer = navigator->layers[profile][kind];
    if (algo == SIM_ALGO_NAVMESH && !layer->signposts)
        SIM_TRY(post_signs(layer, &navigator->atlas.charts[profile], err));
    for (uint32_t i = 0; i < navigator->kit_count; i++)
        if (!pack_kit(&layer->kits[i], layer, &navigator->atlas, profile, algo))
            return sim_fail_memory(err);
    if (navigator->serves_crowds && kind == SIM_LAYER_MARKERS && !sim_layer_expect_crowds(layer))
        return sim_fail_memory(err);
    layer->ready |= 1u << algo;
    return SIM_OK;
}

bool sim_layer_expect_crowds(sim_layer *layer) {
    if (!layer->watersheds) layer->watersheds = sim_watersheds_create(&layer->pool, layer->graph);
    return layer->watersheds != NULL;
}
