/* Tries a future, goes back, keeps another, and records and replays the one that it kept.
 * Usage: rollback TRACE */
#include <inttypes.h>
#include <islesim/islesim.h>
#include <stdio.h>
#include <stdlib.h>

enum { PLAYER = 1, CHOICE_TICK = 30, LAST_TICK = 90 };

static sim_error error;

static void check(sim_status status) {
    if (status == SIM_OK) return;
    fprintf(stderr, "rollback: %s\n", error.message);
    exit(EXIT_FAILURE);
}

static sim_world *new_world(const sim_level *level) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.seed = 7; /* set here, so that snapshots fit any world of this level */
    def.ticks = LAST_TICK;
    sim_world *world = NULL;
    check(sim_world_create(&def, &world, &error));
    return world;
}

static void step_to(sim_world *world, uint64_t tick) {
    while (sim_world_tick(world) < tick) check(sim_world_step(world, &error));
}

static void walk_to_the_end(sim_world *world, float forward, const char *label) {
    sim_command move;
    sim_command_init(&move, sizeof move, SIM_COMMAND_MOVE, PLAYER);
    move.forward = forward;
    check(sim_world_command(world, &move, &error));
    step_to(world, LAST_TICK);
    printf("%s %016" PRIx64 "\n", label, sim_world_hash(world));
}

static void try_two_futures(const sim_level *level) {
    sim_world *world = new_world(level);
    step_to(world, CHOICE_TICK);
    size_t size = sim_world_snapshot_size(world);
    void *snapshot = malloc(size);
    if (!snapshot) exit(EXIT_FAILURE);
    check(sim_world_save(world, snapshot, size, &error));
    walk_to_the_end(world, -1, "tried");
    check(sim_world_restore(world, snapshot, size, &error));
    walk_to_the_end(world, 1, "kept");
    free(snapshot);
    sim_world_destroy(world);
}

/* A recording starts at a new world, which gets the kept commands at their ticks. */
static void record(const sim_level *level, const char *path) {
    sim_world *world = new_world(level);
    sim_recorder_def def;
    sim_recorder_def_init(&def, sizeof def);
    def.path = path;
    sim_recorder *recorder = NULL;
    check(sim_recorder_open(&def, world, &recorder, &error));
    step_to(world, CHOICE_TICK);
    walk_to_the_end(world, 1, "recorded");
    check(sim_recorder_close(recorder, &error));
    sim_world_destroy(world);
}

static void replay(const char *path) {
    sim_trace_def def;
    sim_trace_def_init(&def, sizeof def, path);
    sim_replay *again = NULL;
    check(sim_replay_open(&def, &again, &error));
    for (bool done = false; !done;) check(sim_replay_step(again, &done, &error));
    printf("replayed %016" PRIx64 "\n", sim_world_hash(sim_replay_world(again)));
    sim_replay_close(again);
}

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-') {
        fputs("Usage: rollback TRACE\n", stderr);
        return EXIT_FAILURE;
    }
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.text = "{\"format\": 1, \"terrain\": {\"size\": 60}, \"players\": [{\"at\": [30, 30]}]}";
    sim_level *level = NULL;
    check(sim_level_create(&def, &level, &error));
    try_two_futures(level);
    record(level, argv[1]);
    replay(argv[1]);
    sim_level_destroy(level);
    return EXIT_SUCCESS;
}
