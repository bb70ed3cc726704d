#include "physics/mover.h"
#include "../support/files.h"
#include "../support/worlds.h"
#include "base/random.h"
#include "physics/strolls.h"
#include "world/level.h"

#include <criterion/criterion.h>
#include <string.h>

static const sim_profile BODY = {.radius = 0.4f, .height = 1.8f, .step = 0.4f, .gradient = 1};

static sim_vec3 walk(const sim_level *level, sim_vec3 from, sim_xz by, int ticks) {
    sim_stance stance = {.at = from};
    while (ticks-- > 0) stance = sim_mover_walk(&level->scene, &BODY, stance, by);
    return stance.at;
}

/* 20 m a side: level up to x = 10, then rising by `gradient`. */
static sim_level *ramp(float gradient, const char *keys) {
    const float heights[] = {1, 1, 1 + 10 * gradient, 1, 1, 1 + 10 * gradient};
    return level_on(heights, 3, 2, formatted("'terrain': {'size': [20, 20]}%s", keys));
}

Test(mover, a_cliff_is_not_climbed_at_any_angle) {
    const sim_level *cliff = ramp(1.1f, ""), *slope = ramp(0.9f, "");
    for (int degrees = 2; degrees <= 90; degrees += 4) {
        sim_xz by = sim_xz_scale(sim_xz_from_yaw(sim_radians(degrees)), 0.1f);
        cr_assert_leq(walk(cliff, (sim_vec3){9.9f, 1, 1}, by, 90).y, 1.001f, "%d degrees", degrees);
        cr_assert_gt(walk(slope, (sim_vec3){9.9f, 1, 1}, by, 90).y, 1.1f, "%d degrees", degrees);
    }
}

Test(mover, speed_is_measured_along_the_slope) {
    sim_world *world = world_in(ramp(0.75f, ", 'players': [{'at': [11, 5], 'yaw': 90, 'script': "
                                            "[{'tick': 0, 'move': [0, 1]}]}]"),
                                1);
    sim_vec3 start = entity_of(world, 1).position;
    run_ticks(world, 30);
    cr_assert_float_eq(sim_vec3_distance(start, entity_of(world, 1).position), 4, 0.01);
}

Test(mover, feet_stand_on_the_same_diagonal_as_probes_and_rays) {
    const float saddle[] = {1, -1, -1, 1};
    sim_level *level = level_on(saddle, 2, 2,
                                "'terrain': {'size': [8, 8]}, 'players': [{'at': [4, 3], "
                                "'script': [{'tick': 0, 'move': [0, 0.75]}]}]");
    sim_world *world = world_in(level, 1);
    while (entity_of(world, 1).position.z < 4) run_ticks(world, 1);
    sim_vec3 feet = entity_of(world, 1).position;
    sim_probe probe = {.size = sizeof probe};
    sim_hit hit = {.size = sizeof hit};
    cr_assert_eq(sim_level_probe(level, feet, true, &probe, NULL), SIM_OK);
    cr_assert(cast_in(level, sim_vec3_raise(feet, 5), sim_vec3_raise(feet, -5), &hit));
    cr_assert_float_eq(feet.y, 1 - (feet.z - 4) / 4, 0.001); /* a bilinear patch would give 0 */
    cr_assert_float_eq(feet.y, probe.height, 0.001);
    cr_assert_float_eq(hit.distance, 5, 0.001);
}

Test(mover, climbs_a_step_under_its_limit_and_none_over) {
    for (int over = 0; over < 2; over++) {
        const sim_level *level = level_of(formatted(
            "'terrain': {'size': 40}, 'props': [{'shape': 'box', 'at': [20, 20], 'size': [10, %s, "
            "30]}]",
            over ? "0.41" : "0.39"));
        for (int pace = 1; pace < 40; pace += 9) {
            sim_vec3 end = walk(level, (sim_vec3){14, 0, 18}, (sim_xz){0.01f * (float)pace, 0.002f},
                                300 / pace);
            cr_assert_float_eq(end.y, over ? 0 : 0.39, 1e-4);
        }
    }
}

Test(mover, slides_along_a_thin_wall_and_never_passes_it) {
    const sim_level *level = level_of("'terrain': {'size': 60}, 'props': [{'shape': 'box', 'at': "
                                      "[20, 30], 'size': [0.02, 3, 60]}]");
    sim_vec3 end = walk(level, (sim_vec3){19, 0, 5}, (sim_xz){3, 3}, 10);
    cr_assert_float_eq(end.x, 19.59, 0.01);
    cr_assert_float_eq(end.z, 35, 0.1);
}

