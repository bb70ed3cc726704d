/* A binary min-heap of 64-bit keys. A key holds its own tie-break in
 * its low half, so the order never depends on the C library. */
#ifndef SIM_BASE_HEAP_H
#define SIM_BASE_HEAP_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Orders by `value`, which must not be negative, and then by `index`. */
static inline uint64_t sim_float_key(float value, uint32_t index) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return (uint64_t)bits << 32 | index;
}

static inline void sim_heap_push(uint64_t *heap, size_t *count, uint64_t key) {
    size_t at = (*count)++;
    for (; at > 0 && key < heap[(at - 1) / 2]; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
    heap[at] = key;
}

static inline uint64_t sim_heap_pop(uint64_t *heap, size_t *count) {
    uint64_t least = heap[0], last = heap[--*count];
    size_t at = 0;
    for (size_t child = 1; child < *count; child = 2 * at + 1) {
        child += heap[child + 1] < heap[child]; /* at worst it reads `last`, still in place */
        if (last <= heap[child]) break;
        heap[at] = heap[child];
        at = child;
    }
    heap[at] = last;
    return least;
}

#endif
