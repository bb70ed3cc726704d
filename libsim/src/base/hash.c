#include "base/hash.h"

#include "base/hash_kernels.h"

uint64_t sim_hash(const void *bytes, size_t size, uint64_t seed) {
    sim_simd simd = sim_simd_best();
    return SIM_KERNEL_FOR(simd, sim_hash)(bytes, size, seed);
}

uint64_t sim_hash_runs(const void *table, size_t row_bytes, const sim_run *runs, uint32_t count) {
    sim_simd simd = sim_simd_best();
    return SIM_KERNEL_FOR(simd, sim_hash_runs)(table, row_bytes, runs, count);
}
