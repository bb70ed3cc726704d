#include "thinking.h"

/* What a node raises, and then "yes" or "no" for how it ends. */
static sim_world *judged(const char *others, const char *node) {
    return thinker_among(
        spelt(others),
        spelt(formatted(
            "'states': {'try': {'do': %s, 'transitions': [{'when': 'done', 'to': 'yes'},"
            "{'when': 'failed', 'to': 'no'}]}, 'yes': {'enter': $yes}, 'no': {'enter': $no}}",
            node)));
}

static void expect_story(const char *node, const char *story) {
    cr_expect_str_eq(story_of(judged("", node), 100), story, "%s", node);
}

Test(trees, a_sequence_stops_at_a_failure_and_a_selector_at_a_success) {
    expect_story("{'sequence': [$p, ~1, $q]}", "p@0 q@30 yes@30");
    expect_story("{'sequence': [$p, ~1, ?a, $q]}", "p@0 no@30");
    expect_story("{'selector': [?a, 'fertile', $p, $q]}", "p@0 yes@0");
    expect_story("{'selector': [?a, 'eat']}", "no@0");
}

Test(trees, decorators_change_how_a_child_ends) {
    expect_story("{'invert': ~1}", "no@30");
    expect_story("{'invert': ?a}", "yes@0");
    expect_story("{'succeeder': {'invert': ~1}}", "yes@30");
    expect_story("{'repeat': {'sequence': [$p, ~1]}, 'times': 3}", "p@0 p@31 p@62 yes@92");
    expect_story("{'repeat': {'sequence': [$p, ?a]}}", "p@0 no@0");
    expect_story(
        "{'until_fail': {'sequence': [{'invert': ?a}, $p, {'action': 'add', 'name': 'a'}]}}",
        "p@0 yes@1");
}

Test(trees, a_parallel_ends_when_enough_have_and_halts_the_rest) {
    expect_story("{'parallel': [~1, ~2, $p]}", "p@0 yes@60");
    expect_story("{'parallel': [~1, ~2, ~3], 'succeed': 2}", "yes@60");
    expect_story("{'parallel': [{'invert': ~1}, {'invert': ~2}, ~3], 'succeed': 2}", "no@60");
    expect_story("{'parallel': [{'states': {'s': {'exit': $left}}}, ~1], 'succeed': 1}",
                 "left@30 yes@30");
    expect_story("{'parallel': ['idle', {'is': 'after', 'seconds': 2, 'not': true}]}", "no@60");
}

Test(trees, a_walk_in_a_parallel_outlasts_the_actions_beside_it) {
    sim_world *alone = judged("", "'go_to_goal'");
    sim_world *beside = judged(
        "",
        "{'parallel': [{'repeat': ~0.1}, 'go_to_goal', {'repeat': 'look_around'}], 'succeed': 1}");
    cr_expect_eq(run_until(beside, "yes", 300).tick, run_until(alone, "yes", 300).tick);
}

Test(trees, a_reactive_list_looks_back_and_another_does_not) {
    static const char *const nodes[][2] = {
        {"{'selector': [{'sequence': [?a, $p]}, ~2]}", "p@10 yes@10"},
        {"{'selector': [{'sequence': [?a, $p]}, ~2], 'reactive': false}", "yes@60"},
        {"{'sequence': [{'invert': ?a}, ~2]}", "no@10"},
        {"{'sequence': [{'invert': ?a}, ~2], 'reactive': false}", "yes@60"},
        {"{'sequence': [~0, {'invert': ?a}, ~2]}", "yes@60"},
        {"{'selector': [?a, {'states': {'s': {'uninterruptible': true, 'do': ~1, 'transitions': "
         "[{'when': 'done', 'to': 't'}]}, 't': {}}}]}",
         "yes@31"},
    };
    for (size_t i = 0; i < SIM_COUNT(nodes); i++) {
        sim_world *world = judged("", nodes[i][0]);
        run_ticks(world, 10);
        set(world, "a", 1);
        cr_expect_str_eq(story_of(world, 90), nodes[i][1], "%s", nodes[i][0]);
    }
}

Test(trees, an_action_with_nothing_to_act_on_does_not_interrupt) {
    expect_story("{'selector': ['eat', 'patrol', {'action': 'attack', 'what': 'player'},"
                 "{'action': 'go_to', 'what': 'food'}, 'search', 'investigate',"
                 "{'action': 'go_to_waymarker', 'tag': 'hiding_place'},"
                 "{'action': 'track', 'what': 'player'}, 'answer', {'sequence': [$p, ~2]}]}",
                 "p@0 yes@60");
}

Test(trees, random_orders_are_even_and_keep_their_guards) {
    const char *told = story_of(thinker(spelt("{'sequence': [$p, $q, $r], 'random': true}")), 600);
    int orders[3][3] = {0};
    for (int round = 0; round < 600; round++) {
        int drawn[3];
        for (int i = 0; i < 3; i++) {
            told = strpbrk(told, "pqr");
            cr_assert_not_null(told);
            drawn[i] = *told++ - 'p';
        }
        cr_assert_eq(1 << drawn[0] | 1 << drawn[1] | 1 << drawn[2], 7);
        orders[drawn[0]][drawn[1]]++;
    }
    for (int i = 0; i < 9; i++)
        if (i / 3 != i % 3) cr_expect(abs(orders[i / 3][i % 3] - 100) < 40);
    sim_world *world = thinker(spelt(
        "{'selector': [$p, {'sequence': [?a, $q, $r], 'random': true}, $s], 'random': true}"));
    run_ticks(world, 600);
    cr_expect(total_of(world, "p") > 240 && total_of(world, "s") > 240);
    cr_expect_eq(total_of(world, "p") + total_of(world, "s"), 600);
    cr_expect_eq(total_of(world, "q") + total_of(world, "r"), 0);
}

