/* Plans routes and walks them. */
#include "world/bots/legs.h"

#include "ai/ai.h"
#include "world/bots/contacts.h"
#include "world/bots/stealth.h"

static const float ON_THE_TURN = 0.03f; /* m */
static const float NEAR_A_TURN = 1.5f;  /* m within which it tries for the turn after */
static const float REPLAN = 0.5f;       /* s at least between plans for a place that moves */
static const float REVIEW = 4;          /* s after which a door may have moved */
static const float WARY_REVIEW = 1.5f;  /* s, with something about that it keeps away from */
static const float FEELER = 1.2f;       /* m ahead that must be clear for a step off the route */
static const float ELBOW_ROOM = 0.7f;   /* m at which it starts round a body */

sim_finding sim_legs_ask(const sim_seat *seat, sim_vec3 from, sim_vec3 to, float within,
                         const sim_way **way) {
    sim_journey journey = {
        seat->traits->nav_profile, seat->species->navigation, from, to, within, false};
    journey.method.approach = true;
    return seat->guide.find(seat->guide.user, &journey, way);
}

bool sim_legs_place_at(const sim_seat *seat, sim_xz spot, sim_vec3 *place) {
    const float ceilings[] = {seat->self.feet.y + seat->body.height, FLT_MAX};
    for (size_t i = 0; i < SIM_COUNT(ceilings); i++) {
        sim_surface surface;
        sim_stance stance;
        if (!sim_surface_below(seat->scene, spot, ceilings[i], &surface) ||
            !sim_mover_stand(seat->scene, &seat->body, (sim_vec3){spot.x, surface.height, spot.z},
                             &stance))
            continue;
        *place = stance.at;
        return true;
    }
    return false;
}

static bool plan(sim_seat *seat, sim_vec3 to, float within) {
    sim_legs *legs = &seat->bot->legs;
    sim_vec3 from = seat->self.feet;
    legs->wanted = legs->to = to;
    legs->planned_at = seat->tick;
    legs->next = legs->flown = legs->planned = legs->falls_short = 0;
    legs->turns = (sim_turns){0};
    if (seat->traits->nav_profile == SIM_NONE) {
        legs->planned = seat->traits->stride > 0;
        return legs->planned;
    }
    const sim_way *way;
    sim_finding finding = sim_legs_ask(seat, from, to, within, &way);
    if (finding == SIM_FOUND_NONE && way->count > 0 &&
        sim_seat_distance(seat, way->points[0].at) > NEAR_A_TURN) {
        legs->falls_short = 1;
        legs->to = way->points[0].at;
        finding = sim_legs_ask(seat, from, legs->to, 0, &way);
    } else if (finding == SIM_FOUND && sim_stealth_exposure(seat, way) > 0) {
        bool goes_round = sim_stealth_way_round(seat, way, to, within, &legs->to);
        finding = sim_legs_ask(seat, from, legs->to, goes_round ? 0 : within, &way);
    }
    if (finding != SIM_FOUND && finding != SIM_FOUND_PART) return false;
    sim_turns_of_way(&legs->turns, way, finding == SIM_FOUND);
    legs->planned = 1;
    return true;
}

static bool needs_plan(const sim_seat *seat, sim_vec3 to) {
    const sim_legs *legs = &seat->bot->legs;
    if (!legs->planned) return true;
    float age = sim_seat_since(seat, legs->planned_at), moved = sim_vec3_distance(legs->wanted, to);
    if (moved > 0.3f + 0.1f * sim_seat_distance(seat, to) && (age >= REPLAN || moved > 5))
        return true;
    return age >= (sim_stealth_is_wary(seat) ? WARY_REVIEW : REVIEW);
}

static bool is_by_leap(const sim_legs *legs, uint32_t index) {
    return index < legs->turns.count && (legs->turns.leaps >> index & 1);
}

static bool walks_to(const sim_seat *seat, sim_vec3 to) {
    return sim_mover_reaches(seat->scene, &seat->body, seat->self.feet, to, ON_THE_TURN);
}

static void pass_turns(const sim_seat *seat, sim_legs *legs) {
    while (legs->next < sim_legs_count(legs) && !is_by_leap(legs, legs->next)) {
        float distance = sqrtf(sim_xz_distance2(seat->self.feet, sim_legs_turn(legs, legs->next)));
        uint32_t after = legs->next + 1;
        bool cuts = distance < NEAR_A_TURN && after < sim_legs_count(legs) &&
                    !is_by_leap(legs, after) && sim_seat_every(seat, 0.1f) &&
                    walks_to(seat, sim_legs_turn(legs, after));
        if (distance > ON_THE_TURN && !cuts) return;
        legs->next++;
    }
}

