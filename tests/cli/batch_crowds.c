#include "batches.h"

#include <math.h>
#include <stdlib.h>

static double number(const char *csv, size_t row, const char *column) {
    return strtod(cell(csv, row, column), NULL);
}

Test(batch_crowds, arrival_times_are_those_of_each_run_alone_and_absent_without_an_arrival) {
    write_race("");
    const cJSON *summary = json_output(
        BATCH("--seeds", "1..12", "--sweep", "ticks=30,0", "--jobs", "1", "--out", "o", "--json"),
        0);
    const char *csv = file_in("o", "runs.csv");
    double runs = 0, sum = 0, least = INFINITY, most = 0;
    for (size_t row = 0; row < 12; row++) {
        if (number(csv, row, "events.arrived") == 0) {
            cr_assert_str_empty(cell(csv, row, "arrival.first"));
            cr_assert_str_empty(cell(csv, row, "arrival.last"));
            continue;
        }
        const cJSON *alone = json_output(ISLESIM("run", "s.json", "--seed", cell(csv, row, "seed"),
                                                 "--ticks", "30", "--threads", "1", "--json"),
                                         0);
        const char *same[] = {"arrival.first", "arrival.mean", "arrival.last", "worst_overlap"};
        for (size_t i = 0; i < sizeof same / sizeof *same; i++)
            cr_assert_eq(number(csv, row, same[i]), number_at(alone, same[i]), "%s", same[i]);
        double last = number(csv, row, "arrival.last");
        runs++;
        sum += last;
        least = fmin(least, last);
        most = fmax(most, last);
    }
    cr_assert(runs > 1 && runs < 12, "%g runs had an arrival", runs);
    const cJSON *variants = cJSON_GetObjectItem(summary, "variants");
    const cJSON *last[2];
    for (int i = 0; i < 2; i++)
        last[i] = cJSON_GetObjectItem(cJSON_GetObjectItem(cJSON_GetArrayItem(variants, i), "means"),
                                      "arrival.last");
    cr_assert_eq(number_at(last[0], "runs"), runs);
    cr_assert_float_eq(number_at(last[0], "value"), sum / runs, 1e-6);
    cr_assert_eq(number_at(last[0], "min"), least);
    cr_assert_eq(number_at(last[0], "max"), most);
    cr_assert(cJSON_IsNull(cJSON_GetObjectItem(last[1], "value")));
    cr_assert(cJSON_IsNull(cJSON_GetObjectItem(last[1], "max")));
}

Test(batch_crowds, min_and_max_bound_single_runs_and_an_absent_metric_fails) {
    write_race("");
#define EXPECT(bound) BATCH("--seeds", "1..12", "--jobs", "1", "--out", "o", "--expect", bound)
    assert_done(EXPECT("mean(events.arrived)=0.5..1.99"));
    assert_done(EXPECT("max(events.arrived)=2..2"));
    cr_assert_eq(EXPECT("max(events.arrived)=0..1.99").status, 1);
    cr_assert_eq(EXPECT("min(events.arrived)=2..2").status, 1);
    assert_done(EXPECT("min(events.arrived)=0..1"));
    program_result none = BATCH("--seeds", "1..2", "--ticks", "0", "--out", "p", "--expect",
                                "max(arrival.last)=0..100");
    cr_assert_eq(none.status, 1);
    assert_contains(none.out, "no run has it");
}

Test(batch_crowds, a_creature_that_is_stuck_again_counts_once) {
    /* A sentry plugs each of two lanes. */
    scratch_text("s.json", "{\"format\": 1, \"ticks\": 1800, \"terrain\": {\"size\": [20, 4]},"
                           " \"props\": [{\"at\": [10, 2], \"size\": [22, 2, 1.2]}],"
                           " \"creatures\": [{\"species\": \"sentry\", \"at\": [10, 0.6]},"
                           " {\"species\": \"sentry\", \"at\": [10, 3.4]},"
                           " {\"species\": \"walker\", \"at\": [5, 0.7], \"goal\": [15, 0.7]},"
                           " {\"species\": \"walker\", \"at\": [5, 3.3], \"goal\": [15, 3.3]}]}");
    assert_done(BATCH("--seeds", "1..2", "--jobs", "1", "--out", "o"));
    const char *csv = file_in("o", "runs.csv");
    for (size_t row = 0; row < 2; row++) {
        cr_assert_eq(number(csv, row, "stuck_creatures"), 2);
        cr_assert_gt(number(csv, row, "events.stuck"), 2);
    }
}

Test(batch_crowds, a_figure_that_rounds_to_zero_has_no_sign) {
    scratch_text("s.json", "{\"format\": 1, \"ticks\": 150, \"terrain\": {\"size\": 10},"
                           " \"species\": {\"walker\": {\"avoidance\": \"none\"}}, \"creatures\":"
                           " [{\"species\": \"walker\", \"count\": 20, \"goal\": [5, 5]}]}");
    program_result table = BATCH("--seeds", "1..4", "--out", "o");
    const cJSON *summary = json_parse(file_in("o", "summary.json"));
    double low = number_at(summary, "variants.0.means.worst_overlap.low");
    cr_assert(low < 0 && low > -0.0005, "%g", low);
    assert_contains(table.out, " 0.000 [0.000, 0.001]\n");
}
