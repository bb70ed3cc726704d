#include "base/text.h"
#include "io/scenario/document.h"
#include "io/scenario/suggest.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

typedef struct phrase {
    char text[200];
} phrase;

static phrase say(const char *format, ...) SIM_PRINTF(1, 2);
static phrase say(const char *format, ...) {
    phrase said;
    va_list arguments;
    va_start(arguments, format);
    sim_vformat(said.text, sizeof said.text, format, arguments);
    va_end(arguments);
    return said;
}

static phrase expected(const sim_key *key) {
    const char *gap = key->unit ? " " : "", *unit = key->unit ? key->unit : "";
    switch (key->type) {
    case SIM_KEY_FLAG: return say("true or false");
    case SIM_KEY_NUMBER: return say("a number from %g to %g%s%s", key->low, key->high, gap, unit);
    case SIM_KEY_WHOLE:
        return say("a whole number from %.0f to %.0f%s%s", key->low, key->high, gap, unit);
    case SIM_KEY_SEED: return say("a whole number from 0 to 18446744073709551615");
    case SIM_KEY_TEXT: return say("text in quotes");
    case SIM_KEY_NAME: return say("a name in quotes, of 1 to %d bytes", SIM_MAX_NAME_BYTES);
    case SIM_KEY_CHOICE: return say("a word in quotes, such as \"%s\"", key->choices[0]);
    case SIM_KEY_CONDITION: return say("a condition, as a word or an object");
    case SIM_KEY_ACTION: return say("one action, as a word or an object");
    case SIM_KEY_MEASURE:
        return say("a measure, as a word, an object or a number from 0 to %d", SIM_MAX_WEIGHT);
    case SIM_KEY_NODE: return say("one action or other node, as a word or an object");
    case SIM_KEY_LIST:
        if (key->form) return say("%s", key->form);
        return say("a list of %u to %u entries", key->least, key->most);
    default: return say("an object");
    }
}

static sim_status fail_type(sim_document *document, const cJSON *value, const sim_key *key) {
    return sim_json_fail(document->err, value, "expected %s%s, got %s", expected(key).text,
                         key->or_name ? " or a waymarker's name" : "",
                         sim_json_describe(value).text);
}

/* Compared as the float that it becomes, since that is how a word gives its range. */
static bool is_number_within(const cJSON *value, const sim_key *key) {
    if (!cJSON_IsNumber(value) || !(fabs(value->valuedouble) <= FLT_MAX)) return false;
    float number = (float)value->valuedouble;
    return number >= (float)key->low && number <= (float)key->high;
}

static bool is_whole_within(const cJSON *value, const sim_key *key) {
    uint64_t whole = 0;
    return cJSON_IsNumber(value) && sim_json_u64(value, &whole) && (double)whole >= key->low &&
           (double)whole <= key->high;
}

static bool is_name(const char *text) {
    return *text && strlen(text) <= SIM_MAX_NAME_BYTES;
}

/* A seed that a double cannot hold becomes a string, so that other readers keep it whole. */
static sim_status check_seed(sim_document *document, cJSON *value, const sim_key *key) {
    enum { DIGITS = 21 };
    uint64_t seed = 0;
    if (!sim_json_u64(value, &seed)) return fail_type(document, value, key);
    if (seed <= UINT64_C(1) << 53) {
        sim_json_set_number(value, (double)seed);
        return SIM_OK;
    }
    char *digits = SIM_ALLOC(document->arena.pool, char, DIGITS);
    if (!digits) return sim_fail_memory(document->err);
    snprintf(digits, DIGITS, "%llu", (unsigned long long)seed);
    sim_json_set_string(value, digits);
    return SIM_OK;
}

static sim_status check_choice(sim_document *document, const cJSON *value, const sim_key *key) {
    if (!cJSON_IsString(value)) return fail_type(document, value, key);
    if (sim_choice_index(key->choices, value->valuestring) != SIM_NONE) return SIM_OK;
    sim_suggestion suggestion = {.unknown = value->valuestring};
    for (const char *const *choice = key->choices; *choice; choice++)
        sim_suggestion_offer(&suggestion, *choice);
    return sim_fail_unknown(document->err, value, key->name ? key->name : "word", &suggestion);
}

