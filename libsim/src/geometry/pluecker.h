/* A segment against bounds by Plücker coordinates (Mahovsky and Wyvill, 2004): a line meets a box
 * if it passes inside all six edges of its silhouette. It needs no division, and gives no distance.
 * sim_beam_meets is the same test by slabs. */
#ifndef SIM_GEOMETRY_PLUECKER_H
#define SIM_GEOMETRY_PLUECKER_H

#include "geometry/bounds.h"

/* Mirrored so that it runs up every axis, which makes the silhouette the same for all segments. */
typedef struct sim_pluecker {
    sim_vec3 from, mirror, by;
} sim_pluecker;

sim_pluecker sim_pluecker_make(sim_segment segment);
bool sim_pluecker_meets(const sim_pluecker *line, const sim_bounds *bounds);

#endif
