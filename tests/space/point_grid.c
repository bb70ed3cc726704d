#include "samples.h"

#include <criterion/criterion.h>

static sim_pool pool;

static void release(void) {
    sim_pool_release(&pool);
}

TestSuite(point_grid, .fini = release);

typedef struct sighting {
    double distance;
    uint32_t key;
} sighting;

static int nearer(const void *left, const void *right) {
    const sighting *a = left, *b = right;
    if (a->distance != b->distance) return a->distance < b->distance ? -1 : 1;
    return a->key < b->key ? -1 : 1;
}

/* Lists all that is in view, nearest first. Returns -1 if rounding could decide a point. */
static int look(const sim_point *points, uint32_t count, const sim_view *view, sighting *seen) {
    int found = 0;
    for (const sim_point *point = points; point < points + count; point++) {
        if (point->key == view->own_key || !(view->kinds >> point->kind & 1)) continue;
        double x = (double)point->at.x - view->eye.x, y = (double)point->at.y - view->eye.y;
        double z = (double)point->at.z - view->eye.z, distance = sqrt(x * x + y * y + z * z);
        double within = view->range - distance;
        if (view->cos_half > -1 && distance > 0)
            within =
                fmin(within, x * view->facing.x + z * view->facing.z - view->cos_half * distance);
        if (fabs(within) < 3e-5) return -1;
        if (within > 0) seen[found++] = (sighting){distance, point->key};
    }
    qsort(seen, (size_t)found, sizeof *seen, nearer);
    for (int i = 0; i + 1 < found && i < SIM_MAX_NEAREST; i++) {
        double gap = seen[i + 1].distance - seen[i].distance;
        if (gap > 0 && gap < 3e-7 * seen[i].distance) return -1;
    }
    return found;
}

Test(point_grid, finds_the_nearest_in_view_in_every_layout) {
    enum { MOST = 3000, VIEWS = 100 };
    const uint32_t counts[] = {MOST, 0, 1, 17, 128, 129, 900};
    static sighting seen[MOST];
    sim_point_grid *grid = sim_point_grid_create(&pool, MOST, sim_simd_best());
    sim_random random = {5};
    uint32_t compared = 0;
    for (uint32_t trial = 0; trial < LAYOUT_KINDS * SIM_COUNT(counts); trial++) {
        uint32_t count = counts[trial % SIM_COUNT(counts)];
        const sim_point *points = sample_points(&pool, trial % LAYOUT_KINDS, count);
        sim_point_grid_fill(grid, points, count, (float)(trial % 3) * 30);
        for (int i = 0; i < VIEWS; i++) {
            sim_view view = sample_view(&random, points, count);
            uint32_t limit = sim_random_below(&random, SIM_MAX_NEAREST + 1), keys[SIM_MAX_NEAREST];
            int expected = look(points, count, &view, seen);
            if (expected < 0) continue;
            uint32_t found = sim_point_grid_nearest(grid, &view, limit, keys);
            cr_assert_eq(found, sim_min_u32((uint32_t)expected, limit), "trial %u", trial);
            for (uint32_t n = 0; n < found; n++) cr_assert_eq(keys[n], seen[n].key);
            compared += found;
        }
    }
    cr_assert_gt(compared, 20000);
}

Test(point_grid, an_all_round_view_sees_straight_behind_and_to_its_full_range) {
    const sim_point behind = {{-3, 0, -4}, 7, 63};
    sim_point_grid *grid = sim_point_grid_create(&pool, 1, sim_simd_best());
    sim_view view = {.facing = {0.6f, 0.8f}, .cos_half = -1, .range = 5, .kinds = 1ull << 63};
    uint32_t key = 0;
    cr_assert_eq(sim_point_grid_nearest(grid, &view, 1, &key), 0);
    sim_point_grid_fill(grid, &behind, 1, 5);
    cr_assert_eq(sim_point_grid_nearest(grid, &view, 1, &key), 1);
    cr_assert_eq(key, 7);
}

Test(point_grid, pages_through_equal_distances_by_key_on_every_instruction_set) {
    enum { SIDE = 15, COUNT = SIDE * SIDE, PAGE = 7 };
    sim_point points[COUNT];
    for (uint32_t row = 0, i = 0; row < SIDE; row++)
        for (uint32_t column = 0; column < SIDE; column++, i++)
            points[i] = (sim_point){{(float)column, 0, (float)row}, i * 101 % COUNT, 0};
    for (sim_simd simd = 0; simd < SIM_SIMD_COUNT; simd++) {
        if (!sim_simd_available(simd)) continue;
        sim_point_grid *grid = sim_point_grid_create(&pool, COUNT, simd);
        sim_point_grid_fill(grid, points, COUNT, 2);
        sim_view view = {{7, 0, 7}, {0, 1}, -1, 20, .kinds = 1, .own_key = COUNT};
        sighting expected[COUNT];
        cr_assert_eq(look(points, COUNT, &view, expected), COUNT);
        for (uint32_t done = 0, keys[PAGE], found; done < COUNT; done += found) {
            found = sim_point_grid_nearest(grid, &view, PAGE, keys);
            cr_assert_eq(found, sim_min_u32(PAGE, COUNT - done));
            for (uint32_t n = 0; n < found; n++) cr_assert_eq(keys[n], expected[done + n].key);
            for (uint32_t i = 0; i < COUNT; i++)
                if (points[i].key == keys[found - 1])
                    sim_view_go_past(&view, points[i].at, points[i].key);
        }
    }
}