/* Turns a value into a container that holds it. */
static sim_status wrap(sim_document *document, cJSON *value, int type, const char *key) {
    cJSON *inner = NULL;
    SIM_TRY(sim_json_make(&document->arena, cJSON_NULL, value, &inner, document->err));
    sim_json_replace(inner, value);
    value->type = type;
    sim_json_append(value, key, inner);
    return SIM_OK;
}

static sim_status check_list(sim_document *document, cJSON *list, const sim_key *key,
                             bool complete) {
    if (key->bare && !cJSON_IsArray(list)) {
        /* Calls always become lists, so that a setting's path does not depend on their number. */
        bool calls = key->item->type >= SIM_KEY_CONDITION;
        SIM_TRY(sim_document_check(document, list, key->item, complete));
        return calls ? wrap(document, list, cJSON_Array, NULL) : SIM_OK;
    }
    uint32_t count = sim_json_count(list);
    if (!cJSON_IsArray(list) || count < key->least || count > key->most)
        return fail_type(document, list, key);
    for (cJSON *item = list->child; item; item = item->next)
        SIM_TRY(sim_document_check(document, item, key->item, complete));
    return SIM_OK;
}

static sim_status check_map(sim_document *document, cJSON *map, const sim_key *key, bool complete) {
    if (!cJSON_IsObject(map)) return fail_type(document, map, key);
    if (sim_json_count(map) > key->most)
        return sim_json_fail(document->err, map, "expected at most %u %s in all, got %u", key->most,
                             key->name, sim_json_count(map));
    for (cJSON *member = map->child; member; member = member->next) {
        /* These characters have a meaning in the paths of settings and of states. */
        if (!is_name(member->string) || strpbrk(member->string, "./*="))
            return sim_json_fail(
                document->err, member,
                "expected a name of 1 to %d bytes, with none of . / * =", SIM_MAX_NAME_BYTES);
        SIM_TRY(sim_document_check(document, member, key->item, complete));
    }
    return complete && !key->ordered ? sim_json_sort(&document->arena, map, document->err) : SIM_OK;
}

static sim_status complete_record(sim_document *document, cJSON *record, const sim_key *keys) {
    for (const sim_key *key = keys; key->name; key++) {
        cJSON *member = sim_json_member(record, key->name);
        if (!member && !key->fallback)
            return sim_json_fail(document->err, record, "\"%s\" is missing; expected %s", key->name,
                                 expected(key).text);
        if (!member) {
            SIM_TRY(
                sim_json_literal(&document->arena, key->fallback, record, &member, document->err));
            sim_json_set_implied(member, true);
        }
        sim_json_append(record, key->name, member);
        SIM_TRY(sim_document_check(document, member, key, true));
    }
    return SIM_OK;
}

static sim_status check_record(sim_document *document, cJSON *record, const sim_key *keys,
                               bool complete) {
    for (cJSON *member = record->child; member; member = member->next) {
        const sim_key *key = sim_key_find(keys, member->string);
        if (!key) {
            sim_suggestion suggestion = {.unknown = member->string};
            for (key = keys; key->name; key++) sim_suggestion_offer(&suggestion, key->name);
            return sim_fail_unknown(document->err, member, "key", &suggestion);
        }
        if (!complete) SIM_TRY(sim_document_check(document, member, key, false));
    }
    return complete ? complete_record(document, record, keys) : SIM_OK;
}

static sim_status check_call(sim_document *document, cJSON *call, const sim_key *key,
                             sim_key_type type, bool complete) {
    const sim_vocabulary *vocabulary = sim_vocabulary_of(type);
    bool is_short = cJSON_IsString(call);
    if (!is_short && !cJSON_IsObject(call)) return fail_type(document, call, key);
    const cJSON *name = is_short ? call : sim_json_get(call, vocabulary->key);
    if (!name || !cJSON_IsString(name))
        return sim_json_fail(document->err, name ? name : call,
                             "expected \"%s\" with the name of the %s", vocabulary->key,
                             vocabulary->noun);
    const sim_word *word = sim_lexicon_word(document->lexicon, type, name->valuestring);
    if (!word) {
        sim_suggestion suggestion = {.unknown = name->valuestring};
        for (uint32_t i = 0; (word = sim_lexicon_word_at(document->lexicon, type, i)); i++)
            sim_suggestion_offer(&suggestion, word->name);
        return sim_fail_unknown(document->err, name, vocabulary->noun, &suggestion);
    }
    if (is_short) SIM_TRY(wrap(document, call, cJSON_Object, vocabulary->key));
    sim_key keys[SIM_MAX_WORD_KEYS];
    sim_word_keys(type, word, key->type == SIM_KEY_NODE, keys);
    return check_record(document, call, keys, complete);
}

