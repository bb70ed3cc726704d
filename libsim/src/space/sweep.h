/* The kernels of the broad phase. The map is cut into rows along z, and the rows are dealt round
 * into a fixed number of strips, so empty space costs nothing. A strip is sorted roughly along x
 * and then swept. */
#ifndef SIM_SPACE_SWEEP_H
#define SIM_SPACE_SWEEP_H

#include "base/kernel.h"
#include "space/broadphase.h"

#include <stdatomic.h>

typedef struct sim_strips {
    const sim_bounds *boxes;
    float rows_per_metre;
    uint32_t count; /* a power of two */
} sim_strips;

#define SIM_LAST_ROW 0x1p29f /* rows beyond it, either way, count as that row */

/* A box is in `count` strips from `first` on, going round; in none if it is left out. */
typedef struct sim_strip_span {
    uint16_t first, count;
} sim_strip_span;

/* Places boxes `begin` to `end` - 1. `placings` starts at box 0, and may be written up to the next
 * multiple of SIM_MAX_LANES, of which `begin` is one. */
typedef void sim_place_fn(const sim_strips *strips, uint32_t begin, uint32_t end,
                          sim_strip_span *placings);
sim_place_fn SIM_KERNELS(sim_place);

/* Shared by threads. Pairs beyond the capacity are counted and dropped. */
typedef struct sim_pair_list {
    sim_pair *pairs;
    size_t capacity;
    atomic_size_t count;
    atomic_uint_least64_t tests; /* of one box against another */
} sim_pair_list;

/* One thread's memory, for strips of up to `capacity` - SIM_SWEEP_SPARE boxes. */
typedef struct sim_sweep_scratch {
    float *floats;   /* SIM_SWEEP_FLOATS x capacity */
    uint32_t *words; /* SIM_SWEEP_WORDS x capacity */
    size_t capacity;
} sim_sweep_scratch;
enum { SIM_SWEEP_FLOATS = 7, SIM_SWEEP_WORDS = 4, SIM_SWEEP_SPARE = 2 * SIM_MAX_LANES };

/* Adds the pairs that belong to one strip. */
typedef void sim_sweep_fn(const sim_strips *strips, uint32_t strip, const uint32_t *members,
                          uint32_t count, sim_sweep_scratch scratch, sim_pair_list *out);
sim_sweep_fn SIM_KERNELS(sim_sweep);

#endif
