#include "space/normal.h"

static const sim_vec3 UP = {0, 1, 0};

/* A segment that comes from off the map may hit the ground's side. */
static sim_vec3 ground_normal(const sim_terrain *terrain, sim_vec3 point, sim_vec3 from) {
    sim_xz on_map = {sim_clamp(point.x, 0, terrain->extent.x),
                     sim_clamp(point.z, 0, terrain->extent.z)};
    sim_surface surface = sim_terrain_surface(terrain, on_map);
    if (sim_terrain_covers(terrain, sim_xz_of(from)) || point.y > surface.height - 0.01f)
        return sim_vec3_unit((sim_vec3){-surface.gradient.x, 1, -surface.gradient.z}, UP);
    float east = terrain->extent.x - on_map.x, south = terrain->extent.z - on_map.z;
    if (sim_min(on_map.x, east) < sim_min(on_map.z, south))
        return (sim_vec3){east < on_map.x ? 1.0f : -1.0f, 0, 0};
    return (sim_vec3){0, 0, south < on_map.z ? 1.0f : -1.0f};
}

sim_vec3 sim_normal_at(const sim_scene *scene, sim_segment segment, sim_ray_hit hit,
                       sim_vec3 point) {
    sim_vec3 back = sim_vec3_unit(sim_vec3_sub(segment.from, segment.to), UP), normal;
    if (hit.fraction == 0) return back;
    if (hit.solid == SIM_HIT_TERRAIN) return ground_normal(&scene->terrain, point, segment.from);
    const sim_solid *solid = &scene->solids[hit.solid];
    float again;
    if (solid->shape == SIM_SOLID_MESH)
        return sim_mesh_cast(solid->mesh, segment, &again, &normal) ? normal : back;
    sim_convex shape = sim_solid_convex(solid), dot = sim_convex_sphere(point, 0);
    if (sim_convex_cast(&shape, segment, &again, &normal)) return normal;
    sim_touch graze;
    return sim_convex_contact(&dot, &shape, 1, &graze) ? graze.normal : back;
}
