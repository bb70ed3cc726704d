/* What each request does, and what a bad line gets. */
#include "talk.h"

#include <string.h>

#define STEP(ticks) "{'command': 'step', 'ticks': " #ticks "}\n"

static bool has_event(const cJSON *step, const char *name, double id, double target) {
    const cJSON *event;
    cJSON_ArrayForEach (event, json_at(step, "events"))
        if (strcmp(string_at(event, "event"), name) == 0 && number_at(event, "id") == id &&
            number_at(event, "target") == target)
            return true;
    return false;
}

Test(requests, a_player_moves_as_the_same_script_moves_her) {
    write_arena("");
    const cJSON *answers = ASK("{'command': 'look', 'yaw': 397.3, 'pitch': -4.1}\n"
                               "{'command': 'move', 'id': 1, 'right': 0.3, 'forward': 1}\n"
                               "{'command': 'fire', 'id': 'hunter'}\n" STEP(40));
    const char *script = with_quotes(
        "players.0.script=[{'yaw': 397.3, 'pitch': -4.1, 'move': [0.3, 1], 'fire': true}]");
    const cJSON *scripted = answers_to(STEP(40), WORDS(CONTROL, "--set", script));
    cr_assert_str_eq(string_at(answers, "3.hash"), string_at(scripted, "0.hash"));
    cr_assert_str_neq(string_at(answers, "3.hash"), string_at(ASK(STEP(40)), "0.hash"));
    cr_assert(has_event(json_at(answers, "3"), "fired", 1, 0));
}

Test(requests, queries_change_nothing_and_the_summary_is_that_of_a_plain_run) {
    write_arena("");
    program_result result =
        tell("{'command': 'step'}\n{'command': 'observe'}\n{'command': 'entities'}\n"
             "{'command': 'snapshot'}\n" STEP(1000) STEP(1) "{'command': 'quit'}\n" STEP(1),
             WORDS(CONTROL, "--json"));
    const cJSON *lines = json_lines(result.out);
    cr_assert_eq(cJSON_GetArraySize(lines), 8);
    assert_only_baked(result);
    cr_assert_eq(number_at(lines, "0.tick"), 1);
    cr_assert(cJSON_IsNull(json_at(lines, "0.outcome")));
    cr_assert_eq(number_at(lines, "4.tick"), 300);
    cr_assert_str_eq(string_at(lines, "5.outcome"), "timeout");
    cr_assert_null(json_at(lines, "5.events.0"));
    const cJSON *plain = json_output(ISLESIM("run", "s.json", "--json", "--threads=1"), 0);
    cr_assert(cJSON_Compare(json_at(lines, "7"), plain, true));
}

Test(requests, a_gait_is_recorded_and_replayed) {
    write_arena("");
    tell("{'command': 'move', 'forward': 1, 'gait': 'run'}\n" STEP(10),
         WORDS(CONTROL, "--trace=t.jsonl"));
    cr_assert_not_null(
        strstr(read_file(scratch_path("t.jsonl"), NULL), "\"forward\":1,\"gait\":\"run\"}"));
    cr_assert_eq(ISLESIM("replay", "t.jsonl", "--threads=1").status, 0);
}

Test(requests, the_crosshair_follows_her_look_and_needs_a_camera) {
    write_arena(", 'camera': {'mode': 'first'}");
    const cJSON *answers = ASK("{'command': 'look', 'yaw': 90, 'pitch': -45}\n"
                               "{'command': 'crosshair'}\n");
    cr_assert_float_eq(number_at(answers, "1.aim.0") - number_at(answers, "1.eye.0"), 1.6, 0.01);
    cr_assert_float_eq(number_at(answers, "1.aim.1"), 0, 0.01);
    write_arena("");
    cr_assert_not_null(
        strstr(tell("{'command': 'crosshair'}\n", WORDS(CONTROL)).out, "the scenario has no"));
}

