#include "../support/files.h"
#include "plots.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#define RIFLE "'drag_model': 'G7', 'bc': 0.243, 'muzzle_velocity': 800, "
#define SIZES "'mass': 0.01134, 'diameter': 0.00782, 'length': 0.0315, "

static const char example[] = SOURCE_DIR "/examples/shot.json";

/* A ' in `members` stands for a ". */
static const char *shot_file(const char *members) {
    char *text = (char *)formatted("{%s}", members);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    return scratch_text("shot.json", text);
}

static const cJSON *shoot(const char *members) {
    return json_output(ISLESIM("shoot", shot_file(members), "--json"), 0);
}

static double in_row(const cJSON *result, size_t row, const char *key) {
    return number_at(result, formatted("rows.%zu.%s", row, key));
}

/* Row 0 holds the columns' names. */
typedef struct sheet {
    size_t rows;
    const char *cells[128][32];
} sheet;

static void read_sheet(sheet *into, const char *name) {
    char *text = (char *)read_file(data_path(formatted("ballistics/%s.csv", name)), NULL);
    for (char *line; (line = strsep(&text, "\r\n"));) {
        if (!*line) continue;
        cr_assert_lt(into->rows, 128);
        for (size_t i = 0; line && i < 31; i++) into->cells[into->rows][i] = strsep(&line, ",");
        into->rows++;
    }
}

/* NaN for an empty cell. */
static double value(const sheet *from, size_t row, const char *column) {
    for (size_t i = 0; from->cells[0][i]; i++)
        if (strcmp(from->cells[0][i], column) == 0)
            return *from->cells[row][i] ? strtod(from->cells[row][i], NULL) : NAN;
    cr_assert_fail("there is no column %s", column);
}

static sheet inputs, expected;

/* With `derived`, the air comes from its atmosphere and the elevation from its zero, if any. */
static const char *case_members(size_t row, bool derived) {
#define IN(column) value(&inputs, row, column)
    const char *round = formatted(
        "'drag_model': '%s', 'bc': %.9g, 'mass': %.9g, 'diameter': %.9g, 'length': %.9g,"
        "'muzzle_velocity': %.9g, 'sight_height': %.9g, 'twist': %.9g, 'wind': [%.9g, %.9g]",
        inputs.cells[row][1], IN("bc_lb_in2"), IN("mass_kg"), IN("diameter_m"), IN("length_m"),
        IN("muzzle_velocity_m_s"), IN("sight_height_m"), IN("twist_m"), IN("wind_downrange_m_s"),
        IN("wind_rightward_m_s"));
    const char *air =
        derived ? formatted("'atmosphere': {'temperature': %.9g, 'pressure': %.9g, 'humidity': %g}",
                            IN("temperature_k"), IN("pressure_pa"), IN("relative_humidity"))
                : formatted("'air_density': %.9g, 'speed_of_sound': %.9g", IN("air_density_kg_m3"),
                            IN("speed_of_sound_m_s"));
    const char *aim = derived && !isnan(IN("zero_range_m"))
                          ? formatted("'zero_range': %.9g", IN("zero_range_m"))
                          : formatted("'elevation': %.9g", IN("barrel_elevation_rad") * 180 / M_PI);
    const char *earth = isnan(IN("latitude_rad")) ? ""
                                                  : formatted(", 'latitude': %.9g, 'azimuth': %.9g",
                                                              IN("latitude_rad") * 180 / M_PI,
                                                              IN("azimuth_rad") * 180 / M_PI);
    return formatted("%s, %s, %s%s", round, air, aim, earth);
#undef IN
}

/* A key of ours, and its column among the expected values. */
typedef struct measure {
    const char *key, *column;
    double unit;           /* ours in one of the column's; 0 for the speed of sound */
    const char *tolerance; /* a column, or NULL for `within` */
    double within, worst;
} measure;

