#include "grounds.h"

#include <math.h>
#include <unistd.h>

#define ON_GRID "w.map", "--from", "0,0", "--to", "4,0"
#define IN_YARD "s.json", "--from", "10,10", "--to", "30,10"

TestSuite(path, .init = write_grounds);

Test(path, on_a_grid_it_turns_at_cells_and_cuts_no_corner) {
    const cJSON *path = json_at(PATHS(ON_GRID), "paths.0");
    cr_assert_str_eq(string_at(path, "status"), "complete");
    cr_assert_float_eq(number_at(path, "length"), 6 + 2 * sqrt(2), 1e-12);
    cr_assert_gt(number_at(path, "expanded"), 0);
    cr_assert_eq(count_at(path, "points"), 6);
    cr_assert_eq(count_at(path, "points.5"), 2);
    cr_assert_eq(number_at(path, "points.5.0"), 4);
    cr_assert_null(json_at(path, "leaps"));
}

Test(path, any_angle_runs_between_corners_up_to_the_far_edge) {
    cr_assert_float_eq(number_at(PATHS(ON_GRID, "--algo", "anyangle"), "paths.0.length"),
                       sqrt(13) + 1 + sqrt(10), 1e-12);
    const cJSON *edge = PATHS("w.map", "--from", "0,4", "--to", "7,4", "--algo", "anyangle");
    cr_assert_float_eq(number_at(edge, "paths.0.length"), 7, 1e-12);
    assert_refused(ISLESIM("path", "w.map", "--from", "0,4", "--to", "6,3"), 2,
                   "--from: (0, 4) is off the map");
}

Test(path, a_sealed_goal_and_a_spent_budget_are_answers) {
    cr_assert_str_eq(string_at(PATHS("w.map", "--from", "0,0", "--to", "6,0"), "paths.0.status"),
                     "unreachable");
    const cJSON *cut_short = PATHS(ON_GRID, "--budget", "3");
    cr_assert_str_eq(string_at(cut_short, "paths.0.status"), "partial");
    cr_assert_leq(number_at(cut_short, "paths.0.expanded"), 3);
}

Test(path, in_a_scenario_it_goes_round_a_wall) {
    const char *const algos[] = {"astar", "borders", "navmesh", "anyangle"};
    for (size_t i = 0; i < sizeof algos / sizeof *algos; i++) {
        const cJSON *path = json_at(PATHS(IN_YARD, "--algo", algos[i]), "paths.0");
        cr_assert_str_eq(string_at(path, "status"), "complete", "%s", algos[i]);
        cr_assert_gt(number_at(path, "length"), 2 * hypot(9.5, 26) + 1);
        cr_assert_lt(number_at(path, "length"), 80);
        cr_assert_eq(count_at(path, "points.0"), 3);
    }
    cr_assert_float_eq(
        number_at(PATHS(IN_YARD, "--algo", "navmesh", "--set", "props=[]"), "paths.0.length"), 20,
        1e-4);
}

Test(path, the_species_must_fit) {
    const char *const narrow_gap = "props.0.size=[1,5,41]"; /* of 1.5 m */
    const char *const giant = "species.spawn.radius=1", *const tall = "species.spawn.height=3";
    for (int big = 0; big < 2; big++) {
        const cJSON *found = PATHS(IN_YARD, "--set", narrow_gap, "--set", giant, "--set", tall,
                                   "--algo=navmesh", "--species", big ? "spawn" : "walker");
        cr_assert_str_eq(string_at(found, "paths.0.status"), big ? "unreachable" : "complete");
    }
    assert_refused(ISLESIM("path", IN_YARD, "--species", "dragon"), 2, "dragon");
}

Test(path, without_terrain_a_place_is_on_the_top_surface) {
    scratch_text("decks.json", "{\"format\": 1, \"terrain\": null, \"props\": ["
                               "{\"shape\": \"box\", \"at\": [0, 0, 0], \"size\": [16, 1, 16]},"
                               "{\"shape\": \"box\", \"at\": [0, 20, 0], \"size\": [16, 1, 16]}]}");
    const cJSON *top = PATHS("decks.json", "--from", "-4,0", "--to", "4,0");
    cr_assert_float_eq(number_at(top, "paths.0.points.0.1"), 21, 0.05);
    scratch_text("q.csv", "from_x,from_y,from_z,to_x,to_y,to_z\n-4,1,0,4,1,0\n-4,1,0,4,21,0\n");
    const cJSON *below = PATHS("decks.json", "--queries", "q.csv");
    cr_assert_float_eq(number_at(below, "paths.0.points.0.1"), 1, 0.05);
    cr_assert_str_eq(string_at(below, "paths.0.status"), "complete");
    cr_assert_str_eq(string_at(below, "paths.1.status"), "unreachable");
    assert_refused(ISLESIM("path", "decks.json", "--from", "0,0", "--to", "30,0"), 2,
                   "--to: (30, 0) has nothing to stand on");
}

