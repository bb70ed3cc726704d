/* Prints a digest of every kernel's answers on each instruction set of this machine, and fails if
 * one differs from scalar. The digests are also the same on every machine. */
#include "samples.h"

#include "space/ground_rays.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

enum { SEGMENTS = 20000, ITEMS = 3001, VIEWS = 500 };

static void mix(uint64_t *digest, uint32_t value) {
    *digest = sim_random_next(&(sim_random){*digest ^ value});
}

static void mix_hit(uint64_t *digest, const sim_rays *rays, sim_segment segment) {
    sim_ray_hit hit = {0};
    uint32_t bits;
    mix(digest, sim_rays_first_hit(rays, (sim_filter){0}, segment, &hit));
    memcpy(&bits, &hit.fraction, sizeof bits);
    mix(digest, bits);
    mix(digest, hit.solid);
}

static void mix_rays(uint64_t *digest, sim_pool *pool, sim_simd simd, uint32_t kind) {
    static uint8_t blocked[SEGMENTS];
    const sim_scene *scene = sample_scene(pool, kind);
    const sim_segment *segments = sample_segments(pool, scene, SEGMENTS);
    const sim_rays *rays = rays_of(pool, scene);
    sim_rays_blocked(rays, simd, (sim_filter){0}, segments, SEGMENTS, blocked);
    for (uint32_t i = 0; i < SEGMENTS; i++) mix(digest, blocked[i]);
    for (uint32_t i = 0; i < VIEWS; i++) mix_hit(digest, rays, segments[i]);

    /* A first hit always takes the best set, so the others are reached directly. */
    sim_ground_rays ground;
    if (!scene->terrain.heights) return;
    if (sim_ground_rays_build(&ground, pool, &scene->terrain, NULL) != SIM_OK) abort();
    for (uint32_t i = 0; i < VIEWS; i++) {
        float fraction = -1;
        uint32_t bits;
        SIM_KERNEL_FOR(simd, sim_ground_cast)(&ground, segments[i], &fraction);
        memcpy(&bits, &fraction, sizeof bits);
        mix(digest, bits);
    }
}

static void mix_overlaps(uint64_t *digest, sim_pool *pool, sim_simd simd, uint32_t layout) {
    sim_threads threads = {.count = 1};
    sim_broadphase *broadphase = sim_broadphase_create(pool, &threads, simd);
    const sim_bounds *boxes = sample_boxes(pool, layout, ITEMS);
    sim_neighbours found;
    if (!broadphase || sim_broadphase_neighbours(broadphase, boxes, ITEMS, &found, NULL) != SIM_OK)
        abort();
    for (uint32_t i = 0; i <= ITEMS; i++) mix(digest, found.start[i]);
    for (uint32_t i = 0; i < found.start[ITEMS]; i++) mix(digest, found.others[i]);
}

static void mix_nearest(uint64_t *digest, sim_pool *pool, sim_simd simd, uint32_t layout) {
    const sim_point *points = sample_points(pool, layout, ITEMS);
    sim_point_grid *grid = sim_point_grid_create(pool, ITEMS, simd);
    if (!grid) abort();
    sim_point_grid_fill(grid, points, ITEMS, 40);
    sim_random random = {layout};
    for (uint32_t i = 0; i < VIEWS; i++) {
        sim_view view = sample_view(&random, points, ITEMS);
        uint32_t keys[SIM_MAX_NEAREST];
        uint32_t found = sim_point_grid_nearest(grid, &view, i % SIM_MAX_NEAREST + 1, keys);
        mix(digest, found);
        for (uint32_t n = 0; n < found; n++) mix(digest, keys[n]);
    }
}

int main(void) {
    uint64_t scalar[3] = {0};
    bool same = true;
    FOR_EACH_SIMD(simd) {
        sim_pool pool = {0};
        uint64_t digests[3] = {0};
        for (uint32_t kind = 0; kind < SCENE_KINDS; kind++)
            mix_rays(&digests[0], &pool, simd, kind);
        for (uint32_t layout = 0; layout < LAYOUT_KINDS; layout++) {
            mix_overlaps(&digests[1], &pool, simd, layout);
            mix_nearest(&digests[2], &pool, simd, layout);
        }
        sim_pool_release(&pool);
        printf("%-6s rays %016" PRIx64 " overlaps %016" PRIx64 " nearest %016" PRIx64 "\n",
               sim_simd_name(simd), digests[0], digests[1], digests[2]);
        if (simd == SIM_SIMD_SCALAR) memcpy(scalar, digests, sizeof scalar);
        same = same && memcmp(scalar, digests, sizeof scalar) == 0;
    }
    return !same;
}
