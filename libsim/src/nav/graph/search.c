#include "nav/graph/search.h"

#include "base/prefetch.h"
#include "nav/graph/frontier.h"

#define UNREACHED UINT64_MAX
#define FARTHEST 1e12 /* in cost: estimates stop here, so that keys cannot overflow */

/* Keys count in 256ths of a cost, so that a weighted estimate is exact and so is its bound. */
enum { KEY_UNIT = 256, MOST_EPSILON = 1000 };

typedef struct mark {
    uint64_t cost; /* from the start. A* zeroes it on expanding, so one test turns an edge away */
    uint32_t parent;
    uint32_t goal; /* 1 + its place among the query's goals, or 0 */
} mark;

struct sim_graph_searcher {
    const sim_graph *graph;
    sim_horizon *horizon;
    sim_frontier frontier;
    mark *marks;
    uint32_t *reached, reached_count; /* in order; only their marks need wiping */
    uint32_t *trail;                  /* filled from its end */
};

/* Where a route ends. The less its rank, the better it is. */
typedef struct ending {
    uint32_t node;
    uint64_t cost, rank;
} ending;

#define NO_ENDING ((ending){SIM_NO_NODE, 0, UINT64_MAX})

typedef struct search {
    sim_graph_searcher *searcher;
    const sim_graph *graph;
    const sim_graph_query *query;
    sim_effort *effort;
    sim_trail *trail;
    int32_t goal_column, goal_row; /* on a grid */
    ending arrival;                /* at a goal, whose cost it includes */
    ending nearest;                /* in case the budget runs out */
} search;

sim_graph_searcher *sim_graph_searcher_create(sim_pool *pool, const sim_graph *graph) {
    sim_graph_searcher *searcher = SIM_ALLOC(pool, sim_graph_searcher, 1);
    if (!searcher || !sim_frontier_init(&searcher->frontier, pool, graph->count)) return NULL;
    searcher->graph = graph;
    searcher->horizon = sim_horizon_create(pool, &graph->components);
    searcher->marks = SIM_ALLOC(pool, mark, graph->count);
    searcher->reached = SIM_ALLOC(pool, uint32_t, graph->count);
    searcher->trail = SIM_ALLOC(pool, uint32_t, graph->count);
    if (!searcher->horizon || !searcher->marks || !searcher->reached || !searcher->trail)
        return NULL;
    for (uint32_t n = 0; n < graph->count; n++) searcher->marks[n].cost = UNREACHED;
    return searcher;
}

void sim_graph_searcher_prefetch(const sim_graph_searcher *searcher, uint32_t first, uint32_t end) {
    sim_prefetch(searcher->marks + first, (end - first) * sizeof(mark));
}

static void forget(sim_graph_searcher *searcher) {
    for (uint32_t i = 0; i < searcher->reached_count; i++)
        searcher->marks[searcher->reached[i]].cost = UNREACHED;
    searcher->reached_count = 0;
}

/* Returns whether this is the first way to the node. */
static inline bool reach(sim_graph_searcher *searcher, uint32_t node, uint32_t parent,
                         uint64_t cost) {
    mark *known = &searcher->marks[node];
    bool is_new = known->cost == UNREACHED;
    if (is_new) searcher->reached[searcher->reached_count++] = node;
    known->cost = cost;
    known->parent = parent;
    return is_new;
}

/* Of the cost from a node to the goal. It never falls along an edge by more than the edge costs. */
static inline uint64_t estimate(const search *s, uint32_t node) {
    sim_vec3 at = s->graph->at[node];
    if (s->graph->is_grid) {
        int64_t dx = (int64_t)at.x - s->goal_column, dz = (int64_t)at.z - s->goal_row;
        dx = dx < 0 ? -dx : dx;
        dz = dz < 0 ? -dz : dz;
        return (uint64_t)((dx + dz) * SIM_COST_A_SIDE -
                          (dx < dz ? dx : dz) * (2 * SIM_COST_A_SIDE - SIM_COST_A_DIAGONAL));
    }
    sim_vec3 goal = s->query->goal;
    double dx = (double)at.x - (double)goal.x, dy = (double)at.y - (double)goal.y;
    double dz = (double)at.z - (double)goal.z;
    double cost = sqrt(dx * dx + dy * dy + dz * dz) * s->graph->cost_a_metre;
    return (uint64_t)(int64_t)(cost < FARTHEST ? cost : FARTHEST);
}

