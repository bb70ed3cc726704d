/* Convex hulls by Quickhull (Barber, Dobkin and Huhdanpaa, 1996). The points are put on a grid of
 * 2^30 steps, where every test is exact, so no input can tangle the surface. */
#ifndef SIM_GEOMETRY_QUICKHULL_H
#define SIM_GEOMETRY_QUICKHULL_H

#include "base/pool.h"
#include "geometry/dvec.h"

typedef struct sim_facet {
    uint32_t corners[3];    /* into the points, anticlockwise from outside */
    uint32_t neighbours[3]; /* across the edge that starts at each corner */
    sim_dvec normal;        /* of length 1 */
    bool dead;              /* no longer on the surface */
} sim_facet;

typedef struct sim_quickhull {
    /* 0 for a point and 1 for a line, which have no facets. At 2 they cover one side alone. */
    int dimensions;
    uint32_t ends[2]; /* of the line */
    sim_facet *facets;
    uint32_t facet_count;
} sim_quickhull;

/* Takes at least one point, all finite. Everything is left in `scratch`. False if out of memory. */
bool sim_quickhull_build(sim_quickhull *out, sim_pool *scratch, const sim_vec3 *points,
                         uint32_t count);

#endif
