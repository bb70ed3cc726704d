#include "nav/leaps/leaps.h"
#include "../../support/cases.h"
#include "../../support/files.h"
#include "../../support/worlds.h"
#include "base/random.h"
#include "nav/mesh/polygon.h"
#include "physics/leap.h"
#include "world/world.h"

#include <criterion/criterion.h>
#include <string.h>

static const float COARSE = 0.25f; /* m, a cell that is quick to bake */
static const int RATES[] = {30, 60};
static const sim_profile JUMPER = {
    .radius = 0.4f, .height = 1.8f, .step = 0.3f, .gradient = 1, .jump = 1, .speed = 4};
static const sim_profile DROPPER = {
    .radius = 0.4f, .height = 1.8f, .step = 0.3f, .gradient = 1, .drop = 3, .speed = 2};
static const sim_profile FLEA = {
    .radius = 0.2f, .height = 0.5f, .step = 0.1f, .gradient = 1, .drop = 4, .jump = 3, .speed = 3};

static const sim_threads ONE_THREAD = {.count = 1};
static const sim_crew ALONE = {.threads = &ONE_THREAD};
static sim_pool pool;

static void release(void) {
    sim_pool_release(&pool);
}
TestSuite(leaps, .fini = release);

/* A wide spacing saves baking waymarkers. */
static sim_mesh_recipe recipe_of(const char *keys, sim_profile body, int rate) {
    const sim_level *level = level_of(formatted("%s, 'navigation': {'spacing': 64}", keys));
    return (sim_mesh_recipe){.scene = &level->scene, .profile = body, .seconds = 1 / (float)rate};
}

static sim_navmesh mesh_of(const sim_mesh_recipe *recipe) {
    sim_navmesh mesh;
    cr_assert_eq(sim_navmesh_bake(&mesh, &pool, recipe, &ALONE, NULL), SIM_OK);
    cr_assert_eq(sim_navmesh_index(&mesh, &pool, &recipe->scene->terrain, NULL), SIM_OK);
    cr_assert_eq(sim_navmesh_find_leaps(&mesh, &pool, recipe, NULL, NULL, 0, &ALONE, NULL), SIM_OK);
    return mesh;
}

/* How many leaps lead over the line z = 10, in each direction. */
typedef struct tally {
    uint32_t there, back;
} tally;

static tally tally_of(const char *keys, sim_profile body, int rate) {
    sim_mesh_recipe recipe = recipe_of(keys, body, rate);
    sim_navmesh mesh = mesh_of(&recipe);
    tally found = {0, 0};
    for (uint32_t i = 0; i < mesh.leap_count; i++) {
        found.there += mesh.leaps[i].from.z < mesh.leaps[i].to.z;
        found.back += mesh.leaps[i].from.z > mesh.leaps[i].to.z;
    }
    return found;
}

/* In the void, a platform with its top at 5 m that ends at z = 10, and another beyond a gap. */
static const char *platforms(double width, double gap, double rise, const char *more) {
    return formatted("'terrain': null, 'props': [{'at': [%g, 0, 7], 'size': [%g, 5, 6]}, "
                     "{'at': [%g, 0, %g], 'size': [%g, %g, 6]}%s]",
                     width / 2 + 0.5, width, width / 2 + 0.5, 13 + gap, width, 5 + rise, more);
}

static void expect_ways(const char *keys, sim_profile body, bool there, bool back) {
    for (size_t i = 0; i < SIM_COUNT(RATES); i++) {
        tally found = tally_of(keys, body, RATES[i]);
        cr_expect((found.there > 0) == there && (found.back > 0) == back,
                  "%u there and %u back at %d Hz in %s", found.there, found.back, RATES[i], keys);
    }
}

Test(leaps, cross_a_gap_within_range_and_no_wider) {
    expect_ways(platforms(3, 3.6, 0, ""), JUMPER, true, true);
    expect_ways(platforms(3, 4.2, 0, ""), JUMPER, false, false);
}

Test(leaps, climb_a_ledge_within_the_jump_and_no_higher) {
    expect_ways(platforms(3, 0, 0.5, ""), JUMPER, true, true);
    expect_ways(platforms(3, 0, 0.99, ""), JUMPER, true, true);
    expect_ways(platforms(3, 0, 1.01, ""), JUMPER, false, false);
}

Test(leaps, drop_one_way_within_the_drop_and_no_deeper) {
    expect_ways(platforms(3, 0, -0.5, ""), DROPPER, true, false);
    expect_ways(platforms(3, 0, -2.99, ""), DROPPER, true, false);
    expect_ways(platforms(3, 0, -3.01, ""), DROPPER, false, false);
}

