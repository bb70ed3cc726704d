#include "space/point_index.h"

#include "base/prefetch.h"
#include "space/nearest.h"

#include <string.h>

enum { LEAST_VACANCIES = 8 };
static const float NOWHERE = 1e18f; /* the x of a vacancy: out of any range, with a finite square */

static uint32_t room_for(uint32_t count) {
    return count + count / 5 + LEAST_VACANCIES;
}

void sim_point_index_init(sim_point_index *index, sim_pool *pool, uint32_t capacity, float range,
                          sim_point *scratch, sim_simd simd) {
    *index = (sim_point_index){.scratch = scratch, .capacity = capacity, .range = range};
    index->grid = sim_point_grid_create(pool, room_for(capacity), simd);
    index->addresses = SIM_ALLOC(pool, struct sim_point_address, capacity);
    index->filled = SIM_ALLOC(pool, uint32_t, (size_t)capacity + 1);
}

static sim_point point_at(const sim_point_grid *grid, uint32_t place) {
    return (sim_point){
        {grid->x[place], grid->y[place], grid->z[place]}, grid->key[place], grid->kind[place]};
}

static inline void put(const sim_point_index *index, uint32_t cell, uint32_t place,
                       sim_point point) {
    sim_point_grid *grid = index->grid;
    grid->kinds |= (uint64_t)1 << point.kind;
    grid->x[place] = point.at.x;
    grid->y[place] = point.at.y;
    grid->z[place] = point.at.z;
    grid->key[place] = point.key;
    grid->kind[place] = point.kind;
    index->addresses[point.key] = (struct sim_point_address){place + 1, cell};
}

static uint32_t cell_at(const sim_point_grid *grid, float x, float z) {
    return sim_point_grid_row(grid, z) * grid->columns + sim_point_grid_column(grid, x);
}

/* Packs the points, and then spreads them out from the end. A cell's share of the vacancies goes by
 * its points, and one more. */
void sim_point_index_fill(sim_point_index *index, uint32_t count) {
    sim_point_grid *grid = index->grid;
    memset(index->addresses, 0, index->key_limit * sizeof *index->addresses);
    sim_point_grid_fill(grid, index->scratch, count, index->range);
    uint32_t cells = grid->columns * grid->rows, *start = grid->cell_start, packed_end = count;
    index->count = count;
    index->shifts = index->key_limit = 0;
    start[cells] = index->room = room_for(count);
    for (uint32_t cell = cells; cell-- > 0;) {
        uint32_t packed = start[cell], filled = index->filled[cell] = packed_end - packed;
        start[cell] +=
            (uint32_t)((uint64_t)(index->room - count) * (packed + cell) / (count + cells));
        for (uint32_t i = filled; i-- > 0;) {
            index->key_limit = sim_max_u32(index->key_limit, grid->key[packed + i] + 1);
            put(index, cell, start[cell] + i, point_at(grid, packed + i));
        }
        for (uint32_t place = start[cell] + filled; place < start[cell + 1]; place++)
            grid->x[place] = NOWHERE;
        packed_end = packed;
    }
}

static void lay_out_afresh(sim_point_index *index) {
    uint32_t count = 0;
    for (uint32_t place = 0; place < index->room; place++)
        if (index->grid->x[place] != NOWHERE)
            index->scratch[count++] = point_at(index->grid, place);
    sim_point_index_fill(index, count);
}

static bool has_vacancy(const sim_point_index *index, uint32_t cell) {
    return index->filled[cell] < index->grid->cell_start[cell + 1] - index->grid->cell_start[cell];
}

/* Brings the nearest vacancy to a full cell. Each cell on the way moves one point from end to end.
 */
static void make_room(sim_point_index *index, uint32_t cell) {
    const sim_point_grid *grid = index->grid;
    uint32_t cells = grid->columns * grid->rows, *start = grid->cell_start;
    for (uint32_t away = 1;; away++, index->shifts++) {
        if (cell + away < cells && has_vacancy(index, cell + away)) {
            for (uint32_t from = cell + away; from > cell; from--) {
                uint32_t first = start[from]++, filled = index->filled[from];
                if (filled > 0) put(index, from, first + filled, point_at(grid, first));
            }
            return;
        }
        if (away <= cell && has_vacancy(index, cell - away)) {
            for (uint32_t to = cell - away + 1; to <= cell; to++) {
                uint32_t first = --start[to], filled = index->filled[to];
                if (filled > 0) put(index, to, first, point_at(grid, first + filled));
            }
            return;
        }
    }
}

