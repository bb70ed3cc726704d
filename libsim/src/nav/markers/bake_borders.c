/* Where two given regions have boundary markers on their border, drops their other links. */
#include "nav/markers/bake.h"
#include "nav/tables/regions.h"

static const float AS_NEAR = 0.5f; /* m; a marker at a corner is on both borders */

static float distance_to(const sim_rectangle *rectangle, sim_xz at) {
    return sim_xz_length((sim_xz){at.x - sim_clamp(at.x, rectangle->low.x, rectangle->high.x),
                                  at.z - sim_clamp(at.z, rectangle->low.z, rectangle->high.z)});
}

/* A boundary marker is on the border with the region that is nearest to it, apart from its own. */
static bool guards(const sim_waymarkers *markers, uint32_t marker, uint32_t own, uint32_t other) {
    const sim_placed_marker *placed = sim_waymarkers_placed(markers, marker);
    if (!placed || !placed->boundary) return false;
    const sim_marker_plan *plan = markers->plan;
    sim_xz at = sim_xz_of(markers->at[marker]);
    float distance = distance_to(&plan->regions[other], at);
    for (uint32_t i = 0; i < plan->region_count; i++)
        if (i != own && distance_to(&plan->regions[i], at) + AS_NEAR < distance) return false;
    return true;
}

sim_status sim_bake_borders(sim_baking *bake) {
    const sim_waymarkers *markers = bake->markers;
    const sim_marker_plan *plan = markers->plan;
    uint32_t regions = plan->region_count;
    if (regions < 2 || plan->placed_count == 0) return SIM_OK;
    uint32_t *region_of = SIM_ALLOC(bake->scratch, uint32_t, markers->count);
    bool *guarded = SIM_ALLOC(bake->scratch, bool, (size_t)regions *regions);
    if (!region_of || !guarded) return sim_fail_memory(bake->err);
    for (uint32_t i = 0; i < markers->count; i++)
        region_of[i] = sim_rectangle_at(plan->regions, regions, sim_xz_of(markers->at[i]));
    for (int pass = 0; pass < 2; pass++) { /* finds the guarded borders, then closes them */
        for (size_t i = 0; i < bake->trial_count; i++) {
            sim_trial *trial = &bake->trials[i];
            uint32_t a = region_of[trial->from], b = region_of[trial->to];
            if (a == b || a == regions || b == regions || !trial->profiles) continue;
            bool *border = &guarded[sim_min_u32(a, b) * regions + sim_max_u32(a, b)];
            if (guards(markers, trial->from, a, b) || guards(markers, trial->to, b, a))
                *border = true;
            else if (pass == 1 && *border)
                trial->profiles = 0;
        }
    }
    return SIM_OK;
}
