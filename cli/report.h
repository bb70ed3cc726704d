/* Errors and warnings, one a line on stderr, with control characters escaped. */
#ifndef CLI_REPORT_H
#define CLI_REPORT_H

#include "command.h"

#include <islesim/types.h>
#include <stdio.h>

/* Prints "islesim: error: MESSAGE" and returns `status`. */
exit_status fail(exit_status status, const char *format, ...) __attribute__((format(printf, 2, 3)));
exit_status fail_memory(void);
/* Prints "islesim: error: FILE:LINE:COLUMN: PATH: MESSAGE", less the parts that are unknown, and
 * returns the exit status for it. */
exit_status fail_with(const sim_error *error);
/* For a system call that has set errno: "PATH: cannot ACTION: REASON". A wrong path is bad input,
 * and anything else the system's failure. */
exit_status fail_on_file(const char *path, const char *action);

/* What the user should know, although nothing is wrong. */
void note(const char *format, ...) __attribute__((format(printf, 1, 2)));
void warn(const char *format, ...) __attribute__((format(printf, 1, 2)));
/* A sim_warning_fn that ignores `user`. */
void print_warning(const sim_error *warning, void *user);

#endif
