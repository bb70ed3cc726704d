/* Walks paths with the real mover. */
#ifndef TESTS_NAV_GUIDE_WALKS_H
#define TESTS_NAV_GUIDE_WALKS_H

#include "../../support/files.h"
#include "../../support/worlds.h"
#include "base/random.h"
#include "world/level.h"

#include <criterion/criterion.h>

const sim_profile *body_of(const sim_level *level, const char *species);
/* Anywhere that the body can stand, on any floor. */
sim_vec3 any_place(const sim_level *level, const sim_profile *body, sim_random *random);
/* Whether steps of `stride` metres bring the body to each point in turn. */
bool walks_path(const sim_scene *scene, const sim_profile *body, const sim_path *path,
                float stride);
/* Asserts that so many complete paths between random places are walked, and returns the share of
 * the pairs tried that had one. */
double walk_random_paths(const sim_level *level, const char *algo, int paths);

sim_id add_obstacle(sim_world *world, sim_vec3 at, sim_vec3 extent, float yaw);
void remove_obstacle(sim_world *world, sim_id id);
sim_pathfinder *finder_for(const sim_world *world, const char *species, const char *algo);

#endif
