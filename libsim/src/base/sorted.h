/* Binary search in arrays that are sorted by a 32-bit key. */
#ifndef SIM_BASE_SORTED_H
#define SIM_BASE_SORTED_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* The index of the first item whose key is at least `least`, or `count` if there is none. Each item
 * is `size` bytes, and has its key `offset` bytes in. */
static inline uint32_t sim_sorted_first_from(const void *items, uint32_t count, size_t size,
                                             size_t offset, uint32_t least) {
    uint32_t low = 0, high = count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2, key;
        memcpy(&key, (const char *)items + middle * size + offset, sizeof key);
        if (key < least)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The same for items of a struct type, whose `member` must be a uint32_t. */
#define SIM_SORTED_FIRST_FROM(type, member, items, count, least)                                   \
    sim_sorted_first_from(items, count, sizeof(type),                                              \
                          _Generic((items)->member, uint32_t                                       \
                                   : offsetof(type, member)),                                      \
                          least)

#endif
