/* Convex shapes and exact tests on them, with no level or world. Touching counts as meeting. The
 * tests allocate nothing, and any number of threads may run them at once. Each fails with
 * SIM_ERR_INVALID, and reports a miss, if a shape or a number makes no sense. */
#ifndef ISLESIM_SHAPES_H
#define ISLESIM_SHAPES_H

#include <islesim/types.h>

/* An immutable polytope round some points, which many shapes may share. */
typedef struct sim_hull sim_hull;

/* A `k` of 0 gives the points' convex hull, and 8, 14, 18 or 26 their k-DOP. Any finite points will
 * do, also one alone or all in a plane. `allocator` may be NULL. On failure *out is NULL. */
SIM_API sim_status sim_hull_create(const sim_vec3 *points, uint32_t count, uint32_t k,
                                   const sim_allocator *allocator, sim_hull **out, sim_error *err);
SIM_API void sim_hull_destroy(sim_hull *hull);

typedef enum sim_shape_kind {
    SIM_SHAPE_SPHERE,   /* radius */
    SIM_SHAPE_BOX,      /* extent */
    SIM_SHAPE_CAPSULE,  /* radius and height, along its y axis */
    SIM_SHAPE_CYLINDER, /* radius and height, along its y axis */
    SIM_SHAPE_QUAD,     /* extent.x and extent.y: a wall with no thickness */
    SIM_SHAPE_HULL      /* hull */
} sim_shape_kind;

/* Lengths and coordinates go up to 1,000 km. */
typedef struct sim_shape_def {
    size_t size;
    sim_shape_kind kind;    /* default SIM_SHAPE_SPHERE */
    sim_vec3 centre;        /* m; for a hull, where the origin of its points goes */
    float yaw, pitch, roll; /* radians: it rolls about z, pitches +z upward, then yaws */
    float radius;           /* m; default 0.5 */
    float height;           /* m in all, so at least twice a capsule's radius; default 1 */
    sim_vec3 extent;        /* m in all, along its own axes; default 1 */
    const sim_hull *hull;   /* needed during each call alone */
} sim_shape_def;

SIM_API void sim_shape_def_init(sim_shape_def *def, size_t size);

/* All but `size` is zero unless `hit` is set. */
typedef struct sim_contact {
    size_t size;
    bool hit;
    sim_vec3 point;  /* on the shape that was hit */
    sim_vec3 normal; /* of length 1, out of the shape that was hit */
    float depth;     /* m to move along the normal to come free; negative if there is a gap */
    float distance;  /* m that a cast or a sweep went */
} sim_contact;

SIM_API sim_status sim_shape_contains(const sim_shape_def *shape, sim_vec3 point, bool *inside,
                                      sim_error *err);
SIM_API sim_status sim_shape_overlap(const sim_shape_def *a, const sim_shape_def *b, bool *meet,
                                     sim_error *err);
/* `a` hits `b` if they overlap or are at most `margin` metres apart. */
SIM_API sim_status sim_shape_contact(const sim_shape_def *a, const sim_shape_def *b, float margin,
                                     sim_contact *contact, sim_error *err);
/* Where a segment enters. From inside, it hits at its start with a normal that points back. */
SIM_API sim_status sim_shape_cast(const sim_shape_def *shape, sim_vec3 from, sim_vec3 to,
                                  sim_contact *contact, sim_error *err);
/* The same with no end. `direction` may have any length but 0. */
SIM_API sim_status sim_shape_ray(const sim_shape_def *shape, sim_vec3 from, sim_vec3 direction,
                                 sim_contact *contact, sim_error *err);
/* Moves `a` by `by` until it is within a millimetre of running into `b`. If they start overlapping
 * it hits at once, with a depth. If they only touch and it moves along or away, it does not hit. */
SIM_API sim_status sim_shape_sweep(const sim_shape_def *a, sim_vec3 by, const sim_shape_def *b,
                                   sim_contact *contact, sim_error *err);

#endif
