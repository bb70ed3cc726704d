/* Ragdolls in a world. The hunter is entity 1 and faces +z, and her mark is entity 2. */
#include "../support/files.h"
#include "../support/worlds.h"
#include "base/vector.h"

#include <criterion/criterion.h>
#include <islesim/inspect.h>
#include <string.h>

enum { HUNTER = 1, MARK = 2 };

static const char *range_of(const char *gun, const char *mark, const char *more) {
    return formatted("'terrain': {'size': 40}, 'weapons': {'gun': {'recoil': 0, %s}},"
                     "'players': [{'at': [20, 10]}], 'creatures': [{'at': [20, 14], %s}]%s",
                     gun, mark, more);
}

/* A gun that fells and does no harm, and a walker on its way up the range. */
static const char *const FELLING = "'damage': 0, 'impulse': 500";
static const char *const WALKER = "'species': 'walker', 'goal': [20, 36]";

static sim_figure_pose figure_of(const sim_world *world, sim_id id) {
    sim_figure_pose pose;
    cr_assert(sim_inspect_figure(world, id, &pose));
    return pose;
}

static size_t ragdoll_count(const sim_world *world) {
    sim_figure_pose pose;
    size_t count = 0;
    while (sim_inspect_ragdoll(world, count, &pose)) count++;
    return count;
}

static void fire(sim_world *world) {
    give(world, COMMAND(.kind = SIM_COMMAND_FIRE, .id = HUNTER));
    run_ticks(world, 1);
}

static void slay(sim_world *world, sim_id id) {
    give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = id, .amount = 1e6f));
    run_ticks(world, 1);
}

static sim_figure_pose run_until_asleep(sim_world *world, sim_id id) {
    for (int tick = 0; tick < 300 && figure_of(world, id).manner != SIM_FIGURE_ASLEEP; tick++)
        run_ticks(world, 1);
    cr_assert_eq(figure_of(world, id).manner, SIM_FIGURE_ASLEEP);
    return figure_of(world, id);
}

Test(ragdolls, a_sprinter_killed_in_a_jump_flies_on_from_her_pose_and_through_her_old_body) {
    sim_world *world = world_of("'terrain': {'size': 40}, 'players': [{'at': [20, 5]}]");
    give(world,
         COMMAND(.kind = SIM_COMMAND_MOVE, .id = HUNTER, .forward = 1, .gait = SIM_GAIT_RUN));
    run_ticks(world, 20);
    give(world, COMMAND(.kind = SIM_COMMAND_JUMP, .id = HUNTER));
    run_ticks(world, 6);
    sim_vec3 velocity = entity_of(world, HUNTER).velocity;
    cr_assert_gt(velocity.z, 5);
    sim_figure_pose living = figure_of(world, HUNTER);
    slay(world, HUNTER);
    sim_figure_pose dead = figure_of(world, HUNTER);
    cr_expect(dead.dead);
    cr_assert_eq(dead.bone_count, living.bone_count);
    for (uint32_t i = 0; i < dead.bone_count; i++)
        cr_expect_lt(sim_vec3_distance(dead.bones[i].axes[1], living.bones[i].axes[1]), 0.06f);
    run_ticks(world, 5);
    velocity.y -= 9.81f * 6 / 30;
    cr_expect_lt(sim_vec3_distance(figure_of(world, HUNTER).velocity, velocity), 1e-3f);
}

Test(ragdolls, each_kind_of_body_falls_over_and_sleeps_and_its_corpse_goes_with_it) {
    const char *const kinds[] = {"zombie", "spawn", "baby", "alpha_male", "wasp", "egg", "sentry"};
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        sim_world *world =
            world_of(range_of("'damage': 1", formatted("'species': '%s'", kinds[i]), ""));
        slay(world, MARK);
        float high = figure_of(world, MARK).centre.y;
        sim_figure_pose pose = run_until_asleep(world, MARK);
        bool is_round = !strcmp(kinds[i], "egg"); /* and so hardly lower on its side */
        cr_expect_lt(pose.centre.y, (is_round ? 1 : 0.9f) * high, "%s", kinds[i]);
        cr_expect_eq(pose.remains != 0, i < 4);
        if (pose.remains)
            cr_expect_lt(sim_xz_distance2(entity_of(world, pose.remains).position, pose.centre),
                         1e-3f);
    }
}

