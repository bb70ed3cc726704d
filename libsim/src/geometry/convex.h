/* Convex shapes in any pose, and pure tests on them. Touching counts as meeting throughout. */
#ifndef SIM_GEOMETRY_CONVEX_H
#define SIM_GEOMETRY_CONVEX_H

#include "base/error.h"
#include "base/pool.h"
#include "geometry/bounds.h"

typedef enum sim_form {
    SIM_FORM_SPHERE,  /* its radius is in all of `half` */
    SIM_FORM_AABB,    /* its axes are the world's */
    SIM_FORM_YAW_BOX, /* its y axis is the world's */
    SIM_FORM_BOX,
    SIM_FORM_CAPSULE,  /* along its y axis; half.x = half.z is the radius, and half.y includes the
                          caps */
    SIM_FORM_CYLINDER, /* along its y axis; half.x = half.z is the radius */
    SIM_FORM_QUAD,     /* a thin wall in its xy plane; half.z is 0 */
    SIM_FORM_TRIANGLE, /* `axes` holds its corners, as offsets from `centre` */
    SIM_FORM_KDOP,     /* these two are `polytope`, scaled by half.x */
    SIM_FORM_HULL,
    SIM_FORM_COUNT
} sim_form;

/* The points p with dot(normal, p) <= offset. */
typedef struct sim_plane {
    sim_vec3 normal; /* of length 1 */
    float offset;
} sim_plane;

/* Immutable, in its shape's own frame. */
typedef struct sim_polytope {
    const sim_vec3 *vertices;
    const sim_plane *planes;
    const uint32_t *triangles; /* three vertices each, anticlockwise from outside */
    uint32_t vertex_count, plane_count, triangle_count;
    uint32_t k; /* a k-DOP's number of planes; 0 for a hull */
    bool thin;  /* flat or nearly so: its planes hold it, but only its vertices define it */
} sim_polytope;

/* Any finite points will do, also one alone or all in a line or a plane. */
sim_status sim_polytope_hull(sim_polytope *out, sim_pool *pool, const sim_vec3 *points,
                             uint32_t count, sim_error *err);
/* `k` is 8, 14, 18 or 26. */
sim_status sim_polytope_kdop(sim_polytope *out, sim_pool *pool, uint32_t k, const sim_vec3 *points,
                             uint32_t count, sim_error *err);
float sim_polytope_volume(const sim_polytope *polytope);

typedef struct sim_convex {
    uint32_t form; /* sim_form */
    sim_vec3 centre;
    sim_vec3 axes[3]; /* its own x, y and z, orthonormal */
    sim_vec3 half;    /* m */
    float rise;       /* a yaw box alone: its top and bottom climb this much a metre along its z */
    const sim_polytope *polytope;
} sim_convex;

static inline sim_convex sim_convex_upright(sim_form form, sim_vec3 centre, sim_vec3 half,
                                            sim_xz forward) {
    return (sim_convex){.form = form,
                        .centre = centre,
                        .axes = {{forward.z, 0, -forward.x}, {0, 1, 0}, {forward.x, 0, forward.z}},
                        .half = half};
}
static inline sim_convex sim_convex_sphere(sim_vec3 centre, float radius) {
    return sim_convex_upright(SIM_FORM_SPHERE, centre, (sim_vec3){radius, radius, radius},
                              (sim_xz){0, 1});
}
static inline sim_convex sim_convex_triangle(sim_vec3 a, sim_vec3 b, sim_vec3 c) {
    return (sim_convex){.form = SIM_FORM_TRIANGLE,
                        .centre = a,
                        .axes = {{0, 0, 0}, sim_vec3_sub(b, a), sim_vec3_sub(c, a)}};
}

/* A turn, a uniform scale and a move. */
typedef struct sim_frame {
    sim_vec3 origin;
    sim_vec3 axes[3]; /* orthonormal */
    float scale;
} sim_frame;

/* Rolls about z, then pitches (positive lifts +z), then yaws. Radians. */
sim_frame sim_frame_make(sim_vec3 origin, float yaw, float pitch, float roll, float scale);
sim_vec3 sim_frame_point(const sim_frame *frame, sim_vec3 local);
/* `inner`, given within `outer`, as a frame of its own. */
sim_frame sim_frame_within(const sim_frame *outer, const sim_frame *inner);
/* A box takes the cheapest of its three forms that fits the result. */
sim_convex sim_convex_within(const sim_frame *frame, const sim_convex *local);

sim_bounds sim_convex_bounds(const sim_convex *shape);
/* A farthest point along a direction of any length. */
sim_vec3 sim_convex_support(const sim_convex *shape, sim_vec3 direction);
bool sim_convex_contains(const sim_convex *shape, sim_vec3 point);
/* On a hit, *fraction is where the segment enters and *normal, which may be NULL, points out of
 * the shape there. From inside they are 0 and the way back along the segment. */
bool sim_convex_cast(const sim_convex *shape, sim_segment segment, float *fraction,
                     sim_vec3 *normal);

typedef struct sim_touch {
    sim_vec3 normal; /* of length 1, from b toward a */
    sim_vec3 point;  /* on b */
    float depth; /* m that a must move along the normal to come free; negative if they are apart */
} sim_touch;

bool sim_convex_overlap(const sim_convex *a, const sim_convex *b);
/* True, filling *touch, if they overlap or are at most `margin` metres apart. */
bool sim_convex_contact(const sim_convex *a, const sim_convex *b, float margin, sim_touch *touch);
/* Moves `a` by `by`. On a hit, *fraction is how far it gets, within a millimetre of `b` and never
 * into it. If they start overlapping it is 0, and touch->depth says how deep. One that starts
 * touching and moves along or away does not hit. */
bool sim_convex_sweep(const sim_convex *a, sim_vec3 by, const sim_convex *b, float *fraction,
                      sim_touch *touch);

#endif
