/* Gives every shader its light, haze and shadows, as common.glsl reads them. */
#ifndef VIEW_GL_LIGHTING_H
#define VIEW_GL_LIGHTING_H

#include "land/light.h"

typedef struct lighting lighting;

lighting *lighting_create(const stage *level, quality wanted);
void lighting_destroy(lighting *self);

/* Call it first in each frame. Returns the number of cascades of shadows to draw. */
int lighting_begin(lighting *self, const show *frame);
/* Binds and clears a cascade's depths, and returns the lens to draw them through. */
lens lighting_begin_cascade(lighting *self, const show *frame, int cascade);
/* Binds again and clears the framebuffer that the frame began with. */
void lighting_begin_view(lighting *self, const show *frame);

#endif
