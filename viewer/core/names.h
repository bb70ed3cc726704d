#ifndef VIEW_CORE_NAMES_H
#define VIEW_CORE_NAMES_H

#include <stdbool.h>
#include <string.h>

/* NULL is no name, and matches nothing. */
static inline bool same_name(const char *a, const char *b) {
    return a && b && strcmp(a, b) == 0;
}

#endif
