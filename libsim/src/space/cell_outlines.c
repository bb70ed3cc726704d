#include "space/cell_outlines.h"

#include "space/cells.h"
#include "space/strips.h"

static sim_cell_info rectangle(sim_xz low, sim_xz high, uint32_t bodies) {
    return (sim_cell_info){
        bodies, 4, {{low.x, low.z}, {high.x, low.z}, {high.x, high.z}, {low.x, high.z}}};
}

static void add_corner(sim_cell_info *cell, sim_map_point corner) {
    if (cell->corner_count < SIM_OUTLINE_MAX_CORNERS) cell->corners[cell->corner_count++] = corner;
}

static sim_cell_info side_of(const sim_cell_info *whole, const sim_fork *fork, bool upper) {
    sim_cell_info part = {0};
    for (uint32_t i = 0; i < whole->corner_count; i++) {
        sim_map_point a = whole->corners[i], b = whole->corners[(i + 1) % whole->corner_count];
        float from = sim_xz_dot(fork->normal, (sim_xz){a.x, a.z}) - fork->offset;
        float to = sim_xz_dot(fork->normal, (sim_xz){b.x, b.z}) - fork->offset;
        if ((from >= 0) == upper) add_corner(&part, a);
        if ((from >= 0) == (to >= 0)) continue;
        float share = from / (from - to);
        add_corner(&part, (sim_map_point){a.x + (b.x - a.x) * share, a.z + (b.z - a.z) * share});
    }
    return part;
}

static void tell_tree(const sim_cell_partition *cells, uint32_t at, sim_cell_info cell,
                      const sim_partition_survey *survey) {
    if (at & SIM_LEAF) {
        cell.bodies = cells->cells.items[at & ~SIM_LEAF].count;
        if (cell.corner_count >= 3) survey->cell(&cell, survey->user);
        return;
    }
    const sim_fork *fork = &cells->forks.items[at];
    for (int side = 0; side < 2; side++)
        tell_tree(cells, fork->side[side], side_of(&cell, fork, side), survey);
}

typedef struct square {
    int32_t column, row;
} square;

static square square_at(const sim_cell_partition *cells, sim_vec3 point) {
    return (square){(int32_t)sim_clamp(point.x * cells->cells_per_metre, -1e8f, 1e8f),
                    (int32_t)sim_clamp(point.z * cells->cells_per_metre, -1e8f, 1e8f)};
}

/* The grid repeats, so one cell is many squares of the map. The first box in each tells of it. */
static void tell_square(const sim_cell_partition *cells, uint32_t box, square at,
                        const sim_partition_survey *survey) {
    float side = 1 / cells->cells_per_metre;
    uint32_t wrap = cells->side - 1, bodies = 0;
    sim_cell cell =
        cells->cells.items[((uint32_t)at.row & wrap) * cells->side + ((uint32_t)at.column & wrap)];
    for (uint32_t i = 0; i < cell.count; i++) {
        uint32_t member = cells->members.items[cell.start + i];
        square low = square_at(cells, cells->boxes[member].low),
               high = square_at(cells, cells->boxes[member].high);
        if (at.column < low.column || at.column > high.column || at.row < low.row ||
            at.row > high.row)
            continue;
        if (member < box) return;
        bodies++;
    }
    /* Places are cut toward 0, so the first column and row reach both ways. */
    sim_cell_info info = rectangle((sim_xz){side * (float)(at.column - (at.column <= 0)),
                                            side * (float)(at.row - (at.row <= 0))},
                                   (sim_xz){side * (float)(at.column + (at.column >= 0)),
                                            side * (float)(at.row + (at.row >= 0))},
                                   bodies);
    survey->cell(&info, survey->user);
}

static void tell_grid(const sim_cell_partition *cells, sim_partition_survey *survey) {
    survey->cell_side = 1 / cells->cells_per_metre;
    for (uint32_t box = 0; box < cells->box_count; box++) {
        if (!sim_box_is_listed(&cells->boxes[box])) continue;
        square low = square_at(cells, cells->boxes[box].low),
               high = square_at(cells, cells->boxes[box].high);
        for (int32_t row = low.row; row <= high.row; row++)
            for (int32_t column = low.column; column <= high.column; column++)
                tell_square(cells, box, (square){column, row}, survey);
    }
}

void sim_cells_outline(const sim_broadphase *sorted, sim_rectangle whole,
                       sim_partition_survey *survey) {
    const sim_cell_partition *cells = sim_broadphase_cells(sorted);
    const sim_partition *how = &cells->partition;
    sim_cell_info map = rectangle(whole.low, whole.high, survey->bodies);
    if (how->kind == SIM_PARTITION_GRID) tell_grid(cells, survey);
    if (how->kind == SIM_PARTITION_QUADTREE || how->kind == SIM_PARTITION_BSP)
        tell_tree(cells, cells->root, map, survey);
    if (how->kind == SIM_PARTITION_NONE) survey->cell(&map, survey->user);
    for (uint32_t i = 0; how->kind == SIM_PARTITION_REGIONS && i < how->region_count; i++) {
        sim_cell_info region =
            rectangle(how->regions[i].low, how->regions[i].high, cells->cells.items[i].count);
        survey->cell(&region, survey->user);
    }
}

float sim_strip_width(const sim_bounds *boxes, uint32_t count) {
    sim_strips strips = sim_strips_choose(boxes, count);
    return strips.count > 1 ? 1 / strips.rows_per_metre : 0;
}
