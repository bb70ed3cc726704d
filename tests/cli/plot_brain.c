/* The diagrams of brains. */
#include "../support/files.h"
#include "plots.h"

#include <criterion/criterion.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static void write_brain(const char *brain) {
    char *text = strdup(formatted("{'format': 1, 'terrain': {'size': 40}, 'brains': {'b': %s},"
                                  "'species': {'hen': {'brain': 'b'}}}",
                                  brain));
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    scratch_text("s.json", text);
    free(text);
}

static const char *dot_of(const char *brain) {
    write_brain(brain);
    program_result result = ISLESIM("plot", "s.json", "--species", "hen", "--dot");
    cr_assert_eq(result.status, 0, "%s", result.err);
    return result.out;
}

static const char nested[] =
    "{'transitions': [{'when': [{'is': 'hurt', 'not': true}, 'carrying'], 'to': 'out/rest'}],"
    " 'initial': 'out', 'states': {"
    "  'rest': {'transitions': [{'when': 'done', 'to': 'out'}]},"
    "  'out': {'states': {'walk': {'do': 'wander', 'transitions': [{'when': 'failed', 'to': "
    "'rest'}]},"
    "                     'rest': {'exit': 'drop'}}}}}";

static const char mixed[] =
    "{'do': {'goals': ["
    "  {'name': 'feed', 'score': {'measure': 'hunger'}, 'do': {'selector': ["
    "    {'sequence': ['carrying', 'drop'], 'random': true},"
    "    {'cooldown': {'subtree': 'walker'}, 'seconds': 5}]}},"
    "  {'name': 'mill', 'score': 0.2, 'do': {'fuzzy': ["
    "    {'name': 'roam', 'degree': 0.5, 'do': {'states': {"
    "      'a': {'transitions': [{'when': 'hurt', 'push': 'b'}]},"
    "      'b': {'transitions': [{'when': 'done', 'pop': true}]}}}}]}}],"
    " 'rules': [{'when': 'hurt', 'to': 'mill'}]}}";

Test(plot_brain, a_rule_leads_to_the_state_that_the_brain_would_choose) {
    const char *dot = dot_of(nested);
    assert_contains(dot, "n4 [label=\"rest\\non exit drop\\l\"");
    assert_contains(dot, "n0 -> n4 [label=\"if not hurt (1 s)\\land carrying\\l\"]");
    assert_contains(dot, "n1 -> n2 [label=\"if done\\l\"]");
    assert_contains(dot, "n3 -> n4 [label=\"if failed\\l\"]");
    assert_contains(dot, "n0 -> n2 [dir=both, arrowtail=dot]");
    assert_contains(dot, "subgraph cluster_2 {");

    cr_assert_eq(ISLESIM("plot", "s.json", "--species", "hen", "--out", "b.dot").status, 0);
    cr_assert_str_eq(read_file(scratch_path("b.dot"), NULL), dot);
    const cJSON *json =
        json_output(ISLESIM("plot", "s.json", "--species", "hen", "--dot", "--json"), 0);
    cr_assert_str_eq(string_at(json, "dot"), dot);
}

Test(plot_brain, trees_goals_fuzzy_states_and_stacks_are_all_shown) {
    const char *dot = dot_of(mixed);
    PLOT("s.json", "b.svg", "--kind", "brain", "--species", "hen");
    const char *svg = read_file(scratch_path("b.svg"), NULL);
    const char *const parts[] = {
        "score hunger",  "random sequence", "cooldown, 5 s", "subtree walker",
        "do go_to_goal", "degree 0.5",      "push",          "pop"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        assert_contains(dot, parts[i]);
        assert_contains(svg, parts[i]);
    }
}

Test(plot_brain, no_two_labels_of_a_library_brain_share_a_row) {
    write_brain("{}");
    const char *const species[] = {"alpha_male", "spawn", "hen"};
    for (size_t i = 0; i < sizeof species / sizeof *species; i++) {
        PLOT("s.json", "b.png", "--kind", "brain", "--species", species[i]);
        const char *script = kept("plot.gp");
        double height = strtod(strchr(strstr(script, "set yrange"), '[') + 1, NULL), above = -100;
        cr_assert_gt(height, 0);
        for (const char *at = strstr(script, "set yrange"); (at = strstr(at, "\" at screen "));
             at++) {
            double y = (1 - strtod(strchr(at, ',') + 1, NULL)) * height;
            cr_assert(y - above > 18 && y < height, "%s: %g after %g", species[i], y, above);
            above = y;
        }
        cr_assert_gt(above, 0);
    }
}

Test(plot_brain, names_stay_text) {
    const char *dot = dot_of("{'states': {'\\\"]; x \\\\N&lt;\\n`id`': {}}}");
    assert_contains(dot, "label=\"\\\"]; x \\\\N&amp;lt;\ufffd`id`\\n\"");
    PLOT("s.json", "b.svg", "--kind", "brain", "--species", "hen");
    cr_assert_null(strchr(kept("plot.gp"), '`'));
}

Test(plot_brain, wrong_requests_are_refused) {
    const char *states = "'s': {}";
    for (int i = 0; i < 200; i++) states = formatted("%s, 's%d': {'do': 'idle'}", states, i);
    assert_contains(dot_of(formatted("{'states': {%s}}", states)), "s199");
    assert_refused(
        ISLESIM("plot", "s.json", "--kind", "brain", "--species", "hen", "--out", "b.png"), 2,
        "--dot has no limit");
    assert_refused(ISLESIM("plot", "s.json", "--dot"), 2, "needs --species, one of: alpha_female");
    assert_refused(ISLESIM("plot", "s.json", "--dot", "--species", "hne"), 2, "did you mean 'hen'");
    assert_refused(ISLESIM("plot", "s.json", "--dot", "--species", "fruit"), 2, "has no brain");
    assert_refused(ISLESIM("plot", "s.json", "--dot", "--kind", "level"), 2,
                   "DOT is for --kind brain");
    assert_refused(ISLESIM("plot", "s.json", "--dot", "--out", "b.png"), 2, "ends in .dot");
    assert_refused(ISLESIM("plot", "s.json", "--dot", "--keep-data"), 2, "--keep-data is for");
}
