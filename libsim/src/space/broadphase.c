#include "space/broadphase.h"

#include <string.h>

struct sim_broadphase {
    sim_pool *pool;
    sim_pair *pairs;
    uint32_t *start, *others;
    size_t pair_capacity, start_capacity, other_capacity;
};

sim_broadphase *sim_broadphase_create(sim_pool *pool, const sim_threads *threads, sim_simd simd) {
    (void)threads, (void)simd;
    sim_broadphase *self = SIM_ALLOC(pool, sim_broadphase, 1);
    if (self) self->pool = pool;
    return self;
}

static bool overlap(const sim_bounds *a, const sim_bounds *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.z <= b->high.z &&
           b->low.z <= a->high.z && a->low.y <= b->high.y && b->low.y <= a->high.y &&
           a->low.x <= a->high.x && b->low.x <= b->high.x;
}

sim_status sim_broadphase_pairs(sim_broadphase *self, const sim_bounds *boxes, uint32_t count,
                                const sim_pair **pairs, size_t *pair_count, sim_error *err) {
    size_t found = 0;
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = a + 1; b < count; b++) {
            if (!overlap(&boxes[a], &boxes[b])) continue;
            if (!SIM_RESERVE(self->pool, self->pairs, self->pair_capacity, found + 1))
                return sim_fail_memory(err);
            self->pairs[found++] = (sim_pair){a, b};
        }
    }
    *pairs = self->pairs;
    *pair_count = found;
    return SIM_OK;
}

sim_status sim_broadphase_neighbours(sim_broadphase *self, const sim_bounds *boxes, uint32_t count,
                                     sim_neighbours *neighbours, sim_error *err) {
    const sim_pair *pairs;
    size_t found;
    SIM_TRY(sim_broadphase_pairs(self, boxes, count, &pairs, &found, err));
    if (!SIM_RESERVE(self->pool, self->start, self->start_capacity, (size_t)count + 2) ||
        !SIM_RESERVE(self->pool, self->others, self->other_capacity, 2 * found + 1))
        return sim_fail_memory(err);
    uint32_t *start = memset(self->start, 0, ((size_t)count + 2) * sizeof *start);
    for (size_t i = 0; i < found; i++) start[pairs[i].a + 2]++, start[pairs[i].b + 2]++;
    for (uint32_t i = 0; i < count; i++) start[i + 2] += start[i + 1];
    for (size_t i = 0; i < found; i++) {
        self->others[start[pairs[i].a + 1]++] = pairs[i].b;
        self->others[start[pairs[i].b + 1]++] = pairs[i].a;
    }
    *neighbours = (sim_neighbours){start, self->others};
    return SIM_OK;
}
