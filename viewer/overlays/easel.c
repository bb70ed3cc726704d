#include "overlays/easel.h"

#include "gl/gpu_mesh.h"
#include "gl/program.h"

enum { MOST_LABELS = 48 };
static const float CASING = 1.1f; /* points on each side */

/* Of a face, or of the quad round a stroke. */
typedef struct easel_vertex {
    sim_vec3 at;
    float place[4]; /* pixels: along and across the stroke, its half length and its half width */
    float style[4]; /* its casing in pixels, its strength where hidden, and a shift in clip space */
    colour tint;
} easel_vertex;

struct easel {
    GLuint face_program, stroke_program, array, buffer;
    LIST(easel_vertex) vertices;
};

easel *easel_create(void) {
    easel *self = allocate(1, sizeof *self);
    self->face_program = program_make("pen", QUALITY_LOW, "");
    self->stroke_program = program_make("pen", QUALITY_LOW, "#define STROKE\n");
    glGenVertexArrays(1, &self->array);
    glGenBuffers(1, &self->buffer);
    glBindVertexArray(self->array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    const size_t offsets[] = {offsetof(easel_vertex, at), offsetof(easel_vertex, place),
                              offsetof(easel_vertex, style), offsetof(easel_vertex, tint)};
    for (GLuint i = 0; i < 4; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribPointer(i, i == 0 ? 3 : 4, i == 3 ? GL_UNSIGNED_BYTE : GL_FLOAT, i == 3,
                              sizeof(easel_vertex), (const void *)offsets[i]);
    }
    if (self->face_program && self->stroke_program) return self;
    easel_destroy(self);
    return NULL;
}

void easel_destroy(easel *self) {
    if (!self) return;
    glDeleteProgram(self->face_program);
    glDeleteProgram(self->stroke_program);
    glDeleteVertexArrays(1, &self->array);
    glDeleteBuffers(1, &self->buffer);
    free(self->vertices.items);
    free(self);
}

/* Ink lies on surfaces, so it is moved along the line of sight, which changes its
 * depth alone; and raised, for ground that is seen edge on or drawn coarsely. */
static sim_vec3 brought_forward(const lens *through, sim_vec3 at) {
    sim_vec3 offset = vec_sub(at, through->eye);
    float distance = fmaxf(vec_length(offset), 1);
    offset.y += 0.002f * distance;
    return vec_along(through->eye, offset, 0.98f - 0.2f / distance);
}

/* Cuts off what is behind the near plane, and gives each end also in pixels, with y up. */
static bool project(const lens *through, const pen_stroke *stroke, sim_vec3 ends[2],
                    sim_vec3 pixels[2]) {
    sim_vec3 whole[2];
    float ahead[2];
    for (int i = 0; i < 2; i++) {
        whole[i] = brought_forward(through, stroke->ends[i]);
        ahead[i] =
            vec_dot(vec_sub(whole[i], through->eye), through->forward) - 2 * through->near_distance;
    }
    if (ahead[0] <= 0 && ahead[1] <= 0) return false;
    for (int i = 0; i < 2; i++) {
        ends[i] =
            ahead[i] < 0 ? vec_mix(whole[0], whole[1], ahead[0] / (ahead[0] - ahead[1])) : whole[i];
        if (!lens_project(through, ends[i], &pixels[i].x, &pixels[i].y)) return false;
        pixels[i].y *= -1;
    }
    return true;
}

static void add_stroke(easel *self, const lens *through, const pen_stroke *stroke, float scale) {
    static const int signs[6][2] = {{-1, -1}, {1, -1}, {1, 1}, {-1, -1}, {1, 1}, {-1, 1}};
    sim_vec3 ends[2], pixels[2];
    if (!project(through, stroke, ends, pixels)) return;
    float x = pixels[1].x - pixels[0].x, y = pixels[1].y - pixels[0].y, length = hypotf(x, y);
    x = length > 1e-3f ? x / length : 1;
    y = length > 1e-3f ? y / length : 0;
    /* Round ends that overlap would show as beads on a translucent line. */
    bool round = length == 0 || (stroke->width >= 2 && stroke->tints[0].alpha == 255);
    float half = stroke->width * scale / 2, casing = stroke->width >= 2 ? CASING * scale : 0;
    float across = half + casing + 0.5f, beyond = round ? across : 0;
    for (int i = 0; i < 6; i++) {
        int end = signs[i][0] > 0;
        float out = beyond * (float)signs[i][0], aside = across * (float)signs[i][1];
        *LIST_ADD(self->vertices) =
            (easel_vertex){ends[end],
                           {(length / 2 + beyond) * (float)signs[i][0], aside, length / 2, half},
                           {casing, stroke->pierces ? 0.65f : 0.12f,
                            (x * out - y * aside) * 2 / (float)through->width,
                            (y * out + x * aside) * 2 / (float)through->height},
                           stroke->tints[end]};
    }
}

/* One triangle that covers the picture; its shader places it by `style`. */
static void add_wash(easel *self, colour wash) {
    for (int i = 0; i < 3 && wash.alpha; i++)
        *LIST_ADD(self->vertices) =
            (easel_vertex){.style = {1, 0, i == 1 ? 3 : -1, i == 2 ? 3 : -1}, .tint = wash};
}

void easel_draw(easel *self, const pen *drawn, float scale) {
    self->vertices.count = 0;
    add_wash(self, drawn->wash);
    for (size_t i = 0; i < drawn->faces.count; i++) {
        pen_vertex corner = drawn->faces.items[i];
        *LIST_ADD(self->vertices) =
            (easel_vertex){brought_forward(&drawn->lens, corner.at), .tint = corner.tint};
    }
    /* In three layers, so that a casing never cuts its own line, and bold ink lies on top. */
    size_t starts[4] = {self->vertices.count};
    for (int layer = 0; layer < 3; layer++) {
        for (size_t i = 0; i < drawn->strokes.count; i++) {
            const pen_stroke *stroke = &drawn->strokes.items[i];
            if ((stroke->width < 2 ? 0 : 1 + stroke->bold) == layer)
                add_stroke(self, &drawn->lens, stroke, scale);
        }
        starts[layer + 1] = self->vertices.count;
    }
    if (self->vertices.count == 0) return;
    glBindVertexArray(self->array);
    glBindBuffer(GL_ARRAY_BUFFER, self->buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(self->vertices.count * sizeof(easel_vertex)),
                 self->vertices.items, GL_STREAM_DRAW);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_FALSE);
    glDisable(GL_CULL_FACE);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    glUseProgram(self->face_program);
    glDrawArrays(GL_TRIANGLES, 0, (GLsizei)starts[0]);
    triangles_count(starts[0] / 3);
    glUseProgram(self->stroke_program);
    enum { HIDDEN, CASED, INKED }; /* as in pen.glsl */
    for (int layer = 0; layer < 3; layer++)
        for (int coat = HIDDEN; coat <= INKED; coat++) {
            if (coat == CASED && layer == 0) continue;
            glDepthFunc(coat == HIDDEN ? GL_GREATER : GL_LEQUAL);
            glUniform1i(glGetUniformLocation(self->stroke_program, "coat"), coat);
            glDrawArrays(GL_TRIANGLES, (GLint)starts[layer],
                         (GLsizei)(starts[layer + 1] - starts[layer]));
            triangles_count((starts[layer + 1] - starts[layer]) / 3);
        }
    glEnable(GL_CULL_FACE);
    glDepthMask(GL_TRUE);
}

