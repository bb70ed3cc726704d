#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <string.h>

static void append(const sim_error *finding, void *user) {
    const char **text = user;
    *text = formatted("%s%s: %s;", *text, finding->json_path, finding->message);
}

/* West to east: a plain, a cliff at x = 20 to 30, a plateau, and the sea from x = 50. */
static const char *findings(const char *creature) {
    const float heights[] = {1, 1, 1, 30, 30, -1, -1, 1, 1, 1, 30, 30, -1, -1};
    const sim_level *level =
        level_on(heights, 7, 2,
                 formatted("'terrain': {'size': [60, 20], 'sea_level': 0}, 'props': [{'shape': "
                           "'box', 'at': [5, 15], 'size': [2, 2, 2]}],"
                           "'creatures': [{'species': 'walker', %s}]",
                           creature));
    const char *text = "";
    uint32_t count = sim_level_lint(level, append, &text);
    cr_assert_eq(count, *text != 0);
    return text;
}

Test(lint, names_what_is_wrong_with_a_place) {
    cr_assert_str_eq(findings("'at': [5, 5], 'goal': [15, 15]"), "");
    cr_assert_str_eq(findings("'at': [55, 5]"), "creatures.0.at: [55, -1, 5] is in the sea;");
    cr_assert_str_eq(findings("'at': [25, 5]"),
                     "creatures.0.at: [25, 15.5, 5] is on ground too steep to walk;");
    cr_assert_str_eq(findings("'at': [5, 15]"), "creatures.0.at: [5, 1, 15] is inside props.0;");
    cr_assert_str_eq(findings("'at': [5, 0, 5]"), "creatures.0.at: [5, 0, 5] is under ground;");
    cr_assert_str_eq(findings("'at': [5, 5], 'goal': [55, 5]"),
                     "creatures.0.goal: [55, -1, 5] is in the sea;");
    cr_assert_str_eq(findings("'at': [5, 5], 'goal': [35, 5]"),
                     "creatures.0.goal: [35, 30, 5] is out of reach: no route leads there;");
    cr_assert_str_eq(findings("'at': [5, 5], 'via': [[9, 9], [35, 5]], 'goal': [15, 5]"),
                     "creatures.0.via.1: [35, 30, 5] is out of reach: no route leads there;");
    cr_assert_str_eq(findings("'area': [1, 1, 15, 9], 'home': [35, 5]"),
                     "creatures.0.home: [35, 30, 5] is out of reach: no route leads there;");
}

/* A wall of some height cuts a yard in two at x = 20. A walker starts to the west of it. */
static const char *in_a_split_yard(double height, const char *keys) {
    const char *text = "";
    sim_level_lint(
        level_of(
            formatted("'terrain': {'size': 40}, 'creatures': [{'species': 'walker', 'at': [5, 5]}],"
                      "'props': [{'name': 'wall', 'shape': 'box', 'at': [20, 20], 'size': [0.4, "
                      "%f, 41]}], %s",
                      height, keys)),
        append, &text);
    return text;
}

#define NOBODY_GETS_THERE "is out of reach: no route leads there from where anyone starts;"

Test(lint, finds_food_that_nobody_can_get_to) {
    cr_assert_str_eq(in_a_split_yard(3, "'food': [{'at': [15, 30]}, {'area': [10, 5, 30, 15]}]"),
                     "");
    cr_assert_str_eq(in_a_split_yard(3, "'food': [{'at': [25, 30]}]"),
                     "food.0.at: [25, 0, 30] " NOBODY_GETS_THERE);
    cr_assert(strstr(in_a_split_yard(3, "'food': [{'area': [22, 5, 38, 15]}]"),
                     "food.0.area: [30, 0, 10] "));
}

Test(lint, finds_waymarkers_and_links_that_nobody_can_use) {
    const char *markers = "'navigation': {'waymarkers': [%s]}";
    cr_assert_str_eq(
        in_a_split_yard(3, formatted(markers, "{'at': [9, 9]}, {'at': [9, 30], 'links': [0]}")),
        "");
    cr_assert_str_eq(in_a_split_yard(3, formatted(markers, "{'at': [20, 9]}")),
                     "navigation.waymarkers.0.at: [20, 0, 9] is inside props.0 (\"wall\");");
    const char *text =
        in_a_split_yard(3, formatted(markers, "{'at': [9, 9], 'links': [1]}, {'at': [30, 9]}"));
    cr_assert(strstr(text, "navigation.waymarkers.1.at: [30, 0, 9] " NOBODY_GETS_THERE), "%s",
              text);
    cr_assert(strstr(text, "navigation.waymarkers.0.links: [19."), "%s", text);
    cr_assert(strstr(text, "link to waymarker 1 goes through props.0 (\"wall\");"), "%s", text);
}

