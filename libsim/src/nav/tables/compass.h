/* A compass gives the first move from each node toward every other in its piece of a graph. A
 * piece's nodes are put in depth-first order, in which neighbours mostly share a first move, and
 * each row is kept as runs (Strasser, Botea and Harabor, JAIR 54, 2015). */
#ifndef SIM_NAV_TABLES_COMPASS_H
#define SIM_NAV_TABLES_COMPASS_H

#include "base/crew.h"
#include "nav/graph/graph.h"

/* A node's place is its position in its piece, and its rank is that plus the piece's start. */
typedef struct sim_compass {
    uint32_t node_count, piece_count;
    const uint32_t *piece_of;  /* for each node; NULL if the graph is all one piece */
    const uint32_t *start;     /* one more than the pieces */
    const uint16_t *place;     /* for each node */
    const uint32_t *node_at;   /* by rank */
    const uint32_t *first_run; /* by rank, and one more */
    const uint32_t *runs;      /* the first place that it covers << 16 | the place to go to next */
} sim_compass;

struct sim_inland;

/* Start from the first three fields. No piece may hold over 65,535 nodes. *inland lives in
 * `scratch`. False if out of memory. */
bool sim_compass_bake(sim_compass *compass, struct sim_inland *inland, const sim_graph *graph,
                      const sim_crew *crew, sim_pool *pool, sim_pool *scratch);
/* A piece may hold `largest` nodes. To follow every row would take as long as a bake, so a loaded
 * step may lead out of its piece, along no edge or round in a circle: readers see to that. */
void sim_compass_walk(sim_compass *compass, bool in_pieces, uint32_t largest, sim_ledger *ledger);

static inline uint32_t sim_compass_piece(const sim_compass *compass, uint32_t node) {
    return compass->piece_of ? compass->piece_of[node] : 0;
}

/* Between places of the piece that starts at `base`. The search takes no branch on what it reads,
 * so the cache misses of one question overlap those of the next. */
static inline uint32_t sim_compass_step(const sim_compass *compass, uint32_t base, uint32_t from,
                                        uint32_t to) {
    const uint32_t *run = compass->runs + compass->first_run[base + from];
    uint32_t count = compass->first_run[base + from + 1] - compass->first_run[base + from];
    uint32_t key = to << 16 | 0xffff;
    while (count > 1) {
        uint32_t half = count / 2;
        run += half & -(uint32_t)(run[half] <= key);
        count -= half;
    }
    return *run & 0xffff;
}

/* Between two different nodes of a compass that is all one piece, if the first leads to the other.
 */
static inline uint32_t sim_compass_next(const sim_compass *compass, uint32_t from, uint32_t to) {
    return compass->node_at[sim_compass_step(compass, 0, compass->place[from], compass->place[to])];
}

#endif