static sim_level *river(const char *bridge) {
    const float heights[] = {4, 4, -1, 1, 1, 4, 4, 4, 4, -1, 1, 1, 4, 4};
    return level_on(
        heights, 7, 2,
        formatted("'terrain': {'size': [60, 40], 'sea_level': 0}, 'bridges': [%s]", bridge));
}

Test(mover, keeps_out_of_the_sea) {
    sim_vec3 end = walk(river(""), (sim_vec3){5, 4, 20}, (sim_xz){0.1f, 0}, 400);
    cr_assert(end.y > 0 && end.y < 0.06f && end.x < 18);
}

Test(mover, walks_on_a_bridge_and_under_it_where_there_is_headroom) {
    const sim_level *level = river("{'from': [9, 4, 20], 'to': [51, 4, 20], 'width': 3}");
    sim_vec3 on = walk(level, (sim_vec3){5, 4, 20}, (sim_xz){0.1f, 0}, 300);
    cr_assert(fabsf(on.x - 35) < 0.01f && fabsf(on.y - 4) < 1e-4f);
    cr_assert_lt(walk(level, on, (sim_xz){0, 0.1f}, 100).z, 21.51f, "it stops at the edge");
    cr_assert_gt(walk(level, on, (sim_xz){0.1f, 0}, 200).x, 54.9f);

    sim_vec3 under = walk(level, (sim_vec3){35, 1, 10}, (sim_xz){0, 0.1f}, 200);
    cr_assert(under.z > 29.9f && under.y == 1);
    cr_assert_lt(walk(level, (sim_vec3){46, 2.8f, 10}, (sim_xz){0, 0.1f}, 200).z, 18.2f);
}

Test(mover, a_body_placed_in_the_air_falls_as_gravity_says) {
    sim_world *world = world_of("'terrain': {'size': 20}, 'players': [{'at': [5, 10, 5]}]");
    run_ticks(world, 30);
    cr_assert_float_eq(entity_of(world, 1).position.y, 10 - 9.81 / 2, 0.001);
    run_ticks(world, 30);
    cr_assert_eq(entity_of(world, 1).position.y, 0);
}

static bool takes_tiny_steps(const sim_scene *scene, sim_vec3 from, sim_xz by) {
    sim_stance stance = {.at = from};
    for (int i = 1; i <= 2000; i++) {
        sim_xz to = sim_xz_advance(sim_xz_of(from), by, (float)i / 2000);
        if (!sim_mover_stand(scene, &BODY, (sim_vec3){to.x, stance.at.y, to.z}, &stance))
            return false;
    }
    return true;
}

Test(mover, a_surveyed_line_agrees_with_walking_it_in_tiny_steps) {
    const sim_scene *scene = &shipped_level("island.json", NULL)->scene;
    sim_random random = {11};
    int open = 0, closed = 0, wrongly_open = 0, wrongly_closed = 0;
    while (open + closed < 1500) {
        sim_xz at, by;
        at.x = sim_random_range(&random, 20, 490);
        at.z = sim_random_range(&random, 20, 490);
        by.x = sim_random_range(&random, -12, 12);
        by.z = sim_random_range(&random, -12, 12);
        sim_xz end = sim_xz_advance(at, by, 1);
        sim_vec3 to = {end.x, sim_terrain_surface(&scene->terrain, end).height, end.z};
        sim_stance start;
        if (!sim_mover_stand(
                scene, &BODY,
                (sim_vec3){at.x, sim_terrain_surface(&scene->terrain, at).height, at.z}, &start))
            continue;
        bool fast = sim_mover_reaches(scene, &BODY, start.at, to, 0);
        bool slow = takes_tiny_steps(scene, start.at, by);
        open += fast;
        closed += !fast;
        wrongly_open += fast && !slow;
        wrongly_closed += slow && !fast;
    }
    cr_assert(open > 500 && closed > 100);
    /* Either may step over a sliver, of a triangle or of a wall's reach, that the other meets. */
    cr_assert_leq(wrongly_open + wrongly_closed, 5, "%d open, %d closed", wrongly_open,
                  wrongly_closed);
}

static bool is_same_stance(sim_stance a, sim_stance b) {
    uint32_t a_bits[5], b_bits[5];
    memcpy(a_bits, &a, sizeof a_bits);
    memcpy(b_bits, &b, sizeof b_bits);
    return memcmp(a_bits, b_bits, sizeof a_bits) == 0;
}

