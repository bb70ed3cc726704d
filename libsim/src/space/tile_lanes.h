/* Compares steps along lines with the planes of a sim_tiling, with a line in each lane. A place on
 * a tile is in spots, 65,536 to its side, so a pair of them wraps around on entering the next. */
#ifndef SIM_SPACE_TILE_LANES_H
#define SIM_SPACE_TILE_LANES_H

#include "space/ground_rays.h"
#include "space/pair_lanes.h"

enum { SPOT_BITS = 16 };

/* Lines in cells and metres, cut into equal steps that are shorter than a tile. */
typedef struct walks {
    floats u, v, y, step_u, step_v, step_y;
} walks;

ALWAYS_INLINE ints to_spots(floats cells) {
    return to_ints(cells * ((1 << SPOT_BITS) / (float)SIM_TILE_CELLS));
}

/* From the middle of a step to its end. */
typedef struct reaches {
    ints across; /* a pair */
    floats up;
    float unit; /* m: of `up`, and of a rise times a spot */
} reaches;

ALWAYS_INLINE reaches reaches_of(sim_tiling tiling, const walks *walk) {
    float unit = tiling.rise_unit * ((float)SIM_TILE_CELLS / (1 << SPOT_BITS));
    return (reaches){pair_of(to_spots(walk->step_u * 0.5f), to_spots(walk->step_v * 0.5f)),
                     walk->step_y * (0.5f / unit), unit};
}

/* The middle of a step. */
typedef struct middles {
    ints tile;
    ints u, v; /* spots from its corner */
} middles;

ALWAYS_INLINE middles middles_at(sim_tiling tiling, const walks *walk, floats steps) {
    floats u = greater(walk->u + walk->step_u * steps, splat(0));
    floats v = greater(walk->v + walk->step_v * steps, splat(0));
    ints column = to_ints(u) & -SIM_TILE_CELLS, row = to_ints(v) & -SIM_TILE_CELLS;
    return (middles){(ints)((words)(row * (int32_t)tiling.columns + column) / SIM_TILE_CELLS),
                     to_spots(u - to_floats(column)), to_spots(v - to_floats(row))};
}

/* A pair, from the middle of the tile. */
ALWAYS_INLINE ints place_on_tile(middles at) {
    return (ints)((words)pair_of(at.u, at.v) ^ 0x80008000u);
}

/* A march finds the tile of each step in turn, and its treads then find the places on them. */
typedef struct marches {
    middles at;
    ints step_u, step_v;
} marches;

typedef struct treads {
    ints place, stride; /* pairs */
} treads;

/* The start is rounded up and the steps toward 0, so that none leaves the tiles. */
ALWAYS_INLINE marches start_march(sim_tiling tiling, const walks *walk, treads *tread) {
    marches march = {middles_at(tiling, walk, splat(0.5f)), to_spots(walk->step_u),
                     to_spots(walk->step_v)};
    march.at.u += 1;
    march.at.v += 1;
    *tread = (treads){place_on_tile(march.at), pair_of(march.step_u, march.step_v)};
    return march;
}

ALWAYS_INLINE ints next_tile(sim_tiling tiling, marches *march) {
    middles at = march->at;
    march->at.u += march->step_u;
    march->at.v += march->step_v;
    return at.tile + (at.u >> SPOT_BITS) + (at.v >> SPOT_BITS) * (int32_t)tiling.columns;
}

/* Copies whole vectors of tiles for load_planes. A loop that does nothing else keeps the most loads
 * in flight. Each lands where one shuffle can part its fields. */
ALWAYS_INLINE void fetch_tiles(sim_tiling tiling, const uint32_t *wanted, size_t count,
                               sim_tile *out) {
    for (size_t i = 0; i < count; i += LANES) {
#pragma GCC unroll 16
        for (size_t lane = 0; lane < LANES; lane++)
            out[i + (lane & 2 ? LANES / 2 : 0) + lane / 4 * 2 + lane % 2] =
                tiling.tiles[wanted[i + lane]];
    }
}

typedef struct planes {
    floats height, error; /* m at the tile's middle, and how far from it the ground can be */
    ints rises;           /* a pair */
} planes;

ALWAYS_INLINE planes planes_from(floats height, floats rises) {
    return (planes){height, from_bits(SIM_TILE_ERROR_BITS(to_bits(height))), to_bits(rises)};
}

ALWAYS_INLINE planes load_planes(const sim_tile *fetched) {
    floats a = load((const float *)fetched), b = load((const float *)fetched + LANES);
#if LANES == 1
    return planes_from(a, b);
#else
    return planes_from(PICK(a, b, 0, 2), PICK(a, b, 1, 3));
#endif
}

ALWAYS_INLINE planes gather_planes(sim_tiling tiling, ints tile) {
    floats height, rises;
    gather_two(tiling.tiles, tile * 2, &height, &rises);
    return planes_from(height, rises);
}

/* In the unit of the reach: how much nearer to a plane one end of a step is than its middle. */
ALWAYS_INLINE floats dip_of(planes plane, reaches reach) {
    return magnitude(reach.up - to_floats(pair_dot(plane.rises, reach.across)));
}

/* m: the least height over a plane of a step whose middle is at `place` and `y`. */
ALWAYS_INLINE floats lowest_over(planes plane, ints place, floats y, reaches reach) {
    floats drop = to_floats(pair_dot(plane.rises, place)) + dip_of(plane, reach);
    return (y - plane.height) - drop * reach.unit;
}

#endif
