#include "sound/mixer.h"

#include <string.h>

static const float INAUDIBLE = 0.004f, WIDEST_PAN = 0.85f;
/* Shares of the way, each sample. */
static const float LOOP_FADE = 1 / (0.15f * SAMPLE_RATE), MUTE_FADE = 1 / (0.02f * SAMPLE_RATE);
static const float LIMITER_RELEASE = 1 / (0.25f * SAMPLE_RATE),
                   RESIDUE_FADE = 1 / (0.002f * SAMPLE_RATE);

gains gains_at(listener ears, sim_vec3 source, float gain, float reach) {
    sim_vec3 way = vec_sub(source, ears.at);
    float distance = vec_length(way);
    /* What is at arm's length is in both ears, or her own sounds would flit between them. */
    float pan = WIDEST_PAN * vec_dot(way, ears.right) / fmaxf(distance, 2);
    float level = gain * reach / fmaxf(distance, reach), angle = (pan + 1) * TURN / 8;
    return (gains){level * cosf(angle), level * sinf(angle)};
}

static float loudness(gains level) {
    return hypotf(level.left, level.right);
}

/* Effects die away, so one that is nearly over counts for little. */
static float worth(const voice *one) {
    return one->playing ? loudness(one->level) * (1 - (float)one->at / (float)one->playing->count)
                        : 0;
}

void mixer_play(mixer *self, sound which, gains level, float speed) {
    const recording *wanted = &self->sounds->sounds[which];
    if (self->silenced || !(loudness(level) > INAUDIBLE && speed > 0)) return;
    int alike = 0;
    for (int i = 0; i < MOST_VOICES; i++) alike += self->voices[i].playing == wanted;
    voice *faintest = NULL;
    for (voice *one = self->voices; one < self->voices + MOST_VOICES; one++)
        if ((alike < MOST_ALIKE || one->playing == wanted) &&
            (!faintest || worth(one) < worth(faintest)))
            faintest = one;
    if (!faintest || worth(faintest) >= loudness(level)) return;
    if (faintest->playing) {
        float last = faintest->playing->samples[(size_t)faintest->at];
        self->residue.left += last * faintest->level.left;
        self->residue.right += last * faintest->level.right;
    }
    *faintest = (voice){wanted, 0, speed, level};
}

void mixer_loop(mixer *self, sound which, gains level) {
    self->wanted[which - FIRST_LOOP] = level;
}

static void add_voice(voice *one, float *samples, size_t frames) {
    for (size_t i = 0; one->playing && i < frames; i++) {
        size_t whole = (size_t)one->at;
        const float *pair = one->playing->samples + whole;
        float value = mixed(pair[0], pair[1], (float)(one->at - (double)whole));
        samples[2 * i] += value * one->level.left;
        samples[2 * i + 1] += value * one->level.right;
        one->at += one->speed;
        if (one->at + 1 >= (double)one->playing->count) one->playing = NULL;
    }
}

static void add_loop(voice *loop, const recording *looped, gains wanted, float *samples,
                     size_t frames) {
    if (loudness(wanted) + loudness(loop->level) < INAUDIBLE / 10) return;
    size_t at = (size_t)loop->at;
    for (size_t i = 0; i < frames; i++) {
        loop->level.left = mixed(loop->level.left, wanted.left, LOOP_FADE);
        loop->level.right = mixed(loop->level.right, wanted.right, LOOP_FADE);
        samples[2 * i] += looped->samples[at] * loop->level.left;
        samples[2 * i + 1] += looped->samples[at] * loop->level.right;
        if (++at == looped->count) at = 0;
    }
    loop->at = (double)at;
}

/* Stops short of the numbers that are too small for a processor to handle quickly. */
static float faded(float value, float share) {
    return fabsf(value) < 1e-9f ? 0 : value * (1 - share);
}

/* The limiter takes hold at once and lets go slowly, so a loud passage is turned down whole. */
static void finish_frame(mixer *self, float *pair) {
    float left = pair[0] + self->residue.left, right = pair[1] + self->residue.right;
    self->residue =
        (gains){faded(self->residue.left, RESIDUE_FADE), faded(self->residue.right, RESIDUE_FADE)};
    self->peak = fmaxf(faded(self->peak, LIMITER_RELEASE), fmaxf(fabsf(left), fabsf(right)));
    self->volume = clamped(self->volume + (self->silenced ? -MUTE_FADE : MUTE_FADE), 0, 1);
    float gain = self->volume * MIXER_CEILING / fmaxf(self->peak, MIXER_CEILING);
    pair[0] = left * gain;
    pair[1] = right * gain;
}

void mixer_render(mixer *self, float *samples, size_t frames) {
    memset(samples, 0, 2 * frames * sizeof *samples);
    for (int i = 0; i < MOST_VOICES; i++) add_voice(&self->voices[i], samples, frames);
    for (int i = 0; i < LOOPS; i++)
        add_loop(&self->loops[i], &self->sounds->sounds[FIRST_LOOP + i], self->wanted[i], samples,
                 frames);
    for (size_t i = 0; i < frames; i++) finish_frame(self, &samples[2 * i]);
    if (self->volume == 0) memset(self->voices, 0, sizeof self->voices);
}
