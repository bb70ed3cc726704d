#include "drawings.h"

#include <criterion/criterion.h>

static sim_pool pool;
static drawing sheet;
static sim_vec3 fault;

static void release_pool(void) {
    sim_pool_release(&pool);
}

TestSuite(audit, .fini = release_pool);

/* Its top is at `top` in the middle, and climbs along x. */
static sim_solid slab(float west, float east, float top, float rise) {
    return (sim_solid){.centre = {(west + east) / 2, top - 2, 5},
                       .half = {6, 2, (east - west) / 2},
                       .forward = {1, 0},
                       .rise = rise};
}

/* Of the drawing so far, which it then clears. */
static const char *verdict(const sim_solid *solids, uint32_t count, float sea_level) {
    sim_scene scene;
    cr_assert_eq(sim_scene_build(&scene, &pool, &(sim_terrain){.sea_level = sea_level}, solids,
                                 count, 1, NULL),
                 SIM_OK);
    sim_navmesh mesh = mesh_of_drawing(&pool, &sheet);
    sim_mesh_recipe recipe = recipe_in(&scene);
    const char *reason = NULL;
    sheet.count = 0;
    return sim_navmesh_audit(&mesh, &recipe, &fault, &reason) ? reason : "is sound";
}

static const char *verdict_on_climb(float from, float to, float height, bool ramp) {
    draw_strip(&sheet, (sim_vec3){1, 0, 1}, (sim_vec3){from, 0, 1}, 8);
    draw_strip(&sheet, (sim_vec3){from, 0, 1}, (sim_vec3){to, height, 1}, 8);
    draw_strip(&sheet, (sim_vec3){to, height, 1}, (sim_vec3){19, height, 1}, 8);
    sim_solid solids[] = {slab(0, 20, 0, 0), slab(ramp ? to : (from + to) / 2, 20, height, 0),
                          slab(from, to, height / 2, height / (to - from))};
    return verdict(solids, ramp ? 3 : 2, SIM_NO_SEA);
}

Test(audit, a_step_passes_up_to_the_limit_and_is_flagged_just_over_it) {
    cr_expect_str_eq(verdict_on_climb(9, 11, 0.29f, false), "is sound");
    cr_expect_str_eq(verdict_on_climb(9, 11, 0.3f, false), "is sound");
    cr_expect_str_eq(verdict_on_climb(9, 11, 0.31f, false), "has a step that is too high");
    cr_expect_float_eq(fault.x, 10, 0.5);
}

Test(audit, a_ramp_passes_up_to_the_limit_and_is_flagged_just_over_it) {
    cr_expect_str_eq(verdict_on_climb(9, 11, 1.98f, true), "is sound");
    cr_expect_str_eq(verdict_on_climb(9, 11, 2, true), "is sound");
    cr_expect_str_eq(verdict_on_climb(9, 11, 2.02f, true), "is too steep");
    cr_expect_float_eq(fault.x, 10, 1.5);
}

Test(audit, a_thin_post_is_found_wherever_it_stands) {
    sim_random random = sim_random_stream(1, 0, 0);
    for (int i = 0; i < 50; i++) {
        sim_solid solids[] = {slab(0, 20, 0, 0), {.half = {0.01f, 2, 0.01f}, .forward = {0, 1}}};
        solids[1].centre.x = sim_random_range(&random, 1, 19);
        solids[1].centre.z = sim_random_range(&random, 1, 9);
        draw_strip(&sheet, (sim_vec3){1, 0, 1}, (sim_vec3){19, 0, 1}, 8);
        cr_assert_str_eq(verdict(solids, 2, SIM_NO_SEA), "is inside a prop", "post %d", i);
        cr_assert_lt(sim_vec3_distance(fault, solids[1].centre), 0.7f);
    }
}

Test(audit, a_mesh_may_hover_a_little_but_not_over_a_pit_or_the_sea) {
    sim_solid whole = slab(0, 20, 0, 0), broken[] = {slab(0, 4, 0, 0), slab(6, 20, 0, 0)};
    draw_strip(&sheet, (sim_vec3){1, 0.4f, 1}, (sim_vec3){19, 0.4f, 1}, 8);
    cr_expect_str_eq(verdict(&whole, 1, SIM_NO_SEA), "is sound");
    draw_strip(&sheet, (sim_vec3){1, 1, 1}, (sim_vec3){19, 1, 1}, 8);
    cr_expect_str_eq(verdict(&whole, 1, SIM_NO_SEA), "has no ground there");
    draw_strip(&sheet, (sim_vec3){1, 0, 1}, (sim_vec3){19, 0, 1}, 8);
    cr_expect_str_eq(verdict(broken, 2, SIM_NO_SEA), "has no ground there");
    cr_expect_float_eq(fault.x, 5, 1);
    draw_strip(&sheet, (sim_vec3){1, 0, 1}, (sim_vec3){19, 0, 1}, 8);
    cr_expect_str_eq(verdict(&whole, 1, 1), "is in the sea");
}
