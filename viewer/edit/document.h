/* JSON text, changed by splices in its own style. It may have comments and trailing commas.
 *
 * A value is known by the offset of its first byte, which holds until the text before it changes.
 * A look-up takes NOWHERE, or a value of the wrong type, and then finds nothing. */
#ifndef VIEW_EDIT_DOCUMENT_H
#define VIEW_EDIT_DOCUMENT_H

#include "core/list.h"

#include <stdbool.h>
#include <stdint.h>

#define NOWHERE SIZE_MAX

/* Bytes with a NUL after them. All zeros is none yet; free its `chars`. */
typedef struct document {
    char *chars;
    size_t length, capacity;
} document;

void doc_splice(document *self, size_t from, size_t to, const char *chars, size_t length);
void doc_assign(document *self, const char *chars, size_t length);
void doc_print(document *self, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* Adds text as a JSON string. */
void doc_print_quoted(document *self, const char *text);
/* Adds a list of numbers, or with a count of 1 a number. */
void doc_print_numbers(document *self, const float *values, size_t count, int decimals);
bool doc_equals(const document *a, const document *b);

typedef struct doc_entry {
    size_t start; /* of its key, or else its value */
    size_t value, end;
    size_t comma; /* that follows it, or NOWHERE */
} doc_entry;

typedef LIST(doc_entry) doc_entries;

/* Past any blanks and comments. */
size_t doc_skip(const document *self, size_t at);
size_t doc_end(const document *self, size_t value);
/* Free its `items`. */
doc_entries doc_entries_of(const document *self, size_t container);
size_t doc_member(const document *self, size_t object, const char *key);
size_t doc_item(const document *self, size_t list, size_t index);
/* Follows keys such as "navigation.regions" from the root. */
size_t doc_find(const document *self, const char *path);
/* NULL unless it is a string. Free it. */
char *doc_string(const document *self, size_t value);

/* These lay `json` out as its neighbours are, and return where it then is. */
size_t doc_replace(document *self, size_t value, const char *json);
size_t doc_set(document *self, size_t object, const char *key, const char *json);
size_t doc_append(document *self, size_t list, const char *json);
/* Appends the items of a list, and returns where the first is. */
size_t doc_append_all(document *self, size_t list, const char *json);
/* Appends a copy of an item, just as it is written. */
size_t doc_append_copy(document *self, size_t list, size_t item);

/* A comment at the end of the value's own line goes with it. */
void doc_remove(document *self, size_t container, size_t value);
void doc_unset(document *self, size_t object, const char *key);

/* As doc_print_numbers, but a number that stays the same keeps its spelling. */
void doc_replace_numbers(document *self, size_t value, const float *values, size_t count,
                         int decimals);
void doc_set_numbers(document *self, size_t object, const char *key, const float *values,
                     size_t count, int decimals);

#endif
