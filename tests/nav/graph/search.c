#include "../../support/cases.h"
#include "random_graphs.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

typedef struct trial {
    int seed;
    sim_random random;
    sim_pool pool;
    sketch drawn;
    sim_graph graph;
    sim_graph_searcher *searcher;
    sim_end starts[3], goals[3];
    sim_graph_query query;
} trial;

static void start_trial(trial *t) {
    t->graph = graph_of(&t->drawn, &t->pool);
    t->searcher = sim_graph_searcher_create(&t->pool, &t->graph);
    t->query = (sim_graph_query){.epsilon = 1, .starts = t->starts, .goals = t->goals};
    t->query.start_count = t->query.goal_count = 1;
}

static void draw_trial(trial *t, int seed) {
    *t = (trial){.seed = seed, .random = sim_random_stream((uint64_t)seed, 2, 0)};
    sketch_at_random(&t->drawn, &t->random);
    start_trial(t);
    t->query.start_count += sim_random_below(&t->random, 3);
    t->query.goal_count += sim_random_below(&t->random, 3);
    t->query.goal.x = sim_random_range(&t->random, 0, 8);
    t->query.goal.z = sim_random_range(&t->random, 0, 8);
    for (int i = 0; i < 3; i++) {
        t->starts[i].node = sim_random_below(&t->random, t->drawn.count);
        t->starts[i].cost = sim_random_below(&t->random, 50000);
        t->goals[i].node = sim_random_below(&t->random, t->drawn.count);
        t->goals[i].cost = sim_cost_between(t->drawn.at[t->goals[i].node], t->query.goal) +
                           sim_random_below(&t->random, 2) * 40000;
    }
}

static uint64_t cost_of_end(const sim_end *ends, uint32_t count, uint32_t node) {
    uint64_t least = NO_ROUTE;
    for (uint32_t i = 0; i < count; i++)
        if (ends[i].node == node && ends[i].cost < least) least = ends[i].cost;
    return least;
}

/* Asserts that it leads along edges from a start. Counts a goal at its end, if there is one. */
static uint64_t cost_along(const trial *t, const sketch *costs, sim_trail trail) {
    cr_assert_gt(trail.count, 0, "seed %d", t->seed);
    uint64_t cost = cost_of_end(t->starts, t->query.start_count, trail.nodes[0]);
    cr_assert_neq(cost, NO_ROUTE, "seed %d", t->seed);
    for (uint32_t i = 1; i < trail.count; i++) {
        uint32_t edge = costs->cost[trail.nodes[i - 1]][trail.nodes[i]];
        if (!edge) cr_assert_fail("seed %d: step %u is no edge", t->seed, i);
        cost += edge;
    }
    uint64_t last = cost_of_end(t->goals, t->query.goal_count, trail.nodes[trail.count - 1]);
    return cost + (last == NO_ROUTE ? 0 : last);
}

static uint64_t least_cost(const trial *t, const sketch *costs) {
    uint64_t least[MOST_NODES], best = NO_ROUTE;
    bellman_ford(costs, t->starts, t->query.start_count, least);
    for (const sim_end *goal = t->goals; goal < t->goals + t->query.goal_count; goal++)
        if (least[goal->node] != NO_ROUTE && least[goal->node] + goal->cost < best)
            best = least[goal->node] + goal->cost;
    return best;
}

/* An empty trail if there is no route, which must be known without a search. */
static sim_trail route_by(trial *t, sim_strategy strategy, float epsilon, sim_effort effort) {
    t->query.strategy = strategy;
    t->query.epsilon = epsilon;
    sim_trail trail;
    sim_finding finding = sim_graph_search(t->searcher, &t->query, &effort, &trail);
    if (least_cost(t, &t->drawn) == NO_ROUTE) {
        cr_assert(finding == SIM_FOUND_NONE && !effort.expanded && !trail.count, "seed %d",
                  t->seed);
        return trail;
    }
    cr_assert_eq(finding, SIM_FOUND, "seed %d", t->seed);
    cr_assert_eq(trail.cost, cost_along(t, &t->drawn, trail), "seed %d", t->seed);
    cr_assert_neq(cost_of_end(t->goals, t->query.goal_count, trail.nodes[trail.count - 1]),
                  NO_ROUTE);
    return trail;
}

static const sim_effort PLAIN = {0};

Test(graph_search, astar_and_dijkstra_match_bellman_ford_and_weighted_keeps_its_bound) {
    int longer = 0;
    for (int seed = 0; seed < test_cases(); seed++) {
        trial t;
        draw_trial(&t, seed);
        uint64_t least = least_cost(&t, &t.drawn);
        if (least == NO_ROUTE) least = 0;
        cr_assert_eq(route_by(&t, SIM_BY_ASTAR, 1, PLAIN).cost, least, "seed %d", seed);
        cr_assert_eq(route_by(&t, SIM_BY_DIJKSTRA, 3, PLAIN).cost, least, "seed %d", seed);
        cr_assert_geq(route_by(&t, SIM_BY_DEPTH, 1, PLAIN).cost, least, "seed %d", seed);
        float epsilon = sim_random_range(&t.random, 1, 2);
        uint64_t weighted = route_by(&t, SIM_BY_ASTAR, epsilon, PLAIN).cost;
        cr_assert_leq((double)weighted, (double)least * (double)epsilon, "seed %d", seed);
        longer += weighted > least;
        sim_pool_release(&t.pool);
    }
    cr_assert(longer > 0 || test_cases() < 1000, "epsilon had no effect");
}

