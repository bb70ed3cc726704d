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

static stretch stretch_of(uint32_t tile, uint32_t samples) {
    uint32_t middle = tile * SIM_TILE_CELLS + SIM_TILE_CELLS / 2;
    return (stretch){middle > REACH ? middle - REACH : 0, sim_min_u32(middle + REACH, samples - 1),
                     (float)middle};
}

static const float *row_of(const sim_terrain *terrain, uint32_t row) {
    return terrain->heights + (size_t)row * terrain->columns;
}

static int16_t in_units(float rise, float unit) {
    return (int16_t)sim_clamp(rise / unit, -INT16_MAX, INT16_MAX);
}

static sim_tile fit_rises(const sim_terrain *terrain, stretch x, stretch z, float unit) {
    float along_x = 0, along_z = 0;
    for (uint32_t row = z.first; row <= z.last; row++)
        along_x += row_of(terrain, row)[x.last] - row_of(terrain, row)[x.first];
    for (uint32_t column = x.first; column <= x.last; column++)
        along_z += row_of(terrain, z.last)[column] - row_of(terrain, z.first)[column];
    along_x /= (float)((x.last - x.first) * (z.last - z.first + 1));
    along_z /= (float)((z.last - z.first) * (x.last - x.first + 1));
    return (sim_tile){0, in_units(along_x, unit), in_units(along_z, unit)};
}

