/* Answers waiting requests for routes, in turn. Each tick serves a set share of everyone, so that
 * nobody waits long, and goes on while its budget of work lasts. */
#include "ai/going/progress.h"
#include "ai/going/sharing.h"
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

typedef struct request {
    uint32_t slot;
    uint32_t lender; /* a slot, for as long as it hopes to borrow; otherwise SIM_NONE */
    const sim_throng *crowd;
    bool answered, starved; /* of memory */
    uint32_t work;          /* that the budget counts */
    uint32_t expanded;
} request;

typedef struct batch {
    const sim_ai *ai;
    uint32_t size;
    request requests[BATCH];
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

static bool is_within_leash(const sim_ai *ai, uint32_t slot, const sim_way *way) {
    for (uint32_t i = 0; i + 1 < way->count; i++) /* it may stop short of the goal itself */
        if (!sim_progress_may_go(ai, slot, way->points[i].at)) return false;
    return true;
}

static sim_finding find(const sim_ai *ai, request *asked, uint32_t worker,
                        const sim_journey *journey, sim_effort *effort, const sim_way **way) {
    sim_fence fence;
    if (goes_round(ai, asked->slot, &fence) &&
        sim_route_find_round(ai->in.navigator, worker, *journey, &fence, effort, way) &&
        is_within_leash(ai, asked->slot, *way))
        return SIM_FOUND;
    /* How far a watershed has to grow depends on what is kept of it, so the budget leaves that out.
     */
    sim_finding finding =
        asked->crowd ? sim_route_find_in_crowd(ai->in.navigator, journey, asked->crowd->goal,
                                               asked->crowd->within, &asked->expanded, way)
                     : SIM_FOUND_NONE;
    return finding != SIM_FOUND_NONE
               ? finding
               : sim_route_find(ai->in.navigator, worker, journey, effort, way);
}

static sim_finding plan(const sim_ai *ai, request *asked, uint32_t worker) {
    const sim_entities *entities = ai->in.entities;
    uint32_t slot = asked->slot;
    sim_route *route = sim_ai_route(ai, slot);
    sim_refusal *refusal = sim_ai_refusal(ai, slot);
    sim_journey journey = {sim_traits_of(entities, slot)->nav_profile,
                           sim_species_of(entities, slot)->navigation,
                           entities->position[slot],
                           route->to,
                           route->within,
                           .cut_off = 0};
    route->turns = (sim_turns){0};
    if (journey.profile == SIM_NONE) return SIM_FOUND; /* a flyer goes straight */
    bool known = refusal->holds && is_same_place(refusal->to, journey.to);
    if (known && is_same_place(refusal->from, journey.from) && refusal->within >= journey.within)
        return SIM_FOUND_NONE;

    sim_effort effort = {.traffic = journey.method.congestion > 0 ? &ai->traffic : NULL,
                         .congestion = journey.method.congestion};
    /* One that is walled in asks again and again, and each full search costs as much as fifty. */
    if (sim_vec3_distance2(refusal->from, journey.from) == 0) journey.cut_off = refusal->cut_off;
    const sim_way *way;
    sim_finding finding = find(ai, asked, worker, &journey, &effort, &way);
    if (finding == SIM_FOUND_NONE) {
        if (!known) sim_deeds_emit(ai->in.deeds, slot, SIM_EVENT_UNREACHABLE, 0);
        uint32_t cut_off = effort.cut_off ? effort.cut_off : journey.cut_off;
        finding = approach(ai, worker, journey, &effort, &way);
        /* One that sets off has not yet been refused where it stands. */
        *refusal = (sim_refusal){1, journey.from, journey.to,
                                 finding == SIM_FOUND_NONE ? journey.within : -1, cut_off};
    }
    if (finding == SIM_FOUND || finding == SIM_FOUND_PART)
        sim_turns_of_way(&route->turns, way, finding == SIM_FOUND);
    asked->work += effort.expanded + WORK_A_TURN * (route->turns.count + 1);
    asked->expanded += effort.expanded;
    return finding;
}

/* A borrowed route is not lent on, so that the losses do not add up. */
static void answer(const sim_ai *ai, request *asked, sim_finding finding) {
    sim_route *route = sim_ai_route(ai, asked->slot);
    asked->answered = true;
    asked->starved = finding == SIM_FOUND_NO_MEMORY;
    route->status = finding == SIM_FOUND_NONE ? SIM_ROUTE_BLOCKED : SIM_ROUTE_WALKING;
    route->lends = asked->lender == SIM_NONE && route->stalls == 0;
    sim_progress_set_out(ai, asked->slot);
}

static bool must_search(const request *asked) {
    return !asked->answered && asked->lender == SIM_NONE;
}

static void search_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    batch *work = context;
    for (request *asked = work->requests + begin; asked < work->requests + end; asked++)
        if (must_search(asked) && !asked->crowd)
            answer(work->ai, asked, plan(work->ai, asked, worker));
}

