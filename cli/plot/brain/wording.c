#include "wording.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

const char *text_at(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(json_member(object, key));
}

void phrase_add(phrase to, const char *format, ...) {
    size_t used = strlen(to.text);
    va_list values;
    va_start(values, format);
    vsnprintf(to.text + used, to.room - used, format, values);
    va_end(values);
}

static bool is_key(const cJSON *member, const char *key) {
    return strcmp(member->string, key) == 0;
}

static bool is_number(const cJSON *value, double number) {
    return cJSON_IsNumber(value) && value->valuedouble == number;
}

/* The resolved scenario spells out every default. */
static bool goes_without_saying(const cJSON *parameter) {
    if (is_key(parameter, "count") || is_key(parameter, "weight")) return is_number(parameter, 1);
    if (is_key(parameter, "range") && cJSON_IsArray(parameter))
        return is_number(parameter->child, 0) && is_number(parameter->child->next, 1);
    if (is_number(parameter, 1e30) || is_number(parameter, -1e30)) return true; /* no limit */
    return cJSON_IsNull(parameter) || cJSON_IsFalse(parameter) || is_key(parameter, "not");
}

static void phrase_value(phrase to, const cJSON *value) {
    if (cJSON_IsString(value)) phrase_add(to, "%s", value->valuestring);
    if (cJSON_IsNumber(value)) phrase_add(to, "%g", value->valuedouble);
    if (cJSON_IsObject(value)) phrase_word(to, value);
    if (!cJSON_IsArray(value)) return;
    for (const cJSON *item = value->child; item; item = item->next) {
        phrase_value(to, item);
        if (item->next) phrase_add(to, cJSON_IsNumber(item) ? " to " : " or ");
    }
}

/* Any other word's `name` is that of its node. */
static bool names_a_variable(const char *word) {
    return !strcmp(word, "variable") || !strcmp(word, "set") || !strcmp(word, "add");
}

void phrase_word(phrase to, const cJSON *word) {
    const cJSON *name = json_member(word, "is");
    if (!name) name = json_member(word, "action");
    if (!name) name = json_member(word, "measure");
    if (!name) {
        if (!cJSON_IsObject(word)) phrase_value(to, word);
        return;
    }
    const cJSON *label = names_a_variable(name->valuestring) ? NULL : json_member(word, "name");
    if (label && cJSON_IsString(label)) phrase_add(to, "%s: ", label->valuestring);
    phrase_add(to, "%s%s", cJSON_IsTrue(json_member(word, "not")) ? "not " : "", name->valuestring);
    bool opened = false;
    for (const cJSON *parameter = word->child; parameter; parameter = parameter->next) {
        if (parameter == name || parameter == label || goes_without_saying(parameter)) continue;
        phrase_add(to, opened ? ", " : " (");
        opened = true;
        bool speaks_for_itself = is_key(parameter, "what") || is_key(parameter, "name") ||
                                 is_key(parameter, "seconds") || cJSON_IsObject(parameter);
        if (!speaks_for_itself)
            phrase_add(to, cJSON_IsTrue(parameter) ? "%s" : "%s ", parameter->string);
        phrase_value(to, parameter);
        if (is_key(parameter, "seconds")) phrase_add(to, " s");
    }
    if (opened) phrase_add(to, ")");
}

void phrase_node(phrase to, const cJSON *node, const char *key) {
    static const char *const figures[][2] = {
        {"times", "times"}, {"seconds", "s"}, {"succeed", "must succeed"}};
    phrase_add(to, "%s%s", cJSON_IsTrue(json_member(node, "random")) ? "random " : "", key);
    if (cJSON_IsFalse(json_member(node, "reactive"))) phrase_add(to, ", not reactive");
    for (size_t i = 0; i < sizeof figures / sizeof *figures; i++) {
        const cJSON *figure = json_member(node, figures[i][0]);
        if (cJSON_IsNumber(figure)) phrase_add(to, ", %g %s", figure->valuedouble, figures[i][1]);
    }
}
