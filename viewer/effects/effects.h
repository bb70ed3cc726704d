/* Smoke, stars, dust, fire and shots in flight, as a pure function of a show. */
#ifndef VIEW_EFFECTS_EFFECTS_H
#define VIEW_EFFECTS_EFFECTS_H

#include "effects/particles.h"

enum { EFFECTS_LOW_TRIANGLES = 6000, EFFECTS_HIGH_TRIANGLES = 200000 };

/* `sprites` is from sprites_make. Where triangles run short, the newest effects are kept. */
void effects_choose(kit *sprites, const show *frame, quality wanted);

#endif
