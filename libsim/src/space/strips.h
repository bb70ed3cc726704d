/* The grid's pairs. It deals the boxes into strips, and threads then sweep those. */
#ifndef SIM_SPACE_STRIPS_H
#define SIM_SPACE_STRIPS_H

#include "space/growing.h"
#include "space/sweep.h"

typedef struct sim_found_pairs {
    SIM_GROWING(sim_pair) pairs;
    size_t count;
    uint64_t tests; /* of one box against another */
} sim_found_pairs;

/* Start one with its first four fields. */
typedef struct sim_sweeper {
    sim_pool *pool;
    const sim_threads *threads;
    sim_place_fn *place;
    sim_sweep_fn *sweep;

    sim_strips strips;
    uint32_t share, shares;  /* boxes are dealt into strips in shares of this many */
    size_t scratch_capacity; /* of one thread */
    sim_pair_list found;
    SIM_GROWING(sim_strip_span) placings;
    SIM_GROWING(uint32_t) cursors; /* for each share, for each strip */
    SIM_GROWING(uint32_t) strip_start, members;
    SIM_GROWING(float) scratch_floats;
    SIM_GROWING(uint32_t) scratch_words;
} sim_sweeper;

sim_strips sim_strips_choose(const sim_bounds *boxes, uint32_t count);
/* Both are false if out of memory. */
bool sim_sweeper_expect(sim_sweeper *sweeper, uint32_t count);
bool sim_sweeper_run(sim_sweeper *sweeper, const sim_bounds *boxes, uint32_t count,
                     sim_found_pairs *out);

#endif
