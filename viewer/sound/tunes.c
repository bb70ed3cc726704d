/* The two tunes: a calypso by day, and a tiptoe in a minor key by night. */
#include "sound/synth.h"

#include "core/list.h"
#include "core/vec.h"

#include <string.h>

enum { KEYS = 128 }; /* numbered as in MIDI */
enum { MOST_PARTIALS = 3 };

/* Its pitches and filters are multiples of the note's. */
typedef tone instrument[MOST_PARTIALS];

static const instrument MARIMBA = {{WAVE_SINE, 0, 0.55f, 1, .pitch = {1}, .decay = 5},
                                   {WAVE_SINE, 0, 0.16f, 0.35f, .pitch = {4}, .decay = 5},
                                   {WAVE_SINE, 0, 0.3f, 0.2f, .pitch = {2}, .decay = 4}};
static const instrument PLUCK = {
    {WAVE_SAW, 0, 0.22f, 1, .pitch = {1}, .filter = {7, 1.5f}, .attack = 0.004f, .decay = 4}};
static const instrument BASS = {
    {WAVE_SINE, 0, 0.36f, 1, .pitch = {1}, .attack = 0.006f, .decay = 2.5f},
    {WAVE_SAW, 0, 0.25f, 0.45f, .pitch = {1}, .filter = {8, 2}, .attack = 0.006f, .decay = 3}};
static const instrument CELESTA = {
    {WAVE_SINE, 0, 1.4f, 1, .pitch = {1}, .attack = 0.004f, .decay = 5},
    {WAVE_SINE, 0, 0.5f, 0.2f, .pitch = {3}, .decay = 5}};
static const instrument DRONE = {{WAVE_SQUARE, 0, 3.4f, 1, .pitch = {1}, .filter = {2},
                                  .attack = 0.7f, .wobble = {4.5f, 0.003f}}};
static const instrument SHAKER = {
    {WAVE_NOISE, 0, 0.07f, 1, .filter = {16}, .resonance = 1.5f, .attack = 0.01f, .decay = 4}};
static const instrument BONGO = {{WAVE_SINE, 0, 0.12f, 1, .pitch = {1.15f, 0.9f}, .decay = 5}};

typedef struct part {
    const tone *voice; /* an instrument */
    float gain;
    /* Quavers, between spaces or bar lines: "." rests, and notes such as "C4" or "F#4" that touch
     * sound together. It repeats until the tune ends. */
    const char *score;
} part;

static recording play_key(const tone *voice, int key) {
    float hertz = 440 * exp2f((float)(key - 69) / 12);
    recording note = recording_make(voice[0].length + 0.002f);
    for (int i = 0; i < MOST_PARTIALS && voice[i].length > 0; i++) {
        tone partial = voice[i];
        for (int end = 0; end < 2; end++) {
            partial.pitch[end] *= hertz;
            partial.filter[end] *= hertz;
        }
        recording_add_tone(&note, &partial);
    }
    return note;
}

static int read_key(const char **at) {
    static const int semitones[] = {9, 11, 0, 2, 4, 5, 7}; /* of A to G, above C */
    int key = semitones[*(*at)++ - 'A'];
    if (**at == '#' || **at == 'b') key += *(*at)++ == '#' ? 1 : -1;
    return key + 12 * (*(*at)++ - '0' + 1);
}

/* Each key is synthesised once. `swing` is the share of a quaver by which off-beats are late. */
static void play_part(recording *tune, const part *line, int quavers, float swing) {
    recording notes[KEYS] = {0};
    float quaver = (float)tune->count / SAMPLE_RATE / (float)quavers;
    const char *at = line->score;
    for (int i = 0; i < quavers; i++) {
        if (!*at) at = line->score;
        while (*at >= 'A' && *at <= 'G') {
            int key = read_key(&at);
            if (!notes[key].samples) notes[key] = play_key(line->voice, key);
            recording_add(tune, &notes[key], ((float)i + swing * (float)(i % 2)) * quaver,
                          line->gain * (i % 2 ? 0.82f : 1));
        }
        at += *at == '.';
        at += strspn(at, " |");
    }
    for (int key = 0; key < KEYS; key++) free(notes[key].samples);
}

