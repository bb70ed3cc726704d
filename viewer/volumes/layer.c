/* Draws a show's exhibit, which takes the place of the world. */
#include "gl/layer.h"

#include "gl/gpu_mesh.h"
#include "gl/program.h"
#include "volumes/exhibit.h"

typedef enum piece { PIECE_BACKDROP, PIECE_TABLE, PIECE_SHADOW, PIECE_MODEL, PIECES } piece;

/* All is made when it is first drawn, so a level pays nothing. */
typedef struct studio {
    GLuint programs[PIECES], no_vertices;
    gpu_mesh mesh;
    uint64_t revision;
} studio;

static void *create(const stage *level, quality wanted) {
    (void)level;
    (void)wanted;
    return allocate(1, sizeof(studio));
}

static void destroy(void *state) {
    studio *self = state;
    for (int i = 0; i < PIECES; i++) glDeleteProgram(self->programs[i]);
    glDeleteVertexArrays(1, &self->no_vertices);
    gpu_mesh_release(&self->mesh);
    free(self);
}

static void prepare(studio *self, const exhibit *shown) {
    static const char *const defines[PIECES] = {"#define BACKDROP\n", "#define TABLE\n",
                                                "#define SHADOW\n", ""};
    for (int i = 0; !self->no_vertices && i < PIECES; i++)
        self->programs[i] = program_make("exhibit", QUALITY_LOW, defines[i]);
    if (!self->no_vertices) glGenVertexArrays(1, &self->no_vertices);
    if (self->revision == shown->revision) return;
    self->revision = shown->revision;
    gpu_mesh_release(&self->mesh);
    self->mesh = gpu_mesh_make(shown->posed.vertices.count ? &shown->posed : &shown->rest);
}

static void draw_piece(const studio *self, const exhibit *shown, piece which, float opacity) {
    GLuint program = self->programs[which];
    if (!program) return;
    glUseProgram(program);
    glUniform1f(glGetUniformLocation(program, "enlarged"), shown->enlarged);
    glUniform4f(glGetUniformLocation(program, "table"), shown->table.x, shown->table.y,
                shown->table.z, shown->table_radius);
    glUniform2f(glGetUniformLocation(program, "extras"), shown->cell, opacity);
    if (which >= PIECE_SHADOW) {
        gpu_mesh_draw(&self->mesh, 0, self->mesh.index_count, 1);
        return;
    }
    glBindVertexArray(self->no_vertices);
    glDrawArrays(GL_TRIANGLE_STRIP, 0, 4);
}

/* The table has no depth, so it hides nothing, not even from below. */
static void draw_setting(const studio *self, const exhibit *shown) {
    glDisable(GL_DEPTH_TEST);
    draw_piece(self, shown, PIECE_BACKDROP, 1);
    glEnable(GL_BLEND);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
    draw_piece(self, shown, PIECE_TABLE, 1);
    glBlendEquation(GL_MIN); /* so that shadows that overlap are no darker */
    if (shown->veil == MESH_SOLID) draw_piece(self, shown, PIECE_SHADOW, 1);
    glBlendEquation(GL_FUNC_ADD);
    glDisable(GL_BLEND);
    glEnable(GL_DEPTH_TEST);
}

/* Only its nearest surface shows, and it leaves no depth to hide the volumes. */
static void draw_ghost(const studio *self, const exhibit *shown) {
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    draw_piece(self, shown, PIECE_MODEL, 1);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glEnable(GL_BLEND);
    draw_piece(self, shown, PIECE_MODEL, 0.4f);
    glDisable(GL_BLEND);
    glClear(GL_DEPTH_BUFFER_BIT);
}

/* What is sunk into the ground shows dimly through the table. */
static void draw_solid(const studio *self, const exhibit *shown, const lens *through) {
    draw_piece(self, shown, PIECE_MODEL, 1);
    if (shown->low.y > shown->table.y - shown->cell / 2 ||
        through->eye.y < shown->table.y * shown->enlarged)
        return;
    glEnable(GL_BLEND);
    glDepthMask(GL_FALSE);
    draw_piece(self, shown, PIECE_TABLE, 0.6f);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
}

static void draw(void *state, const show *frame, draw_pass pass, const lens *through) {
    const exhibit *shown = frame->exhibit;
    if (pass != PASS_SOLID) return;
    prepare(state, shown);
    glDisable(GL_CULL_FACE);
    draw_setting(state, shown);
    if (shown->veil == MESH_SOLID) draw_solid(state, shown, through);
    if (shown->veil == MESH_GHOSTLY) draw_ghost(state, shown);
    glEnable(GL_CULL_FACE);
}

const layer exhibit_layer = {create, draw, destroy, NULL};
