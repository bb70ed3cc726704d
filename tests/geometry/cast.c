#include "geometry/cast.h"

#include "base/random.h"

#include <criterion/criterion.h>

static const sim_solid CUBE = {{0, 0, 0}, {1, 1, 1}, {0, 1}, 0, SIM_SOLID_BOX, .owner = 0};
static const sim_solid POST = {{0, 0, 0}, {1, 1, 1}, {0, 1}, 0, SIM_SOLID_CYLINDER, .owner = 0};
static const sim_solid BALL = {{0, 0, 0}, {1, 1, 1}, {0, 1}, 0, SIM_SOLID_SPHERE, .owner = 0};

/* -1 for a miss. */
static float cast(const sim_solid *solid, sim_vec3 from, sim_vec3 to) {
    float fraction;
    return sim_solid_cast(solid, (sim_segment){from, to}, &fraction) ? fraction : -1;
}

Test(cast, every_shape_is_entered_at_its_surface) {
    const sim_solid shapes[] = {CUBE, POST, BALL};
    for (const sim_solid *shape = shapes; shape < shapes + 3; shape++) {
        cr_assert_float_eq(cast(shape, (sim_vec3){-5, 0, 0}, (sim_vec3){5, 0, 0}), 0.4f, 1e-6f);
        cr_assert_float_eq(cast(shape, (sim_vec3){0, 3, 0}, (sim_vec3){0, -1, 0}), 0.5f, 1e-6f);
        cr_assert_eq(cast(shape, (sim_vec3){0.5f, 0, 0}, (sim_vec3){9, 0, 0}), 0);
        cr_assert_eq(cast(shape, (sim_vec3){0.5f, 0, 0}, (sim_vec3){0.5f, 0, 0}), 0);
        cr_assert_eq(cast(shape, (sim_vec3){2, 0, 0}, (sim_vec3){2, 0, 0}), -1);
        cr_assert_eq(cast(shape, (sim_vec3){-5, 0, 0}, (sim_vec3){-1.01f, 0, 0}), -1);
    }
}

Test(cast, a_long_segment_keeps_a_small_ball_round) {
    cr_assert_geq(cast(&BALL, (sim_vec3){-8000, 0.999f, 0}, (sim_vec3){8000, 0.999f, 0}), 0);
    cr_assert_eq(cast(&BALL, (sim_vec3){-8000, 1.001f, 0}, (sim_vec3){8000, 1.001f, 0}), -1);
}

Test(cast, a_sloped_deck_is_hit_at_its_height_there) {
    sim_solid deck = {{10, 3, 20}, {1, 0.25f, 5}, {1, 0}, 0.2f, SIM_SOLID_BOX, .owner = 0};
    cr_assert_float_eq(cast(&deck, (sim_vec3){14, 10, 20}, (sim_vec3){14, 0, 20}), 0.595f, 1e-6f);
    cr_assert_eq(cast(&deck, (sim_vec3){14, 3, 10}, (sim_vec3){14, 3, 30}), -1);
}

Test(cast, nothing_slips_through_the_seam_between_two_boxes) {
    sim_random random = {1};
    for (int trial = 0; trial < 20000; trial++) {
        sim_xz forward = sim_xz_from_yaw(trial % 2 ? sim_random_range(&random, 0, 7) : 0);
        sim_vec3 ahead = {forward.x, 0, forward.z}, side = {forward.z, 0, -forward.x}, seam = {0};
        seam.x = sim_random_range(&random, 0, 8000);
        seam.z = sim_random_range(&random, 0, 8000);
        float half = sim_random_range(&random, 0.1f, 3);
        sim_solid left = {sim_vec3_advance(seam, side, -half), {half, 1, 0.1f}, forward, .rise = 0};
        sim_solid right = left;
        right.centre = sim_vec3_advance(seam, side, half);
        sim_vec3 from = sim_vec3_advance(seam, ahead, -5), to = sim_vec3_advance(seam, ahead, 5);
        cr_assert(cast(&left, from, to) >= 0 || cast(&right, from, to) >= 0, "trial %d", trial);
    }
}

Test(clip, a_segment_is_cut_to_the_bounds) {
    sim_bounds bounds = {{0, 0, 0}, {10, 10, 10}};
    sim_segment segment = {{-10, 5, 0}, {30, 5, 4}};
    sim_span span;
    cr_assert(sim_segment_clip(&segment, &bounds, &span));
    cr_assert(span.enter == 0.25 && span.leave == 0.5);
    cr_assert(segment.from.x == 0 && segment.from.z == 1 && segment.to.x == 10 &&
              segment.to.z == 2);
    cr_assert_not(sim_segment_clip(&(sim_segment){{-3, 5, 1}, {1, 5, -3}}, &bounds, &span));
    cr_assert_not(sim_segment_clip(&(sim_segment){{5, 5, 5}, {NAN, 5, 5}}, &bounds, &span));
}
