/* Bones, keyframed clips, and the pose that a clip gives at a time. */
#ifndef SIM_GEOMETRY_SKELETON_H
#define SIM_GEOMETRY_SKELETON_H

#include "geometry/convex.h"

enum { SIM_MAX_BONES = 64, SIM_NO_BONE = INT32_MAX };

typedef enum sim_socket_kind {
    SIM_SOCKET_BALL,
    SIM_SOCKET_HINGE,
    SIM_SOCKET_FIXED
} sim_socket_kind;

/* How a limp bone hangs on its parent. Angles are radians from the model at rest. */
typedef struct sim_socket {
    uint32_t kind;   /* sim_socket_kind */
    sim_vec3 axis;   /* a hinge's, or the middle of a ball's cone; zero for the default */
    float low, high; /* a hinge's turn, or a ball's twist about the limb */
    float swing;     /* a ball's: the half angle of its cone */
} sim_socket;

typedef struct sim_bone {
    uint32_t parent; /* an earlier bone, or SIM_NO_BONE */
    sim_vec3 at;     /* m, its joint in the model at rest */
    const char *name;
    sim_socket socket;
} sim_bone;

typedef struct sim_keyframe {
    float time;      /* s */
    sim_vec3 turn;   /* radians about the joint: pitch in x, yaw in y and roll in z */
    sim_vec3 offset; /* m */
} sim_keyframe;

/* One bone's keyframes, by rising time. With none the bone rests. */
typedef struct sim_track {
    const sim_keyframe *keys;
    uint32_t count;
} sim_track;

typedef struct sim_clip {
    const char *name;
    float duration; /* s, above 0 */
    float stride;   /* m in the model that one loop of a walk covers */
    bool loops;
    const sim_track *tracks; /* one for each bone */
} sim_clip;

typedef struct sim_skeleton {
    const sim_bone *bones;
    const sim_clip *clips;
    uint32_t bone_count, clip_count;
} sim_skeleton;

/* Where a figure is, and what it is doing. */
typedef struct sim_posture {
    sim_frame root;
    const sim_clip *clip; /* or NULL */
    double time;          /* s */
} sim_posture;

/* NULL if there is no such clip. */
const sim_clip *sim_skeleton_clip(const sim_skeleton *skeleton, const char *name);

/* For each bone, the frame that takes a point of the model at rest to its place in `root`. A NULL
 * clip is the pose at rest. Any finite time will do: a loop repeats, and another holds its ends. */
void sim_skeleton_pose(const sim_skeleton *skeleton, const sim_clip *clip, double time,
                       const sim_frame *root, sim_frame *frames);

/* m from the model's origin beyond which no clip takes a point that is fixed to `bone`. */
float sim_skeleton_reach(const sim_skeleton *skeleton, uint32_t bone, sim_vec3 point);

#endif