static sim_status fail_form(sim_document *document, const cJSON *node) {
    for (const cJSON *member = node->child; member; member = member->next) {
        sim_suggestion suggestion = {.unknown = member->string};
        sim_suggestion_offer(&suggestion, "action");
        for (const sim_node_form *form = sim_node_forms; form->key; form++)
            sim_suggestion_offer(&suggestion, form->key);
        if (suggestion.nearest) return sim_fail_unknown(document->err, member, "key", &suggestion);
    }
    return sim_json_fail(document->err, node,
                         "expected \"action\", \"is\", \"sequence\", \"selector\", \"parallel\", "
                         "\"invert\", \"succeeder\", \"repeat\", \"until_fail\", \"cooldown\", "
                         "\"subtree\", \"states\", \"fuzzy\" or \"goals\"");
}

/* A bare word is an action, unless it is only a condition. */
static sim_status check_node(sim_document *document, cJSON *node, const sim_key *key,
                             bool complete) {
    bool acts = !cJSON_IsObject(node) || sim_json_get(node, "action");
    if (cJSON_IsString(node) &&
        !sim_lexicon_word(document->lexicon, SIM_KEY_ACTION, node->valuestring))
        acts = !sim_lexicon_word(document->lexicon, SIM_KEY_CONDITION, node->valuestring);
    if (acts || cJSON_IsString(node) || sim_json_get(node, "is"))
        return check_call(document, node, key, acts ? SIM_KEY_ACTION : SIM_KEY_CONDITION, complete);
    const sim_node_form *form = sim_node_form_of(node);
    return form ? check_record(document, node, form->keys, complete) : fail_form(document, node);
}

sim_status sim_document_check(sim_document *document, cJSON *value, const sim_key *key,
                              bool complete) {
    bool optional = key->nullable || (key->fallback && sim_same_name(key->fallback, "null"));
    if (optional && cJSON_IsNull(value)) return SIM_OK;
    if (key->or_name && cJSON_IsString(value) && is_name(value->valuestring)) return SIM_OK;
    bool fits = false;
    switch (key->type) {
    case SIM_KEY_FLAG: fits = cJSON_IsBool(value); break;
    case SIM_KEY_NUMBER: fits = is_number_within(value, key); break;
    case SIM_KEY_WHOLE: fits = is_whole_within(value, key); break;
    case SIM_KEY_TEXT: fits = cJSON_IsString(value); break;
    case SIM_KEY_NAME: fits = cJSON_IsString(value) && is_name(value->valuestring); break;
    case SIM_KEY_SEED: return check_seed(document, value, key);
    case SIM_KEY_CHOICE: return check_choice(document, value, key);
    case SIM_KEY_LIST: return check_list(document, value, key, complete);
    case SIM_KEY_MAP: return check_map(document, value, key, complete);
    case SIM_KEY_CONDITION:
    case SIM_KEY_ACTION: return check_call(document, value, key, key->type, complete);
    case SIM_KEY_MEASURE:
        if (is_number_within(value, &(sim_key){.high = SIM_MAX_WEIGHT})) return SIM_OK;
        return check_call(document, value, key, key->type, complete);
    case SIM_KEY_NODE: return check_node(document, value, key, complete);
    case SIM_KEY_RECORD:
        if (key->bare && !cJSON_IsObject(value)) {
            SIM_TRY(sim_document_check(document, value, key->keys, complete));
            SIM_TRY(wrap(document, value, cJSON_Object, key->keys->name));
        }
        if (cJSON_IsObject(value)) return check_record(document, value, key->keys, complete);
        break;
    }
    return fits ? SIM_OK : fail_type(document, value, key);
}
