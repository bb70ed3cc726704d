/* What the files of this folder share. An edit changes `text`, and then calls edit_finish. */
#ifndef VIEW_EDIT_WORKINGS_H
#define VIEW_EDIT_WORKINGS_H

#include "edit/disk.h"
#include "edit/waymarkers.h"

typedef struct listed_thing {
    thing_view view;
    const cJSON *entry; /* resolved */
} listed_thing;

/* What one load made of the text. */
typedef struct edition {
    unsigned holders;
    uint64_t revision;
    sim_level *level;
    stage stage;
    LIST(listed_thing) things[THING_KINDS];
    LIST(waymarker_tie) ties;
} edition;

/* A splice that is its own inverse: taking it swaps `other` with `length` bytes of the text. */
typedef struct edit_step {
    char label[48];
    size_t at, length;
    document other;
} edit_step;

struct editor {
    char *path;
    char *model;       /* its name, if this is a model file */
    document preamble; /* that makes a scenario of a model file */

    document text, loaded; /* these differ only within an edit */
    edition *now, *shown, *shown_before;
    uint64_t loads;

    LIST(edit_step) steps;
    size_t done;
    edition *anchor; /* where the open step began; NULL if there is none */
    document anchor_text;
    char label[48];

    text_encoding encoding;
    document saved;       /* the text when it was last read or written */
    document saved_bytes; /* the file then; empty if there was none */
    document seen_bytes;  /* the file at the last poll */
    watch_list others;

    char message[1400], trouble[1400];
};

/* Takes the path and the model's name. Its text is the file's, or else `fresh`, if given. */
editor *editor_make(char *path, char *model, document preamble, const char *fresh,
                    sim_error *error);
/* Loads `text`. On failure the text is as it last loaded. */
bool edit_load(editor *self, sim_error *error);
/* Loads `text` and records the step. `noun` may be empty. */
bool edit_finish(editor *self, const char *verb, const char *noun);
/* Takes back any change to `text`, sets the message, and returns false. */
bool edit_refuse(editor *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* The same, with an error. It names the file and line unless they are those of unsaved text. */
bool edit_refuse_with(editor *self, const sim_error *error, bool is_saved);
/* Adds to the message. */
void edit_remark(editor *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Of the text as it is, with the scenario's cache. `cache` holds that file's name. */
struct cache_name;
sim_level_def edit_level_def(const editor *self, struct cache_name *cache);

void edition_list_things(const editor *self, edition *made);
/* Such as "navigation.regions", from the root of the file. */
const char *kind_path(thing_kind kind);
/* The role of the species that a kind takes, or NULL. */
const char *kind_role(thing_kind kind);
/* Clears the message, or refuses and gives NULL. */
const listed_thing *edit_subject(editor *self, thing which);

/* Resolved values. The first two give NULL for null. */
const cJSON *value_given(const cJSON *object, const char *key);
const char *value_text(const cJSON *object, const char *key);
const cJSON *value_at(const cJSON *root, const char *path);
/* Fills up to `most` numbers from a list, or all from one number. Returns how many it had. */
size_t value_numbers(const cJSON *value, float *numbers, size_t most);
/* Adds a value as JSON, leaving out defaults. `keys` is its path in the scenario reference. */
void value_print(document *out, const cJSON *value, const char *keys);
bool value_is_default(const cJSON *value, const char *fallback);
/* Where a list is in the text. One that is inherited or absent is written there first. */
size_t own_list(editor *self, const char *path);
size_t own_entry(editor *self, thing which);
/* The same for a section, such as "models". */
size_t own_section(editor *self, const char *key);

/* Both change only the text. Removes a thing, and puts right what referred to it. */
void references_remove(editor *self, thing which);
/* Before it takes a new name, or loses its own if that is NULL. */
bool references_rename(editor *self, thing which, const char *name);

#endif
