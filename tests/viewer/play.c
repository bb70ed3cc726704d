/* The play mode, driven frame by frame with no display. */
#include "play/play.h"

#include "../cli/program.h"
#include "../io/trace/reading.h"
#include "../support/files.h"
#include "../support/worlds.h"
#include "cast/acting.h"

#include <criterion/criterion.h>
#include <islesim/inspect.h>
#include <islesim/replay.h>

static const double TICK = 1.0 / 30; /* s */

#define PRESS(key) ((input){.pressed = {[key] = true}})

static const char *const FIELD = "'terrain': {'size': 60}, 'players': [{'at': [30, 10]}]";
static const char *const HUNT =
    "'terrain': {'size': 60}, 'detail': {'near': 5, 'view': 10, 'far': 20}, "
    "'props': [{'model': 'tree', 'at': [28, 20]}], 'food': [{'at': [40, 40]}], "
    "'players': [{'at': [30, 5], 'bot': 'hunter'}], "
    "'creatures': [{'species': 'spawn', 'count': 12, 'area': [10, 25, 50, 55]}]";

static struct {
    output_guard outputs;
    launch asked;
    play_request wishes;
    mode *game;
    show frame;
} sitting;

static const char *scenario_file(const char *keys) {
    char *text = (char *)formatted("{'format': 1, %s}", keys);
    for (char *quote = text; (quote = strchr(quote, '\''));) *quote = '"';
    return scratch_text("s.json", text);
}

static void sit_down(const char *keys, play_request wishes) {
    sitting.asked =
        (launch){.path = scenario_file(keys), .threads = 1, .outputs = &sitting.outputs};
    sitting.wishes = wishes;
    sitting.frame = (show){.lens = {.width = 1280, .height = 720}, .scale = 1};
    cr_assert_eq(play_open(&sitting.asked, &sitting.wishes, &sitting.game), EXIT_DONE);
    cr_assert_eq(sitting.game->begin(sitting.game), EXIT_DONE);
    sitting.game->fill(sitting.game, &sitting.frame);
}

static void get_up(void) {
    cr_assert_eq(sitting.game->close(sitting.game), EXIT_DONE);
    free(sitting.frame.actors.items);
}

static void pass(input in, double seconds) {
    cr_assert_eq(sitting.game->update(sitting.game, &in, seconds, &sitting.frame), EXIT_DONE);
    sitting.game->fill(sitting.game, &sitting.frame);
}

static void hold(input in, int ticks) {
    for (int i = 0; i < ticks; i++) pass(in, TICK);
}

static uint64_t ticks_run(void) {
    return sim_world_tick(sitting.frame.world);
}

static sim_entity her(void) {
    return entity_of(sitting.frame.world, sitting.frame.player);
}

/* Replays and verifies a trace, and lists the ticks in which the player left the ground. */
static const char *take_offs_in(const char *trace) {
    sim_trace_def def;
    sim_trace_def_init(&def, sizeof def, trace);
    sim_replay *replay;
    cr_assert_eq(sim_replay_open(&def, &replay, NULL), SIM_OK);
    const char *ticks = "";
    for (bool done = false, grounded = true; !done;) {
        sim_error error;
        cr_assert_eq(sim_replay_step(replay, &done, &error), SIM_OK, "%s", error.message);
        const sim_world *world = sim_replay_world(replay);
        bool was = grounded;
        grounded = entity_of(world, 1).grounded;
        if (was && !grounded) ticks = formatted("%s %d", ticks, (int)sim_world_tick(world) - 1);
    }
    sim_replay_close(replay);
    return ticks;
}

