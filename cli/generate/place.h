/* Chooses where things stand. Each function draws on a random stream of its own. */
#ifndef CLI_GENERATE_PLACE_H
#define CLI_GENERATE_PLACE_H

#include "generate/land.h"
#include "generate/plan.h"

enum { NEST_CLEARING_RADIUS = 6 }; /* m */

/* Picks a high, flat clearing. False if there is none. */
bool place_nest(level_plan *plan, const land *ground);
/* The nest's wall, an arch, woods and rocks, each with room to walk round it. */
void place_props(level_plan *plan, const land *ground);

/* These two come after the props, and keep clear of them. */
void place_fruit(level_plan *plan, const land *ground, uint32_t count);
/* False if there is no room. */
bool place_player(level_plan *plan, const land *ground);

#endif
