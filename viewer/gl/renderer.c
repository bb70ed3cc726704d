#include "gl/renderer.h"

#include "command.h"
#include "gl/program.h"

#include <string.h>

extern const layer terrain_layer;

/* Within a pass they draw in this order, so what hides most comes first. */
static const layer *const layers[] = {
    &terrain_layer,
};

enum { SHADOW_PIXELS = 2048 };
static const float SHADOW_REACH = 70, SHADOW_DEPTH = 600; /* m */

/* As `frame` in common.glsl. */
typedef struct frame_block {
    float to_clip[16], to_sun[16];
    float eye[4], sun[4], sun_light[4], sky_light[4], ground_light[4], haze[4];
} frame_block;

struct renderer {
    void *states[COUNT_OF(layers)];
    frame_block block;
    GLuint block_buffer, shadow_depths, shadow_target;
};

static void prepare_shadows(renderer *self) {
    glGenTextures(1, &self->shadow_depths);
    glActiveTexture(GL_TEXTURE0 + SHADOW_UNIT);
    glBindTexture(GL_TEXTURE_2D, self->shadow_depths);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, SHADOW_PIXELS, SHADOW_PIXELS, 0,
                 GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glActiveTexture(GL_TEXTURE0);
    GLint target;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glGenFramebuffers(1, &self->shadow_target);
    glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_target);
    glFramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, self->shadow_depths, 0);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)target);
}

renderer *renderer_create(const stage *level, quality wanted) {
    renderer *self = allocate(1, sizeof *self);
    self->block = (frame_block){.sun = {0.48f, 0.72f, 0.50f, 0},
                                .sun_light = {0.62f, 0.57f, 0.45f},
                                .sky_light = {0.58f, 0.62f, 0.72f},
                                .ground_light = {0.46f, 0.44f, 0.42f},
                                .haze = {0.76f, 0.89f, 0.98f, 0.0012f}};
    glGenBuffers(1, &self->block_buffer);
    if (wanted == QUALITY_HIGH) prepare_shadows(self);
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        self->states[i] = layers[i]->create(level, wanted);
        if (self->states[i]) continue;
        renderer_destroy(self);
        return NULL;
    }
    return self;
}

void renderer_destroy(renderer *self) {
    if (!self) return;
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        if (self->states[i]) layers[i]->destroy(self->states[i]);
    glDeleteBuffers(1, &self->block_buffer);
    glDeleteTextures(1, &self->shadow_depths);
    glDeleteFramebuffers(1, &self->shadow_target);
    free(self);
}

static void look_through(renderer *self, const lens *through) {
    memcpy(self->block.to_clip, through->to_clip, sizeof through->to_clip);
    glBindBufferBase(GL_UNIFORM_BUFFER, FRAME_BLOCK, self->block_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof self->block, &self->block, GL_STREAM_DRAW);
    glViewport(0, 0, through->width, through->height);
    glClearColor(self->block.haze[0], self->block.haze[1], self->block.haze[2], 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

static void draw_layers(renderer *self, const show *frame, draw_pass pass, const lens *through) {
    for (size_t i = 0; i < COUNT_OF(layers); i++)
        layers[i]->draw(self->states[i], frame, pass, through);
}

static void cast_shadows(renderer *self, const show *frame) {
    sim_vec3 middle = vec_along(frame->lens.eye, frame->lens.forward, SHADOW_REACH * 0.7f);
    sim_vec3 down = vec(-self->block.sun[0], -self->block.sun[1], -self->block.sun[2]);
    lens sun = lens_make_parallel(middle, down, SHADOW_REACH, SHADOW_DEPTH, SHADOW_PIXELS);
    memcpy(self->block.to_sun, sun.to_clip, sizeof sun.to_clip);
    GLint target;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &target);
    glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_target);
    look_through(self, &sun);
    draw_layers(self, frame, PASS_SHADOW, &sun);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)target);
}

void renderer_draw(renderer *self, const show *frame) {
    sim_vec3 eye = frame->lens.eye;
    memcpy(self->block.eye, (float[]){eye.x, eye.y, eye.z, (float)frame->seconds},
           sizeof(float[4]));
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glEnable(GL_CULL_FACE);
    glDisable(GL_BLEND);
    if (self->shadow_target) cast_shadows(self, frame);
    look_through(self, &frame->lens);
    draw_layers(self, frame, PASS_SOLID, &frame->lens);
    draw_layers(self, frame, PASS_BACKDROP, &frame->lens);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glDepthMask(GL_FALSE);
    draw_layers(self, frame, PASS_CLEAR, &frame->lens);
    glDepthMask(GL_TRUE);
}
