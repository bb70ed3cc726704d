/* Two 16-bit numbers in each lane, for kernels alone. */
#ifndef SIM_SPACE_PAIR_LANES_H
#define SIM_SPACE_PAIR_LANES_H

#include "base/lanes.h"

#if LANES > 1
/* The same bits as a vector of its own. Sums and products wrap around. */
typedef uint16_t shorts __attribute__((vector_size(4 * LANES)));
typedef int16_t signed_shorts __attribute__((vector_size(4 * LANES)));
#endif
#ifdef X86
typedef long long x86_ints __attribute__((vector_size(4 * LANES)));
#define X86_SHORTS(operation, a, b) ((shorts)X86(operation)((x86_ints)(a), (x86_ints)(b)))
#endif

/* Takes the low half of each. */
static inline ints pair_of(ints low, ints high) {
    return (ints)(((words)low & 0xffff) | (words)high << 16);
}

/* From here on, halves are read as signed. */
static inline ints low_of(ints pair) {
    return (ints)((words)pair << 16) >> 16;
}
static inline ints high_of(ints pair) {
    return pair >> 16;
}

/* Each half wraps around. */
static inline ints pair_sum(ints a, ints b) {
#if LANES == 1
    return pair_of(low_of(a) + low_of(b), high_of(a) + high_of(b));
#else
    return (ints)((shorts)a + (shorts)b);
#endif
}

/* The sum of the two products. One of the four numbers must be above -32,768. */
static inline ints pair_dot(ints a, ints b) {
#ifdef X86
    return (ints)X86_SHORTS(madd_epi16, a, b);
#else
    return low_of(a) * low_of(b) + high_of(a) * high_of(b);
#endif
}

#if LANES > 1
/* A truth is all ones. */
static inline shorts short_below(shorts a, shorts b) {
    return (shorts)((signed_shorts)a < (signed_shorts)b);
}

#ifdef X86
static inline shorts short_lesser(shorts a, shorts b) {
    return X86_SHORTS(min_epi16, a, b);
}
static inline shorts short_greater(shorts a, shorts b) {
    return X86_SHORTS(max_epi16, a, b);
}
/* a x b / 65,536, rounded down. */
static inline shorts high_product(shorts a, shorts b) {
    return X86_SHORTS(mulhi_epi16, a, b);
}
#else
static inline shorts short_lesser(shorts a, shorts b) {
    return (shorts)vminq_s16((int16x8_t)a, (int16x8_t)b);
}
static inline shorts short_greater(shorts a, shorts b) {
    return (shorts)vmaxq_s16((int16x8_t)a, (int16x8_t)b);
}
static inline shorts high_product(shorts a, shorts b) {
    return (shorts)vshrq_n_s16(vqdmulhq_s16((int16x8_t)a, (int16x8_t)b), 1);
}
#endif

/* The rest work on each group of four lanes, or eight shorts, alone. */

/* Fills each group with its nth lane. */
ALWAYS_INLINE shorts spread_lane(const uint32_t pairs[LANES], size_t n) {
#ifdef X86
    x86_ints all = (x86_ints)load_ints(pairs);
    return (shorts)(n == 0   ? X86(shuffle_epi32)(all, 0x00)
                    : n == 1 ? X86(shuffle_epi32)(all, 0x55)
                    : n == 2 ? X86(shuffle_epi32)(all, 0xaa)
                             : X86(shuffle_epi32)(all, 0xff));
#else
    return (shorts)vdupq_n_u32(pairs[n]);
#endif
}

ALWAYS_INLINE shorts repeat_shorts(const uint16_t eight[8]) {
    static const uint32_t at[LANES] = {0};
    return (shorts)JOIN(load_quad, (const float *)(const void *)eight, at);
}

/* Lane n of each group gets the least short of that group in four[n]. */
ALWAYS_INLINE ints least_shorts(const shorts four[4]) {
    floats a = (floats)four[0], b = (floats)four[1], c = (floats)four[2], d = (floats)four[3];
    floats ab = (floats)short_lesser((shorts)PICK(a, b, 0, 1), (shorts)PICK(a, b, 2, 3));
    floats cd = (floats)short_lesser((shorts)PICK(c, d, 0, 1), (shorts)PICK(c, d, 2, 3));
    shorts pairs = short_lesser((shorts)PICK(ab, cd, 0, 2), (shorts)PICK(ab, cd, 1, 3));
    return high_of((ints)short_lesser(pairs, (shorts)((words)pairs << 16)));
}

/* 48 bytes for each group. */
typedef struct byte_tables {
    floats thirds[3];
} byte_tables;

ALWAYS_INLINE quad load_third(const uint8_t *base, const uint32_t *at) {
    quad value;
    memcpy(&value, base + (size_t)*at * 8, sizeof value);
    return value;
}

/* The table of group g starts 8 x at[4 g] bytes into `base`. */
ALWAYS_INLINE byte_tables load_tables(const uint8_t *base, const uint32_t *at) {
    return (byte_tables){{JOIN(load_third, base, at), JOIN(load_third, base + 16, at),
                          JOIN(load_third, base + 32, at)}};
}

/* Replaces each byte of `places` with the byte at that place in its table. */
ALWAYS_INLINE shorts look_up_bytes(const byte_tables *tables, shorts places) {
    typedef uint8_t bytes __attribute__((vector_size(4 * LANES)));
#if LANES > 4
    /* A shuffle gives 0 for a negative place, so each third cancels the one before it. */
    bytes at = (bytes)places, first = (bytes)tables->thirds[0];
    bytes second = (bytes)tables->thirds[1], third = (bytes)tables->thirds[2];
    return X86_SHORTS(shuffle_epi8, first, at) ^ X86_SHORTS(shuffle_epi8, first ^ second, at - 16) ^
           X86_SHORTS(shuffle_epi8, second ^ third, at - 32);
#elif defined(SIM_ISA_NEON)
    uint8x16x3_t thirds = {
        {(bytes)tables->thirds[0], (bytes)tables->thirds[1], (bytes)tables->thirds[2]}};
    return (shorts)vqtbl3q_u8(thirds, (bytes)places);
#else
    const uint8_t *table = (const uint8_t *)tables;
    uint8_t at[sizeof(bytes)];
    memcpy(at, &places, sizeof at);
    __asm__("" : "+m"(at));
    shorts found = {0};
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++)
        found[i] = (uint16_t)(table[at[2 * i]] | table[at[2 * i + 1]] << 8);
    return found;
#endif
}
#endif

#endif