Test(requests, observe_tells_only_what_she_senses) {
    write_arena("");
    const cJSON *answers = ASK(STEP(10) "{'command': 'observe'}\n"
                                        "{'command': 'sound', 'at': [10, 12], 'loudness': 500}\n" //
                               STEP(1) "{'command': 'observe'}\n{'command': 'observe', 'id': 4}\n");
    cr_assert_str_eq(string_at(answers, "1.self.name"), "hunter");
    cr_assert_eq(number_at(answers, "1.tick"), 10);
    bool sees_guard = false, hears = false;
    const cJSON *percept;
    cJSON_ArrayForEach (percept, json_at(answers, "4.percepts")) {
        double id = number_at(percept, "id"), z = number_at(percept, "at.2");
        cr_assert(id != 3 && id != 5, "the fruit and the runner are behind her");
        cr_assert(cJSON_IsFalse(json_at(percept, "burning")));
        sees_guard |= id == 4 && z == 30 && cJSON_IsTrue(json_at(percept, "in_sight"));
        hears |= id == 0 && z > 11 && z < 13 &&
                 !strcmp(json_at(percept, "sense")->valuestring, "hearing");
    }
    cr_assert(sees_guard && hears);
    cr_assert_str_eq(string_at(answers, "5.self.name"), "guard");
}

Test(requests, things_are_spawned_damaged_and_removed) {
    write_arena("");
    const cJSON *answers =
        ASK("{'command': 'spawn', 'species': 'pet', 'at': [30, 31], 'yaw': 90}\n"
            "{'command': 'damage', 'id': 8, 'amount': 25.5, 'by': 'hunter'}\n"
            "{'command': 'variable', 'id': 8, 'name': 'mood', 'value': -0.25}\n"
            "{'command': 'remove', 'id': 'guard'}\n"
            "{'command': 'entities'}\n{'command': 'variables', 'id': 8}\n" STEP(1));
    cr_assert_eq(number_at(answers, "0.id"), 8);
    const cJSON *entities = json_at(answers, "4.entities");
    const double ids[] = {1, 2, 3, 5, 6, 7, 8};
    cr_assert_eq(cJSON_GetArraySize(entities), 7);
    for (int i = 0; i < 7; i++) cr_assert_eq(number_at(entities, formatted("%d.id", i)), ids[i]);
    cr_assert_eq(number_at(entities, "6.at.2"), 31);
    cr_assert_eq(number_at(entities, "6.yaw"), 90);
    cr_assert_eq(number_at(entities, "6.health"), 74.5);
    cr_assert_eq(number_at(answers, "5.variables.mood"), -0.25);
    cr_assert(has_event(json_at(answers, "6"), "hit", 1, 8));
}

Test(requests, an_obstacle_holds_her_back_until_it_is_removed_and_the_trace_replays) {
    write_arena("");
    const cJSON *answers =
        answers_to("{'command': 'obstacle', 'at': [10, 23], 'size': [1, 3, 8.5], 'yaw': 90}\n"
                   "{'command': 'move', 'forward': 1}\n" STEP(60)                     //
                   "{'command': 'entity'}\n{'command': 'remove', 'id': 8}\n" STEP(30) //
                   "{'command': 'entity'}\n",
                   WORDS(CONTROL, "--trace", "t.jsonl"));
    cr_assert_eq(number_at(answers, "0.id"), 8);
    cr_assert_lt(number_at(answers, "3.entity.at.2"), 22.5);
    cr_assert_gt(number_at(answers, "6.entity.at.2"), 23.5);
    assert_contains(read_file(scratch_path("t.jsonl"), NULL), "\"size\":[1,3,8.5]");
    const cJSON *replayed = json_output(ISLESIM("replay", "t.jsonl", "--json"), 0);
    cr_assert_str_eq(string_at(replayed, "hash"), string_at(answers, "5.hash"));
}

