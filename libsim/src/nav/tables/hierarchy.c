#include "nav/tables/hierarchy.h"

#include "base/heap.h"

enum {
    WITNESS_STEPS = 2, /* nodes expanded for each edge out, in looking for ways round a node */
    WITNESS_HEAP = 4096,
    MOST_PAIRS = 96 * 96 /* of an edge in and an edge out, for a node to be contracted */
};

typedef struct edge_list {
    sim_edge *edges;
    size_t count, capacity;
} edge_list;

typedef struct junction {
    edge_list out, in; /* to and from those that remain */
    uint32_t level;    /* one more than that of any contracted neighbour */
} junction;

typedef struct contraction {
    sim_pool pool;
    junction *nodes;
    uint32_t *cost, *touched; /* of the search for witnesses */
    uint32_t touched_count;
    uint64_t *near, *waiting; /* heaps */
} contraction;

static void put(sim_pool *pool, edge_list *list, sim_edge edge) {
    size_t i = 0;
    while (i < list->count && list->edges[i].to != edge.to) i++;
    if (!SIM_RESERVE(pool, list->edges, list->capacity, i + 1)) return;
    list->edges[i] = edge;
    list->count += i == list->count;
}

static void join(contraction *self, uint32_t from, uint32_t to, uint32_t cost) {
    put(&self->pool, &self->nodes[from].out, (sim_edge){to, cost});
    put(&self->pool, &self->nodes[to].in, (sim_edge){from, cost});
}

static void drop(edge_list *list, uint32_t to) {
    for (size_t i = 0; i < list->count; i++) {
        if (list->edges[i].to != to) continue;
        list->edges[i] = list->edges[--list->count];
        return;
    }
}

static uint32_t sum(uint32_t a, uint32_t b) {
    return sim_min_u32(a + b, INT32_MAX);
}

/* Whether the search has found a way as short as each of those through the node. */
static bool all_witnessed(const contraction *self, const edge_list *out, uint32_t lead_in,
                          size_t *checked) {
    while (*checked < out->count &&
           self->cost[out->edges[*checked].to] <= sum(lead_in, out->edges[*checked].cost))
        ++*checked;
    return *checked == out->count;
}

/* Shortcuts that were added for want of a witness would breed more of their kind. */
static void drop_beaten(contraction *self, uint32_t from) {
    edge_list *out = &self->nodes[from].out;
    for (size_t i = out->count; i-- > 0;) {
        if (out->edges[i].cost <= self->cost[out->edges[i].to]) continue;
        drop(&self->nodes[out->edges[i].to].in, from);
        out->edges[i] = out->edges[--out->count];
    }
}

static void bypass(contraction *self, sim_edge in, const edge_list *out, uint32_t longest) {
    uint32_t limit = sum(in.cost, longest), *costs = self->cost;
    size_t count = 0, checked = 0;
    costs[in.to] = 0;
    self->touched[self->touched_count++] = in.to;
    sim_heap_push(self->near, &count, in.to);
    for (uint32_t steps = 0; count && steps < WITNESS_STEPS * out->count;) {
        uint64_t key = sim_heap_pop(self->near, &count);
        uint32_t so_far = (uint32_t)(key >> 32);
        if (so_far > costs[(uint32_t)key]) continue;
        const edge_list *onward = &self->nodes[(uint32_t)key].out;
        for (size_t i = 0; i < onward->count; i++) {
            uint32_t to = onward->edges[i].to, cost = sum(so_far, onward->edges[i].cost);
            if (cost > limit || cost >= costs[to]) continue;
            if (costs[to] == UINT32_MAX) self->touched[self->touched_count++] = to;
            costs[to] = cost;
            if (count < WITNESS_HEAP) sim_heap_push(self->near, &count, (uint64_t)cost << 32 | to);
        }
        if (all_witnessed(self, out, in.cost, &checked)) break;
        steps++;
    }
    drop_beaten(self, in.to);
    for (size_t i = checked; i < out->count; i++) {
        uint32_t to = out->edges[i].to, cost = sum(in.cost, out->edges[i].cost);
        if (cost < costs[to]) join(self, in.to, to, cost);
    }
    while (self->touched_count) costs[self->touched[--self->touched_count]] = UINT32_MAX;
}

/* Takes a node out, and leaves its own lists as they are. */
static void contract(contraction *self, uint32_t node) {
    const junction *own = &self->nodes[node];
    uint32_t longest = 0;
    for (size_t i = 0; i < own->out.count; i++) {
        junction *other = &self->nodes[own->out.edges[i].to];
        drop(&other->in, node);
        other->level = sim_max_u32(other->level, own->level + 1);
        longest = sim_max_u32(longest, own->out.edges[i].cost);
    }
    for (size_t i = 0; i < own->in.count; i++) drop(&self->nodes[own->in.edges[i].to].out, node);
    for (size_t i = 0; i < own->in.count; i++) bypass(self, own->in.edges[i], &own->out, longest);
}