Test(path, people_get_a_table_and_a_summary) {
    scratch_text("q.csv", "0,0,4,0\n0,0,6,0\n");
    const char *table = ISLESIM("path", "w.map", "--queries", "q.csv").out;
    assert_contains(table, "     1  0,0        4,0        complete         8.828");
    assert_contains(table, "2 paths: 1 complete, 1 unreachable\n");
    assert_contains(ISLESIM("path", ON_GRID).out, "  1,3  3,3  ");
}

Test(path, timing_counts_every_query) {
    scratch_text("q.csv", "0,0,4,0\n0,0,6,3\n");
    const cJSON *found = PATHS("w.map", "--queries", "q.csv", "--timing", "t.json");
    const cJSON *timing = json_parse(read_file(scratch_path("t.json"), NULL));
    cr_assert_eq(number_at(timing, "queries"), 2);
    cr_assert_eq(number_at(timing, "expanded"),
                 number_at(found, "paths.0.expanded") + number_at(found, "paths.1.expanded"));
    cr_assert_geq(fmin(number_at(timing, "load_seconds"), number_at(timing, "bake_seconds")), 0);
    cr_assert_leq(number_at(timing, "query_seconds.p50"), number_at(timing, "search_seconds"));
}

Test(path, timing_overwrites_no_input) {
    scratch_text("q.csv", "0,0,4,0\n");
    const char *const inputs[] = {"w.map", "q.csv"};
    for (size_t i = 0; i < 2; i++)
        assert_refused(ISLESIM("path", "w.map", "--queries", "q.csv", "--timing", inputs[i]), 2,
                       "would overwrite the input");
}

Test(path, contradictions_and_places_off_the_terrain_are_refused) {
    assert_refused(ISLESIM("path", "w.map", "--from", "0,0"), 2, "either --from");
    assert_refused(ISLESIM("path", ON_GRID, "--queries", "q.csv"), 2, "either --from");
    assert_refused(ISLESIM("path", ON_GRID, "--epsilon", "0.5"), 2, "a number from 1 to");
    assert_refused(ISLESIM("path", ON_GRID, "--epsilon", "2", "--algo", "astar"), 2,
                   "--epsilon is the bound of --algo weighted");
    assert_refused(ISLESIM("path", ON_GRID, "--algo", "a-star"), 2, "a-star");
    assert_refused(ISLESIM("path", ON_GRID, "--species", "walker"), 2, "is a grid");
    assert_refused(ISLESIM("path", ON_GRID, "--set", "seed=1"), 2, "is a grid");
    assert_refused(ISLESIM("path", "s.json", "--from", "1,1", "--to", "41,1"), 2, "off the map");
    assert_refused(ISLESIM("path", "s.json", "--from", "-1,0,1", "--to", "4,1"), 2, "off the map");
}

Test(path, a_full_stdout_is_a_failure_of_the_system) {
    if (access("/dev/full", W_OK) != 0) cr_skip_test("there is no /dev/full");
    assert_refused(program_run((program_setup){.out_path = "/dev/full"}, WORDS("path", ON_GRID)), 3,
                   "cannot write to standard output");
}

Test(path, a_leap_is_listed_by_the_point_that_it_reaches) {
    scratch_text("gap.json", "{\"format\": 1, \"terrain\": null,"
                             " \"species\": {\"walker\": {\"jump_height\": 1.2}}, \"props\": ["
                             "{\"shape\": \"box\", \"at\": [-4.5, 0, 0], \"size\": [8, 1, 8]},"
                             "{\"shape\": \"box\", \"at\": [4.5, 0, 0], \"size\": [8, 1, 8]}]}");
    const cJSON *path =
        json_at(PATHS("gap.json", "--from=-6,0", "--to=6,0", "--algo=navmesh"), "paths.0");
    cr_assert_eq(count_at(path, "leaps"), 1);
    int landing = (int)number_at(path, "leaps.0");
    cr_assert_lt(number_at(path, formatted("points.%d.0", landing - 1)), 0);
    cr_assert_gt(number_at(path, formatted("points.%d.0", landing)), 0);
}
