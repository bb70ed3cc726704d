/* Segments against the terrain. A segment is cut into short pieces, and each piece is compared
 * with a plane that stays within a known distance of the ground around it. That settles most; the
 * rest are tested exactly, wherever they cross an edge of a triangle. */
#ifndef SIM_SPACE_GROUND_RAYS_H
#define SIM_SPACE_GROUND_RAYS_H

#include "base/kernel.h"
#include "base/pool.h"
#include "geometry/cast.h"
#include "space/terrain.h"

enum {
    SIM_TILE_CELLS = 4, /* the side of a tile, and the most that a piece spans along x or z */
    SIM_RAY_GROUP = 64  /* segments a call, one for each bit of the answer */
};

/* The plane for pieces whose middle is on a tile, so it holds for half a tile beyond each side.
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

typedef struct sim_ground_rays {
    sim_terrain terrain;
    sim_bounds region;
    const sim_tile *tiles;
    uint32_t tile_columns;
} sim_ground_rays;

/* The terrain must have heights. */
sim_status sim_ground_rays_build(sim_ground_rays *ground, sim_pool *pool,
                                 const sim_terrain *terrain, sim_error *err);

/* Segments in cells along u (x) and v (z), and in metres along y. */
typedef struct sim_courses {
    float u[SIM_RAY_GROUP], v[SIM_RAY_GROUP], y[SIM_RAY_GROUP];
    float du[SIM_RAY_GROUP], dv[SIM_RAY_GROUP], dy[SIM_RAY_GROUP];             /* end to end */
    float step_u[SIM_RAY_GROUP], step_v[SIM_RAY_GROUP], step_y[SIM_RAY_GROUP]; /* of a piece */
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

/* Returns the bits of the segments that plainly pass below the surface. */
typedef uint64_t sim_ground_screen_fn(const sim_ground_rays *ground, const sim_segment *segments,
                                      uint32_t count, sim_ground_batch *batch);
/* Adds the bits of all others that do to `blocked`, skipping those that are set already. */
typedef uint64_t sim_ground_settle_fn(const sim_ground_rays *ground, sim_ground_batch *batch,
                                      uint64_t blocked);
typedef bool sim_ground_cast_fn(const sim_ground_rays *ground, sim_segment segment,
                                float *fraction);
sim_ground_screen_fn SIM_KERNELS(sim_ground_screen);
sim_ground_settle_fn SIM_KERNELS(sim_ground_settle);
sim_ground_cast_fn SIM_KERNELS(sim_ground_cast);

#endif
