/* Fuzzy states, goals and measures, and what a witness learns of decisions. */
#include "active_nodes.h"
#include "thinking.h"

#include <math.h>

#define BY(name) "{'measure': 'variable', 'name': '" name "'}"

/* m/s, once it has turned. */
static sim_xz velocity_of(sim_world *world) {
    run_ticks(world, 20);
    sim_vec3 before = entity_of(world, THINKER).position;
    run_ticks(world, 1);
    return sim_xz_scale(sim_xz_between(before, entity_of(world, THINKER).position), 30);
}

static sim_xz heading_to(const sim_world *world, sim_vec3 place) {
    return sim_xz_unit(sim_xz_between(entity_of(world, THINKER).position, place), (sim_xz){0, 0});
}

/* One state walks to the goal, along x, and one runs to a place along z. */
static sim_world *torn(const char *scenery) {
    return world_of(
        formatted("'terrain': {'size': 60}, %s 'brains': {'mind': {'variables': {'a': 0, 'b': 0}, "
                  "'do': {'fuzzy': ["
                  "{'name': 'east', 'degree': " BY(
                      "a") ", 'do': {'action': 'go_to', 'what': 'post'}},"
                           "{'name': 'north', 'degree': " BY(
                               "b") ", 'do': {'action': 'go_to_goal', 'run': true}}]}}},"
                                    "'species': {'post': {'role': 'thing'}, 'thinker': {'brain': "
                                    "'mind', 'think_rate': 30, "
                                    "'speed': 2, 'run_speed': 4,"
                                    "'senses': {'notices': ['post'], 'sight': {'range': 50, "
                                    "'cone': 360, 'rate': 30}}}},"
                                    "'creatures': [{'species': 'thinker', 'at': [20, 20], 'goal': "
                                    "[20, 50]}], 'things': [{'species': 'post', 'at': [50, 20]}]",
                  scenery));
}

Test(fuzzy, velocity_is_the_mean_by_degree) {
    static const float degrees[][2] = {{1, 0},         {0, 0.2f},    {1, 1},
                                       {0.75f, 0.25f}, {0.1f, 0.9f}, {0, 0}};
    for (size_t i = 0; i < SIM_COUNT(degrees); i++) {
        sim_world *world = torn("");
        float a = degrees[i][0], b = degrees[i][1], total = fmaxf(a + b, 1e-9f);
        set(world, "a", a);
        set(world, "b", b);
        sim_xz got = velocity_of(world);
        sim_xz wanted =
            sim_xz_advance(sim_xz_scale(heading_to(world, (sim_vec3){50, 0, 20}), 2 * a / total),
                           heading_to(world, (sim_vec3){20, 0, 50}), 4 * b / total);
        cr_expect_lt(sim_xz_length(sim_xz_advance(got, wanted, -1)), 0.03f,
                     "%zu: %g, %g for %g, %g", i, (double)got.x, (double)got.z, (double)wanted.x,
                     (double)wanted.z);
        cr_expect_str_eq(entity_of(world, THINKER).state, a + b == 0 ? ""
                                                          : a >= b   ? "east"
                                                                     : "north");
    }
}

Test(fuzzy, a_blend_that_is_walled_off_follows_the_strongest_route) {
    sim_world *world = torn("'props': [{'shape': 'box', 'at': [21, 25], 'size': [10, 3, 1]}],");
    set(world, "a", 0.1f);
    set(world, "b", 1);
    run_ticks(world, 400);
    cr_expect_gt(entity_of(world, THINKER).position.z, 40);
    cr_expect_eq(total_of(world, "stuck"), 0);
}

Test(fuzzy, a_state_that_stands_slows_the_rest_without_getting_it_stuck) {
    sim_world *world = thinker("{'fuzzy': [{'name': 'go', 'degree': 0.1, 'do': 'go_to_goal'},"
                               "{'name': 'stay', 'degree': 0.9, 'do': 'idle'}]}");
    cr_expect_float_eq(velocity_of(world).x, 0.2, 0.01);
    cr_expect_str_eq(story_of(world, 600), "");
}

#define RIVALS                                                                                     \
    "{'name': 'p', 'score': " BY("a") ", 'do': 'idle'}, {'name': 'q', 'score': [" BY(              \
        "b") ", 0.5], 'do': 'idle'}"

