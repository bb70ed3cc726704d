/* Tells a mixer what there is to hear in each show. */
#ifndef VIEW_SOUND_CUES_H
#define VIEW_SOUND_CUES_H

#include "core/show.h"
#include "sound/mixer.h"

/* What it knows of the last show. Start one zeroed. */
typedef struct cues {
    uint64_t tick;
    bool grounded, reloading, ended;
} cues;

/* Each event sounds once, and none that a seek has passed over. */
void cues_follow(cues *self, const show *frame, mixer *out);

#endif
