/* A scene as convex pieces: its solids, and the triangles of its meshes and its terrain. */
#ifndef SIM_SPACE_PIECES_H
#define SIM_SPACE_PIECES_H

#include "space/scene.h"

#define SIM_HIT_TERRAIN UINT32_MAX

/* `solid` is an index, or SIM_HIT_TERRAIN. Return false to stop. */
typedef bool sim_piece_fn(const sim_convex *piece, uint32_t solid, void *context);

/* Visit at least the pieces that meet the bounds, in an order that depends on the level alone.
 * They return false if they were stopped. */
bool sim_scene_visit_solids(const sim_scene *scene, uint32_t agencies, const sim_bounds *bounds,
                            sim_piece_fn *visit, void *context);
bool sim_scene_visit_terrain(const sim_scene *scene, const sim_bounds *bounds, sim_piece_fn *visit,
                             void *context);

typedef struct sim_sweep_hit {
    float fraction;
    sim_touch touch;
    uint32_t solid; /* an index, or SIM_HIT_TERRAIN */
} sim_sweep_hit;

/* The first piece that a moving shape meets, as sim_convex_sweep has it. A shape whose centre
 * starts under ground hits at once. An edge within a surface of triangles gives a face's normal. */
bool sim_scene_sweep(const sim_scene *scene, uint32_t agencies, const sim_convex *shape,
                     sim_vec3 by, sim_sweep_hit *hit);

/* The deepest contact with one solid, or with SIM_HIT_TERRAIN. */
bool sim_scene_touch(const sim_scene *scene, uint32_t agencies, uint32_t solid,
                     const sim_convex *shape, sim_touch *touch);

#endif
