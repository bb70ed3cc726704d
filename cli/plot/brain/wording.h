/* A brain's JSON in a few words. Each function appends to `text`, as far as it has room. */
#ifndef CLI_PLOT_BRAIN_WORDING_H
#define CLI_PLOT_BRAIN_WORDING_H

#include "json_read.h"

typedef struct phrase {
    char *text;
    size_t room;
} phrase;

#define PHRASE(array) ((phrase){array, sizeof(array)})

void phrase_add(phrase to, const char *format, ...) __attribute__((format(printf, 2, 3)));
/* A condition, an action or a measure, such as "not sees (player, within 20)". */
void phrase_word(phrase to, const cJSON *word);
/* A node of a tree, or a chooser, such as "repeat 3 times". `key` is the one that names its kind.
 */
void phrase_node(phrase to, const cJSON *node, const char *key);

/* NULL if the member is no string. */
const char *text_at(const cJSON *object, const char *key);

#endif
