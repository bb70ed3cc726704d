#include "ai/going/straying.h"

/* Of its looks, one in so many asks whether the turn is hidden: on the move, and in a queue. */
enum { LOOKS_WALKING = 3, LOOKS_WAITING = 12 };
static const float OFF_THE_LINE = 0.02f; /* m */
static const float SLIDE = 0.3f;         /* m */
static const float LOOK_AHEAD = 8;       /* m; bounds what a look costs on a long leg */

static bool must_visit(const sim_ai *ai, const sim_route *route) {
    uint32_t marker = sim_waymarkers_placed_at(ai->in.markers, route->turns.at[route->next]);
    return route->turns.leaps >> route->next & 3 ||
           (marker != SIM_NO_MARKER && sim_waymarkers_instructs(ai->in.markers, marker));
}

/* The line that halves the turn's angle parts what is before it from what is beyond. */
static bool has_passed_turn(const sim_ai *ai, uint32_t slot, sim_xz in) {
    const sim_route *route = sim_ai_route(ai, slot);
    if (route->next + 1 >= sim_route_legs(route) || must_visit(ai, route)) return false;
    sim_vec3 at = ai->in.entities->position[slot];
    sim_vec3 turn = route->turns.at[route->next], after = sim_route_turn(route, route->next + 1);
    sim_xz onward = sim_xz_advance(in, sim_xz_unit(sim_xz_between(turn, after), in), 1);
    return sim_xz_dot(sim_xz_between(turn, at), onward) > OFF_THE_LINE &&
           sim_mover_reaches(ai->in.scene, &sim_traits_of(ai->in.entities, slot)->profile, at,
                             after, route->next + 1 < route->turns.count ? 0 : route->within);
}

void sim_straying_slide_turn(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_profile *body = &sim_traits_of(entities, slot)->profile;
    sim_route *route = sim_ai_route(ai, slot);
    sim_vec3 at = entities->position[slot], *turn = &route->turns.at[route->next];
    sim_xz leg = sim_xz_between(*turn, sim_route_turn(route, route->next + 1));
    float length = sim_xz_length(leg);
    if (body->flies || length < 2 * SLIDE || route->turns.leaps >> route->next & 3 ||
        sim_waymarkers_placed_at(ai->in.markers, *turn) != SIM_NO_MARKER)
        return;
    sim_vec3 on = sim_mover_walk(ai->in.scene, body, (sim_stance){.at = *turn},
                                 sim_xz_scale(leg, SLIDE / length))
                      .at;
    if (sim_mover_reaches(ai->in.scene, body, at, on, 0)) *turn = on;
}

bool sim_straying_mend(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_profile *body = &sim_traits_of(entities, slot)->profile;
    sim_route *route = sim_ai_route(ai, slot);
    if (body->flies || route->detour.side != 0 || route->detour.off_route ||
        route->turns.leaps >> route->next & 1 || !sim_footing_grounded(&entities->footing[slot]))
        return false;
    sim_vec3 at = entities->position[slot], turn = sim_route_turn(route, route->next);
    sim_xz from = route->next > 0 ? sim_xz_of(route->turns.at[route->next - 1]) : route->set_out;
    sim_xz in = sim_xz_unit(sim_xz_advance(sim_xz_of(turn), from, -1), entities->facing[slot]);
    if (has_passed_turn(ai, slot, in)) {
        route->next++;
        route->nearest = FLT_MAX;
        return true;
    }
    uint32_t tick = entities->clock->tick, look = (tick + entities->id[slot]) / SIM_STRAYING_TICKS;
    bool waits = tick - route->gained_at > SIM_STRAYING_TICKS * LOOKS_WALKING;
    sim_xz offset = sim_xz_between(at, turn);
    if (look % (waits ? LOOKS_WAITING : LOOKS_WALKING) != 0 ||
        fabsf(sim_xz_dot(offset, sim_xz_right(in))) < OFF_THE_LINE)
        return false;
    float within = route->next < route->turns.count ? 0 : route->within;
    /* A look that stops short cannot tell floors apart, so it stops where none need be. */
    float unseen = sim_xz_length(offset) - LOOK_AHEAD;
    if (sim_mover_reaches(ai->in.scene, body, at, turn,
                          unseen > within + body->height ? unseen : within))
        return false;
    route->status = SIM_ROUTE_WAITING;
    return true;
}
