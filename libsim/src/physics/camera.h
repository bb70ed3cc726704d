/* A camera that follows a body and keeps out of the level. */
#ifndef SIM_PHYSICS_CAMERA_H
#define SIM_PHYSICS_CAMERA_H

#include "space/scene.h"

typedef struct sim_camera_rig {
    bool given;
    float distance;    /* m behind the pivot; 0 is first person */
    float height;      /* m, of the pivot above the feet */
    float shoulder;    /* m, of the pivot to the right */
    float fov, aspect; /* radians from bottom to top; width over height */
    float near;        /* m */
    bool rigid;        /* the pivot does not lag */
    float p, i, d;     /* gains from the pivot's error to its acceleration */
} sim_camera_rig;

/* State. All zero is a camera at rest at its full distance. */
typedef struct sim_camera_follow {
    sim_vec3 lag;      /* m from where the pivot belongs to where it is */
    sim_vec3 velocity; /* m/s, the pivot's */
    sim_vec3 integral; /* m s */
    float drawn_in;    /* m short of its full distance */
    float wanted_in;   /* m, the most that anything asked for lately */
    float hold;        /* s until that lapses */
    float lift;        /* radians that it has risen round the pivot */
} sim_camera_follow;

#define SIM_CAMERA_LAYOUT "lag:f3 velocity:f3 integral:f3 drawn_in:f wanted_in:f hold:f lift:f"

typedef struct sim_camera_subject {
    sim_vec3 feet, velocity;
    float height; /* m */
    sim_xz facing;
    float pitch; /* radians */
} sim_camera_subject;

typedef struct sim_camera_pose {
    sim_vec3 eye;
    sim_vec3 right, up, forward; /* orthonormal */
} sim_camera_pose;

/* Looking straight up or down it keeps `heading`; at its own position it looks along it. */
sim_camera_pose sim_camera_look_at(sim_vec3 eye, sim_vec3 target, sim_xz heading);

/* Where the camera is. A free path for a ball round its near plane leads there from the subject. */
sim_camera_pose sim_camera_place(const sim_scene *scene, const sim_camera_rig *rig,
                                 const sim_camera_follow *follow,
                                 const sim_camera_subject *subject);

/* Follows a subject that has just moved for `seconds`. */
void sim_camera_advance(const sim_scene *scene, const sim_camera_rig *rig,
                        sim_camera_follow *follow, const sim_camera_subject *subject,
                        float seconds);

#endif
