/* The data that each kind of plot writes, and that gnuplot makes a picture of it. */
#include "plots.h"
#include "scenarios.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static void record(const char *frame_every) {
    program_result run = ISLESIM("run", "s.json", "--trace", "t.gz", "--threads", "1",
                                 "--frame-every", frame_every, "--timing", "timing");
    cr_assert_eq(run.status, 0, "%s", run.err);
}

Test(plot, a_level_is_north_up_and_to_scale) {
    write_beach(", \"props\": [{\"shape\": \"box\", \"at\": [70, 20], \"size\": [20, 3, 10]}],"
                " \"players\": [{\"at\": [50, 80]}]");
    cr_assert_str_eq(PLOT("s.json", "p.png"), "level");
    picture image = read_picture();
    patch wall = find_colour(image, 0x8b8e83), player = find_colour(image, 0xd55e00);
    double per_metre = 1080 / 100.0; /* the map's corner is at pixel 114, 114 */
    cr_assert_float_eq(wall.x, 114 + 70 * per_metre, 2);
    cr_assert_float_eq(wall.y, 114 + 20 * per_metre, 2);
    cr_assert_float_eq(wall.pixels, 20 * 10 * per_metre * per_metre, 600);
    cr_assert_float_eq(player.x, 114 + 50 * per_metre, 2);
    cr_assert_float_eq(player.y, 114 + 80 * per_metre, 2);
    cr_assert(is_bluish(image, 114 + 19 * per_metre, 600));
    cr_assert_not(is_bluish(image, 114 + 21 * per_metre, 600));
}

Test(plot, takes_all_the_texts_that_run_and_shoot_take) {
    static const char TEXT[] = "// \"phases\": {\n{\"description\": \"\\\"results\\\": {\", /* [ */"
                               " \"terrain\": {\"size\": 20,}, \"format\": 1,}";
    scratch_text("s.json", TEXT);
    cr_expect_str_eq(PLOT("s.json", "p.svg"), "level");
    char wide[2 * sizeof TEXT] = "\xff\xfe";
    for (size_t i = 0; TEXT[i]; i++) wide[2 + 2 * i] = TEXT[i];
    scratch_bytes("wide.json", wide, sizeof wide);
    cr_expect_str_eq(PLOT("wide.json", "p.svg"), "level");
    const char *shot = read_file(SOURCE_DIR "/examples/shot.json", NULL);
    scratch_text("shot.json", formatted("/* A rifle. */ %s", shot));
    cr_expect_str_eq(PLOT("shot.json", "p.svg"), "trajectory");
}

Test(plot, the_relief_lies_the_same_way_as_what_stands_on_it) {
    write_beach("");
    scratch_bytes("ramp.r16", "\0\0\0\0\xff\xff\xff\xff", 8); /* the sea is in the north */
    PLOT("s.json", "p.png", "--set", "terrain.size=[50,100]");
    picture image = read_picture();
    cr_assert(is_bluish(image, 400, 114 + 19 * 10.8));
    cr_assert_not(is_bluish(image, 400, 114 + 21 * 10.8));
    assert_contains(kept("plot.gp"), "set xrange [0:50]\nset yrange [100:0]");
}

Test(plot, waymarkers_beyond_a_wall_are_shown_cut_off) {
    write_yard(", \"props\": [{\"shape\": \"box\", \"at\": [65, 50], \"size\": [2, 3, 120]}]");
    PLOT("s.json", "p.svg", "--kind", "waymarkers");
    table near = read_table("markers-main.dat", 3), far = read_table("markers-cut-off.dat", 3);
    cr_assert(near.rows > 20 && far.rows > 10);
    for (size_t i = 0; i < near.rows; i++) cr_assert_lt(cell(near, i, 0), 64);
    for (size_t i = 0; i < far.rows; i++) cr_assert_gt(cell(far, i, 0), 64);
    cr_assert_gt(read_table("links-main.dat", 2).rows, 2 * near.rows);
}

Test(plot, tracks_run_from_each_start_to_the_goal) {
    write_yard("");
    record("1");
    cr_assert_str_eq(PLOT("t.gz", "p.svg"), "tracks");
    table ends = read_table("ends-2.dat", 3), tracks = read_table("tracks-2.dat", 3);
    cr_assert_eq(ends.rows, 8);
    for (size_t i = 0; i < 8; i++)
        cr_assert_lt(hypot(cell(ends, i, 0) - 80, cell(ends, i, 1) - 30), 1.3);
    cr_assert_leq(cell(tracks, 0, 1), 20);
    cr_assert_lt(tracks.rows, 8 * 30, "nearly straight walks are simplified");
    assert_contains(kept("ends-players.dat"), "10.000 30.000 1\n");
}

