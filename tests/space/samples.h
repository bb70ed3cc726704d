/* Seeded inputs for the spatial queries. Each has numbered kinds that cover its awkward cases. */
#ifndef TESTS_SPACE_SAMPLES_H
#define TESTS_SPACE_SAMPLES_H

#include "base/random.h"
#include "space/broadphase.h"
#include "space/point_grid.h"
#include "space/rays.h"

enum { SCENE_KINDS = 9, LAYOUT_KINDS = 8 };

#define FOR_EACH_SIMD(simd)                                                                        \
    for (sim_simd simd = 0; (simd) < SIM_SIMD_COUNT; (simd)++)                                     \
        if (sim_simd_available(simd))

/* These abort when they run out of memory. */
const sim_scene *sample_scene(sim_pool *pool, uint32_t kind);
const sim_scene *scene_of(sim_pool *pool, sim_terrain terrain, const sim_solid *solids,
                          uint32_t count);
const sim_rays *rays_of(sim_pool *pool, const sim_scene *scene);
sim_segment *sample_segments(sim_pool *pool, const sim_scene *scene, uint32_t count);
sim_bounds *sample_boxes(sim_pool *pool, uint32_t layout, uint32_t count);
sim_point *sample_points(sim_pool *pool, uint32_t layout, uint32_t count);

sim_view sample_view(sim_random *random, const sim_point *points, uint32_t count);

#endif
