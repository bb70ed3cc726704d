/* The convex shapes that props and bridges are made of, and pure tests against them. */
#ifndef SIM_GEOMETRY_SOLID_H
#define SIM_GEOMETRY_SOLID_H

#include "base/vector.h"

typedef enum sim_shape { SIM_SHAPE_BOX, SIM_SHAPE_CYLINDER, SIM_SHAPE_SPHERE } sim_shape;

typedef struct sim_solid {
    sim_vec3 centre;
    sim_vec3
        half; /* m, half extents; a cylinder (upright) and a sphere have their radius in x and z */
    sim_xz forward; /* a box's local +z on the map, of length 1 */
    float rise;     /* a box's top and bottom climb this many metres a metre along `forward` */
    uint32_t shape; /* sim_shape */
    uint32_t owner; /* whose part it is, for the caller */
} sim_solid;

typedef struct sim_bounds {
    sim_vec3 low, high;
} sim_bounds;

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
