/* XXH3 picks its vectors when it is compiled, and gives the same bits with any of them. */
#ifndef SIM_BASE_HASH_KERNELS_H
#define SIM_BASE_HASH_KERNELS_H

#include "base/hash.h"
#include "base/kernel.h"

#include <stddef.h>
#include <stdint.h>

typedef uint64_t sim_hash_fn(const void *bytes, size_t size, uint64_t seed);
typedef uint64_t sim_hash_runs_fn(const void *table, size_t row_bytes, const sim_run *runs,
                                  uint32_t count);
sim_hash_fn SIM_KERNELS(sim_hash);
sim_hash_runs_fn SIM_KERNELS(sim_hash_runs);

#endif
