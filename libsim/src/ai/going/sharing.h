/* Lets creatures with one goal share the cost of their routes. One that stands by a fellow borrows
 * its turns, and a crowd that is spread out reads its trails from one watershed. Who does which is
 * settled anew in each tick from the state alone, so a restored world does the same. */
#ifndef SIM_AI_GOING_SHARING_H
#define SIM_AI_GOING_SHARING_H

#include "ai/ai.h"
#include "nav/graph/watershed.h"

/* Those of one species whose goals lie in one cell; or those of them who stand in one cell too. */
typedef struct sim_band {
    uint64_t key;
    uint32_t survey; /* it is void unless that is the latest; there is one a tick */
    uint32_t slot;   /* the first who asks, or the one who lends; or SIM_NONE */
    uint32_t cells;  /* in which some of them ask */
    float reach2;    /* m² from the goal to the farthest of those */
} sim_band;

typedef struct sim_throng {
    const sim_band *band;
    sim_vec3 goal;
    float within; /* m */
} sim_throng;

enum { SIM_SHARING_SIDE = 256 /* cells */ };

/* All of it is scratch. */
typedef struct sim_sharing {
    sim_band *bands;
    uint32_t size;              /* of as much of the table as the last survey needed */
    sim_slots polled;           /* the awake, up to the last who might ask */
    uint64_t *asking, *lending; /* a bit for each place among those */
    /* A bit for each cell in which one who may borrow stands. The map wraps round. */
    uint64_t wanted[SIM_SHARING_SIDE * SIM_SHARING_SIDE / 64];
    uint32_t surveys;
    sim_throng crowds[SIM_MAX_WATERSHEDS];
    uint32_t crowd_count;
    uint64_t expanded; /* nodes so far, by every kind of search; for measuring alone */
} sim_sharing;

/* A failure shows in the state's pool. */
void sim_sharing_init(sim_ai *ai);

static inline bool sim_route_is_asked(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    return traits->stride > 0 && sim_ai_route(ai, slot)->status == SIM_ROUTE_WAITING &&
           (sim_footing_grounded(&entities->footing[slot]) || traits->profile.flies);
}

/* Finds this tick's crowds and lenders. False if nobody asks for a route. */
bool sim_sharing_survey(sim_ai *ai);

/* The first place among the awake, from `place` on, of one who asked at the last survey; or one
 * past the awake. */
uint32_t sim_sharing_next_asking(const sim_sharing *sharing, sim_slots awake, uint32_t place);

/* The crowd of one who asks, or NULL. */
const sim_throng *sim_sharing_crowd(const sim_ai *ai, uint32_t slot);

/* The fellow from whom one who asks may borrow, who may itself still be waiting. If there is none
 * it is SIM_NONE, and this one lends to those who come after it. */
uint32_t sim_sharing_lender(sim_ai *ai, uint32_t slot);

/* Takes the lender's turns if the mover can join them and they are about as short as its own would
 * be. On any thread, while nothing writes the lender's route. */
bool sim_sharing_borrow(const sim_ai *ai, uint32_t slot, uint32_t lender);

#endif
