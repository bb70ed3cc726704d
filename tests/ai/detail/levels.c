/* Who is at which level, and what promotes. */
#include "detail.h"
#include "world/world.h"

#include <stdlib.h>

#define FIELD "'terrain': {'size': 120},"
#define SENTRY_AT(place) "{'species': 'sentry', 'at': " place "}"
#define HALF_TURN 3.1415927f

Test(levels, the_default_is_auto_with_a_player_and_full_without) {
#define STRIP "'terrain': {'size': [300, 8]}, 'creatures': [" SENTRY_AT("[290, 4]") "]"
    cr_assert_eq(level_at_id(world_of(STRIP), 1), SIM_LEVEL_FULL);
    cr_assert_eq(level_at_id(world_of("'detail': 'auto'," STRIP), 1), SIM_LEVEL_FAR);
    cr_assert_eq(level_at_id(world_of("'players': [{'at': [2, 4]}]," STRIP), 2), SIM_LEVEL_FAR);
    sim_world *world = world_of("'detail': 'full', 'players': [{'at': [2, 4]}]," STRIP);
    cr_assert_eq(level_at_id(world, 2), SIM_LEVEL_FULL);
    sim_detail_level level;
    cr_assert_eq(sim_inspect_detail(world, 3, &level, NULL), SIM_ERR_NO_SUCH_ID);
}

Test(levels, one_that_could_sense_a_player_is_at_full_detail_behind_her) {
    sim_world *world =
        world_of("'terrain': {'size': [300, 8]}, 'players': [{'at': [2, 4], 'yaw': -90}],"
                 "'species': {'eagle': {'senses': {'sight': {'range': 280}}},"
                 "            'owl': {'senses': {'hearing': {'threshold': 0.25}}}},"
                 "'creatures': [{'species': 'eagle', 'at': [280, 4]}, {'species': 'owl', 'at': "
                 "[200, 4]}," SENTRY_AT("[80, 4]") "," SENTRY_AT("[100, 4]") "]");
    for (sim_id id = 2; id <= 4; id++) cr_assert_eq(level_at_id(world, id), SIM_LEVEL_FULL);
    cr_assert_eq(level_at_id(world, 5), SIM_LEVEL_CONE);
}

Test(levels, they_fall_with_distance_and_reach_farther_where_she_looks) {
    sim_world *world =
        world_of(FIELD CLOSE_DETAIL "'players': [{'at': [60, 60], 'driver': 'host'}],"
                                    "'creatures': [{'species': 'sentry', 'at': [60, 51]},"
                                    "{'species': 'sentry', 'at': [60, 40]},"
                                    "{'species': 'sentry', 'at': [60, 25]},"
                                    "{'species': 'sentry', 'at': [60, 10]},"
                                    "{'species': 'sentry', 'at': [60, 80]},"
                                    "{'species': 'sentry', 'at': [60, 95]}]");
    static const sim_detail_level expected[] = {SIM_LEVEL_FULL, SIM_LEVEL_CONE, SIM_LEVEL_RANGE,
                                                SIM_LEVEL_FAR,  SIM_LEVEL_FULL, SIM_LEVEL_CONE};
    for (sim_id i = 0; i < 6; i++) cr_assert_eq(level_at_id(world, i + 2), expected[i], "%u", i);

    give(world, PLACE(1, 60, 60, HALF_TURN));
    run_ticks(world, 1);
    cr_assert_eq(level_at_id(world, 3), SIM_LEVEL_FULL);
    run_ticks(world, 29);
    cr_assert_eq(level_at_id(world, 6), SIM_LEVEL_FULL);
    run_ticks(world, 10);
    cr_assert_eq(level_at_id(world, 6), SIM_LEVEL_CONE);
}

Test(levels, her_camera_sees_what_her_eyes_do_not) {
#define BLINKERED                                                                                  \
    FIELD CLOSE_DETAIL "'players': [{'at': [60, 60]}], 'creatures': [" SENTRY_AT(                  \
        "[78, 72]") "],"                                                                           \
                    "'species': {'player': {'senses': {'sight': {'cone': 10}}}}"
    cr_assert_eq(level_at_id(world_of(BLINKERED), 2), SIM_LEVEL_CONE);
    cr_assert_eq(level_at_id(world_of("'camera': {}," BLINKERED), 2), SIM_LEVEL_FULL);
}

