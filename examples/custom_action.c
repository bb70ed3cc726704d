/* Gives brains an action of the host's own, which has a parameter, state and an event. */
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

int main(void) {
    sim_error error;
    sim_level_def level_def;
    sim_level_def_init(&level_def, sizeof level_def);
    level_def.text = scenario;
    level_def.words = &square;
    level_def.word_count = 1;
    sim_level *level = NULL;
    sim_status status = sim_level_create(&level_def, &level, &error);

    sim_world_def world_def;
    sim_world_def_init(&world_def, sizeof world_def, level);
    sim_world *world = NULL;
    if (status == SIM_OK) status = sim_world_create(&world_def, &world, &error);
    while (status == SIM_OK && !sim_world_outcome(world)) {
        status = sim_world_step(world, &error);
        sim_event event = {.size = sizeof event};
        for (size_t i = 0; status == SIM_OK && sim_world_event(world, i, &event); i++)
            printf("%s at %.1f, %.1f\n", event.event, event.position.x, event.position.z);
    }

    if (status != SIM_OK) fprintf(stderr, "custom_action: %s\n", error.message);
    sim_world_destroy(world);
    sim_level_destroy(level);
    return status == SIM_OK ? EXIT_SUCCESS : EXIT_FAILURE;
}
