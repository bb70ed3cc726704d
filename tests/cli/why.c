/* What `why` tells of a creature that is there. */
#include "../support/worlds.h"
#include "whys.h"
#include "world/world.h"

#include <string.h>

Test(why, an_events_own_tick_gives_the_rule_that_raised_it) {
    record_as("t", henyard);
    int tick = tick_of("panicked");
    const cJSON *why = why_json("Ada", tick);
    cr_assert_str_eq(string_at(why, "state"), "run");
    const cJSON *decision = json_at(why, "decisions.0");
    cr_assert_eq(number_at(decision, "tick"), tick);
    cr_assert_str_eq(string_at(decision, "from"), "rest");
    cr_assert_str_eq(string_at(decision, "grounds.0.word"), "sees");
    cr_assert_eq(number_at(decision, "grounds.0.parameters.within"), 25);
    cr_assert_str_eq(string_at(decision, "grounds.0.parameters.what.0"), "player");
    cr_assert_float_eq(number_at(decision, "grounds.0.values.distance"), 12.5, 0.5);
    cr_assert(cJSON_IsTrue(json_at(decision, "grounds.1.not")));
    cr_assert_eq(number_at(why, "variables.frights"), 1);
    cr_assert(cJSON_IsTrue(json_at(why, "memories.0.in_sight")));

    const char *text = why_text("2", tick);
    assert_contains(text, "It went from rest to run in this tick, by a rule of rest:\n"
                          "    sees (player, within 25 m) held");
    assert_contains(text, "it raised \"panicked\"");
    cr_assert_str_eq(string_at(why_json("hen", tick - 1), "state"), "rest");
}

Test(why, the_way_into_an_outer_state_outlasts_many_later_decisions) {
    record_as(
        "t", "'ticks': 200, 'brains': {'b': {'states': {"
             "  'calm': {'transitions': [{'when': {'is': 'age', 'seconds': 0.5}, 'to': 'fuss'}]},"
             "  'fuss': {'states': {'tick': {'transitions': [{'when': 'done', 'to': 'tock'}]},"
             "                      'tock': {'transitions': [{'when': 'done', 'to': 'tick'}]}}}}}},"
             "'species': {'hen': {'brain': 'b'}}, 'creatures': [{'species': 'hen', 'at': [9, 9]}]");
    const cJSON *why = why_json("1", 199);
    cr_assert(cJSON_IsTrue(json_at(why, "decisions.0.stands")));
    cr_assert(cJSON_IsFalse(json_at(why, "decisions.1.stands")));
    cr_assert_str_eq(string_at(why, "decisions.8.from"), "calm");
    assert_contains(why_text("1", 199), "(brain b)\n  It went from calm to fuss/tick at tick ");
}

Test(why, goals_are_told_with_their_scores) {
    record_as("t",
              "'ticks': 9, 'brains': {'b': {'do': {'goals': ["
              "  {'name': 'laze', 'score': 0.2, 'do': 'idle'},"
              "  {'name': 'feed', 'do': 'idle', 'score': [{'measure': 'hunger', 'weight': 0.5},"
              "    {'measure': 'holds', 'when': {'is': 'hurt', 'not': true}}]}]}}},"
              "'species': {'hen': {'brain': 'b', 'starves_after': 100}},"
              "'creatures': [{'species': 'hen', 'at': [9, 9], 'hunger': 0.8}]");
    const char *text = why_text("1", 8);
    assert_contains(text, "for laze, the number 0.2\n");
    assert_contains(text, "for feed, hunger (weight 0.5) came to 0.40: hunger 0.8\n");
    assert_contains(text, "for feed, holds (when not hurt (1 s)) came to 1.00");
}

