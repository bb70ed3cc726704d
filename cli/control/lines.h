/* Standard input, a line at a time, in bounded memory and without holding up Ctrl-C. */
#ifndef CLI_CONTROL_LINES_H
#define CLI_CONTROL_LINES_H

#include "capacities.h"

#include <stdbool.h>
#include <stddef.h>

/* Start one zeroed. */
typedef struct line_reader {
    size_t start, end; /* of the bytes not yet handed out */
    bool ended;
    char bytes[MAX_REQUEST_BYTES + 2]; /* with room for the line feed and a NUL */
} line_reader;

typedef enum line_status {
    LINE_READ,
    LINE_TOO_LONG, /* it was skipped */
    LINE_NONE,     /* the input ended, or a signal asked to stop */
    LINE_FAILED    /* errno says why */
} line_status;

/* The line ends in a NUL in place of its line feed, and is valid until the next call. */
line_status line_read(line_reader *reader, const char **line, size_t *length);

#endif