Test(plot, a_crowd_is_sampled_or_painted_so_that_an_svg_stays_small) {
    scratch_text("s.json", "{\"format\": 1, \"ticks\": 0, \"terrain\": {\"size\": 200},"
                           " \"creatures\": [{\"species\": \"sentry\", \"count\": 5000}]}");
    record("10");
    PLOT("t.gz", "p.svg");
    cr_assert_eq(read_table("ends-1.dat", 3).rows, 50);
    assert_contains(read_file(scratch_path("p.svg"), NULL), "sentry (sample of 50)");
    PLOT("t.gz", "p.svg", "--kind", "level");
    cr_assert_eq(read_table("start-1.dat", 3).rows, 5000);
    cr_assert_lt(strlen(read_file(scratch_path("p.svg"), NULL)), 600000);
}

Test(plot, heat_maps_count_seconds_and_events_where_they_happen) {
    scratch_text("s.json", "{\"format\": 1, \"ticks\": 60, \"terrain\": {\"size\": 60},"
                           " \"players\": [{\"at\": [10.2, 30.2], \"yaw\": 180, \"script\": ["
                           "{\"tick\": 30, \"fire\": true}]}], \"food\": [{\"at\": [50, 50]}],"
                           " \"species\": {\"frail\": {\"extends\": \"sentry\", \"health\": 1}},"
                           " \"creatures\": [{\"species\": \"frail\", \"at\": [10.2, 20.2]}]}");
    record("20");
    PLOT("t.gz", "p.svg", "--kind", "visits");
    /* The one that is shot is in two frames of 2/3 s, and the player in four. */
    assert_contains(kept("heat.dat"), "square\n10.25 20.25 1.333333333\n10.25 30.25 2.666666667\n");
    cr_assert_eq(read_table("heat.dat", 3).rows, 2);
    PLOT("t.gz", "p.svg", "--kind", "sightings");
    assert_contains(kept("heat.dat"), "square\n10.25 20.25 1\n");
    PLOT("t.gz", "p.svg", "--kind", "deaths");
    assert_contains(kept("heat.dat"), "square\n10.5 20.5 1\n");
}

Test(plot, a_long_population_is_thinned_evenly_and_keeps_its_last_frame) {
    write_yard("");
    cr_assert_eq(ISLESIM("run", "s.json", "--trace", "t", "--frame-every", "1", "--ticks", "4203",
                         "--threads", "1")
                     .status,
                 0);
    PLOT("t", "p.png", "--kind", "population");
    table walkers = read_table("population-2.dat", 2);
    cr_assert_eq(walkers.rows, 1052);
    for (size_t i = 0; i < 1051; i++)
        cr_assert_float_eq(cell(walkers, i, 0), (double)i * 4 / 30, 1e-6);
    cr_assert(cell(walkers, 0, 1) == 8 && cell(walkers, 1051, 1) == 0);
    assert_contains(kept("population-food.dat"), "\n140.1 2\n");
    cr_assert_gt(find_colour(read_picture(), 0x009e73).pixels, 500);
}

Test(plot, an_empty_world_without_terrain_has_every_kind_of_picture) {
    scratch_text("s.json", "{\"format\": 1, \"ticks\": 0, \"terrain\": null}");
    record("10");
    const char *kinds[] = {"level", "waymarkers", "tracks", "visits", "deaths", "population"};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++)
        PLOT("t.gz", "p.svg", "--kind", kinds[i]);
    assert_contains(read_file(scratch_path("p.svg"), NULL), "No creature or player");
    cr_assert_str_eq(PLOT("timing", "p.svg"), "phases");
    scratch_text("b", "{\"results\": []}");
    PLOT("b", "p.svg");
    assert_contains(read_file(scratch_path("p.svg"), NULL), "There are no results");
}

Test(plot, phases_are_means_for_a_tick) {
    scratch_text("t", "{\"ticks\": 100, \"phases\": {\"sense\": 0.3, \"move\": 0.1}}");
    PLOT("t", "p.svg");
    assert_contains(kept("phases.dat"), "\n0 0.003\n1 0.001\n");
    assert_contains(read_file(scratch_path("p.svg"), NULL), "(75.0%)");
}

