/* Simulates a trace again. The reader's entry is always the first that is yet to be checked. */
#include "io/trace/replay.h"

#include "base/sized.h"
#include "base/text.h"
#include "io/trace/diff.h"
#include "world/world.h"

#include <inttypes.h>
#include <islesim/inspect.h>
#include <stdio.h>

struct sim_replay {
    sim_pool pool;
    sim_trace_reader reader;
    sim_level *level;
    sim_world *world;
    sim_replay_info info;
    sim_command_fn *commanded; /* may be NULL */
    void *commanded_user;
    bool done;
    sim_error error; /* of the step that failed */
};

SIM_PRINTF(3, 4)
static sim_status differ(sim_replay *replay, uint64_t tick, const char *format, ...) {
    char how[400], agreed[64] = "no earlier hash agreed";
    va_list arguments;
    va_start(arguments, format);
    sim_vformat(how, sizeof how, format, arguments);
    va_end(arguments);
    if (replay->info.agreed_tick == (int64_t)tick)
        snprintf(agreed, sizeof agreed, "an earlier line of that tick agreed");
    else if (replay->info.agreed_tick >= 0)
        snprintf(agreed, sizeof agreed, "tick %" PRId64 " was the last to agree",
                 replay->info.agreed_tick);
    replay->info.differing_tick = (int64_t)tick;
    return sim_fail_in(&replay->error, SIM_ERR_CHECK, replay->reader.def.path,
                       replay->reader.source.line, "tick %" PRIu64 " differs, and %s: %s", tick,
                       agreed, how);
}

static bool next_is(const sim_replay *replay, sim_entry_kind kind, uint64_t tick) {
    return replay->reader.entry.kind == kind && replay->reader.entry.tick == tick;
}

static sim_status advance(sim_replay *replay) {
    return sim_trace_reader_next(&replay->reader, &replay->error);
}

/* Where the hash agrees, only a change to the file fails this; plots and viewers would show it. */
static sim_status check_frame(sim_replay *replay) {
    const sim_entry *entry = &replay->reader.entry;
    size_t count = 0;
    sim_world_ids(replay->world, &count);
    if (count != entry->entity_count)
        return differ(replay, entry->tick, "there are %zu entities, and the frame has %zu", count,
                      entry->entity_count);
    sim_entity entity = {.size = sizeof entity};
    for (size_t i = 0; i < count; i++) {
        const sim_framed *framed = &entry->entities[i];
        if (sim_world_entity(replay->world, framed->id, &entity, NULL) != SIM_OK ||
            !sim_framed_shows(framed, &entity))
            return differ(replay, entry->tick, "the frame does not show entity %u as it is",
                          framed->id);
    }
    return SIM_OK;
}

static sim_status check_hash(sim_replay *replay) {
    const sim_entry *entry = &replay->reader.entry;
    uint64_t hash = sim_world_hash(replay->world);
    if (hash != entry->hash)
        return differ(replay, entry->tick,
                      "the hash is %016" PRIx64 ", and the trace has %016" PRIx64, hash,
                      entry->hash);
    if (entry->kind == SIM_ENTRY_FRAME) SIM_TRY(check_frame(replay));
    replay->info.hashes++;
    replay->info.agreed_tick = (int64_t)entry->tick;
    return SIM_OK;
}

static sim_status check_hashes(sim_replay *replay) {
    uint64_t tick = sim_world_tick(replay->world);
    uint32_t frame_every = replay->reader.header.frame_every;
    bool frame_due = tick % frame_every == 0;
    while (next_is(replay, SIM_ENTRY_FRAME, tick) || next_is(replay, SIM_ENTRY_HASH, tick)) {
        frame_due &= replay->reader.entry.kind != SIM_ENTRY_FRAME;
        SIM_TRY(check_hash(replay));
        SIM_TRY(advance(replay));
    }
    if (!frame_due || sim_entry_is_cut(&replay->reader.entry)) return SIM_OK;
    return differ(replay, tick, "its frame is missing, and the header promises one every %u ticks",
                  frame_every);
}

