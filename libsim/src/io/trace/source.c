#include "io/trace/source.h"

#include "io/trace/zlib_pool.h"

#include <string.h>

enum { CHUNK_BYTES = 64 << 10 };

static sim_status read_deflated(sim_source *source, sim_error *err) {
    size_t got = 0;
    SIM_TRY(sim_os_read(&source->file, source->deflated, CHUNK_BYTES, &got, err));
    source->inflater.next_in = source->deflated;
    source->inflater.avail_in = (uInt)got;
    source->drained = got == 0;
    return SIM_OK;
}

static sim_status inflate_chunk(sim_source *source, size_t *got, sim_error *err) {
    z_stream *inflater = &source->inflater;
    inflater->next_out = (Bytef *)source->text + source->filled;
    inflater->avail_out = CHUNK_BYTES;
    while (*got == 0 && !source->drained) {
        if (!source->in_stream && inflater->avail_in > 0) { /* gzip streams may be joined */
            inflateReset(inflater);
            source->in_stream = true;
        }
        int result = source->in_stream ? inflate(inflater, Z_NO_FLUSH) : Z_OK;
        *got = CHUNK_BYTES - inflater->avail_out;
        if (result == Z_MEM_ERROR) return sim_fail_memory(err);
        if (result == Z_STREAM_END) source->in_stream = false;
        /* The lines before the damage are given first; zlib then reports it again. */
        if (*got > 0) break;
        if (result == Z_DATA_ERROR)
            return sim_fail_in(err, SIM_ERR_INVALID, source->file.path, source->line + 1,
                               "the gzip stream is damaged here or earlier: %s", inflater->msg);
        if (inflater->avail_in == 0) SIM_TRY(read_deflated(source, err));
    }
    return SIM_OK;
}

static sim_status fill(sim_source *source, sim_error *err) {
    if (source->start > 0) {
        source->filled -= source->start;
        memmove(source->text, source->text + source->start, source->filled);
        source->start = 0;
    }
    if (source->filled > source->longest)
        return sim_fail_in(err, SIM_ERR_INVALID, source->file.path, source->line + 1,
                           "the line is over the limit of %zu MiB", source->longest >> 20);
    if (!sim_pool_reserve_bytes(source->pool, &source->text, &source->capacity,
                                source->filled + CHUNK_BYTES + 1,
                                source->longest + CHUNK_BYTES + 1))
        return sim_fail_memory(err);
    size_t got = 0;
    if (source->gzipped) {
        SIM_TRY(inflate_chunk(source, &got, err));
    } else {
        SIM_TRY(sim_os_read(&source->file, source->text + source->filled, CHUNK_BYTES, &got, err));
        source->drained = got == 0;
    }
    source->filled += got;
    return SIM_OK;
}

sim_status sim_source_open(sim_source *source, sim_pool *pool, const char *path, sim_error *err) {
    *source = (sim_source){.pool = pool, .longest = SIM_MAX_HEADER_BYTES};
    SIM_TRY(sim_os_open(path, &source->file, err));
    source->open = true;
    SIM_TRY(fill(source, err));
    /* No text starts with gzip's first byte, and a pipe may have given no more. */
    source->gzipped = source->filled > 0 && source->text[0] == 0x1f;
    if (!source->gzipped) return SIM_OK;

    source->deflated = SIM_ALLOC(pool, uint8_t, CHUNK_BYTES);
    source->inflater = sim_zlib_stream(pool);
    if (!source->deflated || inflateInit2(&source->inflater, SIM_GZIP_WINDOW_BITS) != Z_OK)
        return sim_fail_memory(err);
    source->inflater.next_in = memcpy(source->deflated, source->text, source->filled);
    source->inflater.avail_in = (uInt)source->filled;
    source->filled = 0;
    return SIM_OK;
}

static sim_status next_raw(sim_source *source, sim_line *line, sim_error *err) {
    size_t searched = 0;
    char *end = NULL;
    for (;;) {
        size_t held = source->filled - source->start;
        end = memchr(source->text + source->start + searched, '\n', held - searched);
        /* A file that starts as no text does is refused without reading all of it. */
        bool binary = source->line == 0 && held > 0 && source->text[source->start] == '\0';
        if (end || source->drained || binary) break;
        searched = held;
        SIM_TRY(fill(source, err));
    }
    char *text = source->text + source->start;
    size_t length = end ? (size_t)(end - text) : source->filled - source->start;
    *line = (sim_line){end || length > 0 ? text : NULL, length, end != NULL};
    text[length] = '\0';
    source->start += length + line->terminated;
    source->line += line->text != NULL;
    return SIM_OK;
}

sim_status sim_source_next(sim_source *source, sim_line *line, sim_error *err) {
    for (;;) {
        SIM_TRY(next_raw(source, line, err));
        if (!line->text) return SIM_OK;
        if (strncmp(line->text, "\xEF\xBB\xBF", 3) == 0) {
            line->text += 3;
            line->length -= 3;
        }
        if (strspn(line->text, " \t\r") == line->length) continue;
        source->longest = SIM_MAX_LINE_BYTES;
        return SIM_OK;
    }
}

void sim_source_close(sim_source *source) {
    if (source->open) sim_os_close(&source->file, NULL);
    source->open = false;
}
