/* The free space around a mesh, on a grid. Fitting works in this grid's frame, where a cell is 1
 * wide and the main walls are square to the axes, so that it is the same at any scale and yaw. */
#ifndef SIM_GEOMETRY_FIT_FIELD_H
#define SIM_GEOMETRY_FIT_FIELD_H

#include "geometry/mesh.h"

typedef struct sim_fit_field {
    sim_triangles mesh; /* in cells */
    float yaw;
    sim_xz forward;
    double origin[3]; /* m, along the turned axes */
    double cell;      /* m */
    uint32_t size[3];
    float *distance; /* cells from each cell's middle to the mesh; negative inside it */
    float *waste;    /* for each column, size[1] + 1 running sums of its free cells' depth */
} sim_fit_field;

/* False if out of memory. */
bool sim_fit_field_build(sim_fit_field *field, sim_pool *pool, const sim_triangles *mesh);
sim_vec3 sim_fit_field_enter(const sim_fit_field *field, sim_vec3 metres);
void sim_fit_field_leave(const sim_fit_field *field, sim_vec3 cells, double metres[3]);
/* That of the cell that holds the point. */
float sim_fit_field_distance(const sim_fit_field *field, sim_vec3 point);

/* The free space within the bounds and behind the planes, weighted by its distance from the mesh:
 * to fill a doorway wastes far more than to skim the same volume off a wall. */
float sim_fit_field_waste(const sim_fit_field *field, sim_bounds bounds, const sim_plane *planes,
                          uint32_t count);

typedef void sim_fit_sample_fn(sim_vec3 point, float area, void *user);
/* Visits points about `step` apart all over a triangle, each with its share of the area. */
void sim_fit_sample(const sim_vec3 corners[3], float step, sim_fit_sample_fn *visit, void *user);

static inline float sim_fit_along(sim_vec3 v, uint32_t axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}
static inline void sim_fit_corners(const sim_triangles *mesh, size_t index, sim_vec3 corners[3]) {
    for (size_t i = 0; i < 3; i++) corners[i] = mesh->vertices[mesh->indices[3 * index + i]];
}
/* As long as twice the area. */
static inline sim_vec3 sim_fit_normal(const sim_vec3 corners[3]) {
    return sim_vec3_cross(sim_vec3_sub(corners[1], corners[0]),
                          sim_vec3_sub(corners[2], corners[0]));
}

#endif
