#include "../../support/cases.h"
#include "random_graphs.h"

#include <criterion/criterion.h>

static void assert_ranked(const sim_components *parts) {
    uint32_t size[MOST_NODES] = {0}, lowest[MOST_NODES] = {0};
    for (uint32_t n = parts->node_count; n-- > 0;) {
        size[parts->of[n]]++;
        lowest[parts->of[n]] = n;
    }
    cr_assert_gt(size[parts->count - 1], 0);
    for (uint32_t c = 1; c < parts->count; c++)
        cr_assert(size[c - 1] > size[c] || (size[c - 1] == size[c] && lowest[c - 1] < lowest[c]));
}

Test(components, tell_what_leads_where_as_a_search_does) {
    for (int seed = 0; seed < test_cases() / 4; seed++) {
        sim_random random = sim_random_stream((uint64_t)seed, 1, 0);
        sim_pool pool = {0};
        sketch drawn;
        sketch_at_random(&drawn, &random);
        sim_graph graph = graph_of(&drawn, &pool);
        assert_ranked(&graph.components);
        sim_horizon *horizon = sim_horizon_create(&pool, &graph.components);
        const uint32_t *of = graph.components.of;
        uint64_t least[MOST_NODES][MOST_NODES];
        for (uint32_t n = 0; n < drawn.count; n++)
            bellman_ford(&drawn, &(sim_end){n, 0}, 1, least[n]);
        for (uint32_t a = 0; a < drawn.count; a++)
            for (uint32_t b = 0; b < drawn.count; b++) {
                bool there = least[a][b] != NO_ROUTE, back = least[b][a] != NO_ROUTE;
                const sim_edge *edge = sim_graph_edge(&graph, a, b);
                if ((of[a] == of[b]) != (there && back) ||
                    sim_horizon_leads(horizon, of[a], of[b]) != there ||
                    (edge ? edge->cost : 0) != drawn.cost[a][b])
                    cr_assert_fail("seed %d: from %u to %u", seed, a, b);
            }
        sim_pool_release(&pool);
    }
}

Test(components, a_one_way_chain_deeper_than_any_stack_is_labelled) {
    enum { COUNT = 500000 };
    sim_pool pool = {0};
    uint32_t *numbers = SIM_ALLOC(&pool, uint32_t, COUNT + 1);
    for (uint32_t n = 0; n <= COUNT; n++) numbers[n] = n < COUNT ? n : n - 1;
    sim_components parts;
    cr_assert_eq(sim_components_build(&parts, &pool, COUNT, numbers, numbers + 1, 1, NULL), SIM_OK);
    cr_assert_eq(parts.count, COUNT);
    sim_horizon *horizon = sim_horizon_create(&pool, &parts);
    cr_assert(sim_horizon_leads(horizon, parts.of[1], parts.of[COUNT - 1]));
    cr_assert_not(sim_horizon_leads(horizon, parts.of[1], parts.of[0]));
    sim_pool_release(&pool);
}