Test(trees, a_subtree_ends_with_its_do_and_shares_variables_by_name) {
    const char *others =
        ", 'sub': {'variables': {'b': 5, 'c': 1}, 'enter': $in, 'exit': $out, 'do':"
        "{'sequence': [?c, {'invert': ?b}, ~1, {'action': 'set', 'name': 'b', 'value': 1}]}}";
    cr_expect_str_eq(
        story_of(judged(others, "{'sequence': [{'subtree': 'sub'}, ?b, $p, {'subtree': 'sub'}]}"),
                 60),
        "in@0 out@30 p@30 in@30 out@30 no@30");
}

Test(trees, the_state_is_the_path_of_the_active_names) {
    sim_world *world = thinker(spelt(
        "{'selector': [{'name': 'hunt', 'sequence': [?a, {'name': 'chase', 'action': 'idle'}]},"
        "{'name': 'rest', 'states': {'doze': {'do': {'parallel': [{'name': 'yawn', 'succeeder': "
        "~1},"
        "{'name': 'snore', 'action': 'idle'}]}}}}]}"));
    cr_expect_str_eq(state_after(world, 1), "rest/doze/yawn");
    cr_expect_str_eq(state_after(world, 40), "rest/doze/snore");
    set(world, "a", 1);
    cr_expect_str_eq(state_after(world, 1), "hunt/chase");
}

/* Stands in for go_to_goal and go_home, and tells of their starts and halts. */
static const sim_word *real_goal, *real_home;
static const char *walks = "";

static sim_progress spy_on_goal(sim_mind *mind, const sim_argument *arguments) {
    if (mind->task->stage++ == 0) walks = formatted("%s start_goal", walks);
    return real_goal->act(mind, arguments);
}

static sim_progress spy_on_home(sim_mind *mind, const sim_argument *arguments) {
    if (mind->task->stage++ == 0) walks = formatted("%s start_home", walks);
    return real_home->act(mind, arguments);
}

static void halt_goal(sim_mind *mind, const sim_argument *arguments) {
    (void)arguments;
    walks = formatted("%s halt_goal", walks);
    sim_mind_stand(mind);
}

static void spy_on_walks(const sim_world *world) {
    static const sim_word goal = {"go_to_goal", .act = spy_on_goal, .halt = halt_goal};
    static const sim_word home = {"go_home", .act = spy_on_home};
    walks = "";
    for (const sim_call *call = sim_ai_brain(&world->ai, 0)->calls; call; call = call->next) {
        bool to_goal = !strcmp(call->word->name, goal.name);
        if (!to_goal && strcmp(call->word->name, home.name) != 0) continue;
        *(to_goal ? &real_goal : &real_home) = call->word;
        ((sim_call *)call)->word = to_goal ? &goal : &home;
    }
}

Test(trees, a_walk_that_is_taken_over_is_halted_once_and_first_whatever_holds_it) {
    static const char *const holders[] = {
        "'go_to_goal'",
        "{'invert': 'go_to_goal'}",
        "{'succeeder': 'go_to_goal'}",
        "{'repeat': 'go_to_goal', 'times': 2}",
        "{'until_fail': 'go_to_goal'}",
        "{'cooldown': 'go_to_goal', 'seconds': 0.5}",
        "{'subtree': 'sub'}",
        "{'sequence': ['go_to_goal'], 'random': true}",
        "{'parallel': ['idle', 'go_to_goal']}",
        "{'states': {'s': {'do': 'go_to_goal'}}}",
        "{'fuzzy': [{'name': 'f', 'degree': 1, 'do': 'go_to_goal'}]}",
        "{'goals': [{'name': 'g', 'score': 1, 'do': 'go_to_goal'}]}",
    };
    for (size_t i = 0; i < SIM_COUNT(holders); i++) {
        sim_world *world =
            thinker_among(", 'sub': {'do': 'go_to_goal'}",
                          spelt(formatted("'do': {'selector': [{'sequence': [?a, 'go_home']}, %s]}",
                                          holders[i])));
        spy_on_walks(world);
        run_ticks(world, 90);
        float out = entity_of(world, THINKER).position.x;
        set(world, "a", 1);
        run_ticks(world, 45);
        float back = entity_of(world, THINKER).position.x;
        set(world, "a", 0);
        run_ticks(world, 45);
        cr_expect_str_eq(walks, " start_goal halt_goal start_home start_goal", "%s", holders[i]);
        cr_expect(out > 25 && back < out - 1.5f &&
                      entity_of(world, THINKER).position.x > back + 1.5f,
                  "%s", holders[i]);
        release_worlds();
    }
}

Test(trees, a_cooldown_follows_the_clock_and_not_its_visits) {
    const char *node = spelt("{'selector': [?a, {'cooldown': $p, 'seconds': 2}]}");
    cr_expect_str_eq(story_of(thinker(node), 130), "p@0 p@60 p@120");
    for (int away = 30; away <= 90; away += 60) {
        sim_world *world = thinker(node);
        run_ticks(world, 1);
        set(world, "a", 1);
        cr_expect_str_eq(story_of(world, away), "");
        set(world, "a", 0);
        cr_expect_str_eq(story_of(world, 40), away == 30 ? "p@60" : "p@91");
    }
}

Test(trees, a_child_that_cannot_begin_does_not_use_up_a_cooldown) {
    sim_world *world = thinker(spelt("{'cooldown': {'sequence': [?a, $p]}, 'seconds': 2}"));
    run_ticks(world, 10);
    set(world, "a", 1);
    cr_expect_str_eq(story_of(world, 70), "p@10 p@70");
}
