/* Public structs start with their size, so a caller built against an older header passes a prefix
 * of ours. */
#ifndef SIM_BASE_SIZED_H
#define SIM_BASE_SIZED_H

#include <stddef.h>
#include <string.h>

/* Copies the fields that both sides know. Each struct keeps its own `size`. */
static inline void sim_sized_copy(void *to, const void *from) {
    size_t to_size = *(const size_t *)to, from_size = *(const size_t *)from;
    size_t shared = to_size < from_size ? to_size : from_size;
    if (shared > sizeof(size_t))
        memcpy((char *)to + sizeof(size_t), (const char *)from + sizeof(size_t),
               shared - sizeof(size_t));
}

/* The body of an init function: the caller's `size` bytes become `defaults`. */
static inline void sim_sized_init(void *to, size_t size, const void *defaults) {
    if (size < sizeof(size_t)) return;
    memset(to, 0, size);
    *(size_t *)to = size;
    sim_sized_copy(to, defaults);
}

#endif
