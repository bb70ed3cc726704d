#include "base/math.h"
#include "io/scenario/keys.h"
#include "io/scenario/lexicon.h"
#include "mutate.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum { DEEPEST = 6 }; /* of an invented value */

typedef struct mutation {
    sim_random *random;
    sim_json_arena arena;
    cJSON *root;
    char text[4096]; /* of the invented value */
    size_t length;
} mutation;

static uint32_t below(mutation *self, uint32_t bound) {
    return bound ? sim_random_below(self->random, bound) : 0;
}

SIM_PRINTF(2, 3) static void put(mutation *self, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(self->text + self->length, sizeof self->text - self->length, format, arguments);
    va_end(arguments);
    self->length += strlen(self->text + self->length);
}

static cJSON *any_child(mutation *self, const cJSON *container) {
    if (!container || !container->child) return NULL;
    return cJSON_GetArrayItem(container, (int)below(self, sim_json_count(container)));
}

/* One that the scenario defines or uses. */
static const char *any_name(mutation *self, const char *key) {
    static const char *const sections[][2] = {
        {"species", "species"}, {"what", "species"},       {"who", "species"},
        {"extends", "species"}, {"leaves", "species"},     {"brain", "brains"},
        {"model", "models"},    {"material", "materials"}, {"weapon", "weapons"}};
    for (size_t i = 0; key && i < SIM_COUNT(sections); i++) {
        if (strcmp(key, sections[i][0]) != 0) continue;
        const cJSON *entry = any_child(self, sim_json_get(self->root, sections[i][1]));
        if (entry && entry->string) return entry->string;
    }
    for (int tries = 0; tries < 16; tries++) {
        const cJSON *value = self->root;
        while (value->child) value = any_child(self, value);
        if (cJSON_IsString(value)) return value->valuestring;
    }
    return "player";
}

static double any_number(mutation *self, const sim_key *key) {
    double share = below(self, 1000) / 1000.0;
    const double some[] = {key->low,
                           key->high,
                           0,
                           1,
                           1e-30,
                           share,
                           share / 64,
                           share * 10,
                           share * 40,
                           -share,
                           key->low + (key->high - key->low) * share};
    double number = FUZZ_PICK(self->random, some);
    number = number < key->low ? key->low : number > key->high ? key->high : number;
    return key->type == SIM_KEY_WHOLE ? floor(number) : number;
}

static bool is_call(sim_key_type type) {
    return type >= SIM_KEY_CONDITION;
}

static void invent(mutation *self, const sim_key *key, const char *name, int depth);

/* With the required keys, and a few of the others. */
static void invent_members(mutation *self, const sim_key *keys, const char *given, int depth) {
    for (const sim_key *key = keys; key->name; key++) {
        if ((given && !strcmp(key->name, given)) || (key->fallback && below(self, 5))) continue;
        put(self, "\"%s\":", key->name);
        invent(self, key, key->name, depth + 1);
        put(self, ",");
    }
    put(self, "}");
}

static void invent_call(mutation *self, sim_key_type type, int depth) {
    uint32_t count = 0;
    put(self, "{");
    if (type == SIM_KEY_NODE && depth < DEEPEST / 2 && below(self, 2)) {
        while (sim_node_forms[count].key) count++;
        invent_members(self, sim_node_forms[below(self, count)].keys, NULL, depth);
        return;
    }
    if (type == SIM_KEY_NODE) type = below(self, 4) ? SIM_KEY_ACTION : SIM_KEY_CONDITION;
    const sim_vocabulary *words = sim_vocabulary_of(type);
    while (words->at(count)) count++;
    const sim_word *word = words->at(below(self, count));
    sim_key keys[SIM_MAX_WORD_KEYS];
    sim_word_keys(type, word, false, keys);
    put(self, "\"%s\":\"%s\",", words->key, word->name);
    invent_members(self, keys, words->key, depth);
}

