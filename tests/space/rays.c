#include "reference.h"
#include "samples.h"

#include <criterion/criterion.h>
#include <string.h>

static sim_pool pool;

static void release(void) {
    sim_pool_release(&pool);
}

TestSuite(rays, .fini = release);

static double first_hit(const sim_rays *rays, sim_segment segment) {
    sim_ray_hit hit;
    return sim_rays_first_hit(rays, (sim_filter){0}, segment, &hit) ? hit.fraction : MISS;
}

/* Returns whether it hits. */
static bool check_segment(const sim_scene *scene, const sim_rays *rays, sim_segment segment) {
    /* A millimetre, and a few roundings of the farthest coordinate. */
    double swell = 1e-3 + 4 * FLT_EPSILON * sim_max(scene->high.x, fabsf(segment.from.y));
    double got = first_hit(rays, segment);
    double earliest = reference_cast(scene, segment, swell) - 1e-6;
    double latest = reference_cast(scene, segment, -swell) + 1e-6;
    cr_assert(got >= earliest && got <= latest, "%g is not in %g to %g: %g,%g,%g to %g,%g,%g", got,
              earliest, latest, segment.from.x, segment.from.y, segment.from.z, segment.to.x,
              segment.to.y, segment.to.z);
    FOR_EACH_SIMD(simd) {
        uint8_t blocked;
        sim_rays_blocked(rays, simd, (sim_filter){0}, &segment, 1, &blocked);
        cr_assert_eq(blocked, got != MISS, "%s", sim_simd_name(simd));
    }
    return got != MISS;
}

Test(rays, agree_with_a_test_of_every_triangle_and_solid) {
    enum { COUNT = 1500 };
    for (uint32_t kind = 0; kind < SCENE_KINDS; kind++) {
        const sim_scene *scene = sample_scene(&pool, kind);
        const sim_rays *rays = rays_of(&pool, scene);
        const sim_segment *segments = sample_segments(&pool, scene, COUNT);
        int hits = 0;
        for (int i = 0; i < COUNT; i++) hits += check_segment(scene, rays, segments[i]);
        cr_assert(hits > 50 && hits < COUNT - 50, "scene %u has %d hits", kind, hits);
    }
}

Test(rays, an_answer_does_not_depend_on_the_batch) {
    enum { COUNT = 6000 };
    static uint8_t blocked[COUNT + 1];
    for (uint32_t kind = 0; kind < SCENE_KINDS; kind++) {
        const sim_scene *scene = sample_scene(&pool, kind);
        const sim_rays *rays = rays_of(&pool, scene);
        const sim_segment *segments = sample_segments(&pool, scene, COUNT);
        for (uint32_t done = 0, size = 0; done + size <= COUNT; done += size++) {
            blocked[size] = 7;
            sim_rays_blocked(rays, sim_simd_best(), (sim_filter){0}, segments + done, size,
                             blocked);
            cr_assert_eq(blocked[size], 7);
            for (uint32_t i = 0; i < size; i++)
                cr_assert_eq(blocked[i], first_hit(rays, segments[done + i]) != MISS);
        }
    }
}

static const sim_scene *rough_square(void) {
    static float heights[21 * 21];
    sim_random random = {3};
    for (size_t i = 0; i < SIM_COUNT(heights); i++) heights[i] = sim_random_range(&random, -2, 2);
    return scene_of(&pool, sim_terrain_make(heights, 21, 21, (sim_xz){20, 20}, SIM_NO_SEA), NULL,
                    0);
}

Test(rays, none_falls_through_a_vertex_a_grid_line_a_diagonal_or_the_border) {
    const sim_scene *scene = rough_square();
    const sim_rays *rays = rays_of(&pool, scene);
    for (int row = 0; row <= 40; row++) {
        for (int column = 0; column <= 40; column++) {
            float x = (float)column / 2, z = (float)row / 2;
            cr_assert(check_segment(scene, rays, (sim_segment){{x, 10, z}, {x, -10, z}}));
        }
    }
}

