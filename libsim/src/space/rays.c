#include "space/rays.h"

#include "space/ground_rays.h"
#include "space/ray_order.h"
#include "space/ray_tap.h"
#include "space/solid_rays.h"

#include <string.h>

enum { LEAST_SORTED = 4096 }; /* segments */
enum { VIEWS = 4 };           /* of one scene, in the order of sim_rays_only */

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

typedef struct casting {
    const sim_rays *rays;
    sim_simd simd;
    sim_filter filter;
} casting;

/* The cheapest test comes first, and each spares the next some segments. */
static void cast_group(const casting *how, const sim_segment *segments, uint32_t count,
                       sim_upcoming upcoming, uint8_t *blocked) {
    const sim_ground_rays *ground = &how->rays->ground;
    const sim_solid_rays *solids = &how->rays->solids;
    sim_ground_screen_fn *screen = SIM_KERNEL_FOR(how->simd, sim_ground_screen);
    sim_solids_blocked_fn *by_solids = SIM_KERNEL_FOR(how->simd, sim_solids_blocked);
    sim_ground_batch batch;
    if (ground->coarse.tiles)
        screen(ground, segments, count, upcoming, &batch, blocked);
    else
        memset(blocked, 0, count);
    if (solids->solids) by_solids(solids, &how->filter, segments, count, blocked);
    if (ground->coarse.tiles) SIM_KERNEL_FOR(how->simd, sim_ground_settle)(ground, &batch, blocked);
}

static void cast_picked(const casting *how, sim_upcoming picked, sim_upcoming after,
                        uint8_t *blocked) {
    while (picked.count > 0) {
        const uint32_t *indices = picked.indices;
        uint32_t size = sim_min_u32(picked.count, SIM_RAY_GROUP);
        picked.indices += size;
        picked.count -= size;
        sim_segment group[SIM_RAY_GROUP];
        uint8_t answers[SIM_RAY_GROUP];
        for (uint32_t i = 0; i < size; i++) group[i] = picked.segments[indices[i]];
        cast_group(how, group, size, picked.count ? picked : after, answers);
        for (uint32_t i = 0; i < size; i++) blocked[indices[i]] = answers[i];
    }
}

static void cast_sorted(const casting *how, const sim_segment *segments, uint32_t count,
                        uint8_t *blocked) {
    SIM_KERNEL_FOR(how->simd, sim_ground_rank)(&how->rays->ground, segments, count, blocked);
    sim_ray_order order = {.keys = blocked, .count = count};
    uint32_t indices[2][SIM_MOST_PICKED];
    sim_upcoming picked = {segments, indices[0], sim_ray_order_next(&order, indices[0])};
    for (size_t spare = 1; picked.count > 0; spare ^= 1) {
        sim_upcoming after = {segments, indices[spare], sim_ray_order_next(&order, indices[spare])};
        cast_picked(how, picked, after, blocked);
        picked = after;
    }
}

void sim_rays_blocked(const sim_rays *rays, sim_simd simd, sim_filter filter,
                      const sim_segment *segments, uint32_t count, uint8_t *blocked) {
    casting how = {rays, simd, filter};
    uint32_t done = 0;
    if (rays->ground.coarse.tiles && count >= LEAST_SORTED) {
        done = count - count % SIM_KEYS_A_STEP;
        cast_sorted(&how, segments, done, blocked);
    }
    for (uint32_t size; done < count; done += size) {
        size = sim_min_u32(count - done, SIM_RAY_GROUP);
        cast_group(&how, segments + done, size, (sim_upcoming){0}, blocked + done);
    }
    if (rays->tap) rays->tap(segments, blocked, count, rays->tap_user);
}

bool sim_rays_first_hit(const sim_rays *rays, sim_filter filter, sim_segment segment,
                        sim_ray_hit *hit) {
    sim_ray_hit first = {.fraction = 2, .solid = SIM_HIT_TERRAIN}; /* beyond the end */
    if (rays->ground.coarse.tiles)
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
