#include "physics/leap.h"
#include "../support/files.h"
#include "../support/worlds.h"
#include "world/world.h"

#include <criterion/criterion.h>

static const int RATES[] = {30, 60};
static const sim_profile JUMPER = {
    .radius = 0.4f, .height = 1.8f, .step = 0.3f, .gradient = 1, .jump = 1, .speed = 4};
static const sim_profile DROPPER = {
    .radius = 0.4f, .height = 1.8f, .step = 0.3f, .gradient = 1, .drop = 3, .speed = 2};

/* In the void, a platform with its top at 5 m that ends at z = 10, and another beyond a gap. */
static const char *platforms(double gap, double rise, const char *more) {
    return formatted("'terrain': null, 'props': [{'at': [10, 0, 7], 'size': [6, 5, 6]}, "
                     "{'at': [10, 0, %g], 'size': [6, %g, 6]}%s]",
                     13 + gap, 5 + rise, more);
}

static bool lands(const sim_profile *body, int rate, double gap, double rise, const char *more) {
    float back = rise > 0 && gap == 0 ? 0.5f : 0.05f, on = rise < 0 && gap == 0 ? 0.5f : 0.05f;
    return sim_leap_lands(&level_of(platforms(gap, rise, more))->scene, body, 1 / (float)rate,
                          (sim_vec3){10, 5, 10 - back},
                          (sim_vec3){10, 5 + (float)rise, 10 + (float)gap + on});
}

Test(leap, crosses_a_gap_as_wide_as_its_flight_and_its_rim) {
    double range = 4 * 2 * sqrt(2 / 9.81) + 0.4 - 0.05;
    for (size_t i = 0; i < SIM_COUNT(RATES); i++) {
        cr_assert(lands(&JUMPER, RATES[i], range - 0.02, 0, ""));
        cr_assert_not(lands(&JUMPER, RATES[i], range + 2 * 4.0 / RATES[i], 0, ""));
    }
}

Test(leap, climbs_a_ledge_as_high_as_its_jump) {
    for (size_t i = 0; i < SIM_COUNT(RATES); i++) {
        cr_assert(lands(&JUMPER, RATES[i], 0, 0.99, ""));
        cr_assert_not(lands(&JUMPER, RATES[i], 0, 1.01, ""));
    }
}

Test(leap, comes_down_by_its_drop_or_as_far_as_it_could_jump_back) {
    for (size_t i = 0; i < SIM_COUNT(RATES); i++) {
        cr_assert(lands(&DROPPER, RATES[i], 0, -2.99, ""));
        cr_assert_not(lands(&DROPPER, RATES[i], 0, -3.01, ""));
        cr_assert(lands(&JUMPER, RATES[i], 0, -0.99, ""));
        cr_assert_not(lands(&JUMPER, RATES[i], 0, -1.01, ""));
    }
}

Test(leap, one_that_only_drops_clears_a_narrow_gap_on_its_way_down) {
    cr_assert(lands(&DROPPER, 30, 1.5, -2, ""));
    cr_assert_not(lands(&DROPPER, 30, 2.5, -2, ""));
    cr_assert_not(lands(&DROPPER, 30, 0.5, 0, ""));
}

Test(leap, is_stopped_by_a_wall_and_cut_short_by_a_ceiling) {
    cr_assert(lands(&JUMPER, 30, 3, 0, ", {'at': [10, 0, 11.5], 'size': [6, 5.5, 0.02]}"));
    cr_assert_not(lands(&JUMPER, 30, 3, 0, ", {'at': [10, 0, 11.5], 'size': [6, 6.5, 0.02]}"));
    const char *roof = ", {'at': [10, 7, 11], 'size': [6, 0.1, 12]}";
    cr_assert(lands(&JUMPER, 30, 1, 0, roof));
    cr_assert_not(lands(&JUMPER, 30, 3, 0, roof));
}

Test(leap, needs_a_speed) {
    sim_profile still = JUMPER;
    still.speed = 0;
    cr_assert_not(lands(&still, 30, 1, 0, ""));
}

#define RUN_AND_JUMP "'players': [{'at': [10, 5, 9.5], 'script': [{'move': [0, 1], 'jump': true}]}]"

Test(leap, a_player_leaps_a_gap_only_if_she_would_land) {
    for (int wide = 0; wide < 2; wide++) {
        sim_world *world = world_of(formatted("%s, " RUN_AND_JUMP, platforms(wide ? 4 : 3, 0, "")));
        run_ticks(world, 45);
        sim_entity her = entity_of(world, 1);
        cr_assert(her.grounded && her.position.y == 5);
        cr_assert(wide ? her.position.z < 10.01f : her.position.z > 14);
        cr_assert_eq(total_of(world, "jumped"), !wide);
    }
}

Test(leap, a_player_keeps_her_say_in_a_jump_that_crosses_no_gap) {
    sim_world *world = world_of(formatted("%s, " RUN_AND_JUMP, platforms(0, 0, "")));
    run_ticks(world, 10);
    cr_assert_not(entity_of(world, 1).grounded);
    cr_assert_eq(total_of(world, "jumped"), 0);
}

Test(leap, one_who_is_stopped_over_the_sea_or_the_void_is_put_back) {
    const char *grounds[] = {"null", "{'size': 30, 'sea_level': 4}"};
    for (size_t i = 0; i < SIM_COUNT(grounds); i++) {
        sim_world *world = world_of(formatted(
            "'terrain': %s, 'props': [{'at': [10, 0, 7], 'size': [6, 5, 6]}, {'at': [10, 0, 16], "
            "'size': [6, 5, 6]}], 'species': {'sentry': {'height': 5, 'radius': 1}}, " RUN_AND_JUMP
            ", 'creatures': [{'species': 'sentry', 'at': [10, 5, 13.1]}]",
            grounds[i]));
        run_ticks(world, 90);
        sim_entity her = entity_of(world, 1);
        cr_assert_eq(total_of(world, "jumped"), 1);
        cr_assert(her.grounded && her.position.y == 5 && her.position.z < 10.01f);
    }
}
