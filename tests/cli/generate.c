/* The generated island has the features that it promises. */
#include "../support/files.h"
#include "../support/worlds.h"
#include "new_level.h"

#include <criterion/criterion.h>
#include <math.h>
#include <png.h>
#include <stdlib.h>
#include <string.h>

#define SHIPPED SOURCE_DIR "/scenarios/island.json"

static const char *generate(const char *seed, const char *size) {
    const char *folder = scratch_path(formatted("%s-%s", seed, size));
    const cJSON *made =
        json_output(ISLESIM("new", folder, "--seed", seed, "--size", size, "--json"), 0);
    return string_at(made, "scenario");
}

static float map_distance(sim_vec3 a, sim_vec3 b) {
    return hypotf(a.x - b.x, a.z - b.z);
}

/* A place on the bank, a little beyond an end of a bridge. */
static sim_vec3 bank(const cJSON *scenario, int bridge, const char *end, const char *other_end) {
    sim_vec3 near = place_at(scenario, formatted("bridges.%d.%s", bridge, end));
    sim_vec3 far = place_at(scenario, formatted("bridges.%d.%s", bridge, other_end));
    return (sim_vec3){near.x + (near.x - far.x) / 10, 0, near.z + (near.z - far.z) / 10};
}

static void assert_only_bridges_join_the_banks(const char *path) {
    const cJSON *scenario = json_parse(read_file(path, NULL));
    cr_assert_eq(cJSON_GetArraySize(json_at(scenario, "bridges")), 2);
    sim_vec3 nest = place_at(scenario, "props.0.at");
    for (int kept = -1; kept < 2; kept++) {
        char *bridge =
            cJSON_PrintUnformatted(json_at(scenario, formatted("bridges.%d", abs(kept))));
        sim_level *level =
            open_level(path, WORDS("props=[]", formatted("bridges=[%s]", kept < 0 ? "" : bridge)));
        cJSON_free(bridge);
        for (int i = 0; i < 2; i++) {
            int32_t far = component_at(level, bank(scenario, i, "to", "from"));
            cr_assert_geq(far, 0);
            cr_assert_eq(component_at(level, bank(scenario, i, "from", "to")),
                         component_at(level, nest));
            cr_assert_eq(far == component_at(level, nest), kept >= 0, "%s, bridge %d", path, kept);
        }
        sim_level_destroy(level);
    }
}

typedef struct crossing {
    sim_vec3 low, high; /* the corners of a box around it */
} crossing;

/* Floods the gentle ground from the nest, with no help from waymarkers, and returns where the flood
 * gets `depth` m below the plateau. */
static crossing flood_from(const sim_level *level, sim_vec3 nest, float depth) {
    enum { PER_METRE = 4, SIDE = 120 * PER_METRE };
    bool *seen = calloc((size_t)SIDE * SIDE, sizeof *seen);
    int *queue = calloc((size_t)SIDE * SIDE, sizeof *queue), queued = 1;
    float floor_height = probe_at(level, nest.x, nest.z).height - depth;
    crossing found = {{INFINITY, 0, INFINITY}, {-INFINITY, 0, -INFINITY}};
    queue[0] = SIDE / 2 * (SIDE + 1);
    for (int next = 0; next < queued; next++) {
        int cell = queue[next], column = cell % SIDE, row = cell / SIDE;
        if (column % (SIDE - 1) == 0 || row % (SIDE - 1) == 0) cr_assert_fail("the flood escaped");
        float x = nest.x + ((float)column - SIDE / 2.0f) / PER_METRE;
        float z = nest.z + ((float)row - SIDE / 2.0f) / PER_METRE;
        sim_probe probe = probe_at(level, x, z);
        if (probe.slope > M_PI / 4) continue;
        if (probe.height < floor_height) {
            found.low = (sim_vec3){fminf(found.low.x, x), 0, fminf(found.low.z, z)};
            found.high = (sim_vec3){fmaxf(found.high.x, x), 0, fmaxf(found.high.z, z)};
            continue;
        }
        const int neighbours[] = {cell - 1, cell + 1, cell - SIDE, cell + SIDE};
        for (int i = 0; i < 4; i++) {
            if (!seen[neighbours[i]]) queue[queued++] = neighbours[i];
            seen[neighbours[i]] = true;
        }
    }
    free(seen);
    free(queue);
    return found;
}

static void assert_one_narrow_path_reaches_the_nest(const char *path) {
    const cJSON *scenario = json_parse(read_file(path, NULL));
    sim_vec3 nest = place_at(scenario, "props.0.at"), player = place_at(scenario, "players.0.at");
    sim_level *level = open_level(path, WORDS("props=[]"));
    cr_assert_eq(component_at(level, nest), component_at(level, player));
    crossing gate = flood_from(level, nest, 6);
    sim_level_destroy(level);
    float width = map_distance(gate.low, gate.high);
    cr_assert(width > 3 && width < 8, "%s: the way down is %g m wide", path, width);

    level = open_level(
        path, WORDS(formatted("props=[{\"shape\":\"cylinder\",\"at\":[%g,%g],\"size\":[8,20,8]}]",
                              (gate.low.x + gate.high.x) / 2, (gate.low.z + gate.high.z) / 2)));
    cr_assert_geq(component_at(level, nest), 0);
    cr_assert_neq(component_at(level, nest), component_at(level, player), "%s", path);
    sim_level_destroy(level);
}

