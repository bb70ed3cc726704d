/* Captions, cut-scenes and remarks, and the night and the replanning that games are set up with. */
#include "../support/files.h"
#include "../support/worlds.h"

#include <criterion/criterion.h>
#include <string.h>

#define AT_ONCE "'who': 'player', 'at_least': 1"
#define TWO_STILLS                                                                                 \
    "'cutscene': [{'at': [9, 4, 9], 'aim': [9, 4, 19], 'fov': 90, 'caption': 'One', 'seconds': "   \
    "1}, {'at': [3, 5, 3], 'aim': [3, 3], 'seconds': 2}]"

static sim_world *stage(const char *more) {
    return world_of(formatted("'terrain': {'size': 20}, 'players': [{'at': [5, 5]}], %s", more));
}

static sim_story story_of(const sim_world *world) {
    sim_story story = {.size = sizeof story};
    sim_world_story(world, &story);
    return story;
}

/* Steps for as long as that caption shows, and returns the ticks. */
static int ticks_showing(sim_world *world, const char *text) {
    int ticks = 0;
    for (; story_of(world).caption && !strcmp(story_of(world).caption, text); ticks++) {
        cr_assert_lt(ticks, 1000);
        run_ticks(world, 1);
    }
    return ticks;
}

Test(story, a_caption_carries_its_text_and_shows_for_its_time) {
    sim_world *world = stage("'triggers': [{'name': 'sign', 'area': [0, 6, 20, 20], 'caption': "
                             "{'text': '100% %s \\u00e9', 'seconds': 2}}]");
    cr_assert_null(story_of(world).caption);
    give(world, COMMAND(.kind = SIM_COMMAND_MOVE, .id = 1, .forward = 1));
    sim_event event = run_until(world, "caption", 30);
    cr_assert_str_eq(event.text, "100% %s \xc3\xa9");
    cr_assert(!strcmp(event.name, "sign") && event.target == 1);
    cr_assert_float_eq(story_of(world).seconds_left, 2, 1e-6);
    cr_assert_eq(ticks_showing(world, event.text), 60);
    cr_assert_null(story_of(world).caption);
}

Test(story, the_time_to_read_counts_characters_and_not_bytes) {
    sim_world *world =
        stage("'triggers': [{" AT_ONCE ", 'caption': '\\u00e9\\u00e9\\u00e9\\u00e9\\u00e9'}]");
    cr_assert_eq(ticks_showing(world, run_until(world, "caption", 1).text), 69);
}

Test(story, stills_follow_each_other_and_a_hidden_caption_keeps_its_time) {
    sim_world *world = stage("'triggers': [{" AT_ONCE ", " TWO_STILLS ", 'name': 'intro', "
                             "'caption': {'text': 'After', 'seconds': 0.5}}]");
    cr_assert_str_eq(run_until(world, "cutscene", 1).text, "One");
    sim_story first = story_of(world);
    cr_assert(first.still == 0 && first.still_count == 2 && first.eye.y == 4);
    cr_assert_float_eq(first.forward.z, 1, 1e-6);
    cr_assert_float_eq(first.fov, 1.5708, 1e-4);
    cr_assert_eq(ticks_showing(world, "One"), 30);
    sim_story second = story_of(world);
    cr_assert(second.still == 1 && !second.caption && second.forward.y == -1);
    run_ticks(world, 59);
    cr_assert_str_eq(run_until(world, "cutscene_ended", 1).name, "intro");
    cr_assert_eq(story_of(world).still_count, 0);
    cr_assert_eq(ticks_showing(world, "After"), 15);
}

Test(story, skipping_ends_one_cut_scene_and_brings_forward_what_waits_for_it) {
    sim_world *world =
        stage("'spawners': [{'name': 'guest', 'species': 'sentry', 'at': [15, 15]}], 'triggers': ["
              "{" AT_ONCE ", 'name': 'first', " TWO_STILLS "}, {" AT_ONCE
              ", 'name': 'second', " TWO_STILLS
              "}, {'event': 'cutscene_ended', 'who': 'first', 'start': 'guest'}]");
    give(world, COMMAND(.kind = SIM_COMMAND_SKIP, .id = 1)); /* too early, so it does nothing */
    run_ticks(world, 10);
    cr_assert(total_of(world, "cutscene") == 1 && alive(world, "sentry") == 0);
    give(world, COMMAND(.kind = SIM_COMMAND_SKIP, .id = 1));
    cr_assert_str_eq(run_until(world, "cutscene", 1).name, "second");
    cr_assert_str_eq(run_until(world, "spawned", 1).name, "guest");
    run_ticks(world, 100);
    cr_assert_eq(total_of(world, "cutscene"), 3);
    cr_assert_eq(total_of(world, "cutscene_ended"), 2);
}

Test(story, a_script_skips_and_a_fork_goes_on_with_the_same_still) {
    sim_world *world = world_of(
        "'terrain': {'size': 20}, 'players': [{'at': [5, 5], 'script': [{'tick': 50, 'skip': "
        "true}]}], 'triggers': [{" AT_ONCE ", " TWO_STILLS "}]");
    run_ticks(world, 40);
    sim_world *fork = NULL;
    cr_assert_eq(sim_world_fork(world, &fork, NULL), SIM_OK);
    cr_assert(story_of(fork).still == 1 && story_of(fork).eye.y == 5);
    cr_assert_eq(run_until(world, "cutscene_ended", 20).tick, 50);
    cr_assert_eq(run_until(fork, "cutscene_ended", 20).tick, 50);
    cr_assert_eq(sim_world_hash(fork), sim_world_hash(world));
    sim_world_destroy(fork);
}

