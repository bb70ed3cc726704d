/* Gives brains an action of the host's own, with state, and records and replays a run of it.
 * Usage: custom_action TRACE */
#include <inttypes.h>
#include <islesim/islesim.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct beat {
    sim_vec3 centre;
    uint32_t corners; /* reached so far */
} beat;

/* Walks once round a square about the place where it starts. */
static sim_progress walk_square(sim_mind *mind, const sim_word_call *call) {
    static const float corners[4][2] = {{1, 1}, {1, -1}, {-1, -1}, {-1, 1}};
    beat *own = call->state;
    if (call->starting) {
        sim_entity body = {.size = sizeof body};
        sim_mind_body(mind, &body);
        *own = (beat){.centre = body.position};
    }
    sim_vec3 corner = own->centre;
    corner.x += corners[own->corners][0] * call->arguments[0] / 2;
    corner.z += corners[own->corners][1] * call->arguments[0] / 2;
    sim_progress progress = sim_mind_go_to(mind, corner, 0.3f, false);
    if (progress != SIM_PROGRESS_DONE) return progress;
    sim_mind_emit(mind, "cornered", 0);
    return ++own->corners == 4 ? SIM_PROGRESS_DONE : SIM_PROGRESS_RUNNING;
}

static const sim_parameter_def side = {
    .size = sizeof side, .name = "side", .fallback = 4, .low = 1, .high = 100, .unit = "m"};
static const char *const events[] = {"cornered"};
static const sim_word_def square = {.size = sizeof square,
                                    .name = "walk_square",
                                    .version = 1,
                                    .parameters = &side,
                                    .parameter_count = 1,
                                    .events = events,
                                    .event_count = 1,
                                    .state_bytes = sizeof(beat),
                                    .act = walk_square};

static const char scenario[] =
    "{\"format\": 1, \"ticks\": 300, \"terrain\": {\"size\": 40},"
    " \"brains\": {\"watchman\": {\"do\": {\"action\": \"walk_square\", \"side\": 3}}},"
    " \"species\": {\"watchman\": {\"brain\": \"watchman\"}},"
    " \"creatures\": [{\"species\": \"watchman\", \"at\": [20, 20]}]}";

static sim_error error;

static void check(sim_status status) {
    if (status == SIM_OK) return;
    fprintf(stderr, "custom_action: %s\n", error.message);
    exit(EXIT_FAILURE);
}

static void record(const sim_level *level, const char *path) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    sim_world *world = NULL;
    check(sim_world_create(&def, &world, &error));
    sim_recorder_def recording;
    sim_recorder_def_init(&recording, sizeof recording);
    recording.path = path;
    sim_recorder *recorder = NULL;
    check(sim_recorder_open(&recording, world, &recorder, &error));
    while (!sim_world_outcome(world)) {
        check(sim_world_step(world, &error));
        sim_event event = {.size = sizeof event};
        for (size_t i = 0; sim_world_event(world, i, &event); i++)
            printf("tick %" PRIu64 ": %s\n", event.tick, event.event);
    }
    printf("recorded %016" PRIx64 "\n", sim_world_hash(world));
    check(sim_recorder_close(recorder, &error));
    sim_world_destroy(world);
}

static void replay(const char *path) {
    sim_trace_def def;
    sim_trace_def_init(&def, sizeof def, path);
    def.words = &square;
    def.word_count = 1;
    sim_replay *again = NULL;
    check(sim_replay_open(&def, &again, &error));
    for (bool done = false; !done;) check(sim_replay_step(again, &done, &error));
    printf("replayed %016" PRIx64 "\n", sim_world_hash(sim_replay_world(again)));
    sim_replay_close(again);
}

int main(int argc, char **argv) {
    if (argc != 2 || argv[1][0] == '-') {
        fputs("Usage: custom_action TRACE\n", stderr);
        return EXIT_FAILURE;
    }
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.text = scenario;
    def.words = &square;
    def.word_count = 1;
    sim_level *level = NULL;
    check(sim_level_create(&def, &level, &error));
    record(level, argv[1]);
    replay(argv[1]);
    sim_level_destroy(level);
    return EXIT_SUCCESS;
}
