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

uint64_t SIM_KERNEL(sim_hash_runs)(const void *table, size_t row_bytes, const sim_run *runs,
                                   uint32_t count) {
    XXH3_state_t stream;
    XXH3_INITSTATE(&stream);
    XXH3_64bits_reset(&stream);
    /* An update costs as much as a kilobyte, so short runs are gathered first. */
    enum { SHORT = 2 << 10, ROOM = 8 << 10 };
    char gathered[ROOM];
    size_t held = 0;
    for (const sim_run *run = runs; run < runs + count; run++) {
        const char *start = (const char *)table + run->first * row_bytes;
        size_t bytes = run->count * row_bytes;
        if (held > 0 && (bytes > SHORT || held + bytes > ROOM)) {
            XXH3_64bits_update(&stream, gathered, held);
            held = 0;
        }
        if (bytes > SHORT) {
            XXH3_64bits_update(&stream, start, bytes);
        } else {
            memcpy(gathered + held, start, bytes);
            held += bytes;
        }
    }
    if (held > 0) XXH3_64bits_update(&stream, gathered, held);
    return XXH3_64bits_digest(&stream);
}