Test(leaps, cross_the_sea) {
    expect_ways("'terrain': {'size': 20, 'sea_level': 1}, 'props': [{'at': [10, 7], 'size': [3, 2, "
                "6]}, {'at': [10, 16], 'size': [3, 2, 6]}]",
                JUMPER, true, true);
}

Test(leaps, pass_through_a_window_but_no_wall) {
    expect_ways(platforms(3, 2, 0, ", {'at': [2, 0, 11], 'size': [9, 9, 0.1]}"), JUMPER, false,
                false);
    expect_ways(platforms(3, 2, 0,
                          ", {'at': [2, 0, 11], 'size': [9, 5.2, 0.1]}, "
                          "{'at': [2, 8, 11], 'size': [9, 1, 0.1]}"),
                JUMPER, true, true);
}

Test(leaps, lead_down_from_a_deck_and_up_to_it_from_open_ground) {
    sim_mesh_recipe recipe = recipe_of(
        "'terrain': {'size': 40}, 'props': [{'at': [18, 2, 18], 'size': [2, 0.2, 2]}]", FLEA, 30);
    sim_navmesh mesh = mesh_of(&recipe);
    cr_assert_eq(mesh.leap_count, 2);
    cr_assert_float_eq(mesh.leaps[0].from.y + mesh.leaps[1].from.y, 2.2, 1e-3);
}

Test(leaps, are_spaced_along_a_long_gap) {
    tally found = tally_of(platforms(39, 2, 0, ""), JUMPER, 30);
    cr_assert(found.there >= 8 && found.there <= 10 && found.back == found.there, "%u and %u",
              found.there, found.back);
}

Test(leaps, are_left_out_where_a_short_walk_does_as_well) {
    const char *bridge = ", {'at': [2, 0, 11], 'size': [1.5, 5, 3]}";
    expect_ways(platforms(7, 2, 0, bridge), JUMPER, false, false);
    expect_ways(platforms(20, 2, 0, bridge), JUMPER, true, true);
}

Test(leaps, are_not_sought_for_a_body_with_no_speed) {
    sim_profile still = JUMPER;
    still.speed = 0;
    expect_ways(platforms(3, 1, 0, ""), still, false, false);
}

/* Blocks and drums of many heights, seldom tilted, over the void or over the ground. */
static const char *random_platforms(uint64_t seed, int across, const char *more) {
    sim_random random = sim_random_stream(seed, 0, 0);
    const char *props = "";
    for (int i = 0; i < 3 * across; i++) {
        float size = sim_random_range(&random, 1.5f, 5),
              height = sim_random_range(&random, 0.5f, 3);
        float yaw = sim_random_range(&random, 0, 90), pitch = sim_random_range(&random, -8, 8);
        props = formatted("%s%s{'shape': '%s', 'at': [%d, 0, %d], 'size': [%.2f, %.2f, %.2f], "
                          "'yaw': %.0f, 'pitch': %.0f}",
                          props, i ? "," : "", i % 4 ? "box" : "cylinder", 5 + i / 3 * 5,
                          5 + i % 3 * 5, (double)size, (double)height, (double)size, (double)yaw,
                          i == 5 && seed % 4 == 3 ? (double)pitch : 0);
    }
    const char *ground = seed % 2 ? "null" : formatted("{'size': [%d, 20]}", 5 * across + 5);
    return formatted("'terrain': %s, 'props': [%s%s]", ground, props, more);
}

static void assert_flown(const sim_mesh_recipe *recipe, const sim_leap *leap) {
    const sim_profile *body = &recipe->profile;
    sim_vec3 at = leap->from;
    sim_footing footing = {0};
    sim_leap_begin(body, recipe->seconds, at, leap->to, &footing);
    while (footing.support == SIM_LEAPING) {
        sim_intent intent = {sim_leap_move(at, &footing),
                             0,
                             false,
                             body->speed * recipe->seconds,
                             recipe->seconds,
                             FLT_MAX,
                             FLT_MAX};
        sim_vec3 last = at;
        sim_gait_advance(recipe->scene, body, &intent, &at, &footing);
        cr_assert_leq(sqrtf(sim_xz_distance2(last, at)), intent.stride + 0.005f);
        cr_assert_leq(sim_mover_depth(recipe->scene, body, at), 0.05f);
    }
    cr_assert(footing.support == SIM_STANDING && sim_vec3_distance(at, leap->to) < 0.01f);
}

static void assert_on(const sim_navmesh *mesh, uint32_t polygon, sim_vec3 at, float leeway) {
    sim_vec3 spot = sim_polygon_nearest(mesh, polygon, sim_xz_of(at)).at;
    cr_assert(sim_xz_distance2(spot, at) < 1e-6f && fabsf(spot.y - at.y) <= leeway);
}

