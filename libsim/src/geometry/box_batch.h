/* Whether boxes overlap, for many pairs at once. The answers are those of sim_boxes_overlap. */
#ifndef SIM_GEOMETRY_BOX_BATCH_H
#define SIM_GEOMETRY_BOX_BATCH_H

#include "base/kernel.h"
#include "geometry/convex.h"

/* Boxes side by side, one in each lane. */
typedef struct sim_box_lanes {
    float centre[3][SIM_MAX_LANES], half[3][SIM_MAX_LANES], axes[3][3][SIM_MAX_LANES];
} sim_box_lanes;

typedef struct sim_box_pairs {
    sim_box_lanes a, b;
} sim_box_pairs;

static inline void sim_lanes_set(float to[3][SIM_MAX_LANES], size_t lane, sim_vec3 value) {
    to[0][lane] = value.x;
    to[1][lane] = value.y;
    to[2][lane] = value.z;
}

/* Takes a box with no rise. */
static inline void sim_box_lanes_set(sim_box_lanes *lanes, size_t lane, const sim_convex *box) {
    sim_lanes_set(lanes->centre, lane, box->centre);
    sim_lanes_set(lanes->half, lane, box->half);
    for (int i = 0; i < 3; i++) sim_lanes_set(lanes->axes[i], lane, box->axes[i]);
}

/* Sets a bit of meet[n] for each lane of blocks[n] whose boxes overlap. */
typedef void sim_box_batch_fn(const sim_box_pairs *blocks, size_t count, uint16_t *meet);
sim_box_batch_fn SIM_KERNELS(sim_box_batch);

#endif
