/* The sounds, the mixer and its cues, with no device. */
#include "showing.h"
#include "sound/cues.h"

#include <criterion/criterion.h>

enum { FRAMES = SAMPLE_RATE / 4 };

static const listener EARS = {.right = {1, 0, 0}};
static float hum[2 * FRAMES], heard[2 * FRAMES];
static bank hums;

/* Every sound is the same steady tone, and the first fade is over. */
static mixer humming_mixer(void) {
    for (int i = 0; i < 2 * FRAMES; i++) hum[i] = sinf((float)(i % 64) * TURN / 64);
    for (int i = 0; i < SOUNDS; i++) hums.sounds[i] = (recording){hum, (size_t)2 * FRAMES};
    return (mixer){.sounds = &hums, .volume = 1};
}

static gains peaks_of(mixer *desk) {
    mixer_render(desk, heard, FRAMES);
    gains peak = {0};
    for (size_t i = 0; i < FRAMES; i++)
        peak = (gains){fmaxf(peak.left, fabsf(heard[2 * i])),
                       fmaxf(peak.right, fabsf(heard[2 * i + 1]))};
    return peak;
}

static gains peaks_from(sim_vec3 source) {
    mixer desk = humming_mixer();
    mixer_play(&desk, SOUND_BLAST, gains_at(EARS, source, 0.5f, 5), 1);
    return peaks_of(&desk);
}

static int voices_of(const mixer *desk, sound which) {
    int count = 0;
    for (int i = 0; i < MOST_VOICES; i++)
        count += desk->voices[i].playing == &desk->sounds->sounds[which];
    return count;
}

Test(sound, pans_at_constant_power_and_falls_with_distance) {
    gains ahead = peaks_from(vec(0, 0, 4)), right = peaks_from(vec(4, 0, 0));
    cr_assert_float_eq(ahead.left, ahead.right, 1e-6);
    cr_assert_gt(right.right, 5 * right.left);
    cr_assert_float_eq(peaks_from(vec(-4, 0, 0)).left, right.right, 1e-6);
    cr_assert_float_eq(hypotf(ahead.left, ahead.right), 0.5, 1e-4);
    cr_assert_float_eq(hypotf(right.left, right.right), 0.5, 1e-4);
    cr_assert_float_eq(peaks_from(vec(0, 0, 20)).left, ahead.left / 4, 1e-4);
    cr_assert_float_eq(peaks_from(vec(0, 0, 0)).left, ahead.left, 1e-6);
    cr_assert_eq(peaks_from(vec(0, 0, 5000)).left, 0);
}

Test(sound, keeps_the_loudest_voices_and_never_clips) {
    mixer desk = humming_mixer();
    for (int i = 0; i < 50; i++) mixer_play(&desk, SOUND_STEP, (gains){0.1f, 0.1f}, 1);
    cr_assert_eq(voices_of(&desk, SOUND_STEP), MOST_ALIKE);
    for (int i = 0; i < 1000; i++) mixer_play(&desk, (sound)(i % SOUND_STEP), (gains){1, 0.5f}, 1);
    mixer_play(&desk, SOUND_POP, (gains){0.2f, 0.2f}, 1);
    cr_assert_eq(voices_of(&desk, SOUND_STEP) + voices_of(&desk, SOUND_POP), 0);
    gains peak = peaks_of(&desk);
    cr_assert_float_eq(peak.left, MIXER_CEILING, 1e-4);
    /* Turned down whole, and not flattened: the tone keeps its shape. */
    for (size_t i = FRAMES / 2; i < FRAMES; i++)
        cr_assert_float_eq(heard[2 * i], MIXER_CEILING * hum[i], 0.06);
}

