/* Answers waiting requests for routes, in turn. Each tick serves a set share of everyone, so that
 * nobody waits long, and goes on while its budget of work lasts. */
#include "ai/going/progress.h"
#include "ai/going/traffic.h"
#include "nav/guide/route.h"

enum {
    BATCH = 64,          /* searches between looks at the budget; fixed, as it shapes results */
    WARY_BATCH = 4,      /* of those that weigh congestion, and see no route of their own batch */
    LONGEST_WAIT = 24,   /* ticks */
    BASE_BUDGET = 20000, /* nodes expanded a tick */
    BUDGET_AN_ENTITY = 4,
    WORK_A_TURN = 16 /* what proving a leg costs, in nodes */
};
static const float SAME_PLACE = 0.5f; /* m */

typedef struct batch {
    const sim_ai *ai;
    uint32_t size;
    uint32_t slots[BATCH], work[BATCH];
    bool starved[BATCH]; /* of memory */
} batch;

static bool is_same_place(sim_vec3 a, sim_vec3 b) {
    return sim_vec3_distance2(a, b) <= SAME_PLACE * SAME_PLACE;
}

/* Sets off for the nearest place in reach, if there is one and it is not there yet. */
static sim_finding approach(const sim_ai *ai, uint32_t worker, sim_journey journey,
                            sim_effort *effort, const sim_way **way) {
    if ((*way)->count == 0 || is_same_place((*way)->points[0].at, journey.from))
        return SIM_FOUND_NONE;
    journey.to = (*way)->points[0].at;
    journey.within = 0;
    sim_finding finding = sim_route_find(ai->in.navigator, worker, &journey, effort, way);
    return finding == SIM_FOUND ? SIM_FOUND_PART : finding;
}

static bool goes_round(const sim_ai *ai, uint32_t slot, sim_fence *fence) {
    return sim_progress_fence(ai, slot, fence) &&
           sim_route_may_go_round(ai->in.navigator,
                                  sim_species_of(ai->in.entities, slot)->navigation.algo);
}

static sim_finding plan(const sim_ai *ai, uint32_t slot, uint32_t worker, uint32_t *work) {
    const sim_entities *entities = ai->in.entities;
    sim_route *route = &ai->routes[slot];
    sim_refusal *refusal = &ai->refusals[slot];
    sim_journey journey = {sim_traits_of(entities, slot)->nav_profile,
                           sim_species_of(entities, slot)->navigation, entities->position[slot],
                           route->to, route->within};
    route->turns = (sim_turns){0};
    if (journey.profile == SIM_NONE) return SIM_FOUND; /* a flyer goes straight */
    bool known = refusal->holds && is_same_place(refusal->to, journey.to);
    if (known && is_same_place(refusal->from, journey.from) && refusal->within >= journey.within)
        return SIM_FOUND_NONE;

    sim_effort effort = {.traffic = journey.method.congestion > 0 ? &ai->traffic : NULL,
                         .congestion = journey.method.congestion};
    const sim_way *way;
    sim_fence fence;
    sim_finding finding = SIM_FOUND;
    if (!goes_round(ai, slot, &fence) ||
        !sim_route_find_round(ai->in.navigator, worker, journey, &fence, &effort, &way))
        finding = sim_route_find(ai->in.navigator, worker, &journey, &effort, &way);
    if (finding == SIM_FOUND_NONE) {
        if (!known) sim_deeds_emit(ai->in.deeds, slot, SIM_EVENT_UNREACHABLE, 0);
        finding = approach(ai, worker, journey, &effort, &way);
        /* One that sets off has not yet been refused where it stands. */
        *refusal = (sim_refusal){1, journey.from, journey.to,
                                 finding == SIM_FOUND_NONE ? journey.within : -1};
    }
    if (finding == SIM_FOUND || finding == SIM_FOUND_PART)
        sim_turns_of_way(&route->turns, way, finding == SIM_FOUND);
    *work = effort.expanded + WORK_A_TURN * (route->turns.count + 1);
    return finding;
}

static void search_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    batch *searches = context;
    for (uint32_t i = begin; i < end; i++) {
        sim_route *route = &searches->ai->routes[searches->slots[i]];
        searches->work[i] = 0;
        sim_finding finding = plan(searches->ai, searches->slots[i], worker, &searches->work[i]);
        searches->starved[i] = finding == SIM_FOUND_NO_MEMORY;
        route->status = finding == SIM_FOUND_NONE ? SIM_ROUTE_BLOCKED : SIM_ROUTE_WALKING;
        sim_progress_set_out(searches->ai, searches->slots[i]);
    }
}

static bool is_waiting(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    return traits->stride > 0 && ai->routes[slot].status == SIM_ROUTE_WAITING &&
           (sim_footing_grounded(&entities->footing[slot]) || traits->profile.flies);
}

/* One tick's pass over the slots. */
typedef struct turn_order {
    sim_slots awake; /* one that waits for a route is never asleep */
    uint32_t at, unvisited;
    bool counts_traffic;
} turn_order;

static sim_status fill_batch(sim_ai *ai, turn_order *order, batch *searches, sim_error *err) {
    const sim_entities *entities = ai->in.entities;
    uint32_t wary = 0;
    searches->size = 0;
    for (; order->unvisited > 0 && searches->size < BATCH && wary < WARY_BATCH;
         order->unvisited--) {
        uint32_t slot = order->awake.slots[order->at];
        order->at = order->at + 1 < order->awake.count ? order->at + 1 : 0;
        if (!is_waiting(ai, slot)) continue;
        searches->slots[searches->size++] = slot;
        uint32_t profile = sim_traits_of(entities, slot)->nav_profile;
        const sim_method *method = &sim_species_of(entities, slot)->navigation;
        if (profile == SIM_NONE) continue;
        SIM_TRY(sim_navigator_prepare(ai->in.navigator, profile, method->algo, err));
        if (goes_round(ai, slot, &(sim_fence){0}))
            SIM_TRY(sim_navigator_prepare(ai->in.navigator, profile, SIM_ALGO_WEIGHTED, err));
        wary += method->congestion > 0;
    }
    if (wary > 0 && !order->counts_traffic) sim_traffic_recount(ai);
    order->counts_traffic |= wary > 0;
    return SIM_OK;
}

sim_status sim_ai_find_routes(sim_ai *ai, sim_error *err) {
    uint32_t count = ai->in.entities->clock->count, served = 0;
    sim_slots awake = sim_entities_roll(ai->in.entities, SIM_ROLL_AWAKE);
    turn_order order = {awake, *ai->search_cursor < awake.count ? *ai->search_cursor : 0,
                        awake.count, false};
    uint64_t budget = BASE_BUDGET + (uint64_t)BUDGET_AN_ENTITY * count, spent = 0;
    batch searches;
    searches.ai = ai;
    while (order.unvisited > 0 && (spent < budget || served <= count / LONGEST_WAIT)) {
        SIM_TRY(fill_batch(ai, &order, &searches, err));
        sim_parallel_for(ai->in.threads, searches.size, 4, search_range, &searches);
        for (uint32_t i = 0; i < searches.size; i++) {
            if (searches.starved[i]) return sim_fail_memory(err);
            if (order.counts_traffic) sim_traffic_add(ai, searches.slots[i]);
            spent += searches.work[i];
        }
        served += searches.size;
    }
    *ai->search_cursor = order.at;
    return SIM_OK;
}
