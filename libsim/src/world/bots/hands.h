/* How a bot aims, and what it does with its weapons and its boot. */
#ifndef SIM_WORLD_BOTS_HANDS_H
#define SIM_WORLD_BOTS_HANDS_H

#include "world/bots/seat.h"

/* Turns to look level along the map, no faster than its skill allows. */
void sim_aim_glance(sim_seat *seat, sim_xz direction);
/* Where on a body it could put a shot from here. False if the level is in the way. */
bool sim_aim_find_mark(const sim_seat *seat, const sim_bot_contact *contact,
                       const sim_weapon *weapon, sim_vec3 *mark);
/* Turns toward a shot at the mark. True once it believes that one would hit. */
bool sim_aim_at(sim_seat *seat, const sim_bot_contact *contact, const sim_weapon *weapon,
                sim_vec3 mark);
/* m within which its own unsteadiness leaves a shot worth taking. */
float sim_aim_reach(const sim_seat *seat, const sim_bot_contact *contact, const sim_weapon *weapon);

/* The best gun that it has rounds for; NULL if there is none. */
const sim_weapon *sim_hands_gun(const sim_seat *seat);
/* m between sides at which it can hurt a body without one; 0 if it cannot. */
float sim_hands_melee_reach(const sim_seat *seat);
/* The foe that it attends to now, or NULL. */
sim_bot_contact *sim_hands_choose_target(sim_seat *seat);
/* Whether it can hurt that one from where it stands. */
bool sim_hands_can_strike(const sim_seat *seat, const sim_bot_contact *target);
/* Looks, wields, reloads, fires, slashes and kicks. `target` may be NULL. */
void sim_hands_work(sim_seat *seat, const sim_bot_contact *target);

#endif
