#include "nav/graph/components.h"

#include <string.h>

#define UNSET UINT32_MAX

typedef struct digraph {
    uint32_t count;
    const uint32_t *first, *to;
    size_t stride;
} digraph;

/* A node whose edges are being followed. */
typedef struct visit {
    uint32_t node, edge;
    uint32_t low; /* the earliest unlabelled node that it is known to lead to */
} visit;

/* Tarjan (SIAM J. Computing 1, 1972), with a stack of our own. Labels each node, in no useful
 * order, and returns how many labels there are. */
static uint32_t label(const digraph *graph, uint32_t *of, sim_pool *scratch) {
    uint32_t *order = SIM_ALLOC(scratch, uint32_t, graph->count); /* 0 until it is visited */
    uint32_t *waiting = SIM_ALLOC(scratch, uint32_t, graph->count);
    visit *path = SIM_ALLOC(scratch, visit, graph->count);
    if (scratch->failed) return 0;
    memset(of, 0xff, graph->count * sizeof *of);
    uint32_t labels = 0, visited = 0, waiting_count = 0;
    for (uint32_t root = 0; root < graph->count; root++) {
        if (order[root]) continue;
        uint32_t depth = 0;
        waiting[waiting_count++] = root;
        order[root] = ++visited;
        path[depth++] = (visit){root, graph->first[root], visited};
        while (depth) {
            visit *top = &path[depth - 1];
            if (top->edge < graph->first[top->node + 1]) {
                uint32_t next = graph->to[top->edge++ * graph->stride];
                if (!order[next]) {
                    waiting[waiting_count++] = next;
                    order[next] = ++visited;
                    path[depth++] = (visit){next, graph->first[next], visited};
                } else if (of[next] == UNSET && order[next] < top->low) {
                    top->low = order[next];
                }
                continue;
            }
            depth--;
            if (top->low == order[top->node]) {
                while (of[top->node] == UNSET) of[waiting[--waiting_count]] = labels;
                labels++;
            } else if (top->low < path[depth - 1].low) {
                path[depth - 1].low = top->low;
            }
        }
    }
    return labels;
}

/* Renumbers from the largest, ties by the lowest node: a counting sort by size. */
static void rank(uint32_t *of, uint32_t node_count, uint32_t count, sim_pool *scratch) {
    uint32_t *size = SIM_ALLOC(scratch, uint32_t, count);
    uint32_t *number = SIM_ALLOC(scratch, uint32_t, count);
    uint32_t *next_of_size = SIM_ALLOC(scratch, uint32_t, (size_t)node_count + 1);
    if (scratch->failed) return;
    for (uint32_t n = 0; n < node_count; n++) size[of[n]]++;
    for (uint32_t c = 0; c < count; c++) next_of_size[size[c]]++;
    for (uint32_t s = node_count, larger = 0; s > 0; s--) {
        uint32_t alike = next_of_size[s];
        next_of_size[s] = larger;
        larger += alike;
    }
    memset(number, 0xff, count * sizeof *number);
    for (uint32_t n = 0; n < node_count; n++) {
        if (number[of[n]] == UNSET) number[of[n]] = next_of_size[size[of[n]]]++;
        of[n] = number[of[n]];
    }
}

/* Lists where each component leads, none twice, in `scratch`. */
static const uint32_t *condense(const digraph *graph, const uint32_t *of, uint32_t count,
                                uint32_t *first, sim_pool *scratch) {
    uint32_t *head = SIM_ALLOC(scratch, uint32_t, count); /* these two hold a node + 1 */
    uint32_t *next = SIM_ALLOC(scratch, uint32_t, graph->count);
    uint32_t *listed_by = SIM_ALLOC(scratch, uint32_t, count); /* a component + 1 */
    if (scratch->failed) return NULL;
    for (uint32_t n = graph->count; n > 0; n--) {
        next[n - 1] = head[of[n - 1]];
        head[of[n - 1]] = n;
    }
    uint32_t *onward = NULL, listed = 0;
    size_t capacity = 0;
    for (uint32_t c = 0; c < count; c++) {
        listed_by[c] = c + 1;
        for (uint32_t n = head[c]; n; n = next[n - 1])
            for (uint32_t e = graph->first[n - 1]; e < graph->first[n]; e++) {
                uint32_t other = of[graph->to[e * graph->stride]];
                if (listed_by[other] == c + 1) continue;
                if (!SIM_RESERVE(scratch, onward, capacity, (size_t)listed + 1)) return NULL;
                listed_by[other] = c + 1;
                onward[listed++] = other;
            }
        first[c + 1] = listed;
    }
    return onward;
}

static bool build(sim_components *components, sim_pool *pool, const digraph *graph,
                  sim_pool *scratch) {
    uint32_t *of = SIM_ALLOC(pool, uint32_t, graph->count);
    if (!of) return false;
    uint32_t count = label(graph, of, scratch);
    rank(of, graph->count, count, scratch);
    uint32_t *first = SIM_ALLOC(pool, uint32_t, (size_t)count + 1);
    if (!first) return false;
    const uint32_t *listed = condense(graph, of, count, first, scratch);
    uint32_t *onward = SIM_ALLOC(pool, uint32_t, first[count]);
    if (!onward || scratch->failed) return false;
    if (listed) memcpy(onward, listed, first[count] * sizeof *onward);
    *components = (sim_components){of, graph->count, count, first, onward};
    return true;
}

sim_status sim_components_build(sim_components *components, sim_pool *pool, uint32_t node_count,
                                const uint32_t *first, const uint32_t *to, size_t stride,
                                sim_error *err) {
    sim_pool scratch = {.allocator = pool->allocator};
    bool built = build(components, pool, &(digraph){node_count, first, to, stride}, &scratch);
    sim_pool_release(&scratch);
    pool->failed |= !built; /* or a cache that is being loaded would seem damaged */
    return built ? SIM_OK : sim_fail_memory(err);
}

struct sim_horizon {
    const sim_components *components;
    uint32_t *reached; /* the first is the one that was asked about */
    uint32_t reached_count;
    bool *is_reached;
};

sim_horizon *sim_horizon_create(sim_pool *pool, const sim_components *components) {
    sim_horizon *horizon = SIM_ALLOC(pool, sim_horizon, 1);
    uint32_t *reached = SIM_ALLOC(pool, uint32_t, components->count);
    bool *is_reached = SIM_ALLOC(pool, bool, components->count);
    if (!horizon || !reached || !is_reached) return NULL;
    *horizon = (sim_horizon){components, reached, 0, is_reached};
    return horizon;
}

static void look_from(sim_horizon *horizon, uint32_t from) {
    const sim_components *components = horizon->components;
    uint32_t *reached = horizon->reached, count = 0;
    for (uint32_t i = 0; i < horizon->reached_count; i++) horizon->is_reached[reached[i]] = false;
    reached[count++] = from;
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t e = components->first[reached[i]]; e < components->first[reached[i] + 1];
             e++) {
            uint32_t other = components->onward[e];
            if (horizon->is_reached[other]) continue;
            horizon->is_reached[other] = true;
            reached[count++] = other;
        }
    horizon->reached_count = count;
}

bool sim_horizon_leads(sim_horizon *horizon, uint32_t from, uint32_t to) {
    const uint32_t *first = horizon->components->first;
    if (from == to) return true;
    if (first[from] == first[from + 1]) return false;
    if (!horizon->reached_count || horizon->reached[0] != from) look_from(horizon, from);
    return horizon->is_reached[to];
}
