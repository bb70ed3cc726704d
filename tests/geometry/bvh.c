#include "geometry/bvh.h"
#include "base/random.h"
#include "support/cases.h"

#include <criterion/criterion.h>

enum { MOST = 200, ASKED_A_TREE = 25 };

static sim_vec3 random_point(sim_random *random, float reach, bool whole) {
    float at[3];
    for (int i = 0; i < 3; i++) {
        at[i] = sim_random_range(random, -reach, reach);
        if (whole) at[i] = floorf(at[i]);
    }
    return (sim_vec3){at[0], at[1], at[2]};
}

/* On whole metres, boxes often touch, coincide or are flat. */
static sim_bounds random_box(sim_random *random, float reach, bool whole) {
    sim_vec3 at = random_point(random, reach, whole);
    return sim_bounds_with((sim_bounds){at, at}, sim_vec3_add(at, random_point(random, 3, whole)));
}

/* Whether a moving box meets a still one that has swollen by `swell`. */
static bool slowly_meets(sim_segment path, sim_vec3 half, const sim_bounds *box, double swell) {
    const double axes[3][5] = {{path.from.x, path.to.x, half.x, box->low.x, box->high.x},
                               {path.from.y, path.to.y, half.y, box->low.y, box->high.y},
                               {path.from.z, path.to.z, half.z, box->low.z, box->high.z}};
    double enter = 0, leave = 1;
    for (int i = 0; i < 3; i++) {
        const double *a = axes[i];
        double by = a[1] - a[0], low = a[3] - a[2] - swell - a[0],
               high = a[4] + a[2] + swell - a[0];
        if (by == 0 && (low > 0 || high < 0)) return false;
        if (by == 0) continue;
        enter = fmax(enter, fmin(low / by, high / by));
        leave = fmin(leave, fmax(low / by, high / by));
    }
    return enter <= leave;
}

static bool answers_rightly(const sim_bvh *tree, const sim_bounds *items, uint32_t count,
                            sim_random *random, bool whole) {
    sim_bounds box = random_box(random, 8, whole), ends = random_box(random, 8, whole);
    sim_segment path = {ends.high, random_point(random, 2, whole)};
    sim_vec3 half = sim_random_below(random, 2) ? (sim_vec3){0, 0, 0} : (sim_vec3){1, 0.5f, 0};
    sim_beam beam = sim_beam_make(path, half);
    uint8_t in[MOST] = {0}, along[MOST] = {0};
    for (uint32_t cursor = 0, item; sim_bvh_next_in(tree, &cursor, &box, &item);) in[item]++;
    for (uint32_t cursor = 0, item; sim_bvh_next_along(tree, &cursor, &beam, &item);) along[item]++;
    for (uint32_t i = 0; i < count; i++)
        if (in[i] != sim_bounds_overlap(&items[i], &box) ||
            along[i] < slowly_meets(path, half, &items[i], 0) ||
            along[i] > slowly_meets(path, half, &items[i], 1e-3))
            return false;
    return true;
}

Test(bvh, finds_what_brute_force_does_before_and_after_refits) {
    sim_random random = {11};
    for (int round = 0; round < test_cases() / ASKED_A_TREE; round++) {
        sim_pool pool = {0};
        sim_bounds items[MOST];
        sim_bvh tree;
        uint32_t count = round < 4 ? (uint32_t)round : sim_random_below(&random, MOST);
        bool whole = round % 2, right = true;
        for (int pose = 0; pose < 3; pose++) {
            for (uint32_t i = 0; i < count; i++)
                items[i] = round % 5 == 0 && i > 0 ? items[0] : random_box(&random, 8, whole);
            if (pose == 0)
                right = sim_bvh_build(&tree, &pool, items, count);
            else
                sim_bvh_refit(&tree, items);
            for (int i = 0; i < ASKED_A_TREE && right; i++)
                right = answers_rightly(&tree, items, count, &random, whole);
            if (!right) cr_assert_fail("round %d, pose %d", round, pose);
        }
        sim_pool_release(&pool);
    }
}