static void invent(mutation *self, const sim_key *key, const char *name, int depth) {
    uint32_t count = 0;
    if (depth > DEEPEST) {
        put(self, "null");
    } else if (is_call(key->type)) {
        invent_call(self, key->type, depth);
    } else if (key->type == SIM_KEY_RECORD) {
        put(self, "{");
        invent_members(self, key->keys, NULL, depth);
    } else if (key->type == SIM_KEY_MAP) {
        put(self, "{\"%s\":", any_name(self, NULL));
        invent(self, key->item, name, depth + 1);
        put(self, "}");
    } else if (key->type == SIM_KEY_LIST) {
        put(self, "[");
        for (count = sim_min_u32(key->least + below(self, 5), key->most); count > 0; count--) {
            invent(self, key->item, name, depth + 1);
            put(self, ",");
        }
        put(self, "]");
    } else if (key->type == SIM_KEY_CHOICE) {
        while (key->choices[count]) count++;
        put(self, "\"%s\"", key->choices[below(self, count)]);
    } else if (key->type == SIM_KEY_TEXT || key->type == SIM_KEY_NAME) {
        put(self, "\"%s\"", any_name(self, name));
    } else if (key->type == SIM_KEY_FLAG) {
        put(self, below(self, 2) ? "true" : "false");
    } else {
        put(self, "%.17g", key->type == SIM_KEY_SEED ? below(self, 99) : any_number(self, key));
    }
}

static cJSON *invented(mutation *self, const sim_key *key, const char *name) {
    cJSON *value = NULL;
    invent(self, key, name, 0);
    return sim_json_literal(&self->arena, self->text, NULL, &value, NULL) == SIM_OK ? value : NULL;
}

/* Those of an object, in `spare` if it calls a word. NULL if they are unknown. */
static const sim_key *keys_of(const cJSON *object, const sim_key *key, sim_key *spare) {
    if (!cJSON_IsObject(object)) return NULL;
    if (!is_call(key->type)) return key->keys;
    if (key->type == SIM_KEY_NODE && sim_node_form_of(object))
        return sim_node_form_of(object)->keys;
    for (sim_key_type type = SIM_KEY_CONDITION; type <= SIM_KEY_MEASURE; type++) {
        const sim_vocabulary *words = sim_vocabulary_of(type);
        const char *name = cJSON_GetStringValue(sim_json_get(object, words->key));
        if (!name || !words->named(name)) continue;
        sim_word_keys(type, words->named(name), false, spare);
        return spare;
    }
    return NULL;
}

static bool add_member(mutation *self, cJSON *object, const sim_key *keys) {
    uint32_t count = 0;
    while (keys[count].name) count++;
    const sim_key *key = &keys[below(self, count)];
    cJSON *value = invented(self, key, key->name), *old = sim_json_member(object, key->name);
    if (!value) return false;
    if (old) sim_json_remove(old);
    sim_json_append(object, key->name, value);
    return true;
}

static bool add_item(mutation *self, cJSON *list, const sim_key *key) {
    cJSON *item = any_child(self, list);
    if (!item || below(self, 2))
        item = invented(self, key->item, list->string);
    else if (sim_json_copy(&self->arena, item, &item, NULL) != SIM_OK)
        return false;
    if (item) sim_json_append(list, NULL, item);
    return item != NULL;
}

/* Goes down at random, so that a long list gets no more of the changes than a short one. */
static bool mutate(mutation *self, cJSON *value, const sim_key *key) {
    sim_key spare[SIM_MAX_WORD_KEYS];
    const sim_key *keys = keys_of(value, key, spare);
    cJSON *child = any_child(self, value);
    const sim_key *its = !child ? NULL : keys ? sim_key_find(keys, child->string) : key->item;
    if (its && (child->child ? below(self, 8) : below(self, 3) == 0))
        return mutate(self, child, its);
    if (child && value != self->root && below(self, 8) == 0) {
        sim_json_remove(child);
        return true;
    }
    if (keys) return add_member(self, value, keys);
    if (key->type == SIM_KEY_LIST && cJSON_IsArray(value) && sim_json_count(value) < key->most)
        return add_item(self, value, key);
    if (its) return mutate(self, child, its);
    cJSON *other = invented(self, key, value->string);
    if (other) sim_json_replace(value, other);
    return other != NULL;
}

size_t fuzz_mutate_scenario(uint8_t *data, size_t size, size_t room, sim_random *random) {
    sim_pool pool = {0};
    mutation self = {.random = random, .arena.pool = &pool};
    char *text = NULL;
    bool done =
        sim_json_parse(&self.arena, (sim_bytes){data, size}, "", 1, &self.root, NULL) == SIM_OK &&
        cJSON_IsObject(self.root) && mutate(&self, self.root, &sim_scenario_key) &&
        sim_json_print(&pool, self.root, SIM_JSON_ONE_LINE, &text, NULL) == SIM_OK;
    size = done && strlen(text) <= room ? strlen(text) : 0;
    if (size > 0) memcpy(data, text, size);
    sim_pool_release(&pool);
    return size;
}
