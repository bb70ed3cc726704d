/* Vectors as wide as the instruction set being compiled for; for kernels alone. Arithmetic uses
 * the compiler's operators. Each function here gives the same bits in a lane on every set. */
#ifndef SIM_SPACE_LANES_H
#define SIM_SPACE_LANES_H

#include "base/math.h"
#include "space/kernel.h"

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

/* The floats at `index` and those just after them. Fetching both at once halves the loads. */
static inline void gather_two(const void *base, ints index, floats *first, floats *second) {
#if defined(SIM_ISA_AVX512)
/* Without optimisation, gcc's own macro for this passes its mask with the wrong sign. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wsign-conversion"
    floats a = (floats)_mm512_i32gather_pd(_mm512_castsi512_si256((__m512i)index), base, 4);
    floats b = (floats)_mm512_i32gather_pd(_mm512_extracti32x8_epi32((__m512i)index, 1), base, 4);
#pragma GCC diagnostic pop
    ints even = to_ints(lane_numbers()) * 2;
    *first = _mm512_permutex2var_ps(a, (__m512i)even, b);
    *second = _mm512_permutex2var_ps(a, (__m512i)(even + 1), b);
#elif defined(SIM_ISA_AVX2)
    __m256i dealt = _mm256_permute4x64_epi64((__m256i)index, 0xd8); /* the shuffles undo this */
    floats a = (floats)_mm256_i32gather_pd(base, _mm256_castsi256_si128(dealt), 4);
    floats b = (floats)_mm256_i32gather_pd(base, _mm256_extracti128_si256(dealt, 1), 4);
    *first = _mm256_shuffle_ps(a, b, 0x88);
    *second = _mm256_shuffle_ps(a, b, 0xdd);
#elif LANES == 4
    typedef double couples __attribute__((vector_size(16)));
    double at[4];
    memcpy(&at[0], (const float *)base + index[0], sizeof *at);
    memcpy(&at[1], (const float *)base + index[1], sizeof *at);
    memcpy(&at[2], (const float *)base + index[2], sizeof *at);
    memcpy(&at[3], (const float *)base + index[3], sizeof *at);
    floats a = (floats)(couples){at[0], at[1]}, b = (floats)(couples){at[2], at[3]};
    *first = (floats){a[0], a[2], b[0], b[2]};
    *second = (floats){a[1], a[3], b[1], b[3]};
#else
    *first = ((const float *)base)[index];
    *second = ((const float *)base)[index + 1];
#endif
}

typedef struct vec3s {
    floats x, y, z;
} vec3s;

/* Items of an array of two sim_vec3 each, such as boxes or segments. */
static inline void gather_vec3_pairs(const void *base, ints item, vec3s *first, vec3s *second) {
    const float *from = base;
    ints index = item * 6;
    gather_two(from, index, &first->x, &first->y);
    gather_two(from + 2, index, &first->z, &second->x);
    gather_two(from + 4, index, &second->y, &second->z);
}

/* 0, 1, 2 and so on, with the last of `count` repeated in any lanes beyond it. */
static inline ints items_up_to(uint32_t count) {
    return to_ints(lesser(lane_numbers(), splat((float)(count - 1))));
}

#endif
