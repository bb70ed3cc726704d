#include "io/scenario/keys.h"
#include "loading.h"

/* Its name sorts before those of the library. */
static const char *with_brain(const char *members) {
    return formatted("'brains': {'0': {%s}}", members);
}

static const char *target_of(const sim_brain *brain, const char *path, uint32_t transition) {
    for (uint32_t i = 0; i < brain->node_count; i++)
        if (!strcmp(brain->nodes[i].path, path))
            return brain->nodes[brain->nodes[i].transitions[transition].target].path;
    return "no such state";
}

Test(brains, a_target_is_sought_among_children_then_siblings_then_outward) {
    const sim_brain *brain =
        load(with_brain("'states': {"
                        "'z': {'transitions': [{'to': 'x'}], 'states': {"
                        "      'y': {'transitions': [{'to': 'x'}, {'to': 'w'}, {'to': 'x/v'}]},"
                        "      'x': {}}},"
                        "'x': {'states': {'v': {}}}, 'w': {'transitions': [{'to': 'x'}]}}"))
            ->brains;
    cr_expect_str_eq(target_of(brain, "z", 0), "z/x");
    cr_expect_str_eq(target_of(brain, "z/y", 0), "z/x");
    cr_expect_str_eq(target_of(brain, "z/y", 1), "w");
    cr_expect_str_eq(target_of(brain, "z/y", 2), "x/v");
    cr_expect_str_eq(target_of(brain, "w", 0), "x");
}

Test(brains, the_first_child_is_entered_unless_another_is_named) {
    const char *members =
        with_brain("'states': {'z': {'initial': 'a', 'states': {'b': {}, 'a': {}}}, 'a': {}}");
    const sim_node *states = load(members)->brains->nodes;
    const sim_node *z = &states[states->initial], *leaf = &states[z->initial];
    cr_expect_str_eq(leaf->path, "z/a");
    cr_expect(leaf->depth == 2 && leaf->initial == 0 && &states[leaf->parent] == z);
    states = load_def(def_with(members, SETTINGS("brains.0.states={\"q\": {}}")))->brains->nodes;
    cr_expect_str_eq(states[states->initial].path, "q");
}

Test(brains, variables_are_ordered_by_name) {
    const sim_brain *brain = load(with_brain("'variables': {'b': 2, 'a': -1}"))->brains;
    cr_expect_str_eq(brain->variable_names[0], "a");
    cr_expect(brain->variable_starts[0] == -1 && brain->variable_starts[1] == 2);
}

Test(brains, a_fault_of_structure_is_refused) {
    refusal(with_brain("'states': {'flee': {'transitions': [{'to': 'fele'}]}}"),
            "brains.0.states.flee.transitions.0.to", "did you mean 'flee'?");
    refusal(with_brain("'initial': 'b', 'states': {'a': {}}"), "brains.0.initial", "child state");
    refusal(with_brain("'do': 'zzz'"), "brains.0.do", "unknown action");
    refusal(with_brain("'do': {}"), "brains.0.do", "expected 'action'");
    refusal(with_brain("'transitions': [{'when': ['zzz']}]"), "brains.0.transitions.0.when.0",
            "unknown condition");
    const char *nested = "", *path = "brains.0";
    for (int depth = 1; depth <= SIM_MAX_BRAIN_DEPTH; depth++) {
        load(with_brain(nested));
        nested = formatted("'states': {'a': {%s}}", nested);
        path = formatted("%s.states.a", path);
    }
    refusal(with_brain(nested), path, "nest more than");
}

/* A call that gives every parameter a value. */
static const char *call_of(const char *key, const sim_word *word) {
    static const char *const samples[] = {
        [SIM_PARAMETER_FLAG] = "true",           [SIM_PARAMETER_SELECTOR] = "['sentry']",
        [SIM_PARAMETER_SPECIES] = "'walker'",    [SIM_PARAMETER_MARKER_TAG] = "'dead_end'",
        [SIM_PARAMETER_EVENT] = "'sneezed'",     [SIM_PARAMETER_VARIABLE] = "'v'",
        [SIM_PARAMETER_CONDITION] = "'fertile'", [SIM_PARAMETER_MEASURE] = "'hunger'",
        [SIM_PARAMETER_DOING] = "'flee'"};
    const char *text = formatted("'%s': '%s'", key, word->name);
    for (uint32_t i = 0; i < SIM_MAX_PARAMETERS && word->parameters[i].name; i++) {
        const sim_parameter *parameter = &word->parameters[i];
        const char *sample = samples[parameter->type];
        text = formatted("%s, '%s': %s", text, parameter->name,
                         sample ? sample : formatted("%.9g", (double)parameter->high));
    }
    return text;
}

