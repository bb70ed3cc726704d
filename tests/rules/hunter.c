/* Sneaking, pick-ups and aiming. kick.c has the kick. */
#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <islesim/inspect.h>
#include <math.h>

static bool is_seen(const char *gait, int distance, const char *more) {
    sim_world *world = world_of(formatted(
        "'terrain': {'size': [20, 70]}, 'players': [{'at': [10, %d], 'script': [{'gait': '%s'}]}],"
        "'creatures': [{'species': 'sentry', 'at': [10, 1]}]%s",
        distance + 1, gait, more));
    run_ticks(world, 15);
    size_t count = 0;
    cr_assert_eq(sim_world_percepts(world, 2, NULL, 0, &count, NULL), SIM_OK);
    return count > 0;
}

Test(sneaking, halves_the_range_at_which_she_is_seen) {
    cr_assert(is_seen("walk", 59, "") && is_seen("sneak", 29, ""));
    cr_assert_not(is_seen("sneak", 31, ""));
}

Test(sneaking, hides_her_behind_what_is_waist_high) {
    const char *wall = ", 'props': [{'at': [10, 10], 'size': [4, 1.2, 0.2]}]";
    cr_assert(is_seen("walk", 10, wall) && !is_seen("sneak", 10, wall));
}

/* She stands at [10, 10], on what `things` puts there. */
static sim_world *standing_on(const char *species, const char *things) {
    return world_of(
        formatted("'terrain': {'size': 20}, 'species': {%s}, 'players': [{'at': [10, 10]}],"
                  "'things': [%s]",
                  species, things));
}

static void wound(sim_world *world, sim_id id, float amount) {
    give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = id, .amount = amount));
}

static sim_weapon_info weapon_of(const sim_world *world, size_t index) {
    sim_weapon_info info;
    cr_assert(sim_inspect_weapon(world, 1, index, &info));
    return info;
}

Test(pickups, health_is_left_until_it_is_needed_and_comes_back_on_time) {
    sim_world *world =
        standing_on("'medkit': {'regrows_after': 2}", "{'species': 'medkit', 'at': [10, 10.9]}");
    run_ticks(world, 5);
    cr_assert_eq(total_of(world, "took"), 0);
    wound(world, 1, 70);
    sim_event took = run_until(world, "took", 1);
    cr_assert(took.id == 1 && took.target == 2 && entity_of(world, 1).health == 70);
    cr_assert_eq(alive(world, "medkit"), 0);
    cr_assert_eq(run_until(world, "regrew", 60).tick, took.tick + 60);
    run_until(world, "took", 1);
    cr_assert_eq(entity_of(world, 1).health, 100);
}

Test(pickups, are_not_taken_from_afar_from_below_or_through_a_wall) {
    sim_world *world = world_of("'terrain': {'size': 20}, 'players': [{'at': [10, 10]}], 'props': "
                                "[{'at': [10.5, 10], 'size': [0.05, 2, 1]}],"
                                "'things': [{'species': 'ammo_box', 'at': [10, 11.1]}, {'species': "
                                "'ammo_box', 'at': [10, 2.5, 10]},"
                                "{'species': 'ammo_box', 'at': [10.9, 10]}]");
    run_ticks(world, 5);
    cr_assert_eq(total_of(world, "took"), 0);
    give(world, COMMAND(.kind = SIM_COMMAND_JUMP, .id = 1));
    cr_assert_eq(run_until(world, "took", 15).target, 3);
}

Test(pickups, give_rounds_and_weapons_even_if_they_hum) {
    sim_world *world = standing_on(
        "'rack': {'role': 'thing', 'noise': 5, 'gives': {'weapon': 'rifle', 'ammo': 7}}",
        "{'species': 'ammo_box', 'at': [10, 10]}, {'species': 'rack', 'at': [10, 10]}");
    uint32_t carried = weapon_of(world, 0).carried;
    run_ticks(world, 1);
    cr_assert_eq(weapon_of(world, 0).carried, carried + 24);
    cr_assert_str_eq(weapon_of(world, 2).name, "rifle");
    cr_assert_eq(weapon_of(world, 2).carried, 90 + 7);
    give(world, COMMAND(.kind = SIM_COMMAND_WIELD, .id = 1, .name = "rifle"));
    cr_assert(weapon_of(world, 2).in_hand);
}

