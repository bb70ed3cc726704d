#ifndef SIM_IO_TRACE_ZLIB_POOL_H
#define SIM_IO_TRACE_ZLIB_POOL_H

#include "base/pool.h"

#include <zlib.h>

enum { SIM_GZIP_WINDOW_BITS = 15 + 16 };

static inline void *sim_zlib_allocate(void *pool, uInt count, uInt size) {
    return sim_pool_alloc(pool, count, size);
}

static inline void sim_zlib_release(void *pool, void *memory) {
    sim_pool_free(pool, memory);
}

/* Its memory goes with the pool, so it needs no deflateEnd or inflateEnd. */
static inline z_stream sim_zlib_stream(sim_pool *pool) {
    return (z_stream){.zalloc = sim_zlib_allocate, .zfree = sim_zlib_release, .opaque = pool};
}

#endif