#define TALKER "'species': {'player': {'remarks': {'after': 3, 'lines': ['a', 'b', 'c']}}}"

Test(story, an_idle_player_says_every_line_before_she_repeats_one) {
    sim_world *world = stage(TALKER);
    char said[4];
    for (uint32_t i = 0; i < 4; i++) {
        sim_event event = run_until(world, "remarked", 100);
        cr_assert(event.id == 1 && story_of(world).speaker == 1);
        cr_assert_eq(event.tick, 90 * (i + 1));
        said[i] = event.text[0];
    }
    cr_assert(said[0] != said[1] && said[1] != said[2] && said[0] != said[2] && said[3] == said[0]);
}

Test(story, only_what_occupies_her_puts_a_remark_off) {
    const struct {
        const sim_command *command;
        uint32_t tick;
    } cases[] = {
        {COMMAND(.kind = SIM_COMMAND_LOOK, .id = 1), 90},
        {COMMAND(.kind = SIM_COMMAND_MOVE, .id = 1), 90},
        {COMMAND(.kind = SIM_COMMAND_LOOK, .id = 1, .yaw = 0.1f), 130},
        {COMMAND(.kind = SIM_COMMAND_LOOK, .id = 1, .pitch = 0.1f), 130},
        {COMMAND(.kind = SIM_COMMAND_FIRE, .id = 1), 130},
        {COMMAND(.kind = SIM_COMMAND_KICK, .id = 1), 130},
    };
    const sim_level *level =
        level_of("'terrain': {'size': 20}, 'players': [{'at': [5, 5]}], " TALKER);
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
        sim_world *world = world_in(level, 1);
        run_ticks(world, 40);
        give(world, cases[i].command);
        cr_assert_eq(run_until(world, "remarked", 100).tick, cases[i].tick, "case %zu", i);
    }
    sim_world *walking = world_in(level, 1);
    give(walking, COMMAND(.kind = SIM_COMMAND_MOVE, .id = 1, .forward = 0.1f));
    run_ticks(walking, 200);
    cr_assert_eq(total_of(walking, "remarked"), 0);
}

Test(story, she_does_not_talk_over_a_caption_or_a_cut_scene) {
    sim_world *world =
        stage(TALKER ", 'triggers': [{" AT_ONCE ", 'caption': {'text': 'x', 'seconds': 5}}]");
    cr_assert_eq(run_until(world, "remarked", 200).tick, 150);
    world = stage(TALKER ", 'triggers': [{" AT_ONCE ", " TWO_STILLS "}]");
    cr_assert_eq(run_until(world, "remarked", 200).tick, 89 + 90);
}

Test(story, low_light_shortens_sight_but_for_night_vision) {
    const struct { float night_vision, range; } cases[] = {{0, 15}, {0.5f, 37.5f}, {1, 60}};
    for (size_t i = 0; i < sizeof cases / sizeof *cases; i++)
        for (int beyond = 0; beyond < 2; beyond++) {
            sim_world *world = world_of(formatted(
                "'terrain': {'size': [8, 70]}, 'light': 0.25, 'species': {'sentry': {'senses': "
                "{'sight': {'night_vision': %g}}}}, 'creatures': [{'species': 'sentry', 'at': [4, "
                "1]}], 'players': [{'at': [4, %g]}]",
                (double)cases[i].night_vision, (double)cases[i].range + (beyond ? 1.5 : 0.5)));
            run_ticks(world, 12);
            cr_assert_eq(total_of(world, "saw"), (uint64_t)!beyond, "case %zu", i);
        }
}

/* A gate straight ahead opens once the walker has set out the long way round. */
static sim_world *detour(int replan) {
    return world_of(formatted(
        "'terrain': {'size': 40}, 'navigation': {'roadmap': {'points': 1000}}, 'props': ["
        "{'at': [20, 20], 'size': [32, 3, 1]}, {'name': 'gate', 'door': 'closed', 'at': [2, 20], "
        "'size': [4, 3, 1]}], 'species': {'walker': {'navigation': {'algo': 'roadmap', 'epsilon': "
        "2, 'replan': %d}}}, 'creatures': [{'species': 'walker', 'at': [2, 15], 'goal': [2, 25]}],"
        "'triggers': [{'who': 'walker', 'area': [5, 0, 40, 20], 'open': 'gate'}]",
        replan));
}

Test(story, one_that_replans_each_second_takes_a_way_that_has_opened) {
    sim_world *steady = detour(0), *restless = detour(1);
    cr_assert_gt(run_until(steady, "arrived", 1200).tick, 650);
    cr_assert_eq(total_of(steady, "replanned"), 0);
    uint64_t first = run_until(restless, "replanned", 31).tick;
    cr_assert_eq(run_until(restless, "replanned", 31).tick, first + 30);
    run_until(restless, "arrived", 240);
}
