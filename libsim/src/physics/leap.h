/* A jump or a drop from one place to another, over whatever lies between. */
#ifndef SIM_PHYSICS_LEAP_H
#define SIM_PHYSICS_LEAP_H

#include "physics/gait.h"

/* Whether a body that stands at `from` gets to stand at `to` by one leap at its profile's speed, in
 * ticks of `seconds`. It takes the same steps as a creature does. */
bool sim_leap_lands(const sim_scene *scene, const sim_profile *body, float seconds, sim_vec3 from,
                    sim_vec3 to);

#endif
