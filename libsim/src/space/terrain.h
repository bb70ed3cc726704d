/* The ground. Each cell is two triangles, split from (x, z) to (x + 1, z + 1), and that one
 * surface answers for height, slope and rays. */
#ifndef SIM_SPACE_TERRAIN_H
#define SIM_SPACE_TERRAIN_H

#include "base/vector.h"

#define SIM_MAX_EXTENT 8192.0f /* m a side */
#define SIM_NO_SEA (-FLT_MAX)

typedef struct sim_terrain {
    const float *heights;   /* m, row by row; NULL if there is no ground at all */
    uint32_t columns, rows; /* samples along x and z: 2 or more, or 0 with no ground */
    sim_xz extent;          /* m; the first sample is at 0 and the last one here */
    sim_xz cells_per_metre;
    float sea_level;       /* m; ground at or below it is sea */
    const uint8_t *grades; /* space/grades.h; may be NULL */
} sim_terrain;

/* Borrows `heights`. */
sim_terrain sim_terrain_make(const float *heights, uint32_t columns, uint32_t rows, sim_xz extent,
                             float sea_level);

typedef struct sim_surface {
    float height;
    sim_xz gradient; /* metres of rise a metre, pointing uphill */
} sim_surface;

static inline bool sim_terrain_covers(const sim_terrain *terrain, sim_xz at) {
    return terrain->heights && at.x >= 0 && at.z >= 0 && at.x <= terrain->extent.x &&
           at.z <= terrain->extent.z;
}

/* The triangle under a point that the terrain covers. */
static inline sim_surface sim_terrain_surface(const sim_terrain *terrain, sim_xz at) {
    float u = at.x * terrain->cells_per_metre.x, v = at.z * terrain->cells_per_metre.z;
    uint32_t column = sim_cell_index(u, terrain->columns - 1);
    uint32_t row = sim_cell_index(v, terrain->rows - 1);
    u -= (float)column;
    v -= (float)row;
    const float *near = terrain->heights + (size_t)row * terrain->columns + column;
    const float *far = near + terrain->columns;
    /* Indexing by the half of the cell avoids a branch that no predictor could learn. */
    size_t lower = u < v;
    const float *level_edge = near + lower * terrain->columns;
    float along_x = level_edge[1] - level_edge[0];
    float along_z = far[1 - lower] - near[1 - lower];
    return (sim_surface){
        near[0] + (along_x * u + along_z * v),
        {along_x * terrain->cells_per_metre.x, along_z * terrain->cells_per_metre.z}};
}

#endif
