/* A level's navigation: from a cache where that serves, and otherwise baked. */
#ifndef SIM_WORLD_CHARTING_H
#define SIM_WORLD_CHARTING_H

#include "nav/guide/navigator.h"
#include "world/level.h"

/* Sets the level's `cache` and gives its atlas what the bytes hold. Bakes nothing. */
sim_status sim_level_read_charts(sim_level *level, sim_bytes cache, sim_error *err);
/* Bakes the waymarkers, and what the species in play navigate by, unless the atlas has them.
 * Warns where an imported navmesh allows more than the mover does. */
sim_status sim_level_chart(sim_level *level, const sim_threads *threads, const sim_warner *warner,
                           sim_error *err);

/* The walking species that the scenario places, and those that they lay or become. A world bakes
 * for any other when a host spawns one. */
sim_species_set sim_level_walkers_in_play(const sim_level *level);

/* Checks a public name. */
sim_status sim_algo_named(const char *name, sim_algo *algo, sim_error *err);

/* False if out of memory. */
bool sim_blockade_init(sim_blockade *blockade, sim_pool *pool, const sim_level *level);
/* `world` may be NULL. */
void sim_blockade_survey(sim_blockade *blockade, const sim_level *level, const sim_world *world);

#endif
