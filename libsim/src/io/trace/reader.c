#include "io/trace/reader.h"

#include "base/sized.h"

void sim_trace_def_init(sim_trace_def *def, size_t size, const char *path) {
    sim_sized_init(def, size, &(sim_trace_def){.size = sizeof *def, .path = path, .simd = "auto"});
}

sim_pool sim_trace_pool(const sim_trace_def *def) {
    sim_trace_def whole = {.size = sizeof whole};
    sim_sized_read(&whole, def, "sim_trace_def", NULL); /* opening it reports what is wrong */
    return (sim_pool){.allocator = whole.allocator};
}

static sim_status fail_here(const sim_trace_reader *reader, const char *message, sim_error *err) {
    return sim_fail_in(err, SIM_ERR_INVALID, reader->def.path, reader->source.line, "%s", message);
}

static void warn(const sim_trace_reader *reader, const char *message, uint64_t tick) {
    sim_warner warner = {reader->def.warn, reader->def.user};
    sim_warn(&warner, reader->def.path, NULL, "%s tick %llu", message, (unsigned long long)tick);
}

/* Sets *found unless the file has no further whole line of a known type. */
static sim_status next_known(sim_trace_reader *reader, sim_entry *entry, bool *found,
                             sim_error *err) {
    *found = false;
    do {
        sim_line line;
        SIM_TRY(sim_source_next(&reader->source, &line, err));
        if (!line.text) return SIM_OK;
        sim_status status = sim_entry_read(entry, &reader->source, line, err);
        if (status == SIM_ERR_INVALID && !line.terminated) return SIM_OK;
        SIM_TRY(status);
    } while (entry->kind == SIM_ENTRY_UNKNOWN);
    *found = true;
    return SIM_OK;
}

/* Reading to the last byte is what checks a gzip stream's checksum. */
static sim_status finish(sim_trace_reader *reader, sim_error *err) {
    reader->entry.outcome = sim_pool_string(&reader->pool, reader->entry.outcome);
    if (!reader->entry.outcome) return sim_fail_memory(err);
    sim_entry extra = {0};
    bool found = false;
    SIM_TRY(next_known(reader, &extra, &found, err));
    if (found) return fail_here(reader, "the trace goes on after its end line", err);
    if (reader->source.in_stream)
        warn(reader, "the gzip stream is cut short, after the trace's end at", reader->entry.tick);
    return SIM_OK;
}

static void end_at_cut(sim_trace_reader *reader) {
    sim_entry *entry = &reader->entry;
    entry->kind = SIM_ENTRY_END;
    entry->tick = (reader->order + 1) / 4; /* an event shows that its step was taken */
    entry->entity_count = 0;
    entry->outcome = NULL;
    entry->counted = false;
    warn(reader, "the trace is cut short; its last whole line reaches", entry->tick);
}

static sim_status accept(sim_trace_reader *reader, bool found, sim_error *err) {
    sim_entry *entry = &reader->entry;
    if (!found) {
        end_at_cut(reader);
        return SIM_OK;
    }
    if (entry->kind == SIM_ENTRY_HEADER)
        return fail_here(reader, "a second header: a file holds one trace", err);
    if (entry->kind == SIM_ENTRY_ASSET)
        return fail_here(reader, "an asset must come before the first frame", err);
    if (sim_entry_order(entry) < reader->order)
        return fail_here(reader, "the line is out of order: it belongs before the last one", err);
    if (entry->tick + (entry->kind == SIM_ENTRY_EVENT) > SIM_MAX_TICKS)
        return fail_here(reader, "the tick is beyond the longest run", err);
    reader->order = sim_entry_order(entry);
    return entry->kind == SIM_ENTRY_END ? finish(reader, err) : SIM_OK;
}

sim_status sim_trace_reader_next(sim_trace_reader *reader, sim_error *err) {
    if (reader->entry.kind == SIM_ENTRY_END) return SIM_OK;
    bool found = false;
    SIM_TRY(next_known(reader, &reader->entry, &found, err));
    return accept(reader, found, err);
}

static sim_status read_assets(sim_trace_reader *reader, sim_error *err) {
    bool found = false;
    for (;;) {
        SIM_TRY(next_known(reader, &reader->entry, &found, err));
        if (!found || reader->entry.kind != SIM_ENTRY_ASSET) break;
        SIM_TRY(sim_trace_add_piece(reader, err));
    }
    reader->cut_early = !found;
    size_t count = reader->asset_count;
    if (count > 0 && reader->assets[count - 1].bytes.size < reader->asset_size) {
        if (found) return fail_here(reader, "the asset before this line lacks its end", err);
        reader->asset_count--;
    }
    return accept(reader, found, err);
}

sim_status sim_trace_reader_open(sim_trace_reader *reader, const sim_trace_def *def,
                                 sim_error *err) {
    *reader = (sim_trace_reader){.arena = {.pool = &reader->pool}};
    sim_trace_def_init(&reader->def, sizeof reader->def, NULL);
    SIM_TRY(sim_sized_read(&reader->def, def, "sim_trace_def", err));
    if (!reader->def.path || !reader->def.path[0])
        return sim_fail(err, SIM_ERR_INVALID, "a trace needs a path");
    reader->pool.allocator = reader->def.allocator;
    reader->def.path = sim_pool_string(&reader->pool, reader->def.path);
    if (!reader->def.path) return sim_fail_memory(err);
    SIM_TRY(sim_source_open(&reader->source, &reader->pool, reader->def.path, err));
    SIM_TRY(sim_trace_read_header(reader, err));
    return read_assets(reader, err);
}

void sim_trace_reader_close(sim_trace_reader *reader) {
    sim_source_close(&reader->source);
    sim_pool_release(&reader->pool);
}
