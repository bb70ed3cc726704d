#include "space/ray_order.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

typedef uint8_t bytes __attribute__((vector_size(16)));

/* Bit n is the top bit of byte n. */
static inline uint64_t top_bits(bytes value) {
#ifdef __SSE2__
    return (uint64_t)_mm_movemask_epi8((__m128i)value);
#else
    uint64_t halves[2];
    memcpy(halves, &value, sizeof halves);
    for (int i = 0; i < 2; i++)
        halves[i] = (halves[i] & 0x8080808080808080u) * 0x0002040810204081u >> 56;
    return halves[0] | halves[1] << 8;
#endif
}

static inline uint64_t keys_in_district(const uint8_t *keys, uint8_t first_key) {
    uint64_t bits = 0;
#pragma GCC unroll 4
    for (size_t i = 0; i < SIM_KEYS_A_STEP; i += sizeof(bytes)) {
        bytes some;
        memcpy(&some, keys + i, sizeof some);
        bits |= top_bits((bytes)(some - first_key < SIM_LENGTHS)) << i;
    }
    return bits;
}

/* A step seldom finds more than three, and writing that many regardless spares a wild branch. */
static uint32_t scan(sim_ray_order *order, uint32_t *restrict found, uint32_t count) {
    uint8_t first_key = (uint8_t)(SIM_FIRST_KEY + order->district * SIM_LENGTHS);
    uint32_t at = order->at;
    for (; at < order->count && count + SIM_KEYS_A_STEP <= SIM_MOST_PICKED; at += SIM_KEYS_A_STEP) {
        uint64_t bits = keys_in_district(order->keys + at, first_key);
        do {
#pragma GCC unroll 3
            for (int n = 0; n < 3; n++) {
                found[count] = at + (uint32_t)__builtin_ctzll(bits | 1ull << 63);
                count += bits != 0;
                bits &= bits - 1;
            }
        } while (bits);
    }
    order->at = at;
    return count;
}

uint32_t sim_ray_order_next(sim_ray_order *order, uint32_t picked[SIM_MOST_PICKED]) {
    uint32_t found[SIM_MOST_PICKED + 1], count = 0;
    while (order->district < SIM_DISTRICTS * SIM_DISTRICTS) {
        count = scan(order, found, count);
        if (order->at < order->count) break;
        order->district++;
        order->at = 0;
    }
    uint8_t lengths[SIM_MOST_PICKED];
    uint32_t start[SIM_LENGTHS + 1] = {0};
    for (uint32_t i = 0; i < count; i++) {
        lengths[i] = (uint8_t)((uint32_t)(order->keys[found[i]] - SIM_FIRST_KEY) % SIM_LENGTHS);
        start[lengths[i] + 1]++;
    }
    for (int i = 1; i < SIM_LENGTHS; i++) start[i] += start[i - 1];
    for (uint32_t i = 0; i < count; i++) {
        picked[start[lengths[i]]++] = found[i];
    }
    return count;
}
