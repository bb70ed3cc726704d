/* The arithmetic of sim_boxes_overlap in the same order, with a pair in each lane. */
#include "base/lanes.h"
#include "geometry/box_batch.h"

#define UNROLLED _Pragma("GCC unroll 3")

ALWAYS_INLINE floats dot(const floats a[3], const floats b[3]) {
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

ALWAYS_INLINE void load_three(floats to[3], const float from[3][SIM_MAX_LANES], int lane) {
    UNROLLED for (int i = 0; i < 3; i++) to[i] = load(from[i] + lane);
}

/* The widest gap along the cross products of their edges, each times the product's length. */
ALWAYS_INLINE floats past_edges(floats rows[3][3], const floats in_a[3], const floats half_a[3],
                                const floats half_b[3], floats past) {
    UNROLLED for (int i = 0; i < 3; i++) {
        int j = (i + 1) % 3, k = (i + 2) % 3;
        const floats *second = rows[j], *third = rows[k];
        floats cofactors[3];
        UNROLLED for (int n = 0; n < 3; n++) {
            int next = (n + 1) % 3, previous = (n + 2) % 3;
            cofactors[n] =
                magnitude(second[next] * third[previous] - second[previous] * third[next]);
        }
        UNROLLED for (int n = 0; n < 3; n++) {
            int next = (n + 1) % 3, previous = (n + 2) % 3;
            floats reach_a = magnitude(third[n]) * half_a[j] + magnitude(second[n]) * half_a[k];
            floats reach_b =
                half_b[next] * cofactors[previous] + half_b[previous] * cofactors[next];
            past = greater(past, magnitude(second[n] * in_a[k] - third[n] * in_a[j]) -
                                     (reach_a + reach_b));
        }
    }
    return past;
}

ALWAYS_INLINE uint32_t overlap(const sim_box_pairs *block, int lane) {
    floats offset[3], half_a[3], half_b[3], of_a[3][3], of_b[3][3], rows[3][3], in_a[3];
    load_three(half_a, block->a.half, lane);
    load_three(half_b, block->b.half, lane);
    UNROLLED for (int i = 0; i < 3; i++) {
        offset[i] = load(block->a.centre[i] + lane) - load(block->b.centre[i] + lane);
        load_three(of_a[i], block->a.axes[i], lane);
        load_three(of_b[i], block->b.axes[i], lane);
    }
    UNROLLED for (int i = 0; i < 3; i++) {
        in_a[i] = dot(of_a[i], offset);
        UNROLLED for (int j = 0; j < 3; j++) rows[i][j] = dot(of_a[i], of_b[j]);
    }
    floats past = splat(0);
    UNROLLED for (int i = 0; i < 3; i++) {
        floats row[3] = {magnitude(rows[i][0]), magnitude(rows[i][1]), magnitude(rows[i][2])};
        floats column[3] = {magnitude(rows[0][i]), magnitude(rows[1][i]), magnitude(rows[2][i])};
        past = greater(past, magnitude(in_a[i]) - (half_a[i] + dot(row, half_b)));
        past = greater(past, magnitude(dot(of_b[i], offset)) - (half_b[i] + dot(column, half_a)));
    }
    return bits_of(at_most(past_edges(rows, in_a, half_a, half_b, past), splat(0)));
}

/* The arithmetic outruns memory, so a later block is sent for early. */
static inline void prefetch(const sim_box_pairs *block) {
#pragma GCC unroll 30
    for (size_t at = 0; at < sizeof *block; at += 64)
        __builtin_prefetch((const char *)block + at, 0, 2);
}

void SIM_KERNEL(sim_box_batch)(const sim_box_pairs *blocks, size_t count, uint16_t *meet) {
    for (size_t i = 0; i < count; i++) {
        if (i + 4 < count) prefetch(&blocks[i + 4]);
        uint32_t bits = 0;
        for (int lane = 0; lane < SIM_MAX_LANES; lane += LANES)
            bits |= overlap(&blocks[i], lane) << lane;
        meet[i] = (uint16_t)bits;
    }
}