Test(goals, the_best_score_wins_by_a_margin) {
    sim_world *world = thinker("{'goals': [" RIVALS "]}");
    static const struct {
        float a, b;
        const char *state;
    } steps[] = {{0, 0, ""},     {0.4f, 0.8f, "p"}, {0.4f, 0.98f, "p"}, {0.39f, 1, "q"},
                 {0.6f, 1, "q"}, {0.63f, 1, "p"},   {0, 0.01f, "q"},    {0, 0, ""}};
    for (size_t i = 0; i < SIM_COUNT(steps); i++) {
        set(world, "a", steps[i].a);
        set(world, "b", steps[i].b);
        cr_expect_str_eq(state_after(world, 1), steps[i].state, "step %zu", i);
    }
}

Test(goals, a_rule_pre_empts_scores_and_a_goal_with_nothing_to_act_on_is_passed_over) {
    sim_world *world = thinker(spelt("{'goals': [{'name': 'feed', 'score': 9, 'do': 'eat'}, "
                                     "{'name': 'rest', 'score': 1, 'do': 'idle'},"
                                     "{'name': 'run', 'do': 'idle'}], 'rules': [{'when': ?a, 'to': "
                                     "'run'}, {'when': ?b, 'to': 'feed'}]}"));
    cr_expect_str_eq(state_after(world, 1), "rest");
    set(world, "a", 1);
    set(world, "b", 1);
    cr_expect_str_eq(state_after(world, 1), "run");
    set(world, "a", 0);
    cr_expect_str_eq(state_after(world, 1), "feed");
}

Test(goals, duty_rises_until_the_goal_has_had_its_turn) {
    sim_world *world = thinker(
        spelt("{'stickiness': 0, 'goals': [{'name': 'rest', 'score': 0.51, 'do': 'idle'}, {'name': "
              "'round',"
              "'score': {'measure': 'duty', 'seconds': 2}, 'do': {'sequence': [$began, ~1]}}]}"));
    cr_expect_str_eq(story_of(world, 160), "began@31 began@92 began@153");
}

/* The score of a goal, 10 m from a post, with a of 3 and three quarters of its health. */
static float measured(const char *measure) {
    sim_world *world = world_of(formatted(
        "'terrain': {'size': 40}, 'brains': {'mind': {'variables': {'a': 3}, 'do': {'goals': ["
        "{'name': 'g', 'score': %s, 'do': 'idle'}], 'rules': [{'to': 'g'}]}}},"
        "'species': {'post': {'role': 'thing'}, 'thinker': {'brain': 'mind', 'health': 100,"
        "'senses': {'notices': ['post'], 'sight': {'range': 50, 'cone': 360}}}},"
        "'creatures': [{'species': 'thinker', 'at': [20, 20]}], 'things': [{'species': 'post', "
        "'at': [30, 20]}]",
        measure));
    give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = THINKER, .amount = 25));
    run_ticks(world, 30);
    active_node active[4];
    cr_assert_eq(list_active_nodes(&world->ai, 0, active, 4), 4);
    cr_assert(active[2].node->kind == SIM_NODE_OPTION && active[2].ticks == 30);
    return active[2].weight;
}

Test(measures, are_ranged_weighted_and_multiplied) {
    static const struct {
        const char *measure;
        float value;
    } cases[] = {
        {"'health'", 0.75f},
        {"'hunger'", 0},
        {"{'measure': 'health', 'range': [1, 0], 'weight': 8}", 2},
        {"['health', 'health', 2]", 1.125f},
        {BY("a"), 1},
        {"{'measure': 'variable', 'name': 'a', 'range': [2, 6]}", 0.25f},
        {"{'measure': 'variable', 'name': 'a', 'range': [4, 6]}", 0},
        {"{'measure': 'nearness', 'what': 'post', 'within': 40}", 0.75f},
        {"{'measure': 'nearness', 'what': 'post', 'within': 5}", 0},
        {"{'measure': 'nearness', 'what': 'player'}", 0},
        {"{'measure': 'holds', 'when': {'is': 'measure', 'of': 'health', 'above': 0.7, 'below': "
         "0.8}}",
         1},
        {"{'measure': 'holds', 'when': {'is': 'measure', 'of': 'health', 'above': 0.8}}", 0},
        {"{'measure': 'holds', 'when': {'is': 'measure', 'of': 'health', 'below': 0.7}}", 0},
    };
    for (size_t i = 0; i < SIM_COUNT(cases); i++)
        cr_expect_float_eq(measured(cases[i].measure), cases[i].value, 0.01, "%s",
                           cases[i].measure);
}

