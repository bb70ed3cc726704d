/* A thing's keys, and the words that they take. */
#include "command.h"
#include "edit/workings.h"

#include <islesim/inspect.h>
#include <stdio.h>
#include <string.h>

typedef struct key_path {
    char text[64];
} key_path;

static key_path keys_of(thing_kind kind) {
    key_path path;
    snprintf(path.text, sizeof path.text, "%s%s.*", kind == THING_VOLUME ? "models.*." : "",
             kind_path(kind));
    return path;
}

static bool find_key(thing_kind kind, const char *name, sim_key_info *key) {
    for (size_t i = 0; sim_inspect_key(keys_of(kind).text, i, key); i++)
        if (!strcmp(key->name, name)) return true;
    return false;
}

bool thing_property(const editor *self, thing which, size_t index, property *out) {
    sim_key_info key;
    if (!thing_look(self, which) || !sim_inspect_key(keys_of(which.kind).text, index, &key))
        return false;
    const cJSON *value =
        json_member(self->now->things[which.kind].items[which.index].entry, key.name);
    document path = {0}, json = {0};
    doc_print(&path, "%s.%s", keys_of(which.kind).text, key.name);
    value_print(&json, value, path.chars);
    *out = (property){.key = key.name,
                      .form = key.form,
                      .fallback = key.fallback,
                      .unit = key.unit,
                      .low = key.low,
                      .high = key.high,
                      .given = !value_is_default(value, key.fallback),
                      .cut = json.length >= sizeof out->value};
    size_t shown = out->cut ? sizeof out->value - sizeof "..." : json.length;
    while ((json.chars[shown] & 0xC0) == 0x80) shown--;
    snprintf(out->value, sizeof out->value, "%.*s%s", (int)shown, json.chars,
             out->cut ? "..." : "");
    free(path.chars);
    free(json.chars);
    return true;
}

/* Counts *index down over the members, or the named entries, that have `key`, with the value
 * `wanted` if that is given. */
static const char *nth_name(const cJSON *all, const char *key, const char *wanted, size_t *index) {
    const cJSON *each;
    cJSON_ArrayForEach (each, all) {
        const char *name = each->string ? each->string : value_text(each, "name");
        const char *value = key ? value_text(each, key) : "";
        if (name && value && (!wanted || !strcmp(value, wanted)) && (*index)-- == 0) return name;
    }
    return NULL;
}

static const char *nth_word(const char *const *words, size_t index) {
    for (; *words && index > 0; index--) words++;
    return *words;
}

static const char *choice_for(const editor *self, thing_kind kind, const char *name, size_t index) {
    static const struct {
        const char *key, *path, *having;
    } named[] = {{"material", "materials", NULL},
                 {"model", "models", NULL},
                 {"open", "props", "door"},
                 {"close", "props", "door"},
                 {"start", "spawners", NULL},
                 {"release", "bodies", NULL},
                 {"goal", "navigation.waymarkers", NULL},
                 {"home", "navigation.waymarkers", NULL},
                 {"face", "navigation.waymarkers", NULL},
                 {"jump_to", "navigation.waymarkers", NULL}};
    const cJSON *root = self->now->stage.scenario;
    sim_key_info key;
    if (kind >= THING_KINDS || !find_key(kind, name, &key)) return NULL;
    if (key.choices) return nth_word(key.choices, index);
    if (!strcmp(key.form, "flag")) return index == 0 ? "false" : index == 1 ? "true" : NULL;
    if (!strcmp(name, "species"))
        return nth_name(json_member(root, "species"), "role", kind_role(kind), &index);
    if (!strcmp(name, "bone") && self->model)
        return nth_name(json_member(json_member(json_member(root, "models"), self->model), "bones"),
                        NULL, NULL, &index);
    for (size_t i = 0; i < COUNT_OF(named); i++)
        if (!strcmp(named[i].key, name))
            return nth_name(value_at(root, named[i].path), named[i].having, NULL, &index);
    return NULL;
}

const char *thing_choice(const editor *self, thing which, const char *key, size_t index) {
    return choice_for(self, which.kind, key, index);
}

const char *thing_type(const editor *self, thing_kind kind, size_t index) {
    if (kind != THING_PROP && kind != THING_VOLUME) return choice_for(self, kind, "species", index);
    const cJSON *models =
        kind == THING_PROP ? json_member(self->now->stage.scenario, "models") : NULL;
    const char *model = nth_name(models, NULL, NULL, &index);
    return model ? model : choice_for(self, kind, "shape", index);
}

/* NULL for the default. */
static cJSON *parse_typed(const sim_key_info *key, const char *typed, document *json) {
    sim_error ignored;
    cJSON *value = typed && *typed ? json_parse_text(typed, strlen(typed), &ignored) : NULL;
    if (!typed || !*typed || cJSON_IsNull(value)) {
        cJSON_Delete(value);
        return NULL;
    }
    if (value && (cJSON_IsString(value) || strcmp(key->form, "text") != 0)) {
        doc_print(json, "%s", typed);
        return value;
    }
    cJSON_Delete(value);
    doc_print_quoted(json, typed);
    return cJSON_CreateString(typed);
}

static bool write_property(editor *self, thing which, const char *key, const cJSON *value,
                           const char *json) {
    bool renames = !strcmp(key, "name"), undoors = !strcmp(key, "door") && !value;
    if ((renames || undoors) && !references_rename(self, which, cJSON_GetStringValue(value)))
        return false;
    /* Entries before it may have gone with its name. */
    size_t list = own_list(self, kind_path(which.kind));
    doc_entries entries = doc_entries_of(&self->text, list);
    bool is_whole = entries.count == thing_count(self, which.kind);
    free(entries.items);
    if (!is_whole)
        return edit_refuse(self, "another %s waits for this name", thing_noun(which.kind));
    size_t entry = doc_item(&self->text, list, which.index);
    if (value)
        doc_set(&self->text, entry, key, json);
    else
        doc_unset(&self->text, entry, key);
    return edit_finish(self, "set", key);
}

bool thing_set(editor *self, thing which, const char *key, const char *value) {
    const listed_thing *subject = edit_subject(self, which);
    if (!subject) return false;
    sim_key_info known;
    if (!find_key(which.kind, key, &known))
        return edit_refuse(self, "a %s has no key \"%s\"", thing_noun(which.kind), key);
    document json = {0};
    cJSON *wanted = parse_typed(&known, value, &json);
    const cJSON *was = json_member(subject->entry, key);
    bool stays = wanted ? cJSON_Compare(was, wanted, true) : value_is_default(was, known.fallback);
    bool done = stays || write_property(self, which, known.name, wanted, json.chars);
    cJSON_Delete(wanted);
    free(json.chars);
    return done;
}