Test(play, a_tap_between_ticks_or_in_a_long_frame_is_one_jump) {
    const char *trace = scratch_path("run.jsonl");
    sit_down(FIELD, (play_request){.record = trace});
    pass((input){0}, 4.1 * TICK);
    pass((input){.pressed = {[ACTION_JUMP] = true}, .held = {[ACTION_JUMP] = true}}, 0.2 * TICK);
    pass((input){0}, 0.2 * TICK);
    cr_assert_eq(ticks_run(), 5);
    cr_assert(her().grounded);
    hold((input){0}, 1);
    cr_assert_not(her().grounded);
    hold((input){0}, 54);
    cr_assert_eq(ticks_run(), 60);
    pass((input){.pressed = {[ACTION_JUMP] = true}, .held = {[ACTION_JUMP] = true}}, 3 * TICK);
    cr_assert_eq(ticks_run(), 63);
    hold((input){.held = {[ACTION_JUMP] = true}}, 60);
    get_up();

    cr_assert_str_eq(take_offs_in(trace), " 5 60");
    int jumps = 0;
    const cJSON *line;
    cJSON_ArrayForEach (line, lines_of_type(read_trace(trace, false), "command"))
        jumps += strcmp(string_at(line, "command"), "jump") == 0;
    cr_assert_eq(jumps, 2);
}

static input meddling(uint32_t frame) {
    input in = {.forward = chance_of(frame, 1), .turn_right = chance_of(frame, 2) - 0.5f};
    in.pressed[ACTION_CAMERA] = frame % 11 == 0;
    in.pressed[ACTION_FOLLOW_NEXT] = frame % 37 == 0;
    in.pressed[ACTION_STEP] = frame % 13 == 0;
    in.pressed[frame % 2 ? ACTION_FASTER : ACTION_SLOWER] = frame % 5 == 0;
    const actor *one = &sitting.frame.actors.items[frame % sitting.frame.actors.count];
    in.pressed[ACTION_SELECT] =
        lens_project(&sitting.frame.lens, one->is.position, &in.pointer_x, &in.pointer_y);
    return in;
}

Test(play, pausing_selecting_flying_and_recording_change_no_hash) {
    enum { TICKS = 150 };
    uint64_t hashes[TICKS + 1];
    sim_world *alone = world_in(level_of(HUNT), 3);
    for (int tick = 0; tick <= TICKS; tick++) {
        hashes[tick] = sim_world_hash(alone);
        cr_assert_eq(sim_world_step(alone, NULL), SIM_OK);
    }
    for (int recorded = 0; recorded < 2; recorded++) {
        sit_down(HUNT, (play_request){.watch = true,
                                      .seed = 3,
                                      .has_seed = true,
                                      .record = recorded ? scratch_path("run.jsonl") : NULL});
        int selections = 0, paused_frames = 0;
        for (uint32_t frame = 1; ticks_run() <= TICKS; frame++) {
            cr_assert_eq(sim_world_hash(sitting.frame.world), hashes[ticks_run()]);
            sitting.frame.paused = frame % 20 > 14;
            uint64_t before = ticks_run();
            input in = meddling(frame);
            pass(in, chance_of(frame, 3) * 2 * TICK);
            if (sitting.frame.paused) cr_assert_eq(ticks_run(), before + in.pressed[ACTION_STEP]);
            paused_frames += sitting.frame.paused;
            selections += sitting.frame.selected > 1;
        }
        cr_assert(selections > 10 && paused_frames > 10);
        get_up();
    }
}

Test(play, the_user_replaces_bot_and_script_and_with_no_player_looks_on) {
    const char *restless = "'players': [{'at': [30, 10], 'bot': 'hunter', "
                           "'script': [{'tick': 3, 'move': [0, 1]}]}], 'terrain': {'size': 60}";
    for (int watch = 0; watch < 2; watch++) {
        sit_down(restless, (play_request){.watch = watch});
        hold((input){0}, 40);
        cr_assert_eq(vec_distance(her().position, vec(30, 0, 10)) > 0.01f, watch);
        cr_assert_eq(sitting.game->doing, watch ? WATCHING : PLAYING);
        get_up();
    }
    sit_down("'terrain': {'size': 60}", (play_request){0});
    hold((input){.forward = 1}, 5);
    cr_assert_eq(sitting.game->doing, WATCHING);
    get_up();
}

