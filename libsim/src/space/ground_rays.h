/* Segments against the terrain. A segment is cut into short pieces, and each piece is compared
 * with a plane that stays within a known distance of the ground around it. That settles most. The
 * rest are probed wherever they cross an edge of a triangle: first on heights of one byte, and if
 * that is too close to call, exactly. */
#ifndef SIM_SPACE_GROUND_RAYS_H
#define SIM_SPACE_GROUND_RAYS_H

#include "base/kernel.h"
#include "base/pool.h"
#include "geometry/cast.h"
#include "space/rays.h"
#include "space/terrain.h"

enum { SIM_TILE_CELLS = 4 }; /* the side of a tile, and the most that a piece spans along x or z */

/* Screening counts a tile's side in 16 bits, and may misplace a piece by this many cells. */
#define SIM_SCREEN_DRIFT 0.0012f

/* The plane for pieces whose middle is on a tile, so it holds for half a piece beyond each side.
 * Eight bytes keep a large map in cache. */
typedef struct sim_tile {
    /* The float itself is the height at the tile's middle, whatever its low byte. That byte is how
     * far the ground can be from the plane: see SIM_TILE_ERROR_BITS. */
    float height_and_error;
    int16_t rise_u, rise_v; /* over a cell along x and z, in the tiling's unit */
} sim_tile;

/* Turns the low byte into the bits of a float, from 2^-12 to 2^20 m in steps of an eighth. */
#define SIM_TILE_ERROR_BITS(word) ((((word)&0xff) << 20) + ((127 - 12) << 23))

typedef struct sim_tiling {
    const sim_tile *tiles;
    uint32_t columns;
    float rise_unit; /* m */
} sim_tiling;

enum { SIM_STRIP_SAMPLES = 8, SIM_STRIP_CELLS = 3, SIM_WINDOW_ROWS = SIM_TILE_CELLS + 2 };

/* Each height as a whole number of notches, of which only the low byte is kept: a tile's plane
 * tells the rest. The bytes lie in overlapping strips from north to south, one starting every
 * SIM_STRIP_CELLS, so all those under a piece are in one window of 48. */
typedef struct sim_relief {
    const uint8_t (*rows)[SIM_STRIP_SAMPLES];
    uint32_t strip_rows;
    float notches_per_metre;
} sim_relief;

typedef struct sim_ground_rays {
    sim_terrain terrain;
    sim_bounds region;
    sim_tiling tiling;
    sim_relief relief;
} sim_ground_rays;

/* The terrain must have heights. */
sim_status sim_ground_rays_build(sim_ground_rays *ground, sim_pool *pool,
                                 const sim_terrain *terrain, sim_error *err);

/* Marks those of up to SIM_RAY_GROUP segments that pass below the surface, skipping any that are
 * marked. Memory meanwhile delivers the first of the `upcoming` segments that follow them. */
typedef void sim_ground_blocked_fn(const sim_ground_rays *ground, const sim_segment *segments,
                                   uint32_t count, uint32_t upcoming, uint8_t *blocked);
typedef bool sim_ground_cast_fn(const sim_ground_rays *ground, sim_segment segment,
                                float *fraction);
sim_ground_blocked_fn SIM_KERNELS(sim_ground_blocked);
sim_ground_cast_fn SIM_KERNELS(sim_ground_cast);

#endif
