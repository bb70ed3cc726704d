#include "base/sized.h"
#include "io/trace/command_lines.h"
#include "io/trace/inputs.h"
#include "io/trace/ticks.h"
#include "world/world.h"

#include <islesim/recorder.h>

/* Bounds what a crash loses of a world too small to fill the buffer. */
enum { TICKS_BETWEEN_FLUSHES = 256 };

struct sim_recorder {
    sim_text_cache text;
    sim_pool pool;
    sim_world *world;
    uint32_t frame_every;
    bool commanded; /* since the last step */
    sim_sink sink;
};

void sim_recorder_def_init(sim_recorder_def *def, size_t size) {
    sim_sized_init(def, size, &(sim_recorder_def){.size = sizeof *def, .frame_every = 10});
}

static sim_status record_command(void *user, const sim_command *command, sim_error *err) {
    sim_recorder *recorder = user;
    recorder->commanded = true;
    sim_trace_write_command(&recorder->sink, sim_world_tick(recorder->world), command);
    return sim_sink_status(&recorder->sink, err);
}

static sim_status record_tick(void *user, sim_error *err) {
    sim_recorder *recorder = user;
    sim_sink *sink = &recorder->sink;
    SIM_TRY(sim_sink_status(sink, err));
    uint64_t tick = sim_world_tick(recorder->world);
    sim_trace_write_events(sink, &recorder->text, recorder->world);
    if (tick % recorder->frame_every == 0)
        sim_trace_write_frame(sink, &recorder->text, recorder->world);
    else if (recorder->commanded)
        sim_trace_write_hash(sink, recorder->world);
    recorder->commanded = false;
    if (tick % TICKS_BETWEEN_FLUSHES == 0) sim_sink_flush(sink);
    return sim_sink_status(sink, err);
}

static sim_status start_file(sim_recorder *recorder, const char *path, sim_error *err) {
    SIM_TRY(sim_sink_open(&recorder->sink, &recorder->pool, path, err));
    sim_status status = sim_trace_write_header(
        &recorder->sink, sim_world_definition(recorder->world), recorder->frame_every, err);
    if (status == SIM_OK) status = record_tick(recorder, err);
    if (status != SIM_OK) sim_sink_discard(&recorder->sink);
    return status;
}

sim_status sim_recorder_open(const sim_recorder_def *def, sim_world *world, sim_recorder **out,
                             sim_error *err) {
    if (out) *out = NULL;
    if (!world || !out) return sim_fail(err, SIM_ERR_INVALID, "`world` and `out` cannot be NULL");
    sim_recorder_def whole;
    sim_recorder_def_init(&whole, sizeof whole);
    SIM_TRY(sim_sized_read(&whole, def, "sim_recorder_def", err));
    if (!whole.path || !whole.path[0])
        return sim_fail(err, SIM_ERR_INVALID, "a trace needs a path");
    if (whole.frame_every == 0)
        return sim_fail(err, SIM_ERR_INVALID, "expected frame_every to be 1 or more, got 0");

    sim_pool pool = {.allocator = sim_world_definition(world)->allocator};
    sim_recorder *recorder = SIM_ALLOC(&pool, sim_recorder, 1);
    if (!recorder) return sim_fail_memory(err);
    recorder->pool = pool;
    sim_digits_init(&recorder->text.digits);
    recorder->world = world;
    recorder->frame_every = whole.frame_every;

    sim_observer observer = {.commanded = record_command, .stepped = record_tick, .user = recorder};
    sim_status status = sim_world_observe(world, &observer, err);
    if (status == SIM_OK) {
        status = start_file(recorder, whole.path, err);
        if (status != SIM_OK) sim_world_unobserve(world);
    }
    if (status == SIM_OK)
        *out = recorder;
    else
        sim_pool_release(&recorder->pool);
    return status;
}

sim_status sim_recorder_flush(sim_recorder *recorder, sim_error *err) {
    sim_sink *sink = &recorder->sink;
    if (sink->cursor != sink->buffer) sim_sink_flush(sink);
    return sim_sink_status(sink, err);
}

sim_status sim_recorder_close(sim_recorder *recorder, sim_error *err) {
    if (!recorder) return SIM_OK;
    sim_world_unobserve(recorder->world);
    if (recorder->world->broken) /* half a tick has no hash that a replay could reach */
        sim_sink_fail(&recorder->sink, SIM_ERR_MEMORY,
                      "the trace has no end, because a step failed");
    else
        sim_trace_write_end(&recorder->sink, recorder->world);
    sim_status status = sim_sink_close(&recorder->sink, err);
    sim_pool_release(&recorder->pool);
    return status;
}
