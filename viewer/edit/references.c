/* Keeps what refers to a thing right when it goes, or takes another name. An entry that waits for
 * what is gone goes too: to drop only its `who` would make it match anyone. */
#include "command.h"
#include "edit/workings.h"

#include <string.h>

/* What a reference can name. */
typedef enum scope { MARKER, DESTINATION, DOOR, SPAWNER, ANYONE, OUTCOME } scope;

#define IN(scope) (1u << (scope))

/* Every list that holds names or references. */
static const struct roll {
    const char *path;
    unsigned names; /* the scopes in which its entries' names count */
    struct reference {
        const char *key;
        scope scope;
        bool is_list;
    } references[6]; /* ends with one that has no key */
} ROLLS[] = {
    {"navigation.waymarkers",
     IN(MARKER) | IN(DESTINATION) | IN(ANYONE),
     {{"links", MARKER, true},
      {"unlinks", MARKER, true},
      {"jump_to", MARKER, false},
      {"face", DESTINATION, false}}},
    {"players", IN(ANYONE), {{"goal", DESTINATION, false}, {"via", DESTINATION, true}}},
    {"creatures",
     IN(ANYONE),
     {{"goal", DESTINATION, false}, {"home", DESTINATION, false}, {"via", DESTINATION, true}}},
    {"spawners", IN(ANYONE) | IN(SPAWNER), {{"goal", DESTINATION, false}}},
    {"triggers",
     IN(ANYONE),
     {{"who", ANYONE, false},
      {"target", ANYONE, false},
      {"open", DOOR, true},
      {"close", DOOR, true},
      {"start", SPAWNER, true}}},
    {"end", IN(OUTCOME), {{"who", ANYONE, false}, {"target", ANYONE, false}}},
    {"expect", 0, {{"who", ANYONE, false}, {"target", ANYONE, false}, {"outcome", OUTCOME, false}}},
    {.path = "props", .names = IN(ANYONE) | IN(DOOR)},
    {.path = "food", .names = IN(ANYONE)},
    {.path = "things", .names = IN(ANYONE)},
    {.path = "bodies", .names = IN(ANYONE)},
};

typedef struct upheaval {
    editor *self;
    const cJSON *root;
    const listed_thing *subject;
    bool removed;
    const char *new_name;
    LIST(const cJSON *) leaving; /* the subject, which at least loses its name, and what goes too */
} upheaval;

static bool is_text(const char *text, const char *wanted) {
    return text && !strcmp(text, wanted);
}

static bool is_leaving(const upheaval *change, const cJSON *entry) {
    for (size_t i = 0; i < change->leaving.count; i++)
        if (change->leaving.items[i] == entry) return true;
    return false;
}

static bool is_selector(const cJSON *root, const char *word) {
    const cJSON *species, *tag;
    cJSON_ArrayForEach (species, json_member(root, "species")) {
        if (!strcmp(species->string, word) || is_text(value_text(species, "role"), word))
            return true;
        cJSON_ArrayForEach (tag, json_member(species, "tags"))
            if (is_text(tag->valuestring, word)) return true;
    }
    return false;
}

/* Whether a reference is a name that nothing will answer to. */
static bool is_orphan(const upheaval *change, const cJSON *value, scope among) {
    const char *name = cJSON_GetStringValue(value), *key = among == OUTCOME ? "outcome" : "name";
    bool is_affected = false;
    for (size_t i = 0; name && i < change->leaving.count; i++)
        is_affected |= is_text(value_text(change->leaving.items[i], key), name);
    if (!is_affected || (among == ANYONE && is_selector(change->root, name)) ||
        (among == OUTCOME && !strcmp(name, "timeout")))
        return false;
    for (const struct roll *roll = ROLLS; roll < ROLLS + COUNT_OF(ROLLS); roll++) {
        const cJSON *entry,
            *list = roll->names & IN(among) ? value_at(change->root, roll->path) : NULL;
        cJSON_ArrayForEach (entry, list)
            if (is_text(value_text(entry, key), name) && !is_leaving(change, entry) &&
                (!(roll->names & IN(DOOR)) || value_given(entry, "door")))
                return false;
    }
    return true;
}

static bool waits_in_vain(const upheaval *change, const struct roll *roll, const cJSON *entry) {
    for (const struct reference *each = roll->references; each->key; each++)
        if (each->scope >= ANYONE && is_orphan(change, json_member(entry, each->key), each->scope))
            return true;
    return false;
}

/* Returns the first such entry's list and index; NULL if there is none left. */
static const char *doom_one(upheaval *change, size_t *index) {
    for (const struct roll *roll = ROLLS; roll < ROLLS + COUNT_OF(ROLLS); roll++) {
        const cJSON *entry;
        *index = 0;
        cJSON_ArrayForEach (entry, value_at(change->root, roll->path)) {
            if (!is_leaving(change, entry) && waits_in_vain(change, roll, entry)) {
                *LIST_ADD(change->leaving) = entry;
                return roll->path;
            }
            ++*index;
        }
    }
    return NULL;
}

