#include "nav/markers/bake.h"

static const float USUAL_SPACING = 4;     /* m */
static const float USUAL_MARKERS = 25e4f; /* larger lands get a wider spacing */

static float land_area(const sim_terrain *terrain) {
    if (!terrain->heights) return 0;
    size_t samples = (size_t)terrain->columns * terrain->rows, dry = 0;
    for (size_t i = 0; i < samples; i++) dry += terrain->heights[i] > terrain->sea_level;
    return terrain->extent.x * terrain->extent.z * ((float)dry / (float)samples);
}

void sim_bake_lay_out_cells(sim_waymarkers *markers, float spacing) {
    const sim_scene *scene = markers->scene;
    sim_xz span = sim_xz_advance(scene->high, scene->low, -1);
    if (spacing == 0)
        spacing = sim_max(USUAL_SPACING, sqrtf(land_area(&scene->terrain) / USUAL_MARKERS));
    markers->spacing = sim_max(spacing, sim_max(span.x, span.z) / SIM_MAX_MARKER_SIDE);
    markers->origin = scene->low;
    markers->columns = (uint32_t)(span.x / markers->spacing) + 1;
    markers->rows = (uint32_t)(span.z / markers->spacing) + 1;
}

sim_status sim_waymarkers_check_spacing(const sim_scene *scene, const sim_marker_plan *plan,
                                        const char *file, sim_error *err) {
    if (!plan->generate || plan->spacing == 0) return SIM_OK;
    sim_xz span = sim_xz_advance(scene->high, scene->low, -1);
    float least = sim_max(sim_max(span.x, span.z) / SIM_MAX_MARKER_SIDE,
                          sqrtf(land_area(&scene->terrain) / SIM_MAX_MARKER_CELLS));
    if (plan->spacing >= least) return SIM_OK;
    sim_error_set(err, SIM_ERR_INVALID, file, 0, 0, "navigation.spacing",
                  "expected at least %g m, got %g: waymarkers take at most %d cells of land, and "
                  "%d along a side",
                  -floor(-100.0 * least) / 100, (double)plan->spacing, SIM_MAX_MARKER_CELLS,
                  SIM_MAX_MARKER_SIDE);
    return SIM_ERR_INVALID;
}

static sim_profile bulk_of(const sim_waymarkers *markers) {
    sim_profile bulk = {0};
    for (uint32_t i = 0; i < markers->profile_count; i++) {
        bulk.radius = sim_max(bulk.radius, markers->profiles[i].radius);
        bulk.height = sim_max(bulk.height, markers->profiles[i].height);
        bulk.step = sim_max(bulk.step, markers->profiles[i].step);
        bulk.gradient = sim_max(bulk.gradient, markers->profiles[i].gradient);
    }
    return bulk;
}

static void compare_profiles(sim_baking *bake) {
    const sim_waymarkers *markers = bake->markers;
    for (uint32_t i = 0; i < markers->profile_count; i++) {
        const sim_profile *own = &markers->profiles[i];
        uint32_t rank = 0;
        for (uint32_t j = 0; j < markers->profile_count; j++) {
            const sim_profile *other = &markers->profiles[j];
            rank += other->radius < own->radius || (other->radius == own->radius && j < i);
            bake->outdone[i] |=
                (uint64_t)(own->radius <= other->radius && own->height <= other->height &&
                           own->step >= other->step && own->gradient >= other->gradient)
                << j;
        }
        bake->narrowest_first[rank] = (uint8_t)i;
    }
}

sim_status sim_waymarkers_build(sim_waymarkers *markers, sim_pool *pool, const sim_scene *scene,
                                const sim_profile *profiles, uint32_t profile_count,
                                const sim_marker_plan *plan, const sim_threads *threads,
                                sim_error *err) {
    static sim_status (*const stages[])(sim_baking *) = {
        sim_bake_markers,       sim_bake_standers,   sim_bake_generated_trials,
        sim_bake_placed_trials, sim_bake_borders,    sim_bake_jumps,
        sim_bake_links,         sim_bake_components, sim_bake_tags};
    *markers = (sim_waymarkers){.scene = scene,
                                .plan = plan,
                                .profile_count = profile_count,
                                .placed_count = plan->placed_count};
    for (uint32_t i = 0; i < profile_count; i++) markers->profiles[i] = profiles[i];
    sim_bake_lay_out_cells(markers, plan->spacing);
    sim_pool scratch = {.allocator = pool->allocator};
    sim_baking bake = {markers, pool, &scratch, threads, err, .bulk = bulk_of(markers)};
    compare_profiles(&bake);
    sim_status status = SIM_OK;
    for (size_t i = 0; i < SIM_COUNT(stages) && status == SIM_OK; i++) status = stages[i](&bake);
    sim_pool_release(&scratch);
    return status;
}
