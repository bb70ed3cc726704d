/* Species with `steering`, against closed forms. */
#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <math.h>
#include <string.h>

static const int RATES[] = {30, 60, 240};
#define EYES "'senses': {'sight': {'range': 100, 'cone': 360}}"

static float length_of(sim_vec3 a) {
    return sqrtf(a.x * a.x + a.y * a.y + a.z * a.z);
}

static float apart(sim_vec3 a, sim_vec3 b) {
    return length_of((sim_vec3){a.x - b.x, a.y - b.y, a.z - b.z});
}

static sim_id id_of(const sim_world *world, const char *species) {
    size_t count;
    const sim_id *ids = sim_world_ids(world, &count);
    for (size_t i = 0; i < count; i++)
        if (!strcmp(entity_of(world, ids[i]).species, species)) return ids[i];
    cr_assert_fail("no %s", species);
    return 0;
}

static sim_entity step(sim_world *world, sim_id id) {
    run_ticks(world, 1);
    return entity_of(world, id);
}

/* One `it` on 64 m of flat land. Its brain `go` stays at its goal, which a walker's does not. */
static sim_world *field(int rate, const char *species, const char *creature, const char *more) {
    return world_of(formatted(
        "'tick_rate': %d, 'detail': 'full', 'species': {'it': {%s}}, 'brains': {"
        "'go': {'states': {'a': {'do': {'action': 'go_to_goal', 'within': 0.05}}}},"
        "'chase': {'states': {'a': {'do': {'action': 'go_to', 'what': 'player', 'within': 1}}}},"
        "'cut': {'states': {'a': {'do': {'action': 'pursue', 'what': 'player', 'within': 1}}}},"
        "'moods': {'initial': 'calm', 'states': {'wild': {'do': 'idle'}, 'calm': {'do': 'idle',"
        "'transitions': [{'when': {'is': 'after', 'seconds': 2}, 'to': 'wild'}]}}}},"
        "'creatures': [{'species': 'it', %s}], %s %s",
        rate, species, creature, more, strstr(more, "'terrain'") ? "" : "'terrain': {'size': 64}"));
}

Test(helm, it_brakes_over_v_squared_by_two_a_and_never_overshoots_at_any_tick_rate) {
    for (size_t i = 0; i < 3; i++)
        for (int a = 3; a <= 12; a *= 2) {
            sim_world *world =
                field(RATES[i],
                      formatted("'speed': 6, 'brain': 'go', 'steering': {'acceleration': %d}", a),
                      "'at': [4, 2], 'goal': [4, 20]", "");
            float last_at_speed = 0;
            sim_entity it = {0};
            for (int tick = 0; tick < 6 * RATES[i]; tick++) {
                it = step(world, 1);
                if (it.velocity.z > 5.999f) last_at_speed = it.position.z;
                cr_assert(it.position.z <= 20 && it.velocity.z >= 0);
            }
            cr_assert(it.position.z >= 19.95f && it.velocity.z == 0);
            float expected = 6.0f * 6 / (2 * (float)a);
            cr_assert_float_eq(it.position.z - last_at_speed, expected,
                               0.015f * expected + 6.0f / (float)RATES[i], "%d Hz, %d: %g",
                               RATES[i], a, (double)(it.position.z - last_at_speed));
            release_worlds();
        }
}

Test(helm, it_gathers_speed_far_from_the_origin_where_positions_are_coarse) {
    sim_world *world =
        field(240, "'speed': 6, 'brain': 'go', 'steering': {'acceleration': 1}",
              "'at': [4000, 0, 4000], 'goal': [4000, 0, 4030]",
              "'terrain': null, 'props': [{'at': [4000, -1, 4015], 'size': [4, 1, 40]}]");
    run_ticks(world, 3 * 240);
    cr_assert_float_eq(entity_of(world, 1).position.z, 4000 + 0.5 * 3 * 3, 0.15);
}

