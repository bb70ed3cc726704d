#include "control/timeline.h"

#include "json_read.h"

#include <inttypes.h>
#include <islesim/snapshot.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

typedef struct moment {
    uint64_t handle, seed;
    journal *past;
    void *snapshot;
    size_t size;
} moment;

bool timeline_open(timeline *line, sim_error *error) {
    struct stat file;
    if (!line->trace.path) return true;
    /* What went down a pipe cannot be taken back, so a pipe gets its trace at the end. */
    if (stat(line->trace.path, &file) == 0 && !S_ISREG(file.st_mode)) return true;
    return sim_recorder_open(&line->trace, line->world, &line->recorder, error) == SIM_OK;
}

bool timeline_flush(timeline *line, sim_error *error) {
    return !line->recorder || sim_recorder_flush(line->recorder, error) == SIM_OK;
}

static bool stop_recording(timeline *line, sim_error *error) {
    sim_status status = sim_recorder_close(line->recorder, error);
    line->recorder = NULL;
    return status == SIM_OK;
}

bool timeline_command(timeline *line, const sim_command *command, sim_error *error) {
    if (sim_world_command(line->world, command, error) != SIM_OK) return false;
    if (!line->trace.path) return true;
    return journal_append(&line->past, sim_world_tick(line->world), command) ||
           json_refuse_memory(error);
}

static bool capture(const sim_world *world, moment *saved, sim_error *error) {
    saved->size = sim_world_snapshot_size(world);
    saved->snapshot = malloc(saved->size);
    if (!saved->snapshot) return json_refuse_memory(error);
    if (sim_world_save(world, saved->snapshot, saved->size, error) == SIM_OK) return true;
    free(saved->snapshot);
    saved->snapshot = NULL;
    return false;
}

static void discard(const moment *saved) {
    free(saved->snapshot);
    journal_release(saved->past);
}

static bool go_to(timeline *line, const moment *saved, sim_error *error) {
    if (!stop_recording(line, error) ||
        sim_world_restore(line->world, saved->snapshot, saved->size, error) != SIM_OK)
        return false;
    journal_release(line->past);
    line->past = journal_hold(saved->past);
    line->def.seed = saved->seed;
    return true;
}

/* Goes by way of a snapshot, so that the world keeps its address and its timing. */
bool timeline_reset(timeline *line, uint64_t seed, sim_error *error) {
    sim_world_def def = line->def;
    def.seed = seed;
    sim_world *fresh;
    if (sim_world_create(&def, &fresh, error) != SIM_OK) return false;
    moment start = {.seed = seed};
    bool done = capture(fresh, &start, error) && go_to(line, &start, error);
    discard(&start);
    sim_world_destroy(fresh);
    return done;
}

bool timeline_save(timeline *line, uint64_t *handle, sim_error *error) {
    if (line->moment_count == line->moment_capacity) {
        size_t capacity = 2 * line->moment_capacity + 8;
        moment *larger = realloc(line->moments, capacity * sizeof *larger);
        if (!larger) return json_refuse_memory(error);
        line->moments = larger;
        line->moment_capacity = capacity;
    }
    moment saved = {.seed = line->def.seed};
    if (!capture(line->world, &saved, error)) return false;
    saved.past = journal_hold(line->past);
    saved.handle = *handle = ++line->last_handle;
    line->moments[line->moment_count++] = saved;
    return true;
}

static int compare_handle(const void *handle, const void *saved) {
    uint64_t a = *(const uint64_t *)handle, b = ((const moment *)saved)->handle;
    return (a > b) - (a < b);
}

static moment *find(const timeline *line, uint64_t handle, sim_error *error) {
    moment *saved = NULL;
    if (line->moments)
        saved = bsearch(&handle, line->moments, line->moment_count, sizeof *saved, compare_handle);
    if (!saved) json_refuse(error, NULL, "there is no snapshot %" PRIu64, handle);
    return saved;
}

bool timeline_restore(timeline *line, uint64_t handle, sim_error *error) {
    const moment *saved = find(line, handle, error);
    return saved && go_to(line, saved, error);
}

bool timeline_free(timeline *line, uint64_t handle, sim_error *error) {
    moment *saved = find(line, handle, error);
    if (!saved) return false;
    discard(saved);
    size_t later = --line->moment_count - (size_t)(saved - line->moments);
    memmove(saved, saved + 1, later * sizeof *saved);
    return true;
}

static bool record_into(const timeline *line, sim_world *again, sim_error *error) {
    sim_recorder *recorder;
    if (sim_recorder_open(&line->trace, again, &recorder, error) != SIM_OK) return false;
    bool played = journal_play(line->past, again, sim_world_tick(line->world), error) == SIM_OK;
    if (sim_recorder_close(recorder, played ? error : NULL) != SIM_OK || !played) return false;
    if (sim_world_hash(again) == sim_world_hash(line->world)) return true;
    *error = (sim_error){.status = SIM_ERR_CHECK,
                         .message = "the trace does not lead to the run's final state"};
    return false;
}

static bool record_again(const timeline *line, sim_error *error) {
    sim_world *again;
    if (sim_world_create(&line->def, &again, error) != SIM_OK) return false;
    bool done = record_into(line, again, error);
    sim_world_destroy(again);
    return done;
}

bool timeline_close(timeline *line, sim_error *error) {
    for (size_t i = 0; i < line->moment_count; i++) discard(&line->moments[i]);
    free(line->moments);
    bool done = !line->trace.path ||
                (line->recorder ? stop_recording(line, error) : record_again(line, error));
    journal_release(line->past);
    return done;
}