Test(rays, long_slanted_ones_hit_the_last_row_and_column) {
    const sim_scene *scene = rough_square();
    const sim_rays *rays = rays_of(&pool, scene);
    for (int step = 0; step <= 80; step++) {
        const sim_xz targets[] = {{(float)step / 4, 20},
                                  {20, (float)step / 4},
                                  {(float)step / 4, 19.5f},
                                  {19.5f, (float)step / 4}};
        for (size_t i = 0; i < SIM_COUNT(targets); i++) {
            float y = sim_terrain_surface(&scene->terrain, targets[i]).height - 0.01f;
            sim_segment segment = {{-100, 400, -70}, {targets[i].x, y, targets[i].z}};
            cr_assert(check_segment(scene, rays, segment));
        }
    }
}

Test(rays, the_height_query_and_a_ray_use_the_same_diagonal) {
    const float saddle[] = {1, -1, -1, 1};
    const sim_scene *scene =
        scene_of(&pool, sim_terrain_make(saddle, 2, 2, (sim_xz){1, 1}, SIM_NO_SEA), NULL, 0);
    double fraction =
        first_hit(rays_of(&pool, scene), (sim_segment){{.5f, 5, .5f}, {.5f, -5, .5f}});
    cr_assert_float_eq(5 - 10 * fraction, 1, 1e-3);
    cr_assert_float_eq(sim_terrain_surface(&scene->terrain, (sim_xz){.5f, .5f}).height, 1, 1e-3);
}

Test(rays, a_single_raised_sample_blocks_from_every_side_wherever_it_stands) {
    for (uint32_t spike = 0; spike < 14 * 14; spike++) {
        float heights[14 * 14] = {0};
        heights[spike] = 2;
        sim_terrain terrain = sim_terrain_make(heights, 14, 14, (sim_xz){13, 13}, SIM_NO_SEA);
        const sim_rays *rays = rays_of(&pool, scene_of(&pool, terrain, NULL, 0));
        sim_vec3 tip = {(float)(spike % 14), 1.99f, floorf((float)spike / 14)};
        for (int degrees = 0; degrees < 360; degrees += 15) {
            sim_xz way = sim_xz_from_yaw(sim_radians(degrees));
            sim_vec3 along = {way.x, 0, way.z};
            sim_segment ray = {sim_vec3_advance(tip, along, -9), sim_vec3_advance(tip, along, 7)};
            bool on_border = tip.x == 0 || tip.x == 13 || tip.z == 0 || tip.z == 13;
            if (!on_border || degrees % 90 == 0) cr_assert_lt(first_hit(rays, ray), MISS);
            ray.from.y = ray.to.y = 2.01f;
            cr_assert_eq(first_hit(rays, ray), MISS);
        }
    }
}

Test(rays, touching_level_ground_is_no_hit) {
    static const float level[33 * 33];
    sim_terrain terrain = sim_terrain_make(level, 33, 33, (sim_xz){32, 32}, SIM_NO_SEA);
    const sim_rays *rays = rays_of(&pool, scene_of(&pool, terrain, NULL, 0));
    cr_assert_eq(first_hit(rays, (sim_segment){{1, 1.7f, 2}, {29, 0, 23}}), MISS);
    cr_assert_eq(first_hit(rays, (sim_segment){{1, 0, 2}, {29, 0, 23}}), MISS);
    cr_assert_eq(first_hit(rays, (sim_segment){{1, -0.001f, 2}, {29, 9, 23}}), 0);
}

Test(rays, the_nearest_solid_is_named_and_the_lower_index_wins_a_tie) {
    sim_solid solids[3] = {{{90, 0, 0}, {1, 1, 1}, {0, 1}, 0, SIM_SOLID_BOX, .owner = 0}};
    solids[1] = solids[0];
    solids[1].centre.x = 40;
    solids[2] = solids[1];
    const sim_rays *rays = rays_of(&pool, scene_of(&pool, (sim_terrain){0}, solids, 3));
    sim_ray_hit hit;
    cr_assert(
        sim_rays_first_hit(rays, (sim_filter){0}, (sim_segment){{0, 0, 0}, {100, 0, 0}}, &hit));
    cr_assert_eq(hit.solid, 1);
    cr_assert(
        sim_rays_first_hit(rays, (sim_filter){0}, (sim_segment){{100, 0, 0}, {0, 0, 0}}, &hit));
    cr_assert_eq(hit.solid, 0);
}

