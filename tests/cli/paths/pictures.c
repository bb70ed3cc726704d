#include "../plots.h"
#include "grounds.h"

#include <math.h>

TestSuite(pictures, .init = write_grounds);

/* The map is 1,080 pixels wide, from this corner. */
static void assert_centred_on_cell(uint32_t colour, double x, double z) {
    const double corner = 114, cell_pixels = 1080.0 / 7;
    patch found = find_colour(read_picture(), colour);
    cr_assert_float_eq((found.x - corner) / cell_pixels, x + 0.5, 0.02);
    cr_assert_float_eq((found.y - corner) / cell_pixels, z + 0.5, 0.02);
}

Test(pictures, a_path_runs_through_the_middles_of_cells_over_its_search) {
    cr_assert_str_eq(PLOT("w.map", "p.png", "--from=0,0", "--to=4,0"), "path");
    const cJSON *path = json_at(PATHS("w.map", "--from=0,0", "--to=4,0"), "paths.0");
    table points = read_table("path.dat", 2);
    cr_assert_eq(points.rows, (size_t)count_at(path, "points"));
    cr_assert_eq(cell(points, 4, 0), number_at(path, "points.4.0") + 0.5);
    cr_assert_eq((double)read_table("expanded.dat", 2).rows, number_at(path, "expanded"));
    assert_centred_on_cell(0xf0e442, 4, 0);
}

Test(pictures, a_navmesh_shows_a_sealed_cell_in_another_colour) {
    PLOT("w.map", "n.png", "--kind=navmesh");
    assert_contains(kept("plot.gp"), " in 2 components");
    assert_centred_on_cell(0xf0c260, 6, 0);
}

Test(pictures, given_regions_meet_at_the_gap_in_a_wall) {
    PLOT("s.json", "r.svg", "--kind=regions", "--set",
         "navigation.regions=[[0,0,20,40],[20,0,40,40]]");
    table points = read_table("boundaries.dat", 3);
    cr_assert_geq(points.rows, 2);
    for (size_t i = 0; i < points.rows; i++)
        cr_assert(fabs(cell(points, i, 0) - 20) < 12 && cell(points, i, 1) > 26);
    assert_contains(kept("plot.gp"), " in 2 regions");
}

Test(pictures, a_path_in_a_scenario_names_its_search) {
    PLOT("s.json", "p.svg", "--kind=path", "--from=10,10", "--to=30,10", "--epsilon=2");
    assert_contains(kept("plot.gp"), "A path by weighted, epsilon 2");
    table points = read_table("path.dat", 2);
    cr_assert_eq(cell(points, points.rows - 1, 0), 30);
}

Test(pictures, an_option_of_another_kind_is_refused) {
    assert_refused(ISLESIM("plot", "w.map", "--out=p.png", "--kind=path"), 2, "needs --from");
    assert_refused(ISLESIM("plot", "w.map", "--out=p.png", "--kind=level"), 2,
                   "is a grid, which takes: regions, navmesh, path");
    assert_refused(ISLESIM("plot", "w.map", "--out=p.png", "--algo=bfs"), 2, "is for --kind path");
    assert_refused(ISLESIM("plot", "s.json", "--out=p.png", "--species=walker"), 2, "not level");
}