static bool leads_to_a_goal(const search *s, uint32_t node) {
    const uint32_t *of = s->graph->components.of;
    for (uint32_t i = 0; i < s->query->goal_count; i++)
        if (sim_horizon_leads(s->searcher->horizon, of[node], of[s->query->goals[i].node]))
            return true;
    return false;
}

/* Notes that a route has come to a node. Returns whether that is a goal. */
static inline bool come_to(search *s, uint32_t node, uint64_t remaining) {
    const mark *here = &s->searcher->marks[node];
    if (remaining < s->nearest.rank) s->nearest = (ending){node, here->cost, remaining};
    if (!here->goal) return false;
    uint64_t cost = here->cost + s->query->goals[here->goal - 1].cost;
    if (cost < s->arrival.rank) s->arrival = (ending){node, cost, cost};
    return true;
}

/* Writes out the route to the best goal so far, or else to the nearest node. */
static void retrace(const search *s) {
    ending last = s->arrival.node != SIM_NO_NODE ? s->arrival : s->nearest;
    uint32_t *end = s->searcher->trail + s->graph->count, *first = end;
    for (uint32_t n = last.node; n != SIM_NO_NODE; n = s->searcher->marks[n].parent) *--first = n;
    *s->trail = (sim_trail){first, (uint32_t)(end - first), last.cost};
}

static inline uint64_t with_toll(const search *s, uint32_t from, sim_edge edge) {
    sim_vec3 a = s->graph->at[from], b = s->graph->at[edge.to];
    float toll = sim_effort_toll(s->effort, (sim_xz){(a.x + b.x) / 2, (a.z + b.z) / 2});
    return toll > 1 ? (uint64_t)(int64_t)(edge.cost * (double)toll) : edge.cost;
}

/* Takes the tolls out of the trail's cost. */
static void refund(const search *s) {
    sim_trail *trail = s->trail;
    for (uint32_t i = 1; i < trail->count; i++) {
        sim_edge edge = *sim_graph_edge(s->graph, trail->nodes[i - 1], trail->nodes[i]);
        trail->cost -= with_toll(s, trail->nodes[i - 1], edge) - edge.cost;
    }
}

/* Among equal keys the node nearest the goal comes first, so that A* crosses open ground in one
 * line and not by all of the equally short ones. */
static inline sim_prospect prospect_of(const search *s, uint32_t node, uint64_t cost,
                                       uint64_t weight) {
    uint64_t remaining = estimate(s, node);
    return (sim_prospect){cost * KEY_UNIT + remaining * weight, remaining >> 8 << 32 | node};
}

/* Reaches a node's neighbours. The best new one is returned and not queued: it is often next. */
static inline sim_prospect expand(const search *s, uint32_t node, uint64_t weight, bool tolls) {
    sim_graph_searcher *searcher = s->searcher;
    mark *marks = searcher->marks;
    const sim_edge *edge = s->graph->edges + s->graph->first[node];
    const sim_edge *end = s->graph->edges + s->graph->first[node + 1];
    const sim_fence *fence = s->effort->fence;
    uint64_t so_far = marks[node].cost;
    marks[node].cost = 0;
    sim_prospect held = SIM_NO_PROSPECT;
    for (; edge < end; edge++) {
        uint64_t cost = so_far + edge->cost;
        if (cost >= marks[edge->to].cost) continue;
        if (tolls && (cost = so_far + with_toll(s, node, *edge)) >= marks[edge->to].cost) continue;
        if (fence && sim_fence_bars(fence, s->graph->at[node], s->graph->at[edge->to])) continue;
        sim_prospect next = prospect_of(s, edge->to, cost, weight);
        if (!reach(searcher, edge->to, node, cost)) {
            sim_frontier_improve(&searcher->frontier, next);
            continue;
        }
        __builtin_prefetch(s->graph->edges + s->graph->first[edge->to]);
        sim_prospect queued = next;
        if (sim_prospect_precedes(next, held)) {
            queued = held;
            held = next;
        }
        if (queued.tie != UINT64_MAX) sim_frontier_add(&searcher->frontier, queued);
    }
    return held;
}

