#include "nav/waymarkers.h"

#include "base/heap.h"
#include "nav/bake.h"

static const float USUAL_SPACING = 4;     /* m */
static const float USUAL_MARKERS = 25e4f; /* larger lands get a wider spacing */
static const float MAX_CELLS_A_SIDE = 2048;

static float land_area(const sim_terrain *terrain) {
    if (!terrain->heights) return 0;
    size_t samples = (size_t)terrain->columns * terrain->rows, dry = 0;
    for (size_t i = 0; i < samples; i++) dry += terrain->heights[i] > terrain->sea_level;
    return terrain->extent.x * terrain->extent.z * ((float)dry / (float)samples);
}

static void lay_out_cells(sim_waymarkers *markers, float spacing) {
    const sim_scene *scene = markers->scene;
    sim_xz span = sim_xz_advance(scene->high, scene->low, -1);
    if (spacing == 0)
        spacing = sim_max(USUAL_SPACING, sqrtf(land_area(&scene->terrain) / USUAL_MARKERS));
    markers->spacing = sim_max(spacing, sim_max(span.x, span.z) / MAX_CELLS_A_SIDE);
    markers->origin = scene->low;
    markers->columns = (uint32_t)(span.x / markers->spacing) + 1;
    markers->rows = (uint32_t)(span.z / markers->spacing) + 1;
}

sim_profile sim_bake_bulk(const sim_waymarkers *markers) {
    sim_profile bulk = {0};
    for (uint32_t i = 0; i < markers->profile_count; i++) {
        bulk.radius = sim_max(bulk.radius, markers->profiles[i].radius);
        bulk.height = sim_max(bulk.height, markers->profiles[i].height);
        bulk.step = sim_max(bulk.step, markers->profiles[i].step);
        bulk.gradient = sim_max(bulk.gradient, markers->profiles[i].gradient);
    }
    return bulk;
}

sim_status sim_waymarkers_build(sim_waymarkers *markers, sim_pool *pool, const sim_scene *scene,
                                const sim_profile *profiles, uint32_t profile_count, float spacing,
                                const sim_threads *threads, sim_error *err) {
    *markers = (sim_waymarkers){.scene = scene, .profile_count = profile_count};
    for (uint32_t i = 0; i < profile_count; i++) markers->profiles[i] = profiles[i];
    lay_out_cells(markers, spacing);
    sim_pool scratch = {.allocator = pool->allocator};
    sim_status status = sim_bake_markers(markers, pool, &scratch, threads, err);
    if (status == SIM_OK) status = sim_bake_links(markers, pool, &scratch, threads, err);
    if (status == SIM_OK) status = sim_bake_regions(markers, pool, &scratch, err);
    sim_pool_release(&scratch);
    return status;
}

uint32_t sim_waymarkers_around(const sim_waymarkers *markers, sim_xz at,
                               sim_marker_range ranges[3]) {
    uint32_t column = sim_waymarkers_column(markers, at.x), row = sim_waymarkers_row(markers, at.z);
    uint32_t first = column - (column > 0), past = sim_min_u32(column + 2, markers->columns);
    uint32_t count = 0;
    for (uint32_t z = row - (row > 0); z < sim_min_u32(row + 2, markers->rows); z++) {
        const uint32_t *start = markers->cell_start + (size_t)z * markers->columns;
        ranges[count++] = (sim_marker_range){start[first], start[past]};
    }
    return count;
}

uint32_t sim_waymarkers_anchor(const sim_waymarkers *markers, uint32_t profile, sim_vec3 at,
                               float within) {
    const uint32_t *regions = markers->regions[profile];
    uint64_t nearest[9 * SIM_MAX_CELL_MARKERS];
    size_t count = 0;
    sim_marker_range ranges[3];
    for (uint32_t row = sim_waymarkers_around(markers, sim_xz_of(at), ranges); row-- > 0;)
        for (uint32_t i = ranges[row].begin; i < ranges[row].end; i++)
            if (regions[i] != SIM_NO_MARKER)
                sim_heap_push(nearest, &count,
                              sim_float_key(sim_vec3_distance2(at, markers->at[i]), i));

    uint32_t best = SIM_NO_MARKER, best_region = SIM_NO_MARKER;
    while (count > 0 && best_region > 0) {
        uint32_t marker = (uint32_t)sim_heap_pop(nearest, &count);
        if (regions[marker] < best_region &&
            sim_mover_reaches(markers->scene, &markers->profiles[profile], markers->at[marker], at,
                              within)) {
            best = marker;
            best_region = regions[marker];
        }
    }
    return best;
}

uint32_t sim_waymarkers_region(const sim_waymarkers *markers, uint32_t profile, sim_vec3 at,
                               float within) {
    uint32_t anchor = sim_waymarkers_anchor(markers, profile, at, within);
    return anchor == SIM_NO_MARKER ? SIM_NO_MARKER : markers->regions[profile][anchor];
}
