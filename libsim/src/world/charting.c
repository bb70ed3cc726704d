#include "world/charting.h"

#include "nav/guide/cache.h"
#include "nav/import/import.h"

#include <stdio.h>
#include <string.h>

static sim_species_set offspring_of(const sim_blueprint *plan, const sim_species *species) {
    if (species->brain == SIM_NONE) return 0;
    sim_species_set named = 0;
    for (const sim_call *call = plan->brains[species->brain].calls; call; call = call->next)
        for (uint32_t i = 0; i < SIM_MAX_PARAMETERS; i++)
            if (call->word->parameters[i].type == SIM_PARAMETER_SPECIES &&
                call->arguments[i].index != SIM_NONE)
                named |= (sim_species_set)1 << call->arguments[i].index;
    return named;
}

sim_species_set sim_level_walkers_in_play(const sim_level *level) {
    const sim_blueprint *plan = &level->blueprint;
    sim_species_set in_play = 0, seen = 0, walkers = 0;
    for (uint32_t i = 0; i < plan->group_count; i++)
        in_play |= (sim_species_set)1 << plan->groups[i].species;
    while (in_play != seen) {
        uint32_t species = (uint32_t)__builtin_ctzll(in_play & ~seen);
        sim_species_set bit = (sim_species_set)1 << species;
        seen |= bit;
        in_play |= offspring_of(plan, &plan->species[species]);
        if (level->catalog.traits[species].nav_profile != SIM_NONE &&
            plan->species[species].brain != SIM_NONE)
            walkers |= bit;
    }
    return walkers;
}

sim_status sim_level_read_charts(sim_level *level, sim_bytes cache, sim_error *err) {
    const sim_blueprint *plan = &level->blueprint;
    level->atlas = (sim_atlas){.scene = &level->open_scene,
                               .profiles = level->catalog.profiles,
                               .profile_count = level->catalog.profile_count,
                               .marker_plan = &plan->marker_plan,
                               .drawn_mesh = plan->navmesh,
                               .plan = plan->chart_plan,
                               .seconds = 1 / (float)plan->tick_rate};
    SIM_TRY(sim_cache_load(&level->atlas, &level->pool, cache, &level->cache, err));
    sim_species_set walkers = sim_level_walkers_in_play(level);
    for (uint32_t i = 0; i < plan->species_count && level->cache == SIM_CACHE_CURRENT; i++)
        if (sim_species_in(walkers, i) &&
            !sim_atlas_has(&level->atlas, level->catalog.traits[i].nav_profile,
                           plan->species[i].navigation.algo))
            level->cache = SIM_CACHE_STALE;
    return SIM_OK;
}

static sim_status chart_species(sim_level *level, uint32_t species, const sim_crew *crew,
                                sim_error *err) {
    const sim_species *kind = &level->blueprint.species[species];
    sim_status status =
        sim_atlas_provide(&level->atlas, &level->pool, level->catalog.traits[species].nav_profile,
                          kind->navigation.algo, crew, err);
    if (status == SIM_ERR_INVALID && err && !err->json_path[0]) {
        snprintf(err->file, sizeof err->file, "%s", level->blueprint.file);
        snprintf(err->json_path, sizeof err->json_path, "species.%s.navigation", kind->name);
    }
    return status;
}

static void audit_drawn_meshes(const sim_level *level, const sim_warner *warner) {
    uint64_t audited = 0;
    for (uint32_t i = 0; i < level->blueprint.species_count; i++) {
        const sim_species *species = &level->blueprint.species[i];
        uint32_t profile = level->catalog.traits[i].nav_profile;
        if (!sim_species_in(sim_level_walkers_in_play(level), i) ||
            !sim_algo_walks_mesh(species->navigation.algo) || audited >> profile & 1)
            continue;
        audited |= (uint64_t)1 << profile;
        sim_mesh_recipe recipe = sim_atlas_recipe(&level->atlas, &level->open_scene, profile);
        sim_vec3 at;
        const char *reason;
        uint32_t faults =
            sim_navmesh_audit(level->atlas.charts[profile].mesh, &recipe, &at, &reason);
        if (faults > 0)
            sim_warn(warner, level->blueprint.file, "navigation.mesh",
                     "allows more than \"%s\" can walk, in %u of its polygons: at %.2f, %.2f, %.2f "
                     "it %s",
                     species->name, faults, (double)at.x, (double)at.y, (double)at.z, reason);
    }
}

sim_status sim_level_chart(sim_level *level, const sim_threads *threads, const sim_warner *warner,
                           sim_error *err) {
    sim_crew crew = {.threads = threads};
    SIM_TRY(sim_atlas_mark(&level->atlas, &level->pool, &crew, err));
    sim_species_set walkers = sim_level_walkers_in_play(level);
    for (uint32_t i = 0; i < level->blueprint.species_count; i++) {
        /* A table that is too large is refused now, and not when a host spawns its first reader. */
        bool refused = level->blueprint.species[i].navigation.algo == SIM_ALGO_TABLE &&
                       level->atlas.markers->count > SIM_MAX_TABLE_NODES &&
                       level->catalog.traits[i].nav_profile != SIM_NONE;
        if (sim_species_in(walkers, i) || refused) SIM_TRY(chart_species(level, i, &crew, err));
    }
    if (level->atlas.drawn_mesh) audit_drawn_meshes(level, warner);
    return SIM_OK;
}

sim_status sim_algo_named(const char *name, sim_algo *algo, sim_error *err) {
    for (uint32_t i = 0; name && sim_algo_names[i]; i++) {
        if (strcmp(name, sim_algo_names[i]) != 0) continue;
        *algo = (sim_algo)i;
        return SIM_OK;
    }
    return sim_fail(err, SIM_ERR_INVALID,
                    "there is no algorithm \"%s\": expected astar, weighted, dijkstra, bfs, dfs, "
                    "regions, borders, table, roadmap, navmesh or anyangle",
                    name ? name : "");
}