static void expect_samples(const sim_blueprint *it, const sim_call *call, const sim_word *word) {
    cr_assert_eq(call->word, word);
    for (uint32_t i = 0; i < SIM_MAX_PARAMETERS && word->parameters[i].name; i++) {
        sim_argument argument = call->arguments[i];
        switch (word->parameters[i].type) {
        case SIM_PARAMETER_NUMBER: cr_expect_eq(argument.number, word->parameters[i].high); break;
        case SIM_PARAMETER_SELECTOR:
            cr_expect_eq(argument.set, UINT64_C(1) << species_index(it, "sentry"));
            break;
        case SIM_PARAMETER_SPECIES:
            cr_expect_eq(argument.index, species_index(it, "walker"));
            break;
        case SIM_PARAMETER_EVENT:
            cr_expect_str_eq(it->event_names[argument.index], "sneezed");
            break;
        case SIM_PARAMETER_CONDITION: cr_expect_str_eq(argument.call->word->name, "fertile"); break;
        case SIM_PARAMETER_MEASURE: cr_expect_str_eq(argument.call->word->name, "hunger"); break;
        case SIM_PARAMETER_DOING: cr_expect_str_eq(it->doings.names[argument.index], "flee"); break;
        case SIM_PARAMETER_MARKER_TAG:
        case SIM_PARAMETER_FLAG:
        case SIM_PARAMETER_VARIABLE: cr_expect_eq(argument.index, 1); break;
        }
    }
}

Test(brains, every_condition_takes_its_parameters) {
    cr_assert_not_null(sim_condition_at(0));
    for (uint32_t i = 0; sim_condition_at(i); i++) {
        const sim_blueprint *it =
            load(with_brain(formatted("'variables': {'u': 0, 'v': 0}, 'states': {'a': {}},"
                                      "'transitions': [{'when': {%s, 'not': true}, 'to': 'a'}]",
                                      call_of("is", sim_condition_at(i)))));
        sim_calls when = it->brains->nodes->transitions->when;
        cr_assert(when.count == 1 && when.items->negated);
        expect_samples(it, when.items, sim_condition_at(i));
    }
}

Test(brains, every_action_takes_its_parameters_and_only_an_instant_one_enters) {
    cr_assert_not_null(sim_action_at(0));
    for (uint32_t i = 0; sim_action_at(i); i++) {
        const sim_word *word = sim_action_at(i);
        const char *variables = "'variables': {'u': 0, 'v': 0}", *call = call_of("action", word);
        const sim_blueprint *it = load(with_brain(formatted("%s, 'do': {%s}", variables, call)));
        expect_samples(it, it->brains->nodes[1].call, word);
        const char *entering = with_brain(formatted("%s, 'enter': {%s}", variables, call));
        if (word->instant)
            cr_expect_eq(load(entering)->brains->nodes->enter.items->word, word);
        else
            refusal(entering, "brains.0.enter.0", "takes time");
        refusal(with_brain(formatted("%s, 'states': {'a': {}}, 'do': {%s}", variables, call)),
                "brains.0.do", "without 'states'");
        refusal(with_brain(formatted("'do': {%s, 'zzz': 1}", call)), "brains.0.do.zzz",
                "unknown key");
    }
}

Test(brains, a_bare_word_takes_the_defaults_or_names_what_is_missing) {
    for (uint32_t i = 0; sim_action_at(i); i++) {
        const sim_word *word = sim_action_at(i);
        const char *members = with_brain(formatted("'do': '%s'", word->name)), *required = NULL;
        for (uint32_t p = 0; p < SIM_MAX_PARAMETERS && !required; p++)
            if (!word->parameters[p].fallback) required = word->parameters[p].name;
        if (required)
            refusal(members, "brains.0.do", formatted("'%s' is missing", required));
        else
            cr_expect_eq(load(members)->brains->nodes[1].call->word, word);
    }
}

static void refuse_node(const char *node, const char *path, const char *message) {
    refusal(with_brain(formatted("'do': %s", node)), formatted("brains.0.do%s", path), message);
}

