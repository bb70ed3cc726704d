/* Vectors as wide as the instruction set being compiled for; for kernels alone. Arithmetic uses
 * the compiler's operators. Each function here gives the same bits in a lane on every set. */
#ifndef SIM_BASE_LANES_H
#define SIM_BASE_LANES_H

#include "base/kernel.h"
#include "base/math.h"

#include <string.h>

#if defined(SIM_ISA_AVX512)
#include <immintrin.h>
#define LANES 16
#define X86(operation) _mm512_##operation
#elif defined(SIM_ISA_AVX2)
#include <immintrin.h>
#define LANES 8
#define X86(operation) _mm256_##operation
#elif defined(SIM_ISA_SSE2)
#include <emmintrin.h>
#define LANES 4
#define X86(operation) _mm_##operation
#elif defined(SIM_ISA_NEON)
#include <arm_neon.h>
#define LANES 4
#else
#define LANES 1
#endif

/* For what passes several vectors, which a call would send through memory. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

/* A `flags` holds a truth for each lane. Combine them with & and | alone. */
#if LANES == 1
typedef float floats;
typedef int32_t ints;
typedef uint32_t words;
typedef int flags;
#else
typedef float floats __attribute__((vector_size(4 * LANES)));
typedef int32_t ints __attribute__((vector_size(4 * LANES)));
typedef uint32_t words __attribute__((vector_size(4 * LANES)));
#if defined(SIM_ISA_AVX512)
typedef __mmask16 flags;
#else
typedef ints flags;
#endif
#endif

static inline floats load(const float *from) {
    floats value;
    memcpy(&value, from, sizeof value);
    return value;
}
static inline ints load_ints(const void *from) {
    ints value;
    memcpy(&value, from, sizeof value);
    return value;
}
static inline void store(float *to, floats value) {
    memcpy(to, &value, sizeof value);
}
static inline void store_ints(void *to, ints value) {
    memcpy(to, &value, sizeof value);
}
static inline floats from_bits(ints bits) {
    floats value;
    memcpy(&value, &bits, sizeof value);
    return value;
}
static inline ints to_bits(floats value) {
    return load_ints(&value);
}
static inline floats splat(float value) {
    return value - (floats){0};
}
/* 0, 1, 2 and so on. */
static inline floats lane_numbers(void) {
    static const float numbers[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15};
    return load(numbers);
}

/* Rounds toward zero; the values must be in range. */
static inline ints to_ints(floats value) {
#if LANES == 1
    return (ints)value;
#else
    return __builtin_convertvector(value, ints);
#endif
}
static inline floats to_floats(ints value) {
#if LANES == 1
    return (floats)value;
#else
    return __builtin_convertvector(value, floats);
#endif
}

static inline flags below(floats a, floats b) {
#if defined(SIM_ISA_AVX512)
    return _mm512_cmp_ps_mask(a, b, _CMP_LT_OQ);
#else
    return a < b;
#endif
}
static inline flags at_most(floats a, floats b) {
#if defined(SIM_ISA_AVX512)
    return _mm512_cmp_ps_mask(a, b, _CMP_LE_OQ);
#else
    return a <= b;
#endif
}

static inline flags differ(ints a, ints b) {
#if defined(SIM_ISA_AVX512)
    return _mm512_cmpneq_epi32_mask((__m512i)a, (__m512i)b);
#else
    return a != b;
#endif
}

/* Bit n is lane n. */
static inline uint32_t bits_of(flags truths) {
#if defined(SIM_ISA_AVX512) || LANES == 1
    return (uint32_t)truths;
#elif defined(X86)
    return (uint32_t)X86(movemask_ps)((floats)truths);
#else
    return (uint32_t)vaddvq_s32(truths & (ints){1, 2, 4, 8});
#endif
}
/* The bits of the first `count` lanes, or of all if there are fewer. */
static inline uint32_t first_lanes(uint32_t count) {
    return (1u << sim_min_u32(count, LANES)) - 1;
}
/* Clears the lowest set bit and returns its place. */
static inline uint32_t take_lowest(uint64_t *bits) {
    uint32_t place = (uint32_t)__builtin_ctzll(*bits);
    *bits &= *bits - 1;
    return place;
}