/* The patches are handed round, since any patch of the scene must do for any body. */
Test(mover, a_walk_on_a_patch_is_the_same_to_the_bit) {
    enum { BODIES = 200, TICKS = 300 };
    const sim_scene *scene = &shipped_level("island.json", NULL)->scene;
    sim_random random = {12};
    static sim_patch patches[BODIES];
    sim_stance stances[BODIES];
    sim_xz moves[BODIES], places[BODIES];
    uint32_t indices[BODIES], bent = 0, straight = 0;
    for (uint32_t i = 0; i < BODIES;) {
        sim_vec3 at = scene->solids[sim_random_below(&random, scene->solid_count)].centre;
        at.x += sim_random_range(&random, -4, 4);
        at.z += sim_random_range(&random, -4, 4);
        at.y = sim_terrain_surface(&scene->terrain, sim_xz_of(at)).height;
        i += sim_mover_stand(scene, &BODY, at, &stances[i]);
    }
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = 0; i < BODIES; i++) {
            if (tick % 20 == 0) {
                sim_xz way = sim_xz_from_yaw(sim_random_range(&random, 0, 6.3f));
                moves[i] = sim_xz_scale(way, sim_random_range(&random, 0, 0.45f));
            }
            indices[i] = (i + tick / 50) % BODIES;
            places[i] = sim_xz_advance(sim_xz_of(stances[i].at), moves[i], 1);
        }
        if (tick % 3 == 0) sim_patches_renew(scene, patches, indices, places, BODIES);
        for (uint32_t i = 0; i < BODIES; i++) {
            sim_stance slow = sim_mover_walk(scene, &BODY, stances[i], moves[i]);
            sim_patch_walk(scene, &BODY, &patches[indices[i]], &stances[i], moves[i]);
            if (!is_same_stance(slow, stances[i])) cr_assert_fail("body %u at tick %u", i, tick);
            bool arrived =
                sim_xz_length(sim_xz_advance(sim_xz_of(slow.at), places[i], -1)) < 0.001f;
            straight += arrived;
            bent += !arrived;
        }
    }
    cr_assert(straight > 10000 && bent > 1000, "%u straight, %u bent", straight, bent);
}

Test(mover, strolls_in_lanes_are_the_same_to_the_bit_on_every_instruction_set) {
    enum { BODIES = SIM_MOST_STROLLS - 3, TICKS = 200 };
    const sim_scene *scene = &shipped_level("island.json", NULL)->scene;
    const sim_profile bodies[] = {BODY, {.radius = 0.2f, .height = 1, .gradient = 0.3f}};
    sim_random random = {13};
    static sim_patch patches[BODIES];
    static sim_strolls strolls;
    sim_stance stances[BODIES];
    sim_xz moves[BODIES];
    for (uint32_t i = 0; i < BODIES;) {
        sim_vec3 at = scene->solids[sim_random_below(&random, scene->solid_count)].centre;
        at.x += sim_random_range(&random, -9, 9);
        at.z += sim_random_range(&random, -9, 9);
        at.y = sim_terrain_surface(&scene->terrain, sim_xz_of(at)).height;
        i += sim_mover_stand(scene, &bodies[i % 2], at, &stances[i]);
    }
    uint32_t in_lanes = 0, rest[SIM_MOST_STROLLS + SIM_MAX_LANES];
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        sim_simd simd = (sim_simd)(tick % SIM_SIMD_COUNT);
        if (!sim_simd_available(simd)) simd = sim_simd_best();
        strolls.count = 0;
        for (uint32_t i = 0; i < BODIES; i++) {
            if (tick % 40 == 0)
                moves[i] = sim_xz_scale(sim_xz_from_yaw(sim_random_range(&random, 0, 6.3f)),
                                        sim_random_range(&random, 0, 0.15f));
            sim_strolls_add(&strolls, &bodies[i % 2], (i + tick / 70) % BODIES, &stances[i].at,
                            &stances[i].gradient, &moves[i]);
        }
        sim_strolls trial = strolls;
        in_lanes += BODIES - SIM_KERNEL_FOR(simd, sim_stroll)(&trial, scene, patches, rest);
        sim_strolls_walk(&strolls, scene, patches, simd);
        for (uint32_t i = 0; i < BODIES; i++) {
            stances[i] = sim_mover_walk(scene, &bodies[i % 2], stances[i], moves[i]);
            if (!is_same_stance(stances[i], sim_strolls_stance(&strolls, i)))
                cr_assert_fail("body %u at tick %u", i, tick);
        }
    }
    cr_assert(in_lanes > BODIES * TICKS / 3 && in_lanes < BODIES * TICKS * 0.95, "%u", in_lanes);
}
