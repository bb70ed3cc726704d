/* Baked meshes for tests, and checks of them that share no code with the bake or the searches. */
#ifndef TESTS_NAV_MESH_BAKES_H
#define TESTS_NAV_MESH_BAKES_H

#include "base/random.h"
#include "nav/mesh/bake.h"

/* Its memory lasts until the test ends. */
typedef struct baked {
    sim_mesh_recipe recipe;
    sim_navmesh mesh;
    uint32_t *island; /* the same for polygons that are joined */
} baked;

sim_pool *lasting_pool(void);
/* Nothing in the level walks, so no waymarkers are proved for it. `keys` is scenario text. */
const sim_scene *scene_on(const float *heights, uint32_t side, const char *keys);
sim_profile body_of(float radius);
baked bake_of(const sim_scene *scene, sim_profile body, float cell);

/* The polygon over or under a point whose floor is within a third of the body's height. */
uint32_t polygon_at(const baked *self, sim_vec3 at);
bool are_joined(const baked *self, sim_vec3 one, sim_vec3 other);

void assert_well_formed(const baked *self);
/* Walks this many straight lines of the mesh with the real mover, slow and fast, there and back.
 * Returns on how many it cannot start, or is pushed aside by more than two skins. */
int count_strays(const baked *self, sim_random *random, int lines);

#endif