/* Gives the number of rows compared. */
static size_t compare_case(size_t input, bool derived, const char *range_column, double range_unit,
                           measure *measures) {
    const char *name = inputs.cells[input][0], *ranges = "";
    size_t rows[32], count = 0;
    for (size_t row = 1; row < expected.rows && count < 32; row++) {
        if (strcmp(expected.cells[row][0], name) != 0) continue;
        ranges = formatted("%s%s%.9g", ranges, count ? ", " : "",
                           value(&expected, row, range_column) * range_unit);
        rows[count++] = row;
    }
    if (count == 0) return 0;
    const cJSON *result =
        shoot(formatted("%s, 'ranges': [%s]", case_members(input, derived), ranges));
    double stability = value(&inputs, input, "miller_stability");
    if (stability > 0)
        cr_expect_float_eq(number_at(result, "stability") / stability, 1, 0.01, "%s", name);
    for (measure *m = measures; m->key; m++)
        for (size_t i = 0; i < count; i++) {
            double unit = m->unit > 0 ? m->unit : number_at(result, "speed_of_sound");
            double error =
                fabs(in_row(result, i, m->key) / unit - value(&expected, rows[i], m->column));
            m->worst = fmax(m->worst, error);
            cr_expect_leq(error, m->tolerance ? value(&expected, rows[i], m->tolerance) : m->within,
                          "%s, row %zu: %s is off by %g", name, i, m->column, error);
        }
    return count;
}

static void compare_all(bool derived, const char *range_column, double range_unit,
                        measure *measures) {
    size_t compared = 0;
    for (size_t input = 1; input < inputs.rows; input++)
        compared += compare_case(input, derived, range_column, range_unit, measures);
    cr_expect(compared > 0 && compared == expected.rows - 1);
    for (measure *m = measures; m->key; m++) {
        cr_log_info("%s%s: off by %.3g at most", m->column, derived ? ", derived" : "", m->worst);
        m->worst = 0;
    }
}

Test(shoot, meets_the_published_tolerances) {
    read_sheet(&inputs, "inputs");
    read_sheet(&expected, "published");
    measure measures[] = {{"velocity", "velocity_fps", 0.3048, .tolerance = "tol_velocity_fps"},
                          {"velocity", "mach", 0, .tolerance = "tol_mach"},
                          {"drop", "drop_in", 0.0254, .tolerance = "tol_drop_in"},
                          {"windage", "windage_in", 0.0254, .tolerance = "tol_windage_in"},
                          {"time", "time_s", 1, .tolerance = "tol_time_s"},
                          {0}};
    compare_all(false, "range_yd", 0.9144, measures);
    compare_all(true, "range_yd", 0.9144, measures);
}

Test(shoot, matches_every_computed_trajectory) {
    read_sheet(&inputs, "inputs");
    read_sheet(&expected, "computed");
    measure measures[] = {{"velocity", "velocity_m_s", 1, .within = 0.5},
                          {"drop", "drop_m", 1, .within = 0.02},
                          {"windage", "windage_m", 1, .within = 0.02},
                          {"time", "time_s", 1, .within = 0.002},
                          {0}};
    compare_all(false, "range_m", 1, measures);
    compare_all(true, "range_m", 1, measures);
}

Test(shoot, crosses_the_sight_line_at_its_zero) {
    const int zeros[] = {5, 100, 1500, 4000};
    for (int i = 0; i < 4; i++) {
        const cJSON *result = shoot(formatted(
            RIFLE SIZES "'twist': 0.254, 'sight_height': 0.07, 'zero_range': %d, 'ranges': [0, %d]",
            zeros[i], zeros[i]));
        cr_expect_eq(in_row(result, 0, "drop"), -0.07);
        cr_expect_float_eq(in_row(result, 1, "drop"), 0, 2e-6 * zeros[i]);
    }
}