Test(levels, pacing_across_a_border_does_not_make_one_flicker) {
    sim_world *world =
        world_of(FIELD CLOSE_DETAIL "'players': [{'at': [60, 60], 'driver': 'host'}],"
                                    "'creatures': [" SENTRY_AT("[60, 50]") "]");
    for (int tick = 0; tick < 300; tick++) {
        give(world, PLACE(1, 60, tick / 12 % 2 ? 61.0f : 59.0f, 0));
        run_ticks(world, 1);
        if (level_at_id(world, 2) != SIM_LEVEL_FULL) cr_assert_fail("demoted at tick %d", tick);
    }
}

Test(levels, a_long_shot_hits_a_far_creature_where_it_truly_is) {
    for (int lead = 0; lead < 2; lead++) { /* at the start of its hop, and then at its true place */
        sim_world *world = world_of(FIELD CLOSE_DETAIL
                                    "'players': [{'at': [10, 5], 'driver': 'host'}],"
                                    "'species': {'walker': {'think_rate': 0.1}},"
                                    "'creatures': [{'species': 'walker', 'at': [10, 100], 'yaw': "
                                    "90, 'goal': [110, 100]}," SENTRY_AT("[40, 100]") "]");
        run_ticks(world, 60);
        cr_assert_eq(level_at_id(world, 2), SIM_LEVEL_FAR);
        give(world, PLACE(1, lead ? 16.0f : 10.0f, 5, 0));
        give(world, COMMAND(.kind = SIM_COMMAND_FIRE, .id = 1));
        run_ticks(world, 1);
        cr_assert_eq(total_of(world, "hit"), (uint64_t)lead);
        cr_assert_eq(level_at_id(world, 2), lead ? SIM_LEVEL_FULL : SIM_LEVEL_FAR);
        cr_assert_eq(level_at_id(world, 3), SIM_LEVEL_FAR);
    }
}

Test(levels, a_scripted_camera_promotes_what_it_sees_while_it_runs) {
    sim_world *world = world_of(
        FIELD CLOSE_DETAIL "'cameras': [{'at': [60, 5, 20], 'aim': [60, 90], 'fov': 30, 'range': "
                           "80, 'from': 10, 'until': 20}],"
                           "'creatures': [" SENTRY_AT("[60, 90]") "," SENTRY_AT("[110, 30]") "]");
    run_ticks(world, 10);
    cr_assert_eq(level_at_id(world, 1), SIM_LEVEL_FAR);
    run_ticks(world, 1);
    cr_assert_eq(level_at_id(world, 1), SIM_LEVEL_FULL);
    cr_assert_eq(level_at_id(world, 2), SIM_LEVEL_CONE);
    run_ticks(world, 60);
    cr_assert_eq(level_at_id(world, 1), SIM_LEVEL_FAR);
}

Test(levels, a_hosts_camera_promotes_at_once) {
    sim_world *world = world_of(FIELD CLOSE_DETAIL "'creatures': [" SENTRY_AT("[75, 60]") "]");
    run_ticks(world, 2);
    sim_command *camera = COMMAND(.kind = SIM_COMMAND_CAMERA, .position = {60, 2, 60},
                                  .yaw = HALF_TURN / 2, .amount = 7);
    cr_assert_eq(sim_world_command(world, camera, NULL), SIM_ERR_INVALID);
    camera->amount = 0.5f;
    give(world, camera);
    cr_assert_eq(level_at_id(world, 1), SIM_LEVEL_FULL);
    run_ticks(world, 60);
    cr_assert_eq(level_at_id(world, 1), SIM_LEVEL_FULL);
    camera->amount = 0;
    give(world, camera);
    run_ticks(world, 60);
    cr_assert_eq(level_at_id(world, 1), SIM_LEVEL_FAR);
}

#define HEAP                                                                                       \
    FIELD CLOSE_DETAIL "'species': {'pilgrim': {'brain': 'pilgrim'}},"                             \
                       "'brains': {'pilgrim': {'do': {'sequence': [{'action': 'go_to_goal', "      \
                       "'within': 0.1}, 'idle']}}},"                                               \
                       "'creatures': [{'species': 'pilgrim', 'count': 100, 'area': [50, 50, 70, "  \
                       "70], 'goal': [60, 60]}]"

