/* Segments against solids. Rows of the map list a circle around each solid, from west to east.
 * Rows overlap, so that one holds most segments whole. A solid whose circle a segment may touch is
 * compared with it as a box, and only what that leaves in doubt reaches sim_solid_cast. */
#ifndef SIM_SPACE_SOLID_RAYS_H
#define SIM_SPACE_SOLID_RAYS_H

#include "base/kernel.h"
#include "space/rays.h"

enum { SIM_ROW_DEPTH = 3 }; /* cells from north to south in a row; one starts at every cell */

typedef struct sim_solid_rays {
    const sim_solid *solids;
    sim_bounds region; /* well beyond the solids, so that few segments need cutting to it */
    float slack;       /* m; more than rounding can move a point of the region */
    sim_xz origin;
    sim_xz cells_per_metre;
    uint32_t columns, rows;
    /* A row's entries are in the order of the cells where they start, so one run of them covers
     * any part of it. For each cell: its first own entry, and the first that reaches into it. */
    const uint32_t *cell_start, *cell_reached;
    float *x, *z, *radius; /* of each entry, with the slack added */
    uint32_t *solid;
} sim_solid_rays;

/* Borrows the solids, of which there must be some. */
sim_status sim_solid_rays_build(sim_solid_rays *grid, sim_pool *pool, const sim_solid *solids,
                                uint32_t count, sim_error *err);

/* Marks those of up to SIM_RAY_GROUP segments that touch a solid. None may be marked yet. */
typedef void sim_solids_blocked_fn(const sim_solid_rays *grid, const sim_filter *filter,
                                   const sim_segment *segments, uint32_t count, uint8_t *blocked);
/* Replaces *hit with any solid that comes before it; at equal fractions the lower index does. */
typedef void sim_solids_cast_fn(const sim_solid_rays *grid, const sim_filter *filter,
                                sim_segment segment, sim_ray_hit *hit);
sim_solids_blocked_fn SIM_KERNELS(sim_solids_blocked);
sim_solids_cast_fn SIM_KERNELS(sim_solids_cast);

#endif
