#include "../../support/cases.h"
#include "graphs.h"
#include "nav/tables/layout.h"
#include "nav/tables/sweep.h"

#include <criterion/criterion.h>
#include <stdlib.h>
#include <string.h>

/* Criterion's own assertions are too slow for inner loops. */
#define REQUIRE(condition)                                                                         \
    do {                                                                                           \
        if (!(condition)) cr_assert_fail("%s", #condition);                                        \
    } while (0)

static sim_pool pool;

static void release(void) {
    sim_pool_release(&pool);
}

TestSuite(tables, .fini = release);

/* Checks that it follows edges at the cost that it states. Returns how many borders it crosses. */
static uint64_t follow(const sim_graph *graph, const sim_regions *regions, sim_trail trail) {
    uint64_t cost = 0, crossings = 0;
    for (uint32_t i = 1; i < trail.count; i++) {
        const sim_edge *edge = sim_graph_edge(graph, trail.nodes[i - 1], trail.nodes[i]);
        REQUIRE(edge);
        cost += edge->cost;
        crossings += regions->of[trail.nodes[i - 1]] != regions->of[trail.nodes[i]];
    }
    REQUIRE(cost == trail.cost);
    return crossings;
}

/* Exact modes must cost the least, and `regions` must cross the fewest borders. */
static void check_table(const sim_table *table, sim_table_mode mode, const sim_graph *graph,
                        const sim_regions *regions, uint32_t stride) {
    sim_table_reader *reader = sim_table_reader_create(&pool, table, graph, regions);
    for (uint32_t from = 0; from < graph->count; from += stride * stride) {
        const uint64_t *least =
            least_costs(graph, from, mode == SIM_TABLE_REGIONS ? regions->of : NULL, &pool);
        for (uint32_t to = from % stride; to < graph->count; to += stride) {
            sim_trail trail;
            sim_finding finding = sim_table_route(reader, from, to, &(sim_effort){0}, &trail);
            REQUIRE(finding == (least[to] == NO_WAY ? SIM_FOUND_NONE : SIM_FOUND));
            if (finding != SIM_FOUND) continue;
            REQUIRE(trail.nodes[0] == from && trail.nodes[trail.count - 1] == to);
            uint64_t crossings = follow(graph, regions, trail);
            REQUIRE((mode == SIM_TABLE_REGIONS ? crossings : trail.cost) == least[to]);
            if (mode == SIM_TABLE_PAIRS && from != to)
                REQUIRE(sim_table_next_hop(table, graph, from, to) == trail.nodes[1]);
        }
    }
}

static void check_modes(const sim_graph *graph, const sim_regions *regions, uint32_t stride) {
    for (sim_table_mode mode = 0; mode < SIM_TABLE_MODES; mode++)
        check_table(table_of(mode, graph, regions, 1, &pool), mode, graph, regions, stride);
}

Test(tables, random_graphs_agree_with_bellman_ford_whatever_the_regions) {
    sim_random random = {1};
    for (int i = 0; i < test_cases() / 8; i++) {
        sim_graph graph = tangle(sim_random_below(&random, 50), &random, &pool);
        sim_graph other = tangle(graph.count, &random, &pool);
        sim_rectangle given[] = {{{0, 0}, {4, 4}}, {{0, 0}, {4, 9}}, {{0, 0}, {9, 4}}};
        sim_regions regions;
        REQUIRE(sim_regions_build(&regions, &pool, i % 2 ? &graph : &other, given,
                                  sim_random_below(&random, 4), NULL) == SIM_OK);
        check_modes(&graph, &regions, 1);
        release();
    }
}

Test(tables, grids_agree_with_bellman_ford) {
    for (uint32_t blocked = 0; blocked <= 36; blocked += 12) {
        sim_graph graph = littered_grid(36, blocked, blocked, &pool);
        sim_regions regions = regions_of(&graph, &pool);
        check_modes(&graph, &regions, 11);
    }
}

Test(tables, one_huge_and_broken_rectangle_is_split_inside) {
    sim_graph graph = littered_grid(60, 30, 1, &pool);
    sim_regions regions;
    cr_assert_eq(
        sim_regions_build(&regions, &pool, &graph, &(sim_rectangle){{0, 0}, {60, 60}}, 1, NULL),
        SIM_OK);
    cr_assert_eq(regions.count, 1);
    check_modes(&graph, &regions, 17);
}

Test(tables, a_graph_too_dense_to_contract_is_still_exact) {
    enum { COUNT = 130 };
    sim_random random = {1};
    sim_graph graph = tangle(COUNT, &random, &pool);
    uint32_t first[COUNT + 1] = {0}, total = 0;
    sim_edge *edges = SIM_ALLOC(&pool, sim_edge, COUNT * COUNT);
    for (uint32_t a = 0; a < COUNT; first[++a] = total)
        for (uint32_t b = 0; b < COUNT; b++)
            if (a != b && (a < 110 && b < 110 ? true : (a + b) % 23 == 0))
                edges[total++] = (sim_edge){b, 20 + sim_random_below(&random, 2000)};
    graph.first = first;
    graph.edges = edges;
    cr_assert_eq(sim_graph_connect(&graph, &pool, NULL), SIM_OK);
    sim_regions regions = regions_of(&graph, &pool);
    check_modes(&graph, &regions, 2);
}

static sim_ledger save(const sim_table *table, sim_table_mode mode, uint32_t nodes) {
    sim_ledger ledger = {.pool = &pool};
    sim_table_walk(&table, mode, nodes, &ledger);
    return ledger;
}

Test(tables, any_thread_count_gives_the_same_bytes_and_they_load) {
    sim_graph graph = littered_grid(40, 15, 1, &pool);
    sim_regions regions = regions_of(&graph, &pool);
    for (sim_table_mode mode = 0; mode < SIM_TABLE_MODES; mode++) {
        sim_ledger one = save(table_of(mode, &graph, &regions, 1, &pool), mode, graph.count);
        sim_ledger three = save(table_of(mode, &graph, &regions, 3, &pool), mode, graph.count);
        cr_assert(one.size == three.size && memcmp(one.written, three.written, one.size) == 0);
        const sim_table *loaded;
        sim_ledger ledger = {.pool = &pool, .unread = one.written, .size = one.size};
        sim_table_walk(&loaded, mode, graph.count, &ledger);
        cr_assert(!ledger.failed && ledger.size == 0);
        check_table(loaded, mode, &graph, &regions, 13);
        ledger = (sim_ledger){.pool = &pool, .unread = one.written, .size = one.size - 1};
        sim_table_walk(&loaded, mode, graph.count, &ledger);
        cr_assert(ledger.failed && !loaded);
    }
}

/* Each run gets its neighbour's move, or one to a place that does not exist. */
static void shuffle_moves(const sim_compass *compass, sim_random *random) {
    uint32_t *runs = (uint32_t *)(uintptr_t)compass->runs;
    for (uint32_t i = 1; runs && i < compass->first_run[compass->node_count]; i++)
        runs[i - 1] =
            (runs[i - 1] & 0xffff0000) | (sim_random_below(random, 50) ? runs[i] & 0xffff : 0xffff);
}

Test(tables, rows_that_lead_astray_give_no_route_and_never_a_false_one) {
    sim_random random = {1};
    sim_graph graph = littered_grid(12, 0, 1, &pool);
    sim_rectangle given[] = {{{0, 0}, {3, 11}}, {{4, 0}, {7, 11}}};
    sim_regions regions;
    REQUIRE(sim_regions_build(&regions, &pool, &graph, given, 2, NULL) == SIM_OK);
    for (sim_table_mode mode = 0; mode < SIM_TABLE_MODES; mode++) {
        const sim_table *table = table_of(mode, &graph, &regions, 1, &pool);
        shuffle_moves(&table->compass, &random);
        shuffle_moves(&table->itinerary.compass, &random);
        sim_table_reader *reader = sim_table_reader_create(&pool, table, &graph, &regions);
        int lost = 0;
        for (int i = 0; i < 200; i++) {
            uint32_t from = sim_random_below(&random, graph.count);
            uint32_t to = sim_random_below(&random, graph.count);
            sim_trail trail;
            sim_table_route(reader, from, to, &(sim_effort){0}, &trail);
            follow(&graph, &regions, trail);
            REQUIRE(trail.count == 0 || trail.nodes[trail.count - 1] == to);
            lost += trail.count == 0;
        }
        cr_assert_gt(lost, 0);
    }
}

Test(tables, every_instruction_set_sweeps_the_same_rows) {
    sim_random random = {1};
    sim_crew crew = {.threads = &(sim_threads){.count = 1}};
    for (uint32_t i = 0; i < 30; i++) {
        sim_graph graph = i ? tangle(45, &random, &pool) : littered_grid(26, 10, 1, &pool);
        sim_compass best = {.node_count = graph.count, .piece_count = 1};
        sim_inland inland;
        cr_assert(sim_compass_bake(&best, &inland, &graph, &crew, &pool, &pool));
        sim_compass other = best;
        sim_swept expected = sim_sweep_rows(&other, &inland, &crew, sim_simd_best(), &pool);
        for (sim_simd simd = 0; simd < SIM_SIMD_COUNT; simd++) {
            if (!sim_simd_available(simd)) continue;
            cr_assert_eq(sim_sweep_rows(&other, &inland, &crew, simd, &pool), expected);
            cr_assert_arr_eq(other.first_run, best.first_run, 4 * (graph.count + 1));
            cr_assert_arr_eq(other.runs, best.runs, 4 * (size_t)best.first_run[graph.count]);
        }
    }
}

Test(tables, too_many_nodes_for_all_pairs_are_refused_with_an_estimate) {
    sim_graph graph = littered_grid(256, 0, 1, &pool);
    const sim_table *table;
    sim_error error;
    sim_crew crew = {.threads = &(sim_threads){.count = 1}};
    cr_assert_eq(sim_table_bake(&table, &pool, SIM_TABLE_PAIRS, &graph, NULL, &crew, &error),
                 SIM_ERR_INVALID);
    cr_assert(strstr(error.message, "65536 nodes") && strstr(error.message, " MB") &&
              strstr(error.message, "borders"));
}

Test(tables, a_spent_budget_gives_a_part_of_the_way) {
    sim_graph graph = littered_grid(50, 0, 1, &pool);
    sim_regions regions = regions_of(&graph, &pool);
    sim_table_reader *reader = sim_table_reader_create(
        &pool, table_of(SIM_TABLE_BORDERS, &graph, &regions, 1, &pool), &graph, &regions);
    sim_effort effort = {.budget = 2};
    sim_trail trail;
    cr_assert_eq(sim_table_route(reader, 0, graph.count - 1, &effort, &trail), SIM_FOUND_PART);
    cr_assert(effort.expanded == 2 && trail.nodes[0] == 0 && trail.count > 1);
    follow(&graph, &regions, trail);
    cr_assert_eq(sim_table_route(reader, 0, graph.count - 1, &(sim_effort){0}, &trail), SIM_FOUND);
    cr_assert_eq(trail.cost, 49 * (uint64_t)SIM_COST_A_DIAGONAL);
}

Test(tables, only_regions_make_detours) {
    sim_graph graph = littered_grid(40, 15, 1, &pool);
    sim_regions regions = regions_of(&graph, &pool);
    for (sim_table_mode mode = 0; mode < SIM_TABLE_MODES; mode++) {
        sim_detours detours;
        cr_assert_eq(sim_table_detours(table_of(mode, &graph, &regions, 1, &pool), &graph, &regions,
                                       (sim_allocator){0}, &detours, NULL),
                     SIM_OK);
        cr_assert(mode == SIM_TABLE_REGIONS ? detours.mean > 1 && detours.worst > detours.mean
                                            : detours.mean == 1 && detours.worst == 1);
    }
}

typedef struct ration {
    int left, live;
} ration;

static void *allocate(size_t bytes, void *user) {
    ration *self = user;
    if (self->left-- == 0) return NULL;
    self->live++;
    return malloc(bytes);
}

static void give_back(void *memory, void *user) {
    ((ration *)user)->live--;
    free(memory);
}

Test(tables, any_failed_allocation_is_reported_and_leaks_nothing) {
    sim_graph graph = grid_of("....#....\n.........\n....#....\n....#....\n", NULL, &pool);
    sim_crew crew = {.threads = &(sim_threads){.count = 1}};
    for (sim_table_mode mode = 0; mode < SIM_TABLE_MODES; mode++) {
        sim_status status = SIM_ERR_MEMORY;
        for (int allowed = 0; status != SIM_OK; allowed++) {
            ration memory = {allowed, 0};
            sim_pool own = {
                .allocator = {.allocate = allocate, .release = give_back, .user = &memory}};
            sim_regions regions;
            const sim_table *table;
            status = sim_regions_build(&regions, &own, &graph, NULL, 0, NULL);
            if (!status) status = sim_table_bake(&table, &own, mode, &graph, &regions, &crew, NULL);
            sim_pool_release(&own);
            REQUIRE(memory.live == 0 && status == (memory.left < 0 ? SIM_ERR_MEMORY : SIM_OK));
        }
    }
}
