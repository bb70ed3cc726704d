/* Probes pieces of segments on a sim_relief, in fixed point, with a piece in each group of lanes.
 * Heights are in 256ths of a notch and wrap around as the bytes do, so their differences are right
 * while they stay under 128 notches. */
#ifndef SIM_SPACE_RELIEF_LANES_H
#define SIM_SPACE_RELIEF_LANES_H

#include "space/ground_rays.h"
#include "space/pair_lanes.h"

enum {
    CELL_BITS = 12,  /* of a place in a window */
    SHARE_BITS = 12, /* of a share of a piece */
    NOTCH_BITS = 8,
    CLIMB_BITS = 5 /* of a notch, in the climb of a piece */
};

/* The most that fixed point adds to a height, a place along either axis, and a probe's share. */
#define RELIEF_NOTCH_ERROR 0.75f
#define RELIEF_CELL_ERROR (3.0f / (1 << CELL_BITS))
#define RELIEF_SHARE_ERROR (4.0f / (1 << SHARE_BITS))
#define RELIEF_MOST_CLIMB 8    /* times the span of a byte, over one piece */
#define RELIEF_MOST_SLACK 4.0f /* notches */

_Static_assert(48 == SIM_WINDOW_ROWS * SIM_STRIP_SAMPLES, "a window is a table");

/* A vector of pieces. All but `window` are pairs of shorts. */
typedef struct fixed_pieces {
    uint32_t window[LANES]; /* its first row */
    /* The share at which it first crosses a line, and that between lines. The first pair is for
     * columns and rows, and the second for diagonals. */
    uint32_t first[2][LANES], gap[2][LANES];
    uint32_t u[LANES], v[LANES], y[LANES];
    uint32_t step_u[LANES], step_v[LANES], step_y[LANES];
} fixed_pieces;

typedef struct crossings {
    ints first, gap;
} crossings;

/* Where a coordinate is whole, on its way from `start` to `start + step`. */
ALWAYS_INLINE crossings crossings_of(ints start, ints step) {
    const float whole = 1 << SHARE_BITS;
    const int32_t within = (1 << CELL_BITS) - 1;
    floats pace = whole / greater(magnitude(to_floats(step)), splat(0.5f));
    ints backward = step >> 31, ahead = ((backward - start) ^ backward) & within;
    return (crossings){to_ints(lesser(to_floats(ahead) * pace + 0.5f, splat(whole))),
                       to_ints(lesser(pace * (1 << CELL_BITS) + 0.5f, splat(whole)))};
}

ALWAYS_INLINE void store_twice(uint32_t *to, ints value) {
    store_ints(to, pair_of(value, value));
}

/* `start` and `step` are in cells along x and z, and in metres along y. */
ALWAYS_INLINE void fix_pieces(const sim_ground_rays *ground, vec3s start, vec3s step,
                              fixed_pieces *out) {
    const float cell = 1 << CELL_BITS, largest = 0x1p30f;
    /* Measuring from the north-west end keeps every place within the window. */
    floats west =
        clamp(start.x + lesser(step.x, splat(0)), 0, (float)(ground->terrain.columns - 1));
    floats north = clamp(start.z + lesser(step.z, splat(0)), 0, (float)(ground->terrain.rows - 1));
    ints strip = to_ints((to_floats(to_ints(west)) + 0.5f) * (1.0f / SIM_STRIP_CELLS));
    ints top = to_ints(north);
    store_ints(out->window, strip * (int32_t)ground->relief.strip_rows + top);
    ints step_u = to_ints(step.x * cell), step_v = to_ints(step.z * cell);
    ints u = to_ints((west - to_floats(strip) * SIM_STRIP_CELLS) * cell) - (step_u & step_u >> 31);
    ints v = to_ints((north - to_floats(top)) * cell) - (step_v & step_v >> 31);
    crossings columns = crossings_of(u, step_u), rows = crossings_of(v, step_v);
    crossings diagonals = crossings_of(u - v, step_u - step_v);
    store_ints(out->first[0], pair_of(columns.first, rows.first));
    store_ints(out->gap[0], pair_of(columns.gap, rows.gap));
    store_twice(out->first[1], diagonals.first);
    store_twice(out->gap[1], diagonals.gap);
    store_twice(out->u, u);
    store_twice(out->v, v);
    store_twice(out->step_u, step_u * 2);
    store_twice(out->step_v, step_v * 2);
    float notches = ground->relief.notches_per_metre;
    store_twice(out->y, to_ints(clamp(start.y * (notches * (1 << NOTCH_BITS)), -largest, largest)));
    store_twice(out->step_y,
                to_ints(clamp(step.y * (notches * (1 << CLIMB_BITS)), -largest, largest)));
}

