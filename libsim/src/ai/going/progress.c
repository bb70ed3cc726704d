#include "ai/going/progress.h"

enum { STALLS_UNTIL_STUCK = 4 };
static const float GAIN = 0.25f;           /* m nearer that count as progress */
static const float STALL_SECONDS = 1;      /* beyond the time that a gain should take */
static const float CLEAR_OF_STALL = 2;     /* m */
static const float LONGEST_RETREAT = 0.8f; /* s */

/* Without progress it asks for a new route, and after several tries in one place it gives up. */
void sim_progress_watch(const sim_ai *ai, uint32_t slot, float distance) {
    const sim_entities *entities = ai->in.entities;
    sim_route *route = &ai->routes[slot];
    uint32_t tick = entities->clock->tick;
    if (distance < route->nearest - GAIN) {
        route->nearest = distance;
        route->gained_at = tick;
    }
    float patience =
        STALL_SECONDS + 4 * GAIN / (sim_species_of(entities, slot)->speed * (1 - route->slack));
    if (tick - route->gained_at <= sim_ticks_of(entities->catalog, patience)) return;
    sim_xz here = sim_xz_of(entities->position[slot]);
    if (route->stalls == 0 ||
        sim_xz_length(sim_xz_advance(here, route->stalled, -1)) > CLEAR_OF_STALL) {
        route->stalls = 0;
        route->stalled = here;
    }
    route->held_up_until = tick + sim_ticks_of(entities->catalog, 2 * patience);
    sim_random random = sim_entities_random(entities, entities->id[slot], SIM_FOR_STEERING);
    /* Unequal retreats break the tie between bodies that wedge each other. */
    float retreat = sim_random_range(&random, -1, 1) * LONGEST_RETREAT;
    route->retreats_until = tick + sim_ticks_of(entities->catalog, retreat);
    bool stuck = ++route->stalls >= STALLS_UNTIL_STUCK;
    route->status = stuck ? SIM_ROUTE_BLOCKED : SIM_ROUTE_WAITING;
    if (stuck) sim_deeds_emit(ai->in.deeds, slot, SIM_EVENT_STUCK, 0);
}
