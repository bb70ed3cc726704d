#include "space/rays.h"

#include "space/ground_rays.h"
#include "space/solid_rays.h"

struct sim_rays {
    sim_ground_rays ground; /* zero without a terrain */
    sim_solid_rays solids;  /* zero without solids */
    sim_simd best;
};

sim_status sim_rays_build(const sim_rays **out, sim_pool *pool, const sim_scene *scene,
                          sim_error *err) {
    sim_rays *rays = SIM_ALLOC(pool, sim_rays, 1);
    if (!rays) return sim_fail_memory(err);
    rays->best = sim_simd_best();
    if (scene->terrain.heights)
        SIM_TRY(sim_ground_rays_build(&rays->ground, pool, &scene->terrain, err));
    if (scene->solid_count)
        SIM_TRY(sim_solid_rays_build(&rays->solids, pool, scene->solids, scene->solid_count, err));
    *out = rays;
    return SIM_OK;
}

/* The cheapest test comes first, and each spares the next some segments. */
void sim_rays_blocked(const sim_rays *rays, sim_simd simd, sim_filter filter,
                      const sim_segment *segments, uint32_t count, uint8_t *blocked) {
    sim_ground_screen_fn *screen = SIM_KERNEL_FOR(simd, sim_ground_screen);
    sim_ground_settle_fn *settle = SIM_KERNEL_FOR(simd, sim_ground_settle);
    sim_solids_blocked_fn *by_solids = SIM_KERNEL_FOR(simd, sim_solids_blocked);
    for (uint32_t done = 0, size; done < count; done += size) {
        size = sim_min_u32(count - done, SIM_RAY_GROUP);
        sim_ground_batch batch;
        uint64_t bits = 0;
        if (rays->ground.tiles) bits = screen(&rays->ground, segments + done, size, &batch);
        if (rays->solids.solids)
            bits = by_solids(&rays->solids, &filter, segments + done, size, bits);
        if (rays->ground.tiles) bits = settle(&rays->ground, &batch, bits);
        for (uint32_t i = 0; i < size; i++) blocked[done + i] = bits >> i & 1;
    }
}

bool sim_rays_first_hit(const sim_rays *rays, sim_filter filter, sim_segment segment,
                        sim_ray_hit *hit) {
    sim_ray_hit first = {.fraction = 2, .solid = SIM_HIT_TERRAIN}; /* beyond the end */
    if (rays->ground.tiles)
        SIM_KERNEL_FOR(rays->best, sim_ground_cast)(&rays->ground, segment, &first.fraction);
    if (rays->solids.solids)
        SIM_KERNEL_FOR(rays->best, sim_solids_cast)(&rays->solids, &filter, segment, &first);
    if (first.fraction > 1) return false;
    *hit = first;
    return true;
}