Test(rays, extreme_segments_are_safe) {
    const sim_rays *rays = rays_of(&pool, sample_scene(&pool, 0));
    const sim_segment segments[] = {
        {{NAN, -50, 5}, {5, -50, 5}},          {{5, -50, 5}, {5, INFINITY, 5}},
        {{-FLT_MAX, 99, 5}, {FLT_MAX, 99, 5}}, {{-FLT_MAX, -50, 5}, {FLT_MAX, -50, 5}},
        {{5, FLT_MAX, 5}, {5, -FLT_MAX, 5}},
    };
    FOR_EACH_SIMD(simd) {
        uint8_t blocked[5];
        sim_rays_blocked(rays, simd, (sim_filter){0}, segments, 5, blocked);
        cr_assert_arr_eq(blocked, ((uint8_t[]){0, 0, 0, 1, 1}), 5);
    }
}

Test(rays, an_empty_scene_stops_nothing) {
    const sim_rays *rays = rays_of(&pool, scene_of(&pool, (sim_terrain){0}, NULL, 0));
    cr_assert_eq(first_hit(rays, (sim_segment){{0, 5, 0}, {0, -5, 0}}), MISS);
}

Test(rays, a_batch_of_many_groups_gives_the_same_answers) {
    enum { SIDE = 513, COUNT = 10000, SMALL = 100 };
    static float heights[SIDE * SIDE];
    static uint8_t together[COUNT], apart[COUNT];
    sim_random random = {8};
    for (size_t i = 0; i < SIM_COUNT(heights); i++) heights[i] = sim_random_range(&random, -2, 2);
    const sim_scene *scene = scene_of(
        &pool, sim_terrain_make(heights, SIDE, SIDE, (sim_xz){300, 200}, SIM_NO_SEA), NULL, 0);
    const sim_rays *rays = rays_of(&pool, scene);
    const sim_segment *segments = sample_segments(&pool, scene, COUNT);
    sim_rays_blocked(rays, sim_simd_best(), (sim_filter){0}, segments, COUNT, together);
    for (uint32_t done = 0; done < COUNT; done += SMALL)
        sim_rays_blocked(rays, sim_simd_best(), (sim_filter){0}, segments + done, SMALL,
                         apart + done);
    cr_assert_arr_eq(together, apart, COUNT);
    cr_assert(memchr(apart, 0, COUNT) && memchr(apart, 1, COUNT));
}

/* A first hit uses neither the relief nor the comparison with boxes, so it can judge both. */
static void check_batch_against_first_hits(const sim_rays *rays, const sim_segment *segments,
                                           uint32_t count) {
    uint8_t *expected = SIM_ALLOC(&pool, uint8_t, count), *got = SIM_ALLOC(&pool, uint8_t, count);
    uint32_t hits = 0;
    for (uint32_t i = 0; i < count; i++) hits += expected[i] = first_hit(rays, segments[i]) != MISS;
    cr_assert(hits > count / 10 && hits < count - count / 10, "%u hits", hits);
    FOR_EACH_SIMD(simd) {
        sim_rays_blocked(rays, simd, (sim_filter){0}, segments, count, got);
        cr_assert_arr_eq(got, expected, count, "%s", sim_simd_name(simd));
    }
}

Test(rays, those_that_skim_the_ground_get_the_exact_answer) {
    enum { COUNT = 5001 };
    static float heights[43 * 43];
    static sim_segment segments[COUNT];
    sim_random random = {9};
    for (uint32_t side = 40; side <= 43; side++) { /* each leaves another part of a tile over */
        for (uint32_t i = 0; i < side * side; i++)
            heights[i] = 0.7f * (float)(i % side) + sim_random_range(&random, 0, i % 13 ? 0.1f : 1);
        sim_terrain terrain = sim_terrain_make(heights, side, side, (sim_xz){50, 30}, SIM_NO_SEA);
        for (uint32_t i = 0; i < COUNT; i++) {
            sim_vec3 *ends[] = {&segments[i].from, &segments[i].to};
            for (size_t n = 0; n < 2; n++) {
                ends[n]->x = sim_clamp(sim_random_range(&random, -2, 52), 0, 50);
                ends[n]->z = sim_clamp(sim_random_range(&random, -2, 32), 0, 30);
                ends[n]->y = sim_terrain_surface(&terrain, sim_xz_of(*ends[n])).height +
                             sim_random_range(&random, 0.01f, 1);
            }
        }
        check_batch_against_first_hits(rays_of(&pool, scene_of(&pool, terrain, NULL, 0)), segments,
                                       COUNT);
    }
}

