#include "ai/mind.h"

#include "ai/going/progress.h"

static const float SHUN_SECONDS = 30;

bool sim_mind_may_approach(const sim_mind *mind, const sim_memory *memory) {
    const sim_species *species = mind->species;
    return memory->shunned_until <= mind->tick &&
           (species->leash == 0 ||
            sim_is_within(memory->at, mind->places->home,
                          species->leash + species->radius + species->reach));
}

sim_memory *sim_mind_nearest(const sim_mind *mind, const sim_interest *interest,
                             bool approachable) {
    sim_memory *nearest = NULL;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < mind->species->memory_size; i++) {
        sim_memory *memory = &mind->recall.entries[i];
        if (!sim_mind_cares(mind, memory, interest)) continue;
        float distance2 = sim_vec3_distance2(memory->at, mind->position);
        if (distance2 >= least || (approachable && !sim_mind_may_approach(mind, memory))) continue;
        nearest = memory;
        least = distance2;
    }
    return nearest;
}

void sim_mind_stand(sim_mind *mind) {
    *mind->route = (sim_route){0};
}

void sim_mind_face(sim_mind *mind, sim_vec3 toward) {
    mind->route->face = sim_xz_unit(sim_xz_between(mind->position, toward), mind->facing);
}

sim_progress sim_mind_walk_on(const sim_mind *mind) {
    uint32_t status = mind->route->status;
    if (status == SIM_ROUTE_WAITING || status == SIM_ROUTE_WALKING) return SIM_PROGRESS_RUNNING;
    return status == SIM_ROUTE_ARRIVED ? SIM_PROGRESS_DONE : SIM_PROGRESS_FAILED;
}

sim_progress sim_mind_go(sim_mind *mind, sim_vec3 to, float within, bool run) {
    sim_route *route = mind->route;
    if (!mind->leaping && sim_route_is_there(&mind->traits->profile, mind->position, to, within)) {
        sim_mind_stand(mind);
        return SIM_PROGRESS_DONE;
    }
    if (mind->traits->stride == 0) return SIM_PROGRESS_FAILED;
    /* A target that moves a little, compared with how far off it is, needs no new search. */
    bool same = sim_vec3_distance2(route->to, to) <= 0.01f * sim_vec3_distance2(mind->position, to);
    if (route->status == SIM_ROUTE_BLOCKED && same) return SIM_PROGRESS_FAILED;
    if (route->status != SIM_ROUTE_WALKING || !same) {
        if (sim_progress_heed_goal(route, mind->position, to)) route->status = SIM_ROUTE_WAITING;
        route->to = to;
    }
    route->within = within;
    route->run = run;
    return SIM_PROGRESS_RUNNING;
}

sim_progress sim_mind_approach(sim_mind *mind, sim_memory *memory, float within, bool run) {
    sim_progress progress = sim_mind_go(mind, memory->at, within, run);
    mind->route->touch = memory->id;
    if (progress == SIM_PROGRESS_FAILED && mind->traits->stride > 0)
        memory->shunned_until = mind->tick + sim_ticks_of(mind->catalog, SHUN_SECONDS);
    return progress;
}

void sim_mind_attempt(sim_mind *mind, sim_deed deed) {
    mind->deeds->verdict[mind->slot] = SIM_RULING_NONE;
    sim_deeds_post(mind->deeds, mind->slot, deed);
}

sim_progress sim_mind_verdict(const sim_mind *mind) {
    return mind->deeds->verdict[mind->slot] == SIM_RULING_DONE ? SIM_PROGRESS_DONE
                                                               : SIM_PROGRESS_FAILED;
}