Test(ragdolls, a_blow_above_the_threshold_fells_the_living_who_get_up_and_walk_on) {
    const char *limit = ", 'species': {'walker': {'mass': 100, 'ragdoll': {'threshold': %d}}}";
    sim_world *world = world_of(range_of(FELLING, WALKER, formatted(limit, 501)));
    fire(world);
    cr_expect_eq(total_of(world, "hit"), 1);
    cr_expect_eq(ragdoll_count(world), 0);

    world = world_of(range_of(FELLING, WALKER, formatted(limit, 499)));
    fire(world);
    cr_expect_eq(total_of(world, "knocked_down"), 1);
    cr_expect_float_eq(figure_of(world, MARK).velocity.z, 5, 0.3);
    run_until(world, "got_up", 300);
    cr_expect_gt(entity_of(world, MARK).position.z, 15);
    cr_expect_eq(ragdoll_count(world), 0);
    run_until(world, "arrived", 400);
}

Test(ragdolls, a_wall_stops_it_and_it_rises_smoothly_on_its_own_side) {
    sim_world *world =
        world_of(range_of("'damage': 0, 'impulse': 1500", "'species': 'zombie'",
                          ", 'props': [{'shape': 'wall', 'at': [20, 16], 'size': [30, 12]}]"));
    fire(world);
    float head = 0, jump = 0;
    for (int tick = 0; tick < 400 && total_of(world, "got_up") == 0; tick++) {
        bool rises = figure_of(world, MARK).manner == SIM_FIGURE_RISING;
        run_ticks(world, 1);
        sim_limb limb = {.size = sizeof limb};
        size_t count;
        cr_assert_eq(sim_world_limbs(world, MARK, &limb, 1, &count, NULL), SIM_OK);
        cr_assert_lt(limb.centre.z, 16);
        if (rises) jump = fmaxf(jump, fabsf(limb.centre.y - head));
        head = limb.centre.y;
    }
    cr_expect_eq(total_of(world, "got_up"), 1);
    cr_expect(jump > 0 && jump < 0.25f, "its head moves %g m in a tick", (double)jump);
    cr_expect_gt(head, 1.5f);
}

Test(ragdolls, one_thrown_off_the_world_is_put_back_if_it_lives_and_otherwise_goes) {
    for (int damage = 0; damage <= 1000; damage += 1000) {
        sim_world *world = world_of(formatted(
            "'terrain': null, 'props': [{'at': [20, -1, 12], 'size': [6, 1, 6]}],"
            "'weapons': {'gun': {'damage': %d, 'impulse': 900}}, 'players': [{'at': [20, 0, 10]}],"
            "'creatures': [{'species': 'zombie', 'at': [20, 0, 14]}]",
            damage));
        fire(world);
        cr_expect_eq(ragdoll_count(world), 1);
        run_ticks(world, 150);
        cr_expect_eq(ragdoll_count(world), 0);
        cr_expect_eq(total_of(world, "got_up"), damage == 0);
    }
}

Test(ragdolls, later_shots_and_kicks_push_the_dead) {
    sim_world *world = world_of(range_of("'impulse': 150", "'species': 'spawn'", ""));
    slay(world, MARK);
    sim_vec3 was = run_until_asleep(world, MARK).centre;
    give(world,
         COMMAND(.kind = SIM_COMMAND_LOOK, .id = HUNTER, .yaw = atan2f(was.x - 20, was.z - 10),
                 .pitch = atan2f(was.y - 1.1f, hypotf(was.x - 20, was.z - 10))));
    fire(world);
    cr_expect_gt(figure_of(world, MARK).velocity.z, 1);
    was = run_until_asleep(world, MARK).centre;

    give(world,
         COMMAND(.kind = SIM_COMMAND_LOOK, .id = HUNTER, .yaw = atan2f(was.x - 20, was.z - 10)));
    give(world, COMMAND(.kind = SIM_COMMAND_KICK, .id = HUNTER));
    run_ticks(world, 1);
    cr_expect_eq(figure_of(world, MARK).manner, SIM_FIGURE_ASLEEP, "it is out of reach");
    give(world, COMMAND(.kind = SIM_COMMAND_MOVE, .id = HUNTER, .forward = 1));
    while (sim_xz_distance2(entity_of(world, HUNTER).position, was) > 1) run_ticks(world, 1);
    give(world, COMMAND(.kind = SIM_COMMAND_KICK, .id = HUNTER));
    run_ticks(world, 1);
    cr_expect_gt(run_until_asleep(world, MARK).centre.z, was.z + 4);
}

Test(ragdolls, the_dead_fall_when_what_they_lie_on_goes) {
    sim_world *world = world_of("'terrain': {'size': 40}, 'players': [{'at': [20, 10]}]");
    sim_id table, mark;
    give(world, COMMAND(.kind = SIM_COMMAND_OBSTACLE, .position = {20, 0, 20}, .extent = {8, 2, 8},
                        .spawned = &table));
    give(world, COMMAND(.kind = SIM_COMMAND_SPAWN, .name = "sentry", .position = {20, 2, 20},
                        .spawned = &mark));
    slay(world, mark);
    cr_expect_gt(run_until_asleep(world, mark).centre.y, 2);
    give(world, COMMAND(.kind = SIM_COMMAND_REMOVE, .id = table));
    cr_expect_lt(run_until_asleep(world, mark).centre.y, 1);
}

