#include "geometry/mesh.h"

#include "geometry/dvec.h"

bool sim_mesh_build(sim_mesh *mesh, sim_pool *pool, const sim_triangles *local,
                    const sim_frame *frame) {
    sim_vec3 *vertices = SIM_ALLOC(pool, sim_vec3, local->vertex_count);
    sim_bounds *bounds = SIM_ALLOC(pool, sim_bounds, local->count);
    if (!vertices || !bounds) return false;
    for (uint32_t i = 0; i < local->vertex_count; i++)
        vertices[i] = sim_frame_point(frame, local->vertices[i]);
    for (size_t i = 0; i < local->count; i++) {
        bounds[i] = SIM_NO_BOUNDS;
        for (size_t corner = 0; corner < 3; corner++)
            bounds[i] = sim_bounds_with(bounds[i], vertices[local->indices[3 * i + corner]]);
    }
    mesh->triangles = *local;
    mesh->triangles.vertices = vertices;
    bool built = sim_bvh_build(&mesh->tree, pool, bounds, local->count);
    sim_pool_free(pool, bounds);
    return built;
}

/* Swapping b and c negates this exactly, so two triangles agree on the side of their shared edge.
 */
static double volume(sim_dvec a, sim_dvec b, sim_dvec c) {
    return a.x * (b.y * c.z - b.z * c.y) + a.y * (b.z * c.x - b.x * c.z) +
           a.z * (b.x * c.y - b.y * c.x);
}

static bool cast_triangle(const sim_triangles *all, uint32_t index, sim_segment segment,
                          float *fraction) {
    const uint32_t *corner = all->indices + 3 * (size_t)index;
    sim_dvec along = sim_dvec_between(segment.from, segment.to);
    sim_dvec a = sim_dvec_between(segment.from, all->vertices[corner[0]]);
    sim_dvec b = sim_dvec_between(segment.from, all->vertices[corner[1]]);
    sim_dvec c = sim_dvec_between(segment.from, all->vertices[corner[2]]);
    double u = volume(along, a, b), v = volume(along, b, c), w = volume(along, c, a);
    if (((u < 0 || v < 0 || w < 0) && (u > 0 || v > 0 || w > 0)) || u + v + w == 0) return false;
    double at = volume(a, b, c) / (u + v + w);
    if (!(at >= 0 && at <= 1)) return false;
    *fraction = (float)at;
    return true;
}

bool sim_mesh_cast(const sim_mesh *mesh, sim_segment segment, float *fraction, sim_vec3 *normal) {
    sim_beam beam = sim_beam_make(segment, (sim_vec3){0, 0, 0});
    uint32_t first = UINT32_MAX;
    for (uint32_t cursor = 0, index; sim_bvh_next_along(&mesh->tree, &cursor, &beam, &index);) {
        float at;
        if (!cast_triangle(&mesh->triangles, index, segment, &at) || at > beam.limit ||
            (at == beam.limit && index > first))
            continue;
        beam.limit = at;
        first = index;
    }
    *fraction = beam.limit;
    if (first == UINT32_MAX || !normal) return first != UINT32_MAX;
    sim_convex triangle = sim_mesh_triangle(mesh, first);
    *normal =
        sim_vec3_unit(sim_vec3_cross(triangle.axes[1], triangle.axes[2]), (sim_vec3){0, 1, 0});
    if (sim_vec3_dot(*normal, sim_vec3_sub(segment.to, segment.from)) > 0)
        *normal = sim_vec3_scale(*normal, -1);
    return true;
}
