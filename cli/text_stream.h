/* A stream that gathers text in memory, and gives all of it or none. */
#ifndef CLI_TEXT_STREAM_H
#define CLI_TEXT_STREAM_H

#include <stdbool.h>
#include <stdio.h>

typedef struct text_stream {
    FILE *to;
    char *text;
    size_t length, capacity;
} text_stream;

/* False if there is no memory. It may not move while it is open. */
bool text_stream_open(text_stream *self);
/* The text, which the caller frees, or NULL if memory ran out at any point. */
char *text_stream_close(text_stream *self);

#endif