Test(ragdolls, a_full_pool_gives_up_its_oldest_dead_and_never_the_living) {
    const char *more =
        ", {'at': [10, 20], 'species': 'sentry'}, {'at': [30, 20], 'species': 'sentry'";
    sim_world *world =
        world_of(range_of(FELLING, formatted("%s}%s", WALKER, more),
                          ", 'max_ragdolls': 2, 'species': {'sentry': {'ragdoll': {'lasts': 1}}}"));
    fire(world);
    slay(world, 3);
    slay(world, 4);
    sim_figure_pose pose;
    cr_expect_eq(figure_of(world, MARK).manner, SIM_FIGURE_LIMP);
    cr_expect_not(sim_inspect_figure(world, 3, &pose));
    cr_expect_float_eq(figure_of(world, 4).centre.x, 30, 0.1);
    run_ticks(world, 31);
    cr_expect_not(sim_inspect_figure(world, 4, &pose), "its time is up");
    slay(world, MARK);
    cr_expect_eq(ragdoll_count(world), 1);
    cr_expect(figure_of(world, MARK).dead);

    world = world_of(range_of(FELLING, formatted("%s}%s", WALKER, more), ", 'max_ragdolls': 1"));
    fire(world);
    slay(world, 3);
    cr_expect_not(sim_inspect_figure(world, 3, &pose));
}

Test(ragdolls, the_far_and_those_who_opt_out_leave_none) {
    sim_world *world = world_of(
        "'terrain': {'size': 600}, 'players': [{'at': [5, 5]}],"
        "'species': {'egg': {'ragdoll': null}},"
        "'creatures': [{'species': 'sentry', 'at': [590, 590]}, {'species': 'egg', 'at': [5, 9]}]");
    run_ticks(world, 120);
    slay(world, 2);
    slay(world, 3);
    cr_expect_eq(total_of(world, "died"), 2);
    cr_expect_eq(ragdoll_count(world), 0);
}

static sim_level *brawl(void) {
    return level_of(
        "'terrain': {'size': 40}, 'max_ragdolls': 3, 'ticks': 150,"
        "'weapons': {'machete': {'damage': 60, 'impulse': 600, 'arc': 360, 'range': 3}},"
        "'players': [{'at': [20, 20], 'script': [{'tick': 2, 'slash': true}, {'tick': 110, "
        "'slash': true}]}],"
        "'creatures': [{'species': 'zombie', 'at': [20, 22]}, {'species': 'spawn', 'at': [22, 20]},"
        "{'species': 'spawn', 'at': [18, 20]}, {'species': 'zombie', 'at': [20, 18]}]");
}

Test(ragdolls, snapshots_threads_and_replays_agree_at_every_tick) {
    sim_level *level = brawl();
    sim_world *world = world_in(level, 1), *twin;
    sim_world_def def;
    sim_world_def_init(&def, sizeof def, level);
    def.threads.count = 3;
    cr_assert_eq(sim_world_create(&def, &twin, NULL), SIM_OK);
    sim_recorder *recorder;
    const char *path = scratch_path("brawl.jsonl");
    cr_assert_eq(sim_recorder_open(&(sim_recorder_def){sizeof(sim_recorder_def), path, 5}, world,
                                   &recorder, NULL),
                 SIM_OK);
    static char buffer[1 << 18];
    for (int tick = 0; tick < 150; tick++) {
        if (tick % 7 == 0) {
            cr_assert_eq(sim_world_save(world, buffer, sizeof buffer, NULL), SIM_OK);
            cr_assert_eq(sim_world_step(twin, NULL), SIM_OK); /* leaves other scratch behind */
            cr_assert_eq(sim_world_restore(twin, buffer, sim_world_snapshot_size(world), NULL),
                         SIM_OK);
        }
        run_ticks(world, 1);
        run_ticks(twin, 1);
        cr_assert_eq(sim_world_hash(twin), sim_world_hash(world), "tick %d", tick);
    }
    sim_world_destroy(twin);
    cr_assert_eq(sim_recorder_close(recorder, NULL), SIM_OK);
    const char *trace = read_file(path, NULL);
    cr_expect(strstr(trace, "\"kind\":\"spawn\",\"state\":\"limp\",\"dead\":true,\"pos\":["));
    cr_expect(strstr(trace, "\"kind\":\"zombie\",\"state\":\"rising\",\"pos\":["));

    sim_trace_def source;
    sim_trace_def_init(&source, sizeof source, path);
    sim_replay *replay;
    cr_assert_eq(sim_replay_open(&source, &replay, NULL), SIM_OK);
    for (bool done = false; !done;) cr_assert_eq(sim_replay_step(replay, &done, NULL), SIM_OK);
    cr_expect_eq(sim_world_hash(sim_replay_world(replay)), sim_world_hash(world));
    sim_replay_close(replay);
}

