#include "space/pieces.h"

static const float STRETCH = 4; /* m that a sweep covers with one set of bounds */

static bool visit_mesh(const sim_mesh *mesh, uint32_t solid, const sim_bounds *bounds,
                       sim_piece_fn *visit, void *context) {
    for (uint32_t cursor = 0, index; sim_bvh_next_in(&mesh->tree, &cursor, bounds, &index);) {
        sim_convex triangle = sim_mesh_triangle(mesh, index);
        if (!visit(&triangle, solid, context)) return false;
    }
    return true;
}

bool sim_scene_visit_solids(const sim_scene *scene, uint32_t agencies, const sim_bounds *bounds,
                            sim_piece_fn *visit, void *context) {
    sim_filter filter = sim_scene_filter(scene, agencies);
    for (uint32_t cursor = 0, index; sim_bvh_next_in(&scene->tree, &cursor, bounds, &index);) {
        const sim_solid *solid = &scene->solids[index];
        if (!sim_solid_stops(solid, &filter)) continue;
        if (solid->shape == SIM_SHAPE_MESH) {
            if (!visit_mesh(solid->mesh, index, bounds, visit, context)) return false;
            continue;
        }
        sim_convex piece = sim_solid_convex(solid);
        if (!visit(&piece, index, context)) return false;
    }
    return true;
}

static sim_vec3 sample_at(const sim_terrain *terrain, uint32_t column, uint32_t row) {
    return (sim_vec3){(float)column / terrain->cells_per_metre.x,
                      terrain->heights[(size_t)row * terrain->columns + column],
                      (float)row / terrain->cells_per_metre.z};
}

bool sim_scene_visit_terrain(const sim_scene *scene, const sim_bounds *bounds, sim_piece_fn *visit,
                             void *context) {
    const sim_terrain *terrain = &scene->terrain;
    if (!terrain->heights || bounds->high.x < 0 || bounds->high.z < 0 ||
        bounds->low.x > terrain->extent.x || bounds->low.z > terrain->extent.z)
        return true;
    sim_xz scale = terrain->cells_per_metre;
    uint32_t first_x = sim_cell_index(bounds->low.x * scale.x, terrain->columns - 1);
    uint32_t last_x = sim_cell_index(bounds->high.x * scale.x, terrain->columns - 1);
    uint32_t last_z = sim_cell_index(bounds->high.z * scale.z, terrain->rows - 1);
    for (uint32_t z = sim_cell_index(bounds->low.z * scale.z, terrain->rows - 1); z <= last_z;
         z++) {
        for (uint32_t x = first_x; x <= last_x; x++) {
            sim_vec3 a = sample_at(terrain, x, z), b = sample_at(terrain, x + 1, z);
            sim_vec3 c = sample_at(terrain, x + 1, z + 1), d = sample_at(terrain, x, z + 1);
            if (sim_max(sim_max(a.y, b.y), sim_max(c.y, d.y)) < bounds->low.y) continue;
            sim_convex halves[2] = {sim_convex_triangle(a, c, b), sim_convex_triangle(a, d, c)};
            if (!visit(&halves[0], SIM_HIT_TERRAIN, context) ||
                !visit(&halves[1], SIM_HIT_TERRAIN, context))
                return false;
        }
    }
    return true;
}

typedef struct sweeping {
    const sim_convex *shape;
    sim_vec3 by;
    sim_sweep_hit first;
} sweeping;

static bool sweep_piece(const sim_convex *piece, uint32_t solid, void *context) {
    sweeping *sweep = context;
    sim_sweep_hit hit = {.solid = solid};
    if (sim_convex_sweep(sweep->shape, sweep->by, piece, &hit.fraction, &hit.touch) &&
        hit.fraction < sweep->first.fraction)
        sweep->first = hit;
    return true;
}

static bool starts_buried(const sim_terrain *terrain, const sim_convex *shape, sim_sweep_hit *hit) {
    sim_vec3 at = shape->centre;
    if (!sim_terrain_covers(terrain, sim_xz_of(at))) return false;
    float ground = sim_terrain_surface(terrain, sim_xz_of(at)).height;
    if (at.y >= ground) return false;
    *hit =
        (sim_sweep_hit){0,
                        {{0, 1, 0}, {at.x, ground, at.z}, ground - sim_convex_bounds(shape).low.y},
                        SIM_HIT_TERRAIN};
    return true;
}

bool sim_scene_sweep(const sim_scene *scene, uint32_t agencies, const sim_convex *shape,
                     sim_vec3 by, sim_sweep_hit *hit) {
    if (starts_buried(&scene->terrain, shape, hit)) return true;
    sweeping sweep = {shape, by, {.fraction = 2}};
    sim_bounds start = sim_bounds_grow(sim_convex_bounds(shape), (sim_vec3){0.01f, 0.01f, 0.01f});
    uint32_t stretches = (uint32_t)sim_clamp(sim_vec3_length(by) / STRETCH, 0, 1e4f) + 1;
    for (uint32_t i = 0; i < stretches && sweep.first.fraction * (float)stretches >= (float)i;
         i++) {
        sim_bounds bounds = SIM_NO_BOUNDS;
        for (uint32_t end = i; end <= i + 1; end++) {
            sim_vec3 moved = sim_vec3_scale(by, (float)end / (float)stretches);
            bounds = sim_bounds_join(bounds, (sim_bounds){sim_vec3_add(start.low, moved),
                                                          sim_vec3_add(start.high, moved)});
        }
        sim_scene_visit_solids(scene, agencies, &bounds, sweep_piece, &sweep);
        sim_scene_visit_terrain(scene, &bounds, sweep_piece, &sweep);
    }
    *hit = sweep.first;
    return sweep.first.fraction <= 1;
}
