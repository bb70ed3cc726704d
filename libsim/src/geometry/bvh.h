/* A bounding-volume hierarchy over items that the caller numbers. */
#ifndef SIM_GEOMETRY_BVH_H
#define SIM_GEOMETRY_BVH_H

#include "base/pool.h"
#include "geometry/bounds.h"

enum { SIM_BVH_INNER = INT32_MAX };

/* In depth-first order, so a walk needs no stack: a hit goes on to the next node. */
typedef struct sim_bvh_node {
    sim_bounds bounds;
    uint32_t skip; /* the node after all that are under this one */
    uint32_t item; /* or SIM_BVH_INNER */
} sim_bvh_node;

typedef struct sim_bvh {
    sim_bvh_node *nodes;
    uint32_t count;
} sim_bvh;

/* False if out of memory. */
bool sim_bvh_build(sim_bvh *tree, sim_pool *pool, const sim_bounds *items, uint32_t count);
/* Keeps the tree's shape and takes new bounds for its items. */
void sim_bvh_refit(sim_bvh *tree, const sim_bounds *items);

/* Start *cursor at 0. Each call gives another item whose bounds meet the box. */
static inline bool sim_bvh_next_in(const sim_bvh *tree, uint32_t *cursor, const sim_bounds *box,
                                   uint32_t *item) {
    while (*cursor < tree->count) {
        const sim_bvh_node *node = &tree->nodes[*cursor];
        bool meets = sim_bounds_overlap(&node->bounds, box);
        *cursor = meets ? *cursor + 1 : node->skip;
        *item = node->item;
        if (meets && node->item != SIM_BVH_INNER) return true;
    }
    return false;
}

/* A box that moves along a segment. */
typedef struct sim_beam {
    sim_vec3 from, inverse; /* of the segment's extent on each axis */
    sim_vec3 half;          /* m, with room for rounding */
    float limit;            /* the fraction at which it ends; lower it to skip what is farther */
} sim_beam;

sim_beam sim_beam_make(sim_segment segment, sim_vec3 half);
bool sim_beam_meets(const sim_beam *beam, const sim_bounds *bounds);
/* As sim_bvh_next_in, in no set order along the beam. */
bool sim_bvh_next_along(const sim_bvh *tree, uint32_t *cursor, const sim_beam *beam,
                        uint32_t *item);

#endif
