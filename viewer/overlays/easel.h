/* Draws what a pen has gathered. One easel serves any number of pens. */
#ifndef VIEW_OVERLAYS_EASEL_H
#define VIEW_OVERLAYS_EASEL_H

#include "hud/canvas.h"
#include "overlays/pen.h"

typedef struct easel easel;

/* NULL after a printed error. */
easel *easel_create(void);
void easel_destroy(easel *self);
/* Over the world, whose depths must still be there: lines that it hides show faintly. `scale` is
 * pixels to a point. */
void easel_draw(easel *self, const pen *drawn, float scale);
/* Its labels, on a canvas that has been begun. */
void easel_label(const pen *drawn, canvas *onto);

#endif
