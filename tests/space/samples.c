#include "samples.h"

#include <stdlib.h>

static void *allocate(sim_pool *pool, size_t count, size_t size) {
    void *memory = sim_pool_alloc(pool, count, size);
    if (!memory) abort();
    return memory;
}

static sim_vec3 random_vec3(sim_random *random, float low, float high) {
    sim_vec3 at;
    at.x = sim_random_range(random, low, high);
    at.y = sim_random_range(random, low, high);
    at.z = sim_random_range(random, low, high);
    return at;
}

static const struct scene_kind {
    uint32_t columns, rows;
    sim_xz extent;
    float base, hills, roughness; /* m */
    uint32_t solids;
    float largest; /* m, half a solid */
} SCENES[SCENE_KINDS] = {
    {65, 65, {64, 64}, 0, 6, 0.3f, 40, 3},
    {2, 2, {512, 512}, 0, 0, 0, 300, 8},
    {2, 2, {10, 30}, -5, 0, 9, 0, 0},
    {7, 150, {90, 40}, 3000, 5, 1, 10, 2},
    {38, 43, {37, 42}, 0, 0, 8, 0, 0},
    {4097, 3, {8192, 9}, 100, 20, 0.5f, 100, 2},
    {0, 0, {600, 600}, 0, 0, 0, 1500, 4},
    {0, 0, {100, 100}, 0, 0, 0, 30, 90},
    {90, 70, {8192, 6000}, 500, 400, 30, 200, 60},
};

static sim_terrain sample_terrain(sim_pool *pool, const struct scene_kind *kind,
                                  sim_random *random) {
    if (kind->columns == 0) return (sim_terrain){0};
    float *heights = allocate(pool, (size_t)kind->columns * kind->rows, sizeof *heights);
    for (uint32_t row = 0; row < kind->rows; row++)
        for (uint32_t column = 0; column < kind->columns; column++)
            heights[row * kind->columns + column] =
                kind->base + sim_random_range(random, 0, kind->roughness) +
                kind->hills * sim_xz_from_yaw((float)column * 0.11f).x *
                    sim_xz_from_yaw((float)row * 0.17f).z;
    return sim_terrain_make(heights, kind->columns, kind->rows, kind->extent, SIM_NO_SEA);
}

static float ground_near(const sim_terrain *terrain, sim_vec3 at) {
    if (!terrain->heights) return 0;
    sim_xz on_map = {sim_clamp(at.x, 0, terrain->extent.x), sim_clamp(at.z, 0, terrain->extent.z)};
    return sim_terrain_surface(terrain, on_map).height;
}

const sim_scene *scene_of(sim_pool *pool, sim_terrain terrain, const sim_solid *solids,
                          uint32_t count) {
    sim_scene *scene = allocate(pool, 1, sizeof *scene);
    if (sim_scene_build(scene, pool, &terrain, solids, count, 1, NULL) != SIM_OK) abort();
    return scene;
}

const sim_rays *rays_of(sim_pool *pool, const sim_scene *scene) {
    const sim_rays *rays;
    if (sim_rays_build(&rays, pool, scene, NULL) != SIM_OK) abort();
    return rays;
}

const sim_scene *sample_scene(sim_pool *pool, uint32_t number) {
    const struct scene_kind *kind = &SCENES[number];
    sim_random random = {number};
    sim_terrain terrain = sample_terrain(pool, kind, &random);
    sim_solid *solids = allocate(pool, kind->solids, sizeof *solids);
    for (uint32_t i = 0; i < kind->solids; i++) {
        sim_solid *solid = &solids[i];
        sim_vec3 at = random_vec3(&random, -0.05f, 1.05f);
        solid->centre = (sim_vec3){at.x * kind->extent.x, 0, at.z * kind->extent.z};
        solid->centre.y = ground_near(&terrain, solid->centre) + 4 * at.y;
        solid->half = random_vec3(&random, 0.05f, kind->largest);
        solid->forward = sim_xz_from_yaw(sim_random_range(&random, 0, 7));
        solid->shape = i % 3;
        if (solid->shape != SIM_SOLID_BOX) solid->half.z = solid->half.x;
        if (solid->shape == SIM_SOLID_SPHERE) solid->half.y = solid->half.x;
        if (i % 6 == 0) solid->rise = sim_random_range(&random, -0.5f, 0.5f);
    }
    return scene_of(pool, terrain, solids, kind->solids);
}

/* On, near or a little off the map. */
static sim_vec3 random_place(const sim_scene *scene, sim_random *random) {
    sim_vec3 share = random_vec3(random, -0.1f, 1.1f);
    return (sim_vec3){scene->low.x + share.x * (scene->high.x - scene->low.x), 0,
                      scene->low.z + share.z * (scene->high.z - scene->low.z)};
}

