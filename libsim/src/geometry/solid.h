/* The convex shapes that props and bridges are made of, and pure tests against them. */
#ifndef SIM_GEOMETRY_SOLID_H
#define SIM_GEOMETRY_SOLID_H

#include "geometry/mesh.h"

/* The first three are upright and have quick tests of their own. For the last two, `centre`, `half`
 * and a `forward` of +z give the box round them. */
typedef enum sim_shape {
    SIM_SOLID_BOX,
    SIM_SOLID_CYLINDER,
    SIM_SOLID_SPHERE,
    SIM_SOLID_CONVEX,
    SIM_SOLID_MESH
} sim_shape;

typedef struct sim_solid {
    sim_vec3 centre;
    sim_vec3
        half; /* m, half extents; a cylinder (upright) and a sphere have their radius in x and z */
    sim_xz forward;    /* a box's local +z on the map, of length 1 */
    float rise;        /* a box's top and bottom climb this many metres a metre along `forward` */
    uint32_t shape;    /* sim_shape */
    uint32_t owner;    /* whose part it is, for the caller */
    uint32_t passes;   /* the sim_agency bits that go through it; 0 stops all */
    uint32_t door;     /* one more than its door's index; 0 if it is no door */
    uint32_t material; /* one more than its index; 0 if it has none */
    union {            /* in world space */
        const sim_convex *convex;
        const sim_mesh *mesh;
    };
} sim_solid;

static inline bool sim_solid_is_round(const sim_solid *solid) {
    return solid->shape == SIM_SOLID_CYLINDER || solid->shape == SIM_SOLID_SPHERE;
}

/* Which solids a query meets. All zero meets every one, with the doors shut. */
typedef struct sim_filter {
    uint32_t agencies;         /* sim_agency bits: it meets what stops any of them; 0 is all */
    const uint32_t *door_open; /* for each door; may be NULL */
} sim_filter;

static inline bool sim_solid_stops(const sim_solid *solid, const sim_filter *filter) {
    return (filter->agencies == 0 || (filter->agencies & ~solid->passes)) &&
           !(solid->door && filter->door_open && filter->door_open[solid->door - 1]);
}

/* Borrows a shape, unless one of the quick kinds can stand for it. */
sim_solid sim_solid_from_convex(const sim_convex *convex);
sim_solid sim_solid_from_mesh(const sim_mesh *mesh);
/* Any solid but a mesh. */
sim_convex sim_solid_convex(const sim_solid *solid);

sim_bounds sim_solid_bounds(const sim_solid *solid);
/* Around them all; a point at the origin if there are none. */
sim_bounds sim_solids_bounds(const sim_solid *solids, uint32_t count);
/* m from the centre to the farthest point of the outline, seen from above. */
float sim_solid_radius(const sim_solid *solid);

/* How a solid meets an upright body, seen from above. */
typedef struct sim_footprint {
    float distance;    /* m from the body's axis to the solid's outline; negative inside it */
    sim_xz outward;    /* the way out, of length 1 */
    float bottom, top; /* m, the solid's span at the point nearest the axis */
} sim_footprint;

/* The body spans `low` to `high`, which only a sphere's outline depends on. */
sim_footprint sim_solid_footprint(const sim_solid *solid, sim_xz axis, float low, float high);

/* True only if a point of the map is over `radius` from the solid. Quicker than its footprint. */
static inline bool sim_solid_is_far(const sim_solid *solid, sim_xz at, float radius) {
    sim_xz offset = sim_xz_advance(at, sim_xz_of(solid->centre), -1);
    return fabsf(sim_xz_dot(offset, solid->forward)) > solid->half.z + radius ||
           fabsf(sim_xz_dot(offset, sim_xz_right(solid->forward))) > solid->half.x + radius;
}

/* m from a line on the map to the solid's widest outline; 0 or less if they meet. */
float sim_solid_line_distance(const sim_solid *solid, sim_xz from, sim_xz by);

#endif
