/* Rigid bodies and joints, for drawing.
 *
 * UNSTABLE: see <islesim/inspect.h>. */
#ifndef ISLESIM_INSPECT_MACHINERY_H
#define ISLESIM_INSPECT_MACHINERY_H

#include <islesim/trace.h>

/* A rigid body: the scenario's in their order, and then the links of its chains. */
typedef struct sim_body_info {
    const char *name;  /* or NULL */
    const char *shape; /* "box", "sphere", or along its own y axis "cylinder" or "capsule" */
    sim_vec3 size;     /* m, its full extent along its own axes */
    sim_vec3 centre;
    float turn[4]; /* a quaternion, x, y, z and w, from its own axes to the world's */
    sim_vec3 velocity;
    float mass; /* kg */
    bool link, held, asleep;
} sim_body_info;

SIM_API bool sim_inspect_body(const sim_world *world, size_t index, sim_body_info *info);
/* One of the frame just read, with only its `centre` and `turn`. */
SIM_API bool sim_inspect_framed_body(const sim_trace *trace, size_t index, sim_body_info *info);

/* A joint. A chain is a row of ball joints. */
typedef struct sim_joint_info {
    const char *kind; /* "ball", "hinge", "rope", "rod" or "spring" */
    sim_segment ends; /* where it meets its two bodies */
    float length;     /* m, at rest */
    float angle;      /* radians that a hinge has turned */
} sim_joint_info;

SIM_API bool sim_inspect_joint(const sim_world *world, size_t index, sim_joint_info *info);

#endif
