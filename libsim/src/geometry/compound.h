/* A model: convex parts in a bounding-volume hierarchy, which may hang on a skeleton. */
#ifndef SIM_GEOMETRY_COMPOUND_H
#define SIM_GEOMETRY_COMPOUND_H

#include "geometry/bvh.h"
#include "geometry/skeleton.h"

enum { SIM_MAX_PARTS = 256 };

typedef struct sim_part {
    const char *name;  /* or NULL */
    sim_convex shape;  /* in the model at rest */
    uint32_t bone;     /* or SIM_NO_BONE */
    bool has_material; /* if not, it takes its prop's */
    uint32_t passes;   /* the sim_agency bits that go through its material */
    uint32_t material; /* as a solid's */
    float damage;      /* multiplies that of a blow on it */
} sim_part;

typedef struct sim_compound {
    const char *name;
    const sim_part *parts;
    uint32_t part_count; /* 1 to SIM_MAX_PARTS */
    sim_skeleton skeleton;

    sim_bvh tree; /* at rest */
    float reach;  /* m from its origin that no part passes in any pose */
} sim_compound;

/* Derives the tree and the reach from the other fields. False if out of memory. */
bool sim_compound_build(sim_compound *model, sim_pool *pool);

static inline sim_bounds sim_compound_bounds(const sim_compound *model) {
    return model->tree.nodes[0].bounds;
}

/* A model's parts in the world, in their order. It points into itself, so it cannot be copied. */
typedef struct sim_pose {
    const sim_compound *model;
    sim_bvh tree;
    sim_convex leaves[SIM_MAX_PARTS];
    sim_bvh_node nodes[2 * SIM_MAX_PARTS];
} sim_pose;

/* Places the parts as sim_skeleton_pose places their bones, and refits the tree. */
void sim_compound_pose(const sim_compound *model, const sim_clip *clip, double time,
                       const sim_frame *root, sim_pose *pose);

/* The same from a frame for each bone, and one for the parts that have none. */
void sim_compound_place(const sim_compound *model, const sim_frame *frames, const sim_frame *root,
                        sim_pose *pose);

/* As sim_convex_cast, for the first part that is hit, and the lowest index among equals. It
 * ignores a part whose material lets all of `agencies` through, unless that is 0. */
bool sim_pose_cast(const sim_pose *pose, sim_segment segment, uint32_t agencies, float *fraction,
                   uint32_t *part);

#endif
