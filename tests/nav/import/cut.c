#include "../../support/cases.h"
#include "drawings.h"
#include "nav/mesh/polygon.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static sim_pool pool;
static drawing sheet;

static void release_pool(void) {
    sim_pool_release(&pool);
}

TestSuite(cut, .fini = release_pool);

static sim_solid box_at(sim_vec3 centre, sim_vec3 half) {
    return (sim_solid){.centre = centre, .half = half, .forward = {0, 1}, .shape = SIM_SOLID_BOX};
}

static sim_navmesh cut_by(const sim_navmesh *whole, const sim_solid *solids, uint32_t count) {
    static const uint32_t indices[] = {0, 1, 2, 3};
    sim_scene scene = {.solids = solids, .solid_count = count};
    sim_mesh_recipe recipe = recipe_in(&scene);
    sim_navmesh mesh;
    cr_assert_eq(sim_navmesh_cut(&mesh, &pool, whole, &recipe, indices, count, NULL), SIM_OK);
    check_mesh(&mesh);
    prepare_mesh(&mesh, &pool);
    return mesh;
}

static bool covers(const sim_navmesh *mesh, sim_vec3 at) {
    return sim_navmesh_locate(mesh, at, 0.1f) != SIM_NO_POLYGON;
}

/* Whether a body is in any solid, if it is this much wider than the recipe's. */
static bool is_stopped(const sim_solid *solids, uint32_t count, sim_vec3 at, float wider) {
    for (uint32_t i = 0; i < count; i++)
        if (sim_solid_footprint(&solids[i], sim_xz_of(at), 0, 1.8f).distance < 0.4f + wider)
            return true;
    return false;
}

/* A wall that could be walked through before, and is at no solid, is a seam that has come apart. */
static bool has_open_seam(const sim_navmesh *mesh, const sim_navmesh *whole,
                          const sim_solid *solids) {
    for (uint32_t polygon = 0; polygon < mesh->polygon_count; polygon++) {
        sim_polygon shape = sim_polygon_of(mesh, polygon);
        for (uint32_t i = 0; i < shape.count; i++) {
            sim_vec3 from = shape.corners[i].at;
            sim_vec3 along = sim_vec3_sub(shape.corners[sim_polygon_next(shape, i)].at, from);
            if (shape.corners[i].beyond != SIM_NO_POLYGON || sim_vec3_length(along) < 0.02f)
                continue;
            sim_vec3 middle = sim_vec3_advance(from, along, 0.5f);
            sim_vec3 out = sim_vec3_unit((sim_vec3){along.z, 0, -along.x}, along);
            sim_vec3 within = sim_vec3_advance(middle, out, -0.003f);
            sim_vec3 beyond = sim_vec3_advance(middle, out, 0.003f);
            if (!is_stopped(solids, 4, beyond, 0.06f) && covers(whole, within) &&
                covers(whole, beyond) && route_length(whole, within, beyond) < 0.007)
                return true;
        }
    }
    return false;
}

/* Returns how many of the places that it tried were removed. */
static int check_random_cut(int seed) {
    int removed = 0;
    sim_random random = sim_random_stream((uint64_t)seed, 1, 0);
    floorplan plan = random_floorplan(&random, seed % 2);
    sheet.count = 0;
    draw_floorplan(&sheet, &plan, &random);
    sim_navmesh whole = mesh_of_drawing(&pool, &sheet);
    sim_solid solids[4];
    for (int i = 0; i < 4; i++) {
        float half = sim_random_range(&random, 0.05f, 1.2f);
        solids[i] = box_at(plan_place(&plan, random_plan_point(&plan, &random)),
                           (sim_vec3){half, 1, i == 0 ? half : 0.6f});
        if (i == 0) solids[i].shape = SIM_SOLID_CYLINDER;
        if (i > 1) solids[i].forward = sim_xz_from_yaw(sim_random_range(&random, 0, 7));
    }
    sim_navmesh mesh = cut_by(&whole, solids, 4);
    cr_assert_not(has_open_seam(&mesh, &whole, solids), "seed %d", seed);
    for (int i = 0; i < 200; i++) {
        plan_point point = random_plan_point(&plan, &random);
        if (point.x % 2 + point.z % 2 == 0) continue; /* a tip under 2 mm wide may be trimmed */
        sim_vec3 at = plan_place(&plan, point);
        bool kept = covers(&mesh, at);
        removed += !kept;
        if (kept ? is_stopped(solids, 4, at, 0)
                 : covers(&whole, at) && !is_stopped(solids, 4, at, 0.06f))
            cr_assert_fail("seed %d: %g, %g is wrongly %s", seed, at.x, at.z,
                           kept ? "kept" : "cut");
    }
    release_pool();
    return removed;
}

