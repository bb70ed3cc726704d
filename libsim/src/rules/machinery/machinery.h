/* A world's rigid bodies. What changes them is for one thread. */
#ifndef SIM_RULES_MACHINERY_MACHINERY_H
#define SIM_RULES_MACHINERY_MACHINERY_H

#include "physics/spacing.h"
#include "rules/machinery/plan.h"
#include "rules/rules.h"

typedef struct sim_body_handling {
    sim_id by;       /* who last struck or released it, and answers for what it does; or 0 */
    uint32_t let_go; /* it is released when bodies next move */
} sim_body_handling;

typedef struct sim_machinery {
    const sim_machinery_plan *plan;
    uint32_t count;
    sim_rigid_body *bodies;
    sim_body_handling *handling;

    /* Derived and scratch. */
    float *reaches; /* m */
    sim_rigid_solver *solver;
    sim_vec3 *came_from;
    sim_hindrance *hindrances;
} sim_machinery;

/* Sets rules->machinery, unless `plan` is NULL. A failure shows in the state's pool. */
void sim_machinery_init(sim_rules *rules, const sim_machinery_plan *plan);

/* These three do nothing if there is no machinery. */

/* Moves the bodies by a tick, and lets them meet the creatures. */
void sim_machinery_advance(sim_rules *rules);
/* Call when the level changes within a box. */
void sim_machinery_wake_in(const sim_machinery *all, const sim_bounds *box);
/* The first body on a line that stops bullets. */
bool sim_machinery_cast(const sim_machinery *all, sim_segment line, uint32_t *body, float *fraction,
                        sim_vec3 *normal);

/* m through a body from a point where a line enters it. `heading` is of length 1. */
float sim_machinery_thickness(const sim_machinery *all, uint32_t body, sim_vec3 entry,
                              sim_vec3 heading);
/* Whether a body's nearest point to `from` is within `reach` metres and an arc round `ahead`, with
 * no wall between. */
bool sim_machinery_in_arc(const sim_rules *rules, uint32_t body, sim_vec3 from, sim_xz ahead,
                          float arc, float reach, sim_vec3 *point);
/* Lets go of a body, if it is held. `by` may be 0. */
void sim_machinery_release(sim_machinery *all, uint32_t body, sim_id by);
/* A shot or a blow of `impulse` N s. It releases a body that waits for a hit. */
void sim_machinery_strike(sim_rules *rules, uint32_t body, sim_vec3 point, sim_vec3 impulse,
                          sim_id by);
/* The body that a link's chain holds, or any other body itself. */
static inline uint32_t sim_machinery_owner(const sim_machinery *all, uint32_t body) {
    const sim_body_role *role = &all->plan->roles[body];
    return role->is_link ? role->ends[1] : body;
}

/* meeting.c: one body against the creatures, once it has moved. */
void sim_machinery_meet_creatures(sim_rules *rules, uint32_t body);
/* Round all the bodies. `all` may be NULL. */
sim_bounds sim_machinery_bounds(const sim_machinery *all);
/* Those that walkers should go round, until the next call. `all` may be NULL. */
sim_hindrances sim_machinery_hindrances(const sim_machinery *all);
/* Lists how far the bodies, which are within `bounds`, let a creature move in this tick. */
uint32_t sim_machinery_limits(const sim_rules *rules, const sim_bounds *bounds, uint32_t slot,
                              sim_limit *limits, uint32_t most);

#endif
