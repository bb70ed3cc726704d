/* A leaper heads for its landing at full pace, and falls straight once it is over it. The flight
 * itself is one of the gaits. */
#include "physics/leap.h"

static const float ON_THE_LANDING = 0.01f; /* m */
static const float GRACE = 1;              /* s that a flight may be held up by other bodies */
static const float HELD_BACK = 0.02f;      /* m by which an ordinary jump trails a leap */

typedef struct leaper {
    sim_vec3 at;
    sim_footing footing;
} leaper;

static float launch_speed(const sim_profile *body) {
    return sqrtf(2 * SIM_GRAVITY * body->jump);
}

/* s from the take-off until a free flight is `depth` metres below it. */
static float air_time(const sim_profile *body, float depth) {
    return launch_speed(body) / SIM_GRAVITY +
           sqrtf(2 * sim_max(body->jump + depth, 0) / SIM_GRAVITY);
}

static void commit(const sim_profile *body, float seconds, float pace, sim_vec3 from, sim_vec3 to,
                   sim_footing *footing) {
    float crossing = sqrtf(sim_xz_distance2(from, to)) / pace * seconds;
    *footing = (sim_footing){
        .support = SIM_LEAPING,
        .climb = launch_speed(body),
        .refuge = from,
        .heading = footing->heading,
        .flight = {to, pace, air_time(body, from.y - to.y) + crossing + 2 * seconds + GRACE}};
}

void sim_leap_begin(const sim_profile *body, float seconds, sim_vec3 from, sim_vec3 to,
                    sim_footing *footing) {
    commit(body, seconds, body->speed * seconds, from, to, footing);
}

sim_xz sim_leap_move(sim_vec3 at, const sim_footing *footing) {
    sim_xz rest = sim_xz_between(at, footing->flight.landing);
    float length = sim_xz_length(rest), pace = footing->flight.pace;
    return length > pace ? sim_xz_scale(rest, pace / length) : rest;
}

static void advance(const sim_scene *scene, const sim_profile *body, float seconds, sim_xz by,
                    bool jump, leaper *one) {
    sim_intent intent = {.by = by,
                         .jump = jump,
                         .stride = body->speed * seconds,
                         .seconds = seconds,
                         .up = FLT_MAX,
                         .down = FLT_MAX};
    sim_gait_advance(scene, body, &intent, &one->at, &one->footing);
}

static bool flies_true(const sim_scene *scene, const sim_profile *body, float seconds, leaper one) {
    sim_vec3 to = one.footing.flight.landing;
    float too_low = to.y - body->step - 2 * sim_profile_girth(body) * body->gradient;
    while (one.footing.support == SIM_LEAPING) {
        advance(scene, body, seconds, sim_leap_move(one.at, &one.footing), false, &one);
        if (one.footing.climb <= 0 && one.at.y < too_low) return false;
    }
    return one.footing.support == SIM_STANDING &&
           sim_vec3_distance2(one.at, to) <= ON_THE_LANDING * ON_THE_LANDING;
}

bool sim_leap_lands(const sim_scene *scene, const sim_profile *body, float seconds, sim_vec3 from,
                    sim_vec3 to) {
    sim_stance start, end;
    if (!(body->speed > 0) || body->flies || !sim_mover_stand(scene, body, from, &start) ||
        !sim_mover_stand(scene, body, to, &end))
        return false;
    float depth = start.at.y - end.at.y, apart = sqrtf(sim_xz_distance2(from, to));
    if (depth > sim_gait_allowed_depth(body, body->speed, apart) ||
        (body->jump == 0 && depth <= body->step))
        return false;
    leaper one = {.at = start.at};
    sim_leap_begin(body, seconds, start.at, end.at, &one.footing);
    return flies_true(scene, body, seconds, one);
}

bool sim_leap_ahead(const sim_scene *scene, const sim_profile *body, float seconds, sim_vec3 from,
                    sim_xz by, sim_footing *footing) {
    float pace = sim_xz_length(by);
    if (!(pace > SIM_MOVER_SKIN) || body->jump == 0 || body->flies) return false;
    /* Aimed beyond its range, a leap comes down where the jump would if nothing held it back. */
    float depth = sim_gait_allowed_depth(body, body->speed, 0);
    float range = (air_time(body, depth) / seconds + 2) * pace + 6 * sim_profile_girth(body);
    sim_xz far = sim_xz_advance(sim_xz_of(from), by, range / pace);
    leaper bold = {from, *footing}, wary = bold, committed = bold;
    commit(body, seconds, pace, from, (sim_vec3){far.x, from.y - depth, far.z}, &bold.footing);
    bool held_back = false;
    for (bool first = true; bold.footing.support == SIM_LEAPING; first = false) {
        advance(scene, body, seconds, by, false, &bold);
        advance(scene, body, seconds, by, first, &wary);
        held_back |= sim_xz_distance2(bold.at, wary.at) > HELD_BACK * HELD_BACK;
    }
    if (!held_back || bold.footing.support != SIM_STANDING) return false;
    commit(body, seconds, pace, from, bold.at, &committed.footing);
    if (!flies_true(scene, body, seconds, committed)) return false;
    *footing = committed.footing;
    return true;
}
