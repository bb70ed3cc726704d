#include "geometry/solid.h"

#include <criterion/criterion.h>

/* 2 m wide and 10 m long, running east from x = 5 to 15 and climbing 1 in 5. */
static const sim_solid DECK = {{10, 3, 20}, {1, 0.25f, 5}, {1, 0}, 0.2f, SIM_SOLID_BOX, .owner = 0};
static const sim_solid BALL = {{0, 5, 0}, {5, 5, 5}, {0, 1}, 0, SIM_SOLID_SPHERE, .owner = 0};
static const sim_solid POST = {{0, 2, 0}, {1, 2, 1}, {0, 1}, 0, SIM_SOLID_CYLINDER, .owner = 0};

static void assert_bounds(sim_bounds got, sim_vec3 low, sim_vec3 high) {
    cr_assert_lt(sim_vec3_distance(got.low, low), 1e-5f);
    cr_assert_lt(sim_vec3_distance(got.high, high), 1e-5f);
}

Test(solid, bounds_follow_yaw_and_rise) {
    assert_bounds(sim_solid_bounds(&DECK), (sim_vec3){5, 1.75f, 19}, (sim_vec3){15, 4.25f, 21});
    sim_solid turned = {.half = {1, 1, 2}, .forward = {-0.6f, 0.8f}};
    assert_bounds(sim_solid_bounds(&turned), (sim_vec3){-2, -1, -2.2f}, (sim_vec3){2, 1, 2.2f});
    assert_bounds(sim_solids_bounds((sim_solid[]){DECK, BALL}, 2), (sim_vec3){-5, 0, -5},
                  (sim_vec3){15, 10, 21});
}

Test(solid, the_radius_reaches_a_corner) {
    cr_assert_float_eq(sim_solid_radius(&DECK), sqrtf(26), 1e-5f);
    cr_assert_eq(sim_solid_radius(&POST), 1);
}

Test(solid, a_footprint_gives_the_way_out_and_the_height_of_a_sloped_deck) {
    sim_footprint inside = sim_solid_footprint(&DECK, (sim_xz){12, 20.75f}, 0, 2);
    cr_assert_float_eq(inside.distance, -0.25f, 1e-5f);
    cr_assert_float_eq(inside.outward.z, 1, 1e-5f);
    cr_assert_float_eq(inside.top, 3.65f, 1e-5f);
    cr_assert_float_eq(inside.bottom, 3.15f, 1e-5f);

    sim_footprint past_corner = sim_solid_footprint(&DECK, (sim_xz){18, 15}, 0, 2);
    cr_assert_float_eq(past_corner.distance, 5, 1e-5f);
    cr_assert_float_eq(past_corner.outward.x, 0.6f, 1e-5f);
    cr_assert_float_eq(past_corner.outward.z, -0.8f, 1e-5f);
    cr_assert_float_eq(past_corner.top, 4.25f, 1e-5f);
}

Test(solid, a_sphere_is_as_wide_as_the_part_that_the_body_spans) {
    cr_assert_float_eq(sim_solid_footprint(&BALL, (sim_xz){6, 0}, 0, 1).distance, 3, 1e-5f);
    cr_assert_float_eq(sim_solid_footprint(&BALL, (sim_xz){6, 0}, 0, 9).distance, 1, 1e-5f);
}

Test(solid, a_body_on_the_axis_still_gets_a_way_out) {
    sim_footprint footprint = sim_solid_footprint(&POST, (sim_xz){0, 0}, 0, 2);
    cr_assert_eq(footprint.distance, -1);
    cr_assert_eq(sim_xz_length(footprint.outward), 1);
}
