/* What the parts of the solver share. It works on one island at a time: bodies that are joined or
 * may touch within the step. */
#ifndef SIM_PHYSICS_RIGID_SOLVER_H
#define SIM_PHYSICS_RIGID_SOLVER_H

#include "geometry/core.h"
#include "physics/rigid/dquat.h"
#include "physics/rigid/rigid.h"

enum {
    SIM_RIGID_BAND = 64,      /* rows back that the exact solve couples */
    SIM_CONTACTS_A_BODY = 16, /* with the level, and on average as many again with bodies */
    SIM_PIVOT_ROWS = 5        /* at most, of a joint in the exact solve */
};

/* A body of the island. The first stands for all that it cannot move. */
typedef struct sim_mass {
    sim_dvec velocity, spin;
    sim_dvec at, axes[3];
    sim_dquat turn;
    sim_dquat carry; /* takes a contact's arm from where it was found to where it is */
    sim_dvec first_axis;
    double lightness;    /* 1/kg, stiffened */
    sim_dvec nimbleness; /* 1/(kg m^2) about its own axes, stiffened */
    double sway;         /* N/m with which taut ropes and rods resist its moving sideways */
    sim_dvec sag;        /* N m/radian with which loaded joints resist its turning */
    sim_dvec wake;       /* the velocities at their far ends, weighted by their shares of `sway` */
    uint32_t first_row;  /* scratch of the exact solve */
    sim_rigid_body *body;
} sim_mass;

/* A joint of the island. */
typedef struct sim_tie {
    const sim_joint *joint;
    sim_mass *a, *b;
    sim_dvec anchor_a, anchor_b;
    sim_dquat frame_a, frame_b;
    sim_dvec arm_a, arm_b, span; /* in the world's axes, now; the span is from a's anchor to b's */
    uint32_t first_row;
    double load;                            /* N */
    sim_dvec twisting, swinging, resisting; /* N and N m in the last substep */
} sim_tie;

typedef struct sim_rigid_contact {
    sim_mass *a, *b; /* the normal is from b toward a */
    sim_dvec normal;
    sim_dvec arm_a, arm_b;     /* to the cores, as found */
    double radius_a, radius_b; /* m from there to the surfaces */
    sim_dvec drift;            /* m/s of a surface that is not the island's */
    double friction, bounce;
    double rolling;                      /* m */
    double approach, rebound;            /* m/s before this substep, and owed in it */
    uint32_t row;                        /* or UINT32_MAX while it is far off */
    sim_dvec pressing, rubbing, braking; /* N and N m in the last substep */
} sim_rigid_contact;

/* One direction in which the speed of b, less that of a, is held to a target. */
typedef struct sim_row {
    sim_mass *a, *b;
    sim_dvec line, lever_a, lever_b; /* the Jacobian */
    sim_dvec turn_a, turn_b;         /* spin for each unit of impulse */
    double target, softness, inertia;
    double impulse, low, high;
    /* Friction is bound by `high` times the impulse of `press`, if it has one, less what the
     * `shared` rows before it have used. */
    const struct sim_row *press;
    uint32_t shared;
    bool rubs;
    double change, momentum; /* of the impulse, from sweep to sweep */
    sim_dvec *memory;        /* the force that starts the next substep, or NULL */
} sim_row;

typedef struct sim_exact_row {
    sim_row row;
    uint32_t first; /* the earliest row that it is coupled to */
    bool opens;     /* no row from here on is coupled to an earlier one */
    bool slack;
    double pivot; /* the inverse of its diagonal, or 0 if others already say the same */
    double band[SIM_RIGID_BAND];
} sim_exact_row;

/* A body of the assembly. */
typedef struct sim_rigid_visit {
    sim_vec3 at;
    float reach, travel; /* m; the second is how far it may move in the step */
    uint32_t slot;       /* in its island; 0 until it has one */
    bool met;            /* all its contacts have been found */
    uint32_t first_end;  /* of its joints' ends, or UINT32_MAX */
} sim_rigid_visit;

struct sim_rigid_solver {
    sim_rigid_visit *visits;
    uint32_t *next_end; /* two for each joint */
    uint32_t *order;    /* the island's joints */