/* A crowd's members take turns at its watershed. */
static void search(batch *work) {
    uint32_t alone = 0;
    for (request *asked = work->requests; asked < work->requests + work->size; asked++) {
        if (must_search(asked) && asked->crowd) answer(work->ai, asked, plan(work->ai, asked, 0));
        alone += must_search(asked);
    }
    if (alone > 0) sim_parallel_for(work->ai->in.threads, work->size, 1, search_range, work);
}

static void borrow_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    batch *work = context;
    for (request *asked = work->requests + begin; asked < work->requests + end; asked++) {
        if (asked->answered) continue;
        asked->work += 2 * WORK_A_TURN;
        if (sim_sharing_borrow(work->ai, asked->slot, asked->lender))
            answer(work->ai, asked, SIM_FOUND);
        else
            asked->lender = SIM_NONE;
    }
}

/* Lenders come first, then those who borrow, and last those who could not. */
static void serve(batch *work) {
    search(work);
    bool borrowers = false;
    for (uint32_t i = 0; i < work->size; i++) borrowers |= !work->requests[i].answered;
    if (!borrowers) return;
    sim_parallel_for(work->ai->in.threads, work->size, 4, borrow_range, work);
    search(work);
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
    while (order->unvisited > 0 && searches->size < BATCH && wary < WARY_BATCH) {
        uint32_t place = sim_sharing_next_asking(ai->sharing, order->awake, order->at);
        bool asks = place < order->awake.count && place - order->at < order->unvisited;
        uint32_t passed = sim_min_u32(place - order->at + asks, order->unvisited);
        order->unvisited -= passed;
        order->at = (order->at + passed) % order->awake.count;
        if (!asks) continue;
        uint32_t slot = order->awake.slots[place];
        searches->requests[searches->size++] = (request){.slot = slot,
                                                         .lender = sim_sharing_lender(ai, slot),
                                                         .crowd = sim_sharing_crowd(ai, slot)};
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
    if (!sim_sharing_survey(ai)) return SIM_OK;
    turn_order order = {awake, *ai->search_cursor < awake.count ? *ai->search_cursor : 0,
                        awake.count, false};
    uint64_t budget = BASE_BUDGET + (uint64_t)BUDGET_AN_ENTITY * count, spent = 0;
    batch searches;
    searches.ai = ai;
    while (order.unvisited > 0 && (spent < budget || served <= count / LONGEST_WAIT)) {
        SIM_TRY(fill_batch(ai, &order, &searches, err));
        serve(&searches);
        for (uint32_t i = 0; i < searches.size; i++) {
            const request *asked = &searches.requests[i];
            if (asked->starved) return sim_fail_memory(err);
            if (order.counts_traffic) sim_traffic_add(ai, asked->slot);
            spent += asked->work;
            ai->sharing->expanded += asked->expanded;
        }
        served += searches.size;
    }
    *ai->search_cursor = order.at;
    return SIM_OK;
}