Test(sound, falls_silent_and_does_not_take_up_old_effects_again) {
    mixer desk = humming_mixer();
    mixer_play(&desk, SOUND_BLAST, (gains){0.5f, 0.5f}, 0.1f);
    mixer_loop(&desk, SOUND_DAY_TUNE, (gains){0, 0.3f});
    desk.silenced = true;
    peaks_of(&desk);
    cr_assert_eq(peaks_of(&desk).right, 0);
    desk.silenced = false;
    gains peak = peaks_of(&desk);
    cr_assert_eq(peak.left, 0);
    cr_assert_float_eq(peak.right, 0.3, 0.01);
}

Test(sound, every_effect_ends_without_a_click_and_every_loop_has_no_seam) {
    bank made = bank_make();
    for (int which = 0; which < SOUNDS; which++) {
        const float *samples = made.sounds[which].samples;
        size_t count = made.sounds[which].count;
        double sum = 0, power = 0, steps = 0;
        for (size_t i = 1; i < count; i++) {
            sum += samples[i];
            power += samples[i] * samples[i];
            steps += (samples[i] - samples[i - 1]) * (samples[i] - samples[i - 1]);
        }
        double level = sqrt(power / (double)count), step = sqrt(steps / (double)count);
        cr_assert(level > 0.03 && level < 0.75, "sound %d has a level of %g", which, level);
        cr_assert_lt(fabs(sum / (double)count), 0.05, "sound %d is off centre", which);
        if (which < FIRST_LOOP)
            cr_assert(fabsf(samples[0]) < 0.1f && fabsf(samples[count - 1]) < 0.01f, "sound %d",
                      which);
        else
            cr_assert_lt(fabsf(samples[0] - samples[count - 1]), 4 * step, "sound %d", which);
    }
    bank_release(&made);
}

static int shots_heard(test_scene *game, cues *ear, int ticks) {
    mixer desk = humming_mixer();
    scene_run(game, 30);
    cues_follow(ear, &game->frame, &desk);
    give(game->world, COMMAND(.kind = SIM_COMMAND_FIRE, .id = 1));
    scene_run(game, ticks);
    cues_follow(ear, &game->frame, &desk);
    cues_follow(ear, &game->frame, &desk);
    scene_run(game, 1);
    cues_follow(ear, &game->frame, &desk);
    return voices_of(&desk, SOUND_BLAST);
}

Test(sound, an_event_sounds_once_unless_it_is_sought_past_scrubbed_or_muted) {
    test_scene game;
    cues ear = {0};
    scene_open(&game, "'terrain': {'size': 60}, 'players': [{'at': [30, 10]}]");
    cr_assert_eq(shots_heard(&game, &ear, 1), 1);
    cr_assert_eq(shots_heard(&game, &ear, 5), 1);
    cr_assert_eq(shots_heard(&game, &ear, 60), 0);
    game.frame.scrubbing = true;
    cr_assert_eq(shots_heard(&game, &ear, 1), 0);
    game.frame.scrubbing = false;
    game.frame.muted = true;
    cr_assert_eq(shots_heard(&game, &ear, 1), 0);
    cr_assert_eq(total_of(game.world, "fired"), 5);
    scene_close(&game);
}

Test(sound, the_night_has_its_own_tune_and_a_fire_is_heard_on_its_side) {
    test_scene game;
    scene_open(&game, "'terrain': {'size': 60}, 'light': 0.25, 'players': [{'at': [30, 10]}], "
                      "'things': [{'species': 'fire', 'at': [24, 10]}]");
    mixer desk = humming_mixer();
    cues_follow(&(cues){0}, &game.frame, &desk);
    cr_assert_gt(desk.wanted[SOUND_NIGHT_TUNE - FIRST_LOOP].left, 0);
    cr_assert_eq(desk.wanted[SOUND_DAY_TUNE - FIRST_LOOP].left, 0);
    gains fire = desk.wanted[SOUND_FIRE - FIRST_LOOP];
    cr_assert_gt(fire.right, 3 * fire.left); /* facing south, the west is on the right */
    scene_close(&game);
}