void sim_point_index_drop(sim_point_index *index, uint32_t key) {
    struct sim_point_address known = index->addresses[key];
    if (!known.place) return;
    const sim_point_grid *grid = index->grid;
    uint32_t last = grid->cell_start[known.cell] + --index->filled[known.cell];
    put(index, known.cell, known.place - 1, point_at(grid, last));
    grid->x[last] = NOWHERE;
    index->addresses[key].place = 0;
    if (room_for(2 * --index->count) < index->room) lay_out_afresh(index);
}

SIM_PREFETCHER prefetch_place(const sim_point_grid *grid, uint32_t place) {
    __builtin_prefetch(&grid->x[place]);
    __builtin_prefetch(&grid->y[place]);
    __builtin_prefetch(&grid->z[place]);
    __builtin_prefetch(&grid->key[place]);
    __builtin_prefetch(&grid->kind[place]);
}

void sim_point_index_prefetch(const sim_point_index *index, uint32_t key, sim_vec3 to) {
    const sim_point_grid *grid = index->grid;
    struct sim_point_address known = index->addresses[key];
    if (!known.place) return;
    prefetch_place(grid, known.place - 1);
    uint32_t cell = cell_at(grid, to.x, to.z);
    if (cell == known.cell) return;
    __builtin_prefetch(&index->filled[known.cell]);
    __builtin_prefetch(&grid->cell_start[known.cell]);
    __builtin_prefetch(&index->filled[cell]);
    prefetch_place(grid, grid->cell_start[cell]);
}

void sim_point_index_set(sim_point_index *index, sim_point point) {
    const sim_point_grid *grid = index->grid;
    struct sim_point_address known = index->addresses[point.key];
    if (known.place && known.cell == cell_at(grid, point.at.x, point.at.z)) {
        put(index, known.cell, known.place - 1, point);
        return;
    }
    sim_point_index_drop(index, point.key);
    /* Once the points have drifted from the layout, a new one is cheaper than more shifting. */
    if (index->count == index->room || index->shifts > 2 * (uint64_t)index->room)
        lay_out_afresh(index);
    uint32_t cell = cell_at(grid, point.at.x, point.at.z);
    if (!has_vacancy(index, cell)) make_room(index, cell);
    put(index, cell, grid->cell_start[cell] + index->filled[cell]++, point);
    index->key_limit = sim_max_u32(index->key_limit, point.key + 1);
    index->count++;
    index->shifts++; /* so that the cells also follow points that leave them without crowding */
}

sim_point_walk sim_point_walk_in(const sim_point_grid *grid, sim_xz low, sim_xz high,
                                 uint64_t kinds) {
    high.x = sim_min(high.x, NOWHERE / 2);
    return (sim_point_walk){.grid = grid,
                            .low = low,
                            .high = high,
                            .kinds = kinds,
                            .first_column = sim_point_grid_column(grid, low.x),
                            .end_column = sim_point_grid_column(grid, high.x) + 1,
                            .row = sim_point_grid_row(grid, low.z),
                            .end_row = sim_point_grid_row(grid, high.z) + 1};
}

uint32_t sim_point_walk_next(sim_point_walk *walk) {
    const sim_point_grid *grid = walk->grid;
    for (;;) {
        while (walk->at < walk->end) {
            uint32_t at = walk->at++;
            if (grid->x[at] >= walk->low.x && grid->x[at] <= walk->high.x &&
                grid->z[at] >= walk->low.z && grid->z[at] <= walk->high.z &&
                (walk->kinds >> grid->kind[at] & 1) &&
                !(walk->skipped && walk->skipped[grid->key[at] / 64] >> grid->key[at] % 64 & 1))
                return grid->key[at];
        }
        if (walk->row >= walk->end_row) return UINT32_MAX;
        const uint32_t *start = grid->cell_start + (size_t)walk->row++ * grid->columns;
        walk->at = start[walk->first_column];
        walk->end = start[walk->end_column];
    }
}
