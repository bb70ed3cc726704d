/* Draws a lineup: one instanced call for each mesh, with the bones in a buffer texture. */
#include "gl/layer.h"

#include "cast/likeness.h"
#include "cast/lineup.h"
#include "gl/gpu_mesh.h"
#include "gl/program.h"

typedef enum use { USE_POSED, USE_STIFF, USE_DEPTH, USE_INK, USE_SPECKS, USE_BLOBS, USES } use;

/* A batch's mesh, or its sheet of likenesses. */
typedef struct upload {
    gpu_mesh mesh;
    GLuint sheet;
} upload;

typedef struct cast {
    lineup lineup;
    LIST(upload) uploads;  /* one for each batch, made when it is first drawn */
    GLuint programs[USES]; /* likewise */
    GLuint bone_buffer, bone_texture, mark_buffer, mark_array;
    size_t most_texels;
} cast;

/* False if it cannot be made; that is reported once. */
static bool take_up(cast *self, use which) {
    static const char *const defines[USES] = {
        "", "#define STIFF\n", "#define DEPTH\n", "#define INK\n", "#define SPECKS\n", ""};
    const GLuint failed = ~0u;
    if (!self->programs[which])
        self->programs[which] = program_make(which < USE_SPECKS ? "figure" : "marks",
                                             self->lineup.quality, defines[which]);
    if (!self->programs[which]) self->programs[which] = failed;
    if (self->programs[which] == failed) return false;
    glUseProgram(self->programs[which]);
    return true;
}

static void restage(void *state, const stage *level) {
    cast *self = state;
    quality wanted = self->lineup.quality;
    lineup_release(&self->lineup);
    for (size_t i = 0; i < self->uploads.count; i++) {
        gpu_mesh_release(&self->uploads.items[i].mesh);
        glDeleteTextures(1, &self->uploads.items[i].sheet);
    }
    self->uploads.count = 0;
    self->lineup = (lineup){.troupe.level = level, .quality = wanted};
}

static void destroy(void *state) {
    cast *self = state;
    restage(self, NULL);
    free(self->uploads.items);
    for (int i = 0; i < USES; i++)
        if (glIsProgram(self->programs[i])) glDeleteProgram(self->programs[i]);
    glDeleteTextures(1, &self->bone_texture);
    glDeleteBuffers(1, &self->bone_buffer);
    glDeleteBuffers(1, &self->mark_buffer);
    glDeleteVertexArrays(1, &self->mark_array);
    free(self);
}

static void *create(const stage *level, quality wanted) {
    cast *self = allocate(1, sizeof *self);
    self->lineup = (lineup){.troupe.level = level, .quality = wanted};
    GLint most;
    glGetIntegerv(GL_MAX_TEXTURE_BUFFER_SIZE, &most);
    self->most_texels = (size_t)most;
    glGenBuffers(1, &self->bone_buffer);
    glGenTextures(1, &self->bone_texture);
    glGenBuffers(1, &self->mark_buffer);
    glGenVertexArrays(1, &self->mark_array);
    glBindVertexArray(self->mark_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->mark_buffer);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, sizeof(mark), (void *)offsetof(mark, at));
    glVertexAttribPointer(1, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(mark),
                          (void *)offsetof(mark, paint));
    glVertexAttribPointer(2, 2, GL_FLOAT, GL_FALSE, sizeof(mark), (void *)offsetof(mark, u));
    for (GLuint i = 0; i < 3; i++) glEnableVertexAttribArray(i);
    if (take_up(self, USE_POSED)) return self;
    destroy(self);
    return NULL;
}

static void draw_copies(cast *self, use which, const gpu_mesh *mesh, size_t stride, size_t copies,
                        const lens *through) {
    if (!take_up(self, which)) return;
    GLuint program = self->programs[which];
    glUniform1i(glGetUniformLocation(program, "stride"), (GLint)stride);

    glUniform1f(glGetUniformLocation(program, "pixel_angle"),
                2 * tanf(through->fov / 2) / (float)through->height);
    glCullFace(which == USE_INK ? GL_FRONT : GL_BACK);
    gpu_mesh_draw(mesh, 0, mesh->index_count, copies);
    glCullFace(GL_BACK);
}