Test(helm, no_blend_exceeds_its_acceleration_its_turn_rate_or_its_speed) {
    for (int flies = 0; flies < 2; flies++) {
        sim_world *world = field(
            30,
            formatted("'flies': %s, 'speed': 4, 'turn_rate': 90, " EYES ", 'steering': {"
                      "'acceleration': 5, 'wander': {'weight': 1, 'rate': 400}, 'pursue': 0.7,"
                      "'flee': {'weight': 3, 'range': 10}}",
                      flies ? "true" : "false"),
            "'at': [20, 20]", "'players': [{'at': [32, 32]}],");
        sim_id id = id_of(world, "it");
        sim_entity before = entity_of(world, id);
        float hardest = 0, sharpest = 0;
        for (int tick = 0; tick < 900; tick++) {
            sim_entity it = step(world, id);
            hardest = fmaxf(hardest, 30 * apart(it.velocity, before.velocity));
            sharpest = fmaxf(sharpest, 30 * fabsf(remainderf(it.yaw - before.yaw, 6.2831853f)));
            cr_assert_leq(length_of(it.velocity), 4.001f);
            before = it;
        }
        cr_assert_float_eq(hardest, 5, 0.02, "%g", (double)hardest);
        cr_assert_float_eq(sharpest, 1.5708, 0.001, "%g", (double)sharpest);
    }
}

Test(helm, it_cancels_its_drift_before_it_gathers_speed) {
    /* At 4 m/s along z it is sent along x: 4 / 4 = 1 s pass before it gains any way there. */
    sim_world *world = field(
        60,
        "'flies': true, 'speed': 4, 'turn_rate': 0, 'brain': 'go', 'steering': {'acceleration': 4}",
        "'at': [2, 0, 2], 'goal': [2, 0, 60]",
        "'terrain': null, 'props': [{'at': [0, -9, 0], 'size': [4, 1, 4]}]");
    run_ticks(world, 120);
    give(world, COMMAND(.kind = SIM_COMMAND_GOAL, .id = 1, .position = {990, 0, 10}));
    while (step(world, 1).velocity.z > 3.99f) cr_assert_lt(sim_world_tick(world), 140);
    run_ticks(world, 54);
    sim_vec3 velocity = entity_of(world, 1).velocity;
    cr_assert_float_eq(velocity.z, 4 - 4 * 55.0 / 60, 0.02);
    cr_assert_float_eq(velocity.x, 0, 0.02);
    run_ticks(world, 35);
    cr_assert_float_eq(entity_of(world, 1).velocity.x, 2, 0.1);
}

static const char CROSSING[] =
    "'players': [{'at': [4, 30], 'yaw': 90, 'script': [{'tick': 0, 'move': [0, 1]}]}],";

static float seconds_to_catch(const char *how) {
    sim_world *world = field(30, formatted("'speed': 5, 'turn_rate': 100000, " EYES ", %s", how),
                             "'at': [4, 10]", CROSSING);
    sim_id id = id_of(world, "it"), player = id_of(world, "player");
    for (int tick = 0; tick < 12 * 30; tick++) {
        sim_vec3 at = step(world, id).position;
        if (apart(at, entity_of(world, player).position) <= 1.5f) break;
    }
    return (float)sim_world_tick(world) / 30;
}

Test(helm, pursuit_cuts_off_a_runner_whom_seeking_must_chase) {
    /* From 20 m abeam at 5 m/s against 4, interception takes 20 / sqrt(25 - 16) s, and the gap
     * closes evenly. A chase takes 20 * 5 / (25 - 16) s, of which the last 1.5 m take 1.5. */
    float intercept = 20.0f / 3 * (1 - 1.5f / 20), chase = 100.0f / 9 - 1.5f;
    cr_assert_float_eq(seconds_to_catch("'steering': {'pursue': {'weight': 1, 'range': 99}}"),
                       intercept, 0.4);
    cr_assert_float_eq(seconds_to_catch("'brain': 'cut'"), intercept, 0.6);
    cr_assert_float_eq(seconds_to_catch("'steering': {'seek': {'weight': 1, 'range': 99}}"), chase,
                       1);
    cr_assert_gt(seconds_to_catch("'brain': 'chase'"), chase - 1);
}

Test(helm, no_behaviour_heeds_a_player_who_has_not_been_sensed) {
    sim_world *world = field(30,
                             "'steering': {'seek': 1, 'flee': 3, 'pursue': 1, 'arrive': 1,"
                             "'flock': {'weight': 1, 'with': 'player', 'range': 30}}",
                             "'at': [8, 25]", CROSSING);
    run_ticks(world, 90);
    cr_assert_eq(apart(entity_of(world, id_of(world, "it")).position, (sim_vec3){8, 0, 25}), 0);
}

Test(helm, it_flees_to_its_range_and_no_farther) {
    sim_world *world = field(30, EYES ", 'steering': {'flee': {'weight': 1, 'range': 12}}",
                             "'at': [23, 24]", "'players': [{'at': [20, 20]}],");
    run_ticks(world, 300);
    cr_assert_lt(apart(entity_of(world, id_of(world, "it")).position, (sim_vec3){27.2f, 0, 29.6f}),
                 0.05f);
}

