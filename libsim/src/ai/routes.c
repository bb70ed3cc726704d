/* Answers waiting requests for routes, in turn, until the tick's budget of work is spent. */
#include "ai/ai.h"

enum {
    BATCH = 64,          /* searches between looks at the budget; fixed, as it shapes results */
    BASE_BUDGET = 20000, /* markers visited a tick */
    BUDGET_AN_ENTITY = 4
};

typedef struct batch {
    const sim_ai *ai;
    uint32_t slots[BATCH], work[BATCH];
} batch;

static void search_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    batch *searches = context;
    const sim_ai *ai = searches->ai;
    const sim_entities *entities = ai->in.entities;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t slot = searches->slots[i], work = 0;
        sim_route *route = &ai->routes[slot];
        sim_journey journey = {sim_traits_of(entities, slot)->nav_profile, entities->position[slot],
                               route->to, route->within};
        route->turns = (sim_turns){0}; /* a flyer goes straight */
        bool found = journey.profile == SIM_NONE ||
                     sim_search_route(ai->searchers[worker], &journey, &route->turns, &work);
        route->status = found ? SIM_ROUTE_WALKING : SIM_ROUTE_BLOCKED;
        route->next = 0;
        route->nearest = FLT_MAX;
        searches->work[i] = work;
    }
}

void sim_ai_find_routes(sim_ai *ai) {
    const sim_entities *entities = ai->in.entities;
    uint32_t count = entities->clock->count, unvisited = count;
    uint32_t slot = *ai->search_cursor < count ? *ai->search_cursor : 0;
    uint64_t budget = BASE_BUDGET + (uint64_t)BUDGET_AN_ENTITY * count, spent = 0;
    while (unvisited > 0 && spent < budget) {
        batch searches;
        searches.ai = ai;
        uint32_t size = 0;
        for (; unvisited > 0 && size < BATCH; unvisited--) {
            if (sim_traits_of(entities, slot)->stride > 0 &&
                ai->routes[slot].status == SIM_ROUTE_WAITING &&
                (sim_footing_grounded(&entities->footing[slot]) ||
                 sim_traits_of(entities, slot)->profile.flies))
                searches.slots[size++] = slot;
            slot = slot + 1 < count ? slot + 1 : 0;
        }
        sim_parallel_for(ai->in.threads, size, 8, search_range, &searches);
        for (uint32_t i = 0; i < size; i++) spent += searches.work[i];
    }
    *ai->search_cursor = slot;
}
