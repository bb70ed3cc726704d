#include "space/ground_rays.h"

#include <string.h>

enum { REACH = SIM_TILE_CELLS };    /* cells from a tile's middle to where its plane ends */
enum { MAX_SIDE = 1 << 20 };        /* samples; beyond it a float cannot tell cells apart */
static const float TALLEST = 1e30f; /* m; differences of heights up to this cannot overflow */

static uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static float float_of(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* The samples that a tile's plane answers for along one axis. */
typedef struct stretch {
    uint32_t first, last;
    float middle;
} stretch;

static stretch stretch_of(uint32_t tile, bool fine, uint32_t samples) {
    if (fine) {
        uint32_t first = tile * SIM_FINE_CELLS;
        return (stretch){first, sim_min_u32(first + SIM_FINE_CELLS + 1, samples - 1),
                         (float)first + (SIM_FINE_CELLS + 1) / 2.0f};
    }
    uint32_t middle = tile * SIM_TILE_CELLS + SIM_TILE_CELLS / 2;
    return (stretch){middle > REACH ? middle - REACH : 0, sim_min_u32(middle + REACH, samples - 1),
                     (float)middle};
}

static uint32_t tiles_along(bool fine, uint32_t samples) {
    return (fine ? (samples - 2) / SIM_FINE_CELLS : (samples - 1) / SIM_TILE_CELLS) + 1;
}

static const float *row_of(const sim_terrain *terrain, uint32_t row) {
    return terrain->heights + (size_t)row * terrain->columns;
}

static float fit_rises(const sim_terrain *terrain, stretch x, stretch z) {
    float along_x = 0, along_z = 0;
    for (uint32_t row = z.first; row <= z.last; row++)
        along_x += row_of(terrain, row)[x.last] - row_of(terrain, row)[x.first];
    for (uint32_t column = x.first; column <= x.last; column++)
        along_z += row_of(terrain, z.last)[column] - row_of(terrain, z.first)[column];
    along_x /= (float)((x.last - x.first) * (z.last - z.first + 1));
    along_z /= (float)((z.last - z.first) * (x.last - x.first + 1));
    /* A rise of 0 with bits in its low half would be a denormal, which is slow to multiply. */
    if (fabsf(along_x) < 1e-9f) along_x = 1e-9f;
    return float_of((bits_of(along_x) & 0xffff0000u) | bits_of(along_z) >> 16);
}

static sim_tile fit_tile(const sim_terrain *terrain, stretch x, stretch z, float roundings) {
    float rises = fit_rises(terrain, x, z), rise_z = float_of(bits_of(rises) << 16);
    float low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t row = z.first; row <= z.last; row++) {
        float row_low = FLT_MAX, row_high = -FLT_MAX;
        for (uint32_t column = x.first; column <= x.last; column++) {
            float level = row_of(terrain, row)[column] - rises * ((float)column - x.middle);
            row_low = sim_min(row_low, level);
            row_high = sim_max(row_high, level);
        }
        low = sim_min(low, row_low - rise_z * ((float)row - z.middle));
        high = sim_max(high, row_high - rise_z * ((float)row - z.middle));
    }
    float height = (low + high) / 2;
    if (fabsf(height) < 1e-9f) height = 1e-9f;
    /* Allows for the byte that the height gives up, and for rounding in a position. */
    float position =
        roundings * FLT_EPSILON * (float)(terrain->columns + terrain->rows + 4 * REACH);
    float error = (high - low) / 2 + fabsf(height) * 0x1p-14f +
                  position * (fabsf(rises) + fabsf(rise_z) + (high - low));
    uint32_t smallest = SIM_TILE_ERROR_BITS(0u);
    uint32_t code = ((sim_max_u32(bits_of(error), smallest) - smallest) >> 20) + 1;
    /* NaN fails every comparison, so ground too rough for a code is always tested exactly. */
    return (sim_tile){code > 0xff ? NAN : float_of((bits_of(height) & ~0xffu) | code), rises};
}

static sim_tiling fit_tiles(sim_pool *pool, const sim_terrain *terrain, bool fine) {
    uint32_t columns = tiles_along(fine, terrain->columns), rows = tiles_along(fine, terrain->rows);
    sim_tile *tiles = SIM_ALLOC(pool, sim_tile, (size_t)columns * rows);
    for (uint32_t row = 0; tiles && row < rows; row++)
        for (uint32_t column = 0; column < columns; column++)
            tiles[(size_t)row * columns + column] =
                fit_tile(terrain, stretch_of(column, fine, terrain->columns),
                         stretch_of(row, fine, terrain->rows), fine ? 8 : 4);
    return (sim_tiling){tiles, columns};
}

sim_status sim_ground_rays_build(sim_ground_rays *ground, sim_pool *pool,
                                 const sim_terrain *terrain, sim_error *err) {
    if (terrain->columns > MAX_SIDE || terrain->rows > MAX_SIDE ||
        (uint64_t)terrain->columns * terrain->rows > INT32_MAX)
        return sim_fail(err, SIM_ERR_INVALID, "a terrain of %u x %u samples is too large",
                        terrain->columns, terrain->rows);
    sim_tiling coarse = fit_tiles(pool, terrain, false), fine = fit_tiles(pool, terrain, true);
    if (!coarse.tiles || !fine.tiles) return sim_fail_memory(err);
    *ground = (sim_ground_rays){
        .terrain = *terrain,
        .region = {{0, -TALLEST, 0}, {terrain->extent.x, TALLEST, terrain->extent.z}},
        .coarse = coarse,
        .fine = fine,
    };
    return SIM_OK;
}
