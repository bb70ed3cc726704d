/* A text file as people save it, in UTF-8 or UTF-16 and with any line ends, read line by line.
 * Each function prints its own errors. */
#ifndef CLI_PATHS_TEXT_FILE_H
#define CLI_PATHS_TEXT_FILE_H

#include "command.h"
#include "text.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct span {
    const char *start;
    size_t length;
} span;

/* For "%.*s" in a message. */
#define SPAN_QUOTE(text) ((text).length < 40 ? (int)(text).length : 40), (text).start

/* Without the blanks at its ends. */
span span_trim(span text);
/* In either letter case. */
bool span_is(span text, const char *word);

typedef struct text_file {
    const char *path; /* borrowed */
    char *text;       /* every line ends in \n, and a NUL follows the last */
    size_t length;
    span line;       /* the one at hand, without its \n */
    uint32_t number; /* of that line, from 1 */
} text_file;

/* Free `text` even after a failure. */
exit_status text_file_read(text_file *file, const char *path);
/* Moves to the next line that is not blank; false at the end. */
bool text_file_next(text_file *file);

/* These name the file and the line at hand. */
exit_status text_file_refuse(const text_file *file, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
void text_file_warn(const text_file *file, const char *format, ...)
    __attribute__((format(printf, 2, 3)));

#endif
