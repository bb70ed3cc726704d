#include "space/scene.h"

#include "space/grades.h"

enum { MAX_GRID_SIDE = 1024, MAX_ENTRIES = 1 << 27 };
static const float SMALLEST_CELL = 2; /* m */

/* Counts the solid in `cursor` for each cell that it comes near, and lists it if `entries` is set.
 */
static size_t enter_solid(const sim_scene *scene, uint32_t index, float margin, uint32_t *cursor,
                          uint32_t *entries) {
    const sim_solid *solid = &scene->solids[index];
    if (solid->passes & SIM_AGENCY_WALKING) return 0;
    sim_bounds bounds = sim_solid_bounds(solid);
    float scale = scene->cells_per_metre, cell = 1 / scale;
    sim_xz origin = scene->grid_origin;
    uint32_t x0 = sim_cell_index((bounds.low.x - margin - origin.x) * scale, scene->columns);
    uint32_t x1 = sim_cell_index((bounds.high.x + margin - origin.x) * scale, scene->columns);
    uint32_t z0 = sim_cell_index((bounds.low.z - margin - origin.z) * scale, scene->rows);
    uint32_t z1 = sim_cell_index((bounds.high.z + margin - origin.z) * scale, scene->rows);
    size_t entered = 0;
    for (uint32_t z = z0; z <= z1; z++) {
        for (uint32_t x = x0; x <= x1; x++) {
            sim_xz middle =
                sim_xz_advance(origin, (sim_xz){(float)x + 0.5f, (float)z + 0.5f}, cell);
            float distance = sim_solid_footprint(solid, middle, -FLT_MAX, FLT_MAX).distance;
            if (distance > margin + 0.71f * cell) continue; /* half a diagonal */
            uint32_t place = cursor[(size_t)z * scene->columns + x]++;
            if (entries) entries[place] = index;
            entered++;
        }
    }
    return entered;
}

static sim_status build_tree(sim_scene *scene, sim_pool *pool, sim_error *err) {
    sim_bounds *bounds = SIM_ALLOC(pool, sim_bounds, scene->solid_count);
    if (!bounds) return sim_fail_memory(err);
    for (uint32_t i = 0; i < scene->solid_count; i++)
        bounds[i] = sim_solid_bounds(&scene->solids[i]);
    bool built = sim_bvh_build(&scene->tree, pool, bounds, scene->solid_count);
    sim_pool_free(pool, bounds);
    return built ? SIM_OK : sim_fail_memory(err);
}

sim_status sim_scene_build(sim_scene *scene, sim_pool *pool, const sim_terrain *terrain,
                           const sim_solid *solids, uint32_t solid_count, float margin,
                           sim_error *err) {
    sim_bounds all = sim_solids_bounds(solids, solid_count);
    sim_xz span = sim_xz_between(all.low, all.high);
    float cell = sim_max(SMALLEST_CELL, sim_max(span.x, span.z) / MAX_GRID_SIDE);
    float border = margin + cell; /* the outer cells stay empty, and stand for all beyond them */
    *scene = (sim_scene){
        .terrain = *terrain,
        .solids = solids,
        .solid_count = solid_count,
        .low = terrain->heights ? (sim_xz){0, 0} : sim_xz_of(all.low),
        .high = terrain->heights ? terrain->extent : sim_xz_of(all.high),
        .margin = margin,
        .grid_origin = {all.low.x - border, all.low.z - border},
        .cells_per_metre = 1 / cell,
        .columns = (uint32_t)((span.x + 2 * border) / cell) + 1,
        .rows = (uint32_t)((span.z + 2 * border) / cell) + 1,
    };
    if (!terrain->grades && !sim_terrain_grade(&scene->terrain, pool)) return sim_fail_memory(err);
    size_t cells = (size_t)scene->columns * scene->rows, total = 0;
    uint32_t *start = SIM_ALLOC(pool, uint32_t, cells + 2);
    if (!start) return sim_fail_memory(err);
    for (uint32_t i = 0; i < solid_count; i++) {
        total += enter_solid(scene, i, margin, start + 2, NULL);
        if (total > MAX_ENTRIES)
            return sim_fail(err, SIM_ERR_INVALID, "too many large props lie on top of each other");
    }
    for (size_t i = 0; i < cells; i++) start[i + 2] += start[i + 1];
    uint32_t *entries = SIM_ALLOC(pool, uint32_t, total);
    if (!entries) return sim_fail_memory(err);
    for (uint32_t i = 0; i < solid_count; i++) enter_solid(scene, i, margin, start + 1, entries);
    scene->cell_start = start;
    scene->cell_solids = entries;
    return build_tree(scene, pool, err);
}