Test(play, the_view_turns_before_the_next_tick_and_motion_is_blended) {
    sit_down(FIELD, (play_request){0});
    pass((input){.forward = 1}, 0.1 * TICK);
    hold((input){.forward = 1}, 30);
    uint64_t tick = ticks_run();
    float z = sitting.frame.actors.items[0].is.position.z;
    pass((input){.forward = 1, .turn_right = TURN / 4}, 0.5 * TICK);
    cr_assert_eq(ticks_run(), tick);
    cr_assert_float_eq(sitting.frame.lens.forward.x, -1, 1e-3);
    cr_assert_float_eq(sitting.frame.actors.items[0].is.position.z - z, 4 * TICK / 2, 1e-3);
    hold((input){.forward = 1, .held = {[ACTION_RUN] = true}}, 20);
    cr_assert_float_eq(her().velocity.x, -6, 0.01);
    get_up();
}

/* The post is 6 m away and 0.1 m thick, so a shot from beside the crosshair would miss it. */
Test(play, a_shot_lands_under_the_crosshair_whatever_the_two_cameras) {
    static const char *const cameras[] = {"null", "{}", "{'mode': 'first'}"};
    for (size_t i = 0; i < 2 * COUNT_OF(cameras); i++) {
        sit_down(formatted("%s, 'camera': %s, 'weapons': {'gun': {'spread': 0}}, "
                           "'props': [{'shape': 'box', 'at': [29, 16], 'size': [0.1, 3, 0.1]}]",
                           FIELD, cameras[i / 2]),
                 (play_request){0});
        pass(PRESS(ACTION_SKIP), 0.1 * TICK);
        pass((input){.pressed = {[ACTION_PERSON] = i % 2}}, TICK);
        hold((input){0}, 20);
        cr_assert_eq(sitting.frame.first_person, (i / 2 == 2) != i % 2);
        const lens *view = &sitting.frame.lens;
        sim_vec3 mark = vec(29, 1.2f, 15.95f);
        for (int round = 0; round < 20; round++) {
            sim_vec3 way = vec_unit(vec_sub(mark, view->eye));
            pass(
                (input){.turn_right = vec_dot(way, view->right), .turn_up = vec_dot(way, view->up)},
                0);
        }
        pass(PRESS(ACTION_FIRE), TICK);
        cr_assert_eq(total_of(sitting.frame.world, "fired"), 1);
        float miss = INFINITY;
        sim_impact_info impact;
        for (size_t event = 0; event < 8; event++)
            if (sim_inspect_impact(sitting.frame.world, event, &impact))
                miss = fminf(miss, vec_distance(impact.point, mark));
        cr_assert_lt(miss, 0.03f, "camera %zu misses by %g m", i, (double)miss);
        get_up();
    }
}

Test(play, the_gun_keeps_clear_of_the_crosshair_and_a_wall_behind_her_shows_her_own_view) {
    static const float BELL = 0.26f; /* m in radius */
    sit_down(formatted("%s, 'props': [{'shape': 'box', 'at': [30, 4], 'size': [20, 5, 1]}]", FIELD),
             (play_request){0});
    const lens *view = &sitting.frame.lens;
    pass(PRESS(ACTION_SKIP), TICK);
    for (int first = 0; first < 2; first++) {
        hold((input){0}, 20);
        cr_assert_eq(sitting.frame.first_person, first);
        sim_vec3 mouth = wield_muzzle(&sitting.frame, actor_find(&sitting.frame.actors, 1),
                                      her().position, view->forward, 0);
        float aside = vec_length(vec_cross(vec_sub(mouth, view->eye), view->forward));
        cr_assert_gt(aside, 2 * BELL, "the bell is %g m from the line of sight", aside);
        pass(PRESS(ACTION_PERSON), TICK);
    }
    cr_assert_not(sitting.frame.first_person);
    hold((input){.forward = -1}, 120);
    cr_assert(sitting.frame.first_person);
    hold((input){.forward = 1}, 60);
    cr_assert_not(sitting.frame.first_person);
    get_up();
}

static bool shows_her_face(void) {
    return vec_dot(sitting.frame.lens.forward, vec_facing(her().yaw, 0)) < -0.8f;
}

