#include "scenery/kit_draw.h"
#include "scenery/scenery.h"

typedef struct state {
    scenery *scenery;
    kit_drawer *drawer;
} state;

static void *create(const stage *level, quality wanted) {
    kit_drawer *drawer = kit_drawer_create(level, wanted);
    if (!drawer) return NULL;
    state *self = allocate(1, sizeof *self);
    *self = (state){scenery_create(level, wanted), drawer};
    return self;
}

static void draw(void *mine, const show *frame, draw_pass pass, const lens *through) {
    state *self = mine;
    if (pass == PASS_SHADOW || pass == PASS_SOLID)
        scenery_choose(self->scenery, frame, through, pass == PASS_SHADOW);
    kit_draw(self->drawer, &self->scenery->kit, pass);
}

static void destroy(void *mine) {
    state *self = mine;
    kit_drawer_destroy(self->drawer);
    scenery_destroy(self->scenery);
    free(self);
}

static void restage(void *mine, const stage *level) {
    state *self = mine;
    quality wanted = self->scenery->lavish ? QUALITY_HIGH : QUALITY_LOW;
    kit_drawer_forget(self->drawer);
    scenery_destroy(self->scenery);
    self->scenery = scenery_create(level, wanted);
}

const layer scenery_layer = {create, draw, destroy, restage};
