/* Keeping out of the view of what a bot avoids, and out of fires. */
#ifndef SIM_WORLD_BOTS_STEALTH_H
#define SIM_WORLD_BOTS_STEALTH_H

#include "world/bots/seat.h"

/* Whether it knows of anything to keep away from. */
bool sim_stealth_is_wary(const sim_seat *seat);
/* 0 if standing there `ahead` seconds from now is safe, as far as it knows; 1 in a watcher's view;
 * and more in a fire or at a watcher's side. */
float sim_stealth_danger(const sim_seat *seat, sim_vec3 at, float ahead);
/* Danger times metres, along a route. */
float sim_stealth_exposure(const sim_seat *seat, const sim_way *way);
/* A place through which a safer route leads than `direct`, which does not outlast the call. */
bool sim_stealth_way_round(sim_seat *seat, const sim_way *direct, sim_vec3 to, float within,
                           sim_vec3 *through);
/* Makes this tick's step a quiet one, holds it back or hurries it. False if no watcher is near. */
bool sim_stealth_temper(sim_seat *seat);

#endif