Test(pickups, go_to_the_lower_id_and_never_to_a_creature) {
    sim_world *world = world_of("'terrain': {'size': 20}, 'players': [{'at': [10.5, 10]}, {'at': "
                                "[9.5, 10]}], 'creatures': [{'species': "
                                "'sentry', 'at': [5, 5], 'name': 'c'}], 'things': [{'species': "
                                "'medkit', 'at': [10, 10]}, {'species': 'medkit', 'at': [5, 5]}]");
    size_t count;
    const sim_id *ids = sim_world_ids(world, &count);
    for (size_t i = 0; i < count; i++)
        if (entity_of(world, ids[i]).role != SIM_ROLE_THING) wound(world, ids[i], 10);
    cr_assert_eq(run_until(world, "took", 1).id, 1);
    cr_assert(total_of(world, "took") == 1 && entity_of(world, 2).health == 90);
}

/* As a player would: she turns by what is left between the crosshair and the mark. */
static void put_crosshair_on(sim_world *world, sim_vec3 mark) {
    float yaw = 0, pitch = 0;
    for (int i = 0; i < 8; i++) {
        sim_camera view = {.size = sizeof view};
        cr_assert_eq(sim_world_camera(world, 1, &view, NULL), SIM_OK);
        float x = mark.x - view.eye.x, z = mark.z - view.eye.z;
        yaw += atan2f(x, z) - atan2f(view.forward.x, view.forward.z);
        pitch += atan2f(mark.y - view.eye.y, hypotf(x, z)) - asinf(view.forward.y);
        give(world, COMMAND(.kind = SIM_COMMAND_LOOK, .id = 1, .yaw = yaw, .pitch = pitch));
    }
}

Test(hunt, she_hits_what_either_crosshair_is_on_and_the_whole_hunt_replays) {
    static const char *const modes[] = {"first", "third"};
    for (int i = 0; i < 2; i++) {
        sim_world *world =
            world_of(formatted("'terrain': {'size': 60}, 'camera': {'mode': '%s'}, 'species': "
                               "{'tin': {'radius': 0.05, "
                               "'height': 0.1, 'speed': 0}}, 'players': [{'at': [10, 10]}], "
                               "'food': [{'at': [10.3, 11]}],"
                               "'creatures': [{'name': 'tin', 'species': 'tin', 'at': [25, 40]}], "
                               "'things': [{'species': 'ammo_box', 'at': [11, 12]}]",
                               modes[i]));
        sim_recorder_def def;
        sim_recorder_def_init(&def, sizeof def);
        def.path = scratch_path("hunt.jsonl");
        sim_recorder *recorder;
        cr_assert_eq(sim_recorder_open(&def, world, &recorder, NULL), SIM_OK);
        put_crosshair_on(world, (sim_vec3){25, 0.05f, 40});
        give(world, COMMAND(.kind = SIM_COMMAND_FIRE, .id = 1));
        cr_assert_str_eq(entity_of(world, run_until(world, "hit", 1).target).species, "tin");
        give(world, COMMAND(.kind = SIM_COMMAND_KICK, .id = 1));
        give(world,
             COMMAND(.kind = SIM_COMMAND_MOVE, .id = 1, .forward = 1, .gait = SIM_GAIT_SNEAK));
        run_ticks(world, 60);
        cr_assert(total_of(world, "kicked") == 1 && total_of(world, "took") == 1);
        cr_assert_eq(sim_recorder_close(recorder, NULL), SIM_OK);

        sim_trace_def trace;
        sim_trace_def_init(&trace, sizeof trace, def.path);
        sim_replay *replay;
        sim_error err;
        cr_assert_eq(sim_replay_open(&trace, &replay, &err), SIM_OK, "%s", err.message);
        for (bool done = false; !done;)
            cr_assert_eq(sim_replay_step(replay, &done, &err), SIM_OK, "%s", err.message);
        cr_assert_eq(sim_world_hash(sim_replay_world(replay)), sim_world_hash(world));
        sim_replay_close(replay);
    }
}
