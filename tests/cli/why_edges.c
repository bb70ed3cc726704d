/* `why` about those who are not there or have no mind, and about traces that fall short. */
#include "whys.h"

#include <string.h>

static const char nursery[] =
    "'ticks': 90, 'brains': {'glutton': {'do': {'action': 'eat', 'seconds': 0.2}}},"
    "'species': {'fruit': {'regrows_after': 1}, 'waif': {'starves_after': 1},"
    "            'pig': {'brain': 'glutton', 'speed': 4, 'senses': {'sight': {'range': 9}, "
    "'notices': ['food']}}},"
    "'players': [{'at': [5, 5], 'script': [{'tick': 10, 'fire': true}]}],"
    "'food': [{'at': [30, 32]}],"
    "'creatures': [{'species': 'pig', 'at': [30, 30]},"
    "              {'name': 'twin', 'species': 'waif', 'at': [30, 5]},"
    "              {'name': 'twin', 'species': 'sentry', 'at': [20, 20]}]";

#define ASK(trace, agent, tick) ISLESIM("why", trace, "--agent", agent, "--tick", tick)

static void rewrite(const char *from, const char *to) {
    const char *trace = read_file(scratch_path("t"), NULL), *at = strstr(trace, from);
    cr_assert_not_null(at, "%s", from);
    scratch_text("t", formatted("%.*s%s%s", (int)(at - trace), trace, to, at + strlen(from)));
}

Test(why_edges, food_and_players_are_said_to_have_no_brain) {
    record_as("t", nursery);
    assert_contains(why_text("1", 0), "It is a player");
    assert_contains(why_text("2", 0), "It is food");
    cr_assert(cJSON_IsNull(json_at(why_json("2", 0), "senses")));
}

Test(why_edges, one_who_is_gone_or_yet_to_come_gets_when_and_how) {
    record_as("t", nursery);
    assert_contains(why_text("2", 80),
                    formatted("it was eaten by pig 3 at tick %d ", tick_of("ate")));
    assert_contains(why_text("4", tick_of("died")), "It is gone: it starved in this tick.");
    cr_assert_str_eq(string_at(why_json("4", tick_of("died") - 1), "presence"), "present");
    cr_assert_eq(number_at(why_json("4", 80), "as_of"), tick_of("died") - 1);
    int regrew = tick_of("regrew");
    const char *id = formatted("%.0f", number_at(why_json("fruit", regrew), "agent.id"));
    assert_contains(why_text(id, 1),
                    formatted("It is not there yet: it grows at tick %d ", regrew));
    cr_assert(cJSON_IsNull(json_at(why_json(id, regrew - 1), "body")));
    cr_assert_str_eq(string_at(why_json(id, regrew), "presence"), "present");
}

Test(why_edges, a_change_of_species_keeps_the_old_brains_reasons) {
    record_as(
        "t",
        "'ticks': 30, 'brains': {'b': {'variables': {'ripe': 1}, 'states': {"
        "  'wait': {'transitions': [{'when': {'is': 'variable', 'name': 'ripe', 'above': 0},"
        "                            'to': 'turn'}]},"
        "  'turn': {'do': {'action': 'become', 'species': 'walker', 'event': 'turned'}}}}},"
        "'species': {'pupa': {'brain': 'b'}}, 'creatures': [{'species': 'pupa', 'at': [9, 9]}]");
    const char *text = why_text("1", tick_of("turned"));
    assert_contains(text, "It changed from the species pupa in this tick");
    assert_contains(text, "variable (name ripe, above 0) held");
}

Test(why_edges, a_shared_name_needs_an_id_while_several_bear_it) {
    record_as("t", nursery);
    assert_refused(ASK("t", "twin", "5"), 2, "several answer to \"twin\", so give one id: 4, 5");
    cr_assert_eq(number_at(why_json("twin", 80), "agent.id"), 5);
}

