/* The file under a trace: buffered, gzipped by its name, and never in the way of an older one. */
#ifndef SIM_IO_TRACE_SINK_H
#define SIM_IO_TRACE_SINK_H

#include "base/os.h"

#include <zlib.h>

enum {
    SIM_SINK_CAPACITY = 128 << 10,
    SIM_SINK_ROOM = 1024 /* the bytes that may be stored after one sim_sink_reserve */
};

/* The first failure stays in `error`, and later bytes are dropped, so writers need no checks. */
typedef struct sim_sink {
    char *buffer, *cursor;
    sim_error error;
    sim_file file;
    const char *replaces; /* the older file that ours takes the place of; or NULL */
    bool gzipped;
    z_stream deflater;
    uint8_t *deflated;
} sim_sink;

/* Writes to `path` if nothing is there, so that a crash leaves the start of the trace. If a file
 * is, writes to "`path`.partial" until the close. Neither the sink nor the pool may move. */
sim_status sim_sink_open(sim_sink *sink, sim_pool *pool, const char *path, sim_error *err);
/* Hands the buffer to the operating system, in a form that a reader can decode in full. */
void sim_sink_flush(sim_sink *sink);
sim_status sim_sink_status(const sim_sink *sink, sim_error *err);
/* Writes what it holds, and from then on acts as after a failed write. */
void sim_sink_fail(sim_sink *sink, sim_status status, const char *why);
/* After a failure, what was written stays, and so does the older file. */
sim_status sim_sink_close(sim_sink *sink, sim_error *err);
/* Closes the file and removes it. */
void sim_sink_discard(sim_sink *sink);

/* Store at the pointer that this returns, then set `cursor` to the end. */
static inline char *sim_sink_reserve(sim_sink *sink) {
    if (sink->cursor - sink->buffer > SIM_SINK_CAPACITY - SIM_SINK_ROOM) sim_sink_flush(sink);
    return sink->cursor;
}

void sim_sink_bytes(sim_sink *sink, const char *bytes, size_t size);

#endif
