/* One op is a tick of 1,000 creatures that writes its events and a frame to an uncompressed trace;
 * the row `tick` is the same tick with no recorder. */
#include "bench.h"
#include "report.h"

#include <errno.h>
#include <islesim/recorder.h>
#include <islesim/snapshot.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum { CREATURES = 1000, WARM_UP_TICKS = 150, STEPS = 60, PATH_SIZE = 4096 };
enum { LEAST_ENTITY_BYTES = 32 }; /* of a frame: an id, a kind, a position and a yaw take more */

typedef struct runner {
    sim_world *world;
    const char *path; /* NULL for the plain tick */
} runner;

static bool tick(void *state) {
    sim_error error;
    if (sim_world_step(((runner *)state)->world, &error) == SIM_OK) return true;
    warn("trace: %s", error.message);
    return false;
}

static uint64_t bytes_a_tick(const runner *self) {
    struct stat file;
    if (!self->path || stat(self->path, &file) != 0) return 0;
    return (uint64_t)file.st_size / sim_world_tick(self->world);
}

static bool agrees(const void *state, const void *first_state) {
    const runner *self = state, *first = first_state;
    if (self == first) return bytes_a_tick(self) >= (uint64_t)CREATURES * LEAST_ENTITY_BYTES;
    return sim_world_hash(self->world) == sim_world_hash(first->world);
}

static void describe(const void *state, result *row) {
    row->bytes = bytes_a_tick(state);
}

static exit_status race_both(bench *self, runner runners[2]) {
    sim_error error;
    for (int i = 0; i < 2 * WARM_UP_TICKS; i++)
        if (sim_world_step(runners[i % 2].world, &error) != SIM_OK) return fail_with(&error);
    return race(self, &(race_def){.workload = "trace",
                                  .size = CREATURES,
                                  .steps = STEPS,
                                  .agrees = agrees,
                                  .describe = describe,
                                  .contenders = {{"islesim", 1, 1, &runners[0], tick},
                                                 {"tick", 1, 1, &runners[1], tick}},
                                  .count = 2});
}

static exit_status record(bench *self, const sim_level *level, runner runners[2]) {
    sim_error error;
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.threads.count = 1;
    for (int i = 0; i < 2; i++)
        if (sim_world_create(&def, &runners[i].world, &error) != SIM_OK) return fail_with(&error);
    sim_recorder_def how;
    sim_recorder_def_init(&how, sizeof how);
    how.path = runners[0].path;
    how.frame_every = 1;
    sim_recorder *recorder;
    if (sim_recorder_open(&how, runners[0].world, &recorder, &error) != SIM_OK)
        return fail_with(&error);
    exit_status status = race_both(self, runners);
    bool closed = sim_recorder_close(recorder, &error) == SIM_OK;
    return status != EXIT_DONE || closed ? status : fail_with(&error);
}

static exit_status record_in_new_folder(bench *self, const sim_level *level) {
    const char *temporary = getenv("TMPDIR");
    if (!temporary || !*temporary) temporary = "/tmp";
    char folder[PATH_SIZE], path[PATH_SIZE + 16];
    snprintf(folder, sizeof folder, "%s/islesim-bench-XXXXXX", temporary);
    if (!mkdtemp(folder))
        return fail(EXIT_SYSTEM_FAILED, "trace: cannot make a folder in %s: %s", temporary,
                    strerror(errno));
    snprintf(path, sizeof path, "%s/trace.jsonl", folder);
    runner runners[2] = {{.path = path}, {0}};
    exit_status status = record(self, level, runners);
    sim_world_destroy(runners[0].world);
    sim_world_destroy(runners[1].world);
    remove(path);
    rmdir(folder);
    return status;
}

static exit_status run(bench *self) {
    sim_level *level;
    colony_settings colony = bench_colony(CREATURES);
    const char *settings[] = {"detail=full", colony.creatures, colony.food};
    TRY(bench_island_level(STANDARD_SIDE, (text_list){settings, COUNT_OF(settings)}, &level));
    exit_status status = record_in_new_folder(self, level);
    sim_level_destroy(level);
    return status;
}

const workload trace_workload = {
    "trace", "Tick 1,000 creatures and write a frame, beside a plain tick", false, run};
