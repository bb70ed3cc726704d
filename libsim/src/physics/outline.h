/* A body seen from above, a disc or a rectangle, and exact tests of flat faces against the upright
 * prism that it makes. All is in the body's frame: its axis at x = z = 0, and facing +z. */
#ifndef SIM_PHYSICS_OUTLINE_H
#define SIM_PHYSICS_OUTLINE_H

#include "base/vector.h"

typedef struct sim_body_outline {
    sim_xz half; /* m; a disc has its radius in both */
    bool square;
} sim_body_outline;

enum { SIM_FACE_ROOM = 12 };

/* A convex polygon of up to four corners, with room for those that clipping adds. */
typedef struct sim_face {
    sim_vec3 corners[SIM_FACE_ROOM];
    uint32_t count;
    sim_vec3 normal; /* of any length */
} sim_face;

/* m from the outline to a point, negative inside it, and the way from the point into the body. */
float sim_outline_distance(sim_body_outline outline, sim_xz point, sim_xz *inward);

/* The greatest `sign` * y on the part of a face within the outline; -FLT_MAX if there is none. */
float sim_outline_extreme(sim_body_outline outline, const sim_face *face, float sign);

/* m that the body must move along *outward to clear the part of a face between two heights; 0 or
 * less if it is clear. */
float sim_outline_depth(sim_body_outline outline, const sim_face *face, float low, float high,
                        sim_xz *outward);

#endif
