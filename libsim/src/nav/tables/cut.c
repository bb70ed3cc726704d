/* Halves a group across its longer side, finds what hangs together in each half, and goes on with
 * whatever is still too large. Straight cuts make short borders. */
#include "nav/tables/cut.h"

#include <string.h>

typedef struct span {
    uint32_t begin, end;
} span;

typedef struct cutter {
    const sim_graph *graph;
    uint32_t largest, part_count, waiting_count;
    uint32_t *of;
    uint32_t *side;           /* of the nodes being flooded; SIM_NO_NODE for all others */
    uint32_t *nodes, *queued; /* each part's lie together */
    span *waiting;            /* those too large */
} cutter;

static uint32_t flood(cutter *self, uint32_t seed, uint32_t end) {
    const sim_graph *graph = self->graph;
    uint32_t *sides = self->side, *queued = self->queued, side = sides[seed];
    sides[seed] = SIM_NO_NODE;
    queued[end] = seed;
    for (uint32_t next = end++; next < end; next++) {
        for (uint32_t e = graph->first[queued[next]], last = graph->first[queued[next] + 1];
             e < last; e++) {
            uint32_t to = graph->edges[e].to;
            if (sides[to] != side) continue;
            sides[to] = SIM_NO_NODE;
            queued[end++] = to;
        }
    }
    return end;
}

static void separate(cutter *self, span whole) {
    span part = {whole.begin, whole.begin};
    for (uint32_t i = whole.begin; i < whole.end; i++) {
        if (self->side[self->nodes[i]] == SIM_NO_NODE) continue;
        part = (span){part.end, flood(self, self->nodes[i], part.end)};
        if (part.end - part.begin > self->largest) {
            self->waiting[self->waiting_count++] = part;
            continue;
        }
        for (uint32_t k = part.begin; k < part.end; k++)
            self->of[self->queued[k]] = self->part_count;
        self->part_count++;
    }
    memcpy(self->nodes + whole.begin, self->queued + whole.begin,
           (part.end - whole.begin) * sizeof *self->nodes);
}

static void halve(cutter *self, span whole) {
    const sim_vec3 *at = self->graph->at;
    const uint32_t *nodes = self->nodes + whole.begin;
    uint32_t count = whole.end - whole.begin, beyond = 0;
    sim_xz low = sim_xz_of(at[nodes[0]]), high = low;
    for (uint32_t i = 1; i < count; i++) {
        low = (sim_xz){sim_min(low.x, at[nodes[i]].x), sim_min(low.z, at[nodes[i]].z)};
        high = (sim_xz){sim_max(high.x, at[nodes[i]].x), sim_max(high.z, at[nodes[i]].z)};
    }
    uint32_t parts = (count - 1) / self->largest + 1, near_parts = parts / 2;
    float share = (float)near_parts / (float)parts;
    bool along_x = high.x - low.x >= high.z - low.z;
    float line = along_x ? low.x + (high.x - low.x) * share : low.z + (high.z - low.z) * share;
    for (uint32_t i = 0; i < count; i++) {
        self->side[nodes[i]] = (along_x ? at[nodes[i]].x : at[nodes[i]].z) > line;
        beyond += self->side[nodes[i]];
    }
    if (sim_min_u32(beyond, count - beyond) > count / 16) return;
    /* The nodes are bunched, so the order in which they were flooded is a better guide. */
    for (uint32_t i = 0; i < count; i++) self->side[nodes[i]] = i >= count / 2;
}

uint32_t sim_cut(const sim_graph *graph, uint32_t *of, uint32_t largest, sim_pool *scratch) {
    cutter self = {.graph = graph,
                   .largest = largest,
                   .of = of,
                   .side = SIM_ALLOC(scratch, uint32_t, graph->count),
                   .nodes = SIM_ALLOC(scratch, uint32_t, graph->count),
                   .queued = SIM_ALLOC(scratch, uint32_t, graph->count),
                   .waiting = SIM_ALLOC(scratch, span, graph->count / largest)};
    if (scratch->failed) return 0;
    for (uint32_t node = 0; node < graph->count; node++) {
        self.side[node] = of[node];
        self.nodes[node] = node;
    }
    separate(&self, (span){0, graph->count});
    while (self.waiting_count) {
        span whole = self.waiting[--self.waiting_count];
        halve(&self, whole);
        separate(&self, whole);
    }
    return self.part_count;
}
