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

/* Loads up to LANES of `count` segments, and returns the bits of those that meet the region. Every
 * lane holds a segment within it afterwards. */
static inline uint32_t load_segments(const sim_segment *segments, uint32_t count,
                                     const sim_bounds *region, vec3s *from, vec3s *to) {
    gather_vec3_pairs(segments, items_up_to(count), from, to);
    uint32_t inside = bits_of(lie_within(*from, region) & lie_within(*to, region));
    uint32_t meeting = first_lanes(count);
    if ((meeting & ~inside) == 0) return meeting;

    sim_segment cut[LANES];
    for (uint32_t lane = 0; lane < sim_min_u32(count, LANES); lane++) {
        cut[lane] = segments[lane];
        sim_span span;
        if (inside >> lane & 1 || sim_segment_clip(&cut[lane], region, &span)) continue;
        cut[lane] = (sim_segment){region->low, region->low};
        meeting &= ~(1u << lane);
    }
    gather_vec3_pairs(cut, items_up_to(count), from, to);
    return meeting;
}

/* Appends to a list the segments of a vector, from `first` on, whose bits are set. */
ALWAYS_INLINE uint32_t list_lanes(uint32_t *list, uint32_t count, uint32_t first, uint32_t bits) {
    if (bits == first_lanes(LANES)) {
        store_ints(list + count, to_ints(lane_numbers()) + (int32_t)first);
        return count + LANES;
    }
    for (uint64_t left = bits; left;) list[count++] = first + take_lowest(&left);
    return count;
}

#endif
