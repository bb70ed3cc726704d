/* How hard the ground is to walk, in a byte for each tile of cells. A whole map's fit in cache, and
 * spare most straight walks a look at each triangle. */
#ifndef SIM_SPACE_GRADES_H
#define SIM_SPACE_GRADES_H

#include "base/pool.h"
#include "base/prefetch.h"
#include "space/terrain.h"

enum { SIM_GRADE_TILE = 4 /* cells a side */ };

static inline uint32_t sim_grade_tiles_along(uint32_t samples) {
    return (samples - 2) / SIM_GRADE_TILE + 1;
}

/* Sets `grades`, if it has heights. False if out of memory. */
bool sim_terrain_grade(sim_terrain *terrain, sim_pool *pool);

/* True only if all the ground between two places on the map is well above the sea, and the square
 * of its gradient is at most `gradient2`. False proves nothing. */
bool sim_terrain_is_easy(const sim_terrain *terrain, sim_xz from, sim_xz to, float gradient2);

/* Asks for the grade and the heights at a place on the map. The terrain has heights. */
SIM_PREFETCHER sim_terrain_prefetch(const sim_terrain *terrain, sim_xz at) {
    size_t row = sim_cell_index(at.z * terrain->cells_per_metre.z, terrain->rows - 1);
    size_t column = sim_cell_index(at.x * terrain->cells_per_metre.x, terrain->columns - 1);
    const float *near = terrain->heights + row * terrain->columns + column;
    __builtin_prefetch(near);
    __builtin_prefetch(near + terrain->columns);
    if (terrain->grades)
        __builtin_prefetch(terrain->grades + column / SIM_GRADE_TILE +
                           row / SIM_GRADE_TILE * sim_grade_tiles_along(terrain->columns));
}

#endif