static recording play(const part *parts, int bars, float beats_a_minute, float swing) {
    recording tune = recording_make((float)bars * 4 * 60 / beats_a_minute);
    for (; parts->voice; parts++) play_part(&tune, parts, bars * 8, swing);
    return tune;
}

#define ON_C ". E4G4C5 . E4G4C5 . . E4G4C5 . |"
#define ON_F ". F4A4C5 . F4A4C5 . . F4A4C5 . |"
#define ON_G ". D4G4B4 . D4G4B4 . . F4G4B4 . |"
#define ON_A_MINOR ". E4A4C5 . E4A4C5 . . E4A4C5 . |"

recording tune_by_day(void) {
    static const part parts[] = {
        {MARIMBA, 1,
         "E5 . G5 E5 . C5 D5 E5 | F5 . A5 F5 . C5 . . | D5 . G5 D5 . B4 C5 D5 | E5 G5 . E5 C5 . . "
         ". |"
         "E5 . G5 E5 . C5 E5 G5 | A5 . C6 A5 . F5 G5 A5 | G5 F5 . D5 B4 . D5 . | C5 . E5 . C5 . . "
         ". |"
         "A5 A5 . A5 . G5 F5 . | G5 G5 . G5 . E5 C5 . | D5 E5 F5 D5 . G5 . F5 | E5 . C5 A4 . . C5 "
         "E5 |"
         "A5 A5 . C6 . A5 F5 . | G5 . E5 G5 . C6 . . | B5 A5 G5 F5 . D5 B4 . | C5 . . G4 C5 . . ."},
        {PLUCK, 0.2f,
         ON_C ON_F ON_G ON_C ON_C ON_F ON_G ON_C ON_F ON_C ON_G ON_A_MINOR ON_F ON_C ON_G ON_C},
        {BASS, 0.7f,
         "C3 . . E3 . . G2 . | F2 . . A2 . . C3 . | G2 . . B2 . . D3 . | C3 . . G2 . . B2 . |"
         "C3 . . E3 . . G2 . | F2 . . A2 . . C3 . | G2 . . B2 . . G2 . | C3 . G2 . C3 . E3 . |"
         "F2 . . A2 . . C3 . | C3 . . E3 . . G2 . | G2 . . B2 . . G#2 . | A2 . . C3 . . E3 . |"
         "F2 . . A2 . . C3 . | C3 . . E3 . . C3 . | G2 . . B2 . . D3 . | C3 . . . G2 A2 B2 ."},
        {SHAKER, 0.1f, "A4 G4"},
        {BONGO, 0.25f, ". . G4 . . . C4 C4 | . . G4 . . G4 C4 ."},
        {0}};
    return play(parts, 16, 120, 0.1f);
}

recording tune_by_night(void) {
    static const part parts[] = {
        {CELESTA, 0.6f,
         "A5 . . . F5 . D5 . | G#5 . A5 . . . . . | Bb5 . . . G5 . D5 . | E5 . C#5 . . . . . |"
         "A5 . . D6 . . A5 . | Bb5 . A5 F5 . . D5 . | E5 . G5 . C#5 . E5 . | D5 . . . . . . ."},
        {BASS, 0.8f,
         "D2 . A2 . D3 . A2 . | D2 . A2 . D3 C3 Bb2 A2 | G2 . D3 . Bb2 . D3 . | A2 . E3 . A2 G2 F2 "
         "E2 |"
         "D2 . A2 . D3 . A2 . | Bb2 . F2 . Bb2 . F2 . | A2 . E2 . A2 . C#3 . | D3 . A2 . D2 . . ."},
        {DRONE, 0.07f,
         "F3A3 . . . . . . . | F3A3 . . . . . . . | G3Bb3 . . . . . . . | E3A3 . . . . . . . |"
         "F3A3 . . . . . . . | F3Bb3 . . . . . . . | E3G3 . . . . . . . | F3A3 . . . . . . ."},
        {BONGO, 0.08f, ". . D6 . . . A5 ."},
        {0}};
    return play(parts, 8, 80, 0.3f);
}
