#include "io/scenario/lexicon.h"

#include "base/sized.h"

#include <float.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_NAME = 63, MOST_EVENTS = 64 };

#define NAME_RULE "1 to 63 letters, digits and underscores"
#define refuse(err, word, format, ...)                                                             \
    sim_fail(err, SIM_ERR_INVALID, "the host's word \"%s\": " format, (word)->name, __VA_ARGS__)

static bool is_name(const char *text) {
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    size_t length = text ? strspn(text, letters) : 0;
    return length > 0 && length <= LONGEST_NAME && !text[length];
}

/* The shortest JSON that reads back as `value`. */
static const char *spell(sim_pool *pool, float value) {
    char text[32];
    sim_locale locale = sim_os_enter_c_locale();
    for (int digits = FLT_DIG; digits <= DBL_DECIMAL_DIG; digits++) {
        snprintf(text, sizeof text, "%.*g", digits, (double)value);
        double read = strtod(text, NULL);
        if (read >= -FLT_MAX && read <= FLT_MAX && (float)read == value) break;
    }
    sim_os_leave_c_locale(locale);
    return sim_pool_string(pool, text);
}

static sim_status add_parameter(sim_word *word, sim_pool *pool, const sim_word_def *def,
                                size_t index, sim_error *err) {
    static const char *const reserved[] = {"action", "is", "not", "name", "do", "subtree", NULL};
    sim_parameter_def it = {.size = sizeof it};
    sim_error why;
    if (sim_sized_read_item(&it, def->parameters, index, "parameter", &why) != SIM_OK)
        return refuse(err, def, "%s", why.message);
    if (!is_name(it.name))
        return refuse(err, def, "parameter %zu needs a name of " NAME_RULE, index);
    if (sim_choice_index(reserved, it.name) != SIM_NONE)
        return refuse(err, def, "\"%s\" is a key of brains, and cannot be a parameter", it.name);
    if (sim_word_takes(word, it.name))
        return refuse(err, def, "it has two parameters named \"%s\"", it.name);
    if (!(it.low >= -FLT_MAX && it.low <= it.high && it.high <= FLT_MAX))
        return refuse(err, def, "\"%s\" needs a finite range from `low` up to `high`", it.name);
    if (!it.required && !(it.fallback >= it.low && it.fallback <= it.high))
        return refuse(err, def, "the default of \"%s\" is outside its range", it.name);
    word->parameters[index] = (sim_parameter){
        .name = sim_pool_string(pool, it.name),
        .type = SIM_PARAMETER_NUMBER,
        .fallback = it.required ? NULL : spell(pool, it.fallback),
        .low = it.low,
        .high = it.high,
        .unit = it.unit ? sim_pool_string(pool, it.unit) : NULL,
    };
    return pool->failed ? sim_fail_memory(err) : SIM_OK;
}

static sim_status check_word(const sim_lexicon *lexicon, const sim_word_def *def, sim_error *err) {
    for (sim_key_type type = SIM_KEY_CONDITION; type <= SIM_KEY_MEASURE; type++)
        if (sim_lexicon_word(&(sim_lexicon){0}, type, def->name))
            return refuse(err, def, "a built-in %s has that name", sim_vocabulary_of(type)->noun);
    const char *fault = NULL;
    if (sim_lexicon_find(lexicon, def->name))
        fault = "it is given twice";
    else if (!def->test == !def->act)
        fault = "it needs exactly one of `test` and `act`";
    else if (def->test && (def->halt || def->instant || def->event_count > 0))
        fault = "only an action can have `halt`, `instant` or `events`";
    else if ((def->parameter_count && !def->parameters) || (def->event_count && !def->events))
        fault = "`parameters` or `events` is NULL, and its count is not 0";
    if (fault) return refuse(err, def, "%s", fault);
    if (def->parameter_count > SIM_MAX_PARAMETERS)
        return refuse(err, def, "it has more than %d parameters", SIM_MAX_PARAMETERS);
    if (def->state_bytes > SIM_MAX_WORD_STATE_BYTES)
        return refuse(err, def, "it has more than %d bytes of state", SIM_MAX_WORD_STATE_BYTES);
    if (def->event_count > MOST_EVENTS)
        return refuse(err, def, "it has more than %d events", MOST_EVENTS);
    for (size_t i = 0; i < def->event_count; i++)
        if (!is_name(def->events[i]))
            return refuse(err, def, "event %zu needs a name of " NAME_RULE, i);
    return SIM_OK;
}

