/* The audio device. */
#ifndef VIEW_SOUND_SPEAKER_H
#define VIEW_SOUND_SPEAKER_H

#include "core/show.h"

typedef struct speaker speaker;

/* NULL if there is no device, which is no error: the other calls then do nothing. */
speaker *speaker_open(void);
void speaker_close(speaker *self);
void speaker_present(speaker *self, const show *frame);

#endif
