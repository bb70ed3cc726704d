#include "samples.h"

#include <criterion/criterion.h>

static sim_pool pool;

static void release(void) {
    sim_pool_release(&pool);
}

TestSuite(scene, .fini = release);

/* Returns how many solids are within the sample scenes' margin of 1 m. */
static int check_place(const sim_scene *scene, sim_xz at) {
    sim_solid_list list = sim_scene_solids_near(scene, at);
    uint32_t next = 0;
    int near = 0;
    for (uint32_t i = 0; i < scene->solid_count; i++) {
        bool listed = next < list.count && list.indices[next] == i;
        next += listed;
        if (sim_solid_footprint(&scene->solids[i], at, -FLT_MAX, FLT_MAX).distance > 1) continue;
        cr_assert(listed, "solid %u at %g,%g", i, at.x, at.z);
        near++;
    }
    cr_assert_eq(next, list.count, "the list is not in ascending order");
    return near;
}

Test(scene, a_cell_lists_every_solid_within_the_margin_in_order) {
    int near = 0;
    for (uint32_t kind = 0; kind < SCENE_KINDS; kind++) {
        const sim_scene *scene = sample_scene(&pool, kind);
        const sim_segment *places = sample_segments(&pool, scene, 1000);
        for (int i = 0; i < 1000; i++) near += check_place(scene, sim_xz_of(places[i].to));
    }
    cr_assert_gt(near, 1000);
}

Test(scene, nothing_is_near_a_place_far_off_the_map) {
    const sim_scene *scene = sample_scene(&pool, 0);
    cr_assert_eq(sim_scene_solids_near(scene, (sim_xz){1e9f, 1e9f}).count, 0);
    cr_assert_eq(sim_scene_solids_near(scene, (sim_xz){-1e9f, NAN}).count, 0);
}

Test(scene, without_terrain_the_solids_make_the_map) {
    const sim_solid box = {{-10, 0, 7}, {1, 1, 2}, {0, 1}, 0, SIM_SOLID_BOX, .owner = 0};
    const sim_scene *scene = scene_of(&pool, (sim_terrain){0}, &box, 1);
    cr_assert(scene->low.x == -11 && scene->low.z == 5 && scene->high.x == -9 &&
              scene->high.z == 9);
}
