/* How a bot gets about: along routes, over gaps, and out of corners. */
#ifndef SIM_WORLD_BOTS_LEGS_H
#define SIM_WORLD_BOTS_LEGS_H

#include "world/bots/seat.h"

typedef enum sim_going { SIM_GOING, SIM_GOING_THERE, SIM_GOING_BARRED } sim_going;

/* Takes this tick's step toward a place. Where there is no way it gets as near as it can first. */
sim_going sim_legs_go(sim_seat *seat, sim_vec3 to, float within, sim_gait gait);
/* A step off any route. False, with no step taken, if the ground ahead does not allow it. */
bool sim_legs_step(sim_seat *seat, sim_xz direction, sim_gait gait);
/* Steers a jump that is under way. False if there is none. */
bool sim_legs_fly(sim_seat *seat);

/* The guide's answer for its own body. */
sim_finding sim_legs_ask(const sim_seat *seat, sim_vec3 from, sim_vec3 to, float within,
                         const sim_way **way);
/* A place where it could stand at a spot on the map: on its own floor if there is one. */
bool sim_legs_place_at(const sim_seat *seat, sim_xz spot, sim_vec3 *place);

/* Orders a jump from where it stands that comes down by `landing`. False if it knows of none. */
bool sim_jump_for(sim_seat *seat, sim_vec3 landing);

/* Whether it has been pushing for a while and getting nowhere. */
bool sim_stall_looms(const sim_seat *seat);
/* After all else has moved it: if it has been getting nowhere, it shakes itself free. */
bool sim_stall_shakes(sim_seat *seat);
/* Whether shaking has not helped, and it should want to go somewhere else. */
bool sim_stall_gives_up(sim_seat *seat);

#endif
