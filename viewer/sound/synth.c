#include "sound/synth.h"

#include "core/list.h"
#include "core/vec.h"

enum { BLOCK = 16 };                 /* samples between changes of pitch and filter */
static const float RELEASE = 0.012f; /* s at least, so that no tone ends in a click */

recording recording_make(float seconds) {
    size_t count = (size_t)lroundf(seconds * SAMPLE_RATE);
    return (recording){allocate(count, sizeof(float)), count};
}

typedef struct oscillator {
    float phase, step; /* turns */
    float spark;
    uint32_t noise;
} oscillator;

static float white(oscillator *self) {
    self->noise = self->noise * 1664525u + 1013904223u;
    return (float)(self->noise >> 8) / 8388608.0f - 1;
}

/* Its jump is rounded by a polynomial step (polyBLEP), which keeps most aliases out. */
static float saw(float phase, float step) {
    float after = 1 - phase / step, before = 1 - (1 - phase) / step;
    return 2 * phase - 1 + (after > 0 ? after * after : before > 0 ? -before * before : 0);
}

static float oscillate(oscillator *self, waveform wave) {
    self->phase += self->step;
    if (self->phase >= 1) self->phase -= 1;
    float phase = self->phase, centred = 1 - 2 * phase, arch = 4 * centred * (1 - fabsf(centred));
    switch (wave) {
    case WAVE_SINE: return arch * (0.775f + 0.225f * fabsf(arch)); /* within 0.001 */
    case WAVE_SAW: return saw(phase, self->step);
    case WAVE_SQUARE:
        return saw(phase, self->step) - saw(phase + (phase < 0.5f ? 0.5f : -0.5f), self->step);
    case WAVE_NOISE: return white(self);
    case WAVE_CRACKLE: break;
    }
    self->spark = white(self) + 1 < 2 * self->step ? white(self) : self->spark * 0.985f + 1e-6f;
    return self->spark * white(self);
}

static float glide(const float ends[2], float share) {
    return ends[1] > 0 ? ends[0] * powf(ends[1] / ends[0], share) : ends[0];
}

/* With no decay it fades out as it faded in, so that tones can overlap evenly. */
static float envelope(const tone *shape, float time) {
    float attack = fmaxf(shape->attack, 0.001f);
    float release = shape->decay > 0 ? fmaxf(RELEASE, shape->length / 6) : fmaxf(RELEASE, attack);
    float edge = clamped(fminf(time / attack, (shape->length - time) / release), 0, 1);
    return shape->gain * (shape->decay > 0 ? edge * expf(-shape->decay * time / shape->length)
                                           : sinf(edge * TURN / 4));
}

/* The filter is a state-variable one with trapezoidal integrators, stable at any frequency. */
void recording_add_tone(recording *into, const tone *added) {
    size_t at = (size_t)(added->start * SAMPLE_RATE) % into->count;
    oscillator source = {.noise = (uint32_t)(at + into->count)};
    float band_state = 0, low_state = 0, level = 0;
    float damping = added->resonance > 0 ? 1 / added->resonance : 1.2f;
    for (int done = 0; (float)done < added->length * SAMPLE_RATE; done += BLOCK) {
        float time = (float)done / SAMPLE_RATE, share = time / added->length;
        source.step = glide(added->pitch, share) / SAMPLE_RATE;
        if (added->wobble[0] > 0)
            source.step *= 1 + added->wobble[1] * sinf(TURN * added->wobble[0] * time);
        float warp = tanf(TURN / 2 * glide(added->filter, share) / SAMPLE_RATE);
        float scale = 1 / (1 + warp * (warp + damping));
        float rise = (envelope(added, time + (float)BLOCK / SAMPLE_RATE) - level) / BLOCK;
        for (int i = 0; i < BLOCK; i++) {
            float value = oscillate(&source, added->wave);
            if (warp > 0) {
                float band = scale * (band_state + warp * (value - low_state));
                float low = low_state + warp * band;
                band_state = 2 * band - band_state;
                low_state = 2 * low - low_state;
                value = added->resonance > 0 ? band : low;
            }
            level += rise;
            into->samples[at] += value * level;
            if (++at == into->count) at = 0;
        }
    }
}

void recording_add(recording *into, const recording *added, float start, float gain) {
    size_t at = (size_t)(start * SAMPLE_RATE) % into->count;
    for (size_t i = 0; i < added->count; i++) {
        into->samples[at] += added->samples[i] * gain;
        if (++at == into->count) at = 0;
    }
}

void recording_normalise(recording *self, float peak) {
    float highest = 1e-9f;
    for (size_t i = 0; i < self->count; i++)
        if (fabsf(self->samples[i]) > highest) highest = fabsf(self->samples[i]);
    float scale = peak / highest;
    for (size_t i = 0; i < self->count; i++) self->samples[i] *= scale;
}
