/* What every kind of search takes and gives. */
#ifndef SIM_NAV_QUEST_H
#define SIM_NAV_QUEST_H

#include "base/pool.h"
#include "base/vector.h"

/* How many routes cross each cell of a coarse grid. */
typedef struct sim_traffic {
    sim_xz origin;
    float cells_per_metre;
    uint32_t columns, rows;
    uint32_t *load;
} sim_traffic;

static inline size_t sim_traffic_cell(const sim_traffic *traffic, sim_xz at) {
    uint32_t row =
        sim_cell_index((at.z - traffic->origin.z) * traffic->cells_per_metre, traffic->rows);
    return (size_t)row * traffic->columns +
           sim_cell_index((at.x - traffic->origin.x) * traffic->cells_per_metre, traffic->columns);
}

/* An upright wall that a route is not to cross. */
typedef struct sim_fence {
    sim_vec3 at;        /* the middle of its foot */
    sim_xz across;      /* its unit normal */
    float half, height; /* m to each end; and m up or down, beyond what a slope explains */
} sim_fence;

static inline bool sim_fence_bars(const sim_fence *fence, sim_vec3 from, sim_vec3 to) {
    float before = sim_xz_dot(sim_xz_between(fence->at, from), fence->across);
    float after = sim_xz_dot(sim_xz_between(fence->at, to), fence->across);
    if ((before < 0) == (after < 0)) return false;
    sim_vec3 crossing = sim_vec3_mix(from, to, before / (before - after));
    float aside = sqrtf(sim_xz_distance2(fence->at, crossing));
    /* The ground between the ends of a long walk may be far from the line through them. */
    float leeway = fence->height + aside + 0.25f * sim_min(fabsf(before), fabsf(after));
    return aside <= fence->half && fabsf(crossing.y - fence->at.y) <= leeway;
}

/* All zero is a plain search with no limit. */
typedef struct sim_effort {
    uint32_t budget;            /* the most nodes that it may expand; 0 is no limit */
    const sim_traffic *traffic; /* may be NULL */
    float congestion;           /* the share that each route through a place adds to its cost */
    sim_vec3 *visited;          /* receives the places of the first expanded nodes; may be NULL */
    uint32_t visited_capacity;
    uint32_t expanded;      /* the search adds to this */
    const sim_fence *fence; /* heeded by A* over waymarkers; may be NULL */
    uint32_t cut_off; /* set by a route that found no way even by sliding, as in sim_journey */
} sim_effort;

/* Counts a node as expanded. False, counting nothing, once the budget is spent. */
static inline bool sim_effort_spend(sim_effort *effort, sim_vec3 at) {
    if (effort->budget && effort->expanded >= effort->budget) return false;
    if (effort->expanded < effort->visited_capacity) effort->visited[effort->expanded] = at;
    effort->expanded++;
    return true;
}

/* What a metre costs at a place: 1 or more. Needs `traffic`. */
static inline float sim_effort_toll(const sim_effort *effort, sim_xz at) {
    uint32_t load = effort->traffic->load[sim_traffic_cell(effort->traffic, at)];
    return sim_min(1 + effort->congestion * (float)load, 64);
}

typedef enum sim_finding {
    SIM_FOUND,
    SIM_FOUND_PART, /* the budget ran out, and the answer leads as near as the search had come */
    SIM_FOUND_NONE,
    SIM_FOUND_NO_MEMORY
} sim_finding;

typedef struct sim_waypoint {
    sim_vec3 at;
    uint32_t by_leap; /* from the point before it; otherwise by a straight walk */
} sim_waypoint;

/* Start one as `{.pool = ...}`, and use it again and again. */
typedef struct sim_way {
    sim_pool *pool;
    sim_waypoint *points; /* from the start to the end, both included */
    size_t count, capacity;
} sim_way;

/* False if memory has run out. */
static inline bool sim_way_add(sim_way *way, sim_vec3 at, bool by_leap) {
    if (!SIM_RESERVE(way->pool, way->points, way->capacity, way->count + 1)) return false;
    way->points[way->count++] = (sim_waypoint){at, by_leap};
    return true;
}

#endif
