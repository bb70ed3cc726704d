#include "space/broadphase.h"

#include "space/cells.h"
#include "space/strips.h"

#include <string.h>

enum { MAX_BOXES = 1 << 28 };

struct sim_broadphase {
    sim_pool *pool;
    const sim_cutter *cutter;
    sim_cell_partition cells;
    sim_sweeper sweeper;
    sim_found_pairs found;
    SIM_GROWING(sim_bounds) gathered; /* the boxes of one cell */
    SIM_GROWING(uint32_t) start, cursor, others;
    SIM_GROWING(sim_pair) unsorted; /* each pair both ways round, by its first box */
};

sim_broadphase *sim_broadphase_create(sim_pool *pool, const sim_threads *threads, sim_simd simd) {
    sim_broadphase *self = SIM_ALLOC(pool, sim_broadphase, 1);
    if (!self) return NULL;
    self->pool = self->cells.pool = self->sweeper.pool = pool;
    self->sweeper.threads = threads;
    self->sweeper.place = SIM_KERNEL_FOR(simd, sim_place);
    self->sweeper.sweep = SIM_KERNEL_FOR(simd, sim_sweep);
    sim_broadphase_use(self, &(sim_partition){0});
    return self;
}

void sim_broadphase_expect(sim_broadphase *self, uint32_t count) {
    enum { PAIRS_A_BOX = 4 };
    size_t pairs = (size_t)PAIRS_A_BOX * count;
    (void)(sim_sweeper_expect(&self->sweeper, count) &&
           SIM_MAKE_ROOM(self->pool, self->found.pairs, pairs) &&
           SIM_MAKE_ROOM(self->pool, self->start, count) &&
           SIM_MAKE_ROOM(self->pool, self->cursor, count) &&
           SIM_MAKE_ROOM(self->pool, self->unsorted, 2 * pairs) &&
           SIM_MAKE_ROOM(self->pool, self->others, 2 * pairs));
}

void sim_broadphase_use(sim_broadphase *self, const sim_partition *partition) {
    static const sim_cutter *const cutters[SIM_PARTITION_COUNT] = {
        [SIM_PARTITION_GRID] = &sim_grid_cutter,   [SIM_PARTITION_QUADTREE] = &sim_tree_cutter,
        [SIM_PARTITION_BSP] = &sim_tree_cutter,    [SIM_PARTITION_REGIONS] = &sim_region_cutter,
        [SIM_PARTITION_NONE] = &sim_region_cutter,
    };
    sim_partition *own = &self->cells.partition;
    *own = *partition;
    if (own->kind == SIM_PARTITION_NONE) own->region_count = 0;
    if (own->bodies_per_cell == 0) own->bodies_per_cell = SIM_BODIES_A_CELL;
    self->cutter = cutters[own->kind];
}

static sim_status check_count(uint32_t count, sim_error *err) {
    return count <= MAX_BOXES ? SIM_OK : sim_fail(err, SIM_ERR_FULL, "too many bodies: %u", count);
}

sim_status sim_broadphase_sort(sim_broadphase *self, const sim_bounds *boxes, uint32_t count,
                               sim_error *err) {
    SIM_TRY(check_count(count, err));
    self->cells.boxes = boxes;
    self->cells.box_count = count;
    return self->cutter->fill(&self->cells) ? SIM_OK : sim_fail_memory(err);
}

/* Without branches, since in a cell no predictor can learn the answer. */
static inline bool overlap(const sim_bounds *a, const sim_bounds *b) {
    return (a->low.x <= b->high.x) & (b->low.x <= a->high.x) & (a->low.z <= b->high.z) &
               (b->low.z <= a->high.z) &&
           (a->low.y <= b->high.y) & (b->low.y <= a->high.y);
}

static bool reports(const sim_broadphase *self, uint32_t cell, const sim_bounds *a,
                    const sim_bounds *b) {
    sim_xz corner = {sim_max(a->low.x, b->low.x), sim_max(a->low.z, b->low.z)};
    return self->cutter->locate(&self->cells, corner) == cell;
}

typedef struct search {
    const sim_broadphase *self;
    const sim_bounds *box;
    bool one_cell;
    sim_box_fn *visit;
    void *context;
} search;

static void search_cell(uint32_t index, void *context) {
    const search *for_box = context;
    const sim_cell_partition *cells = &for_box->self->cells;
    sim_cell cell = cells->cells.items[index];
    for (uint32_t i = 0; i < cell.count; i++) {
        uint32_t member = cells->members.items[cell.start + i];
        if (overlap(&cells->boxes[member], for_box->box) &&
            (for_box->one_cell ||
             reports(for_box->self, index, &cells->boxes[member], for_box->box)))
            for_box->visit(member, for_box->context);
    }
}

void sim_broadphase_find_in(const sim_broadphase *self, const sim_bounds *box, sim_box_fn *visit,
                            void *context) {
    if (!(box->low.x <= box->high.x && box->low.z <= box->high.z)) return;
    self->cutter->cover(&self->cells, box, search_cell,
                        &(search){self, box, false, visit, context});
}