/* Those of the step from `tick`. */
static sim_status check_events(sim_replay *replay, uint64_t tick) {
    const sim_entry *entry = &replay->reader.entry;
    sim_event event = {.size = sizeof event};
    for (size_t i = 0; !sim_entry_is_cut(entry); i++) {
        const sim_event *raised = sim_world_event(replay->world, i, &event) ? &event : NULL;
        const sim_event *recorded = next_is(replay, SIM_ENTRY_EVENT, tick) ? &entry->event : NULL;
        if (!raised && !recorded) break;
        if (!raised || !recorded || !sim_event_same(raised, recorded)) {
            char texts[2][160];
            sim_event_describe(raised, texts[0], sizeof texts[0]);
            sim_event_describe(recorded, texts[1], sizeof texts[1]);
            return differ(replay, tick + 1,
                          "the next event of its step is %s, and the trace has %s", texts[0],
                          texts[1]);
        }
        replay->info.events++;
        SIM_TRY(advance(replay));
    }
    return SIM_OK;
}

static sim_status give_command(sim_replay *replay) {
    const sim_entry *entry = &replay->reader.entry;
    if (!entry->known_command)
        return sim_fail_in(
            &replay->error, SIM_ERR_CHECK, replay->reader.def.path, replay->reader.source.line,
            "cannot simulate it again: this release has no command \"%s\"", entry->command.name);
    sim_error why;
    if (sim_world_command(replay->world, &entry->command, &why) == SIM_OK) {
        if (replay->commanded) replay->commanded(&entry->command, replay->commanded_user);
        return advance(replay);
    }
    if (why.status == SIM_ERR_MEMORY) return sim_fail_memory(&replay->error);
    return differ(replay, entry->tick + 1, "the command before its step is refused: %s",
                  why.message);
}

static sim_status check_end_line(sim_replay *replay) {
    const sim_entry *entry = &replay->reader.entry;
    const char *path = replay->reader.def.path, *outcome = sim_world_outcome(replay->world);
    if (!outcome) outcome = "interrupted";
    SIM_TRY(check_hash(replay));
    if (strcmp(outcome, entry->outcome) != 0)
        return sim_fail_in(&replay->error, SIM_ERR_CHECK, path, replay->reader.source.line,
                           "only the outcome differs: it is \"%s\", and the trace has \"%s\"",
                           outcome, entry->outcome);
    if (!entry->counted || sim_counts_agree(&entry->counts, replay->world)) return SIM_OK;
    return sim_fail_in(&replay->error, SIM_ERR_CHECK, path, replay->reader.source.line,
                       "only the end line's counts differ from the final state");
}

static sim_status check_end(sim_replay *replay) {
    const sim_entry *entry = &replay->reader.entry;
    if (entry->outcome) SIM_TRY(check_end_line(replay));
    if (replay->info.hashes == 0)
        return sim_fail_in(&replay->error, SIM_ERR_CHECK, replay->reader.def.path, 0,
                           "the trace holds no hash, so there is nothing to check");
    replay->info.outcome = entry->outcome;
    replay->done = true;
    return SIM_OK;
}

static sim_status step(sim_replay *replay) {
    uint64_t tick = sim_world_tick(replay->world);
    bool commanded = next_is(replay, SIM_ENTRY_COMMAND, tick);
    while (next_is(replay, SIM_ENTRY_COMMAND, tick)) SIM_TRY(give_command(replay));
    if (next_is(replay, SIM_ENTRY_END, tick)) return check_end(replay);
    if (sim_world_outcome(replay->world))
        return differ(replay, tick + 1, "the run has ended with \"%s\", and the trace goes on",
                      sim_world_outcome(replay->world));

    SIM_TRY(sim_world_step(replay->world, &replay->error));
    SIM_TRY(check_events(replay, tick));
    uint64_t hashes = replay->info.hashes;
    SIM_TRY(check_hashes(replay));
    if (commanded && hashes == replay->info.hashes && !sim_entry_is_cut(&replay->reader.entry))
        return differ(replay, tick + 1,
                      "its step has a command and no hash, so a line was added or removed");
    return SIM_OK;
}

