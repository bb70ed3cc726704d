#include "space/solid_rays.h"

#include <string.h>

enum { SOLIDS_A_CELL = 6, ENTRIES_A_SOLID = 10, MAX_SIDE = 512, MAX_SOLIDS = 1 << 27 };
enum { SLICES = 4 }; /* columns to a square, and the most that one entry covers */
enum { BANDS = 2 };  /* rows that start in a square */
static const float SMALLEST_CELL = 4, LARGEST_CELL = 32; /* m, unless memory needs larger */
static const float REGION_MARGIN = 512;                  /* m */

static sim_bounds widen(sim_bounds bounds, float by) {
    const sim_vec3 ones = {1, 1, 1};
    return (sim_bounds){sim_vec3_advance(bounds.low, ones, -by),
                        sim_vec3_advance(bounds.high, ones, by)};
}

static float farthest_coordinate(sim_bounds bounds) {
    return sim_max(-sim_min(sim_min(bounds.low.x, bounds.low.y), bounds.low.z),
                   sim_max(sim_max(bounds.high.x, bounds.high.y), bounds.high.z));
}

typedef struct cell_block {
    uint32_t x0, x1, z0, z1; /* inclusive */
} cell_block;

static cell_block cells_under(const sim_solid_rays *grid, const sim_solid *solid) {
    sim_bounds bounds = widen(sim_solid_bounds(solid), grid->slack);
    sim_xz scale = grid->cells_per_metre;
    uint32_t north = sim_cell_index((bounds.low.z - grid->origin.z) * scale.z, grid->rows);
    return (cell_block){sim_cell_index((bounds.low.x - grid->origin.x) * scale.x, grid->columns),
                        sim_cell_index((bounds.high.x - grid->origin.x) * scale.x, grid->columns),
                        north - sim_min_u32(north, SIM_ROW_DEPTH - 1),
                        sim_cell_index((bounds.high.z - grid->origin.z) * scale.z, grid->rows)};
}

/* Returns the number of entries. Cells grow until large solids are not listed too often. */
static size_t choose_cells(sim_solid_rays *grid, sim_xz span, uint32_t count) {
    float cell = sim_clamp(sqrtf(span.x * span.z * SOLIDS_A_CELL / (float)count), SMALLEST_CELL,
                           LARGEST_CELL);
    cell = sim_max(cell, sim_max(span.x, span.z) / MAX_SIDE);
    while (true) {
        grid->cells_per_metre = (sim_xz){SLICES / cell, BANDS / cell};
        grid->columns = sim_cell_index(span.x / cell * SLICES, MAX_SIDE * SLICES) + 1;
        grid->rows = sim_cell_index(span.z / cell * BANDS, MAX_SIDE * BANDS) + 1;
        size_t entries = 0;
        for (uint32_t i = 0; i < count; i++) {
            cell_block block = cells_under(grid, &grid->solids[i]);
            entries += (size_t)((block.x1 - block.x0) / SLICES + 1) * (block.z1 - block.z0 + 1);
        }
        if (entries <=
            (size_t)count * ENTRIES_A_SOLID + (size_t)(grid->columns / SLICES + 1) * grid->rows)
            return entries;
        cell *= 2;
    }
}

static void write_entry(sim_solid_rays *grid, uint32_t entry, uint32_t index) {
    const sim_solid *solid = &grid->solids[index];
    grid->x[entry] = solid->centre.x;
    grid->z[entry] = solid->centre.z;
    grid->radius[entry] = sim_solid_radius(solid) + grid->slack;
    grid->solid[entry] = index;
}

/* Advances the cursor of the cell where each entry starts. Writes the entries too, if given
 * `reached`. */
static void enter_solids(sim_solid_rays *grid, uint32_t count, uint32_t *cursor,
                         uint32_t *reached) {
    for (uint32_t i = 0; i < count; i++) {
        cell_block block = cells_under(grid, &grid->solids[i]);
        for (uint32_t z = block.z0; z <= block.z1; z++) {
            for (uint32_t x = block.x0; x <= block.x1; x += SLICES) {
                uint32_t cell = z * grid->columns + x, entry = cursor[cell]++;
                if (!reached) continue;
                write_entry(grid, entry, i);
                for (uint32_t n = 1; n < SLICES && x + n <= block.x1; n++)
                    reached[cell + n] = sim_min_u32(reached[cell + n], entry);
            }
        }
    }
}

sim_status sim_solid_rays_build(sim_solid_rays *grid, sim_pool *pool, const sim_solid *solids,
                                uint32_t count, sim_error *err) {
    if (count > MAX_SOLIDS) return sim_fail(err, SIM_ERR_INVALID, "too many props: %u", count);
    sim_bounds all = sim_solids_bounds(solids, count);
    float slack = 0.01f + 16 * FLT_EPSILON * (farthest_coordinate(all) + REGION_MARGIN);
    *grid = (sim_solid_rays){
        .solids = solids,
        .region = widen(all, REGION_MARGIN + slack),
        .slack = slack,
        .origin = sim_xz_of(all.low),
    };
    size_t entries = choose_cells(grid, sim_xz_between(all.low, all.high), count) + SIM_MAX_LANES;
    uint32_t cells = grid->columns * grid->rows;
    uint32_t *start = SIM_ALLOC(pool, uint32_t, cells + 2);
    uint32_t *reached = SIM_ALLOC(pool, uint32_t, cells);
    float *fields = SIM_ALLOC(pool, float, 3 * entries);
    grid->solid = SIM_ALLOC(pool, uint32_t, entries);
    if (!start || !reached || !fields || !grid->solid) return sim_fail_memory(err);
    grid->cell_start = start;
    grid->cell_reached = reached;
    grid->x = fields;
    grid->z = fields + entries;
    grid->radius = fields + 2 * entries;
    enter_solids(grid, count, start + 2, NULL);
    for (uint32_t i = 0; i < cells; i++) start[i + 2] += start[i + 1];
    memcpy(reached, start + 1, cells * sizeof *reached);
    enter_solids(grid, count, start + 1, reached);
    return SIM_OK;
}
