/* Output files that appear whole or not at all. Each function prints its own errors. */
#ifndef CLI_OUTPUT_H
#define CLI_OUTPUT_H

#include "command.h"

#include <limits.h>
#include <stdbool.h>
#include <stdio.h>

typedef struct output_file {
    FILE *stream;
    const char *path;             /* borrowed */
    char target[PATH_MAX];        /* `path` with its links followed */
    char temporary[PATH_MAX + 8]; /* empty for a pipe or a device, which is written directly */
} output_file;

/* Call it as a program starts. A closed pipe or a file size limit then becomes a failed write. */
void output_prepare(void);

/* Opens `stream` on a temporary file beside `path`. */
exit_status output_open(output_file *file, const char *path);
/* Finds any write error and closes the stream. With several files, finish them all before the
 * first commit. A failure discards the file. */
exit_status output_finish(output_file *file);
/* Finishes the file if need be and moves it into place. A failure discards it. */
exit_status output_commit(output_file *file);
/* Leaves `path` as it was. Does nothing to a zeroed, failed or committed file. */
void output_discard(output_file *file);

/* Refuses a path that output_open would, and leaves nothing behind. */
exit_status output_check(const char *path);
/* Whether two paths lead to one regular file, which need not exist yet. */
bool output_same_file(const char *a, const char *b);
/* Whether `path` is the regular file behind a descriptor, such as a redirected stdout. */
bool output_is_behind(const char *path, int descriptor);

#endif
