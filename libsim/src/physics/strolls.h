/* One tick's walk for many bodies at once. Most take one short step over bare terrain. */
#ifndef SIM_PHYSICS_STROLLS_H
#define SIM_PHYSICS_STROLLS_H

#include "base/kernel.h"
#include "physics/patch.h"

enum { SIM_MOST_STROLLS = 128 };

typedef float sim_stroll_column[SIM_MOST_STROLLS + SIM_MAX_LANES];

typedef struct sim_strolls {
    uint32_t count;
    const sim_profile *bodies[SIM_MOST_STROLLS];
    uint32_t patches[SIM_MOST_STROLLS + SIM_MAX_LANES]; /* indices */
    sim_stroll_column radius, step, steepest;           /* of each body */
    sim_stroll_column by_x, by_z;
    sim_stroll_column x, y, z, gradient_x, gradient_z; /* its stance, which the walk replaces */
} sim_strolls;

/* The body must not be a box. */
static inline void sim_strolls_add(sim_strolls *strolls, const sim_profile *body, uint32_t patch,
                                   const sim_vec3 *at, const sim_xz *gradient, const sim_xz *by) {
    uint32_t i = strolls->count++;
    strolls->bodies[i] = body;
    strolls->patches[i] = patch;
    strolls->radius[i] = body->radius;
    strolls->step[i] = body->step;
    strolls->steepest[i] = body->gradient;
    strolls->by_x[i] = by->x;
    strolls->by_z[i] = by->z;
    strolls->x[i] = at->x;
    strolls->y[i] = at->y;
    strolls->z[i] = at->z;
    strolls->gradient_x[i] = gradient->x;
    strolls->gradient_z[i] = gradient->z;
}

static inline sim_stance sim_strolls_stance(const sim_strolls *strolls, uint32_t i) {
    return (sim_stance){{strolls->x[i], strolls->y[i], strolls->z[i]},
                        {strolls->gradient_x[i], strolls->gradient_z[i]}};
}

/* As sim_mover_walk for each, to the bit. */
void sim_strolls_walk(sim_strolls *strolls, const sim_scene *scene, sim_patch *patches,
                      sim_simd simd);

/* Takes the steps that the patches alone can decide. Lists the places in `strolls` of the rest,
 * and returns how many. Every column must be filled to a whole number of vectors. */
typedef uint32_t sim_stroll_fn(sim_strolls *strolls, const sim_scene *scene,
                               const sim_patch *patches, uint32_t *rest);
sim_stroll_fn SIM_KERNELS(sim_stroll);

#endif
