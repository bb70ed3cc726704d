/* The few points at which two convex shapes bear on each other. */
#ifndef SIM_PHYSICS_RIGID_MANIFOLD_H
#define SIM_PHYSICS_RIGID_MANIFOLD_H

#include "geometry/core.h"
#include "space/scene.h"

enum { SIM_PATCH_POINTS = 4, SIM_LEVEL_PATCHES = 4 };

typedef struct sim_patch_point {
    sim_dvec at; /* on b */
    double gap;  /* m along the normal to a; negative where they overlap */
} sim_patch_point;

typedef struct sim_patch {
    sim_dvec normal; /* from b toward a */
    bool on_face;    /* the normal is that of a face of b */
    uint32_t count;
    sim_patch_point points[SIM_PATCH_POINTS]; /* the nearest first */
} sim_patch;

/* False if they are over `margin` metres apart. */
bool sim_patch_between(const sim_core *a, const sim_core *b, double margin, sim_patch *patch);

/* The nearest patches between a shape and what stops walking, one for each direction. */
uint32_t sim_patches_of_level(const sim_scene *scene, const sim_core *shape, double margin,
                              sim_patch patches[SIM_LEVEL_PATCHES]);

/* For the two above. `gap` is the nearest approach. */
void sim_patch_spread(const sim_core *a, const sim_core *b, const sim_gap *gap, double margin,
                      sim_patch *patch);
/* Keeps the nearest of some points, and those that span the most with it. */
void sim_patch_choose(sim_patch *patch, const sim_patch_point *points, uint32_t count);

#endif
