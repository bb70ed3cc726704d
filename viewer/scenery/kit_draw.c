#include "scenery/kit_draw.h"

#include "gl/gpu_mesh.h"
#include "gl/program.h"
#include "land/light.h"

enum { FIRST_ATTRIBUTE = 5 };

typedef struct uploaded {
    gpu_mesh solid, clear;
    GLuint instances;
} uploaded;

struct kit_drawer {
    GLuint programs[PASSES];
    GLint two_sided[PASSES];
    LIST(uploaded) moulds;
};

kit_drawer *kit_drawer_create(const stage *level, quality wanted) {
    const char *solid = ambience_of(level).night > 0.5f ? "#define DARK\n" : "";
    const char *const defines[PASSES] = {
        [PASS_SHADOW] = "#define DEPTH\n", [PASS_SOLID] = solid, [PASS_CLEAR] = "#define CLEAR\n"};
    kit_drawer *self = allocate(1, sizeof *self);
    for (int pass = 0; pass < PASSES; pass++) {
        if (!defines[pass] || (pass == PASS_SHADOW && wanted == QUALITY_LOW)) continue;
        self->programs[pass] = program_make("kit", wanted, defines[pass]);
        if (!self->programs[pass]) {
            kit_drawer_destroy(self);
            return NULL;
        }
        self->two_sided[pass] = glGetUniformLocation(self->programs[pass], "two_sided");
    }
    return self;
}

void kit_drawer_forget(kit_drawer *self) {
    for (size_t i = 0; i < self->moulds.count; i++) {
        gpu_mesh_release(&self->moulds.items[i].solid);
        gpu_mesh_release(&self->moulds.items[i].clear);
        glDeleteBuffers(1, &self->moulds.items[i].instances);
    }
    self->moulds.count = 0;
}

void kit_drawer_destroy(kit_drawer *self) {
    if (!self) return;
    kit_drawer_forget(self);
    for (int pass = 0; pass < PASSES; pass++) glDeleteProgram(self->programs[pass]);
    free(self->moulds.items);
    free(self);
}

static gpu_mesh instanced_mesh(const sculpture *from, GLuint instances) {
    static const size_t vectors[] = {offsetof(placing, at), offsetof(placing, x),
                                     offsetof(placing, y), offsetof(placing, z)};
    gpu_mesh mesh = gpu_mesh_make(from);
    glBindBuffer(GL_ARRAY_BUFFER, instances);
    for (GLuint i = 0; i < 4; i++)
        glVertexAttribPointer(FIRST_ATTRIBUTE + i, 3, GL_FLOAT, GL_FALSE, sizeof(instance),
                              (void *)vectors[i]); // NOLINT(performance-no-int-to-ptr)
    glVertexAttribPointer(FIRST_ATTRIBUTE + 4, 4, GL_UNSIGNED_BYTE, GL_TRUE, sizeof(instance),
                          (void *)offsetof(instance, tint));
    for (GLuint i = FIRST_ATTRIBUTE; i < FIRST_ATTRIBUTE + 5; i++) {
        glEnableVertexAttribArray(i);
        glVertexAttribDivisor(i, 1);
    }
    return mesh;
}

static void draw_mould(kit_drawer *self, const mould *from, uploaded *copy, draw_pass pass) {
    const sculpture *shape = pass == PASS_CLEAR ? &from->clear : &from->solid;
    gpu_mesh *mesh = pass == PASS_CLEAR ? &copy->clear : &copy->solid;
    if (shape->indices.count == 0) return;
    if (!copy->instances) glGenBuffers(1, &copy->instances);
    if (!mesh->array) *mesh = instanced_mesh(shape, copy->instances);
    glBindBuffer(GL_ARRAY_BUFFER, copy->instances);
    glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(from->shown.count * sizeof(instance)),
                 from->shown.items, GL_STREAM_DRAW);
    if (from->two_sided) {
        glDisable(GL_CULL_FACE);
        glUniform1i(self->two_sided[pass], GL_TRUE);
    }
    gpu_mesh_draw(mesh, 0, mesh->index_count, from->shown.count);
    if (from->two_sided) {
        glEnable(GL_CULL_FACE);
        glUniform1i(self->two_sided[pass], GL_FALSE);
    }
}

void kit_draw(kit_drawer *self, const kit *from, draw_pass pass) {
    if (!self->programs[pass]) return;
    while (self->moulds.count < from->moulds.count) *LIST_ADD(self->moulds) = (uploaded){0};
    glUseProgram(self->programs[pass]);
    for (size_t i = 0; i < from->in_use.count; i++) {
        mould_id id = from->in_use.items[i];
        draw_mould(self, kit_mould(from, id), &self->moulds.items[id - 1], pass);
    }
}
