#include "gl/renderer.h"

#include "command.h"
#include "gl/lighting.h"
#include "gl/program.h"

extern const layer cast_layer, scenery_layer, land_layer, effects_layer, exhibit_layer;

/* Within a pass they draw in this order, so what hides most comes first. */
static const layer *const layers[] = {
    &cast_layer, &scenery_layer, &land_layer, &effects_layer, &exhibit_layer,
};

struct renderer {
    void *states[COUNT_OF(layers)];
    lighting *light;
};

renderer *renderer_create(const stage *level, quality wanted) {
    renderer *self = allocate(1, sizeof *self);
    self->light = lighting_create(level, wanted);
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        self->states[i] = layers[i]->create(level, wanted);
        if (self->states[i]) continue;
        renderer_destroy(self);
        return NULL;
    }
    return self;
}

bool renderer_restage(renderer *self, const stage *level, quality wanted) {
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        if (layers[i]->restage) {
            layers[i]->restage(self->states[i], level);
            continue;
        }
        layers[i]->destroy(self->states[i]);
        self->states[i] = layers[i]->create(level, wanted);
        if (!self->states[i]) return false;
    }
    return true;
}

void renderer_destroy(renderer *self) {
    if (!self) return;
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        if (self->states[i]) layers[i]->destroy(self->states[i]);
    lighting_destroy(self->light);
    free(self);
}

static void draw_layers(renderer *self, const show *frame, draw_pass pass, const lens *through) {
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        if ((layers[i] == &exhibit_layer) == (frame->exhibit != NULL))
            layers[i]->draw(self->states[i], frame, pass, through);
}

void renderer_draw(renderer *self, const show *frame) {
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    for (int cascade = 0, count = lighting_begin(self->light, frame); cascade < count; cascade++) {
        lens sun = lighting_begin_cascade(self->light, frame, cascade);
        draw_layers(self, frame, PASS_SHADOW, &sun);
    }
    lighting_begin_view(self->light, frame);
    draw_layers(self, frame, PASS_SOLID, &frame->lens);
    draw_layers(self, frame, PASS_BACKDROP, &frame->lens);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    draw_layers(self, frame, PASS_CLEAR, &frame->lens);
    glDepthMask(GL_TRUE);
}
