#include "base/exponential.h"
#include "base/random.h"
#include "base/vector.h"

#include <criterion/criterion.h>

Test(math, sine_and_cosine_match_libm_to_a_float) {
    sim_random random = {1};
    for (int i = 0; i < 20000; i++) {
        float angle = sim_random_range(&random, -100, 100), sine, cosine;
        sim_sincos(angle, &sine, &cosine);
        cr_assert_float_eq(sine, sin((double)angle), 6e-8, "at %.9g", angle);
        cr_assert_float_eq(cosine, cos((double)angle), 6e-8, "at %.9g", angle);
    }
}

Test(math, arctangent_matches_libm_to_a_float) {
    sim_random random = {2};
    for (int i = 0; i < 20000; i++) {
        float y = sim_random_range(&random, -9, 9);
        float x = sim_random_range(&random, -9, 9);
        cr_assert_float_eq(sim_atan2(y, x), atan2((double)y, (double)x), 1.3e-7);
    }
    cr_assert_eq(sim_atan2(0, 0), 0);
    cr_assert_eq(sim_atan2(0, -1), (float)SIM_PI);
}

Test(math, a_batch_of_angles_has_the_bits_of_one_at_a_time) {
    static const float edges[] = {0, -0.0f, 1, -1, 0.41421357f, 1e-42f, -3e38f};
    sim_random random = {8};
    for (int round = 0; round < 5000; round++) {
        float sides[2][SIM_ANGLES_AT_ONCE], angles[SIM_ANGLES_AT_ONCE];
        for (int i = 0; i < 2 * SIM_ANGLES_AT_ONCE; i++) {
            uint32_t pick = sim_random_below(&random, 21);
            sides[i % 2][i / 2] = pick < 7 ? edges[pick] : sim_random_range(&random, -1, 1);
        }
        sim_atan2_each(sides[0], sides[1], angles);
        for (int i = 0; i < SIM_ANGLES_AT_ONCE; i++) {
            float alone = sim_atan2(sides[0][i], sides[1][i]);
            if (alone != angles[i] || signbit(alone) != signbit(angles[i]))
                cr_assert_fail("%a, %a", sides[0][i], sides[1][i]);
        }
    }
}

Test(math, yaw_0_faces_south_and_yaw_90_faces_exactly_east) {
    sim_xz south = sim_xz_from_yaw(0), east = sim_xz_from_yaw(sim_radians(90));
    cr_assert(south.x == 0 && south.z == 1);
    cr_assert(east.x == 1 && east.z == 0);
    cr_assert_eq(sim_xz_right(east).z, 1);
    cr_assert_eq(sim_xz_turn(south, east).x, 1);
}

Test(math, a_cell_index_stays_in_range_for_any_float) {
    cr_assert_eq(sim_cell_index(3e9f, 8), 7);
    cr_assert_eq(sim_cell_index(-3e9f, 8), 0);
    cr_assert_eq(sim_cell_index(NAN, 8), 0);
    cr_assert_eq(sim_cell_index(6.99f, 8), 6);
}

Test(random, the_stream_is_splitmix64) {
    sim_random random = {0};
    cr_assert_eq(sim_random_next(&random), 0xe220a8397b1dcdafu);
    cr_assert_eq(sim_random_next(&random), 0x6e789e6aa1b965f4u);
}

Test(math, powers_and_logarithms_match_libm) {
    sim_random random = {8};
    for (int i = 0; i < 20000; i++) {
        double x = sim_random_range(&random, -690, 690) / (i % 2 ? 1 : 997.0), power = exp(x);
        cr_assert_float_eq(sim_exp(x) / power, 1, 1e-15, "at %.17g", x);
        cr_assert_float_eq(sim_log(power), log(power), 1e-15 * fabs(x), "at %.17g", x);
    }
    cr_assert(sim_exp(0) == 1 && sim_log(1) == 0 && sim_pow(0, 1.83) == 0);
    cr_assert_float_eq(sim_pow(27, 1.0 / 3), 3, 1e-14);
    cr_assert(sim_exp(-INFINITY) == 0 && isfinite(sim_exp(INFINITY)) && isfinite(sim_log(0)));
}
