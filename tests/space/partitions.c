#include "samples.h"
#include "support/cases.h"

#include <criterion/criterion.h>
#include <string.h>

enum { MOST = 700, COINCIDENT = LAYOUT_KINDS, HUGE_ONES, OFF_MAP, ALL_LAYOUTS };

static sim_pool pool;
static const sim_threads ONE_THREAD = {.count = 1};

/* They overlap, nest, leave gaps, and have edges where boxes of the lattice do. */
static const sim_rectangle REGIONS[] = {{{0, 0}, {10.5f, 10.5f}}, {{5, 5}, {40, 30}},
                                        {{6, 6}, {9, 9}},         {{10.5f, -20}, {60, 5}},
                                        {{-90, -90}, {-3, 200}},  {{70, 70}, {500, 500}}};
static const sim_split SPLITS[] = {{{4.5f, 0}, {4.5f, 1}}, {{0, 0}, {1, 1}},   {{0, 30}, {47, 0}},
                                   {{9, 2.5f}, {0, 2.5f}}, {{1, 1}, {0, 0}},   {{-7, 3}, {90, 61}},
                                   {{60, 0}, {55, 100}},   {{0, -9}, {1, -10}}};
static const sim_partition PARTITIONS[] = {
    {.kind = SIM_PARTITION_GRID},
    {.kind = SIM_PARTITION_QUADTREE},
    {.kind = SIM_PARTITION_QUADTREE, .bodies_per_cell = 1},
    {.kind = SIM_PARTITION_BSP},
    {.kind = SIM_PARTITION_BSP, .bodies_per_cell = 1},
    {.kind = SIM_PARTITION_BSP, .splits = SPLITS, .split_count = SIM_COUNT(SPLITS)},
    {.kind = SIM_PARTITION_REGIONS, .regions = REGIONS, .region_count = SIM_COUNT(REGIONS)},
    {.kind = SIM_PARTITION_REGIONS},
    {.kind = SIM_PARTITION_NONE},
};

static void release(void) {
    sim_pool_release(&pool);
}

TestSuite(partitions, .fini = release);

static sim_broadphase *broadphase_with(const sim_partition *partition) {
    sim_broadphase *broadphase = sim_broadphase_create(&pool, &ONE_THREAD, sim_simd_best());
    cr_assert_not_null(broadphase);
    sim_broadphase_use(broadphase, partition);
    return broadphase;
}

static sim_bounds *boxes_in(uint32_t layout, uint32_t count) {
    sim_bounds *boxes = sample_boxes(&pool, layout < LAYOUT_KINDS ? layout : 0, count);
    for (uint32_t i = 0; i < count; i++) {
        float far = i % 4 ? -3e6f : 1e30f;
        if (layout == COINCIDENT) boxes[i] = boxes[i % 3];
        if (layout == HUGE_ONES && i % 2) boxes[i].high = (sim_vec3){5000, 5000, 5000};
        if (layout == OFF_MAP && i % 2 == 0) boxes[i].low.x = boxes[i].high.x = far;
    }
    return boxes;
}

static bool meet(const sim_bounds *a, const sim_bounds *b) {
    return a->low.x <= a->high.x && b->low.x <= b->high.x && sim_bounds_overlap(a, b);
}

static bool lists_the_overlaps(sim_broadphase *broadphase, const sim_bounds *boxes,
                               uint32_t count) {
    sim_neighbours found;
    if (sim_broadphase_neighbours(broadphase, boxes, count, &found, NULL) != SIM_OK) return false;
    uint32_t next = 0;
    for (uint32_t a = 0; a < count; a++) {
        for (uint32_t b = 0; b < count; b++)
            if (a != b && meet(&boxes[a], &boxes[b]) &&
                (next == found.start[a + 1] || found.others[next++] != b))
                return false;
        if (next != found.start[a + 1]) return false;
    }
    return sim_broadphase_tests(broadphase) >= next / 2;
}

Test(partitions, each_lists_exactly_the_pairs_of_brute_force) {
    for (size_t p = 0; p < SIM_COUNT(PARTITIONS); p++) {
        sim_broadphase *broadphase = broadphase_with(&PARTITIONS[p]);
        for (uint32_t layout = 0; layout < ALL_LAYOUTS; layout++) {
            /* A count also seeds its boxes. */
            for (int left = test_cases(), round = 0; left > 0; round++) {
                uint32_t count = (uint32_t)(round < 3 ? round : round * 157 % MOST);
                sim_bounds *boxes = boxes_in(layout, count);
                cr_assert(lists_the_overlaps(broadphase, boxes, count),
                          "partition %zu, layout %u, %u boxes", p, layout, count);
                sim_pool_free(&pool, boxes);
                left -= 2 * (int)count;
            }
        }
    }
}