Test(graph_search, breadth_first_takes_the_fewest_edges) {
    for (int seed = 0; seed < test_cases(); seed++) {
        trial t;
        draw_trial(&t, seed);
        uint32_t count = route_by(&t, SIM_BY_BREADTH, 1, PLAIN).count;
        sketch hops = t.drawn;
        for (uint32_t a = 0; a < hops.count; a++)
            for (uint32_t b = 0; b < hops.count; b++) hops.cost[a][b] = hops.cost[a][b] > 0;
        for (int i = 0; i < 3; i++) t.starts[i].cost = t.goals[i].cost = 0;
        cr_assert_eq(count ? count - 1 : NO_ROUTE, least_cost(&t, &hops), "seed %d", seed);
        sim_pool_release(&t.pool);
    }
}

Test(graph_search, depth_first_goes_the_shorter_way_along_a_line_or_round_a_ring) {
    for (int seed = 0; seed < test_cases(); seed++) {
        trial t = {.seed = seed, .random = sim_random_stream((uint64_t)seed, 3, 0)};
        uint32_t count = t.drawn.count = 3 + sim_random_below(&t.random, 20);
        for (uint32_t n = 0; n < count;
             n++) { /* scattered, so that the nearer way often misleads */
            t.drawn.at[n].x = sim_random_range(&t.random, 0, 30);
            t.drawn.at[n].z = sim_random_range(&t.random, 0, 30);
        }
        for (uint32_t n = (uint32_t)seed % 2; n < count; n++) {
            uint32_t left = (n + count - 1) % count;
            t.drawn.cost[n][left] = t.drawn.cost[left][n] =
                sim_cost_between(t.drawn.at[n], t.drawn.at[left]);
        }
        start_trial(&t);
        t.starts[0].node = sim_random_below(&t.random, count);
        t.goals[0].node = sim_random_below(&t.random, count);
        t.query.goal = t.drawn.at[t.goals[0].node];
        cr_assert_eq(route_by(&t, SIM_BY_DEPTH, 1, PLAIN).cost, least_cost(&t, &t.drawn), "seed %d",
                     seed);
        sim_pool_release(&t.pool);
    }
}

Test(graph_search, traffic_makes_the_least_tolled_route_win) {
    int diverted = 0;
    for (int seed = 0; seed < test_cases(); seed++) {
        trial t;
        draw_trial(&t, seed);
        uint32_t load[4 * 4];
        for (int i = 0; i < 4 * 4; i++) load[i] = sim_random_below(&t.random, 4);
        sim_traffic traffic = {.cells_per_metre = 0.5f, .columns = 4, .rows = 4, .load = load};
        sketch tolled = t.drawn;
        for (uint32_t a = 0; a < tolled.count; a++)
            for (uint32_t b = 0; b < tolled.count; b++)
                tolled.cost[a][b] *= 1 + 2 * load[(int)(tolled.at[a].z + tolled.at[b].z) / 4 * 4 +
                                                  (int)(tolled.at[a].x + tolled.at[b].x) / 4];
        sim_trail trail = route_by(&t, seed % 2 ? SIM_BY_ASTAR : SIM_BY_DIJKSTRA, 1,
                                   (sim_effort){.traffic = &traffic, .congestion = 2});
        if (trail.count)
            cr_assert_eq(cost_along(&t, &tolled, trail), least_cost(&t, &tolled), "seed %d", seed);
        diverted += trail.cost > least_cost(&t, &t.drawn);
        sim_pool_release(&t.pool);
    }
    cr_assert(diverted > 0 || test_cases() < 1000);
}

Test(graph_search, a_spent_budget_gives_part_of_a_route_and_leaves_no_trace_in_the_next_search) {
    for (int seed = 0; seed < test_cases(); seed++) {
        trial t;
        draw_trial(&t, seed);
        t.query.strategy = (sim_strategy)(seed % 4);
        sim_effort whole = {0};
        sim_trail trail;
        sim_finding finding = sim_graph_search(t.searcher, &t.query, &whole, &trail);
        uint32_t nodes[MOST_NODES], count = trail.count;
        for (uint32_t i = 0; i < count; i++) nodes[i] = trail.nodes[i];
        if (whole.expanded > 1) {
            sim_vec3 visited[MOST_NODES];
            sim_effort cut = {.budget = 1 + sim_random_below(&t.random, whole.expanded - 1),
                              .visited = visited,
                              .visited_capacity = MOST_NODES};
            sim_finding part = sim_graph_search(t.searcher, &t.query, &cut, &trail);
            cr_assert_eq(cut.expanded, cut.budget, "seed %d", seed);
            cr_assert_eq(trail.cost, cost_along(&t, &t.drawn, trail), "seed %d", seed);
            uint32_t last = trail.nodes[trail.count - 1];
            bool at_goal = cost_of_end(t.goals, t.query.goal_count, last) != NO_ROUTE;
            cr_assert_eq(part,
                         at_goal && t.query.strategy == SIM_BY_DEPTH ? SIM_FOUND : SIM_FOUND_PART);
            for (uint32_t i = 0; !at_goal && i < cut.expanded && i < MOST_NODES; i++)
                cr_assert_leq(sim_vec3_distance(t.drawn.at[last], t.query.goal),
                              sim_vec3_distance(visited[i], t.query.goal) + 0.02f, "seed %d", seed);
        }
        sim_effort again = {.budget = whole.expanded};
        cr_assert_eq(sim_graph_search(t.searcher, &t.query, &again, &trail), finding);
        cr_assert(again.expanded == whole.expanded && trail.count == count, "seed %d", seed);
        cr_assert(!count || memcmp(nodes, trail.nodes, count * sizeof *nodes) == 0);
        sim_pool_release(&t.pool);
    }
}
