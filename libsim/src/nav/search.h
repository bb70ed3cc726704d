/* Finds routes over waymarkers. */
#ifndef SIM_NAV_SEARCH_H
#define SIM_NAV_SEARCH_H

#include "nav/waymarkers.h"

enum { SIM_MAX_TURNS = 12 };

/* The places at which a route turns. A straight walk has none. */
typedef struct sim_turns {
    uint32_t count;
    uint32_t cut_short; /* there were too many: ask again at the last one */
    uint32_t leaps;     /* bit n: turn n is reached by a leap from the turn before it */
    sim_vec3 at[SIM_MAX_TURNS];
} sim_turns;

/* Memory for one search at a time. Nothing that it keeps affects an answer. */
typedef struct sim_searcher sim_searcher;

/* NULL if out of memory. */
sim_searcher *sim_searcher_create(sim_pool *pool, const sim_waymarkers *markers);

typedef struct sim_journey {
    uint32_t profile;
    sim_vec3 from, to;
    float within; /* m from `to` that count as there */
} sim_journey;

/* False if there is no route. Adds its effort, in markers visited, to *work. A route is at most a
 * fifth longer than the shortest over the links, and is then pulled straight. */
bool sim_search_route(sim_searcher *searcher, const sim_journey *journey, sim_turns *turns,
                      uint32_t *work);

#endif
