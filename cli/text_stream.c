#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for fopencookie */
#include "text_stream.h"

#include <stdlib.h>
#include <string.h>

#ifdef __GLIBC__
/* glibc's open_memstream drops the bytes for which it cannot grow, and shows no error. */
static ssize_t append(void *stream, const char *bytes, size_t size) {
    text_stream *self = stream;
    if (self->length + size >= self->capacity) {
        size_t capacity = 2 * (self->length + size) + 1;
        char *larger = realloc(self->text, capacity);
        if (!larger) return 0;
        self->text = larger;
        self->capacity = capacity;
    }
    memcpy(self->text + self->length, bytes, size);
    self->length += size;
    self->text[self->length] = '\0';
    return (ssize_t)size;
}
#endif

bool text_stream_open(text_stream *self) {
    *self = (text_stream){0};
#ifdef __GLIBC__
    self->to = fopencookie(self, "w", (cookie_io_functions_t){.write = append});
#else
    self->to = open_memstream(&self->text, &self->length);
#endif
    return self->to != NULL;
}

char *text_stream_close(text_stream *self) {
    bool whole = !ferror(self->to);
    if (fclose(self->to) == 0 && whole) return self->text ? self->text : calloc(1, 1);
    free(self->text);
    return NULL;
}
