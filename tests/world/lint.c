#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>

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
    cr_assert_str_eq(findings("'at': [55, 5]"), "creatures.0.at: is in the sea;");
    cr_assert_str_eq(findings("'at': [25, 5]"), "creatures.0.at: is on ground too steep to walk;");
    cr_assert_str_eq(findings("'at': [5, 15]"), "creatures.0.at: is inside a prop or a bridge;");
    cr_assert_str_eq(findings("'at': [5, 0, 5]"), "creatures.0.at: is under ground;");
    cr_assert_str_eq(findings("'at': [5, 5], 'goal': [55, 5]"), "creatures.0.goal: is in the sea;");
    cr_assert_str_eq(findings("'at': [5, 5], 'goal': [35, 5]"),
                     "creatures.0.goal: no route leads there from where it starts;");
}
