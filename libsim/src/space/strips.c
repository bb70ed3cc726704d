#include "space/strips.h"

#include "space/cells.h"

#include <string.h>

enum {
    BOXES_A_STRIP = 128,
    MAX_STRIPS = 1 << 12,
    BOXES_A_ROW = 8,      /* a row's height; so one box in eight is in two strips */
    ENTRIES_A_BOX = 3,    /* at most, on average; beyond it the rows grow */
    BOXES_A_THREAD = 4096 /* with fewer, waking a thread costs more than it saves */
};

sim_strips sim_strips_choose(const sim_bounds *boxes, uint32_t count) {
    sim_strips strips = {boxes, 0, 1};
    while (strips.count < MAX_STRIPS && strips.count * 2 * BOXES_A_STRIP <= count)
        strips.count *= 2;
    if (strips.count > 1)
        strips.rows_per_metre = 1 / (BOXES_A_ROW * sim_typical_depth(boxes, count));
    return strips;
}

static uint32_t *cursors_of_share(const sim_sweeper *self, uint32_t first_box) {
    return self->cursors.items + (size_t)(first_box / self->share) * self->strips.count;
}

static void count_share(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const sim_sweeper *self = context;
    const sim_strip_span *placings = self->placings.items;
    uint32_t *sizes = cursors_of_share(self, begin), wrap = self->strips.count - 1;
    self->place(&self->strips, begin, end, self->placings.items);
    memset(sizes, 0, self->strips.count * sizeof *sizes);
    for (uint32_t i = begin; i < end; i++)
        for (uint32_t n = 0; n < placings[i].count; n++) sizes[(placings[i].first + n) & wrap]++;
}

static void deal_share(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const sim_sweeper *self = context;
    const sim_strip_span *placings = self->placings.items;
    uint32_t *cursors = cursors_of_share(self, begin), wrap = self->strips.count - 1;
    uint32_t *members = self->members.items;
    for (uint32_t i = begin; i < end; i++)
        for (uint32_t n = 0; n < placings[i].count; n++)
            members[cursors[(placings[i].first + n) & wrap]++] = i;
}

/* Turns the sizes into cursors. Returns the number of entries, and the most in one strip. */
static size_t lay_out_strips(sim_sweeper *self, size_t *largest) {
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
static bool fill_strips(sim_sweeper *self, sim_threads *threads, uint32_t count) {
    self->share = (count / threads->count / SIM_MAX_LANES + 1) * SIM_MAX_LANES;
    self->shares = (count + self->share - 1) / self->share;
    if (!SIM_MAKE_ROOM(self->pool, self->placings, (size_t)count + SIM_MAX_LANES) ||
        !SIM_MAKE_ROOM(self->pool, self->cursors, (size_t)self->shares * self->strips.count) ||
        !SIM_MAKE_ROOM(self->pool, self->strip_start, (size_t)self->strips.count + 1))
        return false;
    size_t entries, largest;
    while (true) {
        sim_parallel_for(threads, count, self->share, count_share, self);
        entries = lay_out_strips(self, &largest);
        if (entries <= (size_t)count * ENTRIES_A_BOX) break;
        self->strips.rows_per_metre /= 4;
        self->strips.count /= 2; /* or boxes without an end would fill every strip for ever */
    }
    if (!SIM_MAKE_ROOM(self->pool, self->members, entries + 1)) return false;
    sim_parallel_for(threads, count, self->share, deal_share, self);

    threads->count = sim_min_u32(threads->count, (uint32_t)(entries / (largest + 1)) + 1);
    /* An odd number of cache lines, so that a strip's fields do not evict each other. */
    self->scratch_capacity =
        (((largest + SIM_SWEEP_SPARE) / SIM_MAX_LANES + 1) | 1) * SIM_MAX_LANES;
    size_t all = self->scratch_capacity * threads->count;
    return SIM_MAKE_ROOM(self->pool, self->scratch_floats, all * SIM_SWEEP_FLOATS) &&
           SIM_MAKE_ROOM(self->pool, self->scratch_words, all * SIM_SWEEP_WORDS);
}

static void sweep_strips(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    sim_sweeper *self = context;
    size_t offset = self->scratch_capacity * worker;
    sim_sweep_scratch scratch = {self->scratch_floats.items + offset * SIM_SWEEP_FLOATS,
                                 self->scratch_words.items + offset * SIM_SWEEP_WORDS,
                                 self->scratch_capacity};
    const uint32_t *start = self->strip_start.items;
    for (uint32_t strip = begin; strip < end; strip++)
        self->sweep(&self->strips, strip, self->members.items + start[strip],
                    start[strip + 1] - start[strip], scratch, &self->found);
}

bool sim_sweeper_expect(sim_sweeper *self, uint32_t count) {
    size_t strips = count / BOXES_A_STRIP + 1, boxes = (size_t)count + SIM_MAX_LANES;
    return SIM_MAKE_ROOM(self->pool, self->placings, boxes) &&
           SIM_MAKE_ROOM(self->pool, self->cursors, strips * self->threads->count) &&
           SIM_MAKE_ROOM(self->pool, self->strip_start, strips) &&
           SIM_MAKE_ROOM(self->pool, self->members, boxes * ENTRIES_A_BOX) &&
           SIM_MAKE_ROOM(self->pool, self->scratch_floats, boxes * SIM_SWEEP_FLOATS) &&
           SIM_MAKE_ROOM(self->pool, self->scratch_words, boxes * SIM_SWEEP_WORDS);
}

bool sim_sweeper_run(sim_sweeper *self, const sim_bounds *boxes, uint32_t count,
                     sim_found_pairs *out) {
    sim_threads threads = *self->threads;
    threads.count = sim_max_u32(sim_min_u32(threads.count, count / BOXES_A_THREAD), 1);
    self->strips = sim_strips_choose(boxes, count);
    if (!fill_strips(self, &threads, count)) return false;
    /* Threads may not allocate, so a sweep that runs out of room only counts, and is repeated. */
    out->count = (size_t)count + 1;
    do {
        if (!SIM_MAKE_ROOM(self->pool, out->pairs, out->count)) return false;
        self->found.pairs = out->pairs.items;
        self->found.capacity = out->pairs.capacity;
        atomic_init(&self->found.count, 0);
        atomic_init(&self->found.tests, 0);
        sim_parallel_for(&threads, self->strips.count, 4, sweep_strips, self);
        out->count = atomic_load(&self->found.count);
    } while (out->count > out->pairs.capacity);
    out->tests = atomic_load(&self->found.tests);
    return true;
}
