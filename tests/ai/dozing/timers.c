/* A far brain that passes over thoughts does all that it would have done, on the same ticks. */
#include "../../support/cases.h"
#include "../thinking.h"

TestSuite(far_timers, .fini = release_worlds);

static sim_world *thinkers(const char *detail, const char *brain) {
    return world_of(formatted(
        "'detail': '%s', 'terrain': {'size': 16},"
        "'brains': {'mind': {'variables': {'a': 0}, %s}},"
        "'species': {'thinker': {'brain': 'mind', 'think_rate': 6, 'starves_after': 19}},"
        "'creatures': [{'species': 'thinker', 'at': [4, 4]}, {'species': 'thinker', 'at': [9, 9]}]",
        detail, brain));
}

static double seconds(sim_random *random) {
    return 0.1 * (1 + sim_random_below(random, 40));
}

static const char *condition(sim_random *random) {
    double time = seconds(random);
    const char *not = sim_random_below(random, 4) ? "false" : "true";
    switch (sim_random_below(random, 7)) {
    case 0: return formatted("{'is': 'age', 'seconds': %g, 'not': %s}", 4 * time, not );
    case 1: return formatted("{'is': 'hunger', 'above': %g, 'not': %s}", time / 4.1, not );
    case 2: return formatted("{'is': 'chance', 'rate': %g}", time / 8);
    case 3: return formatted("{'is': 'variable', 'name': 'a', 'above': %g, 'not': %s}", time, not );
    case 4: return formatted("{'is': 'hurt', 'seconds': %g, 'not': %s}", time, not );
    default: return formatted("{'is': 'after', 'seconds': %g, 'not': %s}", time, not );
    }
}

static const char *mark(sim_random *random) {
    return formatted("{'action': 'emit', 'event': 'e%u'}", sim_random_below(random, 8));
}

static const char *node(sim_random *random, int depth);

static const char *states(sim_random *random, int depth) {
    const char *text = "'initial': 's0', 'states': {";
    for (uint32_t i = 0; i < 3; i++) {
        const char *enter = mark(random), *does = node(random, depth), *when = condition(random);
        const char *also = sim_random_below(random, 2) ? "'done'" : condition(random);
        text = formatted("%s%s's%u': {'enter': %s, 'do': %s, 'transitions': ["
                         "{'when': %s, 'to': 's%u'}, {'when': %s, 'to': 's%u'}]}",
                         text, i ? "," : "", i, enter, does, when, (i + 1) % 3, also, (i + 2) % 3);
    }
    return formatted("%s}", text);
}

static const char *node(sim_random *random, int depth) {
    double time = seconds(random);
    const char *said = mark(random);
    if (depth == 0) {
        const char *wait = formatted("{'action': 'idle', 'seconds': %g}", time);
        if (sim_random_below(random, 3) == 0) return wait;
        return formatted("{'sequence': [%s, %s, {'action': 'add', 'name': 'a'}]}", said, wait);
    }
    const char *a = node(random, depth - 1);
    const char *b = node(random, (int)sim_random_below(random, (uint32_t)depth));
    const char *when = condition(random);
    switch (sim_random_below(random, 8)) {
    case 0: return formatted("{'selector': [{'sequence': [%s, %s]}, %s]}", when, a, b);
    case 1: return formatted("{'selector': [{'cooldown': %s, 'seconds': %g}, %s]}", a, time, b);
    case 2: return formatted("{'parallel': [%s, %s, %s]}", when, a, b);
    case 3: return formatted("{'repeat': {'sequence': [%s, %s]}}", a, b);
    case 4: return formatted("{%s}", states(random, depth - 1));
    case 5:
        return formatted(
            "{'goals': [{'name': 'x', 'score': {'measure': 'holds', 'when': %s}, 'do': %s},"
            "{'name': 'y', 'score': 0.5, 'do': %s}]}",
            when, a, b);
    case 6:
        return formatted(
            "{'fuzzy': [{'name': 'x', 'degree': {'measure': 'holds', 'when': %s}, 'do': %s},"
            "{'name': 'y', 'degree': 0.5, 'do': %s}]}",
            when, a, b);
    default: return formatted("{'sequence': [%s, %s], 'random': true}", a, b);
    }
}

/* Counts the thoughts of the first thinker. */
static const char *life_story(sim_world *world, int *thoughts) {
    const char *text = "";
    for (int tick = 0; tick < 600; tick++) {
        if (tick == 200) give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = 1, .amount = 1));
        if (tick == 333) set(world, "a", 0);
        *thoughts += alive(world, "thinker") > 0 && world->ai.schedule[0].think <= (uint32_t)tick;
        const char *events = story_of(world, 1);
        if (*events) text = formatted("%s %s", text, events);
    }
    return text;
}

Test(far_timers, random_brains_raise_the_same_events_on_the_same_ticks_with_fewer_thoughts) {
    int near_thoughts = 0, far_thoughts = 0;
    for (int trial = 0; trial < test_cases() / 20 + 1; trial++) {
        sim_random random = {(uint64_t)trial};
        const char *brain = trial % 2 ? states(&random, trial / 2 % 3)
                                      : formatted("'do': %s", node(&random, 1 + trial / 2 % 3));
        const char *expected = life_story(thinkers("full", brain), &near_thoughts);
        cr_assert_not_null(strstr(expected, "starved"));
        cr_assert_str_eq(life_story(thinkers("auto", brain), &far_thoughts), expected, "%s", brain);
        release_worlds();
    }
    cr_assert_lt(far_thoughts, near_thoughts * 2 / 3);
}

Test(far_timers, one_that_waits_takes_no_thought_until_its_wait_ends) {
    int thoughts = 0;
    life_story(thinkers("auto", "'do': {'action': 'idle', 'seconds': 100}"), &thoughts);
    cr_assert_eq(thoughts, 3); /* its first, and one for each command */
}