/* Writes the lanes whose bits are set one after another, and returns how many. It may write over
 * a whole vector's room. */
static inline uint32_t store_chosen(void *to, ints value, uint32_t bits) {
#if defined(SIM_ISA_AVX512)
    store_ints(to, (ints)_mm512_maskz_compress_epi32((__mmask16)bits, (__m512i)value));
    return (uint32_t)__builtin_popcount(bits);
#elif defined(SIM_ISA_AVX2)
    /* For four bits, the places of those that are set, a hex digit each. */
    static const uint16_t places[16] = {0, 0,    1,    0x10,  2,    0x20,  0x21,  0x210,
                                        3, 0x30, 0x31, 0x310, 0x32, 0x320, 0x321, 0x3210};
    uint32_t order = places[bits & 15] | (places[bits >> 4] + 0x4444u)
                                             << 4 * __builtin_popcount(bits & 15);
    words from = ((words){0} + order) >> (words){0, 4, 8, 12, 16, 20, 24, 28};
    store_ints(to, (ints)_mm256_permutevar8x32_epi32((__m256i)value, (__m256i)from));
    return (uint32_t)__builtin_popcount(bits);
#else
    int32_t each[LANES];
    store_ints(each, value);
    uint32_t count = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        memcpy((int32_t *)to + count, &each[lane], sizeof *each);
        count += bits >> lane & 1;
    }
    return count;
#endif
}

/* Otherwise 0. */
static inline ints minus_one_if_below(ints a, ints b) {
#if LANES == 1
    return -(a < b);
#else
    return a < b;
#endif
}

static inline floats choose(flags truths, floats yes, floats no) {
#if defined(SIM_ISA_AVX512)
    return _mm512_mask_blend_ps(truths, no, yes);
#elif LANES == 1
    return truths ? yes : no;
#else
    return from_bits((truths & to_bits(yes)) | (~truths & to_bits(no)));
#endif
}

/* As sim_min and sim_max, which is how x86 defines its instructions. */
static inline floats lesser(floats a, floats b) {
#ifdef X86
    return X86(min_ps)(a, b);
#else
    return choose(below(a, b), a, b);
#endif
}
static inline floats greater(floats a, floats b) {
#ifdef X86
    return X86(max_ps)(a, b);
#else
    return choose(below(b, a), a, b);
#endif
}
static inline float least_of(floats value) {
    float each[LANES];
    store(each, value);
    for (int width = LANES / 2; width > 0; width /= 2)
        for (int i = 0; i < width; i++) each[i] = sim_min(each[i], each[i + width]);
    return each[0];
}
static inline float greatest_of(floats value) {
    return -least_of(-value);
}
/* NaN becomes `low`. */
static inline floats clamp(floats value, float low, float high) {
    return lesser(greater(value, splat(low)), splat(high));
}
static inline floats magnitude(floats value) {
    return from_bits(to_bits(value) & INT32_MAX);
}
static inline floats square_root(floats value) {
#if defined(X86)
    return X86(sqrt_ps)(value);
#elif defined(SIM_ISA_NEON)
    return vsqrtq_f32(value);
#else
    return sqrtf(value);
#endif
}

/* Gathers are plain loads and shuffles. The gather instructions of x86 are no faster on most
 * processors, and several times slower under Intel's microcode against Downfall. */
#if LANES > 1
typedef float quad __attribute__((vector_size(16)));

/* Reading indices back from memory is cheaper than the extractions that compilers prefer. */
static inline void spill(uint32_t at[LANES], ints index) {
    store_ints(at, index);
    __asm__("" : "+m"(*(uint32_t(*)[LANES])at));
}

