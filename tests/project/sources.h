/* Runs a rule over the project's own source files. */
#ifndef TESTS_PROJECT_SOURCES_H
#define TESTS_PROJECT_SOURCES_H

#include "../support/files.h"

#include <criterion/criterion.h>
#include <stdbool.h>
#include <string.h>

/* Returns what is wrong with one line of the file at `path`, or NULL. Paths start at the root. */
typedef const char *line_rule(const char *path, const char *line);

/* Fails the test for each line of C under `folder` that breaks the rule. Returns the files read. */
size_t enforce(line_rule *rule, const char *folder);

static inline bool starts_with(const char *text, const char *prefix) {
    return strncmp(text, prefix, strlen(prefix)) == 0;
}

#endif