static void assert_is_an_island(const char *path) {
    sim_level *level = open_level(path, WORDS("props=[]"));
    sim_level_info info = {.size = sizeof info};
    sim_level_describe(level, &info);
    float side = info.extent_x;
    for (int step = 0; step <= 100; step++) {
        float along = side * ((float)step / 100);
        cr_assert(probe_at(level, along, 0).sea && probe_at(level, along, side).sea &&
                  probe_at(level, 0, along).sea && probe_at(level, side, along).sea);
    }
    sim_level_destroy(level);
}

static void assert_has_every_feature(const char *path) {
    assert_playable(path, 14);
    assert_is_an_island(path);
    assert_only_bridges_join_the_banks(path);
    assert_one_narrow_path_reaches_the_nest(path);
}

Test(island, the_shipped_one_has_every_feature) {
    assert_has_every_feature(SHIPPED);
}

Test(island, other_seeds_and_sizes_have_every_feature) {
    assert_has_every_feature(generate("0", "256"));
    assert_has_every_feature(generate("18446744073709551615", "333.5"));
}

Test(island, has_woods_rocks_an_arch_and_fruit_by_the_nest) {
    const cJSON *scenario = json_parse(read_file(SHIPPED, NULL)), *each;
    int trees = 0, rocks = 0, arches = 0, fruit = 0, fruit_by_nest = 0;
    cJSON_ArrayForEach (each, json_at(scenario, "props")) {
        trees += strcmp(string_at(each, "model"), "tree") == 0;
        rocks += strcmp(string_at(each, "model"), "rock") == 0;
        arches += strcmp(string_at(each, "model"), "arch") == 0;
    }
    sim_vec3 nest = place_at(scenario, "props.0.at");
    cJSON_ArrayForEach (each, json_at(scenario, "food")) {
        fruit++;
        fruit_by_nest += map_distance(place_at(each, "at"), nest) < 15;
    }
    cr_assert(trees > 200 && rocks > 40 && arches == 1);
    cr_assert(fruit > 120 && fruit < 180 && fruit_by_nest >= 4);
    cr_assert_gt(map_distance(place_at(scenario, "players.0.at"), nest), 200);
}

static void *read_pixels(const char *path, size_t *size) {
    png_image image = {.version = PNG_IMAGE_VERSION};
    cr_assert(png_image_begin_read_from_file(&image, path));
    cr_assert_eq(image.format, PNG_FORMAT_LINEAR_Y);
    *size = (size_t)image.width * image.height * 2;
    void *pixels = malloc(*size);
    cr_assert(png_image_finish_read(&image, NULL, pixels, 0, NULL));
    return pixels;
}

static bool same_pixels(const char *first, const char *second) {
    size_t size, other_size;
    void *a = read_pixels(first, &size), *b = read_pixels(second, &other_size);
    bool same = size == other_size && memcmp(a, b, size) == 0;
    free(a);
    free(b);
    return same;
}

Test(island, the_shipped_one_is_what_its_seed_makes) {
    const char *remake = "run: islesim new DIR --seed 7, and copy its two files to scenarios/";
    const char *made = read_file(generate("7", "512"), NULL);
    cr_assert(strcmp(made, read_file(SHIPPED, NULL)) == 0, "%s", remake);
    cr_assert(same_pixels(scratch_path("7-512/island.png"), SOURCE_DIR "/scenarios/island.png"),
              "%s", remake);
}

Test(island, another_seed_makes_another) {
    generate("1", "256");
    generate("2", "256");
    cr_assert_not(same_pixels(scratch_path("1-256/island.png"), scratch_path("2-256/island.png")));
}

/* Also asserts that the prop is really there, above or ahead of the place 50,50. */
static void assert_walks_straight(const char *prop, float from_z, float to_z) {
    const char *path = scratch_text(
        "yard.json",
        formatted(
            "{\"format\": 1, \"terrain\": {\"size\": [100, 100]}, \"props\": [%s],"
            "\"players\": [{\"at\": [50, %g], \"script\": [{\"tick\": 0, \"move\": [0, 1]}]}]}",
            prop, from_z));
    sim_level *level = open_level(path, NULL);
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    sim_world *world;
    cr_assert_eq(sim_world_create(&def, &world, NULL), SIM_OK);
    sim_entity player = {.size = sizeof player};
    for (int tick = 0; tick < 300 && player.position.z < to_z; tick++) {
        size_t count;
        cr_assert_eq(sim_world_step(world, NULL), SIM_OK);
        sim_world_entity(world, sim_world_ids(world, &count)[0], &player, NULL);
    }
    cr_assert_geq(player.position.z, to_z, "%s", prop);
    cr_assert_float_eq(player.position.x, 50, 0.01, "%s", prop);

    sim_hit hit = {.size = sizeof hit};
    cr_assert(cast_in(level, (sim_vec3){50, 1, 50}, (sim_vec3){50, 20, 50}, &hit) ||
              cast_in(level, (sim_vec3){50, 0.3f, 50}, (sim_vec3){50, 0.3f, 54}, &hit));
    sim_world_destroy(world);
    sim_level_destroy(level);
}

Test(models, one_walks_under_a_tree_through_an_arch_and_into_the_nest) {
    assert_walks_straight("{\"model\": \"tree\", \"at\": [51, 50]}", 44, 56);
    assert_walks_straight("{\"model\": \"arch\", \"at\": [50, 50]}", 44, 56);
    assert_walks_straight("{\"model\": \"nest\", \"at\": [50, 50], \"yaw\": 180}", 44, 52);
}
