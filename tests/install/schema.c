/* Holds the JSON Schema to the loader, with python3-jsonschema as the judge. */
#include "shell.h"

#include <islesim/islesim.h>
#include <stdlib.h>

#define SCHEMA "\"$SOURCE/share/scenario.schema.json\""
#define BRAIN(keys) "'brains': {'b': {" keys "}}"
#define DO(node) BRAIN("'do': " node)

/* Each is a scenario's keys beside "format", with ' for ". */
static const char *const right[] = {
    "'$schema': '../islesim/scenario.schema.json'",
    "'seed': '18446744073709551615', 'ticks': 1e2",
    "'terrain': null, 'camera': null, 'partition': 'bsp', 'detail': {'mode': null}",
    "'props': [{'at': [1, 2], 'size': 2}, {'at': [1, 2, 3], 'size': [1, 2], 'shape': 'wall'}]",
    "'players': [{'bot': 'hunter', 'goal': 'w'}], 'navigation': {'waymarkers': [{'name': 'w', "
    "'at': [2, 2]}]}",
    "'species': {'walker': {'radius': 0.05, 'steering': {'wander': 2}, 'navigation': 'astar'}}",
    "'materials': {'wood': {'thickness': 1}}",
    DO("{'selector': ['carrying', {'name': 'n', 'is': 'hurt', 'not': true}, {'invert': 'idle'}]}"),
    DO("{'goals': [{'name': 'g', 'score': [0.5, 'hunger'], 'do': {'states': {'s': {}}}}]}"),
    BRAIN("'states': {'a': {'enter': 'drop', 'states': {'c': {'transitions': [{'to': 'a'}]}}}}"),
    NULL,
};

static const char *const wrong[] = {
    "'$schema': 5",
    "'tikcs': 5",
    "'ticks': -1",
    "'ticks': 1.5",
    "'ticks': '5'",
    "'ticks': null",
    "'seed': '12a'",
    "'light': 1.01",
    "'partition': 'octree'",
    "'terrain': {'size': [1, 2, 3]}",
    "'terrain': {'size': 9000}",
    "'props': [{}]",
    "'props': [{'at': [1]}]",
    "'props': [{'at': [1, 2], 'name': ''}]",
    "'props': [{'at': [1, 2], 'shape': 'cone'}]",
    "'creatures': [{'at': [1, 2]}]",
    "'players': [{'script': [{'fire': 1}]}]",
    "'species': {'a.b': {}}",
    "'species': {'walker': {'senses': {'sight': {'cone': 361}}}}",
    "'models': {'m': {}}",
    "'models': {'m': {'parts': []}}",
    DO("'wnader'"),
    DO("'flee'"),
    DO("5"),
    DO("{}"),
    DO("{'action': 'flee'}"),
    DO("{'action': 'sees', 'what': 'player'}"),
    DO("{'action': 'idle', 'distance': 3}"),
    DO("{'action': 'idle', 'seconds': -1}"),
    DO("{'sequence': []}"),
    DO("{'sequence': ['idle'], 'selector': ['idle']}"),
    DO("{'cooldown': 'idle'}"),
    DO("{'invert': {'repeat': {'is': 'nothing'}}}"),
    DO("{'goals': [{'name': 'g', 'score': -1, 'do': 'idle'}]}"),
    DO("{'fuzzy': [{'name': 'f', 'degree': {'measure': 'luck'}, 'do': 'idle'}]}"),
    BRAIN("'states': {'a': {'enter': 'wander'}}"),
    BRAIN("'states': {'a': {'enter': {'action': 'drop', 'name': 'n'}}}"),
    BRAIN("'states': {'a': {'states': {'c': {'stack': 2}}}}"),
    BRAIN("'states': {'a': {'transitions': [{'when': ['idle'], 'to': 'a'}]}}"),
    NULL,
};

/* Judges every .json file in the scratch folder, and returns a line for each that is valid. */
static const char *validate(const char *schema) {
    need_command("jsonschema");
    /* The system's own first, since a version manager's stand-in may have nothing behind it. */
    return shell_try(formatted("for file in *.json; do set -- \"$@\" -i \"$file\"; done;"
                               "PATH=/usr/bin:$PATH jsonschema --output pretty \"$@\" %s",
                               schema))
        .out;
}