Test(helm, it_arrives_on_station_with_the_velocity_and_facing_of_a_moving_goal) {
    for (size_t i = 0; i < 3; i++) {
        sim_world *world =
            field(RATES[i],
                  "'speed': 7, 'turn_rate': 180, " EYES ", 'steering': {'acceleration': 6,"
                  "'arrive': {'weight': 1, 'offset': [2, 0, 1]}}",
                  "'at': [20, 45], 'yaw': 200", CROSSING);
        run_ticks(world, 9 * RATES[i]);
        sim_entity it = entity_of(world, id_of(world, "it"));
        sim_entity her = entity_of(world, id_of(world, "player"));
        cr_assert_lt(apart(it.position, (sim_vec3){her.position.x + 1, 0, 32}), 0.02f);
        cr_assert_lt(apart(it.velocity, (sim_vec3){4, 0, 0}), 0.05f);
        cr_assert_float_eq(it.yaw, her.yaw, 1e-3);
    }
}

Test(helm, it_takes_the_facing_of_a_goal_that_stands) {
    sim_world *world =
        field(30, "'turn_rate': 90, " EYES ", 'steering': {'acceleration': 3, 'arrive': 1}",
              "'at': [20, 10]", "'players': [{'at': [22, 20], 'yaw': 90}],");
    run_ticks(world, 180);
    sim_entity it = entity_of(world, id_of(world, "it"));
    cr_assert_lt(apart(it.position, (sim_vec3){20, 0, 20}), 0.01f);
    cr_assert_float_eq(it.yaw, 1.5708, 1e-3);
}

Test(helm, a_behaviour_acts_only_during_its_state) {
    sim_world *world =
        field(30, "'brain': 'moods', 'steering': {'wander': {'weight': 0.5, 'during': 'wild'}}",
              "'at': [32, 32]", "");
    run_ticks(world, 55);
    cr_assert_eq(apart(entity_of(world, 1).position, (sim_vec3){32, 0, 32}), 0);
    run_ticks(world, 30);
    cr_assert_float_eq(length_of(entity_of(world, 1).velocity), 1.5, 0.01);
}

Test(helm, it_follows_a_winding_corridor_without_a_bump_or_a_turn_back) {
    for (size_t i = 0; i < 2; i++) {
        sim_world *world =
            field(RATES[i], "'speed': 6, 'brain': 'go', 'steering': {'acceleration': 6}",
                  "'at': [4, 3], 'goal': [4, 21]",
                  "'terrain': {'size': 24}, 'props': [{'at': [8, 6], 'size': [16, 3, 1]},"
                  "{'at': [16, 12], 'size': [16, 3, 1]}, {'at': [8, 18], 'size': [16, 3, 1]}]");
        sim_entity before = entity_of(world, 1);
        for (int tick = 0; tick < 22 * RATES[i]; tick++) {
            sim_entity it = step(world, 1);
            cr_assert_leq(apart(it.velocity, before.velocity) * (float)RATES[i], 6.1f, "at %d",
                          tick);
            cr_assert_geq(it.velocity.z, -0.5f);
            before = it;
        }
        cr_assert_lt(apart(before.position, (sim_vec3){4, 0, 21}), 0.05f);
    }
}

Test(helm, a_wanderer_roams_a_platform_and_never_leaves_it_though_it_may_drop) {
    sim_world *world =
        field(30, "'speed': 5, 'drop': 5, 'steering': {'acceleration': 4, 'wander': 1}",
              "'at': [16, 3, 16]",
              "'terrain': {'size': 32}, 'props': [{'at': [16, 16], 'size': [12, 3, 12]}]");
    float walked = 0;
    for (int tick = 0; tick < 1800; tick++) {
        sim_entity it = step(world, 1);
        cr_assert_float_eq(it.position.y, 3, 0.01);
        walked += length_of(it.velocity) / 30;
    }
    cr_assert_gt(walked, 100);
}

