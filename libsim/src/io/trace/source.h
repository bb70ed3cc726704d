/* The lines of a plain or gzipped file, in memory that is bounded by the longest. */
#ifndef SIM_IO_TRACE_SOURCE_H
#define SIM_IO_TRACE_SOURCE_H

#include "base/os.h"

#include <zlib.h>

enum {
    SIM_MAX_HEADER_BYTES = 128 << 20, /* the first line, which becomes a tree */
    SIM_MAX_LINE_BYTES = 512 << 20    /* 128 for each entity in a frame of the fullest world */
};

typedef struct sim_source {
    sim_pool *pool;
    sim_file file;
    char *text;
    size_t capacity, start, filled; /* the bytes from `start` to `filled` are yet to be given */
    size_t longest;                 /* bytes that the next line may have */
    uint32_t line;                  /* the number of the last one given */
    bool open, drained, gzipped;
    bool in_stream; /* once drained: the gzip stream has no end */
    z_stream inflater;
    uint8_t *deflated;
} sim_source;

typedef struct sim_line {
    char *text; /* NULL past the end; has a NUL after it, and may be changed until the next line */
    size_t length;
    bool terminated; /* by a newline */
} sim_line;

/* Borrows `path`. Neither the source nor the pool may move. Close it after a failure too. */
sim_status sim_source_open(sim_source *source, sim_pool *pool, const char *path, sim_error *err);
/* Skips blank lines and byte order marks. */
sim_status sim_source_next(sim_source *source, sim_line *line, sim_error *err);
void sim_source_close(sim_source *source);

#endif
