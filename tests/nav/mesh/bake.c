#include "../../support/cases.h"
#include "../../support/files.h"
#include "../../support/worlds.h"
#include "bakes.h"
#include "world/level.h"

#include <criterion/criterion.h>
#include <string.h>

enum { SAMPLES = 21 };

static double draw(sim_random *random, float low, float high) {
    return sim_random_range(random, low, high);
}

static const float *random_hills(sim_random *random, float roughness) {
    float *heights = SIM_ALLOC(lasting_pool(), float, SAMPLES *SAMPLES);
    for (int i = 0; i < SAMPLES * SAMPLES; i++) heights[i] = sim_random_range(random, 0, roughness);
    return heights;
}

static const char *random_prop(sim_random *random, int kind) {
    static const char *const shapes[] = {"box", "cylinder", "sphere", "capsule", "wall", "box"};
    double n[10];
    for (size_t i = 0; i < SIM_COUNT(n); i++) n[i] = draw(random, 0, 1);
    const char *pose = formatted("'at': [%f, %f, %f], 'yaw': %f", 24 + 14 * n[0],
                                 2.5 * n[1] * n[1] * n[1], 24 + 14 * n[2], 360 * n[3]);
    if (n[4] < 0.4)
        pose = formatted("%s, 'pitch': %f, 'roll': %f", pose, 90 * n[5] * n[5], 30 * n[6]);
    double x = 0.2 + 4 * n[7], y = 0.1 + 3 * n[8] * n[8], z = 0.2 + 4 * n[9];
    if (kind == 7)
        return formatted("{'shape': 'hull', 'points': [[-2, 0, -2], [2, 0, -2], [2, 0.3, 2], [-2, "
                         "0, 2], [0, %f, 1]], 'scale': %f, %s}",
                         y, 0.1 + n[7], pose);
    if (kind == 6) {
        const char *mesh =
            scratch_text("heap.obj", "v -2 0 -2\nv 2 0 -2\nv 2 0.3 2\nv -2 0 2\nv 0 1.2 1\n"
                                     "f 1 2 5\nf 2 3 5\nf 3 4 5\nf 4 1 5\n");
        return formatted("{'mesh': '%s', 'collision': 'triangles', 'scale': %f, %s}", mesh,
                         0.1 + n[7], pose);
    }
    if (kind >= 1 && kind <= 3) z = x = x / 2;
    if (kind == 2) y = x;
    if (kind == 3) y += x;
    const char *size = kind == 4 ? formatted("%f, %f", x, y) : formatted("%f, %f, %f", x, y, z);
    return formatted("{'shape': '%s', 'size': [%s], %s}", shapes[kind], size, pose);
}

/* Props of every shape and a bridge, round the place where four tiles meet. */
static const sim_scene *random_scene(sim_random *random, int seed) {
    const char *props = random_prop(random, 0);
    for (int i = 1; i < 16; i++) props = formatted("%s, %s", props, random_prop(random, i % 8));
    const float *heights = random_hills(random, (float)(seed % 3));
    return scene_on(heights, SAMPLES,
                    formatted("'terrain': {'size': 40, 'sea_level': %g}, 'props': [%s], 'bridges': "
                              "[{'from': [22, 0.3, 30], 'to': [36, 4, %f], 'width': 2}]",
                              seed % 3 == 2 ? 0.4 : -1, props, draw(random, 26, 38)));
}

static sim_profile random_body(sim_random *random) {
    sim_profile body = body_of(sim_random_range(random, 0.25f, 0.8f));
    body.height = sim_random_range(random, 0.8f, 2);
    body.step = body.height * sim_random_range(random, 0.1f, 0.3f);
    body.gradient = sim_random_range(random, 0.5f, 1.2f);
    return body;
}

static int scene_count(void) {
    return 1 + test_cases() / 300;
}

/* By leaning and curved faces the mover meets slivers of wall that are thinner than any probe. They
 * may turn a body aside on one line in 2,500, and so on none in a run of the usual length. */
