/* Whether boxes overlap, for many pairs at once. The answers are those of sim_convex_overlap.
 *
 * The arithmetic outruns memory, so a box is packed in 32 bytes, with its turn rounded. The few
 * pairs that this rounding could decide are tested again from the boxes themselves. */
#ifndef SIM_GEOMETRY_BOX_BATCH_H
#define SIM_GEOMETRY_BOX_BATCH_H

#include "base/kernel.h"
#include "geometry/convex.h"

enum { SIM_TURN_UNIT = 32767 };

/* Boxes side by side, one in each lane. */
typedef struct sim_box_lanes {
    float centre[3][SIM_MAX_LANES], half[3][SIM_MAX_LANES];
    /* A quaternion in signed 16-bit parts of SIM_TURN_UNIT: x above y, and z above w. */
    uint32_t turn[2][SIM_MAX_LANES];
} sim_box_lanes;

typedef struct sim_box_pairs {
    sim_box_lanes a, b;
} sim_box_pairs;

/* Takes a box with no rise. */
void sim_box_lanes_set(sim_box_lanes *lanes, size_t lane, const sim_convex *box);

/* Sets a bit of meet[n] for each lane of blocks[n] whose boxes overlap. `boxes` holds what was
 * packed: a and then b of each pair. */
typedef void sim_box_batch_fn(const sim_box_pairs *blocks, const sim_convex *boxes, size_t count,
                              uint16_t *meet);
sim_box_batch_fn SIM_KERNELS(sim_box_batch);

#endif
