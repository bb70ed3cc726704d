/* Keeps a command's outputs off its inputs and off each other, before any work is done. */
#ifndef CLI_GUARD_H
#define CLI_GUARD_H

#include "command.h"

#include <limits.h>
#include <stddef.h>

enum { GUARD_MAX_OUTPUTS = 4 };

/* Start one zeroed. The first refusal is printed and stays in `status`. */
typedef struct output_guard {
    exit_status status;
    size_t count;
    struct guarded_output {
        const char *flag, *path;
    } outputs[GUARD_MAX_OUTPUTS];
    char partial_trace[PATH_MAX + sizeof ".partial"];
} output_guard;

/* Adds the output that `flag` names, unless `path` is NULL. Refuses one that cannot be written. */
void guard_output(output_guard *guard, const char *flag, const char *path);
/* The same for a trace, which is written beside an older file. */
void guard_trace(output_guard *guard, const char *flag, const char *path);
/* For a level def's `reading`, once all outputs are added. */
void guard_input(const char *path, void *guard);

#endif