Test(brains, a_faulty_node_is_refused_at_its_place) {
    refuse_node("{'is': 'health', 'above': 0.8, 'below': 0.2}", ".below", "no value is both");
    refuse_node("{'name': 'x', 'selecter': ['idle']}", ".selecter", "did you mean 'selector'?");
    refuse_node("{'sequence': ['idle', {'invert': 'wandr'}]}", ".sequence.1.invert",
                "did you mean 'wander'?");
    refuse_node("{'sequence': ['idle'], 'randm': true}", ".randm", "did you mean 'random'?");
    refuse_node("{'sequence': ['idle'], 'selector': ['idle']}", ".selector", "unknown key");
    refuse_node("{'sequence': []}", ".sequence", "1 to 32");
    refuse_node("{'invert': null}", ".invert", "node");
    refuse_node("{'states': null}", ".states", "an object");
    refuse_node("{'cooldown': 'idle'}", "", "'seconds' is missing");
    refuse_node("{'parallel': ['idle'], 'succeed': 2}", ".succeed", "at most 1");
    refuse_node("{'action': 'idle', 'name': 'a/b'}", ".name", "without /");
    refuse_node("{'subtree': 'wlker'}", ".subtree", "did you mean 'walker'?");
    refuse_node("{'invert': {'subtree': '0'}}", ".invert.subtree", "circle");
    refusal("'brains': {'0': {'do': {'subtree': '1'}}, '1': {'do': {'subtree': '0'}}}",
            "brains.1.do.subtree", "circle");
}

Test(brains, a_faulty_goal_or_measure_is_refused_at_its_place) {
    refuse_node("{'goals': [{'name': 'feed', 'do': 'eat'}], 'rules': [{'to': 'fed'}]}",
                ".rules.0.to", "did you mean 'feed'?");
    refuse_node("{'goals': [{'name': 'a', 'do': 'eat'}, {'name': 'a', 'do': 'eat'}]}",
                ".goals.1.name", "already");
    refuse_node("{'goals': [{'name': 'a', 'do': 'eat', 'score': 'hungr'}]}", ".goals.0.score",
                "did you mean 'hunger'?");
    refuse_node("{'fuzzy': [{'name': 'a', 'do': 'eat', 'degree': -1}]}", ".fuzzy.0.degree",
                "0 to 1000");
    refuse_node("{'is': 'measure', 'of': {'measure': 'hunger', 'range': [1, 1]}}", ".of.range",
                "differ");
}

Test(brains, a_faulty_move_is_refused_at_its_place) {
    const char *path = ".states.a.transitions.0";
    refuse_node("{'states': {'a': {'transitions': [{}]}}}", path, "exactly one");
    refuse_node("{'states': {'a': {'transitions': [{'to': 'a', 'pop': true}]}}}", path,
                "exactly one");
    refuse_node("{'states': {'a': {'transitions': [{'pop': true}]}}}", formatted("%s.pop", path),
                "'push'");
    refusal(with_brain(
                "'states': {'out': {'do': {'states': {'in': {'transitions': [{'to': 'out'}]}}}}}"),
            "brains.0.states.out.do.states.in.transitions.0.to", "unknown state");
}

/* Brains that each hold the next once, or with a `comma` twice. */
static const char *chain_of(int length, const char *kind, const char *comma) {
    const char *text = formatted("'%02d': {'do': 'idle'}", length);
    for (int i = length; i > 0; i--) {
        const char *use = formatted("{'subtree': '%02d'}", i);
        text = formatted("%s, '%02d': {'do': {'%s': [%s%s%s]}}", text, i - 1, kind, use, comma,
                         *comma ? use : "");
    }
    return formatted("'brains': {%s}", text);
}

Test(brains, subtrees_cannot_make_one_too_large_or_too_deep) {
    refusal(chain_of(20, "selector", ","), "brains.00", "at most 8192");
    refusal(chain_of(8, "parallel", ","), "brains.00", "bytes for each creature");
    refusal(chain_of(30, "selector", ""), "brains.24", "nest more than 47");
}

Test(brains, cannot_forge_a_built_in_event) {
    refusal(with_brain("'enter': {'action': 'emit', 'event': 'died'}"), "brains.0.enter.0.event",
            "only the simulation raises \"died\"");
}
