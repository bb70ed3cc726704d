/* Rigid bodies and joints. They are plain data in the caller's arrays, so they can be state, and a
 * step depends on nothing else. docs/joints.md describes the solver. */
#ifndef SIM_PHYSICS_RIGID_RIGID_H
#define SIM_PHYSICS_RIGID_RIGID_H

#include "physics/rigid/quat.h"
#include "space/scene.h"

/* In a joint, in place of its first body: its anchor and frame are then in the world's axes. */
#define SIM_RIGID_WORLD UINT32_MAX

typedef enum sim_rigid_rest {
    SIM_RIGID_AWAKE,
    SIM_RIGID_ASLEEP, /* until it is pushed, or something that moves comes near */
    SIM_RIGID_HELD    /* nothing moves it or wakes it */
} sim_rigid_rest;

typedef struct sim_rigid_body {
    sim_vec3 at;   /* m, the centre of its shape and of its mass */
    sim_vec3 fine; /* m that rounding took from `at`; 0 for a new place */
    sim_quat turn;
    sim_vec3 velocity; /* m/s */
    sim_vec3 spin;     /* radians/s, in the world's axes */
    float calm;        /* s for which it has hardly moved */
    uint32_t rest;     /* sim_rigid_rest */

    /* A step changes none of these. */
    uint32_t form;    /* SIM_FORM_SPHERE, _CAPSULE, _CYLINDER or _BOX */
    sim_vec3 half;    /* m, as in sim_convex */
    float mass;       /* kg */
    sim_vec3 inertia; /* kg m^2 about its own axes */
    float friction;   /* against the level; two bodies use the geometric mean */
    float bounce;     /* restitution; two bodies use the greater */
    float rolling;    /* resistance to rolling: the gradient on which a ball just stays */
    float drag;       /* 1/s at which it loses velocity and spin */
    uint32_t group;   /* bodies that share one other than 0 pass through each other */
} sim_rigid_body;

#define SIM_RIGID_BODY_LAYOUT                                                                      \
    "at:f3 fine:f3 turn:f4 velocity:f3 spin:f3 calm:f rest:u form:u half:f3 mass:f inertia:f3 "    \
    "friction:f bounce:f rolling:f drag:f group:u"

/* Awake, still and evenly dense, with a friction of 0.6, rolling of 0.02, and no bounce or drag. A
 * shape of any other form becomes the box round it. */
sim_rigid_body sim_rigid_body_make(const sim_convex *shape, float mass);
sim_convex sim_rigid_shape(const sim_rigid_body *body);
/* m^3 */
float sim_rigid_volume(const sim_rigid_body *body);
/* m from its centre to its farthest point. */
float sim_rigid_reach(const sim_rigid_body *body);
sim_vec3 sim_rigid_velocity_at(const sim_rigid_body *body, sim_vec3 point);
/* kg m^2/s about its centre. */
sim_vec3 sim_rigid_angular_momentum(const sim_rigid_body *body);
/* Gives it `impulse` N s at a point of the world, and wakes it, unless it is held. */
void sim_rigid_push(sim_rigid_body *body, sim_vec3 point, sim_vec3 impulse);
/* What it is joined to or touches wakes in the next step. A held body stays held. */
void sim_rigid_wake(sim_rigid_body *body);

typedef enum sim_joint_kind {
    SIM_JOINT_BALL,   /* the anchors stay together; `swing`, and `low` to `high` of twist */
    SIM_JOINT_HINGE,  /* so do the axes; `low` to `high` */
    SIM_JOINT_ROPE,   /* the anchors stay at most `length` apart */
    SIM_JOINT_ROD,    /* exactly `length` apart */
    SIM_JOINT_SPRING, /* `length` at rest, `stiffness` and `damping` */
    SIM_JOINT_KINDS
} sim_joint_kind;

/* Radians. A limit that is this far out is none. */
#define SIM_JOINT_FREE 4.0f

/* A step never changes one. The bodies of a ball joint or a hinge pass through each other. */
typedef struct sim_joint {
    uint32_t kind;               /* sim_joint_kind */
    uint32_t a, b;               /* bodies; `a` may be SIM_RIGID_WORLD */
    sim_vec3 anchor_a, anchor_b; /* m, each in its body's own axes */
    sim_quat frame_a, frame_b;   /* in the same; the axis is x, and where they agree angles are 0 */
    float low, high;             /* radians that b turns about the axis, right-handed, within pi */
    float swing;                 /* radians between the two axes at most */
    float friction;              /* N m that resist turning, in a ball joint or a hinge */
    float length;                /* m */
    float stiffness, damping;    /* N/m and N s/m */
} sim_joint;

#define SIM_JOINT_LAYOUT                                                                           \
    "kind:u a:u b:u anchor_a:f3 anchor_b:f3 frame_a:f4 frame_b:f4 low:f high:f swing:f "           \
    "friction:f length:f stiffness:f damping:f"

/* A ball joint or a hinge with no limits, whose angles are 0 as the bodies now lie. `at` and `axis`
 * are in the world. */
sim_joint sim_joint_pivot(sim_joint_kind kind, const sim_rigid_body *bodies, uint32_t a, uint32_t b,
                          sim_vec3 at, sim_vec3 axis);
/* A rope, rod or spring between two points of the world, as long as they are now apart. */
sim_joint sim_joint_link(sim_joint_kind kind, const sim_rigid_body *bodies, uint32_t a, uint32_t b,
                         sim_vec3 on_a, sim_vec3 on_b);

typedef struct sim_joint_reading {
    sim_vec3 on_a, on_b; /* the anchors, in the world */
    float twist, swing;  /* radians; a hinge's angle is its twist */
} sim_joint_reading;

sim_joint_reading sim_joint_read(const sim_joint *joint, const sim_rigid_body *bodies);

typedef struct sim_assembly {
    sim_rigid_body *bodies;
    const sim_joint *joints; /* quickest with each limb's or chain's joints in a row */
    uint32_t body_count, joint_count;
    float gravity; /* m/s^2 downward */
    /* Bodies of another assembly, which these meet but cannot move. One that moves wakes them. */
    const sim_rigid_body *others;
    uint32_t other_count;
    bool rough; /* fewer substeps and sweeps, for what only has to slump and lie still */
} sim_assembly;

/* Scratch for one thread, for assemblies up to a size. NULL if out of memory. */
typedef struct sim_rigid_solver sim_rigid_solver;
sim_rigid_solver *sim_rigid_solver_create(sim_pool *pool, uint32_t bodies, uint32_t joints);

/* Advances all that is awake, against what stops walking in `scene`, which may be NULL. Bodies that
 * are joined or touch fall asleep together. Returns whether any is still awake. */
bool sim_rigid_step(sim_rigid_solver *solver, const sim_assembly *assembly, const sim_scene *scene,
                    float seconds);

/* J that this solver's steps have gained in error and taken out again, in all. */
double sim_rigid_energy_shed(const sim_rigid_solver *solver);
/* J: of motion, of height above y = 0, and in springs. */
double sim_rigid_energy(const sim_assembly *assembly);

/* The first body that a segment enters, as sim_convex_cast has it. */
bool sim_rigid_cast(const sim_rigid_body *bodies, uint32_t count, sim_segment segment,
                    uint32_t *body, float *fraction, sim_vec3 *normal);

#endif
