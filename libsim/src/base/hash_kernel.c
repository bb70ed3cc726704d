#include "base/hash_kernels.h"

#ifdef SIM_ISA_AVX512
#define XXH_VECTOR XXH_AVX2 /* which keeps up with memory already */
#endif
#define XXH_INLINE_ALL
#include <xxhash.h>

#if __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "state is hashed as it lies in memory, which must be little-endian"
#endif

uint64_t SIM_KERNEL(sim_hash)(const void *bytes, size_t size, uint64_t seed) {
    return XXH3_64bits_withSeed(bytes, size, seed);
}

uint64_t SIM_KERNEL(sim_hash_rows)(const void *table, size_t row_bytes, const uint32_t *rows,
                                   uint32_t count) {
    XXH3_state_t stream;
    XXH3_INITSTATE(&stream);
    XXH3_64bits_reset(&stream);
    for (uint32_t i = 0, run; i < count; i += run) {
        for (run = 1; i + run < count && rows[i + run] == rows[i] + run;) run++;
        XXH3_64bits_update(&stream, (const char *)table + rows[i] * row_bytes, run * row_bytes);
    }
    return XXH3_64bits_digest(&stream);
}