static sim_tile fit_tile(const sim_terrain *terrain, stretch x, stretch z, float unit) {
    sim_tile tile = fit_rises(terrain, x, z, unit);
    float rise_x = tile.rise_u * unit, rise_z = tile.rise_v * unit;
    float low = FLT_MAX, high = -FLT_MAX;
    for (uint32_t row = z.first; row <= z.last; row++) {
        float row_low = FLT_MAX, row_high = -FLT_MAX;
        for (uint32_t column = x.first; column <= x.last; column++) {
            float level = row_of(terrain, row)[column] - rise_x * ((float)column - x.middle);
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
        SIM_SCREEN_DRIFT + 4 * FLT_EPSILON * (float)(terrain->columns + terrain->rows + 4 * REACH);
    float error = (high - low) / 2 + fabsf(height) * 0x1p-14f +
                  position * (fabsf(rise_x) + fabsf(rise_z) + 2 * (high - low));
    uint32_t smallest = SIM_TILE_ERROR_BITS(0u);
    uint32_t code = ((sim_max_u32(bits_of(error), smallest) - smallest) >> 20) + 1;
    /* NaN fails every comparison, so ground too rough for a code is always tested exactly. */
    tile.height_and_error = code > 0xff ? NAN : float_of((bits_of(height) & ~0xffu) | code);
    return tile;
}

static void fit_tiles(const sim_terrain *terrain, uint32_t columns, uint32_t rows, float unit,
                      sim_tile *out) {
    for (uint32_t row = 0; row < rows; row++)
        for (uint32_t column = 0; column < columns; column++)
            *out++ = fit_tile(terrain, stretch_of(column, terrain->columns),
                              stretch_of(row, terrain->rows), unit);
}

/* The finest notch with which a signed byte spans the bumps and slopes of nearly every tile. */
static float choose_notch(const sim_tile *tiles, size_t count, float unit) {
    enum { SHIFT = 21, SIZES = 1 << (31 - SHIFT) }; /* a float's top bits sort it by size */
    const float finest = 1.0f / 128;                /* m */
    uint32_t tiles_of_size[SIZES] = {0}, size = SIZES - 1;
    for (const sim_tile *tile = tiles; tile < tiles + count; tile++) {
        if (isnan(tile->height_and_error)) continue;
        float error = float_of(SIM_TILE_ERROR_BITS(bits_of(tile->height_and_error)));
        float rise = sim_max(fabsf((float)tile->rise_u), fabsf((float)tile->rise_v)) * unit;
        tiles_of_size[bits_of(2 * error + sim_max(rise, error)) >> SHIFT]++;
    }
    for (size_t larger = 0; size > 0 && (larger += tiles_of_size[size]) <= count / 100;) size--;
    return sim_max(float_of((size + 1) << SHIFT) / INT8_MAX, finest);
}

/* Samples beyond the map repeat its edge. */
static uint8_t byte_at(const sim_terrain *terrain, sim_relief relief, uint32_t column,
                       uint32_t row) {
    const float *heights = row_of(terrain, sim_min_u32(row, terrain->rows - 1));
    double notches =
        (double)heights[sim_min_u32(column, terrain->columns - 1)] * relief.notches_per_metre;
    const double lift = 0x1p30; /* so that truncation rounds down; no byte is trusted beyond it */
    if (!(fabs(notches) < lift)) return 0;
    return (uint8_t)(uint32_t)(notches + (lift + 0.5));
}

static void carve_relief(const sim_terrain *terrain, sim_relief relief, uint32_t strips,
                         uint8_t (*out)[SIM_STRIP_SAMPLES]) {
    enum { BAND = 16 }; /* rows that are taken together, to stay in cache */
    enum { SHARED = SIM_STRIP_SAMPLES - SIM_STRIP_CELLS }; /* with the strip to the west */
    for (uint32_t top = 0; top < relief.strip_rows; top += BAND) {
        for (uint32_t strip = 0; strip < strips; strip++) {
            for (uint32_t row = top; row < sim_min_u32(top + BAND, relief.strip_rows); row++) {
                size_t at = (size_t)strip * relief.strip_rows + row;
                if (strip) memcpy(out[at], out[at - relief.strip_rows] + SIM_STRIP_CELLS, SHARED);
                for (uint32_t i = strip ? SHARED : 0; i < SIM_STRIP_SAMPLES; i++)
                    out[at][i] = byte_at(terrain, relief, strip * SIM_STRIP_CELLS + i, row);
            }
        }
    }
}

sim_status sim_ground_rays_build(sim_ground_rays *ground, sim_pool *pool,
                                 const sim_terrain *terrain, sim_error *err) {
    if (terrain->columns > MAX_SIDE || terrain->rows > MAX_SIDE ||
        (uint64_t)terrain->columns * terrain->rows > INT32_MAX)
        return sim_fail(err, SIM_ERR_INVALID, "a terrain of %u x %u samples is too large",
                        terrain->columns, terrain->rows);
    uint32_t columns = (terrain->columns - 1) / SIM_TILE_CELLS + 1;
    uint32_t rows = (terrain->rows - 1) / SIM_TILE_CELLS + 1;
    uint32_t strips = (terrain->columns - 1) / SIM_STRIP_CELLS + 1;
    sim_relief relief = {.strip_rows = terrain->rows + SIM_WINDOW_ROWS - 1};
    /* In one allocation, the tiles share the huge pages of the relief. */
    _Static_assert(sizeof(sim_tile) == sizeof *relief.rows, "a row takes the room of a tile");
    size_t tile_count = (size_t)columns * rows;
    sim_tile *tiles = SIM_ALLOC(pool, sim_tile, tile_count + (size_t)strips * relief.strip_rows);
    if (!tiles) return sim_fail_memory(err);
    /* A plane then climbs at up to 32 to 1. Steeper ground only has a larger error. With a smaller
     * unit, the tallest segment would overflow. */
    float unit = sim_clamp(
        0x1p-10f / sim_min(terrain->cells_per_metre.x, terrain->cells_per_metre.z), 0x1p-12f, 8);
    fit_tiles(terrain, columns, rows, unit, tiles);
    void *bytes = tiles + tile_count;
    relief.rows = bytes;
    relief.notches_per_metre = 1 / choose_notch(tiles, tile_count, unit);
    carve_relief(terrain, relief, strips, bytes);
    *ground = (sim_ground_rays){
        .terrain = *terrain,
        .region = {{0, -TALLEST, 0}, {terrain->extent.x, TALLEST, terrain->extent.z}},
        .tiling = {tiles, columns, unit},
        .relief = relief,
    };
    return SIM_OK;
}