static void expect_parts_on_their_bones(const sim_level *level, const sim_world *world) {
    sim_figure_pose pose = figure_of(world, MARK);
    sim_limb limbs[32] = {{.size = sizeof(sim_limb)}}, part;
    size_t count, i = 0;
    cr_assert_eq(sim_world_limbs(world, MARK, limbs, 32, &count, NULL), SIM_OK);
    for (int32_t bone; sim_inspect_part(level, pose.model, i, &part, &bone); i++) {
        const sim_bone_pose *skin = bone < 0 ? &pose.root : &pose.bones[bone];
        sim_vec3 at = sim_vec3_advance(skin->origin, skin->axes[0], pose.scale * part.centre.x);
        at = sim_vec3_advance(at, skin->axes[1], pose.scale * part.centre.y);
        at = sim_vec3_advance(at, skin->axes[2], pose.scale * part.centre.z);
        cr_expect_lt(sim_vec3_distance(at, limbs[i].centre), 1e-4f);
    }
    cr_expect_eq(i, count);
}

Test(ragdolls, bone_poses_skin_a_model_onto_the_limbs_that_shots_hit) {
    sim_level *level =
        level_of(range_of("'damage': 0, 'impulse': 1100", "'species': 'alpha_male'", ""));
    sim_world *world = world_in(level, 1);
    run_ticks(world, 3);
    expect_parts_on_their_bones(level, world);
    fire(world);
    run_ticks(world, 20);
    cr_expect_eq(figure_of(world, MARK).manner, SIM_FIGURE_LIMP);
    expect_parts_on_their_bones(level, world);
    sim_bone_info bone;
    cr_assert(sim_inspect_bone(level, "pecker", 1, &bone));
    cr_expect_str_eq(bone.name, "head");
    cr_expect_eq(bone.parent, 0);

    const char *const models[] = {"hunter", "zombie", "pecker"};
    const char *const clips[] = {"idle", "walk", "eat", "attack", "kick", "death"};
    sim_figure_pose pose;
    for (int i = 0; i < 18; i++)
        cr_expect(sim_inspect_clip(level, models[i / 6], clips[i % 6], 0.1f, &pose));
    cr_expect_not(sim_inspect_clip(level, "tree", "death", 0, &pose));
}

Test(ragdolls, a_figure_plays_its_clips_for_eating_and_kicking) {
    sim_world *world =
        world_of("'terrain': {'size': 90}, 'detail': 'full', 'players': [{'at': [5, 5]}],"
                 "'food': [{'at': [80, 82]}], 'creatures': [{'species': 'spawn', 'at': [80, 80], "
                 "'hunger': 0.8}]");
    give(world, COMMAND(.kind = SIM_COMMAND_KICK, .id = HUNTER));
    run_ticks(world, 3);
    cr_expect_str_eq(figure_of(world, HUNTER).clip, "kick");
    int eating = 0;
    for (int tick = 0; tick < 300 && total_of(world, "ate") == 0; tick++) {
        run_ticks(world, 1);
        eating += !strcmp(figure_of(world, 3).clip, "eat");
    }
    cr_expect_float_eq(eating, 60, 3);
    cr_expect_str_eq(figure_of(world, HUNTER).clip, "idle");
}

Test(ragdolls, a_sliding_block_sweeps_the_dead_along_and_a_falling_weight_buries_nobody) {
    const char *scene = "'terrain': {'size': 40}, 'detail': 'full', 'creatures': [{'species': "
                        "'zombie', 'at': [20, 20]}],"
                        "'bodies': [{'mass': 2000, %s}]";
    sim_world *world = world_of(formatted(
        scene, "'at': [4, 0, 20], 'size': [1, 1, 6], 'friction': 0, 'velocity': [5, 0, 0]"));
    slay(world, 1);
    run_ticks(world, 80);
    cr_expect_lt(figure_of(world, 1).centre.x, 21.5f);
    run_ticks(world, 50);
    cr_expect_gt(figure_of(world, 1).centre.x, 24);

    world = world_of(formatted(scene, "'at': [20, 20, 20], 'size': [5, 1, 5]"));
    slay(world, 1);
    run_ticks(world, 70);
    cr_expect_gt(run_until_asleep(world, 1).centre.y, 0.05f);
}
