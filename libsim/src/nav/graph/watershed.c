#include "nav/graph/watershed.h"

#include "nav/graph/frontier.h"

#include <string.h>

#define UNREACHED UINT64_MAX

typedef struct mark {
    uint64_t cost; /* to the goal */
    uint32_t next;
    bool settled;
} mark;

typedef struct watershed {
    uint32_t goal;
    uint64_t used_at; /* 0 if never */
    mark *marks;
    sim_frontier frontier;
    sim_shortcuts shortcuts;
} watershed;

struct sim_watersheds {
    const sim_graph *graph;
    uint32_t *first;  /* into `inward`; one more than the nodes */
    sim_edge *inward; /* each edge turned round, since a jump has no twin */
    uint32_t *trail;
    uint64_t uses;
    watershed sheds[SIM_MAX_WATERSHEDS];
};

sim_watersheds *sim_watersheds_create(sim_pool *pool, const sim_graph *graph) {
    sim_watersheds *self = SIM_ALLOC(pool, sim_watersheds, 1);
    if (!self) return NULL;
    self->graph = graph;
    self->first = SIM_ALLOC(pool, uint32_t, (size_t)graph->count + 2);
    self->inward = SIM_ALLOC(pool, sim_edge, graph->first[graph->count]);
    self->trail = SIM_ALLOC(pool, uint32_t, graph->count);
    for (watershed *shed = self->sheds; shed < self->sheds + SIM_MAX_WATERSHEDS; shed++) {
        shed->marks = SIM_ALLOC(pool, mark, graph->count);
        shed->shortcuts.spans = SIM_ALLOC(pool, uint8_t, graph->count);
        if (!shed->marks || !shed->shortcuts.spans ||
            !sim_frontier_reserve(&shed->frontier, pool, graph->count))
            return NULL;
    }
    return self->first && self->inward && self->trail ? self : NULL;
}

static void turn_edges_round(sim_watersheds *self) {
    const sim_graph *graph = self->graph;
    uint32_t edges = graph->first[graph->count];
    for (uint32_t e = 0; e < edges; e++) self->first[graph->edges[e].to + 2]++;
    for (uint32_t n = 0; n < graph->count; n++) self->first[n + 2] += self->first[n + 1];
    for (uint32_t n = 0; n < graph->count; n++)
        for (uint32_t e = graph->first[n]; e < graph->first[n + 1]; e++)
            self->inward[self->first[graph->edges[e].to + 1]++] =
                (sim_edge){n, graph->edges[e].cost};
}

static void start_afresh(const sim_watersheds *self, watershed *shed, uint32_t goal) {
    uint32_t count = self->graph->count;
    for (uint32_t n = 0; n < count; n++) shed->marks[n] = (mark){.cost = UNREACHED};
    memset(shed->shortcuts.spans, 0, count);
    shed->shortcuts.within = -1;
    shed->goal = goal;
    shed->marks[goal] = (mark){.next = SIM_NO_NODE};
    if (shed->used_at == 0) sim_frontier_open(&shed->frontier, count);
    sim_frontier_clear(&shed->frontier);
    sim_frontier_add(&shed->frontier, (sim_prospect){0, goal});
}

static watershed *watershed_of(sim_watersheds *self, uint32_t goal) {
    watershed *oldest = self->sheds;
    for (watershed *shed = self->sheds; shed < self->sheds + SIM_MAX_WATERSHEDS; shed++) {
        if (shed->used_at > 0 && shed->goal == goal) return shed;
        if (shed->used_at < oldest->used_at) oldest = shed;
    }
    start_afresh(self, oldest, goal);
    return oldest;
}

static void settle_one(const sim_watersheds *self, watershed *shed) {
    uint32_t node = (uint32_t)sim_frontier_exchange(&shed->frontier, SIM_NO_PROSPECT).tie;
    shed->marks[node].settled = true;
    for (uint32_t e = self->first[node]; e < self->first[node + 1]; e++) {
        sim_edge edge = self->inward[e];
        mark *before = &shed->marks[edge.to];
        uint64_t cost = shed->marks[node].cost + edge.cost;
        if (cost >= before->cost) continue;
        if (before->cost == UNREACHED)
            sim_frontier_add(&shed->frontier, (sim_prospect){cost, edge.to});
        else
            sim_frontier_improve(&shed->frontier, (sim_prospect){cost, edge.to});
        *before = (mark){.cost = cost, .next = node};
    }
}

sim_finding sim_watersheds_trail(sim_watersheds *self, uint32_t start, uint32_t goal,
                                 sim_trail *trail, sim_shortcuts **shortcuts, uint32_t *settled) {
    if (self->uses == 0) turn_edges_round(self);
    watershed *shed = watershed_of(self, goal);
    shed->used_at = ++self->uses;
    for (; !shed->marks[start].settled; ++*settled) {
        if (shed->frontier.count == 0) return SIM_FOUND_NONE;
        settle_one(self, shed);
    }
    *trail = (sim_trail){self->trail, 0, shed->marks[start].cost};
    for (uint32_t n = start; n != SIM_NO_NODE; n = shed->marks[n].next)
        self->trail[trail->count++] = n;
    *shortcuts = &shed->shortcuts;
    return SIM_FOUND;
}
