/* Prints the loader's table of keys and the brains' words as JSON, for schema.py. */
#include "io/scenario/keys.h"
#include "json.h"

#include <string.h>

static const char *const type_names[] = {
    [SIM_KEY_FLAG] = "flag",           [SIM_KEY_NUMBER] = "number", [SIM_KEY_WHOLE] = "whole",
    [SIM_KEY_SEED] = "seed",           [SIM_KEY_TEXT] = "text",     [SIM_KEY_NAME] = "name",
    [SIM_KEY_CHOICE] = "choice",       [SIM_KEY_LIST] = "list",     [SIM_KEY_MAP] = "map",
    [SIM_KEY_RECORD] = "record",       [SIM_KEY_ACTION] = "action", [SIM_KEY_MEASURE] = "measure",
    [SIM_KEY_CONDITION] = "condition", [SIM_KEY_NODE] = "node"};

static void print_keys(json_writer *json, const char *label, const sim_key *keys);

/* States hold states, so their table is printed once, and is a type of its own elsewhere. */
static const sim_key *state_keys(void) {
    const sim_key *brain = sim_key_find(sim_scenario_key.keys, "brains")->item;
    return sim_key_find(brain->keys, "states")->item->keys;
}

static void print_key(json_writer *json, const char *label, const sim_key *key) {
    bool is_state = key->keys == state_keys();
    json_object(json, label, JSON_LINE);
    json_string(json, "name", key->name);
    json_string(json, "type", is_state ? "state" : type_names[key->type]);
    json_string(json, "fallback", key->fallback);
    json_string(json, "unit", key->unit);
    json_string(json, "form", key->form);
    json_bool(json, "nullable", key->nullable || (key->fallback && !strcmp(key->fallback, "null")));
    json_bool(json, "bare", key->bare);
    json_bool(json, "or_name", key->or_name);
    json_bool(json, "replaces", key->replaces);
    json_integer(json, "least", key->least);
    json_integer(json, "most", key->most);
    if (key->type == SIM_KEY_NUMBER) { /* compared as floats */
        json_float(json, "low", (float)key->low);
        json_float(json, "high", (float)key->high);
    } else {
        json_double(json, "low", key->low);
        json_double(json, "high", key->high);
    }
    json_array(json, "choices", JSON_LINE);
    for (const char *const *choice = key->choices; choice && *choice; choice++)
        json_string(json, NULL, *choice);
    json_close(json);
    if (key->item) print_key(json, "item", key->item);
    if (key->keys && !is_state) print_keys(json, "keys", key->keys);
    json_close(json);
}

static void print_keys(json_writer *json, const char *label, const sim_key *keys) {
    json_array(json, label, JSON_BLOCK);
    for (const sim_key *key = keys; key->name; key++) print_key(json, NULL, key);
    json_close(json);
}

static void print_words(json_writer *json, sim_key_type type) {
    const sim_vocabulary *vocabulary = sim_vocabulary_of(type);
    json_object(json, vocabulary->noun, JSON_BLOCK);
    json_string(json, "key", vocabulary->key);
    json_object(json, "words", JSON_BLOCK);
    const sim_word *word = NULL;
    for (uint32_t i = 0; (word = vocabulary->at(i)); i++) {
        sim_key keys[SIM_MAX_WORD_KEYS];
        json_object(json, word->name, JSON_BLOCK);
        json_bool(json, "instant", word->instant);
        sim_word_keys(type, word, false, keys);
        print_keys(json, "keys", keys);
        sim_word_keys(type, word, true, keys);
        print_keys(json, "node_keys", keys);
        json_close(json);
    }
    json_close(json);
    json_close(json);
}

int main(void) {
    json_writer json = {.to = stdout};
    json_object(&json, NULL, JSON_BLOCK);
    json_integer(&json, "longest_name", SIM_MAX_NAME_BYTES);
    json_integer(&json, "most_weight", SIM_MAX_WEIGHT);
    print_keys(&json, "scenario", sim_scenario_key.keys);
    print_keys(&json, "state", state_keys());
    json_object(&json, "forms", JSON_BLOCK);
    for (const sim_node_form *form = sim_node_forms; form->key; form++)
        print_keys(&json, form->key, form->keys);
    json_close(&json);
    for (sim_key_type type = SIM_KEY_CONDITION; type <= SIM_KEY_MEASURE; type++)
        print_words(&json, type);
    json_close(&json);
    return fflush(stdout) != 0;
}
