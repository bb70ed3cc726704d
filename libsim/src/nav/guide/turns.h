/* As much of a route as a creature keeps in its state. */
#ifndef SIM_NAV_GUIDE_TURNS_H
#define SIM_NAV_GUIDE_TURNS_H

#include "nav/quest.h"

enum { SIM_MAX_TURNS = 32 };

/* The places at which a route turns. A straight walk has none. */
typedef struct sim_turns {
    uint32_t count;
    uint32_t cut_short; /* the last one does not lead straight to the goal: ask again there */
    uint32_t leaps;     /* bit n: turn n is reached by a leap from the turn before it */
    sim_vec3 at[SIM_MAX_TURNS];
} sim_turns;

/* Both ends of a leap are always turns. `whole` says that the way ends at the goal. */
void sim_turns_of_way(sim_turns *turns, const sim_way *way, bool whole);

#endif
