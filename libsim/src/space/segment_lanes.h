/* Loads segments into lanes, cut to a region so that later arithmetic in floats stays accurate. */
#ifndef SIM_SPACE_SEGMENT_LANES_H
#define SIM_SPACE_SEGMENT_LANES_H

#include "base/lanes.h"
#include "geometry/cast.h"

static inline flags lie_within(vec3s at, const sim_bounds *region) {
    return at_most(splat(region->low.x), at.x) & at_most(at.x, splat(region->high.x)) &
           at_most(splat(region->low.y), at.y) & at_most(at.y, splat(region->high.y)) &
           at_most(splat(region->low.z), at.z) & at_most(at.z, splat(region->high.z));
}

/* Loads the segments that `items` names, of which up to `count` matter, and returns the bits of
 * those that meet the region. Every lane holds a segment within it afterwards. */
ALWAYS_INLINE uint32_t load_segments(const sim_segment *segments, ints items, uint32_t count,
                                     const sim_bounds *region, vec3s *from, vec3s *to) {
    gather_vec3_pairs(segments, items, from, to);
    uint32_t inside = bits_of(lie_within(*from, region) & lie_within(*to, region));
    uint32_t meeting = first_lanes(count);
    if ((meeting & ~inside) == 0) return meeting;

    sim_segment cut[LANES];
    uint32_t item[LANES];
    store_ints(item, items);
    for (uint32_t lane = 0; lane < sim_min_u32(count, LANES); lane++) {
        cut[lane] = segments[item[lane]];
        sim_span span;
        if (inside >> lane & 1 || sim_segment_clip(&cut[lane], region, &span)) continue;
        cut[lane] = (sim_segment){region->low, region->low};
        meeting &= ~(1u << lane);
    }
    gather_vec3_pairs(cut, items_up_to(count), from, to);
    return meeting;
}

/* Appends `first` + n x `stride` for each set bit n of the lowest `width`, without a branch. The
 * list needs room for four more. */
ALWAYS_INLINE uint32_t list_bits(uint32_t *list, uint32_t count, uint32_t first, uint32_t stride,
                                 uint32_t bits, uint32_t width) {
    typedef uint32_t four __attribute__((vector_size(16)));
    static const four places[16] = {{0},    {0},       {1},       {0, 1},      {2},    {0, 2},
                                    {1, 2}, {0, 1, 2}, {3},       {0, 3},      {1, 3}, {0, 1, 3},
                                    {2, 3}, {0, 2, 3}, {1, 2, 3}, {0, 1, 2, 3}};
    static const uint8_t sizes[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
#pragma GCC unroll 4
    for (uint32_t n = 0; n < width; n += 4) {
        four items = (places[bits >> n & 15] + n) * stride + first;
        memcpy(list + count, &items, sizeof items);
        count += sizes[bits >> n & 15];
    }
    return count;
}

enum { LIST_SPARE = 4 };

/* Appends the segments of a vector, from `first` on, whose bits are set. */
ALWAYS_INLINE uint32_t list_lanes(uint32_t *list, uint32_t count, uint32_t first, uint32_t bits) {
    return list_bits(list, count, first, 1, bits, LANES);
}

/* Writes a byte of 0 or 1 for the bit of each lane. */
ALWAYS_INLINE void spread_bits(uint8_t *bytes, uint32_t bits) {
    for (uint32_t i = 0; i < LANES; i += 4) {
        uint32_t four = (bits >> i & 15) * 0x00204081u & 0x01010101u;
        memcpy(bytes + i, &four, LANES < 4 ? LANES : 4);
    }
}

#endif
