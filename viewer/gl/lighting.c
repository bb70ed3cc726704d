#include "gl/lighting.h"

#include "gl/program.h"
#include "gl/texture.h"
#include "land/survey.h"

#include <string.h>

typedef struct row {
    sim_vec3 xyz;
    float w;
} row;

/* As `frame` in common.glsl. */
typedef struct frame_block {
    float to_clip[16], to_sun[CASCADES][16];
    row eye, sun, sun_light, sky_light, ground_light, haze, zenith;
    float survey_map[4], shadow_grain[4];
    lamp lamps[MOST_LAMPS];
} frame_block;

struct lighting {
    ambience day;
    frame_block block;
    GLuint block_buffer, shade_tops, shadow_depths, shadow_target;
    GLint view_target;
};

static void prepare_shadows(lighting *self) {
    glGenTextures(1, &self->shadow_depths);
    glBindTexture(GL_TEXTURE_2D_ARRAY, self->shadow_depths);
    glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_DEPTH_COMPONENT24, SHADOW_PIXELS, SHADOW_PIXELS,
                 CASCADES, 0, GL_DEPTH_COMPONENT, GL_FLOAT, NULL);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    glBindTexture(GL_TEXTURE_2D_ARRAY, 0);
    glGenFramebuffers(1, &self->shadow_target);
}

static void prepare_shade(lighting *self, const stage *level) {
    field heights = survey_heights(level);
    field tops = survey_shade(&heights, self->day.toward_sun);
    self->shade_tops = texture_of_floats(tops.values, tops.columns, tops.rows, 1);
    field_mapping(&tops, self->block.survey_map);
    self->block.shadow_grain[CASCADES] = tops.step_z;
    free(tops.values);
    free(heights.values);
}

lighting *lighting_create(const stage *level, quality wanted) {
    lighting *self = allocate(1, sizeof *self);
    ambience day = self->day = ambience_of(level);
    self->block = (frame_block){.sun = {day.toward_sun, day.night},
                                .sun_light = {day.sun, 0},
                                .sky_light = {day.sky, 0},
                                .ground_light = {day.ground, 0},
                                .haze = {day.haze, 0},
                                .zenith = {day.zenith, 0}};
    glGenBuffers(1, &self->block_buffer);
    prepare_shade(self, level);
    if (wanted == QUALITY_HIGH) prepare_shadows(self);
    return self;
}

void lighting_destroy(lighting *self) {
    glDeleteBuffers(1, &self->block_buffer);
    glDeleteTextures(1, &self->shade_tops);
    glDeleteTextures(1, &self->shadow_depths);
    glDeleteFramebuffers(1, &self->shadow_target);
    free(self);
}

int lighting_begin(lighting *self, const show *frame) {
    frame_block *block = &self->block;
    block->eye = (row){frame->lens.eye, (float)frame->seconds};
    /* The air is thinner from above, so that a whole level can be seen. */
    block->haze.w = 1 / (self->day.haze_reach + 5 * eye_clearance(frame->stage, frame->lens.eye));
    block->zenith.w = (float)lamps_gather(frame, self->day.night, block->lamps);
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &self->view_target);
    texture_bind(SHADE_UNIT, GL_TEXTURE_2D, self->shade_tops);
    texture_bind(SHADOW_UNIT, GL_TEXTURE_2D_ARRAY, 0);
    return self->shadow_target ? CASCADES : 0;
}

static void begin_pass(lighting *self, const lens *through) {
    glBindBufferBase(GL_UNIFORM_BUFFER, FRAME_BLOCK, self->block_buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof self->block, &self->block, GL_STREAM_DRAW);
    glViewport(0, 0, through->width, through->height);
    glClearColor(self->day.haze.x, self->day.haze.y, self->day.haze.z, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

lens lighting_begin_cascade(lighting *self, const show *frame, int cascade) {
    lens sun = sun_lens(frame->stage, &frame->lens, self->day.toward_sun, cascade);
    memcpy(self->block.to_clip, sun.to_clip, sizeof sun.to_clip);
    memcpy(self->block.to_sun[cascade], sun.to_clip, sizeof sun.to_clip);
    float clip_per_metre = vec_length(vec(sun.to_clip[0], sun.to_clip[4], sun.to_clip[8]));
    self->block.shadow_grain[cascade] = 2 / (clip_per_metre * SHADOW_PIXELS);
    glBindFramebuffer(GL_FRAMEBUFFER, self->shadow_target);
    glFramebufferTextureLayer(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, self->shadow_depths, 0, cascade);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    begin_pass(self, &sun);
    return sun;
}

/* High above the ground nothing is close, and a farther near plane keeps distant shores sharp. */
static void push_near_plane(float to_clip[16], const show *frame) {
    float close = (eye_clearance(frame->stage, frame->lens.eye) - 40) * 0.02f;
    float distant = frame->lens.far_distance;
    if (close <= frame->lens.near_distance || close > distant / 2) return;
    for (size_t column = 0; column < 4; column++)
        to_clip[4 * column + 2] = to_clip[4 * column + 3] * (distant + close) / (distant - close);
    to_clip[14] -= 2 * distant * close / (distant - close);
}

void lighting_begin_view(lighting *self, const show *frame) {
    memcpy(self->block.to_clip, frame->lens.to_clip, sizeof self->block.to_clip);
    push_near_plane(self->block.to_clip, frame);
    glBindFramebuffer(GL_FRAMEBUFFER, (GLuint)self->view_target);
    texture_bind(SHADOW_UNIT, GL_TEXTURE_2D_ARRAY, self->shadow_depths);
    begin_pass(self, &frame->lens);
}
