#include "ai/going/velocities.h"

#include "base/random.h"

#include <criterion/criterion.h>
#include <float.h>

enum { MOST_LIMITS = 8, GRID = 20 };

static sim_xz any_within(sim_random *random, float longest) {
    sim_xz direction = sim_xz_from_yaw(sim_random_range(random, 0, 2 * (float)SIM_PI));
    return sim_xz_scale(direction, sim_random_range(random, 0, longest));
}

/* How many of the limits a move keeps before the first that it breaks. */
static uint32_t kept_by(const sim_limit *limits, uint32_t count, sim_xz move, float slack) {
    uint32_t kept = 0;
    while (kept < count && sim_xz_dot(move, limits[kept].toward) <= limits[kept].room + slack)
        kept++;
    return kept;
}

Test(velocities, no_sampled_move_is_better_than_the_chosen_one) {
    uint32_t possible = 0, impossible = 0;
    for (uint32_t trial = 0; trial < 1500; trial++) {
        sim_random random = sim_random_stream(7, trial, 0);
        sim_limit limits[MOST_LIMITS];
        uint32_t count = sim_random_below(&random, MOST_LIMITS + 1);
        for (uint32_t i = 0; i < count; i++) {
            float yaw = trial % 4 == 0 /* so that some are parallel */
                            ? (float)sim_random_below(&random, 4) * (float)SIM_PI / 2
                            : sim_random_range(&random, 0, 2 * (float)SIM_PI);
            limits[i].toward = sim_xz_from_yaw(yaw);
            limits[i].room = sim_random_range(&random, -0.4f, 0.9f);
        }
        sim_xz wanted = any_within(&random, 1.5f);
        sim_xz move = sim_velocity_choose(limits, count, wanted, 1);
        cr_assert_leq(sim_xz_length(move), 1.0001f, "trial %u", trial);
        uint32_t kept = kept_by(limits, count, move, 1e-4f), most_kept = 0;
        float nearest = FLT_MAX, least_excess = FLT_MAX;
        for (int i = 0; i < (2 * GRID + 1) * (2 * GRID + 1); i++) {
            int column = i % (2 * GRID + 1) - GRID, row = i / (2 * GRID + 1) - GRID;
            sim_xz sample = {(float)column / GRID, (float)row / GRID};
            if (sim_xz_length(sample) > 1) continue;
            uint32_t its = kept_by(limits, count, sample, -1e-4f);
            most_kept = sim_max_u32(most_kept, its);
            if (its == count)
                nearest = sim_min(nearest, sim_xz_length(sim_xz_advance(sample, wanted, -1)));
            if (kept < count && its == kept && sim_xz_length(sample) <= fabsf(limits[kept].room))
                least_excess = sim_min(least_excess, sim_xz_dot(sample, limits[kept].toward));
        }
        cr_assert_geq(kept, most_kept, "trial %u", trial);
        if (kept == count)
            cr_assert_leq(sim_xz_length(sim_xz_advance(move, wanted, -1)), nearest + 1e-4f,
                          "trial %u", trial);
        else
            cr_assert_leq(sim_xz_dot(move, limits[kept].toward), least_excess + 2e-3f, "trial %u",
                          trial);
        possible += nearest < FLT_MAX;
        impossible += least_excess < FLT_MAX;
    }
    cr_assert(possible > 500 && impossible > 100, "%u, %u", possible, impossible);
}

Test(velocities, two_who_keep_to_their_limits_do_not_meet_within_the_horizon) {
    uint32_t swerved = 0;
    for (uint32_t trial = 0; trial < 3000; trial++) {
        sim_random random = sim_random_stream(8, trial, 0);
        sim_encounter one = {.radii = 0.8f, .horizon = 20};
        one.offset = any_within(&random, 3);
        one.own = any_within(&random, 0.15f);
        one.theirs = any_within(&random, 0.15f);
        one.share = sim_random_unit(&random);
        if (sim_xz_length(one.offset) <= one.radii) continue;
        sim_encounter other = {sim_xz_scale(one.offset, -1),
                               one.radii,
                               one.theirs,
                               one.own,
                               one.horizon,
                               1 - one.share};
        sim_limit limits[2] = {sim_velocity_obstacle(&one), sim_velocity_obstacle(&other)};
        sim_xz wanted = any_within(&random, 0.15f);
        sim_xz own = sim_velocity_choose(&limits[0], 1, wanted, 1);
        sim_xz theirs = sim_velocity_choose(&limits[1], 1, any_within(&random, 0.15f), 1);
        swerved += own.x != wanted.x;
        sim_xz parting = sim_xz_advance(theirs, own, -1);
        float nearest = FLT_MAX;
        for (int tick = 1; tick <= 20; tick++)
            nearest =
                sim_min(nearest, sim_xz_length(sim_xz_advance(one.offset, parting, (float)tick)));
        cr_assert_geq(nearest, one.radii - 1e-3f, "trial %u", trial);
    }
    cr_assert_gt(swerved, 300);
}
