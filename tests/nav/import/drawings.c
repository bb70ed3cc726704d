#include "drawings.h"

#include "nav/mesh/polygon.h"

#include <criterion/criterion.h>

sim_mesh_recipe recipe_in(const sim_scene *scene) {
    return (sim_mesh_recipe){
        .scene = scene, .profile = {.radius = 0.4f, .height = 1.8f, .step = 0.3f, .gradient = 1}};
}

void draw_triangle(drawing *sheet, sim_vec3 a, sim_vec3 b, sim_vec3 c) {
    if (sheet->count + 3 > DRAWING_ROOM) cr_assert_fail("the drawing is full");
    sheet->vertices[sheet->count++] = a;
    sheet->vertices[sheet->count++] = b;
    sheet->vertices[sheet->count++] = c;
}

void draw_strip(drawing *sheet, sim_vec3 west, sim_vec3 east, float depth) {
    sim_vec3 south = {0, 0, depth};
    draw_triangle(sheet, west, east, sim_vec3_add(east, south));
    draw_triangle(sheet, west, sim_vec3_add(west, south), sim_vec3_add(east, south));
}

void draw_floorplan(drawing *sheet, const floorplan *plan, sim_random *random) {
    for (int z = 0; z < PLAN_SIDE; z++)
        for (int x = 0, end; x < PLAN_SIDE; x = end) {
            const uint8_t *row = &plan->open[(size_t)z * PLAN_SIDE];
            end = x + 1;
            if (!row[x]) continue;
            while (end < PLAN_SIDE && row[end] && sim_random_below(random, 4)) end++;
            sim_vec3 a = plan_place(plan, (plan_point){2 * x, 2 * z});
            sim_vec3 b = plan_place(plan, (plan_point){2 * end, 2 * z});
            sim_vec3 c = plan_place(plan, (plan_point){2 * end, 2 * z + 2});
            sim_vec3 d = plan_place(plan, (plan_point){2 * x, 2 * z + 2});
            draw_triangle(sheet, a, b, c);
            draw_triangle(sheet, a, d, c);
            if (sim_random_below(random, 8) == 0) draw_triangle(sheet, c, b, a);
            if (sim_random_below(random, 8) == 0) draw_triangle(sheet, a, b, sim_vec3_raise(a, 2));
        }
}

sim_status import_drawing(sim_navmesh *mesh, sim_pool *pool, const drawing *sheet, sim_error *err) {
    uint32_t indices[DRAWING_ROOM];
    for (uint32_t i = 0; i < DRAWING_ROOM; i++) indices[i] = i;
    sim_triangles triangles = {sheet->vertices, indices, sheet->count, sheet->count / 3};
    sim_mesh_recipe recipe = recipe_in(NULL);
    return sim_navmesh_import(mesh, pool, &triangles, &recipe, err);
}

sim_navmesh mesh_of_drawing(sim_pool *pool, const drawing *sheet) {
    sim_navmesh mesh;
    cr_assert_eq(import_drawing(&mesh, pool, sheet, NULL), SIM_OK);
    check_mesh(&mesh);
    prepare_mesh(&mesh, pool);
    return mesh;
}

static bool has_edge(sim_polygon shape, sim_xz from, sim_xz to, uint32_t beyond) {
    for (uint32_t i = 0; i < shape.count; i++)
        if (shape.corners[i].beyond == beyond &&
            sim_xz_same(sim_xz_of(shape.corners[i].at), from) &&
            sim_xz_same(sim_xz_of(shape.corners[sim_polygon_next(shape, i)].at), to))
            return true;
    return false;
}

double check_mesh(const sim_navmesh *mesh) {
    double area = 0;
    for (uint32_t polygon = 0; polygon < mesh->polygon_count; polygon++) {
        sim_polygon shape = sim_polygon_of(mesh, polygon);
        if (shape.count < 3) cr_assert_fail("polygon %u has too few corners", polygon);
        for (uint32_t i = 0; i < shape.count; i++) {
            uint32_t next = sim_polygon_next(shape, i), beyond = shape.corners[i].beyond;
            sim_xz from = sim_xz_of(shape.corners[i].at), to = sim_xz_of(shape.corners[next].at);
            sim_xz after = sim_xz_of(shape.corners[sim_polygon_next(shape, next)].at);
            if (sim_xz_same(from, to) || sim_rightward(from, to, after) < 0)
                cr_assert_fail("polygon %u is not convex at %g, %g", polygon, to.x, to.z);
            if (beyond != SIM_NO_POLYGON &&
                !has_edge(sim_polygon_of(mesh, beyond), to, from, polygon))
                cr_assert_fail("polygons %u and %u share no edge", polygon, beyond);
            area += sim_rightward(sim_xz_of(shape.corners[0].at), from, to) / 2;
        }
    }
    return area;
}
