/* The partitions whose cells do not follow the boxes: the grid, and a list of regions. */
#include "space/cells.h"

#include <string.h>

enum {
    SAMPLES = 15,
    BOXES_A_CELL = 3, /* the side of a grid's cell, in typical boxes */
    MAX_SIDE = 1 << 12
};
static const float LAST_LINE = 0x1p29f; /* rows and columns beyond it, either way, count as it */

float sim_typical_depth(const sim_bounds *boxes, uint32_t count) {
    float sorted[SAMPLES] = {0};
    uint32_t taken = 0, stride = sim_max_u32(count / SAMPLES, 1);
    for (uint32_t sample = 0; sample < sim_min_u32(count, SAMPLES); sample++) {
        uint32_t i = stride * sample, end = i + stride, place = taken;
        while (i < end && !sim_box_is_listed(&boxes[i])) i++;
        if (i == end) continue;
        float depth = boxes[i].high.z - boxes[i].low.z;
        for (; place > 0 && sorted[place - 1] > depth; place--) sorted[place] = sorted[place - 1];
        sorted[place] = depth;
        taken++;
    }
    return sim_clamp(sorted[taken / 2], 1e-3f, 1e30f);
}

typedef struct dealing {
    sim_cell *cells;
    uint32_t *members;
    uint32_t box;
    size_t entries;
} dealing;

static void count_entry(uint32_t cell, void *context) {
    dealing *deal = context;
    deal->cells[cell].count++;
    deal->entries++;
}

static void add_entry(uint32_t cell, void *context) {
    dealing *deal = context;
    deal->members[deal->cells[cell].start + deal->cells[cell].count++] = deal->box;
}

/* Sizes the cells and returns the sum, but gives up once that is over `most`. */
static size_t count_entries(sim_cell_partition *cells, const sim_cutter *cutter, size_t most) {
    dealing deal = {.cells = cells->cells.items};
    memset(deal.cells, 0, cells->cell_count * sizeof *deal.cells);
    for (uint32_t i = 0; i < cells->box_count && deal.entries <= most; i++)
        if (sim_box_is_listed(&cells->boxes[i]))
            cutter->cover(cells, &cells->boxes[i], count_entry, &deal);
    return deal.entries;
}

static bool add_entries(sim_cell_partition *cells, const sim_cutter *cutter, size_t entries) {
    if (entries > UINT32_MAX || !SIM_MAKE_ROOM(cells->pool, cells->members, entries + 1))
        return false;
    dealing deal = {.cells = cells->cells.items, .members = cells->members.items};
    for (uint32_t i = 0, total = 0; i < cells->cell_count; i++) {
        uint32_t size = deal.cells[i].count;
        deal.cells[i] = (sim_cell){total, 0};
        total += size;
    }
    for (; deal.box < cells->box_count; deal.box++)
        if (sim_box_is_listed(&cells->boxes[deal.box]))
            cutter->cover(cells, &cells->boxes[deal.box], add_entry, &deal);
    return true;
}

/* The grid repeats along x and z, so it has no edge and empty space costs nothing. */

static uint32_t line_at(const sim_cell_partition *cells, float metres) {
    return (uint32_t)(int32_t)sim_clamp(metres * cells->cells_per_metre, -LAST_LINE, LAST_LINE);
}

static uint32_t cell_at(const sim_cell_partition *cells, uint32_t column, uint32_t row) {
    return (row & (cells->side - 1)) * cells->side + (column & (cells->side - 1));
}

static uint32_t locate_in_grid(const sim_cell_partition *cells, sim_xz point) {
    return cell_at(cells, line_at(cells, point.x), line_at(cells, point.z));
}

static void cover_grid(const sim_cell_partition *cells, const sim_bounds *box, sim_index_fn *visit,
                       void *context) {
    uint32_t column = line_at(cells, box->low.x), row = line_at(cells, box->low.z);
    uint32_t columns = sim_min_u32(line_at(cells, box->high.x) - column + 1, cells->side);
    uint32_t rows = sim_min_u32(line_at(cells, box->high.z) - row + 1, cells->side);
    for (uint32_t z = 0; z < rows; z++)
        for (uint32_t x = 0; x < columns; x++) visit(cell_at(cells, column + x, row + z), context);
}

static bool fill_grid(sim_cell_partition *cells) {
    size_t most = (size_t)cells->box_count * SIM_CELLS_A_BOX;
    cells->cells_per_metre = 1 / (BOXES_A_CELL * sim_typical_depth(cells->boxes, cells->box_count));
    cells->side = 1;
    while (cells->side < MAX_SIDE && cells->side * cells->side < cells->box_count) cells->side *= 2;
    if (!SIM_MAKE_ROOM(cells->pool, cells->cells, (size_t)cells->side * cells->side)) return false;
    while (true) {
        cells->cell_count = cells->side * cells->side;
        size_t entries = count_entries(cells, &sim_grid_cutter, most);
        if (entries <= most) return add_entries(cells, &sim_grid_cutter, entries);
        cells->cells_per_metre /= 2;
        cells->side /= 2;
    }
}

const sim_cutter sim_grid_cutter = {fill_grid, locate_in_grid, cover_grid};

/* A point belongs to the first region that holds it. One more cell stands for all other points. */

static bool holds(const sim_rectangle *region, sim_xz point) {
    return point.x >= region->low.x && point.x <= region->high.x && point.z >= region->low.z &&
           point.z <= region->high.z;
}

static uint32_t locate_in_regions(const sim_cell_partition *cells, sim_xz point) {
    uint32_t i = 0;
    while (i < cells->partition.region_count && !holds(&cells->partition.regions[i], point)) i++;
    return i;
}

static void cover_regions(const sim_cell_partition *cells, const sim_bounds *box,
                          sim_index_fn *visit, void *context) {
    for (uint32_t i = 0; i < cells->partition.region_count; i++) {
        const sim_rectangle *region = &cells->partition.regions[i];
        if (box->low.x > region->high.x || box->high.x < region->low.x ||
            box->low.z > region->high.z || box->high.z < region->low.z)
            continue;
        visit(i, context);
        if (holds(region, sim_xz_of(box->low)) && holds(region, sim_xz_of(box->high))) return;
    }
    visit(cells->partition.region_count, context);
}

static bool fill_regions(sim_cell_partition *cells) {
    cells->cell_count = cells->partition.region_count + 1;
    return SIM_MAKE_ROOM(cells->pool, cells->cells, (size_t)cells->cell_count) &&
           add_entries(cells, &sim_region_cutter,
                       count_entries(cells, &sim_region_cutter, UINT32_MAX));
}

const sim_cutter sim_region_cutter = {fill_regions, locate_in_regions, cover_regions};