static void draw_batch(cast *self, size_t index, draw_pass pass, const lens *through) {
    const batch *one = &self->lineup.batches.items[index];
    grade detail = (grade)(index % GRADES);
    gpu_mesh *mesh = &self->uploads.items[index].mesh;
    if (!mesh->array)
        *mesh = gpu_mesh_make(&self->lineup.troupe.figures.items[index / GRADES].meshes[detail]);
    size_t stride = one->texels.count / one->copies, room = self->most_texels / stride;
    for (size_t first = 0; first < one->copies; first += room) {
        size_t copies = one->copies - first < room ? one->copies - first : room;
        glBindBuffer(GL_TEXTURE_BUFFER, self->bone_buffer);
        glBufferData(GL_TEXTURE_BUFFER, (GLsizeiptr)(copies * stride * sizeof(texel)),
                     one->texels.items + first * stride, GL_STREAM_DRAW);
        glTexBuffer(GL_TEXTURE_BUFFER, GL_RGBA32F, self->bone_buffer);
        use which = pass == PASS_SHADOW ? USE_DEPTH : stride == 5 ? USE_STIFF : USE_POSED;
        draw_copies(self, which, mesh, stride, copies, through);
        if (pass == PASS_SOLID && self->lineup.quality == QUALITY_HIGH && detail <= GRADE_FINE)
            draw_copies(self, USE_INK, mesh, stride, copies, through);
    }
}

static void draw_marks(cast *self, use which, const mark_list *marks) {
    if (marks->count == 0 || !take_up(self, which)) return;
    bool specks = which == USE_SPECKS;
    glBindVertexArray(self->mark_array);
    glBindBuffer(GL_ARRAY_BUFFER, self->mark_buffer);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(marks->count * sizeof(mark)), marks->items,
                 GL_STREAM_DRAW);
    if (specks) {
        glEnable(GL_PROGRAM_POINT_SIZE);
        glUniform2i(glGetUniformLocation(self->programs[which], "views"), LIKENESS_BEARINGS,
                    LIKENESS_ELEVATIONS);
    }
    glDrawArrays(specks ? GL_POINTS : GL_TRIANGLES, 0, (GLsizei)marks->count);
    glDisable(GL_PROGRAM_POINT_SIZE);
    triangles_count(specks ? marks->count * 2 : marks->count / 3);
}

static void draw_specks(cast *self, size_t index) {
    GLuint *sheet = &self->uploads.items[index].sheet;
    bool fresh = !*sheet;
    if (fresh) glGenTextures(1, sheet);
    glBindTexture(GL_TEXTURE_2D, *sheet);
    if (fresh) {
        colour *pixels = likeness_sheet(&self->lineup.troupe.figures.items[index / GRADES]);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SHEET_WIDTH, SHEET_HEIGHT, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, pixels);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        free(pixels);
    }
    draw_marks(self, USE_SPECKS, &self->lineup.batches.items[index].specks);
}

static void draw_batches(cast *self, draw_pass pass, const lens *through) {
    const lineup *all = &self->lineup;
    while (self->uploads.count < all->batches.count) *LIST_ADD(self->uploads) = (upload){0};
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_BUFFER, self->bone_texture);
    for (size_t i = 0; i < all->batches.count; i++)
        if (all->batches.items[i].copies) draw_batch(self, i, pass, through);
    for (size_t i = 0; i < all->batches.count; i++)
        if (all->batches.items[i].specks.count) draw_specks(self, i);
    glBindTexture(GL_TEXTURE_BUFFER, 0);
}

static void draw(void *state, const show *frame, draw_pass pass, const lens *through) {
    cast *self = state;
    if (pass == PASS_CLEAR) draw_marks(self, USE_BLOBS, &self->lineup.blobs);
    if (pass != PASS_SHADOW && pass != PASS_SOLID) return;
    lineup_gather(&self->lineup, frame, through, pass == PASS_SHADOW);
    draw_batches(self, pass, through);
    if (pass == PASS_SHADOW) return;

    /* Her gun takes the nearest depths, so that it never sinks into a wall. */
    lineup_gather_first_person(&self->lineup, frame);
    glDepthRange(0, 0.1);
    draw_batches(self, pass, through);
    glDepthRange(0, 1);
}

const layer cast_layer = {create, draw, destroy, restage};
