/* Bakes a level's navigation into its cache file. */
#include "base/denormals.h"
#include "base/sized.h"
#include "io/scenario/load.h"
#include "nav/guide/cache.h"
#include "world/charting.h"

#include <islesim/bake.h>

typedef struct baking {
    sim_bake_def def;
    sim_level *level;
    sim_crew crew;
    const char *what, *species; /* being baked */
    sim_error *err;
} baking;

void sim_bake_def_init(sim_bake_def *def, size_t size, const sim_level_def *level) {
    sim_sized_init(def, size, &(sim_bake_def){.size = sizeof(sim_bake_def), .level = level});
}

static void show_progress(float share, void *user) {
    const baking *work = user;
    if (work->def.progress) work->def.progress(work->what, work->species, share, work->def.user);
}

static void begin_part(baking *work, const char *what, const char *species) {
    work->what = what;
    work->species = species;
    show_progress(0, work);
}

static void end_part(baking *work, sim_baked part) {
    show_progress(1, work);
    part.size = sizeof part;
    part.what = work->what;
    part.species = work->species;
    if (work->def.baked) work->def.baked(&part, work->def.user);
}

static sim_status bake_markers(baking *work) {
    sim_atlas *atlas = &work->level->atlas;
    sim_pool *pool = &work->level->pool;
    begin_part(work, "waymarkers", NULL);
    SIM_TRY(sim_atlas_mark(atlas, pool, &work->crew, work->err));
    sim_baked part = {.nodes = atlas->markers->count, .regions = atlas->regions->count};
    SIM_TRY(sim_cache_size_of_markers(atlas, pool->allocator, &part.bytes, work->err));
    end_part(work, part);
    return SIM_OK;
}

static sim_status bake_chart(baking *work, uint32_t species, sim_algo algo) {
    sim_atlas *atlas = &work->level->atlas;
    sim_pool *pool = &work->level->pool;
    uint32_t profile = work->level->catalog.traits[species].nav_profile;
    if (sim_atlas_has(atlas, profile, algo)) return SIM_OK;
    begin_part(work, sim_algo_names[algo], work->level->blueprint.species[species].name);
    SIM_TRY(sim_atlas_provide(atlas, pool, profile, algo, &work->crew, work->err));

    const sim_charts *charts = &atlas->charts[profile];
    sim_baked part = {0};
    SIM_TRY(sim_cache_size_of(atlas, profile, algo, pool->allocator, &part.bytes, work->err));
    part.nodes = algo == SIM_ALGO_NAVMESH   ? charts->mesh->polygon_count
                 : algo == SIM_ALGO_ROADMAP ? charts->roadmap->graph.count
                                            : charts->graph->count;
    if (algo == SIM_ALGO_REGIONS || algo == SIM_ALGO_BORDERS) part.regions = atlas->regions->count;
    if (algo == SIM_ALGO_REGIONS) {
        sim_detours detours;
        SIM_TRY(sim_table_detours(charts->tables[SIM_TABLE_REGIONS], charts->graph, atlas->regions,
                                  pool->allocator, &detours, work->err));
        part.mean_detour = detours.mean;
        part.worst_detour = detours.worst;
    }
    end_part(work, part);
    return SIM_OK;
}

/* Both searches of a navmesh share one part. */
static uint32_t part_bit(sim_algo algo) {
    return 1u << (algo == SIM_ALGO_ANYANGLE ? SIM_ALGO_NAVMESH : algo);
}

static sim_status read_parts(const sim_bake_def *def, uint32_t *parts, sim_error *err) {
    *parts = def->algos ? 0
                        : part_bit(SIM_ALGO_REGIONS) | part_bit(SIM_ALGO_BORDERS) |
                              part_bit(SIM_ALGO_NAVMESH);
    for (size_t i = 0; def->algos && i < def->algo_count; i++) {
        sim_algo algo = SIM_ALGO_ASTAR;
        SIM_TRY(sim_algo_named(def->algos[i], &algo, err));
        *parts |= part_bit(algo);
    }
    return SIM_OK;
}

static sim_status bake_all(baking *work, uint32_t parts) {
    const sim_level *level = work->level;
    const sim_blueprint *plan = &level->blueprint;
    sim_species_set walkers = sim_level_walkers_in_play(level);
    if (work->def.species) {
        uint32_t named = 0;
        SIM_TRY(sim_catalog_find(&level->catalog, work->def.species, &named, work->err));
        if (level->catalog.traits[named].nav_profile != SIM_NONE)
            walkers |= (sim_species_set)1 << named;
    }
    SIM_TRY(bake_markers(work));
    /* All pairs come first, as they alone may be refused. */
    static const sim_algo order[] = {SIM_ALGO_TABLE, SIM_ALGO_REGIONS, SIM_ALGO_BORDERS,
                                     SIM_ALGO_ROADMAP, SIM_ALGO_NAVMESH};
    for (size_t i = 0; i < SIM_COUNT(order); i++)
        for (uint32_t species = 0; species < plan->species_count; species++)
            if (sim_species_in(walkers, species) &&
                (parts | part_bit(plan->species[species].navigation.algo)) & part_bit(order[i]))
                SIM_TRY(bake_chart(work, species, order[i]));
    return SIM_OK;
}

static sim_status bake_and_save(baking *work, const char *path, uint32_t parts) {
    sim_pool *pool = &work->level->pool;
    sim_bytes bytes;
    SIM_TRY(sim_level_read_charts(work->level, (sim_bytes){0}, work->err));
    SIM_TRY(bake_all(work, parts));
    SIM_TRY(sim_cache_save(&work->level->atlas, pool, &bytes, work->err));
    return sim_os_replace_whole(pool, path, bytes, work->err);
}

sim_status sim_bake(const sim_bake_def *def, sim_cache_state *found, sim_error *err) {
    SIM_KEEP_DENORMALS;
    baking work = {.def = {.size = sizeof work.def}, .err = err};
    SIM_TRY(sim_sized_read(&work.def, def, "sim_bake_def", err));
    sim_level_def level_def = {.size = sizeof level_def};
    SIM_TRY(sim_sized_read(&level_def, work.def.level, "sim_level_def", err));
    if (!level_def.cache)
        return sim_fail(err, SIM_ERR_INVALID, "a bake needs a level def that names its `cache`");
    uint32_t parts;
    SIM_TRY(read_parts(&work.def, &parts, err));
    SIM_TRY(sim_threads_resolve(&level_def.threads, err));
    SIM_TRY(sim_level_create_uncharted(&level_def, &work.level, err));
    if (found) *found = work.level->cache;
    work.crew = (sim_crew){&level_def.threads, show_progress, &work};
    sim_status status = work.def.check_only ? SIM_OK : bake_and_save(&work, level_def.cache, parts);
    sim_level_destroy(work.level);
    return status;
}