static sim_status copy_word(sim_host_word *to, sim_pool *pool, const sim_word_def *def,
                            sim_error *err) {
    const char **events = SIM_ALLOC(pool, const char *, def->event_count);
    *to = (sim_host_word){.word = {.name = sim_pool_string(pool, def->name),
                                   .test = def->test ? sim_host_test : NULL,
                                   .act = def->act ? sim_host_act : NULL,
                                   .halt = def->halt ? sim_host_halt : NULL,
                                   .instant = def->instant},
                          .def = *def,
                          .event_indices = SIM_ALLOC(pool, uint32_t, def->event_count)};
    to->def.name = to->word.name;
    to->def.parameters = NULL;
    to->def.events = events;
    for (size_t i = 0; events && i < def->event_count; i++)
        events[i] = sim_pool_string(pool, def->events[i]);
    if (pool->failed) return sim_fail_memory(err);
    for (size_t i = 0; i < def->parameter_count; i++)
        SIM_TRY(add_parameter(&to->word, pool, def, i, err));
    return SIM_OK;
}

sim_status sim_lexicon_make(sim_lexicon *lexicon, sim_pool *pool, const sim_word_def *defs,
                            size_t count, sim_error *err) {
    *lexicon = (sim_lexicon){0};
    if (count == 0) return SIM_OK;
    if (!defs) return sim_fail(err, SIM_ERR_INVALID, "`words` is NULL, and `word_count` is not 0");
    if (count > SIM_MAX_HOST_WORDS)
        return sim_fail(err, SIM_ERR_INVALID, "a host can have %d words, and this one has %zu",
                        SIM_MAX_HOST_WORDS, count);
    sim_host_word *words = lexicon->words = SIM_ALLOC(pool, sim_host_word, count);
    if (!words) return sim_fail_memory(err);
    for (size_t i = 0; i < count; i++) {
        sim_word_def def = {.size = sizeof def};
        SIM_TRY(sim_sized_read_item(&def, defs, i, "the host's word", err));
        if (!is_name(def.name))
            return sim_fail(err, SIM_ERR_INVALID, "the host's word %zu needs a name of " NAME_RULE,
                            i);
        SIM_TRY(check_word(lexicon, &def, err));
        size_t at = i;
        for (; at > 0 && strcmp(words[at - 1].def.name, def.name) > 0; at--)
            words[at] = words[at - 1];
        SIM_TRY(copy_word(&words[at], pool, &def, err));
        lexicon->count++;
    }
    return SIM_OK;
}

sim_host_word *sim_lexicon_find(const sim_lexicon *lexicon, const char *name) {
    for (uint32_t i = 0; i < lexicon->count; i++)
        if (!strcmp(lexicon->words[i].def.name, name)) return &lexicon->words[i];
    return NULL;
}

static sim_key_type type_of(const sim_host_word *word) {
    return word->def.test ? SIM_KEY_CONDITION : SIM_KEY_ACTION;
}

const sim_word *sim_lexicon_word_at(const sim_lexicon *lexicon, sim_key_type type, uint32_t index) {
    for (uint32_t i = 0; i < lexicon->count; i++)
        if (type_of(&lexicon->words[i]) == type && index-- == 0) return &lexicon->words[i].word;
    return sim_vocabulary_of(type)->at(index);
}

const sim_word *sim_lexicon_word(const sim_lexicon *lexicon, sim_key_type type, const char *name) {
    const sim_host_word *own = sim_lexicon_find(lexicon, name);
    return own && type_of(own) == type ? &own->word : sim_vocabulary_of(type)->named(name);
}
