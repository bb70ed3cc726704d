/* What the HUD makes of a scenario. */
#include "hud/canvas.h"
#include "hud/chart.h"
#include "hud/tally.h"
#include "showing.h"

#include <criterion/criterion.h>
#include <string.h>

#define FIELD "'terrain': {'size': 60}, 'players': [{'at': [30, 10]}]"

static test_scene game;

static void close_game(void) {
    scene_close(&game);
}

TestSuite(hud, .fini = close_game);

static tally after_killing(sim_id victim, sim_id killer) {
    give(game.world,
         COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = victim, .by = killer, .amount = 10000));
    scene_run(&game, 1);
    return tally_of(&game.frame);
}

static void assert_counts(counter one, const char *name, uint64_t count, uint64_t goal) {
    cr_assert_str_eq(one.name, name);
    cr_assert_eq(one.count, count);
    cr_assert_eq(one.goal, goal);
}

Test(hud, shows_nothing_where_nothing_is_at_stake) {
    scene_open(&game, FIELD ", 'food': [{'at': [5, 5]}], "
                            "'creatures': [{'species': 'alpha_male', 'at': [30, 20]}]");
    tally stakes = tally_of(&game.frame);
    cr_assert(!stakes.counter_count && !stakes.standing_count && !stakes.boss);
    cr_assert_eq(verdict_of(&game.frame, &stakes).kind, FATE_OPEN);
}

Test(hud, counts_the_kin_and_the_food_that_endings_watch) {
    scene_open(&game, FIELD
               ", 'food': [{'at': [5, 5]}, {'at': [7, 5]}], "
               "'creatures': [{'species': 'alpha_female', 'at': [30, 30]}, "
               "{'species': 'egg', 'at': [9, 50]}, {'species': 'sentry', 'at': [50, 50]}, "
               "{'species': 'egg', 'at': [12, 50]}], "
               "'end': [{'outcome': 'won', 'gone': 'alpha_female'}, "
               "{'outcome': 'died', 'gone': 'player'}, {'outcome': 'overrun', 'gone': 'food'}]");
    tally stakes = after_killing(5, 1);
    cr_assert_eq(stakes.counter_count, 2);
    assert_counts(stakes.counters[0], "colony", 2, 0);
    assert_counts(stakes.counters[1], "food", 2, 0);
    cr_assert_eq(stakes.boss->is.id, 4);
    stakes = after_killing(4, 1);
    cr_assert_eq(verdict_of(&game.frame, &stakes).kind, FATE_WON);
}

Test(hud, counts_deaths_toward_the_farthest_goal) {
    scene_open(&game, FIELD
               ", 'creatures': [{'species': 'sentry', 'count': 5, 'area': [5, 30, 55, 55]}], "
               "'triggers': [{'event': 'died', 'who': 'sentry', 'at_least': 2, 'caption': 'a'}, "
               "{'event': 'died', 'who': 'sentry', 'at_least': 3, 'caption': 'b'}, "
               "{'event': 'died', 'who': 'wasp', 'at_least': 9, 'caption': 'c'}], "
               "'end': [{'outcome': 'all_done', 'event': 'died', 'count': 4}]");
    tally stakes = after_killing(2, 1);
    cr_assert_eq(stakes.counter_count, 2);
    assert_counts(stakes.counters[0], "died", 1, 4);
    assert_counts(stakes.counters[1], "sentry", 1, 3);
    after_killing(3, 1);
    cr_assert_eq(after_killing(4, 1).counter_count, 1);
    stakes = after_killing(5, 1);
    verdict end = verdict_of(&game.frame, &stakes);
    cr_assert_eq(end.kind, FATE_OTHER);
    cr_assert_str_eq(end.title, "All done");
}

Test(hud, scores_rivals_and_gives_her_no_victory_of_another) {
    scene_open(&game, "'terrain': {'size': 60}, 'players': [{'at': [9, 9], 'team': 'a'}, "
                      "{'at': [20, 9], 'team': 'b', 'name': 'bea'}, {'at': [40, 9], 'team': 'c'}], "
                      "'end': [{'outcome': 'won', 'event': 'died', 'who': 'player', 'count': 2}]");
    tally stakes = after_killing(1, 2);
    cr_assert(stakes.standing_count == 3 && stakes.counter_count == 0);
    cr_assert_eq(verdict_of(&game.frame, &stakes).kind, FATE_LOST);
    scene_run(&game, 2 * HISTORY_SECONDS * (int)game.past.tick_rate);
    stakes = after_killing(3, 2);
    cr_assert(!stakes.standings[0].alive && stakes.standings[0].knockouts == 0);
    cr_assert(stakes.standings[1].alive && stakes.standings[1].knockouts == 2);
    verdict end = verdict_of(&game.frame, &stakes);
    cr_assert_eq(end.kind, FATE_LOST);
    cr_assert_str_eq(end.title, "Bea wins!");
}

Test(hud, cuts_a_long_label_between_characters) {
    char name[2 * LABEL_SIZE + 1] = "", label[LABEL_SIZE];
    for (size_t i = 0; i < LABEL_SIZE; i++) memcpy(name + 2 * i, "\xc3\xa9", 3);
    label_of(name, label);
    cr_assert_eq(strlen(label), LABEL_SIZE - 2);
}

static bool is_grass(const chart *land, float x, float z) {
    int column = (int)((x - land->west) / land->side * PICTURE_SIDE);
    int row = (int)((z - land->north) / land->side * PICTURE_SIDE);
    colour paint = land->pixels[row * PICTURE_SIDE + column];
    return paint.green > paint.red + 30 && paint.green > paint.blue + 30;
}

Test(hud, charts_props_where_they_stand_and_leaves_doors_out) {
    scene_open(&game, "'terrain': {'size': [60, 40]}, 'props': ["
                      "{'at': [20, 30], 'size': [4, 2, 4], 'name': 'gate', 'door': 'closed'}, "
                      "{'at': [45, 10], 'size': [12, 2, 2], 'yaw': 90}]");
    chart land = chart_make(&game.set);
    cr_assert(!is_grass(&land, 45, 5) && !is_grass(&land, 45, 15) && !is_grass(&land, 30, 45));
    cr_assert(is_grass(&land, 47, 10) && is_grass(&land, 45, 17) && is_grass(&land, 20, 30));
    free(land.pixels);
}
