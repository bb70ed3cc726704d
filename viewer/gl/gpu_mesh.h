/* A sculpture on the graphics card. Its attributes are 0 position, 1 normal, 2 colour, 3 bones (as
 * integers) and 4 weights; a layer adds its instances' from 5 on. */
#ifndef VIEW_GL_GPU_MESH_H
#define VIEW_GL_GPU_MESH_H

#include "core/sculpt.h"

#include <epoxy/gl.h>

typedef struct gpu_mesh {
    GLuint array, vertices, indices;
    size_t index_count;
} gpu_mesh;

/* Leaves its vertex array bound. */
gpu_mesh gpu_mesh_make(const sculpture *from);
void gpu_mesh_release(gpu_mesh *self);
void gpu_mesh_draw(const gpu_mesh *self, size_t first_index, size_t index_count, size_t instances);

/* Layers that draw in their own way count their triangles too. */
void triangles_count(size_t drawn);
/* How many since the last call. */
size_t triangles_take(void);

#endif
