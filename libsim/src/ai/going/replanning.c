/* Replans the routes that a door or an obstacle has broken, and those of species that replan on a
 * timer. */
#include "ai/ai.h"

enum { GRAIN = 256 };

typedef struct review {
    const sim_ai *ai;
    const sim_blockade *blockade;
} review;

/* An open door counts too, as it may have been a floor. */
static bool passes_by(const sim_blockade *blockade, const sim_profile *body, sim_vec3 from,
                      sim_vec3 to) {
    float girth = sim_profile_girth(body) + SIM_MOVER_SKIN;
    sim_bounds way = sim_bounds_grow(sim_bounds_with((sim_bounds){from, from}, to),
                                     (sim_vec3){girth, 1e6f, girth});
    for (uint32_t i = 0; i < blockade->count; i++)
        if (sim_bounds_overlap(&way, &blockade->items[i].bounds)) return true;
    return false;
}

static bool is_broken(const review *work, uint32_t slot) {
    const sim_entities *entities = work->ai->in.entities;
    const sim_route *route = sim_ai_route(work->ai, slot);
    const sim_profile *body = &sim_traits_of(entities, slot)->profile;
    sim_vec3 from = entities->position[slot];
    for (uint32_t leg = route->next; leg < sim_route_legs(route) && !body->flies; leg++) {
        sim_vec3 to = sim_route_turn(route, leg);
        float within = leg < route->turns.count ? 0 : route->within;
        if (passes_by(work->blockade, body, from, to) &&
            !sim_mover_reaches(work->ai->in.scene, body, from, to, within))
            return true;
        from = to;
    }
    return false;
}

static void review_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const review *work = context;
    for (uint32_t slot = begin; slot < end; slot++) {
        if (work->ai->rows[slot] == 0) continue;
        sim_route *route = sim_ai_route(work->ai, slot);
        route->lends = 0; /* there may be a shorter way now */
        *sim_ai_refusal(work->ai, slot) = (sim_refusal){0};
        if (route->status == SIM_ROUTE_WALKING && is_broken(work, slot))
            route->status = SIM_ROUTE_WAITING;
    }
}

void sim_ai_heed_blockade(sim_ai *ai, const sim_blockade *blockade) {
    sim_navigator_block(ai->in.navigator, blockade->items, blockade->blocking);
    uint32_t low = (uint32_t)ai->in.navigator->stamp;
    uint32_t high = (uint32_t)(ai->in.navigator->stamp >> 32);
    if (ai->heeded_stamp[0] == low && ai->heeded_stamp[1] == high) return;
    ai->heeded_stamp[0] = low;
    ai->heeded_stamp[1] = high;
    review work = {ai, blockade};
    sim_parallel_for(ai->in.threads, ai->in.entities->clock->count, GRAIN, review_range, &work);
}

static void replan_if_due(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    sim_route *route = sim_ai_route(ai, slot);
    float every = sim_species_of(entities, slot)->navigation.replan;
    /* A leap, a retreat after a stall and a way round a fire are seen through first. */
    if (every == 0 || route->status != SIM_ROUTE_WALKING || route->backs_off ||
        route->detour.side != 0 || route->turns.leaps >> route->next & 1 ||
        !sim_footing_grounded(&entities->footing[slot]))
        return;
    uint32_t period = sim_max_u32(sim_ticks_of(entities->catalog, every), 1);
    if ((entities->clock->tick + entities->id[slot]) % period != 0) return;
    route->status = SIM_ROUTE_WAITING;
    sim_deeds_emit(ai->in.deeds, slot, SIM_EVENT_REPLANNED, 0);
}

void sim_ai_replan(sim_ai *ai) {
    sim_entities *entities = ai->in.entities;
    bool any = false;
    for (uint32_t i = 0; i < entities->catalog->species_count; i++)
        any |= entities->census[i].alive > 0 && entities->catalog->species[i].navigation.replan > 0;
    if (!any) return;
    sim_slots awake = sim_entities_roll(entities, SIM_ROLL_AWAKE);
    for (uint32_t i = 0; i < awake.count; i++) replan_if_due(ai, awake.slots[i]);
}
