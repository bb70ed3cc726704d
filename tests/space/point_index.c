#include "space/point_index.h"

#include "../support/cases.h"
#include "base/random.h"

#include <criterion/criterion.h>

enum { KEYS = 600 };

static sim_vec3 place_round(sim_random *random, float middle, float spread) {
    float x = sim_random_range(random, -spread, spread);
    float z = sim_random_range(random, -spread, spread);
    return (sim_vec3){middle + x, 0, middle + z};
}

/* The points gather, scatter, drift off and die out, so that cells overflow both ways. */
Test(point_index, finds_what_a_grid_filled_afresh_does_however_the_points_came_there) {
    sim_pool pool = {0};
    static sim_point points[KEYS], scratch[KEYS], listed[KEYS];
    bool present[KEYS] = {0};
    sim_point_index index;
    sim_point_index_init(&index, &pool, KEYS, 10, scratch, sim_simd_best());
    sim_point_index_fill(&index, 0);
    sim_point_grid *fresh = sim_point_grid_create(&pool, KEYS, sim_simd_best());
    sim_random random = {3};
    uint32_t found = 0;
    for (int round = 0; round < test_cases(); round++) {
        uint32_t era = (uint32_t)round / 50;
        float middle = (float)(era % 5) * 15, spread = era % 3 ? 60 : 4;
        for (int change = 0; change < 40; change++) {
            uint32_t key = sim_random_below(&random, KEYS);
            present[key] = sim_random_below(&random, 10) < (era % 4 == 3 ? 1u : 10u - era % 2);
            points[key] = (sim_point){place_round(&random, middle, spread), key, key % 3};
            if (present[key])
                sim_point_index_set(&index, points[key]);
            else
                sim_point_index_drop(&index, key);
        }
        sim_view view = {place_round(&random, middle, spread), {0, 1}, -1, 25, 5, .own_key = KEYS};
        sim_xz low = {view.eye.x - 20, view.eye.z - 9}, high = {view.eye.x + 7, view.eye.z + 30};
        uint32_t count = 0, keys[SIM_MAX_NEAREST], expected[SIM_MAX_NEAREST];
        bool boxed[KEYS] = {0};
        for (uint32_t key = 0; key < KEYS; key++) {
            sim_vec3 at = points[key].at;
            if (present[key]) listed[count++] = points[key];
            boxed[key] = present[key] && key % 3 != 1 && at.x >= low.x && at.x <= high.x &&
                         at.z >= low.z && at.z <= high.z;
        }
        sim_point_grid_fill(fresh, listed, count, 10);
        count = sim_point_grid_nearest(fresh, &view, SIM_MAX_NEAREST, expected);
        cr_assert_eq(sim_point_grid_nearest(index.grid, &view, SIM_MAX_NEAREST, keys), count);
        cr_assert_arr_eq(keys, expected, count * sizeof *keys, "round %d", round);
        found += count;

        sim_point_walk walk = sim_point_walk_in(index.grid, low, high, 5);
        for (uint32_t key; (key = sim_point_walk_next(&walk)) != UINT32_MAX;) boxed[key] ^= true;
        cr_assert_null(memchr(boxed, true, KEYS), "round %d", round);
    }
    cr_assert_gt(found, 0);
    sim_pool_release(&pool);
}