Test(why_edges, wrong_questions_are_refused) {
    record_as("t", henyard);
    assert_refused(ASK("t", "Adda", "5"), 2, "did you mean \"Ada\"?");
    assert_refused(ASK("t", "3", "5"), 2, "no tick of the run has an entity 3");
    assert_refused(ASK("t", "0", "5"), 2, "--agent: expected an id");
    assert_refused(ASK("t", "4294967298", "5"), 2, "--agent: expected an id");
    assert_refused(ASK("t", "2", "120"), 2, "the trace ends after the step of tick 119");
    assert_refused(ASK("t", "Ada", "18446744073709551615"), 2, "is past the end");
    assert_refused(ASK("none", "2", "5"), 2, "none");
    assert_refused(ISLESIM("why", "t", "--agent", "2"), 2,
                   "why needs --agent ID|NAME and --tick N");
    assert_refused(ISLESIM("why", "t", "--agent", "2", "--tick", "5", "--simd", "x"), 2, "\"x\"");
}

Test(why_edges, a_gzipped_trace_and_one_cut_short_tell_the_same) {
    record_as("t", henyard);
    record_as("t.gz", henyard);
    const char *whole = why_text("Ada", 40), *trace = read_file(scratch_path("t"), NULL);
    cr_assert_str_eq(ASK("t.gz", "Ada", "40").out, whole);
    scratch_bytes("cut", trace, (size_t)(strstr(trace, "\"frame\",\"tick\":60") - trace));
    cr_assert_str_eq(ASK("cut", "Ada", "40").out, whole);
    assert_refused(ASK("cut", "Ada", "100"), 2, "the trace is cut short after the step of tick");
}

Test(why_edges, a_trace_that_cannot_be_simulated_gives_its_frames_and_events) {
    const char *const damages[][3] = {
        {"\"behaviour\":", "\"behaviour\":9", "recorded with behaviour 9"},
        {"\"is\":\"sees\"", "\"is\":\"divines\"", "cannot simulate it again"},
        {"\"tick\":20,\"hash\":\"", "\"tick\":20,\"hash\":\"0000000000000000\",\"x\":\"",
         "tick 20 differs"},
    };
    for (size_t i = 0; i < sizeof damages / sizeof *damages; i++) {
        record_as("t", henyard);
        const cJSON *simulated = why_json("Ada", 109);
        rewrite(damages[i][0], damages[i][1]);
        program_result result = ASK("t", "Ada", "114");
        cr_assert_eq(result.status, 0);
        assert_contains(result.err, damages[i][2]);
        assert_contains(result.out, damages[i][2]);
        assert_contains(result.out, "it raised \"panicked\"");
        const cJSON *read = why_json("Ada", 114);
        cr_assert(cJSON_IsFalse(json_at(read, "simulated")));
        cr_assert_eq(number_at(read, "as_of"), 109);
        cr_assert_str_eq(string_at(read, "state"), "run");
        cr_assert_float_eq(number_at(read, "body.position.2"),
                           number_at(simulated, "body.position.2"), 1e-3);
        cr_assert_eq(cJSON_GetArraySize(read), cJSON_GetArraySize(simulated));
        assert_refused(ASK("t", "Ada", "120"), 2, "is past the end");
    }
}

Test(why_edges, names_stay_text) {
    record_as("t",
              "'ticks': 20, 'players': [{'at': [20, 25]}],"
              "'props': [{'name': '%s\\u001b[2J', 'at': [20, 20], 'size': [4, 3, 1]}],"
              "'creatures': [{'name': 'a\\nb\\u202e\\u009b', 'species': 'sentry', 'at': [20, 5]}]");
    const char *text = why_text("2", 19);
    assert_contains(text, "a\\x0ab\\u202e\\u009b (sentry 2)");
    assert_contains(text, "\"%s\\x1b[2J\"");
    cr_assert_str_eq(string_at(why_json("2", 19), "agent.name"), "a\nb\u202e\xc2\x9b");
}
