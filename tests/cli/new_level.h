/* Looks into the levels that `islesim new` writes. Results live until the test's process ends. */
#ifndef TESTS_CLI_NEW_LEVEL_H
#define TESTS_CLI_NEW_LEVEL_H

#include "program.h"

#include <islesim/islesim.h>

/* `settings` is WORDS("KEY=VALUE", ...), or NULL. The caller destroys the level. */
sim_level *open_level(const char *path, const char *const *settings);
sim_probe probe_at(const sim_level *level, float x, float z);
/* The place written [x, z] or [x, y, z] at a dotted path; y is 0 in the first form. */
sim_vec3 place_at(const cJSON *root, const char *path);
int32_t component_at(const sim_level *level, sim_vec3 at);

/* Asserts that the level passes `check` and runs, that it starts with `creatures` creatures, as
 * much fruit or more and one player, and that a route joins them all to the nest. */
void assert_playable(const char *path, uint32_t creatures);

#endif