/* A*, or Dijkstra with a weight of 0. No node is expanded twice, and the bound on the cost holds
 * all the same (Likhachev, Gordon and Thrun, NIPS 2003). */
static sim_finding best_first(search *s, uint64_t weight) {
    sim_graph_searcher *searcher = s->searcher;
    const sim_graph_query *query = s->query;
    sim_frontier_clear(&searcher->frontier);
    for (const sim_end *start = query->starts; start < query->starts + query->start_count;
         start++) {
        if (start->cost >= searcher->marks[start->node].cost || !leads_to_a_goal(s, start->node))
            continue;
        sim_prospect first = prospect_of(s, start->node, start->cost, weight);
        if (reach(searcher, start->node, SIM_NO_NODE, start->cost))
            sim_frontier_add(&searcher->frontier, first);
        else
            sim_frontier_improve(&searcher->frontier, first);
    }
    /* By how much the estimate may overshoot, as the octile one does for a goal between cells. */
    uint64_t excess = 0;
    for (const sim_end *goal = query->goals; goal < query->goals + query->goal_count; goal++) {
        uint64_t remaining = estimate(s, goal->node);
        if (remaining > goal->cost + excess) excess = remaining - goal->cost;
    }

    bool tolls = s->effort->traffic && s->effort->congestion > 0;
    sim_finding finding = SIM_FOUND;
    uint64_t enough = UINT64_MAX - 1; /* the key from which nothing can beat the arrival */
    sim_prospect next = SIM_NO_PROSPECT;
    while ((next = sim_frontier_exchange(&searcher->frontier, next)).key < enough) {
        uint32_t node = (uint32_t)next.tie;
        if (come_to(s, node, next.tie >> 32)) {
            enough = s->arrival.cost * KEY_UNIT + excess * weight;
            if (next.key >= enough) break;
        }
        if (!sim_effort_spend(s->effort, s->graph->at[node])) {
            finding = SIM_FOUND_PART;
            break;
        }
        next = expand(s, node, weight, tolls);
    }
    bool fenced_in = finding == SIM_FOUND && s->arrival.node == SIM_NO_NODE;
    if (s->nearest.node == SIM_NO_NODE || fenced_in) return SIM_FOUND_NONE;
    retrace(s);
    if (tolls) refund(s);
    return finding;
}

static sim_finding breadth_first(search *s) {
    sim_graph_searcher *searcher = s->searcher;
    const sim_graph *graph = s->graph;
    const mark *marks = searcher->marks;
    for (uint32_t i = 0; i < s->query->start_count; i++) {
        sim_end start = s->query->starts[i];
        if (start.cost < marks[start.node].cost && leads_to_a_goal(s, start.node))
            reach(searcher, start.node, SIM_NO_NODE, start.cost);
    }
    for (uint32_t i = 0; i < searcher->reached_count; i++) {
        uint32_t node = searcher->reached[i];
        bool arrived = come_to(s, node, estimate(s, node));
        if (arrived || !sim_effort_spend(s->effort, graph->at[node])) {
            retrace(s);
            return arrived ? SIM_FOUND : SIM_FOUND_PART;
        }
        for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++) {
            sim_edge edge = graph->edges[e];
            if (marks[edge.to].cost == UNREACHED)
                reach(searcher, edge.to, node, marks[node].cost + edge.cost);
        }
    }
    return SIM_FOUND_NONE;
}

/* Steps to the unreached neighbour that is nearest the goal, or else back. */
static uint32_t delve(const search *s, uint32_t node) {
    const mark *marks = s->searcher->marks;
    const sim_edge *best = NULL;
    uint64_t least = UINT64_MAX;
    for (uint32_t e = s->graph->first[node]; e < s->graph->first[node + 1]; e++) {
        const sim_edge *edge = &s->graph->edges[e];
        if (marks[edge->to].cost != UNREACHED || marks[node].cost + edge->cost >= s->arrival.rank)
            continue;
        uint64_t remaining = estimate(s, edge->to);
        if (remaining >= least) continue;
        least = remaining;
        best = edge;
    }
    if (!best) return marks[node].parent;
    reach(s->searcher, best->to, node, marks[node].cost + best->cost);
    return best->to;
}