ALWAYS_INLINE void send_for_windows(sim_relief relief, const fixed_pieces *some) {
#pragma GCC unroll 8
    for (size_t lane = 0; lane < LANES; lane++) {
        __builtin_prefetch(relief.rows + some->window[lane]);
        __builtin_prefetch(relief.rows + some->window[lane] + (SIM_WINDOW_ROWS - 1));
    }
}

/* Shares of the nth piece of each group, in 15 bits. The first half are 4 columns and 4 rows by
 * turns, and the second 6 diagonals, the end and the start. A line that the piece does not reach
 * falls on its end. */
ALWAYS_INLINE shorts probe_shares(const fixed_pieces *some, size_t n, size_t half) {
    enum { END = (1 << SHARE_BITS) - 1 };
    static const uint16_t nth[2][8] = {{0, 0, 1, 1, 2, 2, 3, 3}, {0, 1, 2, 3, 4, 5, 6, 0}};
    static const uint16_t most[2][8] = {{END, END, END, END, END, END, END, END},
                                        {END, END, END, END, END, END, END, 0}};
    shorts share = spread_lane(some->first[half], n) +
                   spread_lane(some->gap[half], n) * repeat_shorts(nth[half]);
    return short_lesser(share, repeat_shorts(most[half])) << (15 - SHARE_BITS);
}

/* Each is over a triangle of its cell's first and last corners and a third. */
typedef struct rough_probes {
    shorts first, third; /* places in the window */
    shorts far, near;    /* the greater and the lesser of u and v within the cell */
    shorts y;
} rough_probes;

ALWAYS_INLINE rough_probes place_roughly(const fixed_pieces *some, size_t n, size_t half) {
    shorts share = probe_shares(some, n, half);
    shorts u = spread_lane(some->u, n) + high_product(spread_lane(some->step_u, n), share);
    shorts v = spread_lane(some->v, n) + high_product(spread_lane(some->step_v, n), share);
    shorts climb = high_product(spread_lane(some->step_y, n), share);
    shorts first = (v >> CELL_BITS) * SIM_STRIP_SAMPLES + (u >> CELL_BITS);
    u &= (1 << CELL_BITS) - 1;
    v &= (1 << CELL_BITS) - 1;
    return (rough_probes){first, first + 1 + (short_below(u, v) & (SIM_STRIP_SAMPLES - 1)),
                          short_greater(u, v), short_lesser(u, v),
                          spread_lane(some->y, n) + (climb << (NOTCH_BITS - CLIMB_BITS + 1))};
}

ALWAYS_INLINE shorts rough_clearance(rough_probes at, shorts first, shorts third, shorts last) {
    shorts rise = high_product(third - first, at.far) + high_product(last - third, at.near);
    return at.y - first - (rise << (16 - CELL_BITS));
}

/* Notches: the least height of each piece above the ground. */
ALWAYS_INLINE floats probe_relief(sim_relief relief, const fixed_pieces *some) {
    enum { HIGH = 0xff00, ACROSS = (SIM_STRIP_SAMPLES + 1) * 0x101 };
    shorts least[4];
#pragma GCC unroll 4
    for (size_t n = 0; n < 4; n++) {
        rough_probes a = place_roughly(some, n, 0), b = place_roughly(some, n, 1);
        byte_tables windows = load_tables((const uint8_t *)relief.rows, some->window + n);
        shorts places = a.first << 8 | b.first; /* one look-up serves both halves */
        shorts first = look_up_bytes(&windows, places);
        shorts last = look_up_bytes(&windows, places + ACROSS);
        shorts third = look_up_bytes(&windows, a.third << 8 | b.third);
        least[n] = short_lesser(rough_clearance(a, first & HIGH, third & HIGH, last & HIGH),
                                rough_clearance(b, first << 8, third << 8, last << 8));
    }
    return to_floats(least_shorts(least)) * (1.0f / (1 << NOTCH_BITS));
}

#endif
