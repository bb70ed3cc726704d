/* A game that has its own level and player controller, and uses islesim for its guards. A thief
 * hides behind a wall, throws a bottle to lure a guard off his round, breaks cover and is caught.
 */
#include <islesim/islesim.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { TICK_RATE = 30, BOTTLE_LANDS = 6 * TICK_RATE, BREAKS_COVER = 14 * TICK_RATE };
enum { GIVES_UP = 60 * TICK_RATE };

/* The game's own ground, 40 m a side and rising to the south, and its wall, 12 m by 4 m. */
static const float heights[3 * 3] = {0, 0, 0, 0, 0, 0, 1, 1, 1};
static const sim_vec3 wall_corners[] = {{-6, 0, 0}, {6, 0, 0}, {6, 4, 0}, {-6, 4, 0}};
static const uint32_t wall_triangles[] = {0, 1, 2, 0, 2, 3};

static const char scenario[] =
    "{\"format\": 1, \"tick_rate\": 30, \"terrain\": {\"size\": 40},"
    " \"props\": [{\"mesh\": \"wall\", \"collision\": \"triangles\", \"at\": [14, 20]}],"
    " \"brains\": {\"guard\": {"
    "   \"transitions\": ["
    "     {\"when\": {\"is\": \"sees\", \"what\": \"player\"}, \"to\": \"chase\"},"
    "     {\"when\": \"stimulus\", \"to\": \"investigate\"}],"
    "   \"states\": {"
    "     \"patrol\": {\"do\": \"patrol\"},"
    "     \"investigate\": {\"do\": {\"action\": \"investigate\", \"seconds\": 8},"
    "                     \"transitions\": [{\"when\": \"done\", \"to\": \"patrol\"}]},"
    "     \"chase\": {\"do\": {\"sequence\": ["
    "       {\"action\": \"pursue\", \"what\": \"player\", \"within\": 1.2},"
    "       {\"action\": \"emit\", \"event\": \"caught\"}]}}}}},"
    " \"species\": {\"guard\": {\"brain\": \"guard\", \"speed\": 2, \"run_speed\": 5,"
    "   \"senses\": {\"sight\": {\"range\": 25}, \"hearing\": {\"threshold\": 1}}}},"
    " \"creatures\": [{\"name\": \"guard\", \"species\": \"guard\", \"at\": [10, 10],"
    "                \"via\": [[16, 10], [10, 10]]}],"
    " \"players\": [{\"name\": \"thief\", \"driver\": \"host\", \"at\": [14, 22]}]}";

static sim_error error;

static void check(sim_status status) {
    if (status == SIM_OK) return;
    fprintf(stderr, "host_game: %s: %s\n", error.json_path, error.message);
    exit(EXIT_FAILURE);
}

static sim_level *hand_over_level(void) {
    sim_mesh_def wall = {.size = sizeof wall,
                         .name = "wall",
                         .vertices = wall_corners,
                         .vertex_count = 4,
                         .indices = wall_triangles,
                         .triangle_count = 2};
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.text = scenario;
    def.heights = heights;
    def.height_columns = def.height_rows = 3;
    def.meshes = &wall;
    def.mesh_count = 1;
    sim_level *level = NULL;
    check(sim_level_create(&def, &level, &error));
    return level;
}

/* The game's controller decides where she is. Here she waits, and then creeps east at 2 m/s. */
static void move_thief(sim_world *world, sim_id thief) {
    float seconds_out = ((float)sim_world_tick(world) - BREAKS_COVER) / TICK_RATE;
    sim_command place;
    sim_command_init(&place, sizeof place, SIM_COMMAND_PLACE, thief);
    place.position = (sim_vec3){seconds_out > 0 ? 14 + 2 * seconds_out : 14, 0, 22};
    place.on_terrain = true;
    check(sim_world_command(world, &place, &error));
}

/* The game's physics flies the bottle. Its noise is given as the thief's, so that a guard who then
 * sees her knows that she is not where he heard it. */
static void smash_bottle(sim_world *world, sim_id thief, sim_vec3 at) {
    sim_command smash;
    sim_command_init(&smash, sizeof smash, SIM_COMMAND_SOUND, thief);
    smash.position = at;
    smash.amount = 900; /* with a threshold of 1, it is heard within 30 m */
    check(sim_world_command(world, &smash, &error));
}

static void tell(const sim_world *world, const char *what, sim_vec3 at) {
    printf("%4.1f s: %s at %.1f, %.1f\n", (double)sim_world_tick(world) / TICK_RATE, what, at.x,
           at.z);
}

static void play(sim_world *world) {
    sim_id thief = sim_world_find(world, "thief"), guard_id = sim_world_find(world, "guard");
    const char *shown = "";
    for (bool caught = false; !caught && !sim_world_outcome(world);) {
        move_thief(world, thief);
        if (sim_world_tick(world) == BOTTLE_LANDS) smash_bottle(world, thief, (sim_vec3){28, 0, 8});
        check(sim_world_step(world, &error));

        sim_event event = {.size = sizeof event};
        for (size_t i = 0; sim_world_event(world, i, &event); i++) {
            if (event.id == guard_id) tell(world, event.event, event.position);
            if (strcmp(event.event, "caught") == 0) caught = true;
        }
        /* A game would draw the guard here, and animate him by his state. */
        sim_entity guard = {.size = sizeof guard};
        check(sim_world_entity(world, guard_id, &guard, &error));
        if (strcmp(guard.state, shown) != 0) tell(world, guard.state, guard.position);
        shown = guard.state;
    }
}

int main(void) {
    sim_level *level = hand_over_level();
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.ticks = GIVES_UP; /* SIM_MAX_TICKS would leave the ending to the game */
    sim_world *world = NULL;
    check(sim_world_create(&def, &world, &error));
    play(world);
    sim_world_destroy(world);
    sim_level_destroy(level);
    return EXIT_SUCCESS;
}
