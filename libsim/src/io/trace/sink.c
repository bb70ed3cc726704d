#include "io/trace/sink.h"

#include "io/heightmap/ascii.h"
#include "io/trace/zlib_pool.h"

#include <string.h>

enum { DEFLATED_CAPACITY = 32 << 10, DEFLATE_MEMORY_LEVEL = 8 };

static bool start_deflater(sim_sink *sink, sim_pool *pool) {
    sink->deflated = SIM_ALLOC(pool, uint8_t, DEFLATED_CAPACITY);
    sink->deflater = sim_zlib_stream(pool);
    return sink->deflated &&
           deflateInit2(&sink->deflater, Z_BEST_SPEED, Z_DEFLATED, SIM_GZIP_WINDOW_BITS,
                        DEFLATE_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK;
}

static char *joined(sim_pool *pool, const char *start, const char *end) {
    size_t start_length = strlen(start), end_size = strlen(end) + 1;
    char *text = SIM_ALLOC(pool, char, start_length + end_size);
    if (!text) return NULL;
    memcpy(text, start, start_length + 1);
    memcpy(text + start_length, end, end_size);
    return text;
}

sim_status sim_sink_open(sim_sink *sink, sim_pool *pool, const char *path, sim_error *err) {
    size_t length = strlen(path);
    *sink = (sim_sink){.gzipped = length >= 3 && sim_ascii_spells(path + length - 3, 3, ".gz")};
    sink->buffer = sink->cursor = SIM_ALLOC(pool, char, SIM_SINK_CAPACITY);
    if (!sink->buffer || (sink->gzipped && !start_deflater(sink, pool)))
        return sim_fail_memory(err);

    /* Renaming onto a link would replace the link, and not the file that it names. */
    if (sim_os_is_regular_file(path)) SIM_TRY(sim_os_real_path(pool, path, &sink->replaces, err));
    const char *written =
        sink->replaces ? joined(pool, sink->replaces, ".partial") : sim_pool_string(pool, path);
    if (!written) return sim_fail_memory(err);
    if (sink->replaces) sim_os_remove(written); /* left by a crash; it too could be a link */
    return sim_os_create(written, &sink->file, err);
}

static void write_out(sim_sink *sink, const void *bytes, size_t size) {
    if (sink->error.status == SIM_OK) sim_os_write(&sink->file, bytes, size, &sink->error);
}

static void drain(sim_sink *sink, int zlib_flush) {
    size_t size = (size_t)(sink->cursor - sink->buffer);
    sink->cursor = sink->buffer;
    if (!sink->gzipped) {
        write_out(sink, sink->buffer, size);
        return;
    }
    z_stream *deflater = &sink->deflater;
    deflater->next_in = (Bytef *)sink->buffer;
    deflater->avail_in = (uInt)size;
    do {
        deflater->next_out = sink->deflated;
        deflater->avail_out = DEFLATED_CAPACITY;
        deflate(deflater, zlib_flush);
        write_out(sink, sink->deflated, DEFLATED_CAPACITY - deflater->avail_out);
    } while (deflater->avail_out == 0);
}

void sim_sink_flush(sim_sink *sink) {
    if (sink->cursor > sink->buffer) drain(sink, Z_SYNC_FLUSH);
}

void sim_sink_bytes(sim_sink *sink, const char *bytes, size_t size) {
    while (size > 0) {
        size_t part = size < SIM_SINK_ROOM ? size : SIM_SINK_ROOM;
        memcpy(sim_sink_reserve(sink), bytes, part);
        sink->cursor += part;
        bytes += part;
        size -= part;
    }
}

sim_status sim_sink_status(const sim_sink *sink, sim_error *err) {
    if (sink->error.status != SIM_OK && err) *err = sink->error;
    return sink->error.status;
}

void sim_sink_fail(sim_sink *sink, sim_status status, const char *why) {
    sim_sink_flush(sink);
    if (sink->error.status == SIM_OK)
        sim_error_set(&sink->error, status, sink->file.path, 0, 0, NULL, "%s", why);
}

sim_status sim_sink_close(sim_sink *sink, sim_error *err) {
    drain(sink, Z_FINISH);
    sim_os_close(&sink->file, sink->error.status == SIM_OK ? &sink->error : NULL);
    SIM_TRY(sim_sink_status(sink, err));
    return sink->replaces ? sim_os_rename(sink->file.path, sink->replaces, err) : SIM_OK;
}

void sim_sink_discard(sim_sink *sink) {
    sim_os_close(&sink->file, NULL);
    if (sim_os_is_regular_file(sink->file.path)) sim_os_remove(sink->file.path);
}
