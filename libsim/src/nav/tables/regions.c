/* A watershed on the distance from walls: basins grow from the middles of open places, and two stay
 * apart where they meet in a passage much narrower than both. */
#include "nav/tables/regions.h"

#include "nav/tables/cut.h"

#include <math.h>

enum {
    FULL_DEGREE = 8,   /* so many neighbours are always enough */
    SMALLEST_ROOM = 9, /* nodes */
    LARGEST_SCRAP = 96
};

/* A member of a disjoint set. The figures hold at its root. */
typedef struct basin {
    uint32_t parent;
    uint32_t peak; /* the greatest depth */
    uint32_t size, boundary_points;
} basin;

static uint32_t root_of(basin *basins, uint32_t member) {
    while (basins[member].parent != member)
        member = basins[member].parent = basins[basins[member].parent].parent;
    return member;
}

static uint32_t degree_of(const sim_graph *graph, uint32_t node) {
    return graph->first[node + 1] - graph->first[node];
}

/* How many neighbours a node has in the open: as many as the best-linked tenth have. */
static uint32_t open_degree(const sim_graph *graph) {
    uint32_t with[FULL_DEGREE + 1] = {0}, degree = FULL_DEGREE;
    for (uint32_t node = 0; node < graph->count; node++)
        with[sim_min_u32(degree_of(graph, node), FULL_DEGREE)]++;
    uint32_t enough = (graph->count - with[0]) / 10;
    for (uint32_t seen = with[degree]; degree > 1 && seen <= enough;) seen += with[--degree];
    return degree;
}

/* Whether it has a neighbour toward each of the four points of the compass. */
static bool is_surrounded(const sim_graph *graph, uint32_t node) {
    uint32_t seen = 0;
    for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++) {
        sim_xz way = sim_xz_between(graph->at[node], graph->at[graph->edges[e].to]);
        float x = fabsf(way.x), z = fabsf(way.z);
        seen |= (uint32_t)(way.x > z) | (uint32_t)(-way.x > z) << 1 | (uint32_t)(way.z > x) << 2 |
                (uint32_t)(-way.z > x) << 3;
    }
    return seen == 15;
}

/* Depth is 1 at a wall, and one more for each edge from there. `order` lists the nodes by it. */
static void sound_depths(const sim_graph *graph, uint32_t *depth, uint32_t *order) {
    uint32_t count = 0, enough = open_degree(graph);
    for (uint32_t node = 0; node < graph->count; node++) {
        depth[node] = degree_of(graph, node) < enough || !is_surrounded(graph, node);
        if (depth[node]) order[count++] = node;
    }
    for (uint32_t next = 0; next < count; next++) {
        uint32_t node = order[next];
        for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++) {
            uint32_t to = graph->edges[e].to;
            if (depth[to]) continue;
            depth[to] = depth[node] + 1;
            order[count++] = to;
        }
    }
    for (uint32_t node = 0; node < graph->count; node++)
        if (!depth[node]) order[count++] = node; /* behind one-way edges */
}

/* Joins the basin of its deepest neighbour, and merges those that meet here at no chokepoint. */
static void drain(const sim_graph *graph, const uint32_t *depth, basin *basins, uint32_t node) {
    uint32_t own = node, deepest = 0;
    for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++) {
        uint32_t to = graph->edges[e].to;
        if (!basins[to].peak || depth[to] <= deepest) continue;
        deepest = depth[to];
        own = to;
    }
    basins[node] = (basin){.parent = own, .peak = depth[node]};
    own = root_of(basins, own);
    for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++) {
        uint32_t to = graph->edges[e].to;
        if (!basins[to].peak || basins[to].parent == own) continue;
        uint32_t other = root_of(basins, to);
        uint32_t lower = basins[other].peak <= basins[own].peak ? other : own;
        if (5 * (uint64_t)depth[node] <= 3 * (uint64_t)basins[lower].peak) continue;
        own = basins[lower].parent = lower == own ? other : own;
    }
}

static bool leaves(const sim_graph *graph, const uint32_t *of, uint32_t node) {
    for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++)
        if (of[graph->edges[e].to] != of[node]) return true;
    return false;
}

/* Too small for a room, or small and open on most sides, as a gap among boulders is. */
static bool is_scrap(const basin *part) {
    return part->size < SMALLEST_ROOM ||
           (part->size < LARGEST_SCRAP &&
            part->boundary_points * part->boundary_points > 4 * part->size);
}

