/* The one way in which a body loses health. */
#ifndef SIM_RULES_DAMAGE_H
#define SIM_RULES_DAMAGE_H

#include "geometry/compound.h"
#include "rules/rules.h"

typedef enum sim_blow_kind {
    SIM_BLOW_HIT,   /* the attacker raises "hit" */
    SIM_BLOW_QUIET, /* the caller raises an event of its own */
    SIM_BLOW_BURN,  /* steady harm, which startles nobody */
    SIM_BLOW_HOSTS  /* between ticks: health falls now, and sim_rules_report_blow does the rest */
} sim_blow_kind;

typedef struct sim_blow {
    uint32_t victim;      /* a slot */
    sim_id attacker;      /* may be 0, or have left the world */
    float amount;         /* health, before the limb's multiplier; may be 0 */
    const sim_part *limb; /* of the victim's model, or NULL */
    sim_vec3 point;       /* where it lands */
    sim_vec3 impulse;     /* N s */
    sim_blow_kind kind;
    const sim_party *absent; /* who the attacker was, in case it has left the world; or NULL */
} sim_blow;

/* On one thread. Does nothing to food, things and the dead. */
void sim_rules_hurt(sim_rules *rules, const sim_blow *blow);
/* For a body whose controls say that it was `struck`. */
void sim_rules_report_blow(sim_rules *rules, uint32_t slot);

#endif