Test(requests, a_goal_changes_the_path_and_a_hosted_body_stays_where_it_is_put) {
    write_arena("");
    const cJSON *answers =
        ASK("{'command': 'goal', 'id': 'runner', 'at': [25, 12]}\n"
            "{'command': 'place', 'id': 'ghost', 'at': [40, 3, 41], 'yaw': -45}\n"
            "{'command': 'place', 'id': 'ghost', 'at': [40, 3, 42]}\n" //
            STEP(15) "{'command': 'path', 'id': 'runner'}\n{'command': 'entity', 'id': 2}\n"
                     "{'command': 'spawn', 'species': 'pet', 'at': [10, 30], 'driver': 'host'}\n"
                     "{'command': 'place', 'id': 8, 'at': [1, 1]}\n");
    int last = cJSON_GetArraySize(json_at(answers, "4.path")) - 1;
    cr_assert_eq(number_at(answers, formatted("4.path.%d.0", last)), 25);
    cr_assert_eq(number_at(answers, formatted("4.path.%d.2", last)), 12);
    cr_assert_eq(number_at(answers, "5.entity.at.1"), 3);
    cr_assert_eq(number_at(answers, "5.entity.at.2"), 42);
    cr_assert_eq(number_at(answers, "5.entity.yaw"), -45);
}

Test(requests, a_bad_line_gets_one_error_and_changes_nothing) {
    const char *const cases[][2] = {
        {"hello", "column 1: not valid JSON"},
        {"{'command': 'step'} x", "column 21: not valid JSON"},
        {"{'command': 'st\xff'}", "not valid UTF-8"},
        {"[1]", "expected an object"},
        {"{}", "'command' is missing"},
        {"{'command': 3}", "command: expected a string, got 3"},
        {"{'command': 'setp'}", "did you mean 'step'?"},
        {"{'command': 'xyzzy'}", "reset, quit"},
        {"{'command': 'move', 'foward': 1}", "did you mean 'forward'?"},
        {"{'command': 'move', 'forward': 2}", "forward: expected -1 to 1, got 2"},
        {"{'command': 'step', 'ticks': 1.5}", "ticks: expected a whole number"},
        {"{'command': 'step', 'ticks': 1, 'ticks': 2}", "'ticks' is repeated"},
        {"{'command': 'look', 'yaw': 10, 'pitch': 91}", "pitch: expected -90 to 90"},
        {"{'command': 'fire', 'id': 'guard'}", "not a player"},
        {"{'command': 'fire', 'id': 'huntre'}", "did you mean 'hunter'?"},
        {"{'command': 'obstacle', 'at': [5, 5], 'size': [1, 1]}", "size: expected [width,"},
        {"{'command': 'obstacle', 'at': [5, 5], 'size': [1, 0, 1]}", "size: expected 0.01 to"},
        {"{'command': 'obstacle', 'at': [10, 30], 'size': [1, 1, 1]}", "taken by entity 4"},
        {"{'command': 'remove'}", "'id' is missing"},
        {"{'command': 'remove', 'id': 'pack'}", "2 entities are named"},
        {"{'command': 'remove', 'id': 99}", "no entity 99"},
        {"{'command': 'remove', 'id': 4294967297}", "expected an entity"},
        {"{'command': 'spawn', 'species': 'pet', 'at': [1]}", "expected [x, z] or"},
        {"{'command': 'spawn', 'species': 'pet', 'at': [1, 1e300]}", "at: expected -16384"},
        {"{'command': 'spawn', 'species': 'pet', 'at': [10, 30]}", "taken"},
        {"{'command': 'spawn', 'species': 'pet', 'at': [5, 5], 'driver': 'hots'}", "'host'?"},
        {"{'command': 'spawn', 'species': 'Sentry', 'at': [5, 5]}", "did you mean 'sentry'?"},
        {"{'command': 'restore', 'snapshot': 1}", "no snapshot 1"},
        {"{'command': 'reset', 'seed': 9007199254740993}", "in a string"},
        {formatted("%200000s{'command': 'step'}", ""), "the line is over"},
    };
    enum { COUNT = sizeof cases / sizeof *cases };
    write_arena("");
    const char *requests = "";
    for (int i = 0; i < COUNT; i++) requests = formatted("%s%s\n", requests, cases[i][0]);
    program_result result = tell(formatted("%s%s", requests, STEP(5)), WORDS(CONTROL));
    const cJSON *answers = json_lines(result.out);
    cr_assert_eq(result.status, 0);
    cr_assert_eq(cJSON_GetArraySize(answers), COUNT + 1);
    for (int i = 0; i < COUNT; i++) {
        cr_assert(cJSON_IsFalse(json_at(answers, formatted("%d.ok", i))), "%s", cases[i][1]);
        assert_contains(string_at(answers, formatted("%d.error", i)), with_quotes(cases[i][1]));
    }
    cr_assert_str_eq(string_at(answers, formatted("%d.hash", COUNT)),
                     string_at(ASK(STEP(5)), "0.hash"));
}

