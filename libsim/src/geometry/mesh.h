/* A static triangle mesh in a tree of its own. It is a surface, two-sided, and has no inside. */
#ifndef SIM_GEOMETRY_MESH_H
#define SIM_GEOMETRY_MESH_H

#include "geometry/bvh.h"
#include "geometry/convex.h"

typedef struct sim_triangles {
    const sim_vec3 *vertices;
    const uint32_t *indices; /* three for each triangle */
    uint32_t vertex_count, count;
} sim_triangles;

typedef struct sim_mesh {
    sim_triangles triangles;
    sim_bvh tree;
} sim_mesh;

/* Copies the vertices into place and borrows the indices. There must be a triangle. False if out
 * of memory. */
bool sim_mesh_build(sim_mesh *mesh, sim_pool *pool, const sim_triangles *local,
                    const sim_frame *frame);

static inline sim_convex sim_mesh_triangle(const sim_mesh *mesh, uint32_t index) {
    const uint32_t *corner = mesh->triangles.indices + 3 * (size_t)index;
    const sim_vec3 *at = mesh->triangles.vertices;
    return sim_convex_triangle(at[corner[0]], at[corner[1]], at[corner[2]]);
}

/* As sim_convex_cast. No segment slips between two triangles that share an edge. */
bool sim_mesh_cast(const sim_mesh *mesh, sim_segment segment, float *fraction, sim_vec3 *normal);

#endif