Test(leaps, on_random_platforms_are_all_flown_from_the_mesh_to_the_mesh) {
    const sim_profile bodies[] = {JUMPER, DROPPER, FLEA};
    uint32_t flown[3] = {0};
    for (int seed = 0; seed < 5 + test_cases() / 1000; seed++) {
        sim_mesh_recipe recipe = recipe_of(random_platforms((uint64_t)seed, 3, ""),
                                           bodies[seed % 3], RATES[seed / 2 % 2]);
        recipe.cell = COARSE;
        sim_navmesh mesh = mesh_of(&recipe);
        flown[seed % 3] += mesh.leap_count;
        for (const sim_leap *leap = mesh.leaps; leap < mesh.leaps + mesh.leap_count; leap++) {
            cr_assert(leap == mesh.leaps || leap[-1].from_polygon <= leap->from_polygon);
            assert_on(&mesh, leap->from_polygon, leap->from, recipe.profile.height / 3);
            assert_on(&mesh, leap->to_polygon, leap->to, recipe.profile.height / 3);
            assert_flown(&recipe, leap);
        }
    }
    cr_assert(flown[0] > 0 && flown[1] > 0 && flown[2] > 0);
}

static bool same_leaps(const sim_navmesh *a, const sim_navmesh *b) {
    return a->leap_count == b->leap_count &&
           !memcmp(a->leaps, b->leaps, a->leap_count * sizeof *a->leaps);
}

static sim_navmesh updated(const sim_navmesh *before, const sim_mesh_recipe *recipe,
                           sim_bounds changed) {
    sim_navmesh mesh;
    uint32_t tiles;
    cr_assert_eq(sim_navmesh_carve(&mesh, &pool, before, recipe, &changed, 1, &ALONE, &tiles, NULL),
                 SIM_OK);
    cr_assert_eq(sim_navmesh_index(&mesh, &pool, &recipe->scene->terrain, NULL), SIM_OK);
    cr_assert_eq(sim_navmesh_find_leaps(&mesh, &pool, recipe, before, &changed, 1, &ALONE, NULL),
                 SIM_OK);
    return mesh;
}

Test(leaps, after_a_change_are_what_a_fresh_search_finds) {
    int altered = 0;
    for (int seed = 0; seed < 1 + test_cases() / 1000; seed++) {
        float x = 7.5f + (float)(seed * 7 % 11) * 5;
        const char *wall = formatted(", {'at': [%g, 0, 10], 'size': [0.2, 3, 8]}", (double)x);
        sim_bounds changed = {{x - 0.1f, 0, 6}, {x + 0.1f, 3, 14}};
        sim_mesh_recipe open = recipe_of(random_platforms((uint64_t)seed, 12, ""), JUMPER, 30);
        sim_mesh_recipe shut = recipe_of(random_platforms((uint64_t)seed, 12, wall), JUMPER, 30);
        open.cell = shut.cell = COARSE;
        sim_navmesh without = mesh_of(&open), with = mesh_of(&shut);
        sim_navmesh added = updated(&without, &shut, changed),
                    gone = updated(&with, &open, changed);
        cr_assert(same_leaps(&added, &with) && same_leaps(&gone, &without), "seed %d", seed);
        altered += !same_leaps(&with, &without);
    }
    cr_assert_gt(altered, 0);
}

Test(leaps, go_when_something_hangs_in_a_gap_and_leaves_the_mesh_alone) {
    sim_mesh_recipe open = recipe_of(platforms(3, 3, 0, ""), JUMPER, 30);
    sim_mesh_recipe shut =
        recipe_of(platforms(3, 3, 0, ", {'at': [2, 0, 11.5], 'size': [3, 9, 0.1]}"), JUMPER, 30);
    sim_navmesh before = mesh_of(&open), after = before;
    sim_bounds changed = {{0.5f, 0, 11.45f}, {3.5f, 9, 11.55f}};
    cr_assert_eq(sim_navmesh_find_leaps(&after, &pool, &shut, &before, &changed, 1, &ALONE, NULL),
                 SIM_OK);
    cr_assert(before.leap_count > 0 && after.leap_count == 0);
}

Test(leaps, are_the_same_on_any_number_of_threads) {
    sim_mesh_recipe recipe = recipe_of(random_platforms(1, 12, ""), JUMPER, 30);
    sim_navmesh alone = mesh_of(&recipe), together = alone;
    sim_threads threads = {.count = 3};
    sim_crew crew = {.threads = &threads};
    cr_assert_eq(sim_navmesh_find_leaps(&together, &pool, &recipe, NULL, NULL, 0, &crew, NULL),
                 SIM_OK);
    cr_assert(alone.leap_count > 20 && same_leaps(&alone, &together));
}
