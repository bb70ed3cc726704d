/* Finds all overlapping pairs among moving boxes, by sorting them afresh into a partition each
 * time. Its buffers only grow, so a steady tick allocates nothing. */
#ifndef SIM_SPACE_BROADPHASE_H
#define SIM_SPACE_BROADPHASE_H

#include "base/parallel.h"
#include "base/pool.h"
#include "base/simd.h"
#include "geometry/solid.h"
#include "space/partition.h"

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
/* It starts with the grid. The partition's lists must stay where they are. */
void sim_broadphase_use(sim_broadphase *broadphase, const sim_partition *partition);
/* Takes room now for the neighbours of that many boxes in a tight crowd. A failure shows in the
 * pool. */
void sim_broadphase_expect(sim_broadphase *broadphase, uint32_t count);

/* Lists each pair once, in no set order. Touching counts. A box with low.x above high.x is left
 * out. Results last until the next call. */
sim_status sim_broadphase_pairs(sim_broadphase *broadphase, const sim_bounds *boxes, uint32_t count,
                                const sim_pair **pairs, size_t *pair_count, sim_error *err);
/* The same pairs, listed by box. */
sim_status sim_broadphase_neighbours(sim_broadphase *broadphase, const sim_bounds *boxes,
                                     uint32_t count, sim_neighbours *neighbours, sim_error *err);
/* Lengthens the last such list, of `count` boxes, by some that have no neighbours. */
sim_status sim_broadphase_add_loners(sim_broadphase *broadphase, uint32_t count, uint32_t new_count,
                                     sim_neighbours *neighbours, sim_error *err);

/* How many pairs of boxes the last listing compared. */
uint64_t sim_broadphase_tests(const sim_broadphase *broadphase);

/* Readies the two searches below, until the boxes change or pairs are listed. */
sim_status sim_broadphase_sort(sim_broadphase *broadphase, const sim_bounds *boxes, uint32_t count,
                               sim_error *err);

typedef void sim_box_fn(uint32_t box, void *context);

/* These visit each box that meets a box or a point once, in no set order. */
void sim_broadphase_find_in(const sim_broadphase *broadphase, const sim_bounds *box,
                            sim_box_fn *visit, void *context);
void sim_broadphase_find_at(const sim_broadphase *broadphase, sim_vec3 point, sim_box_fn *visit,
                            void *context);

#endif
