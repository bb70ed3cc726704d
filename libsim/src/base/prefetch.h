/* Asks for memory ahead of its use. In a large world most of a tick would be spent waiting for it.
 */
#ifndef SIM_BASE_PREFETCH_H
#define SIM_BASE_PREFETCH_H

#include <stddef.h>

/* Always inlined, as gcc drops a call that does nothing but prefetch. */
#define SIM_PREFETCHER static inline __attribute__((always_inline)) void

SIM_PREFETCHER sim_prefetch(const void *start, size_t bytes) {
    enum { CACHE_LINE = 64 };
    const char *first = start;
    for (size_t at = 0; at < bytes; at += CACHE_LINE) __builtin_prefetch(first + at);
    if (bytes > 4) __builtin_prefetch(first + bytes - 1);
}

#define SIM_PREFETCH(item) sim_prefetch(item, sizeof *(item))

#endif