sim_segment *sample_segments(sim_pool *pool, const sim_scene *scene, uint32_t count) {
    sim_segment *segments = allocate(pool, count, sizeof *segments);
    sim_random random = {count};
    for (uint32_t i = 0; i < count; i++) {
        sim_vec3 from = random_place(scene, &random);
        sim_vec3 offset = random_vec3(&random, -1, 1);
        sim_vec3 to = sim_vec3_advance(from, offset, i % 3 ? 30 : 4);
        uint32_t kind = sim_random_below(&random, 12);
        if (kind == 0) to = random_place(scene, &random);
        if (kind == 1) to.x = from.x;
        if (kind == 2) to.z = from.z;
        if (kind == 3 || kind == 4) to = from;
        if (kind == 5) to.z = from.z + (to.x - from.x);
        from.y = ground_near(&scene->terrain, from) + sim_random_range(&random, -0.3f, 6);
        to.y = ground_near(&scene->terrain, to) + sim_random_range(&random, -0.3f, 6);
        if (kind == 4) to.y = from.y;
        if (kind == 6) from = sim_vec3_advance(to, offset, 3000);
        segments[i] = (sim_segment){from, to};
    }
    return segments;
}

typedef enum layout { EVEN, DENSE, CLUSTERS, MIXED, FAR_APART, CORRIDOR, LATTICE, TOWER } layout;

static sim_vec3 place_in(layout kind, uint32_t i, uint32_t count, sim_random *random) {
    float side = sqrtf((float)count);
    sim_vec3 at = random_vec3(random, -0.5f, 0.5f);
    switch (kind) {
    case DENSE: return (sim_vec3){at.x * side, at.y, at.z * side};
    case CLUSTERS:
        return (sim_vec3){at.x * side + (float)(i % 3) * 3000, at.y,
                          at.z * side + (float)(i % 2) * 4096};
    case FAR_APART:
        return i % 97 ? (sim_vec3){at.x * side * 2, at.y, at.z * 9}
                      : (sim_vec3){at.x * 1e12f, 0, i % 2 ? 0 : at.z * 1e12f};
    case CORRIDOR: return (sim_vec3){at.x, at.y, at.z * (float)count};
    case LATTICE: return (sim_vec3){(float)(i % 40) - 20, 0, floorf((float)i / 40) - 20};
    case TOWER: return (sim_vec3){0, at.y * (float)count, 0};
    default: return (sim_vec3){at.x * side * 5, at.y * 4, at.z * side * 5};
    }
}

sim_bounds *sample_boxes(sim_pool *pool, uint32_t kind, uint32_t count) {
    sim_bounds *boxes = allocate(pool, count, sizeof *boxes);
    sim_random random = {count};
    for (uint32_t i = 0; i < count; i++) {
        sim_vec3 at = place_in(kind, i, count, &random), half = random_vec3(&random, 0.25f, 0.75f);
        float scale = 1;
        if (kind == MIXED) scale = i % 50 == 7 ? 200 : i % 3 ? 0 : 6;
        if (kind == LATTICE) half = (sim_vec3){0.5f, 0.5f, 0.5f};
        boxes[i] =
            (sim_bounds){sim_vec3_advance(at, half, -scale), sim_vec3_advance(at, half, scale)};
        if (kind == MIXED && i == 20)
            boxes[i] = (sim_bounds){{-INFINITY, 0, -INFINITY}, {INFINITY, 1, INFINITY}};
        if (i % 11 == 10) boxes[i].low.x = boxes[i].high.x * 2 + fabsf(boxes[i].high.x) * 2 + 1;
    }
    return boxes;
}

sim_point *sample_points(sim_pool *pool, uint32_t kind, uint32_t count) {
    sim_point *points = allocate(pool, count, sizeof *points);
    sim_random random = {count};
    for (uint32_t i = 0; i < count; i++) {
        points[i].at = place_in(kind, i, count, &random);
        points[i].key = i * 2654435761u; /* unique, and in no order */
        points[i].kind = sim_random_below(&random, 64);
    }
    return points;
}

sim_view sample_view(sim_random *random, const sim_point *points, uint32_t count) {
    sim_view view = {.cos_half = -1, .kinds = UINT64_MAX};
    if (count) {
        const sim_point *self = &points[sim_random_below(random, count)];
        view.eye = self->at;
        view.own_key = self->key;
    }
    if (sim_random_below(random, 2))
        view.eye = sim_vec3_advance(view.eye, random_vec3(random, -20, 20), 1);
    if (sim_random_below(random, 4)) view.cos_half = sim_random_range(random, -1, 1);
    if (sim_random_below(random, 2)) view.kinds = sim_random_next(random);
    view.facing = sim_xz_from_yaw(sim_random_range(random, 0, 7));
    view.range = sim_random_range(random, 0, 70);
    return view;
}
