/* Between the resolved scenario and the text. */
#include "edit/workings.h"

#include <islesim/inspect.h>
#include <stdio.h>
#include <string.h>

const cJSON *value_given(const cJSON *object, const char *key) {
    const cJSON *value = json_member(object, key);
    return cJSON_IsNull(value) ? NULL : value;
}

const char *value_text(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(json_member(object, key));
}

const cJSON *value_at(const cJSON *root, const char *path) {
    while (*path) {
        char key[64];
        size_t length = strcspn(path, ".");
        snprintf(key, sizeof key, "%.*s", (int)length, path);
        root = json_member(root, key);
        path += length + (path[length] == '.');
    }
    return root;
}

size_t value_numbers(const cJSON *value, float *numbers, size_t most) {
    size_t count = 0;
    if (!value) return 0;
    if (cJSON_IsNumber(value))
        while (count < most) numbers[count++] = (float)value->valuedouble;
    for (const cJSON *item = value->child; item && count < most; item = item->next)
        numbers[count++] = (float)item->valuedouble;
    return count;
}

bool value_is_default(const cJSON *value, const char *fallback) {
    cJSON *usual = fallback ? cJSON_Parse(fallback) : NULL;
    bool same = cJSON_Compare(value, usual, true);
    cJSON_Delete(usual);
    return same;
}

static const char *fallback_of(const char *keys, const char *name) {
    sim_key_info key;
    for (size_t i = 0; sim_inspect_key(keys, i, &key); i++)
        if (!strcmp(key.name, name)) return key.fallback;
    return NULL;
}

static void print_number(document *out, double number) {
    char digits[32];
    for (int precision = 15; precision <= 17; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number);
        if (strtod(digits, NULL) == number) break;
    }
    doc_print(out, "%s", digits);
}

static void print_container(document *out, const cJSON *value, const char *keys) {
    bool is_object = cJSON_IsObject(value);
    doc_print(out, is_object ? "{" : "[");
    size_t opened = out->length;
    for (const cJSON *inner = value->child; inner; inner = inner->next) {
        const char *fallback = is_object ? fallback_of(keys, inner->string) : NULL;
        if (value_is_default(inner, fallback)) continue;
        size_t start = out->length;
        if (start > opened) doc_print(out, ",");
        if (is_object) {
            doc_print_quoted(out, inner->string);
            doc_print(out, ":");
        }
        document path = {0};
        doc_print(&path, "%s.%s", keys, is_object ? inner->string : "*");
        size_t written = out->length;
        value_print(out, inner, path.chars);
        if (fallback && !strcmp(out->chars + written, fallback))
            doc_splice(out, start, out->length, "", 0);
        free(path.chars);
    }
    doc_print(out, is_object ? "}" : "]");
}

void value_print(document *out, const cJSON *value, const char *keys) {
    if (cJSON_IsString(value))
        doc_print_quoted(out, value->valuestring);
    else if (cJSON_IsNumber(value))
        print_number(out, value->valuedouble);
    else if (cJSON_IsBool(value))
        doc_print(out, cJSON_IsTrue(value) ? "true" : "false");
    else if (cJSON_IsObject(value) || cJSON_IsArray(value))
        print_container(out, value, keys);
    else
        doc_print(out, "null");
}

size_t own_section(editor *self, const char *key) {
    size_t root = doc_find(&self->text, ""), section = doc_member(&self->text, root, key);
    return section != NOWHERE ? section : doc_set(&self->text, root, key, "{}");
}

size_t own_list(editor *self, const char *path) {
    size_t list = doc_find(&self->text, path);
    if (list != NOWHERE) return list;
    const char *dot = strchr(path, '.');
    char section[32];
    snprintf(section, sizeof section, "%.*s", dot ? (int)(dot - path) : 0, path);
    size_t parent = dot ? own_section(self, section) : doc_find(&self->text, "");
    document json = {0};
    value_print(&json, value_at(self->now->stage.scenario, path), path);
    list = doc_set(&self->text, parent, dot ? dot + 1 : path, json.chars);
    free(json.chars);
    return list;
}

size_t own_entry(editor *self, thing which) {
    size_t list = own_list(self, kind_path(which.kind));
    return doc_item(&self->text, list, which.index);
}