static void absorb_scraps(const sim_graph *graph, const uint32_t *of, basin *parts,
                          uint32_t count) {
    for (uint32_t i = 0; i < count; i++) parts[i] = (basin){.parent = i};
    for (uint32_t node = 0; node < graph->count; node++) {
        if (of[node] == SIM_NO_NODE) continue;
        parts[of[node]].size++;
        parts[of[node]].boundary_points += leaves(graph, of, node);
    }
    for (uint32_t node = 0; node < graph->count; node++) {
        if (of[node] == SIM_NO_NODE) continue;
        basin *own = &parts[root_of(parts, of[node])];
        for (uint32_t e = graph->first[node]; e < graph->first[node + 1] && is_scrap(own); e++) {
            uint32_t beyond = of[graph->edges[e].to];
            if (beyond == SIM_NO_NODE) continue;
            basin *other = &parts[root_of(parts, beyond)];
            if (other == own || own->size + other->size > SIM_LARGEST_REGION) continue;
            other->size += own->size;
            own->parent = other->parent;
            own = other;
        }
    }
}

/* Numbers the nodes whose region is still SIM_NO_NODE, from *count on. */
static bool derive(const sim_graph *graph, uint32_t *of, uint32_t *count, sim_pool *scratch) {
    uint32_t *depth = SIM_ALLOC(scratch, uint32_t, graph->count);
    uint32_t *order = SIM_ALLOC(scratch, uint32_t, graph->count);
    uint32_t *part = SIM_ALLOC(scratch, uint32_t, graph->count);
    basin *basins = SIM_ALLOC(scratch, basin, graph->count);
    if (scratch->failed) return false;
    sound_depths(graph, depth, order);
    for (uint32_t i = graph->count; i-- > 0;)
        if (of[order[i]] == SIM_NO_NODE && degree_of(graph, order[i]))
            drain(graph, depth, basins, order[i]);
    for (uint32_t node = 0; node < graph->count; node++)
        part[node] =
            of[node] == SIM_NO_NODE && degree_of(graph, node) ? root_of(basins, node) : SIM_NO_NODE;
    uint32_t part_count = sim_cut(graph, part, SIM_LARGEST_REGION, scratch);
    uint32_t *numbers = SIM_ALLOC(scratch, uint32_t, part_count); /* one more; 0 is none yet */
    if (scratch->failed) return false;
    absorb_scraps(graph, part, basins, part_count);

    for (uint32_t node = 0; node < graph->count; node++) {
        if (part[node] == SIM_NO_NODE) continue;
        uint32_t *number = &numbers[root_of(basins, part[node])];
        if (!*number) *number = ++*count;
        of[node] = *number - 1;
    }
    uint32_t last = *count;
    for (uint32_t node = 0; node < graph->count; node++) {
        if (of[node] != SIM_NO_NODE) continue;
        of[node] = last;
        *count = last + 1;
    }
    return true;
}

static void mark_landings(const sim_graph *graph, const uint32_t *of, uint8_t *landings) {
    for (uint32_t node = 0; node < graph->count; node++) {
        for (uint32_t e = graph->first[node]; e < graph->first[node + 1]; e++) {
            uint32_t to = graph->edges[e].to;
            if (of[to] != of[node] && !sim_graph_edge(graph, to, node))
                landings[to / 8] |= (uint8_t)(1u << to % 8);
        }
    }
}

sim_status sim_regions_build(sim_regions *regions, sim_pool *pool, const sim_graph *graph,
                             const sim_rectangle *rectangles, uint32_t rectangle_count,
                             sim_error *err) {
    uint32_t *of = SIM_ALLOC(pool, uint32_t, graph->count), count = rectangle_count;
    uint8_t *landings = SIM_ALLOC(pool, uint8_t, graph->count / 8 + 1);
    if (!of || !landings) return sim_fail_memory(err);
    for (uint32_t node = 0; node < graph->count; node++) {
        uint32_t given = sim_rectangle_at(rectangles, rectangle_count, sim_xz_of(graph->at[node]));
        of[node] = given < rectangle_count ? given : SIM_NO_NODE;
    }
    sim_pool scratch = {.allocator = pool->allocator};
    bool derived = derive(graph, of, &count, &scratch);
    sim_pool_release(&scratch);
    if (!derived) return sim_fail_memory(err);
    mark_landings(graph, of, landings);
    *regions =
        (sim_regions){.of = of, .node_count = graph->count, .count = count, .landings = landings};
    return SIM_OK;
}

void sim_regions_walk(sim_regions *regions, sim_ledger *ledger) {
    SIM_LEDGER_VALUE(ledger, regions->node_count);
    SIM_LEDGER_VALUE(ledger, regions->count);
    sim_ledger_indices(ledger, &regions->of, regions->node_count, regions->count);
    SIM_LEDGER_ARRAY(ledger, regions->landings, regions->node_count / 8 + 1);
}

bool sim_regions_is_boundary(const sim_regions *regions, const sim_graph *graph, uint32_t node) {
    return leaves(graph, regions->of, node) ||
           (regions->landings && regions->landings[node / 8] >> node % 8 & 1);
}
