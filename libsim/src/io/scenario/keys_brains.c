/* The keys of brains, and those that their words bring. */
#include "ai/words/words.h"
#include "io/scenario/key_forms.h"

#include <string.h>

#define WHEN "when", "[]", LIST(16, .type = SIM_KEY_CONDITION), .bare = true
#define NODE .type = SIM_KEY_NODE
#define CHILDREN(...) LIST(SIM_MAX_CHILDREN, __VA_ARGS__), .least = 1
#define MEASURES LIST(8, .type = SIM_KEY_MEASURE), .least = 1, .bare = true
#define NODE_NAME "name", OPTIONAL, NAME
#define STACK "stack", "4", WHOLE(1, 16)

const char *const sim_ending_names[] = {"success", "failure", NULL};

static const sim_key transition_keys[] = {
    {WHEN},
    {"to", OPTIONAL, NAME},
    {"push", OPTIONAL, NAME},
    {"pop", "false", FLAG},
    {"end", OPTIONAL, CHOICE(sim_ending_names)},
    {0},
};

/* clang-format off */
#define STATE_KEYS                                                                                 \
    {DESCRIPTION},                                                                                 \
    {"uninterruptible", "false", FLAG},                                                            \
    {"enter", "[]", LIST(SIM_MAX_INSTANT_ACTIONS, .type = SIM_KEY_ACTION), .bare = true},          \
    {"exit", "[]", LIST(SIM_MAX_INSTANT_ACTIONS, .type = SIM_KEY_ACTION), .bare = true},           \
    {"do", OPTIONAL, NODE},                                                                        \
    {"transitions", "[]", LIST(64, RECORD(transition_keys))},                                      \
    {"initial", OPTIONAL, NAME},                                                                   \
    {"states", "{}", MAP(256, RECORD(state_keys)), .ordered = true}
/* clang-format on */

static const sim_key state_keys[] = {STATE_KEYS, {0}};

const sim_key sim_brain_keys[] = {
    STATE_KEYS,
    {"variables", "{}", MAP(SIM_MAX_VARIABLES, NUMBER(-1e9, 1e9, NULL))},
    {STACK},
    {0},
};

static const sim_key machine_keys[] = {{NODE_NAME}, STATE_KEYS, {STACK}, {0}};

static const sim_key fuzzy_state_keys[] = {
    {"name", REQUIRED, NAME}, {DESCRIPTION}, {"degree", REQUIRED, MEASURES},
    {"do", REQUIRED, NODE},   {0},
};

static const sim_key goal_keys[] = {
    {"name", REQUIRED, NAME}, {DESCRIPTION}, {"score", "0", MEASURES}, {"do", REQUIRED, NODE}, {0},
};

static const sim_key goal_rule_keys[] = {{WHEN}, {"to", REQUIRED, NAME}, {0}};

/* clang-format off */
#define NODE_KEYS(...) (const sim_key[]){{NODE_NAME}, {DESCRIPTION}, __VA_ARGS__, {0}}
#define ORDER {"random", "false", FLAG}, {"reactive", "true", FLAG}

