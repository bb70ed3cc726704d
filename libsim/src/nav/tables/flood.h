/* Dijkstra's search from each of many nodes, over the piece of a graph that holds it. */
#ifndef SIM_NAV_TABLES_FLOOD_H
#define SIM_NAV_TABLES_FLOOD_H

#include "base/crew.h"
#include "nav/tables/compass.h"

/* A set of the source's edges, a bit each. If it has more edges than that, the index of one. */
#define SIM_ANY_MOVE 0x7fffffffu
#define SIM_BY_A_PORT 0x80000000u /* beside them: a shortest way passes through a port */
enum { SIM_MOVE_BITS = 31 };

static inline bool sim_moves_agree(uint32_t a, uint32_t b, bool by_index) {
    return by_index ? a == b || a == SIM_ANY_MOVE || b == SIM_ANY_MOVE : (a & b) != 0;
}

/* The index of one of the edges. */
static inline uint32_t sim_moves_pick(uint32_t moves, bool by_index) {
    return by_index && moves != SIM_ANY_MOVE ? moves : (uint32_t)__builtin_ctz(moves);
}

/* The edges that stay inside pieces. They are listed by rank, and lead to places. */
typedef struct sim_inland {
    const sim_compass *compass; /* needs no rows */
    const uint32_t *first;
    const sim_edge *edges;
} sim_inland;

/* What one search found, for each place of the piece. */
typedef struct sim_flooded {
    uint32_t piece, count, source;
    const sim_edge *moves; /* the source's edges */
    uint32_t move_count;
    const uint64_t *cost;
    const uint32_t *first_moves; /* SIM_ANY_MOVE for the source, and where no way leads */
} sim_flooded;

typedef struct sim_flood_survey {
    const uint32_t *sources; /* nodes */
    uint32_t count;
    const uint8_t *is_port; /* by rank; may be NULL */
    /* Writes at most an item for each place, and returns how many. Called on any thread. */
    uint32_t (*write)(const sim_flooded *found, void *items, const void *context);
    size_t item_size;
    const void *context;
} sim_flood_survey;

/* Source n's items are (*first)[n] to (*first)[n + 1] - 1. NULL if out of memory. */
void *sim_flood_each(const sim_inland *inland, const sim_flood_survey *survey, const sim_crew *crew,
                     sim_pool *pool, const uint32_t **first);

#endif
