#include "thinking.h"

static sim_world *machine(const char *brain) {
    return thinker_among("", spelt(brain));
}

Test(machines, an_entry_that_sends_it_back_shows_both_transitions_each_time) {
    sim_world *world = machine(
        "'transitions': [{'when': ?b, 'to': 'A'}], 'states': {"
        "'A': {'enter': $in_A, 'exit': $out_A, 'transitions': [{'when': ?a, 'to': 'B'}]},"
        "'B': {'enter': [$in_B, {'action': 'set', 'name': 'a', 'value': 0}], 'exit': $out_B,"
        "      'transitions': [{'when': {'is': 'variable', 'name': 'a', 'below': 1}, 'to': "
        "'A'}]}}");
    cr_expect_str_eq(story_of(world, 5), "in_A@0");
    set(world, "a", 1);
    cr_expect_str_eq(story_of(world, 5), "out_A@5 in_B@5 out_B@6 in_A@6");
    set(world, "a", 1);
    cr_expect_str_eq(story_of(world, 5), "out_A@10 in_B@10 out_B@11 in_A@11");
    set(world, "b", 1);
    cr_expect_str_eq(story_of(world, 5), "");
}

#define ASIDE                                                                                      \
    "'aside': {'enter': [$in, {'action': 'set', 'name': 'a', 'value': 0}], 'exit': $out, 'do': "   \
    "~3,"                                                                                          \
    "'transitions': [{'when': 'done', 'pop': true}]}"

Test(machines, a_pop_resumes_timers_and_progress_where_they_were) {
    sim_world *world = machine(
        "'transitions': [{'when': ?a, 'push': 'aside'}], 'states': {"
        "'work': {'enter': $begin, 'exit': $end, 'transitions': [{'when': {'is': 'after', "
        "'seconds': 2.5}, 'to': 'rest'}],"
        "  'states': {'step': {'do': {'sequence': [$p, ~2, $q, 'idle']}}}}, 'rest': {}," ASIDE "}");
    cr_expect_str_eq(story_of(world, 20), "begin@0 p@0");
    set(world, "a", 1);
    cr_expect_str_eq(story_of(world, 200), "in@20 out@110 q@150 end@165");
}

Test(machines, a_pop_resumes_a_walk_to_the_same_place) {
    const char *brain = "'transitions': [{'when': ?a, 'push': 'aside'}], 'states': {"
                        "'walk': {'do': {'sequence': [{'action': 'wander', 'distance': 12}, "
                        "$there, 'idle']}}," ASIDE "}";
    sim_world *straight = machine(brain), *interrupted = machine(brain);
    run_ticks(interrupted, 30);
    set(interrupted, "a", 1);
    sim_vec3 stopped = entity_of(interrupted, THINKER).position;
    cr_expect_lt(sim_vec3_distance(run_until(interrupted, "out", 100).position, stopped), 0.1f);
    sim_event late = run_until(interrupted, "there", 400),
              early = run_until(straight, "there", 400);
    cr_expect_lt(sim_vec3_distance(late.position, early.position), 0.1f);
    cr_expect_leq(llabs((long long)(late.tick - early.tick) - 90), 1);
}

Test(machines, the_stack_is_bounded_and_unwinds_in_order) {
    const char *states =
        "'states': {"
        "'w': {'exit': $w, 'transitions': [{'pop': true}, {'push': 'x'}]},"
        "'x': {'exit': $x, 'transitions': [{'push': 'y'}]},"
        "'y': {'exit': $y, 'transitions': [{'push': 'z'}]}, 'z': {'exit': $z}, 'off': {}},"
        "'transitions': [{'when': ?a, 'to': 'off'}]";
    sim_world *deep = machine(states), *shallow = machine(formatted("'stack': 2, %s", states));
    cr_expect_str_eq(state_after(deep, 10), "z");
    cr_expect_str_eq(state_after(shallow, 10), "y");
    set(deep, "a", 1);
    cr_expect_str_eq(story_of(deep, 5), "z@10 y@10 x@10 w@10");
}

Test(machines, a_pushed_state_may_hand_on_to_one_that_pops) {
    sim_world *world =
        machine("'states': {'w': {'enter': $in_w, 'exit': $out_w, 'transitions': [{'when': {'is': "
                "'age', 'seconds': 0.1, 'not': true}, 'push': 'x'}]},"
                "'x': {'exit': $x, 'do': ~1, 'transitions': [{'when': 'done', 'to': 'y'}]},"
                "'y': {'exit': $y, 'transitions': [{'pop': true}]}}");
    cr_expect_str_eq(story_of(world, 40), "in_w@0 x@30 y@31");
    cr_expect_str_eq(entity_of(world, THINKER).state, "w");
}

Test(machines, one_in_a_tree_ends_in_success_or_failure) {
    const char *node =
        "{'selector': [{'sequence': [{'exit': $left, 'states': {'s': {'do': ~1, 'transitions': ["
        "{'when': ['done', ?a], 'end': 'success'}, {'when': 'done', 'end': 'failure'}]}}}, $yes]}, "
        "$no]}";
    sim_world *world = thinker(spelt(node));
    cr_expect_str_eq(story_of(world, 40), "left@30 no@30");
    set(world, "a", 1);
    cr_expect_str_eq(story_of(world, 40), "left@61 yes@61");
}

Test(machines, outer_rules_reach_through_a_tree_unless_a_state_in_it_is_uninterruptible) {
    for (int firm = 0; firm < 2; firm++) {
        sim_world *world = machine(formatted(
            "'transitions': [{'when': {'is': 'age', 'seconds': 1}, 'to': 'off'}], 'states': {"
            "'on': {'exit': $outer, 'do': {'succeeder': {'states': {'s': {'uninterruptible': %s, "
            "'exit': $inner,"
            "'do': ~2, 'transitions': [{'when': 'done', 'end': 'success'}]}}}}}, 'off': {}}",
            firm ? "true" : "false"));
        cr_expect_str_eq(story_of(world, 90), firm ? "inner@60 outer@60" : "inner@30 outer@30");
    }
}
