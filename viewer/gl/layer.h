/* One part of the picture, such as the terrain or the creatures. */
#ifndef VIEW_GL_LAYER_H
#define VIEW_GL_LAYER_H

#include "core/show.h"

/* In the order of drawing. Each begins with back faces culled and the depth test on, and a layer
 * that changes any such state puts it back. */
typedef enum draw_pass {
    PASS_SHADOW,   /* depth alone, through each of the sun's lenses; left out at low quality */
    PASS_SOLID,    /* opaque */
    PASS_BACKDROP, /* the sky, where nothing solid is */
    PASS_CLEAR,    /* blended by premultiplied alpha, and writing no depth */
    PASSES
} draw_pass;

typedef struct layer {
    /* NULL after a printed error. The stage outlives what it returns. */
    void *(*create)(const stage *level, quality wanted);
    /* `through` is the show's lens, or the sun's. */
    void (*draw)(void *self, const show *frame, draw_pass pass, const lens *through);
    void (*destroy)(void *self);
    /* Takes another stage with the same land, and keeps its shaders. If NULL, it is made anew. */
    void (*restage)(void *self, const stage *level);
} layer;

#endif