Test(helm, one_who_flees_down_a_beach_stays_dry) {
    static const float heights[] = {4, -4, 4, -4};
    sim_level *level = level_on(heights, 2, 2,
                                "'terrain': {'size': 40, 'sea_level': 0}, 'players': [{'at': [8, "
                                "20]}], 'species': {'it': {'speed': 8, " EYES
                                ", 'steering': {'acceleration': 3, 'flee': 1}}}, 'creatures': "
                                "[{'species': 'it', 'at': [10, 20.5]}]");
    sim_world *world = world_in(level, 1);
    sim_id id = id_of(world, "it");
    for (int tick = 0; tick < 300; tick++) cr_assert_gt(step(world, id).position.y, 0);
    cr_assert_gt(entity_of(world, id).position.x, 19);
}

typedef struct flock {
    float order;         /* the length of the mean direction: 0 is chaos and 1 all one way */
    float level_order;   /* the same on the map, which leaves out their take-off */
    float spacing;       /* m to the nearest mate, on average */
    float closest;       /* m */
    float lowest, depth; /* m */
    sim_vec3 centre;
} flock;

static flock flock_of(const sim_world *world, const char *species) {
    size_t count, mates = 0;
    const sim_id *ids = sim_world_ids(world, &count);
    sim_entity all[64];
    for (size_t i = 0; i < count; i++)
        mates += !strcmp((all[mates] = entity_of(world, ids[i])).species, species);
    flock it = {.closest = INFINITY, .lowest = INFINITY};
    sim_vec3 way = {0};
    float n = (float)mates, highest = 0;
    for (size_t i = 0; i < mates; i++) {
        sim_vec3 v = all[i].velocity, at = all[i].position;
        float speed = fmaxf(length_of(v), 1e-6f), nearest = INFINITY;
        way = (sim_vec3){way.x + v.x / speed, way.y + v.y / speed, way.z + v.z / speed};
        it.centre =
            (sim_vec3){it.centre.x + at.x / n, it.centre.y + at.y / n, it.centre.z + at.z / n};
        for (size_t j = 0; j < mates; j++)
            if (j != i) nearest = fminf(nearest, apart(at, all[j].position));
        it.spacing += nearest / n;
        it.closest = fminf(it.closest, nearest);
        it.lowest = fminf(it.lowest, at.y);
        highest = fmaxf(highest, at.y);
    }
    it.order = length_of(way) / n;
    it.level_order = hypotf(way.x, way.z) / n;
    it.depth = highest - it.lowest;
    return it;
}

static sim_world *boids(const char *behaviours, const char *more) {
    return field(30,
                 formatted("'flies': true, 'radius': 0.1, 'height': 0.2, 'avoidance': 'none', " EYES
                           ", 'steering': {'acceleration': 10, 'wander': 0.3, %s}",
                           behaviours),
                 "'count': 20, 'area': [60, 60, 68, 68], 'yaw': 90},"
                 "{'species': 'it', 'count': 20, 'area': [60, 60, 68, 68], 'yaw': -90",
                 formatted("%s 'terrain': {'size': 128}", more));
}

Test(helm, boids_fall_into_line_in_three_dimensions_and_keep_their_spacing) {
    sim_world *world = boids("'flock': 1", ""),
              *control = boids("'flock': {'weight': 1, 'alignment': 0}", "");
    run_ticks(world, 1);
    cr_assert_lt(flock_of(world, "it").level_order, 0.3f);
    run_ticks(world, 449);
    run_ticks(control, 450);
    flock it = flock_of(world, "it");
    cr_assert(it.order > 0.9f && it.level_order > 0.85f, "%g", (double)it.order);
    cr_assert_lt(flock_of(control, "it").order, 0.6f);
    cr_assert(it.closest > 0.75f && it.spacing < 2, "%g %g", (double)it.closest,
              (double)it.spacing);
    cr_assert(it.lowest > 0.4f && it.depth > 1.5f, "%g %g", (double)it.lowest, (double)it.depth);
}

Test(helm, a_flock_gathers_round_its_target) {
    sim_world *world =
        boids("'flock': 1, 'seek': {'weight': 1, 'range': 99}", "'players': [{'at': [40, 50]}],");
    run_ticks(world, 450);
    flock it = flock_of(world, "it");
    cr_assert_lt(apart(it.centre, (sim_vec3){40, 1.5f, 50}), 3);
    cr_assert_gt(it.spacing, 0.75f);
}

