#include "../../support/files.h"
#include "nav/graph/search.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct grid {
    sim_pool pool;
    sim_cells cells;
    sim_graph graph;
    const uint32_t *node_of;
    sim_graph_searcher *searcher;
    sim_effort effort; /* of the last search */
} grid;

/* In `text`, each row ends with a newline and '.' is open. With none, all is open. */
static void lay_grid(grid *g, const char *text, uint32_t columns, uint32_t rows) {
    *g = (grid){0};
    uint8_t *open = SIM_ALLOC(&g->pool, uint8_t, (size_t)columns * rows);
    for (uint32_t row = 0; row < rows; row++) {
        for (uint32_t c = 0; c < columns; c++) open[row * columns + c] = !text || text[c] == '.';
        if (text) text = strchr(text, '\n') + 1;
    }
    g->cells = (sim_cells){open, columns, rows};
    cr_assert_eq(sim_graph_of_cells(&g->graph, &g->node_of, &g->pool, &g->cells, NULL), SIM_OK);
    g->searcher = sim_graph_searcher_create(&g->pool, &g->graph);
}

/* From (x0, z0) to (x1, z1); negative if there is no route. */
static double length_by(grid *g, sim_strategy strategy, float epsilon, const uint32_t ends[4]) {
    sim_end start = {g->node_of[ends[1] * g->cells.columns + ends[0]], 0};
    sim_end goal = {g->node_of[ends[3] * g->cells.columns + ends[2]], 0};
    sim_graph_query query = {strategy, epsilon, &start, &goal, 1, 1, g->graph.at[goal.node]};
    sim_trail trail;
    g->effort = (sim_effort){0};
    if (sim_graph_search(g->searcher, &query, &g->effort, &trail) != SIM_FOUND) return -1;
    return (double)trail.cost / g->graph.cost_a_metre;
}

Test(grids, no_corner_is_cut_and_no_edge_wraps_round_the_map) {
    grid g;
    lay_grid(&g, "..@.\n@..@\n...@\n", 4, 3);
    cr_assert_eq(g.graph.count, 8);
    cr_assert_eq(g.node_of[2], SIM_NO_NODE);
    cr_assert_float_eq(length_by(&g, SIM_BY_ASTAR, 1, (uint32_t[]){0, 0, 2, 2}), 2 + sqrt(2), 1e-9);
    cr_assert_eq(length_by(&g, SIM_BY_ASTAR, 1, (uint32_t[]){0, 0, 0, 2}), 4);
    cr_assert_eq(length_by(&g, SIM_BY_ASTAR, 1, (uint32_t[]){0, 0, 3, 0}), -1);
    sim_pool_release(&g.pool);
}

Test(grids, astar_crosses_open_ground_without_a_wasted_expansion) {
    grid g;
    lay_grid(&g, NULL, 90, 40);
    cr_assert_float_eq(length_by(&g, SIM_BY_ASTAR, 1, (uint32_t[]){2, 35, 82, 5}),
                       50 + 30 * sqrt(2), 1e-9);
    cr_assert_eq(g.effort.expanded, 80);
    sim_pool_release(&g.pool);
}

Test(grids, goals_whose_costs_are_below_the_octile_distance_are_still_weighed_exactly) {
    grid g;
    lay_grid(&g, NULL, 21, 21);
    /* The first makes 22.93 in all, though the octile estimate through it is 24.73. */
    sim_end start = {10 * 21, 0}, goals[] = {{9 * 21, 0}, {10 * 21, 23 * SIM_COST_A_SIDE}};
    goals[0].cost = (uint32_t)(sqrt(20 * 20 + 9 * 9) * SIM_COST_A_SIDE) + 1;
    sim_graph_query query = {SIM_BY_ASTAR, 1, &start, goals, 1, 2, {20, 0, 0}};
    sim_trail trail;
    cr_assert_eq(sim_graph_search(g.searcher, &query, &g.effort, &trail), SIM_FOUND);
    cr_assert_eq(trail.cost, SIM_COST_A_SIDE + goals[0].cost);
    sim_pool_release(&g.pool);
}

Test(grids, one_too_big_to_number_is_refused) {
    grid g = {.cells = {.columns = 100000, .rows = 100000}};
    sim_error err;
    cr_assert_eq(sim_graph_of_cells(&g.graph, &g.node_of, &g.pool, &g.cells, &err),
                 SIM_ERR_INVALID);
    cr_assert_not_null(strstr(err.message, "100000 x 100000"));
}

static void assert_published_lengths(const char *name, uint32_t every) {
    const char *map = read_file(data_path(formatted("movingai/%s.map", name)), NULL);
    const char *line = read_file(data_path(formatted("movingai/%s.map.scen", name)), NULL);
    grid g;
    lay_grid(&g, strchr(strstr(map, "\nmap") + 1, '\n') + 1,
             (uint32_t)strtoul(strstr(map, "width") + 5, NULL, 10),
             (uint32_t)strtoul(strstr(map, "height") + 6, NULL, 10));
    uint32_t row = 0;
    for (; (line = strstr(line, ".map\t")); row++) {
        char *rest = strchr(line++, '\t');
        if (row % every) continue;
        uint32_t numbers[6], *ends = numbers + 2;
        for (int i = 0; i < 6; i++) numbers[i] = (uint32_t)strtoul(rest, &rest, 10);
        double published = strtod(rest, NULL), found = length_by(&g, SIM_BY_ASTAR, 1, ends);
        cr_assert_float_eq(found, published, published * 1e-5, "%s, row %u", name, row);
        cr_assert_eq(length_by(&g, SIM_BY_DIJKSTRA, 1, ends), found);
        double weighted = length_by(&g, SIM_BY_ASTAR, 1.5f, ends);
        cr_assert(weighted >= found && weighted <= 1.5 * found, "%s, row %u", name, row);
    }
    cr_assert_geq(row, 160);
    sim_pool_release(&g.pool);
}

Test(grids, routes_have_the_published_lengths_of_a_sample_of_moving_ai_problems) {
    assert_published_lengths("arena", 1);
    assert_published_lengths("AR0500SR", 10);
    assert_published_lengths("brc202d", 100);
    assert_published_lengths("maze512-2-5", 1500);
}
