/* Segments against solids. A coarse grid lists an upright cylinder around each solid, and only
 * the solids whose cylinder a segment may touch reach sim_solid_cast. Nothing here knows a shape
 * beyond its bounds. */
#ifndef SIM_SPACE_SOLID_RAYS_H
#define SIM_SPACE_SOLID_RAYS_H

#include "base/kernel.h"
#include "space/rays.h"

typedef struct sim_solid_rays {
    const sim_solid *solids;
    sim_bounds region; /* well beyond the solids, so that few segments need cutting to it */
    float slack;       /* m; more than rounding can move a point of the region */
    sim_xz origin;
    float cells_per_metre;
    uint32_t columns, rows;
    /* The cells of a row are contiguous, so one run of entries covers any part of it. */
    const uint32_t *cell_start;
    float *x, *z, *radius, *bottom, *top; /* of each entry, with the slack added */
    uint32_t *solid;
} sim_solid_rays;

/* Borrows the solids, of which there must be some. */
sim_status sim_solid_rays_build(sim_solid_rays *grid, sim_pool *pool, const sim_solid *solids,
                                uint32_t count, sim_error *err);

/* For up to 64 segments: bit i says whether segment i touches a solid. Those whose bits are set in
 * `known` are not tested, and stay set. */
typedef uint64_t sim_solids_blocked_fn(const sim_solid_rays *grid, const sim_filter *filter,
                                       const sim_segment *segments, uint32_t count, uint64_t known);
/* Replaces *hit with any solid that comes before it; at equal fractions the lower index does. */
typedef void sim_solids_cast_fn(const sim_solid_rays *grid, const sim_filter *filter,
                                sim_segment segment, sim_ray_hit *hit);
sim_solids_blocked_fn SIM_KERNELS(sim_solids_blocked);
sim_solids_cast_fn SIM_KERNELS(sim_solids_cast);

#endif
