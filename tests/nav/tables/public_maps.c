#include "../../support/files.h"
#include "graphs.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Returns how many problems were tried. */
static uint32_t check_lengths(const char *name, sim_table_mode mode) {
    sim_pool pool = {0};
    const char *map = read_file(data_path(formatted("movingai/%s.map", name)), NULL);
    const char *rows = strchr(strstr(map, "\nmap") + 1, '\n') + 1;
    size_t columns = strcspn(rows, "\r\n");
    const uint32_t *node_of;
    sim_graph graph = grid_of(rows, &node_of, &pool);
    sim_regions regions = regions_of(&graph, &pool);
    sim_table_reader *reader = sim_table_reader_create(
        &pool, table_of(mode, &graph, &regions, 1, &pool), &graph, &regions);
    const char *line = read_file(data_path(formatted("movingai/%s.map.scen", name)), NULL);
    uint32_t count = 0;
    for (; (line = strstr(line, ".map")); count++) {
        char *rest = strchr(line, '\t');
        size_t figures[6]; /* the map's size, the start and the goal */
        for (int i = 0; i < 6; i++) figures[i] = strtoul(rest, &rest, 10);
        double optimal = strtod(rest, &rest);
        line = rest;
        sim_trail trail;
        cr_assert_eq(sim_table_route(reader, node_of[figures[3] * columns + figures[2]],
                                     node_of[figures[5] * columns + figures[4]], &(sim_effort){0},
                                     &trail),
                     SIM_FOUND);
        cr_assert_lt(fabs((double)trail.cost / graph.cost_a_metre - optimal), 1e-3);
    }
    sim_pool_release(&pool);
    return count;
}

Test(public_maps, all_pairs_give_the_optimal_lengths) {
    cr_assert_eq(check_lengths("arena", SIM_TABLE_PAIRS), 160);
}

Test(public_maps, borders_give_the_optimal_lengths) {
    cr_assert_eq(check_lengths("arena", SIM_TABLE_BORDERS), 160);
    cr_assert_eq(check_lengths("AR0500SR", SIM_TABLE_BORDERS), 200);
}
