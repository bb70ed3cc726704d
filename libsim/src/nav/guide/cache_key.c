/* Goes value by value, so that no padding or pointer gets in. */
#include "base/behaviour.h"
#include "base/hash.h"
#include "nav/guide/cache.h"

#include <string.h>

#define MIX(hash, value) ((hash) = sim_hash(&(value), sizeof(value), hash))

static uint64_t hash_triangles(uint64_t hash, const sim_triangles *triangles) {
    hash = sim_hash(triangles->vertices, triangles->vertex_count * sizeof(sim_vec3), hash);
    return sim_hash(triangles->indices, 3 * sizeof(uint32_t) * triangles->count, hash);
}

static uint64_t hash_convex(uint64_t hash, const sim_convex *convex) {
    MIX(hash, convex->form);
    MIX(hash, convex->centre);
    MIX(hash, convex->axes);
    MIX(hash, convex->half);
    MIX(hash, convex->rise);
    const sim_polytope *polytope = convex->polytope;
    if (!polytope) return hash;
    return hash_triangles(hash, &(sim_triangles){polytope->vertices, polytope->triangles,
                                                 polytope->vertex_count, polytope->triangle_count});
}

static uint64_t hash_solid(uint64_t hash, const sim_solid *solid) {
    MIX(hash, solid->centre);
    MIX(hash, solid->half);
    MIX(hash, solid->forward);
    MIX(hash, solid->rise);
    MIX(hash, solid->shape);
    MIX(hash, solid->passes);
    MIX(hash, solid->door);
    if (solid->shape == SIM_SOLID_MESH) return hash_triangles(hash, &solid->mesh->triangles);
    return solid->shape == SIM_SOLID_CONVEX ? hash_convex(hash, solid->convex) : hash;
}

static uint64_t hash_scene(uint64_t hash, const sim_scene *scene) {
    const sim_terrain *terrain = &scene->terrain;
    MIX(hash, terrain->columns);
    MIX(hash, terrain->extent);
    MIX(hash, terrain->sea_level);
    if (terrain->heights)
        hash = sim_hash(terrain->heights, sizeof(float) * terrain->columns * terrain->rows, hash);
    MIX(hash, scene->grid_origin); /* these two follow the widest body, walking or not */
    MIX(hash, scene->cells_per_metre);
    for (uint32_t i = 0; i < scene->solid_count; i++) hash = hash_solid(hash, &scene->solids[i]);
    return hash;
}

static uint64_t hash_profile(uint64_t hash, const sim_profile *profile) {
    const float values[] = {profile->radius, profile->height, profile->step,  profile->gradient,
                            profile->drop,   profile->jump,   profile->speed, profile->half.x,
                            profile->half.z, profile->corner};
    return sim_hash(values, sizeof values, hash);
}

static uint64_t hash_plan(uint64_t hash, const sim_chart_plan *plan) {
    MIX(hash, plan->cell);
    MIX(hash, plan->roadmap.points);
    MIX(hash, plan->roadmap.radius);
    MIX(hash, plan->roadmap.seed);
    if (!plan->roadmap_has_area) return hash;
    MIX(hash, plan->roadmap.low);
    return MIX(hash, plan->roadmap.high);
}

uint64_t sim_cache_key(const sim_atlas *atlas) {
    uint64_t hash = sim_hash(sim_version(), strlen(sim_version()), SIM_BEHAVIOUR);
    hash = hash_scene(hash, atlas->scene);
    for (uint32_t i = 0; i < atlas->profile_count; i++)
        hash = hash_profile(hash, &atlas->profiles[i]);
    if (atlas->drawn_mesh) hash = hash_triangles(hash, atlas->drawn_mesh);
    MIX(hash, atlas->seconds);
    return sim_marker_plan_hash(atlas->marker_plan, hash_plan(hash, &atlas->plan));
}
