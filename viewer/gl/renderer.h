/* Draws a show, pass by pass and layer by layer, into the bound framebuffer. */
#ifndef VIEW_GL_RENDERER_H
#define VIEW_GL_RENDERER_H

#include "gl/layer.h"

typedef struct renderer renderer;

/* NULL after a printed error. The stage must outlive it. */
renderer *renderer_create(const stage *level, quality wanted);
/* For a stage with the same land, which is far quicker than making another. False after a printed
 * error. */
bool renderer_restage(renderer *self, const stage *level, quality wanted);
void renderer_destroy(renderer *self);
void renderer_draw(renderer *self, const show *frame);

#endif
