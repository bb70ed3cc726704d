/* Where a bot puts itself among foes: after them, at a distance from them, or away. */
#include "world/bots/contacts.h"
#include "world/bots/errands.h"
#include "world/bots/hands.h"
#include "world/bots/legs.h"

enum { REFUGES_TRIED = 12 };
static const float NO_WAY = 15;      /* s before it tries again for prey out of reach */
static const float LOOKED = 2;       /* m from where prey was, at which it gives it up */
static const float AT_HAND = 3;      /* m at which it goes for an attacker with its blade */
static const float STAND_OFF = 7;    /* m that it keeps from those that bite */
static const float RETREAT = 6;      /* s */
static const float RALLY = 15;       /* s before it retreats again */
static const float REFUGE = 25;      /* m, the furthest that it considers */
static const float COVER_WORTH = 20; /* m of distance from a foe */

/* Away from those that press it, the nearest counting most. Zero if none does. */
static sim_xz pressure(const sim_seat *seat, float within) {
    sim_xz away = {0, 0};
    SIM_EACH_CONTACT(each, seat) {
        if (!sim_contact_is_threat(seat, each)) continue;
        float gap = sim_max(sim_contact_gap(seat, each), 0);
        if (gap < within)
            away = sim_xz_advance(away, sim_seat_toward(seat, each->at), -1 / (gap + 1));
    }
    return sim_xz_unit(away, (sim_xz){0, 0});
}

static void change_strafe(sim_seat *seat) {
    sim_bot *bot = seat->bot;
    if (seat->tick < bot->strafes_until) return;
    bool dodges = sim_random_unit(&seat->random) < sim_seat_by_skill(seat, 0.2f, 1);
    float side = sim_random_unit(&seat->random) < 0.5f ? -1 : 1;
    bot->strafe = dodges ? side : 0;
    bot->strafes_until = sim_seat_after(seat, sim_random_range(&seat->random, 0.4f, 1.1f));
}

/* It never runs backwards. */
static void back_off(sim_seat *seat, sim_xz away) {
    static const float swerves[] = {0, 0.8f, -0.8f, 1.5f, -1.5f}; /* radians */
    for (size_t i = 0; i < SIM_COUNT(swerves); i++)
        if (sim_legs_step(seat, sim_xz_turn(away, sim_xz_from_yaw(swerves[i])), SIM_GAIT_WALK))
            return;
}

void sim_fight(sim_seat *seat, const sim_bot_contact *target) {
    sim_bot *bot = seat->bot;
    bot->subject = target->id;
    bot->legs.planned = 0;
    if (!sim_hands_gun(seat)) return;
    change_strafe(seat);
    sim_xz away = pressure(seat, STAND_OFF * sim_seat_by_skill(seat, 0.3f, 1));
    if (sim_xz_length(away) > 0) {
        back_off(seat, away);
    } else if (bot->strafe != 0 && sim_contact_shoots(seat, target)) {
        sim_xz aside = sim_xz_right(sim_seat_toward(seat, target->at));
        if (!sim_legs_step(seat, sim_xz_scale(aside, bot->strafe), SIM_GAIT_WALK))
            bot->strafes_until = 0;
    }
}

static sim_bot_contact *nearest_prey(const sim_seat *seat) {
    sim_bot_contact *best = NULL;
    float least = FLT_MAX;
    SIM_EACH_CONTACT(each, seat) {
        if (seat->tick < each->dropped_until || !sim_contact_is_prey(seat, each)) continue;
        if (each->id == seat->bot->subject) return each; /* a way round may first lead away */
        float distance = sim_seat_distance(seat, each->at);
        if (distance >= least) continue;
        least = distance;
        best = each;
    }
    return best;
}

bool sim_hunt(sim_seat *seat, sim_bot_contact *target) {
    float reach = sim_hands_melee_reach(seat);
    if (reach == 0 && !sim_hands_gun(seat)) return false;
    bool is_wanted = target && seat->tick >= target->dropped_until &&
                     (sim_contact_is_prey(seat, target) ||
                      (!sim_hands_gun(seat) && sim_contact_gap(seat, target) < AT_HAND));
    sim_bot_contact *prey = is_wanted ? target : nearest_prey(seat);
    if (!prey) return false;
    seat->bot->subject = prey->id;
    float touching = seat->species->radius + sim_contact_species(seat, prey)->radius;
    float within = prey->in_sight ? touching + sim_max(0.6f * reach, 0.2f) : touching + LOOKED;
    sim_going going = sim_legs_go(seat, prey->footing, within, SIM_GAIT_RUN);
    if (going == SIM_GOING) return true;
    seat->gaze = sim_seat_toward(seat, prey->at);
    prey->missed += sim_xz_dot(seat->gaze, seat->self.facing) > 0.9f;
    if (going == SIM_GOING_BARRED)
        prey->dropped_until = sim_seat_after(seat, NO_WAY);
    else if (prey->missed > 2 * seat->traits->look_ticks +
                                sim_ticks_of(seat->catalog, seat->species->sight.recognition))
        *prey = (sim_bot_contact){0};
    return true;
}

static float safety_of(const sim_seat *seat, sim_vec3 place) {
    float least = FLT_MAX;
    SIM_EACH_CONTACT(each, seat) {
        if (!sim_contact_is_threat(seat, each)) continue;
        sim_vec3 eye = sim_vec3_raise(each->at, sim_contact_species(seat, each)->sight.eye_height);
        bool covered = !sim_seat_is_clear(seat, SIM_AGENCY_SIGHT, eye,
                                          sim_vec3_raise(place, 0.8f * seat->species->height));
        /* One that lies beyond a foe is no refuge. */
        float past =
            sim_max(sim_xz_dot(sim_seat_toward(seat, place), sim_seat_toward(seat, each->at)), 0);
        least = sim_min(least, sim_vec3_distance(each->at, place) + (covered ? COVER_WORTH : 0) -
                                   2 * REFUGE * past);
    }
    return least;
}

static bool find_refuge(sim_seat *seat, sim_vec3 *refuge) {
    float here = safety_of(seat, seat->self.feet), most = here;
    for (int i = 0; i < REFUGES_TRIED; i++) {
        sim_xz way = sim_seat_any_way(seat);
        float distance = REFUGE * sim_random_range(&seat->random, 0.2f, 1);
        sim_vec3 place;
        if (!sim_legs_place_at(seat, sim_xz_advance(sim_xz_of(seat->self.feet), way, distance),
                               &place))
            continue;
        float safety = safety_of(seat, place);
        if (safety <= most) continue;
        most = safety;
        *refuge = place;
    }
    return most > here;
}

bool sim_retreat(sim_seat *seat) {
    sim_bot *bot = seat->bot;
    if (seat->tick >= bot->retreats_until) {
        if (seat->tick < bot->rallied_until ||
            sim_seat_health(seat) > sim_seat_by_skill(seat, 0.15f, 0.4f) ||
            !sim_seat_every(seat, 0.2f) || sim_xz_length(pressure(seat, REFUGE)) == 0 ||
            !find_refuge(seat, &bot->spot))
            return false;
        bot->has_spot = 0;
        bot->retreats_until = sim_seat_after(seat, RETREAT);
        bot->rallied_until = sim_seat_after(seat, RETREAT + RALLY);
    }
    if (sim_legs_go(seat, bot->spot, 1, SIM_GAIT_RUN) != SIM_GOING) bot->retreats_until = 0;
    return true;
}
