#include "../../support/files.h"
#include "io/obj/obj.h"

#include <criterion/criterion.h>
#include <string.h>

static sim_pool pool;
static sim_error err;

static void release(void) {
    sim_pool_release(&pool);
}

TestSuite(obj, .fini = release);

static sim_triangles parse(const char *text, sim_status expected) {
    sim_triangles mesh = {0};
    sim_status status =
        sim_obj_read(&pool, "a.obj", (sim_bytes){(const uint8_t *)text, strlen(text)}, &mesh, &err);
    cr_assert_eq(status, expected, "%s", err.message);
    return mesh;
}

static float area_of(const sim_triangles *mesh) {
    float area = 0;
    for (const uint32_t *corner = mesh->indices; corner < mesh->indices + 3 * (size_t)mesh->count;
         corner += 3) {
        sim_vec3 a = mesh->vertices[corner[0]];
        area += sim_vec3_length(sim_vec3_cross(sim_vec3_sub(mesh->vertices[corner[1]], a),
                                               sim_vec3_sub(mesh->vertices[corner[2]], a))) /
                2;
    }
    return area;
}

Test(obj, every_spelling_of_a_square_is_the_same_square) {
    const char *const spellings[] = {
        "v 0 0 0\nv 2 0 0\nv 2 0 2\nv 0 0 2\nf 1 2 3 4\n",
        "\xef\xbb\xbf# a square\r\nmtllib gone.mtl\r\n\r\nv\t0 0 0 1\r\nv 2e0 0 0 .5 .5 .5\r\nv "
        "+2. 0 2 \r\nv 0 0 2\r\nf -4 -3 -2 -1",
        "v 0 0 0\rv 2 0 0\rv 2 0 2\rv 0 0 2\rvt 0 0\rvn 0 1 0\rf 1/1 2//1 \\\r 3/1/1 4 # the "
        "face\r",
    };
    sim_triangles first = parse(spellings[0], SIM_OK);
    cr_assert(first.count == 2 && area_of(&first) == 4);
    for (size_t i = 1; i < SIM_COUNT(spellings); i++) {
        sim_triangles mesh = parse(spellings[i], SIM_OK);
        cr_assert(mesh.count == 2 && mesh.vertex_count == 4);
        cr_assert_arr_eq(mesh.vertices, first.vertices, 4 * sizeof(sim_vec3));
        cr_assert_arr_eq(mesh.indices, first.indices, 6 * sizeof(uint32_t));
    }
}

Test(obj, a_concave_polygon_keeps_its_notch) {
    sim_triangles u = parse("v 0 0 0\nv 3 0 0\nv 3 3 0\nv 2 3 0\nv 2 1 0\nv 1 1 0\nv 1 3 0\nv 0 3 "
                            "0\nf 1 2 3 4 5 6 7 8\n",
                            SIM_OK);
    cr_assert_eq(area_of(&u), 7);
}

Test(obj, a_mistake_is_named_with_its_line) {
    const struct {
        const char *text, *message;
        uint32_t line;
    } cases[] = {
        {"v 0 0 0\nv 1 0\n", "three coordinates", 2},
        {"v 0,5 0 0\n", "decimal point", 1},
        {"v nan 0 0\n", "expected a number", 1},
        {"v 0 0 0\n\nf 1 1 2\n", "names vertex 2", 3},
        {"v 0 0 0\nf 1 1 -2\n", "names vertex -2", 2},
        {"v 0 0 0\nf 0 1 1\n", "count from 1", 2},
        {"v 0 0 0\nf 1 1\n", "at least 3", 2},
        {"v 0 0 0\nv1 0 0\n", "got 'v1'", 2},
        {"v 0 0 0\nv\u00a01 0 0\n", "no-break space", 2},
        {"v 0 0 0\n1 0 0\n", "got '1'", 2},
        {"v 0 0 0 v 1 0 0\n", "a new line before 'v'", 1},
        {"v 0 0 0\ncurv2 1\nsurf 0 1 0 1 1\n", "export the mesh as polygons", 3},
        {"v 0 0 0\n", "no faces", 0},
        {"solid cube\n", "STL", 0},
    };
    for (size_t i = 0; i < SIM_COUNT(cases); i++) {
        parse(cases[i].text, SIM_ERR_INVALID);
        cr_assert(strstr(err.message, cases[i].message) && err.line == cases[i].line, "%u: %s",
                  err.line, err.message);
    }
}

Test(obj, a_number_of_any_length_is_read_or_refused) {
    parse(formatted("v 0 0 %030d\nv 1 0 0\nv 0 1 0\nf 1 2 3\n", 1), SIM_OK);
    parse(formatted("v 0 0 %0500d\n", 1), SIM_ERR_INVALID);
    cr_assert(strstr(err.message, "expected a number"), "%s", err.message);
}

Test(obj, the_public_meshes_have_their_counts_and_bounds) {
    const struct {
        const char *name;
        uint32_t vertices, triangles;
        sim_bounds bounds;
    } meshes[] = {
        {"wall_doorway", 292, 448, {{-2, 0, -0.5f}, {2, 4, 0.5f}}},
        {"spot",
         2930,
         5856,
         {{-0.471552f, -0.736784f, -0.668909f}, {0.471552f, 0.953646f, 1.049f}}},
        {"cornell_box", 76, 36, {{0, 0, 0}, {556, 548.8f, 559.2f}}},
        {"dungeon",
         5101,
         10133,
         {{-25.015217f, -0.002706f, -90.041275f}, {49.305145f, 40.176586f, 8.8912f}}},
    };
    for (size_t i = 0; i < SIM_COUNT(meshes); i++) {
        sim_triangles mesh =
            parse(read_file(data_path(formatted("meshes/%s.obj", meshes[i].name)), NULL), SIM_OK);
        cr_assert(mesh.vertex_count == meshes[i].vertices && mesh.count == meshes[i].triangles);
        sim_bounds bounds = SIM_NO_BOUNDS;
        for (uint32_t v = 0; v < mesh.vertex_count; v++)
            bounds = sim_bounds_with(bounds, mesh.vertices[v]);
        cr_assert_lt(sim_vec3_distance(bounds.low, meshes[i].bounds.low) +
                         sim_vec3_distance(bounds.high, meshes[i].bounds.high),
                     1e-4f);
    }
}
