/* Finds the stretches where edges that run opposite ways along one line belong together: between
 * the sheets of a tile, and between tiles. */
#ifndef SIM_NAV_MESH_BAKE_SEAMS_H
#define SIM_NAV_MESH_BAKE_SEAMS_H

#include "base/pool.h"

#define SIM_NONE UINT32_MAX

#define SIM_LIST(type)                                                                             \
    struct {                                                                                       \
        type *at;                                                                                  \
        uint32_t count;                                                                            \
        size_t capacity;                                                                           \
    }
#define SIM_LIST_HOLD(pool, list, needed) SIM_RESERVE(pool, (list).at, (list).capacity, needed)
/* Adds nothing if memory runs out. */
#define SIM_LIST_ADD(pool, list, ...)                                                              \
    (SIM_LIST_HOLD(pool, list, (size_t)(list).count + 1)                                           \
         ? (void)((list).at[(list).count] = (__VA_ARGS__), (list).count++)                         \
         : (void)0)

/* An edge, or a part of one. Places are along its line. */
typedef struct sim_stretch {
    int32_t from, to;
    uint32_t edge, next;
} sim_stretch;

typedef struct sim_seams {
    sim_pool *pool;
    /* Whether two edges are on one floor, half way between two places. */
    bool (*meet)(const void *context, uint32_t edge, uint32_t other, int32_t from, int32_t to);
    const void *context;
    SIM_LIST(uint32_t) first_offer; /* for each line and way */
    SIM_LIST(sim_stretch) offers;
    SIM_LIST(uint32_t) first_seam; /* for each edge; its seams follow in its own direction */
    SIM_LIST(sim_stretch) found;   /* in pairs: the other side of seam i is i ^ 1 */
} sim_seams;

/* Set the first three fields beforehand. False if out of memory. */
bool sim_seams_begin(sim_seams *seams, uint32_t lines, uint32_t edges);
void sim_seams_offer(sim_seams *seams, uint32_t line, uint32_t edge, int32_t from, int32_t to);

#endif