Test(bake, gives_convex_polygons_whose_lines_are_walked) {
    int strays = 0;
    for (int seed = 0; seed < scene_count(); seed++) {
        sim_random random = sim_random_stream(1, (uint32_t)seed, 0);
        const sim_scene *scene = random_scene(&random, seed);
        baked level = bake_of(scene, random_body(&random), seed % 4 == 3 ? 0.5f : 0);
        assert_well_formed(&level);
        strays += count_strays(&level, &random, 500);
    }
    cr_assert_leq(strays, 500 * scene_count() / 2500);
}

Test(bake, keeps_lines_off_the_sea_the_steep_ground_and_the_edge_of_the_map) {
    for (int seed = 0; seed < scene_count(); seed++) {
        sim_random random = sim_random_stream(2, (uint32_t)seed, 0);
        const char *keys =
            formatted("'terrain': {'size': %d, 'sea_level': 0.7}", 40 + 7 * (seed % 5));
        baked level = bake_of(scene_on(random_hills(&random, 3), SAMPLES, keys), body_of(0.4f), 0);
        assert_well_formed(&level);
        cr_assert_eq(count_strays(&level, &random, 2000), 0);
    }
}

/* Whether the body walks a way out in every direction, and a lesser step and slope would do. */
static bool has_room_to_spare(const baked *level, sim_vec3 at, float room) {
    sim_profile body = level->recipe.profile;
    body.step *= 0.5f;
    body.gradient *= 0.8f;
    body.height += 0.2f;
    sim_stance stance;
    if (!sim_mover_stand(level->recipe.scene, &body, at, &stance)) return false;
    for (int i = 0; i < 24; i++) {
        sim_xz way = sim_xz_scale(sim_xz_from_yaw(sim_radians(15) * (float)i), room);
        sim_vec3 to = sim_vec3_add(stance.at, (sim_vec3){way.x, 0, way.z});
        to.y = sim_mover_walk(level->recipe.scene, &body, stance, way).at.y;
        if (!sim_mover_reaches(level->recipe.scene, &body, stance.at, to, 0)) return false;
    }
    return true;
}

/* Among heaped solids the bake leaves out what it doubts: up to one place in 1,500, and so none in
 * a run of the usual length. */
Test(bake, covers_the_places_where_a_body_has_room_to_spare) {
    int roomy = 0, missing = 0, on_solids = 0;
    for (int seed = 0; seed < (scene_count() + 1) / 2; seed++) {
        sim_random random = sim_random_stream(3, (uint32_t)seed, 0);
        baked level = bake_of(random_scene(&random, seed), body_of(0.4f), 0);
        for (int i = 0; i < 500; i++) {
            sim_vec3 at;
            at.x = sim_random_range(&random, 22, 40);
            at.z = sim_random_range(&random, 22, 40);
            at.y = sim_random_range(&random, 0, 6);
            at.y = sim_mover_landing(level.recipe.scene, &level.recipe.profile, at);
            if (!has_room_to_spare(&level, at, 0.55f)) continue;
            uint32_t polygon = polygon_at(&level, at);
            roomy++;
            missing += polygon == SIM_NO_POLYGON;
            on_solids += polygon != SIM_NO_POLYGON && !level.mesh.on_terrain[polygon];
        }
    }
    cr_assert_gt(on_solids, 10);
    cr_assert_leq(missing, roomy / 1500, "%d of %d places", missing, roomy);
}

Test(bake, makes_open_ground_one_polygon_a_tile_and_a_yawed_box_a_few_more) {
    cr_assert_eq(
        bake_of(scene_on(NULL, 0, "'terrain': {'size': 128}"), body_of(0.4f), 0).mesh.polygon_count,
        16);
    for (int yaw = 0; yaw < 90; yaw += 7) {
        const char *keys = formatted(
            "'terrain': {'size': 30}, 'props': [{'at': [15, 15], 'size': [9, 3, 5], 'yaw': %d}]",
            yaw);
        cr_assert_leq(bake_of(scene_on(NULL, 0, keys), body_of(0.4f), 0).mesh.polygon_count, 10,
                      "yaw %d", yaw);
    }
}

