/* A jump or a drop from one place to another, over whatever lies between. */
#ifndef SIM_PHYSICS_LEAP_H
#define SIM_PHYSICS_LEAP_H

#include "physics/gait.h"

/* Whether a body that stands at `from` gets to stand at `to` by one leap at its profile's speed, in
 * ticks of `seconds`. It takes the same steps as a creature does. */
bool sim_leap_lands(const sim_scene *scene, const sim_profile *body, float seconds, sim_vec3 from,
                    sim_vec3 to);

/* Commits a standing body to a leap. In each tick of it, its intent is to be sim_leap_move. */
void sim_leap_begin(const sim_profile *body, float seconds, sim_vec3 from, sim_vec3 to,
                    sim_footing *footing);

/* m on the map that a leaper wants to move in this tick. */
sim_xz sim_leap_move(sim_vec3 at, const sim_footing *footing);

/* Commits a standing body that jumps while it moves `by` a tick, if that takes it to a landing from
 * which an ordinary jump would be held back. */
bool sim_leap_ahead(const sim_scene *scene, const sim_profile *body, float seconds, sim_vec3 from,
                    sim_xz by, sim_footing *footing);

#endif
