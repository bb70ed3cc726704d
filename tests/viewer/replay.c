/* The replay mode, driven frame by frame with no display. */
#include "replay/replay.h"

#include "../support/files.h"
#include "../support/worlds.h"
#include "paper.h"

#include <criterion/criterion.h>

#define PRESS(key) ((input){.pressed = {[key] = true}})

enum { TICKS = 600, DEATH = 450 };
/* Points, in a picture of 1280 by 720. */
static const float TRACK_LEFT = 302, TRACK_RIGHT = 1064, RAIL = 686, DEATH_LANE = 678;

static struct {
    output_guard outputs;
    launch asked;
    mode *viewer;
    show frame;
    uint64_t hashes[TICKS + 1];
} sitting;

static void pass(input in, double seconds) {
    mode *viewer = sitting.viewer;
    cr_assert_eq(viewer->update(viewer, &in, seconds, &sitting.frame), EXIT_DONE);
    viewer->fill(viewer, &sitting.frame);
    cr_assert_eq(sim_world_hash(sitting.frame.world), sitting.hashes[sitting.frame.history->tick]);
}

static void sit_down(void) {
    sim_world *world = world_of("'terrain': {'size': 60}, 'players': [{'at': [30, 10]}], "
                                "'creatures': [{'species': 'sentry', 'at': [29, 16]}, "
                                "{'species': 'walker', 'at': [5, 5], 'goal': [55, 55]}]");
    sim_recorder_def def;
    sim_recorder_def_init(&def, sizeof def);
    def.path = scratch_path("run.jsonl.gz");
    sim_recorder *recorder;
    cr_assert_eq(sim_recorder_open(&def, world, &recorder, NULL), SIM_OK);
    for (int tick = 0; tick <= TICKS; tick++) {
        sitting.hashes[tick] = sim_world_hash(world);
        if (tick == DEATH)
            give(world, COMMAND(.kind = SIM_COMMAND_DAMAGE, .id = 3, .amount = 1e4f));
        if (tick < TICKS) run_ticks(world, 1);
    }
    cr_assert_eq(sim_recorder_close(recorder, NULL), SIM_OK);
    sitting.asked = (launch){
        .path = def.path, .tick = 100, .still = true, .threads = 1, .outputs = &sitting.outputs};
    sitting.frame = (show){.lens = {.width = 1280, .height = 720}, .scale = 1};
    cr_assert_eq(replay_open(&sitting.asked, &sitting.viewer), EXIT_DONE);
    cr_assert_eq(sitting.viewer->begin(sitting.viewer), EXIT_DONE);
    sitting.viewer->fill(sitting.viewer, &sitting.frame);
}

static void get_up(void) {
    sitting.viewer->close(sitting.viewer);
    free(sitting.frame.actors.items);
}

TestSuite(replaying, .init = sit_down, .fini = get_up);

static uint64_t tick_after(input in, double seconds) {
    pass(in, seconds);
    return sitting.frame.history->tick;
}

static input click_at(float x, float y) {
    return (input){.pressed = {[ACTION_SELECT] = true},
                   .held = {[ACTION_SELECT] = true},
                   .pointer_x = x,
                   .pointer_y = y};
}

Test(replaying, keys_play_pause_step_and_seek_both_ways) {
    cr_assert_eq(tick_after((input){0}, 0.25), 108);
    cr_assert_float_eq(sitting.frame.share, 0.5, 1e-6);
    cr_assert_eq(tick_after(PRESS(ACTION_FASTER), 0.25), 123);
    cr_assert_eq(tick_after(PRESS(ACTION_PLAY), 0.25), 123);
    cr_assert_eq(tick_after(PRESS(ACTION_STEP_BACK), 0.25), 122);
    cr_assert_eq(tick_after(PRESS(ACTION_STEP), 0.25), 123);
    cr_assert_eq(tick_after(PRESS(ACTION_SEEK), 0.25), 273);
    cr_assert_eq(tick_after(PRESS(ACTION_TO_END), 0.25), TICKS);
    cr_assert_eq(tick_after(PRESS(ACTION_STEP), 0.25), TICKS);
    cr_assert_eq(tick_after(PRESS(ACTION_SEEK_BACK), 0.25), TICKS - 150);
    input to_next_mark = {.pressed = {[ACTION_SEEK] = true}, .held = {[ACTION_RUN] = true}};
    cr_assert_eq(tick_after(to_next_mark, 0.25), DEATH + 1);
    cr_assert_eq(tick_after(PRESS(ACTION_TO_START), 0.25), 0);
    cr_assert_eq(tick_after(PRESS(ACTION_SEEK_BACK), 0.25), 0);
    cr_assert_eq(tick_after(PRESS(ACTION_PLAY), 0.25), 15);
}

Test(replaying, the_pointer_scrubs_and_picks_marks_and_creatures) {
    float x, y;
    cr_assert(lens_project(&sitting.frame.lens, vec(29, 0.8f, 16), &x, &y));
    pass(click_at(x, y), 0);
    cr_assert_eq(sitting.frame.selected, 2);
    cr_assert(strstr(painted_by(sitting.viewer, &sitting.frame), "sentry 2 at tick 99,"));

    cr_assert_eq(tick_after(click_at(mixed(TRACK_LEFT, TRACK_RIGHT, 0.5f), RAIL), 0.25), TICKS / 2);
    input dragged = {.held = {[ACTION_SELECT] = true},
                     .pointer_x = mixed(TRACK_LEFT, TRACK_RIGHT, 0.1f)};
    cr_assert_eq(tick_after(dragged, 0.25), TICKS / 10);
    cr_assert_eq(tick_after((input){.pointer_x = dragged.pointer_x}, 0.25), TICKS / 10 + 8,
                 "let go, it plays on");
    cr_assert_eq(sitting.frame.selected, 2, "a click on the bar goes no further");

    input near_death =
        click_at(mixed(TRACK_LEFT, TRACK_RIGHT, (float)DEATH / TICKS) - 2, DEATH_LANE);
    cr_assert_eq(tick_after(near_death, 0.25), DEATH + 1);
    cr_assert_eq(sitting.frame.selected, 3);
    const char *painted = painted_by(sitting.viewer, &sitting.frame);
    cr_assert(strstr(painted, "It is gone") && strstr(painted, "0:15   walker 3: died"), "%s",
              painted);
}
