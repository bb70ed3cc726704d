#include "thinking.h"

#include <criterion/criterion.h>
#include <string.h>

#define SAY(event) "{'action': 'emit', 'event': '" event "'}"
#define LOGGED(name) "'enter': " SAY("in_" name) ", 'exit': " SAY("out_" name)
#define AFTER(seconds, to) "{'when': {'is': 'after', 'seconds': " seconds "}, 'to': '" to "'}"
#define AGED(seconds, to) "{'when': {'is': 'age', 'seconds': " seconds "}, 'to': '" to "'}"

/* The events that a brain raises, each with its tick. */
static const char *story(const char *brain, int ticks) {
    sim_world *world =
        world_of(formatted("'terrain': {'size': 20}, 'brains': {'b': {%s}}, 'species': {'thinker': "
                           "{'brain': 'b', 'think_rate': 30}},"
                           "'creatures': [{'species': 'thinker', 'at': [5, 5]}]",
                           brain));
    return story_of(world, ticks);
}

Test(brains, leave_from_the_inside_out_and_enter_from_the_outside_in) {
    cr_assert_str_eq(
        story(
            "'states': {"
            "'a': {" LOGGED("a") ", 'transitions': [" AFTER(
                "2", "b") "], 'states': {"
                          "  'x': {" LOGGED("x") ", 'transitions': [" AFTER(
                              "1", "y") "]},"
                                        "  'y': {" LOGGED(
                                            "y") "}}},"
                                                 "'b': {" LOGGED("b") ", 'states': {'z': {" LOGGED(
                                                     "z") "}}}}",
            90),
        "in_a@0 in_x@0 out_x@30 in_y@30 out_y@60 out_a@60 in_b@60 in_z@60");
}

Test(brains, an_outer_rule_does_not_restart_its_target_and_outranks_later_ones) {
    cr_assert_str_eq(
        story("'transitions': [" AGED("1", "b") "," AGED(
                  "2", "a") "],"
                            "'states': {'a': {" LOGGED("a") "}, 'b': {" LOGGED("b") "}}",
              90),
        "in_a@0 out_a@30 in_b@30");
}

Test(brains, an_uninterruptible_state_ends_by_its_own_rules_alone) {
    cr_assert_str_eq(
        story("'transitions': [" AGED(
                  "1", "c") "], 'states': {"
                            "'a': {'uninterruptible': true, 'transitions': [" AFTER(
                                "2", "b") "]},"
                                          "'b': {" LOGGED("b") "}, 'c': {" LOGGED("c") "}}",
              90),
        "in_b@60 out_b@61 in_c@61");
}

Test(brains, a_state_may_restart_itself_and_count_in_a_variable) {
    cr_assert_str_eq(
        story("'variables': {'n': -2}, 'states': {'a': {'enter': {'action': 'add', 'name': 'n'},"
              "  'do': {'action': 'idle', 'seconds': 1}, 'transitions': ["
              "    {'when': ['done', {'is': 'variable', 'name': 'n', 'above': 0}], 'to': 'b'},"
              "    {'when': 'done', 'to': 'a'}]},"
              "'b': {" LOGGED("b") "}}",
              120),
        "in_b@90");
}

Test(brains, chance_comes_at_its_rate) {
    const char *told = story(
        "'states': {'a': {'exit': " SAY("x") ", 'transitions': ["
                                             "{'when': {'is': 'chance', 'rate': 2}, 'to': 'a'}]}}",
        3000);
    int count = 0;
    for (; (told = strchr(told, '@')); told++) count++;
    cr_assert(count > 160 && count < 240, "%d in 100 s", count);
}

static void assert_documented(const char *manual, const sim_word *word) {
    const char *row = strstr(manual, formatted("\n| `%s` |", word->name));
    cr_assert_not_null(row, "%s", word->name);
    for (size_t i = 0; i < SIM_MAX_PARAMETERS && word->parameters[i].name; i++) {
        const char *named = strstr(row, formatted("`%s`", word->parameters[i].name));
        cr_assert(named && named < strchr(row + 1, '\n'), "%s of %s", word->parameters[i].name,
                  word->name);
    }
}

Test(brains, the_manual_lists_every_word_and_parameter) {
    const char *manual = read_file(SOURCE_DIR "/docs/brains.md", NULL);
    for (uint32_t i = 0; sim_condition_at(i); i++) assert_documented(manual, sim_condition_at(i));
    for (uint32_t i = 0; sim_action_at(i); i++) assert_documented(manual, sim_action_at(i));
    manual = strstr(manual, "\n## Measures");
    for (uint32_t i = 0; sim_measure_at(i); i++) assert_documented(manual, sim_measure_at(i));
}
