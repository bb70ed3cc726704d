#include "ai/going/visits.h"

enum stage { OVER, FACING, JUMPING };

static const float CLEAR_OF_MARKER = 0.5f; /* m beyond its radius, so that jostling ends no visit */
static const float ON_THE_LANDING = 0.05f; /* m */
static const float ALIGNED = 0.9999f;      /* a cosine */
static const float PATIENCE = 5; /* s for a turn, which a wall may stop a box from making */

static bool is_near(const sim_waymarkers *markers, uint32_t marker, const sim_profile *body,
                    sim_vec3 at, float beyond) {
    return sim_route_is_there(body, at, markers->at[marker],
                              sim_waymarkers_placed(markers, marker)->radius + beyond);
}

static bool is_at(const sim_visit *visit, uint32_t marker) {
    return marker != SIM_NO_MARKER && visit->marker == marker + 1;
}

static void begin(const sim_waymarkers *markers, uint32_t marker, const sim_deeds *deeds,
                  uint32_t slot, uint32_t until, sim_visit *visit) {
    visit->marker = marker + 1;
    visit->stage = sim_waymarkers_instructs(markers, marker) ? FACING : OVER;
    visit->until = until;
    if (sim_waymarkers_placed(markers, marker)->name)
        sim_deeds_post(deeds, slot, (sim_deed){.kind = SIM_DEED_REACH, .what = marker});
}

/* The placed marker at its next turn, or at the end of a route that it has finished. */
static uint32_t marker_ahead(const sim_ai *ai, uint32_t slot, bool *is_destination) {
    const sim_entities *entities = ai->in.entities;
    const sim_route *route = sim_ai_route(ai, slot);
    uint32_t last = sim_waymarkers_placed_at(ai->in.markers, route->to);
    uint32_t marker = last;
    if (route->next < route->turns.count &&
        !sim_route_is_there(&sim_traits_of(entities, slot)->profile, entities->position[slot],
                            route->to, route->within))
        marker = sim_waymarkers_placed_at(ai->in.markers, route->turns.at[route->next]);
    *is_destination = marker == last;
    return marker;
}

/* Turns it a little, unless it already faces the place. */
static bool has_faced(const sim_ai *ai, uint32_t slot, sim_place place) {
    const sim_entities *entities = ai->in.entities;
    if (!place.given || entities->controls[slot].hosted) return true;
    sim_xz *facing = &entities->facing[slot], most = sim_traits_of(entities, slot)->turn;
    sim_xz way = sim_xz_unit(sim_xz_between(entities->position[slot], place.at), *facing);
    if (sim_xz_dot(*facing, way) >= ALIGNED || (most.x == 0 && most.z == 1)) return true;
    *facing = sim_xz_turn_toward(*facing, way, most);
    return false;
}

static bool may_jump(const sim_ai *ai, uint32_t slot, uint32_t marker) {
    const sim_waymarkers *markers = ai->in.markers;
    uint32_t profile = sim_traits_of(ai->in.entities, slot)->nav_profile;
    return profile != SIM_NONE && !ai->in.entities->controls[slot].hosted &&
           markers->placings[markers->placed_as[marker] - 1].leapers >> profile & 1;
}

static sim_vec3 landing_of(const sim_waymarkers *markers, uint32_t marker) {
    return markers->at[markers->placings[sim_waymarkers_placed(markers, marker)->jump_to].marker];
}

static bool leads_to(const sim_route *route, sim_vec3 to) {
    return route->status != SIM_ROUTE_NONE && sim_vec3_distance2(route->to, to) == 0;
}

static bool is_jumping(const sim_waymarkers *markers, const sim_visit *visit,
                       const sim_route *route) {
    return visit->stage == JUMPING && leads_to(route, landing_of(markers, visit->marker - 1));
}

