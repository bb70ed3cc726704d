#include "control/lines.h"

#include "interrupt.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

/* A signal that goes to a worker thread does not wake this one. */
enum { MILLISECONDS_BETWEEN_LOOKS = 100 };

/* May add nothing. False on failure. */
static bool refill(line_reader *reader) {
    reader->end -= reader->start;
    memmove(reader->bytes, reader->bytes + reader->start, reader->end);
    reader->start = 0;
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    int ready = poll(&input, 1, MILLISECONDS_BETWEEN_LOOKS);
    if (ready <= 0) return ready == 0 || errno == EINTR;
    ssize_t got =
        read(STDIN_FILENO, reader->bytes + reader->end, MAX_REQUEST_BYTES + 1 - reader->end);
    if (got < 0) return errno == EINTR || errno == EAGAIN;
    reader->end += (size_t)got;
    reader->ended = got == 0;
    return true;
}

line_status line_read(line_reader *reader, const char **line, size_t *length) {
    for (bool too_long = false; !interrupt_requested();) {
        char *first = reader->bytes + reader->start;
        size_t held = reader->end - reader->start;
        const char *feed = memchr(first, '\n', held);
        if (feed || reader->ended) {
            *line = first;
            *length = feed ? (size_t)(feed - first) : held;
            first[*length] = '\0';
            reader->start += *length + (feed != NULL);
            if (too_long) return LINE_TOO_LONG;
            return held > 0 ? LINE_READ : LINE_NONE;
        }
        if (held > MAX_REQUEST_BYTES) {
            too_long = true;
            reader->start = reader->end;
        }
        if (!refill(reader)) return LINE_FAILED;
    }
    return LINE_NONE;
}
