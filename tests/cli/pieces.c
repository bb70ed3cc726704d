/* The parts of the program whose exact results no command shows. */
#include "../../cli/histogram.h"
#include "../../cli/json.h"
#include "program.h"

#include <criterion/criterion.h>
#include <float.h>
#include <math.h>
#include <stdlib.h>

static int ascending(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

Test(histogram, percentiles_are_within_a_hundredth_of_those_of_a_sorted_list) {
    enum { COUNT = 10000 };
    static histogram durations;
    static double sorted[COUNT];
    for (int i = 0; i < COUNT; i++) {
        sorted[i] = 2e-7 * exp2(fmod(i * 18.541019662, 30));
        histogram_add(&durations, sorted[i]);
    }
    qsort(sorted, COUNT, sizeof *sorted, ascending);
    for (unsigned percent = 1; percent <= 100; percent++) {
        double exact = sorted[COUNT / 100 * percent - 1];
        cr_assert_float_eq(histogram_percentile(&durations, percent), exact, exact / 100);
    }
}

Test(json_writer, values_read_back_exactly) {
    char text[512] = {0};
    json_writer json = {.to = fmemopen(text, sizeof text, "w")};
    json_array(&json, NULL, JSON_BLOCK);
    json_double(&json, NULL, DBL_MAX);
    json_double(&json, NULL, 1 + DBL_EPSILON);
    json_object(&json, NULL, JSON_LINE);
    json_float(&json, "a\"", 0.1f);
    json_rounded(&json, "b", -0.0001, 3);
    json_double(&json, "c", NAN);
    json_seed(&json, "d", 9223372036854775809u);
    json_string(&json, "e", "é\\\n\xff");
    json_close(&json);
    json_close(&json);
    fclose(json.to);
    cr_assert_eq(number_at(json_parse(text), "0"), DBL_MAX);
    cr_assert_eq(number_at(json_parse(text), "1"), 1 + DBL_EPSILON);
    assert_contains(text, "{\"a\\\"\": 0.1, \"b\": 0, \"c\": null, \"d\": \"9223372036854775809\", "
                          "\"e\": \"é\\\\\\u000a\\ufffd\"}\n]\n");
}