/* A fresh search that leaves the start by one edge, or stays there if that is NULL. It writes the
 * trail if it does better than those before it. False if the budget runs out. */
static bool descend(search *s, sim_end start, const sim_edge *way_out) {
    sim_graph_searcher *searcher = s->searcher;
    uint64_t cheapest = s->arrival.rank, nearest = s->nearest.rank;
    forget(searcher);
    reach(searcher, start.node, SIM_NO_NODE, start.cost);
    uint32_t node = way_out ? way_out->to : start.node;
    if (way_out) reach(searcher, node, start.node, (uint64_t)start.cost + way_out->cost);
    bool affordable = true;
    while (!come_to(s, node, estimate(s, node))) {
        affordable = sim_effort_spend(s->effort, s->graph->at[node]);
        if (!affordable || !way_out) break;
        uint32_t reached = searcher->reached_count;
        while (node != start.node && searcher->reached_count == reached) node = delve(s, node);
        if (node == start.node) break;
    }
    if (s->arrival.rank < cheapest || (cheapest == UINT64_MAX && s->nearest.rank < nearest))
        retrace(s);
    return affordable;
}

/* Whether the same node is also a start at a lower cost. */
static bool is_undercut(const sim_graph_query *query, sim_end start) {
    for (uint32_t i = 0; i < query->start_count; i++)
        if (query->starts[i].node == start.node && query->starts[i].cost < start.cost) return true;
    return false;
}

static sim_finding depth_first(search *s) {
    const sim_graph *graph = s->graph;
    bool affordable = true;
    for (uint32_t i = 0; i < s->query->start_count && affordable; i++) {
        sim_end start = s->query->starts[i];
        if (is_undercut(s->query, start) || !leads_to_a_goal(s, start.node)) continue;
        affordable = descend(s, start, NULL);
        for (uint32_t e = graph->first[start.node]; e < graph->first[start.node + 1]; e++) {
            const sim_edge *edge = &graph->edges[e];
            if (affordable && edge->to != start.node &&
                (uint64_t)start.cost + edge->cost < s->arrival.rank)
                affordable = descend(s, start, edge);
        }
    }
    if (s->arrival.node != SIM_NO_NODE) return SIM_FOUND;
    return affordable ? SIM_FOUND_NONE : SIM_FOUND_PART;
}

static uint64_t weight_of(const sim_graph_query *query) {
    if (query->strategy == SIM_BY_DIJKSTRA) return 0;
    return query->epsilon > 1 ? (uint64_t)(sim_min(query->epsilon, MOST_EPSILON) * KEY_UNIT)
                              : KEY_UNIT;
}

sim_finding sim_graph_search(sim_graph_searcher *searcher, const sim_graph_query *query,
                             sim_effort *effort, sim_trail *trail) {
    search s = {.searcher = searcher,
                .graph = searcher->graph,
                .query = query,
                .effort = effort,
                .trail = trail,
                .goal_column = (int32_t)sim_cell_index(query->goal.x + 0.5f, SIM_LONGEST_SIDE),
                .goal_row = (int32_t)sim_cell_index(query->goal.z + 0.5f, SIM_LONGEST_SIDE),
                .arrival = NO_ENDING,
                .nearest = NO_ENDING};
    *trail = (sim_trail){0};
    if (!query->start_count || !query->goal_count) return SIM_FOUND_NONE;
    for (uint32_t i = 0; i < query->goal_count; i++) {
        uint32_t *goal = &searcher->marks[query->goals[i].node].goal;
        if (!*goal || query->goals[i].cost < query->goals[*goal - 1].cost) *goal = i + 1;
    }
    sim_finding finding = query->strategy == SIM_BY_BREADTH ? breadth_first(&s)
                          : query->strategy == SIM_BY_DEPTH ? depth_first(&s)
                                                            : best_first(&s, weight_of(query));
    for (uint32_t i = 0; i < query->goal_count; i++) searcher->marks[query->goals[i].node].goal = 0;
    forget(searcher);
    return finding;
}
