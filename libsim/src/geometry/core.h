/* A convex shape as the tests on pairs see it: a core, grown by a radius. A sphere's core is a
 * point and a capsule's a segment, which keeps their curves exact. Cores are in double and placed
 * from a nearby origin, so that accuracy does not depend on where in the world they are. */
#ifndef SIM_GEOMETRY_CORE_H
#define SIM_GEOMETRY_CORE_H

#include "geometry/convex.h"
#include "geometry/dvec.h"

#define SIM_TOUCHING 1e-9 /* m; a smaller gap is rounding */

typedef enum sim_core_kind {
    SIM_CORE_POINT,
    SIM_CORE_SEGMENT,
    SIM_CORE_CYLINDER,
    SIM_CORE_BOX,
    SIM_CORE_TRIANGLE,
    SIM_CORE_POLYTOPE
} sim_core_kind;

typedef struct sim_core {
    sim_core_kind kind;
    bool sheared; /* a box whose z axis leans along its y */
    sim_dvec centre, axes[3], half;
    double radius;
    const sim_polytope *polytope;
} sim_core;

static inline sim_core sim_core_of(const sim_convex *shape, sim_vec3 origin) {
    sim_core core = {
        .kind = SIM_CORE_BOX,
        .centre = sim_dvec_between(origin, shape->centre),
        .axes = {sim_dvec_of(shape->axes[0]), sim_dvec_of(shape->axes[1]),
                 sim_dvec_of(shape->axes[2])},
        .half = sim_dvec_of(shape->half),
        .polytope = shape->polytope,
    };
    switch (shape->form) {
    case SIM_FORM_SPHERE:
    case SIM_FORM_CAPSULE:
        core.radius = core.half.x;
        core.half = (sim_dvec){0, core.half.y > core.radius ? core.half.y - core.radius : 0, 0};
        core.kind = core.half.y > 0 ? SIM_CORE_SEGMENT : SIM_CORE_POINT;
        break;
    case SIM_FORM_CYLINDER: core.kind = SIM_CORE_CYLINDER; break;
    case SIM_FORM_TRIANGLE: core.kind = SIM_CORE_TRIANGLE; break;
    case SIM_FORM_KDOP:
    case SIM_FORM_HULL: core.kind = SIM_CORE_POLYTOPE; break;
    default:
        core.sheared = shape->rise != 0;
        if (core.sheared) core.axes[2] = sim_dvec_advance(core.axes[2], core.axes[1], shape->rise);
    }
    return core;
}

/* A direction, from the world's axes to the core's and back. */
static inline sim_dvec sim_core_inward(const sim_core *core, sim_dvec a) {
    return (sim_dvec){sim_dvec_dot(a, core->axes[0]), sim_dvec_dot(a, core->axes[1]),
                      sim_dvec_dot(a, core->axes[2])};
}
static inline sim_dvec sim_core_outward(const sim_core *core, sim_dvec a) {
    return sim_dvec_advance(
        sim_dvec_advance(sim_dvec_scale(core->axes[0], a.x), core->axes[1], a.y), core->axes[2],
        a.z);
}

sim_dvec sim_core_support(const sim_core *core, sim_dvec direction);
/* The outward normal of the face, or cylinder's side, that best agrees with a direction; or 0. */
sim_dvec sim_core_face(const sim_core *core, sim_dvec direction);

typedef struct sim_gap {
    sim_dvec normal; /* of length 1, from b toward a */
    sim_dvec point;  /* on b */
    double width;    /* m; negative where they overlap */
} sim_gap;

/* Measures between two shapes, radii included. False if they are over `margin` apart. */
bool sim_core_gap(const sim_core *a, const sim_core *b, double margin, sim_gap *gap);
bool sim_core_overlap(const sim_core *a, const sim_core *b);

static inline sim_touch sim_gap_touch(const sim_gap *gap, sim_vec3 origin) {
    return (sim_touch){sim_dvec_round(gap->normal),
                       sim_dvec_round(sim_dvec_add(gap->point, sim_dvec_of(origin))),
                       (float)-gap->width};
}

#endif