static void tally(uint32_t box, void *context) {
    ((uint8_t *)context)[box]++;
}

/* From a corner of one box to a corner of another, so that touching is common. */
static bool finds_the_overlaps(const sim_broadphase *broadphase, const sim_bounds *boxes,
                               uint32_t count, sim_random *random) {
    uint32_t first = sim_random_below(random, count), kind = sim_random_below(random, 4);
    sim_vec3 corner = kind & 1 ? boxes[first].low : boxes[first].high;
    sim_bounds asked = {corner, corner};
    uint8_t visits[MOST] = {0};
    if (kind < 2) {
        sim_broadphase_find_at(broadphase, corner, tally, visits);
    } else {
        asked = sim_bounds_with(asked, boxes[sim_random_below(random, count)].high);
        sim_broadphase_find_in(broadphase, &asked, tally, visits);
    }
    for (uint32_t i = 0; i < count; i++)
        if (visits[i] != meet(&boxes[i], &asked)) return false;
    return true;
}

Test(partitions, each_finds_once_what_meets_a_point_or_a_box) {
    sim_random random = {5};
    for (size_t p = 0; p < SIM_COUNT(PARTITIONS); p++) {
        sim_broadphase *broadphase = broadphase_with(&PARTITIONS[p]);
        for (uint32_t layout = 0; layout < ALL_LAYOUTS; layout++) {
            uint32_t count = MOST / 2 + sim_random_below(&random, MOST / 2);
            const sim_bounds *boxes = boxes_in(layout, count);
            cr_assert_eq(sim_broadphase_sort(broadphase, boxes, count, NULL), SIM_OK);
            bool right = true;
            for (int i = 0; i < test_cases() / ALL_LAYOUTS; i++)
                right &= finds_the_overlaps(broadphase, boxes, count, &random);
            cr_assert(right, "partition %zu, layout %u", p, layout);
        }
        uint8_t visits = 0;
        cr_assert_eq(sim_broadphase_sort(broadphase, NULL, 0, NULL), SIM_OK);
        sim_broadphase_find_at(broadphase, (sim_vec3){1, 1, 1}, tally, &visits);
        cr_assert_eq(visits, 0);
    }
}

Test(partitions, those_that_follow_the_bodies_compare_few_pairs_even_with_a_huge_box) {
    enum { COUNT = 4000 };
    sim_bounds *boxes = boxes_in(0, COUNT);
    boxes[3] = (sim_bounds){{-1e4f, 0, -1e4f}, {1e4f, 1, 1e4f}};
    for (size_t p = 0; p < 5; p++) {
        sim_broadphase *broadphase = broadphase_with(&PARTITIONS[p]);
        sim_neighbours found;
        cr_assert_eq(sim_broadphase_neighbours(broadphase, boxes, COUNT, &found, NULL), SIM_OK);
        cr_expect_lt(sim_broadphase_tests(broadphase), 30 * COUNT, "partition %zu", p);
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

Test(partitions, each_survives_any_failed_allocation_and_then_needs_no_more) {
    enum { COUNT = 400 };
    static int allowed;
    pool.allocator = (sim_allocator){allocate_few, release_one, &allowed};
    for (size_t p = 0; p < SIM_COUNT(PARTITIONS); p++) {
        allowed = 2;
        sim_bounds *boxes = boxes_in(0, COUNT);
        sim_broadphase *broadphase = broadphase_with(&PARTITIONS[p]);
        int failures = 0;
        for (; !lists_the_overlaps(broadphase, boxes, COUNT) && failures < 50; failures++)
            allowed = 1;
        cr_assert(failures > 3 && failures < 50, "partition %zu failed %d times", p, failures);
        allowed = 0;
        for (int tick = 0; tick < 10; tick++) {
            for (int i = 0; i < COUNT; i++) {
                boxes[i].low.z += 0.1f * (float)(i % 3);
                boxes[i].high.z += 0.1f * (float)(i % 3);
            }
            cr_assert(lists_the_overlaps(broadphase, boxes, COUNT), "partition %zu", p);
        }
    }
}