/* Few edges first, which adds few shortcuts, and evenly over the map. */
static uint64_t turn_of(const contraction *self, uint32_t node) {
    const junction *own = &self->nodes[node];
    return (uint64_t)(own->out.count + own->in.count + 2 * own->level) << 32 | node;
}

/* Returns where the core begins. */
static uint32_t put_in_order(contraction *self, sim_rung *rungs, uint32_t count) {
    size_t waiting = 0;
    uint32_t done = 0, core = count;
    for (uint32_t node = 0; node < count; node++)
        sim_heap_push(self->waiting, &waiting, turn_of(self, node));
    while (waiting && !self->pool.failed) {
        uint64_t key = sim_heap_pop(self->waiting, &waiting);
        uint32_t node = (uint32_t)key;
        if (turn_of(self, node) > key) {
            sim_heap_push(self->waiting, &waiting, turn_of(self, node));
        } else if (self->nodes[node].in.count * self->nodes[node].out.count > MOST_PAIRS) {
            rungs[--core].node = node;
        } else {
            contract(self, node);
            rungs[done++].node = node;
        }
    }
    return core;
}

static uint32_t first_unlaid(const edge_list *list, const uint32_t *laid) {
    for (size_t i = 0; i < list->count; i++)
        if (!laid[list->edges[i].to]) return list->edges[i].to;
    return SIM_NO_NODE;
}

/* Any order that keeps each node below its higher neighbours serves. This one follows their numbers
 * where it can, so that a pass over it stays in the cache. */
static void lay_by_number(contraction *self, sim_rung *rungs, uint32_t core, uint32_t count) {
    uint32_t *laid = self->cost, *stack = self->touched;
    for (uint32_t rung = 0; rung < count; rung++) laid[rungs[rung].node] = rung >= core;
    for (uint32_t node = 0, rung = core; node < count; node++) {
        stack[0] = node;
        for (uint32_t depth = !laid[node]; depth;) {
            const junction *own = &self->nodes[stack[depth - 1]];
            uint32_t higher = first_unlaid(&own->out, laid);
            if (higher == SIM_NO_NODE) higher = first_unlaid(&own->in, laid);
            if (higher != SIM_NO_NODE) {
                stack[depth++] = higher;
                continue;
            }
            rungs[--rung].node = stack[--depth];
            laid[rungs[rung].node] = true;
        }
    }
}

static sim_edge *list_edges(const contraction *self, sim_rung *rungs, uint32_t count,
                            sim_pool *pool) {
    size_t total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += self->nodes[i].out.count + self->nodes[i].in.count;
    sim_edge *edges = total <= UINT32_MAX ? SIM_ALLOC(pool, sim_edge, total) : NULL;
    uint32_t listed = 0;
    for (uint32_t rung = 0; edges && rung < count; rung++) {
        const junction *own = &self->nodes[rungs[rung].node];
        rungs[rung].out = listed;
        for (size_t i = 0; i < own->out.count; i++) edges[listed++] = own->out.edges[i];
        rungs[rung].in = listed;
        for (size_t i = 0; i < own->in.count; i++) edges[listed++] = own->in.edges[i];
    }
    rungs[count].out = listed;
    return edges;
}

bool sim_hierarchy_build(sim_hierarchy *hierarchy, const sim_inland *inland, sim_pool *pool) {
    uint32_t count = inland->compass->node_count;
    contraction self = {.pool = {.allocator = pool->allocator}};
    self.nodes = SIM_ALLOC(&self.pool, junction, count);
    self.cost = SIM_ALLOC(&self.pool, uint32_t, count);
    self.touched = SIM_ALLOC(&self.pool, uint32_t, count);
    self.near = SIM_ALLOC(&self.pool, uint64_t, WITNESS_HEAP);
    self.waiting = SIM_ALLOC(&self.pool, uint64_t, count);
    sim_rung *rungs = SIM_ALLOC(pool, sim_rung, count + 1);
    *hierarchy = (sim_hierarchy){.count = count, .rungs = rungs};
    for (uint32_t node = 0; node < count && !self.pool.failed; node++) {
        self.cost[node] = UINT32_MAX;
        for (uint32_t e = inland->first[node]; e < inland->first[node + 1]; e++)
            join(&self, node, inland->edges[e].to, sim_min_u32(inland->edges[e].cost, INT32_MAX));
    }
    if (rungs && !self.pool.failed) hierarchy->core = put_in_order(&self, rungs, count);
    if (rungs && !self.pool.failed) {
        lay_by_number(&self, rungs, hierarchy->core, count);
        hierarchy->edges = list_edges(&self, rungs, count, pool);
    }
    sim_pool_release(&self.pool);
    return hierarchy->edges != NULL;
}
