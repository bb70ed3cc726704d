/* The few points at which two convex shapes bear on each other. */
#ifndef SIM_PHYSICS_RIGID_MANIFOLD_H
#define SIM_PHYSICS_RIGID_MANIFOLD_H

#include "geometry/core.h"
#include "space/scene.h"

enum { SIM_MANIFOLD_POINTS = 4, SIM_LEVEL_MANIFOLDS = 4 };

typedef struct sim_manifold_point {
    sim_dvec at; /* on b */
    double gap;  /* m along the normal to a; negative where they overlap */
} sim_manifold_point;

typedef struct sim_manifold {
    sim_dvec normal; /* from b toward a */
    bool on_face;    /* the normal is that of a face of b */
    uint32_t count;
    sim_manifold_point points[SIM_MANIFOLD_POINTS]; /* the nearest first */
} sim_manifold;

/* False if they are over `margin` metres apart. */
bool sim_manifold_between(const sim_core *a, const sim_core *b, double margin,
                          sim_manifold *manifold);

/* The nearest manifolds between a shape and what stops walking, one for each direction. */
uint32_t sim_manifolds_of_level(const sim_scene *scene, const sim_core *shape, double margin,
                                sim_manifold manifolds[SIM_LEVEL_MANIFOLDS]);

/* For the two above. `gap` is the nearest approach. */
void sim_manifold_spread(const sim_core *a, const sim_core *b, const sim_gap *gap, double margin,
                         sim_manifold *manifold);
/* Keeps the nearest of some points, and those that span the most with it. */
void sim_manifold_choose(sim_manifold *manifold, const sim_manifold_point *points, uint32_t count);

#endif