sim_status sim_replay_step(sim_replay *replay, bool *done, sim_error *err) {
    if (replay->error.status == SIM_OK && !replay->done) replay->error.status = step(replay);
    *done = replay->done;
    if (replay->error.status != SIM_OK && err) *err = replay->error;
    return replay->error.status;
}

sim_status sim_replay_step_unchecked(sim_replay *replay, bool *done, sim_error *err) {
    const sim_entry *entry = &replay->reader.entry;
    uint64_t tick = sim_world_tick(replay->world);
    while (entry->kind != SIM_ENTRY_END && entry->tick <= tick) {
        if (entry->kind == SIM_ENTRY_COMMAND) {
            if (!entry->known_command) return SIM_ERR_CHECK;
            if (sim_world_command(replay->world, &entry->command, NULL) == SIM_ERR_MEMORY)
                return sim_fail_memory(err);
        }
        SIM_TRY(sim_trace_reader_next(&replay->reader, err));
    }
    *done = next_is(replay, SIM_ENTRY_END, tick) || sim_world_outcome(replay->world);
    return *done ? SIM_OK : sim_world_step(replay->world, err);
}

static sim_status start(sim_replay *replay, const sim_trace_def *given, sim_error *err) {
    sim_trace_reader *reader = &replay->reader;
    SIM_TRY(sim_trace_reader_open(reader, given, err));
    SIM_TRY(sim_trace_check_inputs(reader, err));
    SIM_TRY(sim_trace_build_level(reader, reader->header.scenario, &replay->level, err));
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, replay->level);
    def.seed = reader->header.seed;
    def.ticks = reader->header.ticks;
    if (reader->def.simd) def.simd = reader->def.simd;
    def.threads = reader->def.threads;
    def.allocator = reader->def.allocator;
    SIM_TRY(sim_world_create(&def, &replay->world, err));
    replay->info = (sim_replay_info){
        .size = sizeof replay->info, .ticks = def.ticks, .agreed_tick = -1, .differing_tick = -1};
    replay->error.status = check_hashes(replay); /* the first step reports it */
    return SIM_OK;
}

sim_status sim_replay_open(const sim_trace_def *def, sim_replay **out, sim_error *err) {
    if (out) *out = NULL;
    if (!def || !out) return sim_fail(err, SIM_ERR_INVALID, "`def` and `out` cannot be NULL");
    sim_pool pool = sim_trace_pool(def);
    sim_replay *replay = SIM_ALLOC(&pool, sim_replay, 1);
    if (!replay) return sim_fail_memory(err);
    replay->pool = pool;
    sim_status status = start(replay, def, err);
    if (status == SIM_OK)
        *out = replay;
    else
        sim_replay_close(replay);
    return status;
}

void sim_replay_close(sim_replay *replay) {
    if (!replay) return;
    sim_world_destroy(replay->world);
    sim_level_destroy(replay->level);
    sim_trace_reader_close(&replay->reader);
    sim_pool_release(&replay->pool);
}

const sim_world *sim_replay_world(const sim_replay *replay) {
    return replay->world;
}

sim_world *sim_replay_own_world(sim_replay *replay) {
    return replay->world;
}

const sim_level *sim_inspect_replay(sim_replay *replay, sim_command_fn *commanded, void *user) {
    replay->commanded = commanded;
    replay->commanded_user = user;
    return replay->level;
}

void sim_replay_describe(const sim_replay *replay, sim_replay_info *info) {
    sim_sized_write(info, &replay->info);
}