Test(why, what_joins_a_blend_or_a_parallel_is_not_said_to_replace_anything) {
    record_as(
        "t", "'ticks': 30, 'brains': {'b': {'do': {'parallel': [{'fuzzy': ["
             "  {'name': 'laze', 'degree': 1, 'do': 'idle'}, {'name': 'yawn', 'do': 'idle',"
             "   'degree': {'measure': 'holds', 'when': {'is': 'age', 'seconds': 0.3}}}]},"
             "  {'sequence': [{'action': 'idle', 'seconds': 0.6},"
             "                {'name': 'snore', 'action': 'idle'}]}]}}},"
             "'species': {'hen': {'brain': 'b'}}, 'creatures': [{'species': 'hen', 'at': [9, 9]}]");
    const char *text = why_text("1", 29);
    assert_contains(text, "It changed its blend and kept laze at tick ");
    assert_contains(text, "It began snore at tick ");
}

Test(why, a_memory_has_its_age_and_a_route_its_goal) {
    record_as("t", henyard);
    const cJSON *earlier = why_json("Ada", 104), *later = why_json("Ada", 119);
    cr_assert_str_eq(string_at(later, "memories.0.sense"), "sight");
    cr_assert_float_eq(number_at(later, "memories.0.age") - number_at(earlier, "memories.0.age"),
                       0.5, 1e-4);
    cr_assert_lt(number_at(later, "memories.0.strength"),
                 number_at(earlier, "memories.0.strength"));
    cr_assert_str_eq(string_at(later, "route.status"), "walking");
    cr_assert_lt(number_at(later, "route.to.2"), 12);
    assert_contains(why_text("Ada", 119), "It is running to [");
}

Test(why, each_miss_has_its_reason) {
    const struct {
        const char *props, *sentry, *told;
    } cases[] = {
        {"", "'yaw': 0", "Saw player 1, 20.0 m south: by the head"},
        {"", "'yaw': 180", "outside the cone, 1"},
        {"{'at': [5, 5]}, {'at': [20, 20], 'size': [4, 3, 1]}", "'yaw': 0", "blocked by prop 1\n"},
        {"{'name': 'shed', 'at': [20, 20], 'size': [4, 3, 1]}", "'yaw': 0", "the prop \"shed\""},
        {"{'name': 'gate', 'door': 'closed', 'at': [20, 20], 'size': [4, 3, 1]}", "'yaw': 0",
         "blocked by the door \"gate\""},
    };
    for (size_t i = 0; i < SIM_COUNT(cases); i++) {
        record_as("t", formatted("'ticks': 20, 'props': [%s], 'players': [{'at': [20, 25]}],"
                                 "'creatures': [{'species': 'sentry', 'at': [20, 5], %s}]",
                                 cases[i].props, cases[i].sentry));
        assert_contains(why_text("sentry", 19), cases[i].told);
    }
}

Test(why, the_shipped_controls_of_the_senses_are_explained) {
    const char *const cases[][2] = {
        {"behind-ridge", "blocked by the ground"},
        {"shot-by-waterfall", "the loudest is waterfall"},
        {"shot-from-behind", "Heard player 1"},
        {"sight-fairness", "it sees only those who could see it"},
    };
    for (size_t i = 0; i < SIM_COUNT(cases); i++) {
        const char *path = formatted(SOURCE_DIR "/scenarios/senses/%s.json", cases[i][0]);
        cr_assert_eq(ISLESIM("run", path, "--threads", "1", "--trace", "t").status, 0);
        assert_contains(why_text("2", 29), cases[i][1]);
    }
}

Test(why, an_obstacle_is_named_by_its_id) {
    sim_world *world = world_of("'terrain': {'size': 40}, 'players': [{'at': [20, 25]}],"
                                "'creatures': [{'species': 'sentry', 'at': [20, 5]}]");
    sim_recorder_def recording;
    sim_recorder_def_init(&recording, sizeof recording);
    recording.path = scratch_path("t");
    sim_recorder *recorder = NULL;
    cr_assert_eq(sim_recorder_open(&recording, world, &recorder, NULL), SIM_OK);
    give(world,
         COMMAND(.kind = SIM_COMMAND_OBSTACLE, .position = {20, 0, 20}, .extent = {4, 3, 1}));
    run_ticks(world, 20);
    cr_assert_eq(sim_recorder_close(recorder, NULL), SIM_OK);
    assert_contains(why_text("2", 19), "blocked by obstacle 3\n");
}