Test(levels, a_far_heap_is_spread_out_before_a_new_player_can_see_it) {
    sim_world *world = world_of(HEAP);
    run_ticks(world, 200);
    cr_assert_lt(apart(entity_of(world, 1).position, entity_of(world, 100).position), 0.3f);
    give(world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "player", .position = {60, 0, 45}));
    for (sim_id id = 1; id <= 100; id++) cr_assert_eq(level_at_id(world, id), SIM_LEVEL_FULL);
    cr_assert_eq(sim_world_verify(world, NULL), SIM_OK);
}

Test(levels, a_heap_at_a_middle_level_walks_apart) {
    sim_world *world =
        world_of("'players': [{'at': [60, 28], 'yaw': 180, 'driver': 'host'}]," HEAP);
    run_ticks(world, 200);
    cr_assert_lt(apart(entity_of(world, 2).position, entity_of(world, 101).position), 0.3f);
    give(world, PLACE(1, 60, 42, 0));
    run_ticks(world, 120); /* which checks each move's speed, and all overlaps */
    for (sim_id id = 2; id <= 101; id++) cr_assert_eq(level_at_id(world, id), SIM_LEVEL_FULL);
}

Test(levels, two_that_walk_in_step_inside_each_other_part) {
    sim_world *world = world_of(
        FIELD CLOSE_DETAIL
        "'players': [{'at': [60, 30], 'yaw': 180, 'driver': 'host'}],"
        "'creatures': [{'species': 'walker', 'at': [49, 60], 'yaw': 90, 'goal': [110, 60]},"
        "  {'species': 'walker', 'at': [50, 60], 'yaw': 90, 'goal': [110, 60]}]");
    run_ticks(world, 90);
    world->entities.position[2].x -= 0.7f;
    world->entities.last_position[2].x -= 0.7f;
    give(world, PLACE(1, 60, 45, 0));
    run_ticks(world, 20);
    cr_assert(level_at_id(world, 2) == SIM_LEVEL_FULL && level_at_id(world, 3) == SIM_LEVEL_FULL);
}

Test(levels, threads_snapshots_and_forks_give_the_same_hashes_while_levels_change) {
    sim_level *level = level_of(
        FIELD CLOSE_DETAIL
        "'players': [{'at': [5, 5], 'yaw': 45, 'script': [{'move': [0, 1], 'gait': 'run'},"
        "  {'tick': 100, 'fire': true}, {'tick': 150, 'yaw': 90}]}],"
        "'props': [{'shape': 'box', 'at': [60, 70], 'size': [30, 3, 2]}], 'food': [{'count': 30}],"
        "'creatures': [{'species': 'walker', 'count': 300, 'goal': [80, 80]},"
        "  {'species': 'spawn', 'count': 30}]");
    sim_world *world = world_in(level, 3), *restored = world_in(level, 4), *threaded;
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.seed = 3;
    def.threads.count = 2;
    cr_assert_eq(sim_world_create(&def, &threaded, NULL), SIM_OK);
    for (int round = 0; round < 6; round++) {
        size_t size = sim_world_snapshot_size(world);
        void *snapshot = malloc(size);
        sim_world *fork;
        cr_assert_eq(sim_world_save(world, snapshot, size, NULL), SIM_OK);
        cr_assert_eq(sim_world_restore(restored, snapshot, size, NULL), SIM_OK);
        cr_assert_eq(sim_world_fork(world, &fork, NULL), SIM_OK);
        free(snapshot);
        sim_world *all[] = {world, threaded, restored, fork};
        for (int i = 0; i < 4; i++) {
            for (int tick = 0; tick < 29; tick++) (void)sim_world_step(all[i], NULL);
            cr_assert_eq(sim_world_hash(all[i]), sim_world_hash(world), "%d in %d", i, round);
        }
        cr_assert_eq(sim_world_verify(world, NULL), SIM_OK);
        sim_world_destroy(fork);
    }
    cr_assert_eq(sim_world_tick(world), 6 * 29);
    cr_assert_gt(total_of(world, "arrived"), 5); /* so slots have moved */
    sim_world_destroy(threaded);
}
