/* Uses collision and pathfinding with no world: on bare shapes, on a grid, and on a level. */
#include <islesim/islesim.h>
#include <stdio.h>
#include <stdlib.h>

static sim_error error;

static void check(sim_status status) {
    if (status == SIM_OK) return;
    fprintf(stderr, "collide_and_path: %s\n", error.message);
    exit(EXIT_FAILURE);
}

static void roll_a_ball_at_a_crate(void) {
    sim_shape_def ball, crate;
    sim_shape_def_init(&ball, sizeof ball); /* a sphere, 0.5 m in radius */
    sim_shape_def_init(&crate, sizeof crate);
    crate.kind = SIM_SHAPE_BOX;
    crate.centre = (sim_vec3){5, 0, 0};
    crate.extent = (sim_vec3){2, 2, 2};
    sim_contact contact = {.size = sizeof contact};
    check(sim_shape_sweep(&ball, (sim_vec3){10, 0, 0}, &crate, &contact, &error));
    if (contact.hit) printf("the ball meets the crate after %.2f m\n", contact.distance);
}

static void print_path(const char *label, const sim_pathfinder_def *def, sim_vec3 from,
                       sim_vec3 to) {
    sim_pathfinder *finder = NULL; /* a game would keep it for all its questions */
    check(sim_pathfinder_create(def, &finder, &error));
    sim_path path = {.size = sizeof path};
    check(sim_pathfinder_find(finder, from, to, &path, &error));
    printf("%s: %s, %.2f m:", label, path.status == SIM_PATH_COMPLETE ? "complete" : "incomplete",
           path.length);
    for (size_t i = 0; i < path.count; i++)
        printf(" %.1f,%.1f", path.points[i].x, path.points[i].z);
    printf("\n");
    sim_pathfinder_destroy(finder);
}

static void cross_a_grid(void) {
    static const uint8_t open[3][3] = {{1, 0, 1}, {1, 0, 1}, {1, 1, 1}};
    sim_pathfinder_def def;
    sim_pathfinder_def_init(&def, sizeof def);
    def.grid = (const uint8_t *)open;
    def.grid_columns = def.grid_rows = 3;
    print_path("grid", &def, (sim_vec3){0, 0, 0}, (sim_vec3){2, 0, 0});
}

static void look_at_a_wall_and_walk_round_it(void) {
    sim_level_def def;
    sim_level_def_init(&def, sizeof def);
    def.text = "{\"format\": 1, \"terrain\": {\"size\": 40},"
               " \"props\": [{\"name\": \"wall\", \"at\": [20, 20], \"size\": [12, 3, 1]}]}";
    sim_level *level = NULL;
    check(sim_level_create(&def, &level, &error));

    sim_query query;
    sim_query_init(&query, sizeof query, level);
    sim_segment glance = {{20, 1.5f, 10}, {20, 1.5f, 30}};
    sim_hit hit = {.size = sizeof hit};
    check(sim_query_cast(&query, &glance, 1, &hit, &error));
    if (hit.name) printf("the ray meets the %s after %.2f m\n", hit.name, hit.distance);

    sim_pathfinder_def walking;
    sim_pathfinder_def_init(&walking, sizeof walking);
    walking.level = level;
    walking.species = "walker";
    walking.algo = "navmesh";
    print_path("level", &walking, (sim_vec3){20, 0, 10}, (sim_vec3){20, 0, 30});
    sim_level_destroy(level);
}

int main(void) {
    roll_a_ball_at_a_crate();
    cross_a_grid();
    look_at_a_wall_and_walk_round_it();
    return EXIT_SUCCESS;
}
