#include "space/grades.h"

enum {
    TILE = SIM_GRADE_TILE,
    STEPS = 32,     /* of a grade, to a squared gradient of 1 */
    HARD = 255,     /* the grade of all that is steeper, or near the sea */
    MOST_TILES = 36 /* that are quicker to read than the triangles under a line */
};
/* For rounding in those who follow the triangles. */
static const float FREEBOARD = 0.25f; /* m */
static const float LEEWAY = 0.1f;     /* cells */

/* Rounds as the square of sim_terrain_surface's gradient does. */
static float gradient2_of(const sim_terrain *terrain, float along_x, float along_z) {
    sim_xz gradient = {along_x * terrain->cells_per_metre.x, along_z * terrain->cells_per_metre.z};
    return sim_xz_dot(gradient, gradient);
}

static uint32_t grade_of_cell(const sim_terrain *terrain, const float *near) {
    const float *far = near + terrain->columns;
    float lowest = sim_min(sim_min(near[0], near[1]), sim_min(far[0], far[1]));
    if (lowest - FREEBOARD - 1e-5f * fabsf(lowest) <= terrain->sea_level) return HARD;
    float steepest = sim_max(gradient2_of(terrain, near[1] - near[0], far[1] - near[1]),
                             gradient2_of(terrain, far[1] - far[0], far[0] - near[0]));
    return sim_cell_index(steepest * STEPS, HARD) + 1;
}

bool sim_terrain_grade(sim_terrain *terrain, sim_pool *pool) {
    if (!terrain->heights) return true;
    size_t across = sim_grade_tiles_along(terrain->columns);
    uint8_t *grades = SIM_ALLOC(pool, uint8_t, across * sim_grade_tiles_along(terrain->rows));
    for (size_t row = 0; grades && row + 1 < terrain->rows; row++) {
        for (size_t column = 0; column + 1 < terrain->columns; column++) {
            uint8_t *grade = &grades[row / TILE * across + column / TILE];
            const float *near = terrain->heights + row * terrain->columns + column;
            *grade = (uint8_t)sim_max_u32(*grade, grade_of_cell(terrain, near));
        }
    }
    terrain->grades = grades;
    return grades != NULL;
}

typedef struct tile_run {
    uint32_t first, last;
} tile_run;

static tile_run tiles_between(float a, float b, float cells_per_metre, uint32_t samples) {
    return (tile_run){sim_cell_index(sim_min(a, b) * cells_per_metre - LEEWAY, samples - 1) / TILE,
                      sim_cell_index(sim_max(a, b) * cells_per_metre + LEEWAY, samples - 1) / TILE};
}

bool sim_terrain_is_easy(const sim_terrain *terrain, sim_xz from, sim_xz to, float gradient2) {
    if (!terrain->grades) return false;
    tile_run x = tiles_between(from.x, to.x, terrain->cells_per_metre.x, terrain->columns);
    tile_run z = tiles_between(from.z, to.z, terrain->cells_per_metre.z, terrain->rows);
    if ((x.last - x.first + 1) * (z.last - z.first + 1) > MOST_TILES) return false;
    size_t across = sim_grade_tiles_along(terrain->columns);
    uint32_t worst = 0;
    for (uint32_t row = z.first; row <= z.last; row++)
        for (uint32_t column = x.first; column <= x.last; column++)
            worst = sim_max_u32(worst, terrain->grades[row * across + column]);
    return worst < HARD && (float)worst <= gradient2 * STEPS;
}
