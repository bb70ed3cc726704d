#include "space/terrain.h"

#include <criterion/criterion.h>

/* Cells of 2 x 5 m. */
static const float HEIGHTS[] = {0, 4, 6, 10, 30, 1};

static sim_terrain two_cells(void) {
    return sim_terrain_make(HEIGHTS, 3, 2, (sim_xz){4, 5}, SIM_NO_SEA);
}

Test(terrain, the_surface_passes_through_every_sample) {
    sim_terrain terrain = two_cells();
    for (int i = 0; i < 6; i++) {
        sim_xz at = {(float)(i % 3) * 2, i < 3 ? 0.0f : 5.0f};
        cr_assert_float_eq(sim_terrain_surface(&terrain, at).height, HEIGHTS[i], 1e-5f);
    }
}

Test(terrain, each_triangle_has_its_own_gradient_in_metres) {
    sim_terrain terrain = two_cells();
    sim_surface near = sim_terrain_surface(&terrain, (sim_xz){1.5f, 1});
    cr_assert_float_eq(near.gradient.x, 2, 1e-5f);
    cr_assert_float_eq(near.gradient.z, 5.2f, 1e-5f);
    cr_assert_float_eq(near.height, 8.2f, 1e-5f);
    sim_surface far = sim_terrain_surface(&terrain, (sim_xz){0.5f, 4});
    cr_assert_float_eq(far.gradient.x, 10, 1e-5f);
    cr_assert_float_eq(far.gradient.z, 2, 1e-5f);
    cr_assert_float_eq(far.height, 13, 1e-5f);
}

Test(terrain, it_covers_its_border_and_nothing_beyond) {
    sim_terrain terrain = two_cells();
    cr_assert(sim_terrain_covers(&terrain, (sim_xz){0, 0}));
    cr_assert(sim_terrain_covers(&terrain, (sim_xz){4, 5}));
    cr_assert_not(sim_terrain_covers(&terrain, (sim_xz){4.001f, 5}));
    cr_assert_not(sim_terrain_covers(&terrain, (sim_xz){1, -0.001f}));
    cr_assert_not(sim_terrain_covers(&terrain, (sim_xz){NAN, 1}));
    cr_assert_not(sim_terrain_covers(&(sim_terrain){0}, (sim_xz){0, 0}));
}