static bool is_valid(const char *verdicts, const char *name) {
    return strstr(verdicts, formatted("[SUCCESS]===(%s)", name)) != NULL;
}

static const char *write_scenario(const char *name, const char *keys) {
    char *text = strdup(formatted("{'format': 1, %s}", keys));
    for (char *at = text; (at = strchr(at, '\''));) *at = '"';
    const char *path = scratch_text(name, text);
    free(text);
    return path;
}

static void expect_verdicts(const char *const *cases, bool valid) {
    write_scenario("control.json", "'ticks': 5");
    for (size_t i = 0; cases[i]; i++) {
        sim_level_def def;
        sim_level_def_init(&def, sizeof def);
        def.path = write_scenario(formatted("%zu.json", i), cases[i]);
        def.settings = WORDS("navigation.generate=false"); /* for speed */
        def.setting_count = 1;
        sim_level *level = NULL;
        sim_error error = {0};
        cr_expect_eq(sim_level_create(&def, &level, &error), valid ? SIM_OK : SIM_ERR_INVALID,
                     "the loader on %s: %s", cases[i], error.message);
        sim_level_destroy(level);
    }
    scratch_text("formatless.json", "{}");
    const char *verdicts = validate(SCHEMA);
    cr_assert(is_valid(verdicts, "control.json") && !is_valid(verdicts, "formatless.json"));
    for (size_t i = 0; cases[i]; i++)
        cr_expect_eq(is_valid(verdicts, formatted("%zu.json", i)), valid, "%s", cases[i]);
}

Test(schema, is_that_of_the_table_of_keys_and_the_manual) {
    program_result difference =
        shell_try("\"$BUILD/share/key_table\" | python3 \"$SOURCE/share/generate/schema.py\" "
                  "\"$SOURCE/docs\" | diff " SCHEMA " -");
    cr_expect_eq(difference.status, 0, "run scripts/reference: %s%.1000s", difference.err,
                 difference.out);
}

Test(schema, takes_the_short_forms_that_the_loader_takes) {
    expect_verdicts(right, true);
}

Test(schema, refuses_what_the_loader_refuses) {
    expect_verdicts(wrong, false);
}

/* The library's files lack only "format". A resolved scenario spells out every default. */
Test(schema, takes_every_shipped_scenario_and_a_resolved_one) {
    shell(
        "find \"$SOURCE/scenarios\" -name '*.json' | while read -r file; do"
        "  name=${file#\"$SOURCE\"/scenarios/};"
        "  case $name in library/*) sed '1s/{/{\"format\": 1,/' \"$file\";; *) cat \"$file\";; esac"
        "    >\"${name//\\//-}\";"
        "done;"
        "\"$BUILD/cli/islesim\" check --resolved wrecking.json >resolved.json");
    const char *verdicts = validate(SCHEMA);
    char *names = strdup(shell("ls *.json"));
    int count = 0;
    for (char *name = strtok(names, "\n"); name; name = strtok(NULL, "\n"), count++)
        cr_expect(is_valid(verdicts, name), "%s", name);
    free(names);
    cr_expect_gt(count, 80);
}

Test(schema, takes_a_hosts_words_once_it_is_told_of_them) {
    write_scenario("own.json", DO("{'sequence': ['tired', {'action': 'dig', 'depth': 2}]}"));
    write_scenario("other.json", DO("'fly'"));
    shell("jq '.definitions.host_word = {enum: [\"dig\", \"tired\"]}' " SCHEMA " >extended");
    const char *verdicts = validate("extended");
    cr_expect(is_valid(verdicts, "own.json") && !is_valid(verdicts, "other.json"));
}

Test(schema, a_scenarios_reference_to_it_is_dropped) {
    write_scenario("with.json", "'$schema': 'anywhere', 'terrain': null");
    write_scenario("without.json", "'terrain': null");
    program_result with = ISLESIM("check", "with.json", "--resolved");
    cr_assert_eq(with.status, 0, "%s", with.err);
    cr_expect_str_eq(with.out, ISLESIM("check", "without.json", "--resolved").out);
}
