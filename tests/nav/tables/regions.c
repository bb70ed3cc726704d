#include "graphs.h"

#include <criterion/criterion.h>

static sim_pool pool;

static void release(void) {
    sim_pool_release(&pool);
}

TestSuite(regions, .fini = release);

Test(regions, rooms_part_at_their_doors) {
    enum { WIDE = 17 };
    const uint32_t *node_of;
    sim_graph graph = grid_of(".....#.....#.....\n"
                              ".....#...........\n"
                              "...........#.....\n"
                              ".....#.....#.....\n"
                              ".....#.....#.....\n",
                              &node_of, &pool);
    sim_regions regions = regions_of(&graph, &pool);
    cr_assert_eq(regions.count, 3);
    uint32_t boundary_points = 0;
    for (uint32_t node = 0; node < graph.count; node++) {
        uint32_t column = (uint32_t)graph.at[node].x;
        if (column % 6 != 5) cr_assert_eq(regions.of[node], regions.of[node_of[column / 6 * 6]]);
        boundary_points += sim_regions_is_boundary(&regions, &graph, node);
    }
    cr_assert_eq(boundary_points, 4);
    cr_assert(sim_regions_is_boundary(&regions, &graph, node_of[2 * WIDE + 5]));
}

Test(regions, a_bridge_is_a_border) {
    sim_graph graph = grid_of("#......########.......\n"
                              "........######........\n"
                              "........######........\n"
                              "......................\n"
                              "......................\n"
                              "........######........\n"
                              "##......######.......#\n",
                              NULL, &pool);
    sim_regions regions = regions_of(&graph, &pool);
    cr_assert_eq(regions.count, 2);
    for (uint32_t node = 0; node < graph.count; node++)
        if (sim_regions_is_boundary(&regions, &graph, node))
            cr_assert(graph.at[node].x >= 7 && graph.at[node].x <= 14);
}

Test(regions, open_country_is_cut_into_compact_parts) {
    for (uint32_t blocked = 0; blocked <= 2; blocked += 2) {
        sim_graph graph = littered_grid(100, blocked, 1, &pool);
        sim_regions regions = regions_of(&graph, &pool);
        uint32_t *sizes = SIM_ALLOC(&pool, uint32_t, regions.count), boundary_points = 0;
        for (uint32_t node = 0; node < graph.count; node++) {
            sizes[regions.of[node]]++;
            boundary_points += sim_regions_is_boundary(&regions, &graph, node);
        }
        for (uint32_t i = 0; i < regions.count; i++)
            cr_assert(sizes[i] > 0 && sizes[i] <= SIM_LARGEST_REGION);
        cr_assert_lt(boundary_points, graph.count / 3);
    }
}

Test(regions, rectangles_come_first_and_the_earlier_wins) {
    sim_graph graph = littered_grid(20, 0, 1, &pool);
    sim_rectangle given[] = {{{0, 0}, {5, 5}}, {{90, 90}, {99, 99}}, {{3, 3}, {9, 9}}};
    sim_regions regions;
    cr_assert_eq(sim_regions_build(&regions, &pool, &graph, given, 3, NULL), SIM_OK);
    cr_assert_eq(regions.of[4 * 20 + 4], 0);
    cr_assert_eq(regions.of[4 * 20 + 6], 2);
    cr_assert_eq(regions.of[4 * 20 + 10], 3);
    cr_assert_eq(regions.count, 4);
}

Test(regions, both_ends_of_a_crossing_are_boundary_points_after_loading_too) {
    sim_random random = {1};
    for (int i = 0; i < 50; i++) {
        sim_graph graph = tangle(60, &random, &pool);
        sim_regions built, regions;
        sim_rectangle west = {{0, 0}, {3, 9}};
        cr_assert_eq(sim_regions_build(&built, &pool, &graph, &west, 1, NULL), SIM_OK);
        sim_ledger saved = {.pool = &pool};
        sim_regions_walk(&built, &saved);
        sim_regions_walk(&regions,
                         &(sim_ledger){.pool = &pool, .unread = saved.written, .size = saved.size});
        bool expected[60] = {0};
        for (uint32_t node = 0; node < graph.count; node++)
            for (uint32_t e = graph.first[node]; e < graph.first[node + 1]; e++)
                if (built.of[node] != built.of[graph.edges[e].to])
                    expected[node] = expected[graph.edges[e].to] = true;
        for (uint32_t node = 0; node < graph.count; node++)
            if (sim_regions_is_boundary(&regions, &graph, node) != expected[node])
                cr_assert_fail("graph %d, node %u", i, node);
    }
}