Test(cut, removes_where_the_body_would_be_in_a_solid_and_little_more) {
    int removed = 0;
    for (int seed = 0; seed < test_cases() / 5 + 2; seed++) removed += check_random_cut(seed);
    cr_expect_gt(removed, 0);
}

Test(cut, a_cut_that_grazes_corners_leaves_no_seam_or_dent_and_moves_no_wall) {
    static const int seeds[] = {501, 673, 718, 730, 759, 1009, 1361, 1449, 2826, 18821};
    for (size_t i = 0; i < SIM_COUNT(seeds); i++) cr_expect_gt(check_random_cut(seeds[i]), 0);
}

Test(cut, a_door_shuts_its_own_floor_and_leaves_the_others_as_they_were) {
    for (int floor = 0; floor < 3; floor++)
        draw_strip(&sheet, (sim_vec3){0, 3 * (float)floor, 0}, (sim_vec3){10, 3 * (float)floor, 0},
                   2);
    sim_navmesh whole = mesh_of_drawing(&pool, &sheet);
    sim_solid door = box_at((sim_vec3){5, 4, 1}, (sim_vec3){0.1f, 1, 1});
    sim_navmesh mesh = cut_by(&whole, &door, 1);
    cr_expect(isinf(route_length(&mesh, (sim_vec3){1, 3, 1}, (sim_vec3){9, 3, 1})));
    cr_assert_eq(mesh.polygon_count, 4);
    cr_expect_arr_eq(mesh.corners, whole.corners, 4 * sizeof(sim_corner));
    cr_expect_arr_eq(mesh.corners + 4, whole.corners + 8, 4 * sizeof(sim_corner));
}

Test(cut, what_is_stepped_on_or_passed_under_or_walked_through_is_left_in) {
    draw_strip(&sheet, (sim_vec3){0, 0, 0}, (sim_vec3){10, 0, 0}, 2);
    sim_navmesh whole = mesh_of_drawing(&pool, &sheet);
    static const struct {
        float middle;
        uint32_t passes, components;
    } rows[] = {
        {-0.71f, 0, 1}, {-0.69f, 0, 2}, {2.79f, 0, 2}, {2.81f, 0, 1}, {1, SIM_AGENCY_WALKING, 1}};
    for (size_t i = 0; i < SIM_COUNT(rows); i++) {
        sim_solid bar = box_at((sim_vec3){5, rows[i].middle, 1}, (sim_vec3){0.1f, 1, 1});
        bar.passes = rows[i].passes;
        cr_expect_eq(cut_by(&whole, &bar, 1).components.count, rows[i].components, "row %zu", i);
    }
    cr_expect_eq(cut_by(&whole, NULL, 0).polygon_count, 1);
    sim_solid all = box_at((sim_vec3){5, 1, 1}, (sim_vec3){9, 1, 9});
    cr_expect_eq(cut_by(&whole, &all, 1).polygon_count, 0);
}

Test(cut, a_slanting_wall_of_triangles_is_cut_along_its_length) {
    draw_strip(&sheet, (sim_vec3){0, 0, 0}, (sim_vec3){20, 0, 0}, 20);
    sim_navmesh whole = mesh_of_drawing(&pool, &sheet);
    const sim_vec3 vertices[] = {{2, 0, 8}, {18, 0, 11}, {18, 2, 11}, {2, 2, 8}};
    sim_triangles wall = {vertices, (const uint32_t[]){0, 1, 2, 0, 2, 3}, 4, 2};
    sim_frame frame = sim_frame_make((sim_vec3){0, 0, 0}, 0, 0, 0, 1);
    sim_mesh placed;
    cr_assert(sim_mesh_build(&placed, &pool, &wall, &frame));
    sim_solid solid = sim_solid_from_mesh(&placed);
    sim_navmesh mesh = cut_by(&whole, &solid, 1);
    cr_expect_float_eq(400 - check_mesh(&mesh), hypot(16, 3) * 0.82 + 0.53, 0.1);
    cr_expect_gt(route_length(&mesh, (sim_vec3){10, 0, 8}, (sim_vec3){10, 0, 11}), 17);
}