Test(why, a_missed_player_is_told_however_much_food_is_nearer) {
    record_as("t", "'ticks': 20, 'players': [{'at': [38, 38]}],"
                   "'species': {'owl': {'senses': {'sight': {'range': 1},"
                   "                               'notices': ['player', 'food']}}},"
                   "'food': [{'count': 60, 'area': [8, 8, 20, 20]}],"
                   "'creatures': [{'species': 'owl', 'at': [2, 2]}]");
    assert_contains(why_text("owl", 19),
                    "Missed player 1, 50.9 m south-east: out of range, at 50.");
    cr_assert_gt(number_at(why_json("owl", 19), "senses.sight.left_out"), 0);
}

Test(why, watching_changes_no_hash) {
    static sim_witness witness;
    uint64_t decisions = 0;
    for (const char *const *name = shipped_scenarios(); *name; name++) {
        if (!strchr(*name, '/') && !strstr(*name, "skirmish")) continue; /* the large ones */
        if (strstr(*name, "-control")) continue;
        sim_level *level = shipped_level(*name, NULL);
        sim_world *plain = world_in(level, 1), *watched = world_in(level, 1);
        watched->ai.witness = &witness;
        for (uint32_t tick = 0; tick < 120 && !sim_world_outcome(plain); tick++) {
            size_t count = 0;
            const sim_id *ids = sim_world_ids(watched, &count);
            witness.id = count ? ids[(count - 1) - tick / 15 % count] : 0;
            cr_assert_eq(sim_world_step(plain, NULL), SIM_OK);
            cr_assert_eq(sim_world_step(watched, NULL), SIM_OK);
            cr_assert_eq(sim_world_hash(plain), sim_world_hash(watched), "%s at %u", *name, tick);
        }
        decisions = witness.decision_count;
        release_worlds();
    }
    cr_assert(decisions > 0 && witness.senses[SIM_SENSE_SIGHT].used);
}

typedef struct budget {
    int left, live;
} budget;

static void *allocate_within(size_t bytes, void *user) {
    budget *allowed = user;
    if (allowed->left-- == 0) return NULL;
    allowed->live++;
    return malloc(bytes);
}

static void release_within(void *memory, void *user) {
    ((budget *)user)->live--;
    free(memory);
}

Test(why, the_call_gives_what_the_command_prints_or_runs_out_of_memory_cleanly) {
    record_as("t", henyard);
    budget allowed = {.left = -1};
    sim_trace_def trace;
    sim_trace_def_init(&trace, sizeof trace, scratch_path("t"));
    trace.threads.count = 1;
    trace.allocator = (sim_allocator){allocate_within, release_within, &allowed};
    sim_why_def def;
    sim_why_def_init(&def, sizeof def, &trace);
    sim_explanation *explanation = NULL;
    cr_assert_eq(sim_why(&def, &explanation, NULL), SIM_ERR_INVALID);
    def.name = "Ada";
    def.tick = 100;
    cr_assert_eq(sim_why(&def, &explanation, NULL), SIM_OK);
    cr_assert(explanation->simulated);
    cr_assert_str_eq(explanation->text, why_text("Ada", 100));
    cr_assert(cJSON_Compare(json_parse(explanation->json), why_json("Ada", 100), true));
    sim_explanation_destroy(explanation);

    int needed = -1 - allowed.left;
    for (int spared = 1; spared < needed; spared += 1 + spared / 4) {
        allowed.left = needed - spared;
        cr_assert_eq(sim_why(&def, &explanation, NULL), SIM_ERR_MEMORY, "%d short", spared);
        cr_assert_null(explanation);
        cr_assert_eq(allowed.live, 0);
    }
}