const sim_node_form sim_node_forms[] = {
    {"sequence", SIM_NODE_SEQUENCE, NODE_KEYS({"sequence", REQUIRED, CHILDREN(NODE)}, ORDER)},
    {"selector", SIM_NODE_SELECTOR, NODE_KEYS({"selector", REQUIRED, CHILDREN(NODE)}, ORDER)},
    {"parallel", SIM_NODE_PARALLEL, NODE_KEYS({"parallel", REQUIRED, CHILDREN(NODE)},
                                              {"succeed", OPTIONAL, WHOLE(1, SIM_MAX_CHILDREN)})},
    {"invert", SIM_NODE_INVERT, NODE_KEYS({"invert", REQUIRED, NODE})},
    {"succeeder", SIM_NODE_SUCCEEDER, NODE_KEYS({"succeeder", REQUIRED, NODE})},
    {"repeat", SIM_NODE_REPEAT, NODE_KEYS({"repeat", REQUIRED, NODE},
                                          {"times", OPTIONAL, WHOLE(1, 2000000000)})},
    {"until_fail", SIM_NODE_UNTIL_FAIL, NODE_KEYS({"until_fail", REQUIRED, NODE})},
    {"cooldown", SIM_NODE_COOLDOWN, NODE_KEYS({"cooldown", REQUIRED, NODE},
                                              {"seconds", REQUIRED, NUMBER(0, 1e6, "s")})},
    {"subtree", SIM_NODE_STATE, NODE_KEYS({"subtree", REQUIRED, NAME})},
    {"fuzzy", SIM_NODE_FUZZY, NODE_KEYS({"fuzzy", REQUIRED, CHILDREN(RECORD(fuzzy_state_keys))})},
    {"goals", SIM_NODE_GOALS, NODE_KEYS({"goals", REQUIRED, CHILDREN(RECORD(goal_keys))},
                                        {"rules", "[]", LIST(64, RECORD(goal_rule_keys))},
                                        {"stickiness", "0.25", NUMBER(0, 100, NULL)})},
    {"states", SIM_NODE_STATE, machine_keys},
    {0},
};
/* clang-format on */

const sim_vocabulary *sim_vocabulary_of(sim_key_type type) {
    static const sim_vocabulary conditions = {"condition", "is", sim_condition_at,
                                              sim_condition_named};
    static const sim_vocabulary actions = {"action", "action", sim_action_at, sim_action_named};
    static const sim_vocabulary measures = {"measure", "measure", sim_measure_at,
                                            sim_measure_named};
    return type == SIM_KEY_CONDITION ? &conditions : type == SIM_KEY_ACTION ? &actions : &measures;
}

const sim_node_form *sim_node_form_of(const cJSON *node) {
    for (const sim_node_form *form = sim_node_forms; form->key; form++)
        if (sim_json_member(node, form->key)) return form;
    return NULL;
}

static const sim_key selector_key = {SELECTOR};
static const sim_key range_key = {"range", "[0, 1]",
                                  TUPLE("[at 0, at 1]", 2, 2, NUMBER(-1e9, 1e9, NULL))};

static sim_key parameter_key(const sim_parameter *parameter) {
    sim_key key = {NAME};
    if (parameter->type == SIM_PARAMETER_NUMBER)
        key = (sim_key){NUMBER(parameter->low, parameter->high, parameter->unit)};
    if (parameter->type == SIM_PARAMETER_FLAG) key = (sim_key){FLAG};
    if (parameter->type == SIM_PARAMETER_MARKER_TAG) key = (sim_key){CHOICE(sim_marker_tag_names)};
    if (parameter->type == SIM_PARAMETER_SELECTOR) key = selector_key;
    if (parameter->type == SIM_PARAMETER_CONDITION) key.type = SIM_KEY_CONDITION;
    if (parameter->type == SIM_PARAMETER_MEASURE) key.type = SIM_KEY_MEASURE;
    key.name = parameter->name;
    key.fallback = parameter->fallback;
    return key;
}

bool sim_word_takes(const sim_word *word, const char *parameter) {
    for (uint32_t i = 0; i < SIM_MAX_PARAMETERS && word->parameters[i].name; i++)
        if (!strcmp(word->parameters[i].name, parameter)) return true;
    return false;
}

void sim_word_keys(sim_key_type type, const sim_word *word, bool is_node,
                   sim_key keys[SIM_MAX_WORD_KEYS]) {
    if (is_node && !sim_word_takes(word, "name")) *keys++ = (sim_key){NODE_NAME};
    *keys++ = (sim_key){sim_vocabulary_of(type)->key, REQUIRED, NAME};
    if (type == SIM_KEY_CONDITION) *keys++ = (sim_key){"not", "false", FLAG};
    for (uint32_t i = 0; i < SIM_MAX_PARAMETERS && word->parameters[i].name; i++)
        *keys++ = parameter_key(&word->parameters[i]);
    if (type == SIM_KEY_MEASURE) {
        *keys++ = range_key;
        *keys++ = (sim_key){"weight", "1", NUMBER(0, SIM_MAX_WEIGHT, NULL)};
    }
    *keys = (sim_key){0};
}