static bool is_open(const sim_seat *seat, sim_xz direction) {
    sim_stance from = {seat->self.feet, seat->footing->gradient};
    sim_stance to = sim_mover_walk(seat->scene, &seat->body, from, sim_xz_scale(direction, FEELER));
    return sim_xz_dot(sim_xz_between(from.at, to.at), direction) > 0.8f * FEELER;
}

/* Routes ignore bodies, so it bends round the ones that it knows of. */
static sim_xz round_bodies(const sim_seat *seat, sim_xz direction, float distance) {
    SIM_EACH_CONTACT(each, seat) {
        if (!each->in_sight || !sim_contact_is_in(each, seat->catalog->bodies)) continue;
        sim_xz offset = sim_xz_between(seat->self.feet, sim_contact_reckon(seat, each));
        float ahead = sim_xz_dot(offset, direction);
        float aside = sim_xz_dot(offset, sim_xz_right(direction));
        float touching = seat->species->radius + sim_contact_species(seat, each)->radius;
        if (ahead <= 0 || ahead > distance || fabsf(aside) > touching ||
            sim_contact_gap(seat, each) > ELBOW_ROOM)
            continue;
        sim_xz bent = sim_xz_advance(direction, sim_xz_right(direction), aside > 0 ? -1.5f : 1.5f);
        bent = sim_xz_unit(bent, direction);
        if (is_open(seat, bent)) return bent;
    }
    return direction;
}

/* It slows so as to stop on the very spot, since that is where the next leg was proved from. */
static void head_for(sim_seat *seat, sim_vec3 to, sim_gait gait) {
    float distance = sqrtf(sim_xz_distance2(seat->self.feet, to));
    float stride = sim_max(sim_gait_stride(seat->traits, gait), 1e-6f);
    sim_xz direction = sim_seat_toward(seat, to);
    if (sim_footing_grounded(seat->footing)) direction = round_bodies(seat, direction, distance);
    seat->orders.move = sim_xz_scale(direction, sim_min(distance / stride, 1));
    seat->orders.gait = gait;
}

bool sim_legs_fly(sim_seat *seat) {
    sim_legs *legs = &seat->bot->legs;
    if (!legs->flown) return false;
    sim_vec3 landing = sim_legs_turn(legs, legs->next);
    if (!sim_footing_grounded(seat->footing)) {
        head_for(seat, landing, (sim_gait)seat->controls->gait);
        return true;
    }
    legs->flown = legs->planned = 0; /* it is seldom just where the route had it land */
    return false;
}

static void leap(sim_seat *seat, sim_legs *legs) {
    sim_vec3 landing = sim_legs_turn(legs, legs->next);
    legs->flown = sim_jump_for(seat, landing);
    if (legs->flown) return;
    /* It may get there by walking off the edge. If not, this soon counts as a stall. */
    head_for(seat, landing, SIM_GAIT_WALK);
    legs->flown = !sim_footing_grounded(seat->footing);
}

static bool is_there(const sim_seat *seat, sim_vec3 to, float within) {
    return sim_route_is_there(&seat->body, seat->self.feet, to, within);
}

sim_going sim_legs_go(sim_seat *seat, sim_vec3 to, float within, sim_gait gait) {
    sim_legs *legs = &seat->bot->legs;
    if (is_there(seat, to, within)) {
        legs->planned = 0;
        return SIM_GOING_THERE;
    }
    if (sim_stall_gives_up(seat)) return SIM_GOING_BARRED;
    bool stands = seat->footing->support == SIM_STANDING || seat->body.flies;
    if (stands && needs_plan(seat, to) && !plan(seat, to, within)) return SIM_GOING_BARRED;
    if (!legs->planned) { /* no route starts from where it cannot stand */
        head_for(seat, to, gait);
        return SIM_GOING;
    }
    pass_turns(seat, legs);
    if (legs->next >= sim_legs_count(legs)) {
        legs->planned = 0;
        return legs->falls_short || legs->planned_at == seat->tick ? SIM_GOING_BARRED : SIM_GOING;
    }
    if (is_by_leap(legs, legs->next))
        leap(seat, legs);
    else
        head_for(seat, sim_legs_turn(legs, legs->next), gait);
    return SIM_GOING;
}

bool sim_legs_step(sim_seat *seat, sim_xz direction, sim_gait gait) {
    seat->bot->legs.planned = 0;
    sim_vec3 ahead =
        sim_vec3_advance(seat->self.feet, (sim_vec3){direction.x, 0, direction.z}, FEELER);
    if (!sim_footing_grounded(seat->footing) || !is_open(seat, direction) ||
        sim_stealth_danger(seat, ahead, 0) > sim_stealth_danger(seat, seat->self.feet, 0))
        return false;
    seat->orders.move = direction;
    seat->orders.gait = gait;
    return true;
}