Test(shoot, a_row_does_not_depend_on_the_others_or_their_order) {
    const cJSON *alone = shoot(RIFLE "'wind': [2, 3], 'ranges': [700]");
    const cJSON *among = shoot(RIFLE "'wind': [2, 3], 'ranges': [900, 700, 0, 33.3, 700]");
    cr_expect_eq(in_row(among, 3, "range"), 33.3);
    cr_expect(cJSON_Compare(json_at(alone, "rows.0"), json_at(among, "rows.1"), true));
    cr_expect(cJSON_Compare(json_at(alone, "rows.0"), json_at(among, "rows.4"), true));
}

Test(shoot, prints_the_table_of_the_manual) {
    program_result result = ISLESIM("shoot", example);
    cr_assert(result.status == 0 && *result.out && !*result.err, "%s", result.err);
    assert_contains(read_file(SOURCE_DIR "/docs/ballistics.md", NULL), result.out);
}

Test(shoot, names_the_cause_of_a_refusal) {
    const char *const cases[][2] = {
        {RIFLE "'range': [1]", "did you mean \"ranges\""},
        {RIFLE "'ranges': []", "ranges: expected"},
        {RIFLE "'ranges': [100, 9000, 8000]", "ranges.1: 9000 m is out of range"},
        {RIFLE "'elevation': 90, 'ranges': [1]", "ranges.0: 1 m is out of range"},
        {RIFLE "'zero_range': 9000, 'ranges': [1]", "zero_range: 9000 m is out of range"},
        {RIFLE "'zero_range': 90, 'elevation': 0, 'ranges': [1]", "give only one"},
        {RIFLE "'air_density': 1, 'atmosphere': {}, 'ranges': [1]", "give only one"},
        {RIFLE "'atmosphere': {'temperature': 15}, 'ranges': [1]", "340 K"},
        {RIFLE "'twist': 0.3, 'ranges': [1]", "\"mass\" is missing"},
        {RIFLE "'wind': 3, 'ranges': [1]", "[downrange, right]"},
        {"'muzzle_velocity': 800, 'ranges': [1]", "\"drag_model\" is missing"},
        {"'drag_model': 'Pejsa', 'muzzle_velocity': 800, 'ranges': [1]", "\"bc\" is missing"},
        {"'drag_model': 'G2', 'muzzle_velocity': 800, 'ranges': [1]", "drag_model: "},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_refused(ISLESIM("shoot", shot_file(cases[i][0])), 2, cases[i][1]);
    assert_refused(ISLESIM("shoot", example, "--plot", "shot.jpg"), 2, ".png or .svg");
}

Test(shoot, warns_of_likely_slips) {
    const char *const cases[][2] = {
        {RIFLE SIZES "'twist': 12, 'ranges': [1]", "tumbles"},
        {RIFLE "'mass': 11.3, 'diameter': 7.82e-3, 'ranges': [1]", "are they in kg and m"},
        {RIFLE "'azimuth': 90, 'ranges': [1]", "no effect without \"latitude\""},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        program_result result = ISLESIM("shoot", shot_file(cases[i][0]));
        cr_expect_eq(result.status, 0);
        assert_contains(result.err, cases[i][1]);
    }
}

Test(shoot, plots_the_rows_of_its_table) {
    const cJSON *result = json_output(ISLESIM("shoot", example, "--json", "--plot", "own.svg"), 0);
    assert_contains(read_file(scratch_path("own.svg"), NULL), "Trajectory of shot.json");
    cr_assert_str_eq(PLOT(example, "shot.svg"), "trajectory");
    table rows = read_table("rows.dat", 5), curve = read_table("curve.dat", 5);
    cr_assert_eq(rows.rows, 8);
    for (size_t i = 0; i < rows.rows; i++)
        cr_expect_eq((float)cell(rows, i, 1), (float)in_row(result, i, "drop"));
    cr_expect_eq(cell(curve, curve.rows - 1, 2), cell(rows, 7, 2));
}
