/* The right values come from Python's mpmath, by solving each interval's defining equation. */
#include "../../cli/batch/statistics.h"

#include <criterion/criterion.h>
#include <math.h>

static void assert_estimate(estimate found, double value, double low, double high) {
    cr_assert_float_eq(found.value, value, 1e-9);
    cr_assert_float_eq(found.low, low, 1e-9);
    cr_assert_float_eq(found.high, high, 1e-9);
}

Test(batch_statistics, rates_have_wilson_intervals) {
    assert_estimate(estimate_rate(40, 100), 0.4, 0.309401286432, 0.497997413209);
    assert_estimate(estimate_rate(1, 10), 0.1, 0.017876213095, 0.404150026795);
    assert_estimate(estimate_rate(0, 20), 0, 0, 0.161125158053);
    assert_estimate(estimate_rate(20, 20), 1, 1 - 0.161125158053, 1);
}

Test(batch_statistics, students_t_is_right_in_the_table_and_beyond) {
    static const double known[][2] = {
        {1, 12.7062047362},  {7, 2.36462425159},    {30, 2.0422724563},     {31, 2.0395134464},
        {63, 1.99834054252}, {1000, 1.96233908083}, {999999, 1.95996635682}};
    for (size_t i = 0; i < sizeof known / sizeof *known; i++)
        cr_assert_float_eq(student_t((uint64_t)known[i][0]), known[i][1], 1e-7);
    for (uint64_t freedom = 1; freedom < 100; freedom++)
        cr_assert_gt(student_t(freedom), student_t(freedom + 1));
}

Test(batch_statistics, means_have_t_intervals_even_far_from_zero) {
    static const double values[] = {2, 4, 4, 4, 5, 5, 7, 9};
    sample near = {0}, far = {0};
    for (size_t i = 0; i < sizeof values / sizeof *values; i++) {
        sample_add(&near, values[i]);
        sample_add(&far, values[i] + 2e9);
        if (i == 0) cr_assert(isnan(estimate_mean(&near).low));
    }
    assert_estimate(estimate_mean(&near), 5, 3.212512081764, 6.787487918236);
    cr_assert_float_eq(estimate_mean(&far).high - 2e9, 6.787487918236, 1e-5);
}

Test(batch_statistics, a_paired_change_of_rate_keeps_a_width) {
    assert_estimate(estimate_rate_change(15, 0, 40), 0.375, 0.204903158012, 0.509382556274);
    assert_estimate(estimate_rate_change(3, 9, 50), -0.12, -0.247615548476, 0.016846317707);
    assert_estimate(estimate_rate_change(0, 0, 40), 0, -0.046665809156, 0.046665809156);
    cr_assert_eq(estimate_rate_change(3, 0, 3).high, 1);
}