/* Two floats from each of two places. */
static inline quad load_couples(const float *base, const uint32_t *at) {
    typedef double couples __attribute__((vector_size(16)));
    double first, second;
    memcpy(&first, base + at[0], sizeof first);
    memcpy(&second, base + at[1], sizeof second);
    return (quad)(couples){first, second};
}

static inline quad load_quad(const float *base, const uint32_t *at) {
    quad value;
    memcpy(&value, base + at[0], sizeof value);
    return value;
}

/* JOIN fills each group of four lanes with a quad, and PICK takes two lanes of each group from `a`
 * and two from `b`. */
#if LANES == 16
#define JOIN(get, base, at)                                                                        \
    _mm512_insertf32x4(                                                                            \
        _mm512_insertf32x4(                                                                        \
            _mm512_insertf32x4(_mm512_castps128_ps512(get(base, at)), get(base, (at) + 4), 1),     \
            get(base, (at) + 8), 2),                                                               \
        get(base, (at) + 12), 3)
#elif LANES == 8
#define JOIN(get, base, at) _mm256_set_m128(get(base, (at) + 4), get(base, at))
#else
#define JOIN(get, base, at) get(base, at)
#endif
#ifdef X86
#define PICK(a, b, i, j) X86(shuffle_ps)(a, b, _MM_SHUFFLE(j, i, j, i))
#else
#define PICK(a, b, i, j) ((floats){(a)[i], (a)[j], (b)[i], (b)[j]})
#endif
#endif

/* The floats at a place for each lane, and those just after them. */
ALWAYS_INLINE void gather_two_at(const void *base, const uint32_t *at, floats *first,
                                 floats *second) {
#if LANES == 1
    memcpy(first, (const float *)base + *at, sizeof *first);
    memcpy(second, (const float *)base + *at + 1, sizeof *second);
#else
    floats a = JOIN(load_couples, base, at), b = JOIN(load_couples, base, at + 2);
    *first = PICK(a, b, 0, 2);
    *second = PICK(a, b, 1, 3);
#endif
}

ALWAYS_INLINE void gather_two(const void *base, ints index, floats *first, floats *second) {
    uint32_t at[LANES];
#if LANES == 1
    at[0] = (uint32_t)index;
#else
    spill(at, index);
#endif
    gather_two_at(base, at, first, second);
}

/* Likewise four floats in a row. */
ALWAYS_INLINE void gather_four_at(const void *base, const uint32_t *at, floats four[4]) {
#if LANES == 1
    memcpy(four, (const float *)base + *at, 4 * sizeof *four);
#else
    floats a = JOIN(load_quad, base, at), b = JOIN(load_quad, base, at + 1);
    floats c = JOIN(load_quad, base, at + 2), d = JOIN(load_quad, base, at + 3);
    floats early_ab = PICK(a, b, 0, 1), early_cd = PICK(c, d, 0, 1);
    floats late_ab = PICK(a, b, 2, 3), late_cd = PICK(c, d, 2, 3);
    four[0] = PICK(early_ab, early_cd, 0, 2);
    four[1] = PICK(early_ab, early_cd, 1, 3);
    four[2] = PICK(late_ab, late_cd, 0, 2);
    four[3] = PICK(late_ab, late_cd, 1, 3);
#endif
}

typedef struct vec3s {
    floats x, y, z;
} vec3s;

/* Items of an array of two sim_vec3 each, such as boxes or segments. */
ALWAYS_INLINE void gather_vec3_pairs(const void *base, ints item, vec3s *first, vec3s *second) {
    uint32_t at[LANES];
#if LANES == 1
    at[0] = (uint32_t)item * 6;
#else
    spill(at, item * 6);
#endif
    floats four[4];
    gather_four_at(base, at, four);
    *first = (vec3s){four[0], four[1], four[2]};
    second->x = four[3];
    gather_two_at((const float *)base + 4, at, &second->y, &second->z);
}

/* 0, 1, 2 and so on, with the last of `count` repeated in any lanes beyond it. */
static inline ints items_up_to(uint32_t count) {
    return to_ints(lesser(lane_numbers(), splat((float)(count - 1))));
}

#endif
