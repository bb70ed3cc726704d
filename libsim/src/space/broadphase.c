#include "space/broadphase.h"

#include "space/sweep.h"

#include <string.h>

enum {
    BOXES_A_STRIP = 128,
    MAX_STRIPS = 1 << 12,
    SAMPLES = 15,          /* boxes whose median size sets the height of a row */
    BOXES_A_ROW = 8,       /* that height; so one box in eight is in two strips */
    ENTRIES_A_BOX = 3,     /* at most, on average; beyond it the rows grow */
    BOXES_A_THREAD = 4096, /* with fewer, waking a thread costs more than it saves */
    MAX_BOXES = 1 << 28
};

#define GROWING(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t capacity;                                                                           \
    }
/* Takes room to spare, since what a tick needs wavers. */
#define MAKE_ROOM(self, array, needed)                                                             \
    ((needed) <= (array).capacity ||                                                               \
     sim_pool_reserve((self)->pool, &(array).items, &(array).capacity,                             \
                      (needed) + (needed) / 2 + 256, sizeof *(array).items))

struct sim_broadphase {
    sim_pool *pool;
    const sim_threads *threads;
    sim_place_fn *place;
    sim_sweep_fn *sweep;

    sim_strips strips;
    uint32_t share, shares;  /* boxes are dealt into strips in shares of this many */
    size_t scratch_capacity; /* of one thread */
    sim_pair_list found;
    GROWING(sim_placing) placings;
    GROWING(uint32_t) cursors; /* for each share, for each strip */
    GROWING(uint32_t) strip_start, members;
    GROWING(float) scratch_floats;
    GROWING(uint32_t) scratch_words;
    GROWING(sim_pair) pairs;
    GROWING(uint32_t) start, cursor, unsorted, others;
};

sim_broadphase *sim_broadphase_create(sim_pool *pool, const sim_threads *threads, sim_simd simd) {
    sim_broadphase *self = SIM_ALLOC(pool, sim_broadphase, 1);
    if (!self) return NULL;
    self->pool = pool;
    self->threads = threads;
    self->place = SIM_KERNEL_FOR(simd, sim_place);
    self->sweep = SIM_KERNEL_FOR(simd, sim_sweep);
    return self;
}

static float typical_depth(const sim_bounds *boxes, uint32_t count) {
    float sorted[SAMPLES] = {0};
    uint32_t taken = 0;
    for (uint32_t sample = 0; sample < SAMPLES; sample++) {
        uint32_t i = count / SAMPLES * sample, end = i + count / SAMPLES, place = taken;
        while (i < end && !(boxes[i].low.x <= boxes[i].high.x)) i++;
        if (i == end) continue;
        float depth = boxes[i].high.z - boxes[i].low.z;
        for (; place > 0 && sorted[place - 1] > depth; place--) sorted[place] = sorted[place - 1];
        sorted[place] = depth;
        taken++;
    }
    return sim_clamp(sorted[taken / 2], 1e-3f, 1e30f);
}

static sim_strips choose_strips(const sim_bounds *boxes, uint32_t count) {
    sim_strips strips = {boxes, 0, 1};
    while (strips.count < MAX_STRIPS && strips.count * 2 * BOXES_A_STRIP <= count)
        strips.count *= 2;
    if (strips.count > 1) strips.rows_per_metre = 1 / (BOXES_A_ROW * typical_depth(boxes, count));
    return strips;
}

static uint32_t *cursors_of_share(const sim_broadphase *self, uint32_t first_box) {
    return self->cursors.items + (size_t)(first_box / self->share) * self->strips.count;
}

static void count_share(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const sim_broadphase *self = context;
    const sim_placing *placings = self->placings.items;
    uint32_t *sizes = cursors_of_share(self, begin), wrap = self->strips.count - 1;
    self->place(&self->strips, begin, end, self->placings.items);
    memset(sizes, 0, self->strips.count * sizeof *sizes);
    for (uint32_t i = begin; i < end; i++)
        for (uint32_t n = 0; n < placings[i].count; n++) sizes[(placings[i].first + n) & wrap]++;
}

static void deal_share(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const sim_broadphase *self = context;
    const sim_placing *placings = self->placings.items;
    uint32_t *cursors = cursors_of_share(self, begin), wrap = self->strips.count - 1;
    uint32_t *members = self->members.items;
    for (uint32_t i = begin; i < end; i++)
        for (uint32_t n = 0; n < placings[i].count; n++)
            members[cursors[(placings[i].first + n) & wrap]++] = i;
}

/* Turns the sizes into cursors. Returns the number of entries, and the most in one strip. */
static size_t lay_out_strips(sim_broadphase *self, size_t *largest) {
    size_t total = 0;
    *largest = 0;
    for (uint32_t strip = 0; strip < self->strips.count; strip++) {
        size_t begin = total;
        for (uint32_t share = 0; share < self->shares; share++) {
            uint32_t *cursor = &self->cursors.items[(size_t)share * self->strips.count + strip];
            uint32_t size = *cursor;
            *cursor = (uint32_t)total;
            total += size;
        }
        self->strip_start.items[strip] = (uint32_t)begin;
        if (total - begin > *largest) *largest = total - begin;
    }
    self->strip_start.items[self->strips.count] = (uint32_t)total;
    return total;
}

