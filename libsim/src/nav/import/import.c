#include "nav/import/import.h"

#include "nav/import/patchwork.h"

static const float UPRIGHT = 20;     /* the gradient from which a face is a wall: 87 degrees */
static const double THINNEST = 1e-4; /* m across a triangle that is more than a line */

static bool is_floor(sim_vec3 a, sim_vec3 b, sim_vec3 c) {
    double around = sim_map_distance(a, b) + sim_map_distance(b, c) + sim_map_distance(c, a);
    sim_vec3 normal = sim_vec3_cross(sim_vec3_sub(b, a), sim_vec3_sub(c, a));
    return fabs(sim_map_side(a, b, c)) > THINNEST * around / 2 &&
           sim_xz_length(sim_xz_of(normal)) < UPRIGHT * fabsf(normal.y);
}

static bool add_floors(sim_patchwork *work, const sim_triangles *triangles) {
    for (size_t i = 0; i < triangles->count; i++) {
        const uint32_t *index = triangles->indices + 3 * i;
        sim_vec3 a = triangles->vertices[index[0]], b = triangles->vertices[index[1]];
        sim_vec3 c = triangles->vertices[index[2]];
        if (!is_floor(a, b, c)) continue;
        bool reversed = sim_map_side(a, b, c) < 0;
        sim_corner corners[] = {{.at = a}, {.at = reversed ? c : b}, {.at = reversed ? b : c}};
        if (!sim_patchwork_add(work, corners, 3, false)) return false;
    }
    return true;
}

sim_status sim_navmesh_import(sim_navmesh *mesh, sim_pool *pool, const sim_triangles *triangles,
                              const sim_mesh_recipe *recipe, sim_error *err) {
    sim_patchwork work = {.pool = {.allocator = pool->allocator}};
    bool made = add_floors(&work, triangles) &&
                sim_patchwork_stitch(&work, SIM_WELD, recipe->profile.step) &&
                sim_patchwork_reshape(&work) && sim_patchwork_finish(&work, mesh, pool);
    sim_pool_release(&work.pool);
    if (!made) return sim_fail_memory(err);
    if (mesh->polygon_count == 0)
        return sim_fail(err, SIM_ERR_INVALID,
                        "the navmesh has no floor: each of its %u triangles is upright or has no "
                        "area (y is up)",
                        triangles->count);
    return SIM_OK;
}