/* Two long boxes that part a map in two but for a gap. */
static bool finds_gap(sim_random *random, float radius, double gap) {
    double x = draw(random, 14, 18), z = draw(random, 14, 18), yaw = draw(random, 0, 360);
    sim_xz way = sim_xz_from_yaw(sim_radians((float)yaw));
    double apart = 25 + gap / 2;
    const char *box = "'size': [1, 2, 50]";
    const char *keys =
        formatted("'terrain': {'size': 30}, 'props': [{'at': [%f, 0, %f], 'yaw': %f, %s}, "
                  "{'at': [%f, 0, %f], 'yaw': %f, %s}]",
                  x + way.x * apart, z + way.z * apart, yaw, box, x - way.x * apart,
                  z - way.z * apart, yaw, box);
    baked level = bake_of(scene_on(NULL, 0, keys), body_of(radius), 0);
    sim_vec3 middle = {(float)x, 0, (float)z}, across = {-way.z, 0, way.x};
    return are_joined(&level, sim_vec3_advance(middle, across, 3),
                      sim_vec3_advance(middle, across, -3));
}

Test(bake, finds_a_gap_at_any_yaw_for_a_body_that_fits_and_for_no_other) {
    sim_random random = {4};
    for (int i = 0; i < 4 + scene_count(); i++) {
        cr_assert(finds_gap(&random, 0.2f, 0.6), "case %d", i);
        cr_assert(finds_gap(&random, 0.4f, 1.1), "case %d", i);
        cr_assert_not(finds_gap(&random, 0.5f, i % 2 ? 0.6 : 0.99), "case %d", i);
    }
}

static bool joins_to_top(const char *keys, sim_vec3 top) {
    baked level = bake_of(scene_on(NULL, 0, formatted("'terrain': {'size': 20}, %s", keys)),
                          body_of(0.4f), 0);
    cr_assert_eq(count_strays(&level, &(sim_random){5}, 200), 0);
    return are_joined(&level, (sim_vec3){2, 0, 2}, top);
}

Test(bake, joins_a_step_up_to_the_limit_and_none_over_it) {
    const float heights[] = {0.39f, 0.4f, 0.41f};
    for (int i = 0; i < 6; i++) {
        float height = heights[i % 3];
        const char *keys = formatted("'props': [{'at': [10, 10], 'size': [4, %g, 4], 'yaw': %d}]",
                                     height, i / 3 * 25);
        cr_assert_eq(joins_to_top(keys, (sim_vec3){10, height, 10}), i % 3 < 2, "%s", keys);
    }
}

Test(bake, joins_a_ramp_up_to_the_limit_and_none_over_it) {
    const float heights[] = {3.9f, 4, 4.1f};
    for (int i = 0; i < 3; i++) {
        const char *keys = formatted("'props': [{'at': [10, 12], 'size': [4, %g, 4]}], 'bridges': "
                                     "[{'from': [10, 0, 6], 'to': [10, %g, 10], 'width': 2}]",
                                     heights[i], heights[i]);
        cr_assert_eq(joins_to_top(keys, (sim_vec3){10, heights[i], 12}), i < 2, "%s", keys);
    }
}

Test(bake, joins_stairs_unless_two_steps_come_within_one_stride) {
    const char *form =
        "'props': [{'at': [10, 10], 'size': [%g, 0.3, %g]}, {'at': [10, 10], 'size': [4, 0.6, 4]}]";
    cr_assert(joins_to_top(formatted(form, 4.6, 4.6), (sim_vec3){10, 0.6f, 10}));
    cr_assert_not(joins_to_top(formatted(form, 4.2, 4.2), (sim_vec3){10, 0.6f, 10}));
}

