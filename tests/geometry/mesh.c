#include "geometry/mesh.h"
#include "../support/cases.h"
#include "base/random.h"

#include <criterion/criterion.h>

enum { SIDE = 9, CELLS = (SIDE - 1) * (SIDE - 1) };

/* A rough sheet, turned and far from the origin. */
static sim_mesh sheet(sim_pool *pool, sim_random *random, const sim_frame *frame) {
    static sim_vec3 vertices[SIDE * SIDE];
    static uint32_t indices[6 * CELLS];
    uint32_t *next = indices;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t column = i % SIDE, row = i / SIDE;
        vertices[i] = (sim_vec3){(float)column, sim_random_range(random, -0.3f, 0.3f), (float)row};
        const uint32_t corners[6] = {i, i + 1, i + SIDE + 1, i, i + SIDE + 1, i + SIDE};
        for (int k = 0; k < 6 && column < SIDE - 1 && row < SIDE - 1; k++) *next++ = corners[k];
    }
    sim_mesh mesh;
    cr_assert(sim_mesh_build(&mesh, pool,
                             &(sim_triangles){vertices, indices, SIDE * SIDE, 2 * CELLS}, frame));
    return mesh;
}

static sim_vec3 point_near(sim_random *random, const sim_frame *frame) {
    sim_vec3 local;
    local.x = sim_random_range(random, -1, SIDE);
    local.y = sim_random_range(random, -2, 2);
    local.z = sim_random_range(random, -1, SIDE);
    return sim_frame_point(frame, local);
}

Test(mesh, a_cast_finds_what_casting_at_every_triangle_finds) {
    sim_pool pool = {0};
    sim_random random = {6};
    sim_frame frame = sim_frame_make((sim_vec3){3, 1, -2}, 1, 0.3f, -0.2f, 1.5f);
    sim_mesh mesh = sheet(&pool, &random, &frame);
    int hits = 0, grazes = 0;
    for (int i = 0; i < test_cases(); i++) {
        sim_segment segment;
        segment.from = point_near(&random, &frame);
        segment.to = point_near(&random, &frame);
        float slow = 2, fast;
        for (uint32_t t = 0; t < mesh.triangles.count; t++) {
            sim_convex triangle = sim_mesh_triangle(&mesh, t);
            if (sim_convex_cast(&triangle, segment, &fast, NULL)) slow = sim_min(slow, fast);
        }
        if (!sim_mesh_cast(&mesh, segment, &fast, NULL)) fast = 2;
        hits += fast <= 1;
        grazes += fabsf(fast - slow) > 1e-3f; /* the two round a triangle's corners differently */
    }
    cr_assert(hits > test_cases() / 5 && grazes <= test_cases() / 10000, "%d hits, %d differ", hits,
              grazes);
    sim_pool_release(&pool);
}

Test(mesh, no_ray_slips_through_a_shared_edge_or_corner) {
    sim_pool pool = {0};
    sim_random random = {7};
    sim_frame frame = sim_frame_make((sim_vec3){4000, 50, 7000}, 2, 0.1f, 0.1f, 1);
    sim_mesh mesh = sheet(&pool, &random, &frame);
    const uint32_t neighbours[] = {0, 1, SIDE, SIDE + 1};
    for (int i = 0; i < test_cases(); i++) {
        uint32_t vertex = 1 + sim_random_below(&random, SIDE - 3);
        vertex += SIDE * (1 + sim_random_below(&random, SIDE - 3));
        sim_vec3 a = mesh.triangles.vertices[vertex],
                 b = mesh.triangles.vertices[vertex + neighbours[i % 4]];
        sim_vec3 on_edge = sim_vec3_advance(a, sim_vec3_sub(b, a), sim_random_unit(&random));
        float fraction;
        sim_vec3 normal;
        if (!sim_mesh_cast(&mesh,
                           (sim_segment){sim_vec3_raise(on_edge, 3), sim_vec3_raise(on_edge, -3)},
                           &fraction, &normal) ||
            normal.y <= 0)
            cr_assert_fail("case %d", i);
    }
    sim_pool_release(&pool);
}
