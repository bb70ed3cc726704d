/* Finds all overlapping pairs among moving boxes, by sorting them afresh into a grid each
 * time. Its buffers only grow, so a steady tick allocates nothing. */
#ifndef SIM_SPACE_BROADPHASE_H
#define SIM_SPACE_BROADPHASE_H

#include "base/parallel.h"
#include "base/pool.h"
#include "base/simd.h"
#include "geometry/solid.h"

typedef struct sim_broadphase sim_broadphase;

typedef struct sim_pair {
    uint32_t a, b;
} sim_pair;

/* Box i overlaps others[start[i]] to others[start[i + 1] - 1], which are in ascending order. */
typedef struct sim_neighbours {
    const uint32_t *start, *others;
} sim_neighbours;

/* The pool and the threads must stay where they are. NULL if out of memory. */
sim_broadphase *sim_broadphase_create(sim_pool *pool, const sim_threads *threads, sim_simd simd);

/* Lists each pair once, in no set order. Touching counts. A box with low.x above high.x is left
 * out. Results last until the next call. */
sim_status sim_broadphase_pairs(sim_broadphase *broadphase, const sim_bounds *boxes, uint32_t count,
                                const sim_pair **pairs, size_t *pair_count, sim_error *err);
/* The same pairs, listed by box. */
sim_status sim_broadphase_neighbours(sim_broadphase *broadphase, const sim_bounds *boxes,
                                     uint32_t count, sim_neighbours *neighbours, sim_error *err);

#endif
