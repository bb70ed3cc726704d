#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>

/* A sentry at [100, 100] faces +z. */
static uint64_t sightings(const char *player_at, const char *more) {
    sim_world *world =
        world_of(formatted("'terrain': {'size': 200}, 'players': [{'at': %s}],"
                           "'creatures': [{'species': 'sentry', 'at': [100, 100]}]%s",
                           player_at, more));
    run_ticks(world, 30);
    return total_of(world, "saw");
}

Test(sight, reaches_to_its_range_and_the_edge_of_its_cone) {
    cr_assert_eq(sightings("[100, 159.5]", ""), 1, "and a lasting sight is reported once");
    cr_assert_eq(sightings("[100, 160.5]", ""), 0);
    cr_assert_eq(sightings("[117, 110]", ""), 1);  /* 59.5 degrees */
    cr_assert_eq(sightings("[82.3, 110]", ""), 1); /* 60.5 degrees, but for an arm */
    cr_assert_eq(sightings("[81.5, 110]", ""), 0); /* 61.6 degrees */
    cr_assert_eq(sightings("[100, 95]", ""), 0);
}

Test(sight, is_blocked_by_a_wall_but_not_by_a_kerb) {
    const char *box = ", 'props': [{'shape': 'box', 'at': [100, 110], 'size': [4, %s, 0.1]}]";
    cr_assert_eq(sightings("[100, 120]", formatted(box, "2.5")), 0);
    cr_assert_eq(sightings("[100, 120]", formatted(box, "1")), 1);
}

Test(sight, is_blocked_by_a_ridge) {
    for (int high = 0; high < 2; high++) {
        const float ridge = high ? 3 : 1, heights[] = {0, 0, ridge, ridge, 0, 0};
        sim_world *world =
            world_in(level_on(heights, 2, 3,
                              "'terrain': {'size': [10, 40]}, 'players': [{'at': [5, 39]}],"
                              "'creatures': [{'species': 'sentry', 'at': [5, 1]}]"),
                     1);
        run_ticks(world, 30);
        cr_assert_eq(total_of(world, "saw"), (uint64_t)!high);
    }
}

Test(sight, a_crowd_does_not_hide_what_is_noticed_first) {
    sim_world *world =
        world_of("'terrain': {'size': 200}, 'players': [{'at': [100, 150]}],"
                 "'creatures': [{'species': 'sentry', 'at': [100, 100]},"
                 "{'species': 'walker', 'count': 40, 'area': [90, 110, 110, 130]}],"
                 "'expect': [{'event': 'saw', 'who': 'sentry', 'target': 'player'}]");
    run_ticks(world, 30);
    sim_expectation expectation = {.size = sizeof expectation};
    cr_assert(sim_world_expectation(world, 0, &expectation));
    cr_assert_eq(expectation.count, 1);
}

static uint64_t hearings(int distance, const char *cue) {
    sim_world *world = world_of(formatted(
        "'terrain': {'size': 200}, 'players': [{'at': [10, 10], 'script': [{'tick': 0, %s}]}],"
        "'species': {'sentry': {'senses': {'hearing': {'threshold': 1}}}},"
        "'creatures': [{'species': 'sentry', 'at': [%d, 11]}]",
        cue, 10 + distance));
    run_ticks(world, 15);
    return total_of(world, "heard");
}

Test(hearing, falls_with_the_square_of_distance) {
    cr_assert_eq(hearings(99, "'fire': true"), 1);
    cr_assert_eq(hearings(101, "'fire': true"), 0);
    cr_assert_eq(hearings(9, "'move': [0, 1]"), 1);
    cr_assert_eq(hearings(9, "'move': [0, 0.5]"), 0);
    cr_assert_eq(hearings(2, "'move': [0, 0]"), 0);
}

Test(memory, holds_a_lost_player_for_its_span_and_no_longer) {
    sim_world *world = world_of(
        "'terrain': {'size': 200}, 'players': [{'at': [100, 159], 'script': [{'tick': 0, 'move': "
        "[0, 1]}]}],"
        "'species': {'sentry': {'brain': 'b', 'memory': {'span': 5}}},"
        "'brains': {'b': {'states': {"
        "  'wait': {'transitions': [{'when': {'is': 'sees', 'what': 'player'}, 'to': 'know'}]},"
        "  'know': {'exit': {'action': 'emit', 'event': 'lapsed'}, 'transitions': ["
        "    {'when': {'is': 'knows', 'what': 'player', 'not': true}, 'to': 'wait'}]}}}},"
        "'creatures': [{'species': 'sentry', 'at': [100, 100]}]");
    uint64_t tick = run_until(world, "lapsed", 300).tick;
    cr_assert(tick > 150 && tick < 165);
}

Test(sight, hidden_creatures_do_not_hide_one_in_plain_view) {
    const char *keys = "'terrain': {'size': 200}, 'props': [{'shape': 'box', 'at': [100, 105], "
                       "'size': [6, 3, 1]}],"
                       "'species': {'sentry': {'senses': {'sight': {'attention': %d}}}},"
                       "'creatures': [{'species': 'sentry', 'at': [100, 100]}, {'species': "
                       "'walker', 'at': [135, 130]},"
                       "{'species': 'walker', 'count': 70, 'area': [93, 118, 107, 135]}]";
    sim_id seen = run_until(world_of(formatted(keys, 71)), "saw", 10).target;
    cr_assert_eq(seen, 2);
    sim_world *inattentive = world_of(formatted(keys, 70));
    run_ticks(inattentive, 10);
    cr_assert_eq(total_of(inattentive, "saw"), 0);
}
