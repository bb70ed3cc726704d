/* The recipes of the effects. */
#include "sound/synth.h"

#include "core/list.h"
#include "core/vec.h"

enum { MOST_TONES = 6 };
static const float LOOP_SECONDS = 2;

#define SINE(start, length, gain, ...)                                                             \
    { WAVE_SINE, start, length, gain, __VA_ARGS__ }
#define SAW(start, length, gain, ...)                                                              \
    { WAVE_SAW, start, length, gain, __VA_ARGS__ }
#define SQUARE(start, length, gain, ...)                                                           \
    { WAVE_SQUARE, start, length, gain, __VA_ARGS__ }
#define NOISE(start, length, gain, ...)                                                            \
    { WAVE_NOISE, start, length, gain, __VA_ARGS__ }
#define CRACKLE(start, length, gain, ...)                                                          \
    { WAVE_CRACKLE, start, length, gain, __VA_ARGS__ }

/* clang-format off */
static const tone recipes[SOUND_DAY_TUNE][MOST_TONES] = {
    [SOUND_BLAST] = {
        NOISE(0, 0.35f, 1.3f, .filter = {9000, 300}, .decay = 5),
        SINE(0, 0.4f, 0.9f, .pitch = {170, 35}, .decay = 5),
        NOISE(0.04f, 0.8f, 0.9f, .filter = {700, 120}, .attack = 0.04f, .decay = 4)},
    [SOUND_CRACK] = {
        NOISE(0, 0.12f, 1.3f, .filter = {13000, 2000}, .decay = 5),
        SINE(0, 0.15f, 0.7f, .pitch = {260, 70}, .decay = 4),
        NOISE(0.03f, 0.7f, 0.5f, .filter = {1800, 250}, .attack = 0.02f, .decay = 5)},
    [SOUND_UNLOAD] = {
        NOISE(0, 0.04f, 1, .filter = {2600}, .resonance = 5, .decay = 5),
        NOISE(0.06f, 0.16f, 0.3f, .filter = {1800, 800}, .resonance = 3, .attack = 0.04f, .decay = 2)},
    [SOUND_LOAD] = {
        NOISE(0, 0.06f, 1, .filter = {1300}, .resonance = 5, .decay = 4),
        NOISE(0.11f, 0.08f, 1, .filter = {2900}, .resonance = 8, .decay = 5),
        SINE(0.11f, 0.06f, 0.7f, .pitch = {240, 140}, .decay = 4)},
    [SOUND_KICK] = {
        SINE(0, 0.2f, 1, .pitch = {220, 50}, .decay = 3),
        NOISE(0, 0.06f, 0.9f, .filter = {4000, 800}, .decay = 4),
        SINE(0.05f, 0.45f, 0.4f, .pitch = {220, 820}, .attack = 0.02f, .decay = 2.5f, .wobble = {19, 0.13f})},
    [SOUND_THUD] = {
        SINE(0, 0.14f, 1, .pitch = {170, 60}, .decay = 4),
        NOISE(0, 0.09f, 1, .filter = {2200, 400}, .decay = 4)},
    [SOUND_PECK] = {
        SINE(0, 0.05f, 1, .pitch = {1250, 800}, .decay = 5),
        NOISE(0, 0.02f, 0.3f, .filter = {3200}, .resonance = 3, .decay = 3),
        SINE(0.08f, 0.05f, 0.7f, .pitch = {1100, 720}, .decay = 5)},
    [SOUND_KNOCK] = {
        SINE(0, 0.1f, 0.8f, .pitch = {430, 370}, .decay = 6),
        NOISE(0, 0.08f, 0.8f, .filter = {1500, 700}, .resonance = 2, .decay = 5)},
    [SOUND_RICOCHET] = {
        NOISE(0, 0.03f, 0.7f, .filter = {4000}, .resonance = 2, .decay = 4),
        SINE(0, 0.45f, 0.7f, .pitch = {3600, 1100}, .decay = 3, .wobble = {47, 0.04f})},
    [SOUND_SHATTER] = {
        CRACKLE(0, 0.35f, 1, .pitch = {300, 40}, .filter = {5200}, .resonance = 3, .decay = 3),
        SINE(0.02f, 0.2f, 0.25f, .pitch = {3730}, .decay = 5)},
    [SOUND_CRUSH] = {
        SINE(0, 0.5f, 1, .pitch = {110, 35}, .decay = 4),
        CRACKLE(0, 0.3f, 1.4f, .pitch = {400, 60}, .filter = {2500, 600}, .decay = 3),
        SINE(0, 0.7f, 0.25f, .pitch = {311}, .decay = 5),
        SINE(0, 0.5f, 0.15f, .pitch = {757}, .decay = 5)},
    [SOUND_STEP] = {
        NOISE(0, 0.1f, 1, .filter = {1500, 350}, .attack = 0.006f, .decay = 4),
        SINE(0, 0.06f, 0.3f, .pitch = {120, 70}, .decay = 3)},
    [SOUND_JUMP] = {SINE(0, 0.16f, 1, .pitch = {210, 520}, .attack = 0.01f, .decay = 2)},
    [SOUND_SPLASH] = {
        SINE(0, 0.13f, 0.7f, .pitch = {160, 620}, .decay = 2),
        NOISE(0.02f, 0.7f, 0.8f, .filter = {1100, 3800}, .resonance = 0.9f, .attack = 0.03f, .decay = 4),
        SINE(0.27f, 0.06f, 0.25f, .pitch = {700, 1500}, .decay = 2),
        SINE(0.41f, 0.05f, 0.18f, .pitch = {950, 1900}, .decay = 2)},
    [SOUND_IGNITE] = {
        NOISE(0, 0.6f, 1, .filter = {200, 2200}, .attack = 0.14f, .decay = 3),
        CRACKLE(0.1f, 0.5f, 0.3f, .pitch = {60}, .decay = 2)},
    [SOUND_PICKUP] = {
        SQUARE(0, 0.09f, 1, .pitch = {784}, .filter = {3500}, .decay = 1),
        SQUARE(0.07f, 0.09f, 1, .pitch = {1047}, .filter = {3500}, .decay = 1),
        SQUARE(0.14f, 0.35f, 1, .pitch = {1568}, .filter = {4500}, .decay = 4)},
    [SOUND_MUNCH] = {
        CRACKLE(0, 0.08f, 1, .pitch = {700}, .filter = {1700}, .resonance = 1.5f, .decay = 2),
        CRACKLE(0.15f, 0.08f, 0.9f, .pitch = {700}, .filter = {1300}, .resonance = 1.5f, .decay = 2),
        SINE(0.32f, 0.1f, 0.4f, .pitch = {420, 180}, .attack = 0.01f, .decay = 1)},
    [SOUND_POP] = {SINE(0, 0.09f, 1, .pitch = {330, 1300}, .decay = 3)},
    [SOUND_DOOR] = {
        SAW(0, 0.55f, 0.35f, .pitch = {45, 110}, .filter = {700, 1200}, .resonance = 7, .attack = 0.08f, .wobble = {7, 0.15f}),
        SINE(0.52f, 0.25f, 1, .pitch = {120, 55}, .decay = 4),
        NOISE(0.52f, 0.15f, 0.8f, .filter = {1500, 300}, .decay = 4)},
    [SOUND_WHISTLE] = {
        SINE(0, 0.7f, 1, .pitch = {2450}, .attack = 0.03f, .wobble = {33, 0.04f}),
        NOISE(0, 0.7f, 0.15f, .filter = {2500}, .resonance = 5, .attack = 0.03f)},
    [SOUND_BELL] = {
        SINE(0, 1, 1, .pitch = {880}, .decay = 4),
        SINE(0, 0.7f, 0.6f, .pitch = {2110}, .decay = 4),
        SINE(0, 0.4f, 0.4f, .pitch = {3670}, .decay = 4)},
    [SOUND_PAGE] = {
        SINE(0, 0.1f, 1, .pitch = {659}, .decay = 4),
        SINE(0.07f, 0.2f, 1, .pitch = {988}, .decay = 5)},
    [SOUND_CHIRP] = {
        SINE(0, 0.08f, 1, .pitch = {1300, 2300}, .attack = 0.015f),
        SINE(0.12f, 0.14f, 1, .pitch = {2400, 1500}, .attack = 0.02f, .wobble = {38, 0.05f})},
    [SOUND_SQUAWK] = {
        SAW(0, 0.09f, 1, .pitch = {430, 860}, .filter = {1100, 2000}, .resonance = 2.5f, .attack = 0.015f),
        SAW(0.08f, 0.3f, 1, .pitch = {880, 480}, .filter = {2200, 1100}, .resonance = 2.5f, .attack = 0.015f, .decay = 1.3f, .wobble = {43, 0.08f}),
        NOISE(0.05f, 0.25f, 0.2f, .filter = {3000}, .resonance = 2, .attack = 0.02f, .decay = 2)},
    [SOUND_GROAN] = {
        SAW(0, 0.85f, 1, .pitch = {118, 78}, .filter = {620, 380}, .resonance = 4, .attack = 0.18f, .wobble = {9, 0.05f}),
        SAW(0, 0.85f, 0.6f, .pitch = {121, 76}, .filter = {1150, 800}, .resonance = 6, .attack = 0.22f, .wobble = {23, 0.05f})},
    [SOUND_ZIP] = {SAW(0, 0.18f, 1, .pitch = {420, 190}, .filter = {2600}, .resonance = 1.5f, .attack = 0.02f, .decay = 1.5f)},
    [SOUND_GRUNT] = {
        SAW(0, 0.22f, 1, .pitch = {310, 180}, .filter = {800, 420}, .resonance = 4, .attack = 0.012f, .decay = 2),
        SAW(0, 0.2f, 0.6f, .pitch = {310, 185}, .filter = {1400, 950}, .resonance = 6, .attack = 0.012f, .decay = 2)},
    [SOUND_GRUMBLE] = {
        SAW(0, 0.13f, 1, .pitch = {210, 235}, .filter = {450, 900}, .resonance = 4, .attack = 0.03f),
        SAW(0.16f, 0.1f, 1, .pitch = {250, 225}, .filter = {1000, 600}, .resonance = 4, .attack = 0.03f),
        SAW(0.29f, 0.12f, 1, .pitch = {205, 215}, .filter = {500, 1200}, .resonance = 4, .attack = 0.03f),
        SAW(0.46f, 0.28f, 1, .pitch = {235, 155}, .filter = {950, 380}, .resonance = 4, .attack = 0.05f)},
    [SOUND_WIN] = {
        SAW(0, 0.15f, 1, .pitch = {392}, .filter = {2600}, .attack = 0.015f),
        SAW(0.16f, 0.15f, 1, .pitch = {523.3f}, .filter = {2800}, .attack = 0.015f),
        SAW(0.32f, 0.15f, 1, .pitch = {659.3f}, .filter = {3000}, .attack = 0.015f),
        SAW(0.5f, 1.2f, 0.8f, .pitch = {784}, .filter = {4000, 1500}, .attack = 0.02f, .decay = 1, .wobble = {6, 0.008f}),
        SAW(0.5f, 1.2f, 0.5f, .pitch = {659.3f}, .filter = {3000, 1200}, .attack = 0.02f, .decay = 1),
        SAW(0.5f, 1.2f, 0.5f, .pitch = {261.6f}, .filter = {2000, 900}, .attack = 0.02f, .decay = 1)},
    [SOUND_LOSE] = {
        SAW(0, 0.36f, 1, .pitch = {293.7f}, .filter = {400, 1400}, .resonance = 2, .attack = 0.04f),
        SAW(0.4f, 0.36f, 1, .pitch = {277.2f}, .filter = {400, 1300}, .resonance = 2, .attack = 0.04f),
        SAW(0.8f, 0.36f, 1, .pitch = {261.6f}, .filter = {400, 1200}, .resonance = 2, .attack = 0.04f),
        SAW(1.2f, 1, 1, .pitch = {246.9f, 233}, .filter = {1200, 350}, .resonance = 2, .attack = 0.06f, .wobble = {6, 0.025f})},
    /* A loop's tones overlap themselves by their attack. */
    [SOUND_FIRE] = {
        NOISE(0, 2.2f, 0.7f, .filter = {320}, .attack = 0.2f),
        CRACKLE(0, 2.2f, 0.7f, .pitch = {22}, .filter = {5000}, .attack = 0.2f)},
    [SOUND_SWARM] = {
        SAW(0, 2.2f, 1, .pitch = {187}, .filter = {2400}, .attack = 0.2f, .wobble = {2.5f, 0.04f}),
        SAW(0.7f, 2.2f, 0.8f, .pitch = {214}, .filter = {2800}, .attack = 0.2f, .wobble = {3.7f, 0.05f})},
    [SOUND_WATER] = {NOISE(0, 2.2f, 1, .filter = {1400}, .attack = 0.2f)},
};
/* clang-format on */

static recording synthesise(const tone *recipe, bool loops) {
    float seconds = 0;
    for (int i = 0; i < MOST_TONES; i++)
        seconds = fmaxf(seconds, recipe[i].start + recipe[i].length + 0.002f);
    recording made = recording_make(loops ? LOOP_SECONDS : seconds);
    for (int i = 0; i < MOST_TONES && recipe[i].length > 0; i++)
        recording_add_tone(&made, &recipe[i]);
    return made;
}

bank bank_make(void) {
    bank self;
    for (int i = 0; i < SOUND_DAY_TUNE; i++)
        self.sounds[i] = synthesise(recipes[i], i >= FIRST_LOOP);
    self.sounds[SOUND_DAY_TUNE] = tune_by_day();
    self.sounds[SOUND_NIGHT_TUNE] = tune_by_night();
    for (int i = 0; i < SOUNDS; i++) recording_normalise(&self.sounds[i], 1);
    return self;
}

void bank_release(bank *self) {
    for (int i = 0; i < SOUNDS; i++) free(self->sounds[i].samples);
}