/* True if it stands still for this tick. */
static bool carry_out(const sim_ai *ai, uint32_t slot, uint32_t marker, bool is_destination) {
    const sim_entities *entities = ai->in.entities;
    const sim_waymarkers *markers = ai->in.markers;
    const sim_placed_marker *placed = sim_waymarkers_placed(markers, marker);
    sim_visit *visit = &ai->visits[slot];
    sim_route *route = sim_ai_route(ai, slot);
    route->nearest = route->least = FLT_MAX; /* standing here is no stall */
    if (entities->clock->tick < visit->until && !has_faced(ai, slot, placed->face)) return true;
    bool drops = placed->puts_down && entities->life[slot].carrying;
    if (drops) sim_deeds_post(ai->in.deeds, slot, (sim_deed){.kind = SIM_DEED_DROP});
    visit->stage = OVER;
    if (is_destination && may_jump(ai, slot, marker)) {
        visit->stage = JUMPING;
        route->to = landing_of(markers, marker);
        route->within = ON_THE_LANDING;
        route->turns =
            (sim_turns){.count = 2, .leaps = 1 << 1, .at = {markers->at[marker], route->to}};
        route->next = 0;
    } else if (is_destination && placed->face.given) { /* a step more would turn it away again */
        route->status = SIM_ROUTE_ARRIVED;
        ai->schedule[slot].think = entities->clock->tick + 1;
        return true;
    }
    return drops;
}

/* Its brain picks the next place of `via`, and to do so without a pause must think on arrival. */
static void think_in_time(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_route *route = sim_ai_route(ai, slot);
    if (sim_ai_via(ai, slot).count == 0 || !sim_ai_brain(ai, slot)) return;
    float reach = route->within + sim_traits_of(entities, slot)->run_stride;
    if (sim_xz_distance2(entities->position[slot], route->to) <= reach * reach)
        ai->schedule[slot].think = entities->clock->tick + 1;
}

bool sim_visit_detains(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_waymarkers *markers = ai->in.markers;
    think_in_time(ai, slot);
    if (markers->placed_count == 0) return false;
    const sim_profile *body = &sim_traits_of(entities, slot)->profile;
    sim_vec3 at = entities->position[slot];
    sim_visit *visit = &ai->visits[slot];
    if (is_jumping(markers, visit, sim_ai_route(ai, slot))) return false;
    bool is_destination = false;
    uint32_t marker = marker_ahead(ai, slot, &is_destination);
    if (!is_at(visit, marker) || visit->stage == JUMPING)
        visit->stage = OVER; /* it has been sent elsewhere */
    if (visit->marker && visit->stage == OVER &&
        !is_near(markers, visit->marker - 1, body, at, CLEAR_OF_MARKER))
        visit->marker = 0;
    if (marker == SIM_NO_MARKER) return false;
    if (!is_at(visit, marker)) {
        if (!is_near(markers, marker, body, at, 0)) return false;
        begin(markers, marker, ai->in.deeds, slot,
              entities->clock->tick + sim_ticks_of(entities->catalog, PATIENCE), visit);
    }
    return visit->stage == FACING && carry_out(ai, slot, marker, is_destination);
}

sim_progress sim_mind_visit(sim_mind *mind, sim_vec3 to, float within, bool run) {
    const sim_waymarkers *markers = mind->markers;
    uint32_t marker = sim_waymarkers_placed_at(markers, to);
    if (marker == SIM_NO_MARKER || mind->traits->stride == 0)
        return sim_mind_go(mind, to, within, run);
    sim_route *route = mind->route;
    sim_visit *visit = mind->visit;
    if (is_at(visit, marker) && is_jumping(markers, visit, route)) {
        sim_progress jump = sim_mind_walk_on(mind);
        if (jump == SIM_PROGRESS_RUNNING) return jump;
        *visit = (sim_visit){.via = visit->via};
        sim_mind_stand(mind);
        return jump;
    }
    if (leads_to(route, to) && route->status == SIM_ROUTE_ARRIVED) {
        sim_mind_stand(mind);
        return SIM_PROGRESS_DONE;
    }
    const sim_profile *body = &mind->traits->profile;
    within = sim_min(within, sim_waymarkers_placed(markers, marker)->radius);
    bool is_there = !mind->leaping && sim_route_is_there(body, mind->position, to, within);
    if (is_there && !is_at(visit, marker))
        begin(markers, marker, mind->deeds, mind->slot,
              mind->tick + sim_ticks_of(mind->catalog, PATIENCE), visit);
    if (is_at(visit, marker) && visit->stage == FACING) {
        if (leads_to(route, to) && route->status == SIM_ROUTE_WALKING) return SIM_PROGRESS_RUNNING;
        if (is_there) { /* steering does the rest, and needs no search */
            *route = (sim_route){.status = SIM_ROUTE_WALKING,
                                 .to = to,
                                 .within = within,
                                 .run = run,
                                 .nearest = FLT_MAX};
            return SIM_PROGRESS_RUNNING;
        }
        visit->stage = OVER;
    }
    return sim_mind_go(mind, to, within, run);
}
