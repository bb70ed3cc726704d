#include "../../cli/program.h"
#include "../../support/files.h"
#include "host.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static void assert_fails(const sim_word_def *words, size_t count, const char *brain,
                         const char *message) {
    sim_level *level = NULL;
    sim_error error;
    const char *keys = formatted(PACER("%s") ONE_PACER, brain);
    cr_assert_eq(try_level(words, count, keys, &level, &error), SIM_ERR_INVALID, "%s", message);
    cr_assert_null(level);
    assert_contains(error.message, message);
}

#define REFUSED(which, change, message)                                                            \
    do {                                                                                           \
        sim_word_def words[] = {host_words[PACE], host_words[NEAR]}, *word = &words[which];        \
        sim_parameter_def parameters[] = {words[PACE].parameters[0], words[PACE].parameters[1]};   \
        words[PACE].parameters = parameters;                                                       \
        (void)word;                                                                                \
        change;                                                                                    \
        assert_fails(words, 2, "{'do': 'idle'}", message);                                         \
    } while (0)

Test(host_refusals, a_name_is_plain_and_taken_by_no_other_word) {
    REFUSED(PACE, word->name = "wander", "\"wander\": a built-in action has that name");
    REFUSED(PACE, word->name = "sees", "a built-in condition has");
    REFUSED(NEAR, word->name = "nearness", "a built-in measure has");
    REFUSED(NEAR, word->name = "pace", "\"pace\": it is given twice");
    REFUSED(NEAR, word->name = NULL, "word 1 needs a name");
    REFUSED(NEAR, word->name = "a/b", "word 1 needs a name");
    REFUSED(NEAR, word->name = formatted("%064d", 0), "word 1 needs a name");
}

Test(host_refusals, a_word_is_one_condition_or_one_action_within_the_limits) {
    REFUSED(PACE, word->size = 0, "word 0 lacks its `size`");
    REFUSED(NEAR, word->size = 0, "word 1 lacks its `size`");
    REFUSED(PACE, word->act = NULL, "exactly one of");
    REFUSED(PACE, word->test = words[NEAR].test, "exactly one of");
    REFUSED(NEAR, word->halt = words[PACE].halt, "only an action");
    REFUSED(PACE, word->parameters = NULL, "is NULL");
    REFUSED(PACE, word->parameter_count = 9, "more than 8 parameters");
    REFUSED(PACE, word->state_bytes = 1025, "more than 1024 bytes");
    REFUSED(PACE, word->event_count = 65, "more than 64 events");
    const char *const events[] = {"fine", ""};
    REFUSED(PACE, word->events = events, "event 1 needs a name");
    assert_fails(NULL, 1, "{'do': 'idle'}", "`words` is NULL");
    assert_fails(host_words, 257, "{'do': 'idle'}", "can have 256 words");
}

Test(host_refusals, a_parameter_has_its_own_name_and_a_default_in_its_range) {
    REFUSED(PACE, parameters[1].size = 0, "parameter 1 lacks its `size`");
    REFUSED(PACE, parameters[1].name = NULL, "parameter 1 needs a name");
    REFUSED(PACE, parameters[1].name = "legs", "two parameters named \"legs\"");
    REFUSED(PACE, parameters[1].name = "do", "\"do\" is a key of brains");
    REFUSED(PACE, parameters[1].low = 11, "\"reach\" needs a finite range");
    REFUSED(PACE, parameters[1].high = INFINITY, "\"reach\" needs a finite range");
    REFUSED(PACE, parameters[1].fallback = NAN, "the default of \"reach\" is outside");
}

Test(host_refusals, uses_are_checked_like_those_of_built_in_words) {
    static const char *const cases[][2] = {
        {"{'do': 'pcae'}", "unknown action \"pcae\"; did you mean \"pace\"?"},
        {"{'do': {'is': 'naer'}}", "did you mean \"near\"?"},
        {"{'do': {'action': 'near'}}", "unknown action \"near\""},
        {"{'do': {'action': 'pace', 'raech': 1}}", "did you mean \"reach\"?"},
        {"{'do': {'action': 'pace', 'reach': 11}}", "a number from 0.5 to 10 m, got 11"},
        {"{'do': 'near'}", "\"within\" is missing"},
        {"{'enter': 'pace'}", "\"pace\" takes time"}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        assert_fails(host_words, WORD_COUNT, cases[i][0], cases[i][1]);
}

Test(host_refusals, a_level_keeps_its_own_copy_and_resolves_defaults) {
    char name[] = "pace";
    sim_word_def word = host_words[PACE];
    word.name = name;
    sim_level *level = level_with(&word, 1, PACER("{'do': 'pace'}") ONE_PACER);
    memset(&word, 0, sizeof word);
    name[0] = '\0';
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(level, &info);
    cr_assert_eq(number_at(json_parse(info.resolved), "brains.b.do.reach"), 1.1);
    sim_world *world = world_on(level, 1);
    cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
    sim_world_destroy(world);
    sim_level_destroy(level);
}