/* A byte of the relief wraps around on a cliff, on a high plateau and under a steep segment. */
Test(rays, those_that_end_a_hair_from_any_kind_of_ground_get_the_exact_answer) {
    enum { SIDE = 90, COUNT = 2000 };
    static const struct {
        float base, slope, bump, cliff;
    } kinds[] = {{0, 0, 0.02f, 0},    {0, 0.5f, 0.3f, 0}, {-900, 3, 1, 0},     {7000, 0, 0.1f, 0},
                 {0, 0, 0.05f, 2.0f}, {0, 40, 20, 0},     {50, 0.2f, 0.2f, 64}};
    static float heights[SIDE * SIDE];
    static sim_segment segments[COUNT];
    sim_random random = {11};
    for (size_t k = 0; k < SIM_COUNT(kinds); k++) {
        for (uint32_t i = 0; i < SIDE * SIDE; i++)
            heights[i] = kinds[k].base + kinds[k].slope * (float)(i % SIDE) +
                         sim_random_range(&random, 0, kinds[k].bump);
        heights[0] += kinds[k].cliff; /* under a hundredth of the tiles see it */
        sim_terrain terrain = sim_terrain_make(heights, SIDE, SIDE, (sim_xz){89, 89}, SIM_NO_SEA);
        for (uint32_t i = 0; i < COUNT; i++) {
            sim_vec3 *ends[] = {&segments[i].from, &segments[i].to};
            for (size_t n = 0; n < 2; n++) {
                float reach = i % 4 ? 89 : 5;
                ends[n]->x = sim_random_range(&random, 0, reach);
                ends[n]->z = sim_random_range(&random, 0, reach);
                float above = n ? sim_random_range(&random, -0.05f, 0.1f) : (float)(1u << i % 11);
                ends[n]->y = sim_terrain_surface(&terrain, sim_xz_of(*ends[n])).height +
                             above * kinds[k].bump;
            }
        }
        check_batch_against_first_hits(rays_of(&pool, scene_of(&pool, terrain, NULL, 0)), segments,
                                       COUNT);
    }
}

Test(rays, those_that_graze_the_corner_of_a_box_get_the_exact_answer) {
    enum { BOXES = 50, COUNT = 8000 };
    static sim_solid boxes[BOXES];
    static sim_segment segments[COUNT];
    sim_random random = {10};
    for (uint32_t i = 0; i < BOXES; i++)
        boxes[i] = (sim_solid){.centre = {8000 - 160 * (float)i, 5, 90 * (float)i},
                               .half = {i % 5 ? 2 : 70, 1, i % 4 ? 3 : 0.002f},
                               .forward = sim_xz_from_yaw((float)i),
                               .rise = (float)(i % 3)};
    for (uint32_t i = 0; i < COUNT; i++) {
        const sim_solid *box = &boxes[i % BOXES];
        sim_xz at = sim_xz_advance(sim_xz_of(box->centre), box->forward, box->half.z);
        at = sim_xz_advance(at, sim_xz_right(box->forward), box->half.x);
        float off = sim_random_range(&random, -1, 1) * (i % 3 ? 0.1f : 0.002f);
        sim_vec3 corner = {at.x, box->centre.y + box->half.y + box->rise * box->half.z + off, at.z};
        sim_xz way = sim_xz_from_yaw(sim_random_range(&random, 0, 7));
        sim_vec3 along = {way.x, sim_random_range(&random, -1, 1), way.z};
        segments[i] = (sim_segment){sim_vec3_advance(corner, along, i % 7 ? -9 : -900),
                                    sim_vec3_advance(corner, along, 20)};
    }
    check_batch_against_first_hits(rays_of(&pool, scene_of(&pool, (sim_terrain){0}, boxes, BOXES)),
                                   segments, COUNT);
}
