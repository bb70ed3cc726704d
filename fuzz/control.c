/* An input is the requests of `run --control` in the yard. Each answer must be JSON. If it starts
 * with two spaces, the run is recorded too, and its trace must replay. */
#include "control/control.h"
#include "exercise.h"
#include "mutate.h"

#include <fcntl.h>
#include <islesim/replay.h>
#include <unistd.h>

enum { TICKS = 6 };

static void redirect(int stream, const char *path) {
    int file = open(path, O_RDWR | O_APPEND);
    if (file < 0 || dup2(file, stream) < 0 || close(file) != 0) fuzz_fail("cannot open %s", path);
}

static void check_answers(void) {
    sim_pool pool = {0};
    sim_bytes answers;
    sim_error err;
    fuzz_expect(sim_os_read_whole(&pool, fuzz_path("answers"), 1 << 28, &answers, &err), &err);
    sim_json_arena arena = {.pool = &pool};
    for (cJSON *answer; answers.size > 0;) {
        sim_bytes line = fuzz_take_until(&answers, '\n');
        if (sim_json_parse(&arena, line, "answers", 1, &answer, &err) != SIM_OK)
            fuzz_fail("%s: %.*s", err.message, (int)line.size, (const char *)line.data);
    }
    sim_pool_release(&pool);
}

static void check_replay(const char *path) {
    sim_trace_def def;
    sim_trace_def_init(&def, sizeof def, path);
    def.threads.count = 1;
    sim_replay *replay;
    sim_error err;
    fuzz_expect(sim_replay_open(&def, &replay, &err), &err);
    for (bool done = false; !done;) fuzz_expect(sim_replay_step(replay, &done, &err), &err);
    sim_replay_close(replay);
    unlink(path);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const sim_level *yard;
    if (!yard) yard = fuzz_yard(NULL, 0);
    sim_world_def def = fuzz_world_def(yard, fuzz_begin());
    def.ticks = TICKS;
    sim_world *world;
    sim_error err;
    fuzz_expect(sim_world_create(&def, &world, &err), &err);
    redirect(STDIN_FILENO, fuzz_write("requests", (sim_bytes){data, size}));
    redirect(STDOUT_FILENO, fuzz_write("answers", (sim_bytes){data, 0}));
    sim_recorder_def trace;
    sim_recorder_def_init(&trace, sizeof trace);
    if (size > 1 && data[0] == ' ' && data[1] == ' ') trace.path = fuzz_path("trace.jsonl");
    static run_summary summary;
    summary = (run_summary){.world = world, .tick_rate = 30, .controlled = true};
    bool done = control_serve(world, &def, &trace, &summary) == EXIT_DONE;
    if (done) fuzz_use_world(world);
    sim_world_destroy(world);
    check_answers();
    if (done && trace.path) check_replay(trace.path);
    return 0;
}

size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t room, unsigned seed) {
    return fuzz_mutate_text(data, size, room, &(sim_random){seed});
}