Test(plot, a_benchmark_is_measured_against_islesim_at_the_same_size) {
    scratch_text("b",
                 "{\"results\": ["
                 "{\"workload\": \"w\", \"size\": 1, \"impl\": \"peer\", \"ns_per_op\": 30},"
                 "{\"workload\": \"w\", \"size\": 2, \"impl\": \"islesim\", \"ns_per_op\": 50},"
                 "{\"workload\": \"w\", \"size\": 1, \"impl\": \"islesim\", \"ns_per_op\": 10}]}");
    cr_assert_str_eq(PLOT("b", "p.png"), "bench");
    cr_assert_str_eq(kept("peers.dat"), "1 3 30\n");
    cr_assert_str_eq(kept("islesim.dat"), "2 1 10\n4 1 50\n");
    cr_assert_gt(find_colour(read_picture(), 0xe69f00).pixels, 200);
    scratch_text("b", "{\"results\": [{\"workload\": \"w\", \"impl\": \"p\", \"ns_per_op\": 3}]}");
    PLOT("b", "p.svg");
    assert_contains(read_file(scratch_path("p.svg"), NULL), "relative to the row at 1");
}

Test(plot, a_sweep_shows_the_batchs_own_intervals) {
    write_yard(", \"end\": [{\"outcome\": \"done\", \"gone\": \"walker\"}]");
    const cJSON *summary =
        json_output(ISLESIM("batch", "s.json", "--seeds", "1..3", "--ticks", "300", "--jobs", "1",
                            "--sweep", "species.walker.speed=0.5,4", "--out", "b", "--json"),
                    0);
    cr_assert_str_eq(PLOT("b", "p.svg"), "sweep");
    table done = read_table("sweep-1.dat", 4);
    cr_assert(done.rows == 2 && cell(done, 0, 0) == 0.5 && cell(done, 1, 0) == 4);
    cr_assert(cell(done, 0, 1) == 0 && cell(done, 1, 1) == 100);
    cr_assert_float_eq(cell(done, 1, 2), 100 * number_at(summary, "variants.1.rates.done.low"),
                       1e-6);
    PLOT("b/", "p.png", "--metric", "ticks");
    cr_assert_float_eq(cell(read_table("sweep-1.dat", 4), 1, 3),
                       number_at(summary, "variants.1.means.ticks.high"), 1e-6);
    assert_refused(ISLESIM("plot", "b", "--out", "p.png", "--metric", "tick"), 2, "mean 'ticks'");
}

Test(plot, a_sweep_leaves_out_the_variants_that_lack_the_metric) {
    write_yard("");
    json_output(ISLESIM("batch", "s.json", "--seeds", "1..1", "--jobs", "1", "--sweep",
                        "ticks=1,600", "--out", "b", "--json"),
                0);
    PLOT("b", "p.svg", "--metric", "arrival.last");
    table last = read_table("sweep-1.dat", 4);
    cr_assert(last.rows == 1 && cell(last, 0, 0) == 600 && cell(last, 0, 1) > 1);
    json_output(
        ISLESIM("batch", "s.json", "--seeds", "1..1", "--ticks", "1", "--out", "c", "--json"), 0);
    assert_refused(ISLESIM("plot", "c", "--out", "p.svg", "--metric", "arrival.last"), 2, "no run");
}

Test(plot, a_population_shows_what_happened_after_the_last_frame) {
    scratch_text("s.json", "{\"format\": 1, \"ticks\": 45, \"terrain\": {\"size\": 60},"
                           " \"players\": [{\"at\": [10, 30], \"yaw\": 180, \"script\": ["
                           "{\"tick\": 35, \"fire\": true}]}],"
                           " \"species\": {\"frail\": {\"extends\": \"sentry\", \"health\": 1}},"
                           " \"creatures\": [{\"species\": \"frail\", \"at\": [10, 20]}]}");
    record("30");
    PLOT("t.gz", "p.svg", "--kind", "population");
    assert_contains(kept("population-1.dat"), "\n0 1\n1 1\n1.5 0\n");
    assert_contains(kept("population-players.dat"), "\n1.5 1\n");
}

Test(plot, no_species_has_the_symbol_of_the_players) {
    scratch_text("s.json", "{\"format\": 1, \"terrain\": {\"size\": 60}, \"species\": {"
                           "\"a\": {\"extends\": \"sentry\"}, \"b\": {\"extends\": \"sentry\"},"
                           "\"c\": {\"extends\": \"sentry\"}}, \"creatures\": ["
                           "{\"species\": \"a\"}, {\"species\": \"b\"}, {\"species\": \"c\"},"
                           "{\"species\": \"sentry\"}, {\"species\": \"walker\"}]}");
    PLOT("s.json", "p.svg");
    cr_assert_null(strstr(kept("plot.gp"), "pt 13 "));
    PLOT("s.json", "p.svg", "--set", "players=[{\"at\": [1, 1]}]");
    assert_contains(kept("plot.gp"), "pt 13 ");
}

Test(plot, a_table_of_runs_is_refused_in_favour_of_its_folder) {
    scratch_text("runs.csv", "seed,outcome\n1,won\n");
    assert_refused(ISLESIM("plot", "runs.csv", "--out=p.png"), 2, "give the batch's folder");
}
