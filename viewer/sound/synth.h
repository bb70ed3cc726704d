/* A small subtractive synthesiser. */
#ifndef VIEW_SOUND_SYNTH_H
#define VIEW_SOUND_SYNTH_H

#include "sound/bank.h"

typedef enum waveform { WAVE_SINE, WAVE_SAW, WAVE_SQUARE, WAVE_NOISE, WAVE_CRACKLE } waveform;

/* Pairs glide from the first to the second; a second of 0 holds the first. */
typedef struct tone {
    waveform wave;
    float start, length; /* s */
    float gain;
    float pitch[2];  /* Hz; of a crackle, its sparks a second */
    float filter[2]; /* Hz, or 0 for none */
    float resonance; /* the Q of a band-pass; at 0 it is a low-pass */
    float attack;    /* s */
    float decay;     /* the e-folds by which it dies away over its length */
    float wobble[2]; /* a vibrato's rate in Hz, and its depth as a share of the pitch */
} tone;

recording recording_make(float seconds);
/* What passes the end comes in again at the start, so that a loop has no seam. */
void recording_add_tone(recording *into, const tone *added);
void recording_add(recording *into, const recording *added, float start, float gain);

void recording_normalise(recording *self, float peak);

recording tune_by_day(void);
recording tune_by_night(void);

#endif
