/* A walker's own copy of the ground that it is on. Bodies lie all over the map in no order, so each
 * look at the scene misses the cache, but a body stays in one cell for many ticks. Any patch of a
 * scene gives the same results, so patches are not state. */
#ifndef SIM_PHYSICS_PATCH_H
#define SIM_PHYSICS_PATCH_H

#include "physics/mover.h"

/* All zero holds nothing. Zero it when the scene's solids change. */
typedef struct sim_patch {
    uint32_t ground_cell, solid_cell; /* one more than each index */
    float corners[4];                 /* heights, row by row */
    sim_xz centre;
    float clearance; /* m from there to the solids of its cell, at least */
    float girth;     /* m, of the last body to walk on it; tells when to measure afresh */
} sim_patch;

/* Renews the patches of several bodies, for the places that they are about to step to. This waits
 * for all of their misses at once, where sim_patch_walk would wait for each in turn. */
void sim_patches_renew(const sim_scene *scene, sim_patch *patches, const uint32_t *indices,
                       const sim_xz *places, uint32_t count);

/* As sim_mover_walk, to the bit. */
void sim_patch_walk(const sim_scene *scene, const sim_profile *profile, sim_patch *patch,
                    sim_stance *stance, sim_xz by);

#endif
