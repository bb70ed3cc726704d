/* The open nodes of a best-first search: a 4-ary heap that knows where each node is in it. */
#ifndef SIM_NAV_GRAPH_FRONTIER_H
#define SIM_NAV_GRAPH_FRONTIER_H

#include "base/pool.h"

#include <stdbool.h>

typedef struct sim_prospect {
    uint64_t key; /* less than UINT64_MAX */
    uint64_t tie; /* whose low half is the node, so that no two are equal */
} sim_prospect;

#define SIM_NO_PROSPECT ((sim_prospect){UINT64_MAX - 1, UINT64_MAX})

/* Slots past the last hold SIM_NO_PROSPECT, so every parent has four children to compare. */
typedef struct sim_frontier {
    sim_prospect *heap;
    uint32_t *slot_of; /* for each node in the heap */
    uint32_t count;
} sim_frontier;

/* Free of branches, which a heap would mispredict half of the time. */
static inline bool sim_prospect_precedes(sim_prospect a, sim_prospect b) {
    return a.key < b.key + (a.tie < b.tie);
}

static inline bool sim_frontier_reserve(sim_frontier *frontier, sim_pool *pool, uint32_t nodes) {
    sim_prospect *slots = SIM_ALLOC(pool, sim_prospect, (size_t)nodes + 7);
    uint32_t *slot_of = SIM_ALLOC(pool, uint32_t, nodes);
    if (!slots || !slot_of) return false;
    *frontier = (sim_frontier){slots + 3, slot_of, 0}; /* so that siblings share a cache line */
    return true;
}

/* Makes one that has been reserved fit for use, which touches its memory. */
static inline void sim_frontier_open(sim_frontier *frontier, uint32_t nodes) {
    for (size_t i = 0; i < (size_t)nodes + 4; i++) frontier->heap[i] = SIM_NO_PROSPECT;
}

static inline bool sim_frontier_init(sim_frontier *frontier, sim_pool *pool, uint32_t nodes) {
    if (!sim_frontier_reserve(frontier, pool, nodes)) return false;
    sim_frontier_open(frontier, nodes);
    return true;
}

static inline void sim_frontier_clear(sim_frontier *frontier) {
    for (uint32_t i = 0; i < frontier->count; i++) frontier->heap[i] = SIM_NO_PROSPECT;
    frontier->count = 0;
}

static inline void sim_frontier_place(sim_frontier *frontier, size_t slot, sim_prospect prospect) {
    frontier->heap[slot] = prospect;
    frontier->slot_of[(uint32_t)prospect.tie] = (uint32_t)slot;
}

static inline void sim_frontier_raise(sim_frontier *frontier, size_t slot, sim_prospect prospect) {
    for (; slot && sim_prospect_precedes(prospect, frontier->heap[(slot - 1) / 4]);
         slot = (slot - 1) / 4)
        sim_frontier_place(frontier, slot, frontier->heap[(slot - 1) / 4]);
    sim_frontier_place(frontier, slot, prospect);
}

static inline void sim_frontier_add(sim_frontier *frontier, sim_prospect prospect) {
    sim_frontier_raise(frontier, frontier->count++, prospect);
}

/* For a node that is in it already, with a greater key. */
static inline void sim_frontier_improve(sim_frontier *frontier, sim_prospect prospect) {
    sim_frontier_raise(frontier, frontier->slot_of[(uint32_t)prospect.tie], prospect);
}

/* As adding `held` and then taking the least, but free if `held` is the least. Either may be
 * SIM_NO_PROSPECT. */
static inline sim_prospect sim_frontier_exchange(sim_frontier *frontier, sim_prospect held) {
    sim_prospect *heap = frontier->heap, least = heap[0];
    if (!sim_prospect_precedes(least, held)) return held;
    if (held.tie == UINT64_MAX) {
        held = heap[--frontier->count];
        heap[frontier->count] = SIM_NO_PROSPECT;
        if (!frontier->count) return least;
    }
    size_t slot = 0, count = frontier->count;
    for (size_t child = 1; child < count; child = 4 * slot + 1) {
        size_t left = child + sim_prospect_precedes(heap[child + 1], heap[child]);
        size_t right = child + 2 + sim_prospect_precedes(heap[child + 3], heap[child + 2]);
        size_t best =
            left + ((right - left) & -(size_t)sim_prospect_precedes(heap[right], heap[left]));
        if (sim_prospect_precedes(held, heap[best])) break;
        sim_frontier_place(frontier, slot, heap[best]);
        slot = best;
    }
    sim_frontier_place(frontier, slot, held);
    return least;
}

#endif
