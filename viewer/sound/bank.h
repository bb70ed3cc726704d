/* Every sound, synthesised at the start. */
#ifndef VIEW_SOUND_BANK_H
#define VIEW_SOUND_BANK_H

#include <stddef.h>

enum { SAMPLE_RATE = 32000 }; /* Hz */

/* One channel, within -1 to 1. */
typedef struct recording {
    float *samples;
    size_t count;
} recording;

typedef enum sound {
    SOUND_BLAST,
    SOUND_CRACK,
    SOUND_UNLOAD,
    SOUND_LOAD,
    SOUND_KICK,
    SOUND_THUD,
    SOUND_PECK,
    SOUND_KNOCK,
    SOUND_RICOCHET,
    SOUND_SHATTER,
    SOUND_CRUSH,
    SOUND_STEP,
    SOUND_JUMP,
    SOUND_SPLASH,
    SOUND_IGNITE,
    SOUND_PICKUP,
    SOUND_MUNCH,
    SOUND_POP,
    SOUND_DOOR,
    SOUND_WHISTLE,
    SOUND_BELL,
    SOUND_PAGE,
    SOUND_CHIRP,
    SOUND_SQUAWK,
    SOUND_GROAN,
    SOUND_ZIP,
    SOUND_GRUNT,
    SOUND_GRUMBLE,
    SOUND_WIN,
    SOUND_LOSE,
    /* These loop. */
    SOUND_FIRE,
    SOUND_SWARM,
    SOUND_WATER,
    SOUND_DAY_TUNE,
    SOUND_NIGHT_TUNE,
    SOUNDS,
    FIRST_LOOP = SOUND_FIRE
} sound;

typedef struct bank {
    recording sounds[SOUNDS];
} bank;

bank bank_make(void);
void bank_release(bank *self);

#endif
