#include "../support/files.h"
#include "../support/worlds.h"
#include "io/obj/obj.h"
#include "program.h"
#include "world/level.h"

#include <criterion/criterion.h>

/* Pastes the printed model into a scenario, and asks that level about every vertex. */
static void assert_covered(const char *path, const char *flag, const char *most) {
    program_result printed = ISLESIM("fit", path, flag, most);
    cr_assert_eq(printed.status, 0, "%s", printed.err);
    const sim_scene *scene =
        &level_of(formatted("'terrain': null, 'models': {'m': %s},"
                            "'props': [{'model': 'm', 'material': 'curtain', 'at': [0, 0, 0]}]",
                            printed.out))
             ->scene;
    cr_assert_leq(scene->solid_count, strtoul(most, NULL, 10));
    sim_pool pool = {0};
    sim_bytes bytes;
    sim_triangles mesh;
    cr_assert_eq(sim_os_read_whole(&pool, path, SIM_MAX_OBJ_BYTES, &bytes, NULL), SIM_OK);
    cr_assert_eq(sim_obj_read(&pool, path, bytes, &mesh, NULL), SIM_OK);
    uint32_t bare = 0;
    for (uint32_t v = 0; v < mesh.vertex_count; v++) {
        bool covered = false;
        for (uint32_t i = 0; i < scene->solid_count && !covered; i++) {
            sim_convex part = sim_solid_convex(&scene->solids[i]);
            covered = sim_convex_contains(&part, mesh.vertices[v]);
        }
        bare += !covered;
    }
    cr_assert_eq(bare, 0, "%u vertices of %s are outside its %s", bare, path, flag);
    sim_pool_release(&pool);
}

Test(fit, covers_every_vertex_of_the_public_meshes) {
    const char *const names[] = {"wall_doorway", "spot", "cornell_box", "dungeon"};
    for (size_t i = 0; i < 4; i++) {
        assert_covered(data_path(formatted("meshes/%s.obj", names[i])), "--boxes", "8");
        assert_covered(data_path(formatted("meshes/%s.obj", names[i])), "--hulls", "8");
    }
}

Test(fit, covers_a_small_flat_mesh) {
    const char *path = scratch_text("tile.obj", "v 0 0 0\nv 0.2 0 0.1\nv 0.1 0 0.3\nf 1 2 3\n");
    assert_covered(path, "--boxes", "2");
    assert_covered(path, "--hulls", "2");
}

Test(fit, a_ray_and_the_player_pass_the_doorway_and_the_wall_stops_both) {
    const char *const ways[] = {"hulls", "boxes", "triangles"};
    for (size_t i = 0; i < 3; i++) {
        sim_level *level = level_of(formatted("'terrain': {'size': 20}, 'props': [{'mesh': '%s', "
                                              "'at': [10, 10], 'collision': '%s'}], 'players': ["
                                              "{'at': [10, 7], 'script': [{'move': [0, 1]}]}, "
                                              "{'at': [11.4, 7], 'script': [{'move': [0, 1]}]}]",
                                              data_path("meshes/wall_doorway.obj"), ways[i]));
        const sim_xz rays[] = {{0, 1}, {1.5f, 1.01f}, {0.01f, 3.51f}};
        for (size_t ray = 0; ray < 3; ray++) {
            sim_vec3 from = {10 + rays[ray].x, rays[ray].z, 5};
            sim_ray_hit hit;
            cr_assert_eq(sim_rays_first_hit(level->rays, (sim_filter){0},
                                            (sim_segment){from, {from.x, from.y, 15}}, &hit),
                         ray > 0, "%s", ways[i]);
        }
        sim_world *world = world_in(level, 1);
        run_ticks(world, 45);
        cr_assert_gt(entity_of(world, 1).position.z, 12.9f, "%s", ways[i]);
        cr_assert_lt(entity_of(world, 2).position.z, 9.5f, "%s", ways[i]);
    }
}

Test(fit, refuses_what_it_cannot_do) {
    scratch_text("cube.stl", "solid cube\n");
    assert_refused(ISLESIM("fit", "cube.stl"), 2, "Wavefront OBJ");
    assert_refused(ISLESIM("fit", "gone.obj"), 2, "gone.obj");
    assert_refused(ISLESIM("fit", "cube.stl", "--boxes", "2", "--hulls", "2"), 2, "--hulls");
}
