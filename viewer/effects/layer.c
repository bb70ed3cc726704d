#include "effects/effects.h"
#include "scenery/kit_draw.h"

typedef struct state {
    kit sprites;
    kit_drawer *drawer;
    quality wanted;
} state;

static void *create(const stage *level, quality wanted) {
    kit_drawer *drawer = kit_drawer_create(level, wanted);
    if (!drawer) return NULL;
    state *self = allocate(1, sizeof *self);
    *self = (state){.drawer = drawer, .wanted = wanted};
    sprites_make(&self->sprites);
    return self;
}

static void draw(void *mine, const show *frame, draw_pass pass, const lens *through) {
    (void)through;
    state *self = mine;
    if (pass == PASS_SOLID) effects_choose(&self->sprites, frame, self->wanted);
    if (pass != PASS_SHADOW) kit_draw(self->drawer, &self->sprites, pass);
}

static void destroy(void *mine) {
    state *self = mine;
    kit_drawer_destroy(self->drawer);
    kit_release(&self->sprites);
    free(self);
}

/* It keeps nothing of a stage. */
static void restage(void *mine, const stage *level) {
    (void)mine;
    (void)level;
}

const layer effects_layer = {create, draw, destroy, restage};
