/* How hard the ground is to walk, in a byte for each tile of cells. A whole map's fit in cache, and
 * spare most straight walks a look at each triangle. */
#ifndef SIM_SPACE_GRADES_H
#define SIM_SPACE_GRADES_H

#include "base/pool.h"
#include "space/terrain.h"

/* Sets `grades`, if it has heights. False if out of memory. */
bool sim_terrain_grade(sim_terrain *terrain, sim_pool *pool);

/* True only if all the ground between two places on the map is well above the sea, and the square
 * of its gradient is at most `gradient2`. False proves nothing. */
bool sim_terrain_is_easy(const sim_terrain *terrain, sim_xz from, sim_xz to, float gradient2);

#endif
