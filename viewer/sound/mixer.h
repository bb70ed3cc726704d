/* Mixes the bank's sounds for two ears. It knows no device, and allocates nothing. */
#ifndef VIEW_SOUND_MIXER_H
#define VIEW_SOUND_MIXER_H

#include "core/vec.h"
#include "sound/bank.h"

enum { MOST_VOICES = 24, MOST_ALIKE = 4, LOOPS = SOUNDS - FIRST_LOOP };
#define MIXER_CEILING 0.9f /* that no sample passes */

typedef struct gains {
    float left, right;
} gains;

typedef struct listener {
    sim_vec3 at, right;
} listener;

/* Panned at constant power. Within `reach` m it has its whole gain, and beyond that it falls with
 * the distance. */
gains gains_at(listener ears, sim_vec3 source, float gain, float reach);

typedef struct voice {
    const recording *playing; /* NULL if it is free */
    double at;                /* samples into it */
    float speed;
    gains level;
} voice;

/* Start one zeroed but for `sounds`, which must outlive it. */
typedef struct mixer {
    const bank *sounds;
    voice voices[MOST_VOICES];
    voice loops[LOOPS];
    gains wanted[LOOPS];
    bool silenced;
    float volume;  /* on its way to 0 or 1 */
    float peak;    /* the highest sum of late, for the limiter */
    gains residue; /* of voices that were cut off, dying away so that they do not click */
} mixer;

/* When there are too many in all, or of this sound, it takes the place of the faintest, or is
 * dropped if it would be that itself. A `speed` of 2 is an octave up. */
void mixer_play(mixer *self, sound which, gains level, float speed);
/* A loop fades to this level. */
void mixer_loop(mixer *self, sound which, gains level);
/* Writes a left and a right sample for each frame. */
void mixer_render(mixer *self, float *samples, size_t frames);

#endif
