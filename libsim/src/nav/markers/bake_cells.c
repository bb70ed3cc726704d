/* One marker in each mostly open cell of the terrain, and up to four in one that is more blocked.
 */
#include "nav/markers/bake_placement.h"

enum { SAMPLES = 4 /* along a cell's side */, ALL_SAMPLES = 0xffff, MOSTLY_OPEN = 13 };

/* `u` and `v` count samples from the cell's corner. */
static bool open_ground(const sim_placement *place, uint32_t cell, float u, float v, sim_vec3 *at) {
    const sim_waymarkers *markers = place->markers;
    const sim_terrain *terrain = &markers->scene->terrain;
    uint32_t column = cell % markers->columns, row = cell / markers->columns;
    sim_xz spot = sim_xz_advance(markers->origin,
                                 (sim_xz){(float)column + u / SAMPLES, (float)row + v / SAMPLES},
                                 markers->spacing);
    if (!sim_terrain_covers(terrain, spot)) return false;
    *at = (sim_vec3){spot.x, sim_terrain_surface(terrain, spot).height, spot.z};
    sim_stance stance;
    return at->y > terrain->sea_level &&
           sim_mover_stand(markers->scene, &place->bulk, *at, &stance);
}

/* Samples sit off the grid lines and diagonals of a terrain whose cells are whole metres, where a
 * steep triangle would be a rounding error away. */
static bool open_sample(const sim_placement *place, uint32_t cell, uint32_t sample, sim_vec3 *at) {
    uint32_t column = sample % SAMPLES, row = sample / SAMPLES;
    return open_ground(place, cell, (float)column + 0.65f, (float)row + 0.35f, at);
}

static bool all_sea(const sim_waymarkers *markers, uint32_t cell) {
    const sim_terrain *terrain = &markers->scene->terrain;
    if (!terrain->heights) return true;
    sim_xz side = sim_xz_scale(terrain->cells_per_metre, markers->spacing);
    uint32_t column = cell % markers->columns, row = cell / markers->columns;
    uint32_t first_x = sim_cell_index((float)column * side.x, terrain->columns);
    uint32_t last_x = sim_cell_index((float)(column + 1) * side.x + 1, terrain->columns);
    uint32_t last_z = sim_cell_index((float)(row + 1) * side.z + 1, terrain->rows);
    for (size_t z = sim_cell_index((float)row * side.z, terrain->rows); z <= last_z; z++)
        for (size_t x = first_x; x <= last_x; x++)
            if (terrain->heights[z * terrain->columns + x] > terrain->sea_level) return false;
    return true;
}

static void sample_cells(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    sim_placement *place = context;
    sim_vec3 at;
    for (uint32_t cell = begin; cell < end; cell++) {
        if (all_sea(place->markers, cell)) continue;
        for (uint32_t sample = 0; sample < SAMPLES * SAMPLES; sample++)
            if (open_sample(place, cell, sample, &at)) place->open[cell] |= (uint16_t)(1 << sample);
    }
}

/* How many of the samples beside one are open: markers keep away from edges. */
static int openness(uint32_t open, uint32_t sample) {
    uint32_t column = sample % SAMPLES;
    uint32_t row_mask = (7u << column >> 1) & 15;
    uint32_t beside = (row_mask * 0x111u) << (sample - column) >> SAMPLES;
    return __builtin_popcount(open & beside);
}

static void mark_cell(sim_placement *place, uint32_t cell) {
    static const uint32_t quadrants[] = {0x0033, 0x00cc, 0x3300, 0xcc00};
    uint32_t open = place->open[cell];
    sim_vec3 at;
    if (open == ALL_SAMPLES) {
        if (open_sample(place, cell, SAMPLES * 2 + 1, &at)) sim_placement_offer(place, at);
        return;
    }
    bool mostly_open = __builtin_popcount(open) >= MOSTLY_OPEN;
    for (size_t i = 0; i < (mostly_open ? 1 : SIM_COUNT(quadrants)); i++) {
        uint32_t best = 0;
        int best_openness = 0;
        for (uint32_t left = mostly_open ? open : open & quadrants[i]; left; left &= left - 1) {
            uint32_t sample = (uint32_t)__builtin_ctz(left);
            if (openness(open, sample) <= best_openness) continue;
            best = sample;
            best_openness = openness(open, sample);
        }
        if (best_openness > 0 && open_sample(place, cell, best, &at))
            sim_placement_offer(place, at);
    }
}

void sim_mark_cells(sim_placement *place, const sim_threads *threads) {
    uint32_t cells = place->markers->columns * place->markers->rows;
    sim_parallel_for(threads, cells, 4096, sample_cells, place);
    for (uint32_t cell = 0; cell < cells; cell++) mark_cell(place, cell);
}