Test(requests, any_line_ends_and_the_longest_line_are_fine) {
    write_arena("");
    const char *step = "{'command': 'step'}";
    const cJSON *answers =
        ASK(formatted("\xef\xbb\xbf%s\r\n\r\n \t\n\n%65536s\n%s", step, step, step));
    cr_assert_eq(cJSON_GetArraySize(answers), 3);
    cr_assert_eq(number_at(answers, "2.tick"), 3);
    assert_contains(tell(formatted("%65537s", step), WORDS(CONTROL)).out, "the line is over");
}

Test(requests, the_second_player_never_stands_in_for_the_first) {
    write_arena("");
    assert_contains(tell("{'command': 'remove', 'id': 1}\n{'command': 'fire'}", WORDS(CONTROL)).out,
                    "the first player has left");
    const cJSON *answers =
        json_lines(tell("{'command': 'observe'}\n"
                        "{'command': 'spawn', 'species': 'player', 'at': [3, 3]}\n"
                        "{'command': 'observe'}\n",
                        WORDS(CONTROL, "--set=players=[]"))
                       .out);
    assert_contains(string_at(answers, "0.error"), "there is no player");
    cr_assert_eq(number_at(answers, "2.self.id"), number_at(answers, "1.id"));
}

Test(requests, expectations_verify_and_timing_work) {
    write_arena(", 'expect': [{'event': 'fired'}]");
    program_result idle = tell(STEP(3), WORDS(CONTROL));
    cr_assert_eq(idle.status, 1);
    assert_contains(idle.err, "FAILED");
    cr_assert_eq(cJSON_GetArraySize(json_lines(idle.out)), 1);

    answers_to(STEP(3) "{'command': 'reset'}\n{'command': 'fire'}\n" STEP(2),
               WORDS(CONTROL, "--verify", "--timing=timing.json"));
    const cJSON *timing = json_parse(read_file(scratch_path("timing.json"), NULL));
    cr_assert_eq(number_at(timing, "ticks"), 5);
    cr_assert_eq(number_at(timing, "agent_ticks"), 5 * 6);

    write_arena(", 'props': [{'at': [10, 30], 'size': 6}]");
    program_result walled = tell(STEP(3), WORDS(CONTROL, "--verify", "--json"));
    cr_assert_eq(walled.status, 1);
    cr_assert_eq(number_at(json_lines(walled.out), "1.violations"), 4);
}

Test(requests, a_cut_scene_is_told_in_events_and_by_story_until_it_is_skipped) {
    write_arena(", 'triggers': [{'who': 'player', 'at_least': 1, 'caption': 'Go', 'cutscene': "
                "[{'at': [3, 9, 3], 'aim': [3, 9, 8], 'fov': 40, 'caption': 'A\\nB'}]}]");
    const cJSON *answers =
        ASK(STEP(1) "{'command': 'story'}\n{'command': 'skip'}\n" STEP(1) "{'command': 'story'}\n");
    const cJSON *event;
    int texts = 0;
    cJSON_ArrayForEach (event, json_at(answers, "0.events"))
        if (json_at(event, "text"))
            cr_assert_str_eq(string_at(event, "text"), texts++ ? "Go" : "A\nB");
    cr_assert_eq(texts, 2);
    cr_assert_str_eq(string_at(answers, "1.caption"), "A\nB");
    cr_assert_float_eq(number_at(answers, "1.still.fov"), 40, 1e-3);
    cr_assert_str_eq(string_at(answers, "4.caption"), "Go");
}