static bool collides(const area *taken, int count, area box) {
    for (int i = 0; i < count; i++)
        if (box.x < taken[i].x + taken[i].width + 2 && taken[i].x < box.x + box.width + 2 &&
            box.y < taken[i].y + taken[i].height + 1 && taken[i].y < box.y + box.height + 1)
            return true;
    return false;
}

void easel_label(const pen *drawn, canvas *onto) {
    area taken[MOST_LABELS];
    int count = 0;
    float points = canvas_bounds(onto).width / (float)drawn->lens.width;
    for (int bold = 1; bold >= 0; bold--)
        for (size_t i = 0; i < drawn->tags.count && count < MOST_LABELS; i++) {
            const pen_tag *tag = &drawn->tags.items[i];
            float x, y;
            if (tag->bold != bold || !lens_project(&drawn->lens, tag->at, &x, &y)) continue;
            lettering style = {.size = bold ? 16 : 14,
                               .ink = colour_mix(tag->tint, rgba(0xffffff, tag->tint.alpha), 0.35f),
                               .bold = bold};
            area text = canvas_measure(onto, style, tag->text);
            area box = {x * points - text.width / 2 - 6, y * points - text.height - 11,
                        text.width + 12, text.height + 4};
            for (int tries = 0; bold && tries < 2 && collides(taken, count, box); tries++)
                box.y -= box.height + 2;
            if (collides(taken, count, box)) continue;
            taken[count++] = box;
            canvas_box(onto, box, 6,
                       colour_faded(rgba(0x141a2e, 200), (float)tag->tint.alpha / 255));
            canvas_text(onto, box.x + 6, box.y + 2, style, tag->text);
        }
}