Test(bake, lays_a_deck_over_the_ground_where_there_is_headroom) {
    const char *form =
        "'terrain': {'size': 20}, 'props': [{'at': [10, %g, 10], 'size': [6, 0.2, 6]}]";
    baked high = bake_of(scene_on(NULL, 0, formatted(form, 1.81)), body_of(0.4f), 0);
    cr_assert(are_joined(&high, (sim_vec3){2, 0, 2}, (sim_vec3){10, 0, 10}));
    cr_assert_not(are_joined(&high, (sim_vec3){10, 0, 10}, (sim_vec3){10, 2, 10}));
    baked low = bake_of(scene_on(NULL, 0, formatted(form, 1.79)), body_of(0.4f), 0);
    cr_assert_eq(polygon_at(&low, (sim_vec3){10, 0, 10}), SIM_NO_POLYGON);
}

Test(bake, goes_under_the_crown_of_a_tree_and_not_on_it) {
    const char *keys = "'terrain': {'size': 20}, 'props': [{'model': 'tree', 'at': [10, 10]}]";
    baked level = bake_of(scene_on(NULL, 0, keys), body_of(0.4f), 0);
    cr_assert(are_joined(&level, (sim_vec3){2, 0, 2}, (sim_vec3){11.2f, 0, 10}));
    for (uint32_t i = 0; i < level.mesh.polygon_count; i++) cr_assert(level.mesh.on_terrain[i]);
}

Test(bake, leaves_nothing_inside_a_solid_and_joins_neither_its_roof_nor_a_closed_room) {
    const char *room = scratch_text(
        "room.obj", "v 0 0 0\nv 4 0 0\nv 4 0 4\nv 0 0 4\nv 0 3 0\nv 4 3 0\n"
                    "v 4 3 4\nv 0 3 4\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\nf 5 6 7 8\n");
    const char *keys = formatted("'terrain': {'size': 30}, 'props': [{'at': [10, 10], 'size': 10}, "
                                 "{'mesh': '%s', 'collision': 'triangles', 'at': [22, 0, 22]}]",
                                 room);
    baked level = bake_of(scene_on(NULL, 0, keys), body_of(0.4f), 0);
    sim_random random = {6};
    for (int i = 0; i < 10000; i++) {
        sim_vec3 at;
        at.x = sim_random_range(&random, 4.8f, 15.2f);
        at.z = sim_random_range(&random, 4.8f, 15.2f);
        at.y = sim_random_range(&random, 0, 1) * sim_random_range(&random, 0, 9);
        if (polygon_at(&level, at) != SIM_NO_POLYGON)
            cr_assert_fail("(%g, %g, %g)", at.x, at.y, at.z);
    }
    cr_assert_not(are_joined(&level, (sim_vec3){2, 0, 2}, (sim_vec3){10, 10, 10}));
    cr_assert_not(are_joined(&level, (sim_vec3){2, 0, 2}, (sim_vec3){23.5f, 0, 23.5f}));
}

Test(bake, joins_the_stairs_and_corridors_of_a_dungeon) {
    if (test_cases() <= 1000)
        cr_skip_test("it takes seconds, so it is left to runs with more cases");
    const char *keys =
        formatted("'terrain': null, 'props': [{'mesh': '%s', 'collision': 'triangles', "
                  "'at': [0, 0, 0]}]",
                  data_path("meshes/dungeon.obj"));
    baked level = bake_of(scene_on(NULL, 0, keys), body_of(0.4f), 0);
    assert_well_formed(&level);
    cr_assert_leq(count_strays(&level, &(sim_random){7}, 10000), 10000 / 2500);
    cr_assert(are_joined(&level, (sim_vec3){6, 10, -2}, (sim_vec3){20.84f, 15, -65.96f}));
    cr_assert(are_joined(&level, (sim_vec3){6, 10, -2}, (sim_vec3){40, 10, -1}));
}

static sim_ledger saved(sim_navmesh mesh) {
    sim_ledger ledger = {.pool = lasting_pool()};
    sim_navmesh_walk(&mesh, &ledger);
    cr_assert_not(ledger.failed);
    return ledger;
}

static void assert_same_bytes(sim_navmesh one, sim_navmesh other) {
    sim_ledger first = saved(one), second = saved(other);
    cr_assert(first.size == second.size && memcmp(first.written, second.written, first.size) == 0);
}

