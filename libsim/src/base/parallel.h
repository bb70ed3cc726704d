#ifndef SIM_BASE_PARALLEL_H
#define SIM_BASE_PARALLEL_H

#include "base/error.h"

enum { SIM_MAX_THREADS = 256 };

/* Handles items `begin` to `end` - 1. `worker` is below threads->count and picks scratch memory;
 * which worker gets which items varies, so no result may depend on it. */
typedef void sim_range_fn(uint32_t begin, uint32_t end, uint32_t worker, void *context);

/* Checks a caller's choice and turns a count of 0 into the number of cores. */
sim_status sim_threads_resolve(sim_threads *threads, sim_error *err);

/* Covers 0 to count - 1 in ranges of at most `grain` items, each starting at a multiple of it. */
void sim_parallel_for(const sim_threads *threads, uint32_t count, uint32_t grain,
                      sim_range_fn *body, void *context);

#endif
