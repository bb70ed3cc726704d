/* Segments against the terrain. A segment is cut into short pieces, and each piece is compared
 * with a plane that stays within a known distance of the ground around it. That settles most. The
 * rest are cut in quarters, which meet finer planes, and what is still in doubt is tested exactly,
 * wherever it crosses an edge of a triangle. */
#ifndef SIM_SPACE_GROUND_RAYS_H
#define SIM_SPACE_GROUND_RAYS_H

#include "base/kernel.h"
#include "base/pool.h"
#include "geometry/cast.h"
#include "space/rays.h"
#include "space/terrain.h"

enum {
    SIM_TILE_CELLS = 4, /* the side of a tile, and the most that a piece spans along x or z */
    SIM_FINE_CELLS = 2  /* the side of a fine tile. The first starts half a cell into the map */
};

/* The plane for pieces whose middle is on a tile, so it holds for half a piece beyond each side.
 * Four floats, cut short and packed in pairs, keep a large map in cache. */
typedef struct sim_tile {
    /* The float itself is the height at the tile's middle, whatever its low byte. That byte is how
     * far the ground can be from the plane: see SIM_TILE_ERROR_BITS. */
    float height_and_error;
    /* The float itself is the rise a cell along x; its low half is the top of that along z. */
    float rises;
} sim_tile;

/* Turns the low byte into the bits of a float, from 2^-12 to 2^20 m in steps of an eighth. */
#define SIM_TILE_ERROR_BITS(word) ((((word)&0xff) << 20) + ((127 - 12) << 23))

typedef struct sim_tiling {
    const sim_tile *tiles;
    uint32_t columns;
} sim_tiling;

typedef struct sim_ground_rays {
    sim_terrain terrain;
    sim_bounds region;
    sim_tiling coarse, fine;
} sim_ground_rays;

/* The terrain must have heights. */
sim_status sim_ground_rays_build(sim_ground_rays *ground, sim_pool *pool,
                                 const sim_terrain *terrain, sim_error *err);

/* Segments in cells along u (x) and v (z), and in metres along y. */
typedef struct sim_courses {
    float u[SIM_RAY_GROUP], v[SIM_RAY_GROUP], y[SIM_RAY_GROUP];
    float du[SIM_RAY_GROUP], dv[SIM_RAY_GROUP], dy[SIM_RAY_GROUP];             /* end to end */
    float step_u[SIM_RAY_GROUP], step_v[SIM_RAY_GROUP], step_y[SIM_RAY_GROUP]; /* of a piece */
    float last_middle[SIM_RAY_GROUP];                                          /* in pieces */
    uint32_t pieces[SIM_RAY_GROUP];
} sim_courses;

typedef struct sim_pieces {
    uint32_t ray, first, bits; /* bit n is piece first + n */
} sim_pieces;

/* What screening leaves to be settled. It needs no initial value. */
typedef struct sim_ground_batch {
    sim_courses courses;
    sim_pieces doubts[2 * SIM_RAY_GROUP];
    uint32_t doubt_count;
} sim_ground_batch;

/* Scattered segments that the next call will take. Memory delivers them while this one works. */
typedef struct sim_upcoming {
    const sim_segment *segments;
    const uint32_t *indices;
    uint32_t count;
} sim_upcoming;

/* For up to SIM_RAY_GROUP segments: says whether each plainly passes below the surface. */
typedef void sim_ground_screen_fn(const sim_ground_rays *ground, const sim_segment *segments,
                                  uint32_t count, sim_upcoming upcoming, sim_ground_batch *batch,
                                  uint8_t *blocked);
/* Marks all others that do, skipping those that are marked already. */
typedef void sim_ground_settle_fn(const sim_ground_rays *ground, sim_ground_batch *batch,
                                  uint8_t *blocked);
/* Gives each segment its key for a sim_ray_order. `count` is a multiple of SIM_MAX_LANES. */
typedef void sim_ground_rank_fn(const sim_ground_rays *ground, const sim_segment *segments,
                                uint32_t count, uint8_t *keys);
typedef bool sim_ground_cast_fn(const sim_ground_rays *ground, sim_segment segment,
                                float *fraction);
sim_ground_screen_fn SIM_KERNELS(sim_ground_screen);
sim_ground_settle_fn SIM_KERNELS(sim_ground_settle);
sim_ground_rank_fn SIM_KERNELS(sim_ground_rank);
sim_ground_cast_fn SIM_KERNELS(sim_ground_cast);

#endif
