/* JSON as cJSON trees whose values know their file, line, column and path.
 *
 * cJSON's own parser and printer keep no places, accept too much, lose digits, follow the locale
 * and use globals, so ours make and print the trees. Read them with cJSON's getters, but never
 * pass one to a cJSON function that allocates or frees. */
#ifndef SIM_IO_JSON_H
#define SIM_IO_JSON_H

#include "base/os.h"

#include <cJSON.h>

enum {
    SIM_JSON_MAX_DEPTH = 64,
    SIM_JSON_MAX_KEYS = 8192,     /* of one object, since a member is found by a search */
    SIM_JSON_MAX_VALUES = 5000000 /* in one arena */
};

/* Where trees live. Start one as `{.pool = ...}`; releasing the pool ends it and its trees. */
typedef struct sim_json_arena {
    sim_pool *pool;
    char *next;
    size_t left;
    uint32_t value_count;
} sim_json_arena;

/* Reads one value: strict JSON in UTF-8 or UTF-16, which may also have a byte order mark, comments
 * and trailing commas. The text starts on line `first_line` of `file`; 0 is for text that has no
 * lines to point at. Both are copied. */
sim_status sim_json_parse(sim_json_arena *arena, sim_bytes text, const char *file,
                          uint32_t first_line, cJSON **out, sim_error *err);
/* Reads a text that outlives the tree, such as a default. Errors about it point at `place`. */
sim_status sim_json_literal(sim_json_arena *arena, const char *text, const cJSON *place,
                            cJSON **out, sim_error *err);

typedef enum sim_json_layout { SIM_JSON_ONE_LINE, SIM_JSON_INDENTED } sim_json_layout;

/* Every number reads back to the same bits, and no control character is left raw. */
sim_status sim_json_print(sim_pool *pool, const cJSON *value, sim_json_layout layout, char **text,
                          sim_error *err);

/* For searches among names, most of which differ in their first letter. */
static inline bool sim_same_name(const char *a, const char *b) {
    while (*a == *b && *a) a++, b++;
    return *a == *b;
}

/* A member, even a null one, or NULL if it is missing. `object` may be NULL. */
cJSON *sim_json_member(const cJSON *object, const char *key);
/* As sim_json_member, but it first tries the one after `previous`, a member or NULL. That makes a
 * walk of two objects side by side linear if their keys are in one order. */
cJSON *sim_json_member_after(const cJSON *object, const cJSON *previous, const char *key);
/* A member, or NULL if it is missing or null. `object` may be NULL. */
cJSON *sim_json_get(const cJSON *object, const char *key);
uint32_t sim_json_count(const cJSON *container);
/* Reads a whole number of 0 to 2^64 - 1 exactly, from a number or a string of digits. */
bool sim_json_u64(const cJSON *value, uint64_t *out);
cJSON *sim_json_parent(const cJSON *value);

/* Sets SIM_ERR_INVALID with the value's file, line, column and path. */
void sim_json_error(sim_error *err, const cJSON *value, const char *format, ...) SIM_PRINTF(3, 4);
#define sim_json_fail(err, value, ...) (sim_json_error(err, value, __VA_ARGS__), SIM_ERR_INVALID)

typedef struct sim_json_words {
    char text[80];
} sim_json_words;

/* A value in a few words, to follow "got". */
sim_json_words sim_json_describe(const cJSON *value);

/* Editing. Keys and strings are borrowed. */

/* An empty value of a cJSON type. Errors about it point at `place`, which may be NULL. */
sim_status sim_json_make(sim_json_arena *arena, int type, const cJSON *place, cJSON **out,
                         sim_error *err);
sim_status sim_json_copy(sim_json_arena *arena, const cJSON *value, cJSON **out, sim_error *err);
/* Takes `value` from its container, if any, to the end of this one. `key` is NULL in a list. */
void sim_json_append(cJSON *container, const char *key, cJSON *value);
void sim_json_remove(cJSON *value);
/* `target` keeps its key and its position, and takes over the content and the place of `value`. */
void sim_json_replace(cJSON *target, cJSON *value);
void sim_json_set_string(cJSON *value, const char *text);
void sim_json_set_number(cJSON *value, double number);
/* Orders an object's members by the bytes of their keys. */
sim_status sim_json_sort(sim_json_arena *arena, cJSON *object, sim_error *err);

/* Whether a value was filled in rather than written. It starts false, also in a copy. */
bool sim_json_is_implied(const cJSON *value);
void sim_json_set_implied(cJSON *value, bool implied);

#endif
