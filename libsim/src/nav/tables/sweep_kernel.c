#include "base/lanes.h"
#include "nav/tables/sweep.h"

enum { VECTORS = SIM_SWEEP_GOALS / LANES };

/* Unrolled, so that a node's costs stay in registers. */
#define EACH_VECTOR(v) _Pragma("GCC unroll 8") for (uint32_t v = 0; (v) < VECTORS; (v)++)

/* All ones where a comparison holds. */
static inline ints mask_of(ints truths) {
    return LANES == 1 ? -truths : truths;
}

static inline bool any(ints values) {
    return bits_of(below(to_floats(mask_of(values != 0)), splat(0))) != 0;
}

static inline ints least(ints a, ints b) {
#if defined(SIM_ISA_AVX2)
    return (ints)_mm256_min_epi32((__m256i)a, (__m256i)b);
#else
    ints take_a = mask_of(a < b);
    return (a & take_a) | (b & ~take_a);
#endif
}

static inline ints costs_of(const sim_goal_costs *costs, uint32_t vector) {
    return load_ints(costs->to + vector * LANES);
}

/* Hands a node's costs on to the higher nodes that lead to it. */
static void lift(const sim_sweep *sweep, const sim_rung *rung) {
    const sim_edge *edges = sweep->hierarchy->edges;
    for (uint32_t e = rung->in; e < rung[1].out; e++) {
        sim_goal_costs *higher = &sweep->costs[edges[e].to];
        ints gained = {0};
        EACH_VECTOR (v) {
            ints offer = costs_of(&sweep->costs[rung->node], v) + (int32_t)edges[e].cost;
            gained |= mask_of(offer < costs_of(higher, v));
            store_ints(higher->to + v * LANES, least(offer, costs_of(higher, v)));
        }
        sweep->is_fresh[edges[e].to] |= any(gained);
    }
}

/* The core has no order, so it is passed over until nothing changes. */
static void rise(const sim_sweep *sweep) {
    const sim_hierarchy *hierarchy = sweep->hierarchy;
    bool changed = true;
    for (uint32_t first = 0; changed; first = hierarchy->core) {
        changed = false;
        for (uint32_t i = first; i < hierarchy->count; i++) {
            if (!sweep->is_fresh[hierarchy->rungs[i].node]) continue;
            sweep->is_fresh[hierarchy->rungs[i].node] = false;
            lift(sweep, &hierarchy->rungs[i]);
            changed = true;
        }
    }
}

static void fall(const sim_sweep *sweep) {
    const sim_hierarchy *hierarchy = sweep->hierarchy;
    const sim_edge *edges = hierarchy->edges;
    sim_goal_costs *costs = sweep->costs;
    for (uint32_t i = hierarchy->core; i-- > 0;) {
        sim_rung rung = hierarchy->rungs[i];
        ints best[VECTORS];
        EACH_VECTOR (v) best[v] = costs_of(&costs[rung.node], v);
        for (uint32_t e = rung.out; e < rung.in; e++)
            EACH_VECTOR (v)
                best[v] = least(costs_of(&costs[edges[e].to], v) + (int32_t)edges[e].cost, best[v]);
        EACH_VECTOR (v) store_ints(costs[rung.node].to + v * LANES, best[v]);
    }
}

ALWAYS_INLINE void extend_run(sim_sweep *sweep, sim_move_run *open, const uint32_t *moves,
                              bool by_index) {
    sim_move_run run = *open;
    for (uint32_t goal = 0; goal < SIM_SWEEP_GOALS; goal++) {
        if (sim_moves_agree(run.moves, moves[goal], by_index)) {
            run.moves &= moves[goal];
            continue;
        }
        sweep->closed[sweep->closed_count++] = run;
        run = (sim_move_run){run.source, (uint16_t)(sweep->first_goal + goal), moves[goal]};
    }
    *open = run;
}

/* A first move is an edge whose cost is all that separates the costs at its ends. */
ALWAYS_INLINE void read_moves(sim_sweep *sweep, uint32_t node, const sim_edge *edges,
                              uint32_t degree, bool by_index) {
    const sim_goal_costs *costs = sweep->costs;
    ints moves[VECTORS], narrowed = {0};
    EACH_VECTOR (v) moves[v] = (ints){0};
    for (uint32_t i = 0; i < degree; i++) {
        EACH_VECTOR (v) {
            ints through = costs_of(&costs[edges[i].to], v) + (int32_t)edges[i].cost;
            ints serves = mask_of(through == costs_of(&costs[node], v));
            moves[v] = by_index ? (moves[v] & ~serves) | (serves & (int32_t)(i + 1))
                                : moves[v] | (serves & (int32_t)(1u << i));
        }
    }
    sim_move_run *open = &sweep->open[node];
    uint32_t each[SIM_SWEEP_GOALS];
    EACH_VECTOR (v) {
        ints wild = mask_of(moves[v] == 0);
        ints own = ((moves[v] - (int32_t)by_index) | wild) & (int32_t)SIM_ANY_MOVE;
        narrowed |= ~own & (int32_t)open->moves;
        store_ints(each + v * LANES, own);
    }
    if (by_index || any(narrowed)) extend_run(sweep, open, each, by_index);
}

bool SIM_KERNEL(sim_sweep_goals)(sim_sweep *sweep) {
    uint32_t count = sweep->hierarchy->count;
    memset(sweep->costs, 0, count * sizeof *sweep->costs);
    for (uint32_t goal = 0; goal < SIM_SWEEP_GOALS && sweep->first_goal + goal < count; goal++) {
        uint32_t own = sweep->inland->compass->node_at[sweep->first_goal + goal];
        sweep->costs[own].to[goal] = INT32_MIN;
        sweep->is_fresh[own] = true;
    }
    rise(sweep);
    fall(sweep);

    const uint32_t *first = sweep->inland->first;
    ints at_limit = {0};
    for (uint32_t node = 0; node < count; node++) {
        EACH_VECTOR (v) {
            ints cost = costs_of(&sweep->costs[node], v);
            at_limit |= cost & mask_of(cost >= -sweep->dearest_edge);
        }
        const sim_edge *edges = sweep->inland->edges + first[node];
        uint32_t degree = first[node + 1] - first[node];
        if (degree > SIM_MOVE_BITS)
            read_moves(sweep, node, edges, degree, true);
        else if (degree)
            read_moves(sweep, node, edges, degree, false);
    }
    return !any(at_limit);
}