Test(play, she_is_seen_from_the_front_at_both_ends_and_a_restart_loses_no_recording) {
    const char *bystander = scratch_text("run-2.jsonl.gz", "somebody else's");
    sit_down(FIELD, (play_request){
                        .record = scratch_path("run.jsonl.gz"), .ticks = 120, .has_ticks = true});
    cr_assert(shows_her_face() && sitting.frame.posing);
    hold((input){0}, 110);
    cr_assert(!shows_her_face() && !sitting.frame.posing && sitting.game->captures_mouse);
    hold((input){0}, 45);
    cr_assert(shows_her_face() && sitting.frame.posing && !sitting.game->captures_mouse);
    pass(PRESS(ACTION_RESTART), TICK);
    cr_assert_eq(ticks_run(), 0);
    pass((input){0}, 6.5 * TICK);
    get_up();

    cr_assert_eq(number_at(last_of(read_trace(scratch_path("run.jsonl.gz"), false)), "tick"), 120);
    cr_assert_eq(number_at(last_of(read_trace(scratch_path("run-3.jsonl.gz"), false)), "tick"), 7);
    cr_assert_str_eq(read_file(bystander, NULL), "somebody else's");
}

Test(play, her_death_is_seen_from_above_whoever_stands_round_her) {
    sit_down(formatted("%s, 'species': {'player': {'health': 1}}, "
                       "'creatures': [{'species': 'zombie', 'at': [30, 12], 'yaw': 180}]",
                       FIELD),
             (play_request){0});
    hold((input){0}, 240);
    cr_assert_eq(total_of(sitting.frame.world, "died"), 1);
    cr_assert_gt(sitting.frame.lens.eye.y, 3);
    cr_assert_lt(sitting.frame.lens.forward.y, -0.5f);
    get_up();
}

Test(play, a_cut_scene_takes_the_camera_until_it_is_skipped) {
    sit_down(formatted("%s, 'triggers': [{'who': 'player', 'at_least': 1, 'cutscene': "
                       "[{'at': [5, 8, 5], 'aim': [30, 50], 'seconds': 60}]}]",
                       FIELD),
             (play_request){0});
    hold((input){0}, 5);
    cr_assert_lt(vec_distance(sitting.frame.lens.eye, vec(5, 8, 5)), 1e-3f);
    pass(PRESS(ACTION_SKIP), 2 * TICK);
    cr_assert_eq(total_of(sitting.frame.world, "cutscene_ended"), 1);
    cr_assert_lt(vec_distance(sitting.frame.lens.eye, her().position), 6);
    get_up();
}

Test(play, a_cut_scene_leaves_the_camera_with_whoever_is_selected) {
    sit_down(formatted("%s, 'triggers': [{'who': 'player', 'at_least': 1, 'cutscene': "
                       "[{'at': [5, 8, 5], 'aim': [30, 50], 'seconds': 60}]}]",
                       FIELD),
             (play_request){.watch = true});
    hold((input){0}, 5);
    cr_assert_lt(vec_distance(sitting.frame.lens.eye, vec(5, 8, 5)), 1e-3f);
    pass(PRESS(ACTION_FOLLOW_NEXT), TICK);
    cr_assert_lt(vec_distance(sitting.frame.lens.eye, her().position), 6);
    get_up();
}

Test(play, weapons_go_round_and_a_press_while_paused_does_nothing) {
    static const action keys[] = {ACTION_NEXT_WEAPON, ACTION_NEXT_WEAPON, ACTION_PREVIOUS_WEAPON,
                                  ACTION_WEAPON_4, ACTION_WEAPON_1};
    static const size_t in_hand[] = {1, 0, 1, 1, 0};
    sit_down(FIELD, (play_request){0});
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        input in = {0};
        in.pressed[keys[i]] = true;
        pass(in, 1.01 * TICK);
        sim_weapon_info weapon;
        cr_assert(sim_inspect_weapon(sitting.frame.world, 1, in_hand[i], &weapon) &&
                  weapon.in_hand);
    }
    sitting.frame.paused = true;
    pass(PRESS(ACTION_FIRE), TICK);
    sitting.frame.paused = false;
    hold((input){0}, 30);
    cr_assert_eq(total_of(sitting.frame.world, "fired"), 0);
    get_up();
}