/* False if a reference stays. Otherwise `json` takes its place, or if that is empty it goes. */
static bool successor(const upheaval *change, const cJSON *value, scope among, document *json) {
    thing which = change->subject->view.which;
    doc_assign(json, "", 0);
    if (among == MARKER && cJSON_IsNumber(value)) {
        uint32_t index = (uint32_t)value->valuedouble;
        if (index > which.index) doc_print(json, "%u", index - 1);
        return change->removed && which.kind == THING_WAYMARKER && index >= which.index;
    }
    if (!is_orphan(change, value, among)) return false;
    if (change->new_name)
        doc_print_quoted(json, change->new_name);
    else if (among == DESTINATION)
        value_print(json, json_member(change->subject->entry, "at"), "");
    else if (among == MARKER && !change->removed)
        doc_print(json, "%u", which.index);
    return true;
}

/* A list in the text. It is looked for only when it must change, so that one that is inherited
 * stays so. Changes go from its last entry to its first, which keeps the earlier offsets true. */
typedef struct written_roll {
    const char *path;
    size_t at;
    doc_entries entries;
} written_roll;

static size_t entry_in(editor *self, written_roll *roll, size_t index) {
    if (!roll->entries.items) {
        roll->at = own_list(self, roll->path);
        roll->entries = doc_entries_of(&self->text, roll->at);
    }
    return roll->entries.items[index].value;
}

/* The child before this one, or NULL. cJSON links the first back to the last. */
static const cJSON *earlier(const cJSON *list, const cJSON *item) {
    return item == list->child ? NULL : item ? item->prev : list->child->prev;
}

static void mend(const upheaval *change, written_roll *roll, size_t index, const cJSON *value,
                 const struct reference *each) {
    document *text = &change->self->text, json = {0};
    bool is_list = each->is_list && cJSON_IsArray(value);
    size_t position = is_list ? (size_t)cJSON_GetArraySize(value) : 1;
    for (const cJSON *item = NULL; position-- > 0;) {
        item = is_list ? earlier(value, item) : value;
        if (!successor(change, item, each->scope, &json)) continue;
        size_t entry = entry_in(change->self, roll, index);
        size_t member = doc_member(text, entry, each->key);
        size_t at = is_list ? doc_item(text, member, position) : member;
        if (json.length > 0)
            doc_replace(text, at, json.chars);
        else
            doc_remove(text, is_list ? member : entry, at);
    }
    free(json.chars);
}

static void mend_roll(const upheaval *change, const struct roll *roll) {
    const cJSON *list = value_at(change->root, roll->path), *entry = NULL;
    written_roll written = {.path = roll->path};
    for (size_t index = (size_t)cJSON_GetArraySize(list); index-- > 0;) {
        entry = earlier(list, entry);
        if (is_leaving(change, entry) && (change->removed || entry != change->subject->entry)) {
            size_t at = entry_in(change->self, &written, index);
            doc_remove(&change->self->text, written.at, at);
            continue;
        }
        for (const struct reference *each = roll->references; each->key; each++)
            mend(change, &written, index, json_member(entry, each->key), each);
    }
    free(written.entries.items);
}

static void carry_out(upheaval *change) {
    size_t index;
    for (const char *path; !change->new_name && (path = doom_one(change, &index));)
        edit_remark(change->self, "%s%s.%zu",
                    change->leaving.count == 2 ? "also removed what waited for it: " : ", ", path,
                    index);
    for (const struct roll *roll = ROLLS; roll < ROLLS + COUNT_OF(ROLLS); roll++)
        mend_roll(change, roll);
    free(change->leaving.items);
}

static upheaval upheaval_of(editor *self, thing which) {
    upheaval change = {.self = self,
                       .root = self->now->stage.scenario,
                       .subject = &self->now->things[which.kind].items[which.index]};
    *LIST_ADD(change.leaving) = change.subject->entry;
    return change;
}

static bool is_on_a_roll(thing which) {
    for (const struct roll *roll = ROLLS; roll < ROLLS + COUNT_OF(ROLLS); roll++)
        if (!strcmp(roll->path, kind_path(which.kind))) return true;
    return false;
}

void references_remove(editor *self, thing which) {
    if (!is_on_a_roll(which)) {
        size_t list = own_list(self, kind_path(which.kind));
        doc_remove(&self->text, list, doc_item(&self->text, list, which.index));
        return;
    }
    upheaval change = upheaval_of(self, which);
    change.removed = true;
    carry_out(&change);
}

bool references_rename(editor *self, thing which, const char *name) {
    if (!is_on_a_roll(which)) return true;
    upheaval change = upheaval_of(self, which);
    size_t index;
    if (name && is_selector(change.root, name) && doom_one(&change, &index)) {
        free(change.leaving.items);
        return edit_refuse(self,
                           "\"%s\" is a species, a role or a tag, so what names this %s would "
                           "pick others",
                           name, thing_noun(which.kind));
    }
    change.new_name = name;
    carry_out(&change);
    return true;
}