Test(helm, a_flock_in_a_skewed_room_touches_no_wall_floor_or_roof) {
    sim_world *world =
        world_of("'terrain': {'size': 40}, 'props': [{'at': [20, 3, 20], 'size': [24, 1, 24]},"
                 "{'at': [25, 25], 'size': [16, 3, 1], 'yaw': 45}, {'at': [15, 15], 'size': [16, "
                 "3, 1], 'yaw': 45},"
                 "{'at': [15, 25], 'size': [16, 3, 1], 'yaw': -45}, {'at': [25, 15], 'size': [16, "
                 "3, 1], 'yaw': -45}],"
                 "'creatures': [{'species': 'wasp', 'count': 20, 'area': [17, 17, 23, 23]}]");
    run_ticks(world, 60);
    float flown = 0;
    for (int tick = 0; tick < 600; tick++) {
        run_ticks(world, 1);
        for (sim_id id = 1; id <= 20; id++) {
            sim_entity it = entity_of(world, id);
            sim_vec3 at = it.position;
            float to_wall = (10 - fabsf(at.x - 20) - fabsf(at.z - 20)) / sqrtf(2) - 0.5f - 0.12f;
            cr_assert(to_wall > 0.1f && at.y > 0.1f && at.y + 0.24f < 2.9f, "%g %g",
                      (double)to_wall, (double)at.y);
            flown += length_of(it.velocity) / 30 / 20;
        }
    }
    cr_assert_gt(flown, 25);
}

Test(helm, a_flyer_climbs_a_wall_across_its_route_and_lands_on_its_goal) {
    sim_world *world = field(30, "'flies': true, 'brain': 'go', 'steering': {'acceleration': 6}",
                             "'at': [32, 20], 'goal': [32, 40]",
                             "'props': [{'at': [32, 30], 'size': [60, 5, 1]}],");
    run_ticks(world, 600);
    cr_assert_lt(apart(entity_of(world, 1).position, (sim_vec3){32, 0, 40}), 0.05f);
    cr_assert_eq(total_of(world, "stuck"), 0);
}

Test(helm, a_swarm_is_the_same_on_any_threads_and_across_a_snapshot) {
    sim_level *level =
        level_of("'terrain': {'size': 40}, 'detail': 'full', 'players': [{'at': [20, 20]}],"
                 "'creatures': [{'species': 'wasp', 'count': 1100, 'area': [2, 2, 38, 38]}]");
    sim_world *one = world_in(level, 5), *restored = world_in(level, 6), *many;
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.seed = 5;
    def.threads.count = 3;
    cr_assert_eq(sim_world_create(&def, &many, NULL), SIM_OK);
    for (int tick = 0; tick < 24; tick++) {
        if (tick == 12) {
            size_t size = sim_world_snapshot_size(one);
            void *buffer = malloc(size);
            cr_assert_eq(sim_world_save(one, buffer, size, NULL), SIM_OK);
            cr_assert_eq(sim_world_restore(restored, buffer, size, NULL), SIM_OK);
            free(buffer);
        }
        cr_assert(sim_world_step(one, NULL) == SIM_OK && sim_world_step(many, NULL) == SIM_OK);
        if (tick >= 12) cr_assert_eq(sim_world_step(restored, NULL), SIM_OK);
    }
    cr_assert_eq(sim_world_hash(many), sim_world_hash(one));
    cr_assert_eq(sim_world_hash(restored), sim_world_hash(one));
    sim_world_destroy(many);
}

Test(helm, a_wasp_stings_the_chest_of_a_player_whom_it_senses) {
    sim_world *world = world_of("'terrain': {'size': 40}, 'players': [{'at': [20, 20]}],"
                                "'creatures': [{'species': 'wasp', 'at': [20, 10]}]");
    sim_id wasp = run_until(world, "hit", 300).id;
    cr_assert_float_eq(entity_of(world, wasp).position.y, 1.2, 0.5);
    cr_assert_eq(entity_of(world, id_of(world, "player")).health, 99);
}

Test(helm, a_steered_leaper_stops_at_the_take_off_and_gets_across) {
    sim_world *world = field(30,
                             "'speed': 4, 'jump_height': 1, 'navigation': 'navmesh', 'brain': "
                             "'go', 'steering': {'acceleration': 4, 'wander': 0.3}",
                             "'at': [10, 5, 2], 'goal': [10, 5, 20]",
                             "'terrain': null, 'props': [{'at': [10, 0, 5], 'size': [10, 5, 10]}, "
                             "{'at': [10, 0, 18], 'size': [10, 5, 10]}]");
    run_until(world, "jumped", 300);
    while (apart(step(world, 1).position, (sim_vec3){10, 5, 20}) > 0.05f)
        cr_assert_lt(sim_world_tick(world), 450);
}
