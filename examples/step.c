/* Steps a world to its end, and prints its events.
 * Usage: step [SCENARIO] */
#include <inttypes.h>
#include <islesim/islesim.h>
#include <stdio.h>
#include <stdlib.h>

/* A player walks out from behind a wall, and a sentry sees her. */
static const char yard[] =
    "{\"format\": 1, \"ticks\": 150, \"terrain\": {\"size\": 60},"
    " \"props\": [{\"shape\": \"box\", \"at\": [30, 40], \"size\": [8, 3, 1]}],"
    " \"creatures\": [{\"species\": \"sentry\", \"at\": [30, 30]}],"
    " \"players\": [{\"at\": [30, 45], \"yaw\": 90, \"script\": [{\"move\": [0, 1]}]}]}";

typedef struct shown {
    char text[512];
} shown;

/* A name from someone else's file could drive the terminal. Only an error's message is safe. */
static shown in_ascii(const char *name) {
    shown safe = {0};
    for (size_t i = 0; name[i] && i + 1 < sizeof safe.text; i++)
        safe.text[i] = (char)(name[i] >= ' ' && name[i] <= '~' ? name[i] : '?');
    return safe;
}

static sim_status run(const sim_level *level, sim_error *error) {
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    sim_world *world = NULL;
    sim_status status = sim_world_create(&def, &world, error);
    while (status == SIM_OK && !sim_world_outcome(world)) {
        status = sim_world_step(world, error);
        sim_event event = {.size = sizeof event};
        for (size_t i = 0; status == SIM_OK && sim_world_event(world, i, &event); i++)
            printf("tick %" PRIu64 ": %s by %" PRIu32 ", target %" PRIu32 "\n", event.tick,
                   in_ascii(event.event).text, event.id, event.target);
    }
    if (status == SIM_OK)
        printf("%s at tick %" PRIu64 ", hash %016" PRIx64 "\n",
               in_ascii(sim_world_outcome(world)).text, sim_world_tick(world),
               sim_world_hash(world));
    sim_world_destroy(world);
    return status;
}

int main(int argc, char **argv) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    if (argc > 1)
        def.path = argv[1];
    else
        def.text = yard;
    sim_level *level = NULL;
    sim_error error;
    sim_status status = sim_level_create(&def, &level, &error);
    if (status == SIM_OK) status = run(level, &error);
    sim_level_destroy(level);
    if (status == SIM_OK) return EXIT_SUCCESS;
    fprintf(stderr, "%s:%" PRIu32 ": %s: %s\n", in_ascii(error.file).text, error.line,
            in_ascii(error.json_path).text, error.message);
    return EXIT_FAILURE;
}
