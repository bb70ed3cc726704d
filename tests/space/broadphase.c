#include "samples.h"

#include <criterion/criterion.h>

static sim_pool pool;
static const sim_threads ONE_THREAD = {.count = 1};

static void release(void) {
    sim_pool_release(&pool);
}

TestSuite(broadphase, .fini = release);

static bool overlap(const sim_bounds *a, const sim_bounds *b) {
    return a->low.x <= b->high.x && b->low.x <= a->high.x && a->low.z <= b->high.z &&
           b->low.z <= a->high.z && a->low.y <= b->high.y && b->low.y <= a->high.y &&
           a->low.x <= a->high.x && b->low.x <= b->high.x;
}

static sim_neighbours neighbours_of(sim_broadphase *broadphase, const sim_bounds *boxes,
                                    uint32_t count) {
    sim_neighbours found;
    cr_assert_eq(sim_broadphase_neighbours(broadphase, boxes, count, &found, NULL), SIM_OK);
    return found;
}

/* Checks every `stride`th box against all the others. */
static void check(sim_neighbours found, const sim_bounds *boxes, uint32_t count, uint32_t stride) {
    bool right = found.start[0] == 0;
    for (uint32_t a = 0; a < count && right; a += stride) {
        uint32_t next = found.start[a];
        for (uint32_t b = 0; b < count && right; b++)
            if (a != b && overlap(&boxes[a], &boxes[b]))
                right = next < found.start[a + 1] && found.others[next++] == b;
        right = right && next == found.start[a + 1];
    }
    cr_assert(right, "with %u boxes", count);
}

Test(broadphase, finds_exactly_the_overlaps_in_every_layout) {
    const uint32_t counts[] = {0, 1, 2, 15, 16, 17, 33, 50, 255, 256, 3000, 700};
    sim_broadphase *broadphase = sim_broadphase_create(&pool, &ONE_THREAD, sim_simd_best());
    for (uint32_t layout = 0; layout < LAYOUT_KINDS; layout++) {
        for (size_t i = 0; i < SIM_COUNT(counts); i++) {
            const sim_bounds *boxes = sample_boxes(&pool, layout, counts[i]);
            check(neighbours_of(broadphase, boxes, counts[i]), boxes, counts[i], 1);
        }
    }
}

Test(broadphase, threads_find_the_same_overlaps) {
    enum { COUNT = 30000 };
    sim_threads seven = {.count = 7};
    sim_broadphase *alone = sim_broadphase_create(&pool, &ONE_THREAD, sim_simd_best());
    sim_broadphase *shared = sim_broadphase_create(&pool, &seven, sim_simd_best());
    for (uint32_t layout = 0; layout < LAYOUT_KINDS - 1; layout++) { /* a tower is one strip */
        const sim_bounds *boxes = sample_boxes(&pool, layout, COUNT);
        sim_neighbours expected = neighbours_of(alone, boxes, COUNT);
        sim_neighbours got = neighbours_of(shared, boxes, COUNT);
        check(got, boxes, COUNT, 301);
        cr_assert_arr_eq(got.start, expected.start, (COUNT + 1) * sizeof(uint32_t));
        cr_assert_arr_eq(got.others, expected.others, got.start[COUNT] * sizeof(uint32_t));
    }
}

Test(broadphase, boxes_in_one_place_all_meet_once) {
    enum { COUNT = 600 };
    static sim_bounds boxes[COUNT];
    for (int i = 0; i < COUNT; i++) boxes[i] = (sim_bounds){{0, 0, -INFINITY}, {1, 1, INFINITY}};
    FOR_EACH_SIMD(simd) {
        const sim_pair *pairs;
        size_t count;
        sim_broadphase *broadphase = sim_broadphase_create(&pool, &ONE_THREAD, simd);
        cr_assert_eq(sim_broadphase_pairs(broadphase, boxes, COUNT, &pairs, &count, NULL), SIM_OK);
        cr_assert_eq(count, COUNT * (COUNT - 1) / 2);
    }
}

/* Allows *user more allocations. */
static void *allocate_few(size_t bytes, void *user) {
    return (*(int *)user)-- > 0 ? malloc(bytes) : NULL;
}

static void release_one(void *memory, void *user) {
    (void)user;
    free(memory);
}

Test(broadphase, survives_any_failed_allocation_and_then_needs_no_more) {
    enum { COUNT = 1000 };
    static int allowed;
    allowed = 2;
    pool.allocator = (sim_allocator){allocate_few, release_one, &allowed};
    sim_bounds *boxes = sample_boxes(&pool, 1, COUNT);
    sim_broadphase *broadphase = sim_broadphase_create(&pool, &ONE_THREAD, sim_simd_best());
    sim_neighbours found;
    int failures = 0;
    for (; sim_broadphase_neighbours(broadphase, boxes, COUNT, &found, NULL) == SIM_ERR_MEMORY;
         failures++)
        allowed = 1;
    cr_assert_gt(failures, 5);
    allowed = 0;
    for (int tick = 0; tick < 20; tick++) {
        for (int i = 0; i < COUNT; i++) {
            boxes[i].low.z += 0.1f * (float)(i % 3);
            boxes[i].high.z += 0.1f * (float)(i % 3);
        }
        check(neighbours_of(broadphase, boxes, COUNT), boxes, COUNT, 10);
    }
}