/* The decisions of the next tick, with their grounds. */
static const char *decided(sim_world *world) {
    static sim_witness witness;
    witness.id = THINKER;
    world->ai.witness = &witness;
    uint64_t next = witness.decision_count;
    run_ticks(world, 1);
    const char *text = "";
    for (; next < witness.decision_count; next++) {
        const sim_decision *it = &witness.decisions[next % SIM_MAX_DECISIONS];
        text = formatted("%s%s by '%s' to %s:", text, it->kind, it->owner, it->to);
        for (const sim_ground *why = it->grounds; why < it->grounds + it->ground_count; why++) {
            text = formatted("%s %s=%g", text, why->call->word ? why->call->word->name : "number",
                             (double)why->result);
            for (uint32_t i = 0; i < why->readings.count; i++)
                text = formatted("%s(%s %g)", text, why->readings.names[i],
                                 (double)why->readings.values[i]);
        }
        text = formatted("%s; ", text);
    }
    return text;
}

#define EXPECT_DECIDED(world, text)                                                                \
    do {                                                                                           \
        const char *got = decided(world);                                                          \
        cr_expect_str_eq(got, text, "got %s", got);                                                \
    } while (0)

Test(decisions, of_a_machine_have_the_conditions_of_their_rule) {
    sim_world *world = thinker_among(
        "", spelt("'states': {'p': {'transitions': [{'when': ?b, 'to': 'q'}, {'when': [?a, "
                  "'has_goal'], 'push': 'q'}]},"
                  "'q': {'transitions': [{'when': {'is': 'after', 'seconds': 0}, 'pop': true}]}}"));
    EXPECT_DECIDED(world, "start by '' to p:; ");
    set(world, "a", 2);
    EXPECT_DECIDED(world, "push by 'p' to q: variable=1(value 2) has_goal=1; ");
    active_node active[3];
    cr_assert_eq(list_active_nodes(&world->ai, 0, active, 3), 3);
    cr_expect(active[2].suspended && !strcmp(active[2].node->path, "p"));
    EXPECT_DECIDED(world, "pop by 'q' to p: after=1(seconds 0.0333333); ");
}

Test(decisions, of_a_tree_have_all_that_was_asked_on_the_way) {
    sim_world *world = thinker(
        spelt("{'name': 'top', 'selector': ['eat', {'name': 'hunt', 'sequence': [?a, 'idle']},"
              "{'name': 'rest', 'action': 'idle'}]}"));
    EXPECT_DECIDED(world,
                   "start by '' to :; branch by 'top' to top/rest: eat=0 variable=0(value 0); ");
    EXPECT_DECIDED(world, "");
    set(world, "a", 2);
    EXPECT_DECIDED(world, "branch by 'top' to top/hunt/idle[1]: eat=0 variable=1(value 2); ");
}

Test(decisions, of_goals_and_fuzzy_states_have_every_measure) {
    sim_world *world = thinker("{'name': 'top', 'goals': [" RIVALS "]}");
    decided(world);
    set(world, "b", 0.5f);
    EXPECT_DECIDED(
        world, "goal by 'top' to top/q: variable=0(value 0) variable=0.5(value 0.5) number=0.5; ");
    world = thinker("{'name': 'top', 'fuzzy': [{'name': 'p', 'degree': 0.25, 'do': 'idle'}, "
                    "{'name': 'q', 'degree': " BY("a") ", 'do': 'idle'}]}");
    decided(world);
    EXPECT_DECIDED(world, "");
    set(world, "a", 0.5f);
    EXPECT_DECIDED(world, "blend by 'top' to top/q: number=0.25 variable=0.5(value 0.5); ");
}

Test(manual, every_example_of_a_structure_runs) {
    const char *page = strstr(read_file(SOURCE_DIR "/docs/brains.md", NULL), "\n## Nodes");
    const char *end = strstr(page, "\n## Conditions");
    int count = 0;
    for (; (page = strstr(page, "```json\n{")) && page < end; count++) {
        page = strchr(page, '{') + 1;
        sim_world *world =
            thinker_among("", formatted("%.*s", (int)(strstr(page, "}\n```") - page), page));
        run_ticks(world, 30);
    }
    cr_expect_eq(count, 4);
}
