/* "Did you mean": the known word nearest to one that was typed. */
#ifndef CLI_SUGGEST_H
#define CLI_SUGGEST_H

#include <stddef.h>

/* Start one as `{.typed = ...}`. */
typedef struct suggestion {
    const char *typed;
    const char *best; /* NULL while nothing offered is close */
    size_t distance;
} suggestion;

void suggestion_offer(suggestion *nearest, const char *known);

#endif
