#include "gl/gpu_mesh.h"

static size_t triangles;

void triangles_count(size_t drawn) {
    triangles += drawn;
}

size_t triangles_take(void) {
    size_t taken = triangles;
    triangles = 0;
    return taken;
}

static GLuint filled_buffer(GLenum target, const void *data, size_t bytes) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBuffer(target, buffer);
    glBufferData(target, (GLsizeiptr)bytes, data, GL_STATIC_DRAW);
    return buffer;
}

gpu_mesh gpu_mesh_make(const sculpture *from) {
    gpu_mesh self = {.index_count = from->indices.count};
    glGenVertexArrays(1, &self.array);
    glBindVertexArray(self.array);
    self.vertices =
        filled_buffer(GL_ARRAY_BUFFER, from->vertices.items, from->vertices.count * sizeof(vertex));
    self.indices = filled_buffer(GL_ELEMENT_ARRAY_BUFFER, from->indices.items,
                                 from->indices.count * sizeof(uint32_t));
    GLsizei stride = sizeof(vertex);
    glVertexAttribPointer(0, 3, GL_FLOAT, GL_FALSE, stride, (void *)offsetof(vertex, position));
    glVertexAttribPointer(1, 3, GL_FLOAT, GL_FALSE, stride, (void *)offsetof(vertex, normal));
    glVertexAttribPointer(2, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                          (void *)offsetof(vertex, colour));
    glVertexAttribIPointer(3, 4, GL_UNSIGNED_BYTE, stride, (void *)offsetof(vertex, bones));
    glVertexAttribPointer(4, 4, GL_UNSIGNED_BYTE, GL_TRUE, stride,
                          (void *)offsetof(vertex, weights));
    for (GLuint i = 0; i < 5; i++) glEnableVertexAttribArray(i);
    return self;
}

void gpu_mesh_release(gpu_mesh *self) {
    glDeleteVertexArrays(1, &self->array);
    glDeleteBuffers(1, &self->vertices);
    glDeleteBuffers(1, &self->indices);
    *self = (gpu_mesh){0};
}

void gpu_mesh_draw(const gpu_mesh *self, size_t first_index, size_t index_count, size_t instances) {
    if (index_count == 0 || instances == 0) return;
    glBindVertexArray(self->array);
    glDrawElementsInstanced(GL_TRIANGLES, (GLsizei)index_count, GL_UNSIGNED_INT,
                            (void *)(first_index * sizeof(uint32_t)), (GLsizei)instances);
    triangles_count(index_count / 3 * instances);
}
