/* All that never moves: the terrain and the solids, with a grid that finds the solids near a body.
 */
#ifndef SIM_SPACE_SCENE_H
#define SIM_SPACE_SCENE_H

#include "base/error.h"
#include "base/pool.h"
#include "geometry/solid.h"
#include "space/terrain.h"

typedef struct sim_scene {
    sim_terrain terrain;
    const sim_solid *solids;
    uint32_t solid_count;
    sim_xz low, high; /* the map's corners: the terrain's, or without one those of the solids */

    sim_bvh tree; /* over all the solids */
    /* For each door; NULL is all shut. A world has its own copy of the scene, which points to its
     * state. */
    const uint32_t *door_open;

    /* The grid lists only what stops walking. */
    float margin; /* m */
    sim_xz grid_origin;
    float cells_per_metre;
    uint32_t columns, rows;
    const uint32_t *cell_start; /* into cell_solids; one more than the cells */
    const uint32_t *cell_solids;
} sim_scene;

/* Borrows the heights and the solids. A cell lists each solid within `margin` metres of it, so one
 * cell answers for any body that is no wider than that. */
sim_status sim_scene_build(sim_scene *scene, sim_pool *pool, const sim_terrain *terrain,
                           const sim_solid *solids, uint32_t solid_count, float margin,
                           sim_error *err);

static inline sim_filter sim_scene_filter(const sim_scene *scene, uint32_t agencies) {
    return (sim_filter){agencies, scene->door_open};
}

typedef struct sim_solid_list {
    const uint32_t *indices; /* ascending */
    uint32_t count;
} sim_solid_list;

/* The entry of `cell_start` for a point. */
static inline const uint32_t *sim_scene_cell_at(const sim_scene *scene, sim_xz at) {
    float u = (at.x - scene->grid_origin.x) * scene->cells_per_metre;
    float v = (at.z - scene->grid_origin.z) * scene->cells_per_metre;
    return scene->cell_start + (size_t)sim_cell_index(v, scene->rows) * scene->columns +
           sim_cell_index(u, scene->columns);
}

/* Holds at least the solids within the margin of a point. */
static inline sim_solid_list sim_scene_solids_near(const sim_scene *scene, sim_xz at) {
    const uint32_t *start = sim_scene_cell_at(scene, at);
    return (sim_solid_list){scene->cell_solids + start[0], start[1] - start[0]};
}

#endif
