/* A scenario's bodies and joints as they start. */
#ifndef SIM_RULES_MACHINERY_PLAN_H
#define SIM_RULES_MACHINERY_PLAN_H

#include "physics/rigid/rigid.h"

enum { SIM_MAX_RIGID_BODIES = 1024, SIM_MAX_JOINTS = 1024 }; /* with those of chains */

typedef enum sim_hold { SIM_HOLD_NONE, SIM_HOLD_TRIGGER, SIM_HOLD_HIT } sim_hold;

/* What a body is to the game. */
typedef struct sim_body_role {
    const char *name;  /* or NULL */
    uint32_t hold;     /* sim_hold; what releases it */
    float crush;       /* health for each J that a creature takes from it */
    uint32_t material; /* as a solid's */
    bool stops_bullets;
    bool is_link;
    uint32_t ends[2]; /* of a link: the bodies that its chain joins, or SIM_RIGID_WORLD */
} sim_body_role;

typedef struct sim_machinery_plan {
    const sim_rigid_body *bodies; /* the scenario's, and then the links of its chains */
    const sim_body_role *roles;
    const sim_joint *joints;
    uint32_t body_count, joint_count;
} sim_machinery_plan;

#endif
