#include "space/rays.h"

#include "space/ground_rays.h"
#include "space/ray_tap.h"
#include "space/solid_rays.h"

#include <string.h>

enum { VIEWS = 4 }; /* of one scene, in the order of sim_rays_only */

struct sim_rays {
    sim_ground_rays ground; /* zero without a terrain */
    sim_solid_rays solids;  /* zero without solids */
    sim_simd best;
    uint32_t stopped;    /* the agencies that any solid stops */
    sim_ray_tap_fn *tap; /* or NULL */
    void *tap_user;
};

sim_status sim_rays_build(const sim_rays **out, sim_pool *pool, const sim_scene *scene,
                          sim_error *err) {
    sim_rays bare = {0};
    if (scene->terrain.heights)
        SIM_TRY(sim_ground_rays_build(&bare.ground, pool, &scene->terrain, err));
    return sim_rays_build_on(out, pool, &bare, scene, err);
}

sim_status sim_rays_build_on(const sim_rays **out, sim_pool *pool, const sim_rays *ground,
                             const sim_scene *scene, sim_error *err) {
    sim_rays *rays = SIM_ALLOC(pool, sim_rays, VIEWS);
    if (!rays) return sim_fail_memory(err);
    rays->best = sim_simd_best();
    rays->ground = ground->ground;
    if (scene->solid_count)
        SIM_TRY(sim_solid_rays_build(&rays->solids, pool, scene->solids, scene->solid_count, err));
    for (uint32_t i = 0; i < scene->solid_count; i++) rays->stopped |= ~scene->solids[i].passes;
    rays[1] = rays[2] = rays[0];
    rays[1].ground = rays[3].ground;
    rays[2].solids = rays[3].solids;
    *out = rays;
    return SIM_OK;
}

const sim_rays *sim_rays_only(const sim_rays *rays, bool terrain, bool solids) {
    return &rays[(terrain ? 0 : 1) + (solids ? 0 : 2)];
}

const sim_rays *sim_rays_tapped(const sim_rays *rays, sim_pool *pool, sim_ray_tap_fn *tap,
                                void *user) {
    sim_rays *copy = SIM_ALLOC(pool, sim_rays, VIEWS);
    for (int i = 0; copy && i < VIEWS; i++) {
        copy[i] = rays[i];
        copy[i].tap = tap;
        copy[i].tap_user = user;
    }
    return copy;
}

/* Solids come first, as they cost less and spare the ground some segments. */
void sim_rays_blocked(const sim_rays *rays, sim_simd simd, sim_filter filter,
                      const sim_segment *segments, uint32_t count, uint8_t *blocked) {
    sim_solids_blocked_fn *by_solids = SIM_KERNEL_FOR(simd, sim_solids_blocked);
    sim_ground_blocked_fn *by_ground = SIM_KERNEL_FOR(simd, sim_ground_blocked);
    for (uint32_t done = 0, size; done < count; done += size) {
        size = sim_min_u32(count - done, SIM_RAY_GROUP);
        memset(blocked + done, 0, size);
        if (rays->solids.solids)
            by_solids(&rays->solids, &filter, segments + done, size, blocked + done);
        if (rays->ground.tiling.tiles)
            by_ground(&rays->ground, segments + done, size, count - done - size, blocked + done);
    }
    if (rays->tap) rays->tap(segments, blocked, count, rays->tap_user);
}

bool sim_rays_first_hit(const sim_rays *rays, sim_filter filter, sim_segment segment,
                        sim_ray_hit *hit) {
    sim_ray_hit first = {.fraction = 2, .solid = SIM_HIT_TERRAIN}; /* beyond the end */
    if (rays->ground.tiling.tiles)
        SIM_KERNEL_FOR(rays->best, sim_ground_cast)(&rays->ground, segment, &first.fraction);
    if (rays->solids.solids)
        SIM_KERNEL_FOR(rays->best, sim_solids_cast)(&rays->solids, &filter, segment, &first);
    if (first.fraction > 1) return false;
    *hit = first;
    return true;
}

bool sim_rays_meet_solid(const sim_rays *rays, sim_filter filter, sim_segment segment) {
    if (!(rays->stopped & (filter.agencies ? filter.agencies : UINT32_MAX))) return false;
    uint8_t blocked = 0;
    SIM_KERNEL_FOR(rays->best, sim_solids_blocked)(&rays->solids, &filter, &segment, 1, &blocked);
    return blocked;
}