    sim_mass *masses;
    sim_tie *ties;
    sim_rigid_contact *contacts;
    sim_exact_row *exact;
    sim_row *rows;
    uint32_t mass_count, tie_count, contact_count, exact_count, row_count;
    uint32_t contact_capacity, row_capacity;
    double *work; /* for each exact row */
    double shed;  /* J; nothing depends on it */
};

/* One solve: forces act for `kick` seconds, and then bodies move for `drift`, unless it `ends` the
 * step. */
typedef struct sim_substep {
    double kick, drift;
    bool ends;
    uint32_t most_sweeps;
    double settled; /* m/s or radians/s by which a last sweep may change a row */
} sim_substep;

static inline sim_dvec sim_rigid_place(const sim_rigid_body *body) {
    return sim_dvec_add(sim_dvec_of(body->at), sim_dvec_of(body->fine));
}
static inline bool sim_joint_is_pivot(const sim_joint *joint) {
    return joint->kind == SIM_JOINT_BALL || joint->kind == SIM_JOINT_HINGE;
}

/* joint.c: an anchor and a frame in the world. */
sim_dvec sim_joint_point(const sim_rigid_body *bodies, uint32_t body, sim_vec3 anchor);
sim_dquat sim_joint_frame(const sim_rigid_body *bodies, uint32_t body, sim_quat frame);
typedef struct sim_joint_angles {
    float twist, swing;
} sim_joint_angles;
sim_joint_angles sim_joint_angles_between(sim_dquat frame_a, sim_dquat frame_b);

/* island.c. The first returns whether anything is awake. */
bool sim_islands_begin(sim_rigid_solver *solver, const sim_assembly *assembly, float seconds);
void sim_island_gather(sim_rigid_solver *solver, const sim_assembly *assembly,
                       const sim_scene *scene, uint32_t seed, float seconds);

/* rows.c */
void sim_ties_measure(sim_rigid_solver *solver);
void sim_springs_pull(sim_rigid_solver *solver, const sim_substep *step);
void sim_rows_of_joints(sim_rigid_solver *solver, const sim_substep *step);
void sim_rows_of_bounds(sim_rigid_solver *solver, const sim_substep *step);

/* exact.c */
void sim_exact_prepare(sim_rigid_solver *solver, const sim_substep *step);
void sim_exact_solve(sim_rigid_solver *solver);
void sim_exact_note_loads(sim_rigid_solver *solver, const sim_substep *step);

/* sweeps.c */
void sim_rows_solve(sim_rigid_solver *solver, const sim_substep *step);

static inline sim_dvec sim_mass_inward(const sim_mass *mass, sim_dvec a) {
    return (sim_dvec){sim_dvec_dot(a, mass->axes[0]), sim_dvec_dot(a, mass->axes[1]),
                      sim_dvec_dot(a, mass->axes[2])};
}
static inline sim_dvec sim_mass_outward(const sim_mass *mass, sim_dvec a) {
    return sim_dvec_advance(
        sim_dvec_advance(sim_dvec_scale(mass->axes[0], a.x), mass->axes[1], a.y), mass->axes[2],
        a.z);
}

/* Fills in how the bodies answer an impulse, and returns the speed that a unit of it makes. */
double sim_row_weigh(sim_row *row);

static inline double sim_row_speed(const sim_row *row) {
    return sim_dvec_dot(row->line, sim_dvec_sub(row->b->velocity, row->a->velocity)) +
           sim_dvec_dot(row->lever_b, row->b->spin) - sim_dvec_dot(row->lever_a, row->a->spin);
}
static inline void sim_row_apply(sim_row *row, double impulse) {
    sim_mass *a = row->a, *b = row->b;
    row->impulse += impulse;
    a->velocity = sim_dvec_advance(a->velocity, row->line, -impulse * a->lightness);
    a->spin = sim_dvec_advance(a->spin, row->turn_a, -impulse);
    b->velocity = sim_dvec_advance(b->velocity, row->line, impulse * b->lightness);
    b->spin = sim_dvec_advance(b->spin, row->turn_b, impulse);
}

#endif