void sim_broadphase_find_at(const sim_broadphase *self, sim_vec3 point, sim_box_fn *visit,
                            void *context) {
    search_cell(self->cutter->locate(&self->cells, sim_xz_of(point)),
                &(search){self, &(sim_bounds){point, point}, true, visit, context});
}

/* False if out of memory. */
static bool pair_within(sim_broadphase *self, uint32_t index) {
    sim_cell cell = self->cells.cells.items[index];
    if (cell.count < 2) return true;
    const uint32_t *members = self->cells.members.items + cell.start;
    sim_bounds *boxes = self->gathered.items;
    sim_found_pairs *found = &self->found;
    for (uint32_t i = 0; i < cell.count; i++) boxes[i] = self->cells.boxes[members[i]];
    found->tests += (uint64_t)cell.count * (cell.count - 1) / 2;
    for (uint32_t a = 0; a < cell.count; a++) {
        sim_bounds own = boxes[a];
        for (uint32_t b = a + 1; b < cell.count; b++) {
            if (!overlap(&own, &boxes[b]) || !reports(self, index, &own, &boxes[b])) continue;
            if (!SIM_MAKE_ROOM(self->pool, found->pairs, found->count + 1)) return false;
            found->pairs.items[found->count++] = (sim_pair){members[a], members[b]};
        }
    }
    return true;
}

static bool pair_in_cells(sim_broadphase *self) {
    size_t boxes = (size_t)self->cells.box_count + 1;
    if (!SIM_MAKE_ROOM(self->pool, self->found.pairs, boxes) ||
        !SIM_MAKE_ROOM(self->pool, self->gathered, boxes))
        return false;
    self->found.count = self->found.tests = 0;
    for (uint32_t cell = 0; cell < self->cells.cell_count; cell++)
        if (!pair_within(self, cell)) return false;
    return true;
}

sim_status sim_broadphase_pairs(sim_broadphase *self, const sim_bounds *boxes, uint32_t count,
                                const sim_pair **pairs, size_t *pair_count, sim_error *err) {
    bool swept = self->cells.partition.kind == SIM_PARTITION_GRID;
    SIM_TRY(swept ? check_count(count, err) : sim_broadphase_sort(self, boxes, count, err));
    if (swept ? !sim_sweeper_run(&self->sweeper, boxes, count, &self->found) : !pair_in_cells(self))
        return sim_fail_memory(err);
    *pairs = self->found.pairs.items;
    *pair_count = self->found.count;
    return SIM_OK;
}

uint64_t sim_broadphase_tests(const sim_broadphase *self) {
    return self->found.tests;
}

/* Overlap is mutual, so reading the unsorted lists in order of box writes sorted ones. */
static void list_by_box(sim_broadphase *self, uint32_t count, const sim_pair *pairs, size_t found) {
    uint32_t *start = self->start.items, *cursor = self->cursor.items;
    uint32_t *others = self->others.items;
    sim_pair *unsorted = self->unsorted.items;
    for (size_t i = 0; i < found; i++) {
        start[pairs[i].a + 1]++;
        start[pairs[i].b + 1]++;
    }
    for (uint32_t i = 0, total = 0; i < count; i++) {
        cursor[i] = total;
        start[i + 1] = total += start[i + 1];
    }
    for (size_t i = 0; i < found; i++) {
        unsorted[cursor[pairs[i].a]++] = pairs[i];
        unsorted[cursor[pairs[i].b]++] = (sim_pair){pairs[i].b, pairs[i].a};
    }
    for (size_t i = 2 * found; i-- > 0;) others[--cursor[unsorted[i].b]] = unsorted[i].a;
}

sim_status sim_broadphase_neighbours(sim_broadphase *self, const sim_bounds *boxes, uint32_t count,
                                     sim_neighbours *neighbours, sim_error *err) {
    const sim_pair *pairs;
    size_t found;
    SIM_TRY(sim_broadphase_pairs(self, boxes, count, &pairs, &found, err));
    if (found > UINT32_MAX / 2)
        return sim_fail(err, SIM_ERR_FULL, "too many bodies lie on top of each other");
    size_t starts = (size_t)count + 1, entries = 2 * found + 1;
    if (!SIM_MAKE_ROOM(self->pool, self->start, starts) ||
        !SIM_MAKE_ROOM(self->pool, self->cursor, starts) ||
        !SIM_MAKE_ROOM(self->pool, self->unsorted, entries) ||
        !SIM_MAKE_ROOM(self->pool, self->others, entries))
        return sim_fail_memory(err);
    memset(self->start.items, 0, starts * sizeof *self->start.items);
    if (found) list_by_box(self, count, pairs, found);
    *neighbours = (sim_neighbours){self->start.items, self->others.items};
    return SIM_OK;
}

sim_status sim_broadphase_add_loners(sim_broadphase *self, uint32_t count, uint32_t new_count,
                                     sim_neighbours *neighbours, sim_error *err) {
    if (!SIM_MAKE_ROOM(self->pool, self->start, (size_t)new_count + 1)) return sim_fail_memory(err);
    uint32_t *start = self->start.items, total = start[count];
    for (uint32_t i = count; i < new_count; i++) start[i + 1] = total;
    neighbours->start = start;
    return SIM_OK;
}

const sim_cell_partition *sim_broadphase_cells(const sim_broadphase *self) {
    return &self->cells;
}