/* Lowers threads->count to what the strips can keep busy. False if out of memory. */
static bool fill_strips(sim_broadphase *self, sim_threads *threads, uint32_t count) {
    self->share = (count / threads->count / SIM_MAX_LANES + 1) * SIM_MAX_LANES;
    self->shares = (count + self->share - 1) / self->share;
    if (!MAKE_ROOM(self, self->placings, (size_t)count + SIM_MAX_LANES) ||
        !MAKE_ROOM(self, self->cursors, (size_t)self->shares * self->strips.count) ||
        !MAKE_ROOM(self, self->strip_start, (size_t)self->strips.count + 1))
        return false;
    size_t entries, largest;
    while (true) {
        sim_parallel_for(threads, count, self->share, count_share, self);
        entries = lay_out_strips(self, &largest);
        if (entries <= (size_t)count * ENTRIES_A_BOX) break;
        self->strips.rows_per_metre /= 4;
        self->strips.count /= 2; /* or boxes without an end would fill every strip for ever */
    }
    if (!MAKE_ROOM(self, self->members, entries + 1)) return false;
    sim_parallel_for(threads, count, self->share, deal_share, self);

    threads->count = sim_min_u32(threads->count, (uint32_t)(entries / (largest + 1)) + 1);
    /* An odd number of cache lines, so that a strip's fields do not evict each other. */
    self->scratch_capacity =
        (((largest + SIM_SWEEP_SPARE) / SIM_MAX_LANES + 1) | 1) * SIM_MAX_LANES;
    size_t all = self->scratch_capacity * threads->count;
    return MAKE_ROOM(self, self->scratch_floats, all * SIM_SWEEP_FLOATS) &&
           MAKE_ROOM(self, self->scratch_words, all * SIM_SWEEP_WORDS);
}

static void sweep_strips(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    sim_broadphase *self = context;
    size_t offset = self->scratch_capacity * worker;
    sim_sweep_scratch scratch = {self->scratch_floats.items + offset * SIM_SWEEP_FLOATS,
                                 self->scratch_words.items + offset * SIM_SWEEP_WORDS,
                                 self->scratch_capacity};
    const uint32_t *start = self->strip_start.items;
    for (uint32_t strip = begin; strip < end; strip++)
        self->sweep(&self->strips, strip, self->members.items + start[strip],
                    start[strip + 1] - start[strip], scratch, &self->found);
}

sim_status sim_broadphase_pairs(sim_broadphase *self, const sim_bounds *boxes, uint32_t count,
                                const sim_pair **pairs, size_t *pair_count, sim_error *err) {
    if (count > MAX_BOXES) return sim_fail(err, SIM_ERR_FULL, "too many bodies: %u", count);
    sim_threads threads = *self->threads;
    threads.count = sim_max_u32(sim_min_u32(threads.count, count / BOXES_A_THREAD), 1);
    self->strips = choose_strips(boxes, count);
    if (!fill_strips(self, &threads, count)) return sim_fail_memory(err);
    /* Threads may not allocate, so a sweep that runs out of room only counts, and is repeated. */
    size_t needed = (size_t)count + 1;
    do {
        if (!MAKE_ROOM(self, self->pairs, needed)) return sim_fail_memory(err);
        self->found.pairs = self->pairs.items;
        self->found.capacity = self->pairs.capacity;
        atomic_init(&self->found.count, 0);
        sim_parallel_for(&threads, self->strips.count, 4, sweep_strips, self);
        needed = atomic_load(&self->found.count);
    } while (needed > self->pairs.capacity);
    *pairs = self->pairs.items;
    *pair_count = needed;
    return SIM_OK;
}

/* Overlap is mutual, so reading the unsorted lists in order of box writes sorted ones. */
static void list_by_box(sim_broadphase *self, uint32_t count, const sim_pair *pairs, size_t found) {
    uint32_t *start = self->start.items, *cursor = self->cursor.items;
    uint32_t *unsorted = self->unsorted.items, *others = self->others.items;
    for (size_t i = 0; i < found; i++) {
        start[pairs[i].a + 1]++;
        start[pairs[i].b + 1]++;
    }
    for (uint32_t i = 0, total = 0; i < count; i++) {
        cursor[i] = total;
        start[i + 1] = total += start[i + 1];
    }
    for (size_t i = 0; i < found; i++) {
        unsorted[cursor[pairs[i].a]++] = pairs[i].b;
        unsorted[cursor[pairs[i].b]++] = pairs[i].a;
    }
    for (uint32_t box = count; box-- > 0;)
        for (uint32_t i = start[box]; i < start[box + 1]; i++) others[--cursor[unsorted[i]]] = box;
}

sim_status sim_broadphase_neighbours(sim_broadphase *self, const sim_bounds *boxes, uint32_t count,
                                     sim_neighbours *neighbours, sim_error *err) {
    const sim_pair *pairs;
    size_t found;
    SIM_TRY(sim_broadphase_pairs(self, boxes, count, &pairs, &found, err));
    if (found > UINT32_MAX / 2)
        return sim_fail(err, SIM_ERR_FULL, "too many bodies lie on top of each other");
    size_t starts = (size_t)count + 1, entries = 2 * found + 1;
    if (!MAKE_ROOM(self, self->start, starts) || !MAKE_ROOM(self, self->cursor, starts) ||
        !MAKE_ROOM(self, self->unsorted, entries) || !MAKE_ROOM(self, self->others, entries))
        return sim_fail_memory(err);
    memset(self->start.items, 0, starts * sizeof *self->start.items);
    if (found) list_by_box(self, count, pairs, found);
    *neighbours = (sim_neighbours){self->start.items, self->others.items};
    return SIM_OK;
}