static sim_navmesh reloaded(sim_navmesh mesh) {
    sim_ledger ledger = saved(mesh);
    ledger = (sim_ledger){.pool = lasting_pool(), .unread = ledger.written, .size = ledger.size};
    sim_navmesh loaded;
    sim_navmesh_walk(&loaded, &ledger);
    cr_assert(!ledger.failed && ledger.size == 0);
    return loaded;
}

Test(carve, gives_the_bytes_of_a_fresh_bake_after_any_history_on_any_threads) {
    sim_random random = {8};
    sim_scene scene = *random_scene(&random, 1);
    sim_solid *solids = SIM_ALLOC(lasting_pool(), sim_solid, scene.solid_count);
    uint32_t *open = SIM_ALLOC(lasting_pool(), uint32_t, scene.solid_count);
    for (uint32_t i = 0; i < scene.solid_count; i++) {
        solids[i] = scene.solids[i];
        solids[i].door = i + 1;
    }
    scene.solids = solids;
    scene.door_open = open;
    baked level = bake_of(&scene, body_of(0.5f), 0);
    uint32_t fewest = UINT32_MAX;
    for (uint32_t turn = 0; turn < 2 + (uint32_t)scene_count(); turn++) {
        uint32_t door = sim_random_below(&random, scene.solid_count), tiles;
        open[door] = !open[door];
        sim_bounds changed = sim_solid_bounds(&solids[door]);
        sim_navmesh before = reloaded(level.mesh);
        sim_crew crew = {.threads = &(sim_threads){.count = 1 + turn % 3}};
        cr_assert_eq(sim_navmesh_carve(&level.mesh, lasting_pool(), &before, &level.recipe,
                                       &changed, 1, &crew, &tiles, NULL),
                     SIM_OK);
        assert_same_bytes(level.mesh, bake_of(&scene, body_of(0.5f), 0).mesh);
        fewest = sim_min_u32(fewest, tiles);
    }
    cr_assert_eq(fewest, 1);
}

Test(carve, refuses_a_mesh_of_another_map_and_one_that_was_not_baked) {
    baked small = bake_of(scene_on(NULL, 0, "'terrain': {'size': 20}"), body_of(0.4f), 0);
    baked large = bake_of(scene_on(NULL, 0, "'terrain': {'size': 90}"), body_of(0.4f), 0);
    sim_crew crew = {.threads = &(sim_threads){.count = 1}};
    sim_navmesh mesh;
    sim_error err;
    uint32_t tiles;
    cr_assert_eq(sim_navmesh_carve(&mesh, lasting_pool(), &small.mesh, &large.recipe, NULL, 0,
                                   &crew, &tiles, &err),
                 SIM_ERR_INVALID);
    cr_assert_not_null(strstr(err.message, "another map"));
    small.mesh.tiling = NULL;
    cr_assert_eq(sim_navmesh_carve(&mesh, lasting_pool(), &small.mesh, &small.recipe, NULL, 0,
                                   &crew, &tiles, &err),
                 SIM_ERR_INVALID);
    cr_assert_not_null(strstr(err.message, "only a baked"));
}

static void *allocate_some(size_t bytes, void *user) {
    int *left = user;
    return --*left == -1 ? NULL : malloc(bytes);
}

static void release_any(void *memory, void *user) {
    (void)user;
    free(memory);
}

Test(bake, reports_whichever_allocation_fails) {
    const char *keys =
        "'terrain': {'size': 40}, 'props': [{'at': [32, 9], 'size': [1, 0.3, 1], 'yaw': 9}]";
    sim_mesh_recipe recipe = {scene_on(NULL, 0, keys), body_of(0.8f), 0, 0};
    sim_crew crew = {.threads = &(sim_threads){.count = 1}};
    for (int spared = 0, left = -1; left < 0; spared++) {
        left = spared;
        sim_pool pool = {.allocator = {allocate_some, release_any, &left}};
        sim_navmesh mesh;
        sim_status status = sim_navmesh_bake(&mesh, &pool, &recipe, &crew, NULL);
        cr_assert_eq(status, left < 0 ? SIM_ERR_MEMORY : SIM_OK, "allocation %d", spared);
        sim_pool_release(&pool);
    }
}
