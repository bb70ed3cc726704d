/* What comes of a shot that has met something. */
#ifndef SIM_RULES_IMPACTS_H
#define SIM_RULES_IMPACTS_H

#include "rules/shots.h"

/* A shot as others learn of it. */
typedef struct sim_shot {
    const sim_weapon *weapon;
    sim_party shooter;
} sim_shot;

/* Ends a hitscan shot that went along `heading`. */
void sim_impacts_stop(sim_rules *rules, const sim_shot *shot, const sim_shot_contact *contact,
                      sim_vec3 heading);
/* For a projectile that is at the contact. If it flies on, this leaves it clear of the surface, and
 * is true. */
bool sim_impacts_meet(sim_rules *rules, const sim_shot *shot, sim_projectile *projectile,
                      sim_shot_contact contact);

#endif
