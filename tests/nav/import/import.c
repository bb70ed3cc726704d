#include "../../support/cases.h"
#include "../../support/files.h"
#include "../../support/worlds.h"
#include "drawings.h"
#include "world/blueprint.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static sim_pool pool;
static drawing sheet;

static void release_pool(void) {
    sim_pool_release(&pool);
}

TestSuite(import, .fini = release_pool);

Test(import, loose_triangles_keep_their_area_and_their_shortest_routes) {
    for (int seed = 0; seed < test_cases() / 5 + 2; seed++) {
        sim_random random = sim_random_stream((uint64_t)seed, 0, 0);
        floorplan plan = random_floorplan(&random, seed % 2);
        sheet.count = 0;
        draw_floorplan(&sheet, &plan, &random);
        sim_navmesh mesh = mesh_of_drawing(&pool, &sheet), exact = plan_mesh(&plan, &pool);
        double area = 0;
        for (size_t i = 0; i < sizeof plan.open; i++)
            area += plan.open[i] * (plan.east[0] * plan.south[1] - plan.east[1] * plan.south[0]);
        cr_assert_float_eq(check_mesh(&mesh), area, 0.01, "seed %d", seed);
        prepare_mesh(&exact, &pool);
        cr_assert_eq(mesh.components.count, exact.components.count, "seed %d", seed);
        for (int query = 0; query < 5; query++) {
            plan_point from = random_plan_point(&plan, &random);
            plan_point to = random_plan_point(&plan, &random);
            double least = plan_distance(&plan, from, to);
            double length = route_length(&mesh, plan_place(&plan, from), plan_place(&plan, to));
            if (length != least && !(fabs(length - least) < 1e-3))
                cr_assert_fail("seed %d, route %d: %f for %f", seed, query, length, least);
        }
        release_pool();
    }
}

Test(import, a_flat_floor_becomes_one_polygon_and_a_fold_stays) {
    for (int x = 0; x < 4; x++)
        for (int z = 0; z < 4; z++)
            draw_strip(&sheet, (sim_vec3){(float)x, 0, (float)z},
                       (sim_vec3){(float)x + 1, 0, (float)z}, 1);
    sim_navmesh mesh = mesh_of_drawing(&pool, &sheet);
    cr_expect(mesh.polygon_count == 1 && mesh.first_corner[1] == 4);
    draw_strip(&sheet, (sim_vec3){4, 0, 0}, (sim_vec3){8, 1, 0}, 4);
    mesh = mesh_of_drawing(&pool, &sheet);
    cr_expect(mesh.polygon_count == 2 && mesh.components.count == 1);
}

Test(import, a_hairline_crack_and_a_low_step_are_crossed_but_a_gap_and_a_ledge_are_not) {
    static const struct {
        float gap, rise;
        uint32_t components;
    } rows[] = {{0.001f, 0, 1}, {-0.001f, 0, 1}, {0.01f, 0, 2}, {0, 0.3f, 1}, {0, 0.31f, 2}};
    for (size_t i = 0; i < 2 * SIM_COUNT(rows); i++) {
        float shift = (float)(i % 2), rise = rows[i / 2].rise;
        sheet.count = 0;
        draw_strip(&sheet, (sim_vec3){0, 0, 0}, (sim_vec3){4, 0, 0}, 4);
        draw_strip(&sheet, (sim_vec3){4 + rows[i / 2].gap, rise, shift}, (sim_vec3){8, rise, shift},
                   4);
        cr_expect_eq(mesh_of_drawing(&pool, &sheet).components.count, rows[i / 2].components, "%zu",
                     i);
    }
}

Test(import, a_route_to_the_floor_above_goes_by_the_ramp) {
    draw_strip(&sheet, (sim_vec3){0, 0, 0}, (sim_vec3){12, 0, 0}, 2);
    draw_strip(&sheet, (sim_vec3){10, 0, 2}, (sim_vec3){12, 0, 2}, 2);
    draw_strip(&sheet, (sim_vec3){2, 3, 2}, (sim_vec3){10, 0, 2}, 2);
    draw_strip(&sheet, (sim_vec3){0, 3, 2}, (sim_vec3){2, 3, 2}, 2);
    draw_strip(&sheet, (sim_vec3){0, 3, 0}, (sim_vec3){12, 3, 0}, 2);
    sim_navmesh mesh = mesh_of_drawing(&pool, &sheet);
    sim_way way = {.pool = &pool};
    cr_assert_eq(sim_anyangle_search(sim_anyangle_create(&pool, &mesh),
                                     spot_at(&mesh, (sim_vec3){6, 0, 1}),
                                     spot_at(&mesh, (sim_vec3){6, 3, 1}), &(sim_effort){0}, &way),
                 SIM_FOUND);
    const sim_vec3 expected[] = {{6, 0, 1}, {10, 0, 2}, {2, 3, 2}, {6, 3, 1}};
    cr_assert_eq(way.count, 4);
    for (size_t i = 0; i < 4; i++)
        cr_expect_eq(sim_vec3_distance(way.points[i].at, expected[i]), 0);
}

Test(import, of_three_faces_on_one_edge_the_first_two_that_face_each_other_are_joined) {
    draw_strip(&sheet, (sim_vec3){0, 0, 0}, (sim_vec3){4, 0, 0}, 4);
    draw_strip(&sheet, (sim_vec3){4, 0, 0}, (sim_vec3){8, 2, 0}, 4);
    draw_strip(&sheet, (sim_vec3){4, 0, 0}, (sim_vec3){8, -2, 0}, 4);
    sim_navmesh mesh = mesh_of_drawing(&pool, &sheet);
    cr_expect_eq(route_length(&mesh, (sim_vec3){0, 0, 2}, (sim_vec3){8, 2, 2}), 8);
    cr_expect(isinf(route_length(&mesh, (sim_vec3){0, 0, 2}, (sim_vec3){8, -2, 2})));
}

Test(import, a_mesh_of_walls_and_lines_is_refused) {
    draw_triangle(&sheet, (sim_vec3){0, 0, 0}, (sim_vec3){1, 0, 1}, (sim_vec3){0, 2, 0.01f});
    draw_triangle(&sheet, (sim_vec3){0, 0, 0}, (sim_vec3){1, 0, 1}, (sim_vec3){2, 0, 2});
    draw_triangle(&sheet, (sim_vec3){1, 1, 1}, (sim_vec3){1, 1, 1}, (sim_vec3){1, 1, 1});
    sim_navmesh mesh;
    sim_error err = {0};
    cr_expect_eq(import_drawing(&mesh, &pool, &sheet, &err), SIM_ERR_INVALID);
    cr_expect(strstr(err.message, "no floor"), "%s", err.message);
}

Test(import, a_scenario_names_a_mesh_which_is_kept_for_its_traces) {
    cr_expect_null(sim_level_blueprint(level_of("'terrain': {'size': 40}"))->navmesh);
    const char *file = scratch_text("floor.obj", "v 1 0 1\nv 9 0 1\nv 9 0 9\nv 1 0 9\nf 1 2 3 4\n");
    const sim_blueprint *blueprint = sim_level_blueprint(
        level_of(formatted("'terrain': {'size': 40}, 'navigation': {'mesh': '%s'}", file)));
    cr_assert(blueprint->navmesh && blueprint->navmesh->count == 2);
    cr_assert_eq(blueprint->asset_count, 1);
    cr_expect_str_eq(blueprint->assets[0].name, file);
}