Test(lint, follows_a_jump_only_if_somebody_can_make_it) {
    const char *keys =
        "'species': {'walker': {'jump_height': 1.5, 'speed': 5}}, 'food': [{'at': [30, 30]}],"
        "'navigation': {'waymarkers': [{'at': [18.5, 9], 'jump_to': 1}, {'at': [21.5, 9]}]}";
    cr_assert_str_eq(in_a_split_yard(0.8, keys), "");
    const char *text = in_a_split_yard(4, keys);
    cr_assert(
        strstr(text, "waymarkers.0.jump_to: [18.5, 0, 9] starts a jump that no species can make"));
    cr_assert(strstr(text, "food.0.at"));
}

static const char *of_a_hen(const char *node, const char *species) {
    const char *text = "";
    sim_level_lint(level_of(formatted("'terrain': {'size': 20}, 'brains': {'b': {'do': %s}},"
                                      "'species': {'hen': {'brain': 'b' %s}},"
                                      "'creatures': [{'species': 'hen', 'at': [5, 5]}]",
                                      node, species)),
                   append, &text);
    return formatted("%s", text);
}

Test(lint, names_the_key_without_which_a_word_is_of_no_use) {
    static const struct {
        const char *node, *key, *cure;
    } cases[] = {
        {"'watched'", "senses.sight.range", ", 'senses': {'sight': {'range': 9}}"},
        {"{'is': 'hears', 'what': 'player'}", "senses.hearing.threshold",
         ", 'senses': {'hearing': {'threshold': 1}}"},
        {"{'action': 'track', 'what': 'player'}", "senses.smell.range",
         ", 'senses': {'smell': {'range': 2}}"},
        {"{'sequence': ['allies', 'answer']}", "senses.herd.range",
         ", 'senses': {'herd': {'range': 9}}"},
        {"{'action': 'attack', 'what': 'player'}", "weapon", ", 'weapon': 'beak'"},
        {"{'goals': [{'name': 'g', 'score': 'hunger', 'do': 'idle'}]}", "starves_after",
         ", 'starves_after': 9"},
        {"'eat'", "senses.notices", ", 'senses': {'notices': ['food']}"},
    };
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        const char *text = of_a_hen(cases[i].node, "");
        const char *start = formatted("species.hen.%s: the brain", cases[i].key);
        cr_expect(!strncmp(text, start, strlen(start)), "%s", text);
        cr_expect_eq(strcspn(text, ";") + 1, strlen(text), "%s", text);
        cr_expect_str_eq(of_a_hen(cases[i].node, cases[i].cure), "");
    }
}

Test(lint, a_goal_round_a_corner_of_a_narrow_ledge_is_in_reach_along_it) {
    const sim_level *level = level_of(
        "'terrain': {'size': 30}, 'props': [{'at': [10, 5], 'size': [10, 0.2, 0.1]}, {'at': [15, "
        "10], 'size': [0.1, 0.2, 10]}], 'navigation': {'waymarkers': [{'at': [5, 0.2, 5], 'links': "
        "[1]}, {'at': [15, 0.2, 5], 'links': [2]}, {'at': [15, 0.2, 15], 'links': []}]},"
        "'species': {'walker': {'step': 0.1}}, 'creatures': [{'species': 'walker', 'at': [5, 0.2, "
        "5], 'goal': [15, 0.2, 15]}]");
    cr_assert_eq(sim_level_lint(level, NULL, NULL), 0);
    run_until(world_in(level, 1), "arrived", 300);
}

static const char *of_structures(const char *keys) {
    const float ridge[] = {0, 0, 4, 0, 0, 0, 0, 4, 0, 0};
    const char *text = "";
    sim_level_lint(level_on(ridge, 5, 2,
                            formatted("'terrain': {'size': [40, 10]},"
                                      "'creatures': [{'species': 'walker', 'at': [2, 2]}], %s",
                                      keys)),
                   append, &text);
    return text;
}

Test(lint, finds_a_prop_off_the_map_and_a_bridge_that_is_too_steep_or_buried) {
    cr_expect_str_eq(
        of_structures(
            "'props': [{'at': [5, 8]}], 'bridges': [{'from': [32, 5], 'to': [38, 1, 5]}]"),
        "");
    cr_expect_str_eq(of_structures("'props': [{'at': [50, 5]}]"),
                     "props.0.at: [50, 0, 5] is off the terrain;");
    cr_expect_str_eq(of_structures("'bridges': [{'from': [32, 5], 'to': [34, 9, 5]}]"),
                     "bridges.0.to: [34, 9, 5] makes the deck too steep to walk;");
    cr_expect_str_eq(of_structures("'bridges': [{'from': [10, 5], 'to': [30, 5]}]"),
                     "bridges.0.from: [10, 0, 5] puts the middle of the deck under ground;");
}
