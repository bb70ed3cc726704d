/* The public questions about a level. */
#include "base/sized.h"
#include "world/level.h"

void sim_level_describe(const sim_level *level, sim_level_info *info) {
    const sim_blueprint *plan = &level->blueprint;
    const sim_terrain *terrain = &plan->terrain;
    bool has_sea = terrain->heights && terrain->sea_level != SIM_NO_SEA;
    sim_level_info full = {
        .size = sizeof full,
        .light = plan->light,
        .resolved = plan->resolved,
        .seed = plan->seed,
        .ticks = plan->ticks,
        .tick_rate = plan->tick_rate,
        .has_terrain = terrain->heights != NULL,
        .has_sea = has_sea,
        .extent_x = terrain->extent.x,
        .extent_z = terrain->extent.z,
        .columns = terrain->columns,
        .rows = terrain->rows,
        .sea_level = has_sea ? terrain->sea_level : 0,
        .prop_count = plan->prop_count,
        .bridge_count = plan->bridge_count,
        .waymarker_count = level->atlas.markers->count,
        .cache = level->cache,
    };
    sim_sized_write(info, &full);
}

static sim_status find_surface(const sim_scene *scene, sim_xz at, const float *y,
                               sim_surface *surface, sim_error *err) {
    if (!isfinite(at.x) || !isfinite(at.z) || (y && !isfinite(*y)))
        return sim_fail(err, SIM_ERR_INVALID, "expected a finite position");
    if (y) {
        if (sim_surface_below(scene, at, *y + SIM_MOVER_SKIN, surface)) return SIM_OK;
        return sim_fail(err, SIM_ERR_INVALID, "there is no surface at or below that point");
    }
    if (!scene->terrain.heights) return sim_fail(err, SIM_ERR_INVALID, "the level has no terrain");
    if (!sim_terrain_covers(&scene->terrain, at))
        return sim_fail(err, SIM_ERR_INVALID,
                        "%g, %g is off the terrain, which covers 0 to %g by 0 to %g m",
                        (double)at.x, (double)at.z, (double)scene->terrain.extent.x,
                        (double)scene->terrain.extent.z);
    *surface = sim_terrain_surface(&scene->terrain, at);
    return SIM_OK;
}

sim_status sim_level_probe(const sim_level *level, sim_vec3 at, bool on_terrain, sim_probe *probe,
                           sim_error *err) {
    SIM_TRY(sim_sized_check(probe, "sim_probe", err));
    sim_surface surface;
    SIM_TRY(find_surface(&level->scene, sim_xz_of(at), on_terrain ? NULL : &at.y, &surface, err));
    sim_probe full = {.size = sizeof full,
                      .height = surface.height,
                      .slope = sim_atan2(sim_xz_length(surface.gradient), 1),
                      .sea = surface.height <= level->scene.terrain.sea_level,
                      .region = -1,
                      .component = -1};
    sim_stance stance;
    full.walkable = level->largest_walker != SIM_NONE &&
                    sim_mover_stand(&level->scene, &level->catalog.profiles[level->largest_walker],
                                    (sim_vec3){at.x, surface.height, at.z}, &stance);
    uint32_t marker = full.walkable ? sim_waymarkers_anchor(level->atlas.markers,
                                                            level->largest_walker, stance.at, 0)
                                    : SIM_NO_MARKER;
    if (marker != SIM_NO_MARKER) {
        const sim_marker_plan *plan = &level->blueprint.marker_plan;
        uint32_t given = sim_rectangle_at(plan->regions, plan->region_count, sim_xz_of(at));
        full.region =
            (int32_t)(given < plan->region_count ? given : level->atlas.regions->of[marker]);
        full.component = (int32_t)level->atlas.markers->components[level->largest_walker][marker];
    }
    sim_sized_write(probe, &full);
    return SIM_OK;
}
