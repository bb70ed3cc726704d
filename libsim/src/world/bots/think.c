/* What a bot does first. Its legs and its hands choose apart, so it shoots on the move. */
#include "world/bots/contacts.h"
#include "world/bots/errands.h"
#include "world/bots/explore.h"
#include "world/bots/hands.h"
#include "world/bots/legs.h"
#include "world/bots/stealth.h"

static const float ARRIVED = 0.8f; /* m from an objective */
static const float BARRED = 4;     /* s that it spends on other things before it tries again */
static const float HAUNT = 3;      /* m */
static const float STUCK = 30;     /* s within that, with nothing to show for them */

static bool next_objective(const sim_seat *seat, sim_vec3 *place) {
    const sim_places_in_order *via = &seat->level->vias[seat->bot->group];
    uint32_t reached = seat->bot->objective;
    *place = reached < via->count ? sim_waymarkers_resolve(seat->markers, via->places[reached])
                                  : seat->places->goal;
    return reached < via->count + seat->places->has_goal;
}

static bool advance(sim_seat *seat) {
    sim_vec3 place;
    if (seat->tick < seat->bot->barred_until || !next_objective(seat, &place)) return false;
    sim_going going = sim_legs_go(seat, place, ARRIVED, SIM_GAIT_WALK);
    seat->bot->objective += going == SIM_GOING_THERE;
    if (going == SIM_GOING_BARRED) seat->bot->barred_until = sim_seat_after(seat, BARRED);
    return true;
}

static bool has_reason_to_roam(const sim_seat *seat) {
    sim_vec3 place;
    return seat->plan->quarry || seat->plan->has_rivals || !seat->places->has_goal ||
           next_objective(seat, &place);
}

static sim_bot_mode move(sim_seat *seat, sim_bot_contact *target) {
    if (sim_legs_fly(seat)) return (sim_bot_mode)seat->bot->mode;
    bool pressed = target && sim_contact_is_threat(seat, target);
    if (sim_gather(seat, pressed)) return SIM_BOT_GATHER;
    if (sim_retreat(seat)) return SIM_BOT_RETREAT;
    if (target && sim_hands_can_strike(seat, target)) {
        sim_fight(seat, target);
        return SIM_BOT_FIGHT;
    }
    if (sim_hunt(seat, target)) return SIM_BOT_HUNT;
    seat->bot->subject = 0;
    if (advance(seat)) return SIM_BOT_ADVANCE;
    if (!has_reason_to_roam(seat)) {
        seat->gaze = sim_xz_turn(seat->self.facing, sim_xz_from_yaw(seat->seconds));
        return SIM_BOT_WAIT;
    }
    sim_explore(seat);
    return SIM_BOT_EXPLORE;
}

/* Judges by the outcome alone, so it catches dithering as well as walls. */
static void watch_headway(sim_seat *seat) {
    sim_bot *bot = seat->bot;
    const sim_orders *orders = &seat->orders;
    bool is_busy = orders->fire || orders->slash || orders->kick || bot->mode == SIM_BOT_WAIT ||
                   seat->traits->stride == 0 || sim_seat_distance(seat, bot->haunt) > HAUNT;
    seat->is_stuck = !is_busy && (float)++bot->lingered * seat->seconds >= STUCK;
    if (!is_busy && !seat->is_stuck) return;
    bot->haunt = seat->self.feet;
    bot->lingered = 0;
    if (!seat->is_stuck) return;
    sim_bot_contact *subject = sim_contacts_find(seat, bot->subject);
    if (subject) subject->dropped_until = sim_seat_after(seat, STUCK);
    bot->barred_until = sim_seat_after(seat, BARRED);
    bot->has_spot = 0;
}

void sim_bot_think(sim_seat *seat) {
    sim_bot *bot = seat->bot;
    sim_contacts_update(seat);
    sim_explore_look(seat);
    sim_bot_contact *target = sim_hands_choose_target(seat);
    sim_bot_mode mode = move(seat, target);
    if (target && target->id == 0) target = NULL; /* it has just given that one up */
    if (mode != SIM_BOT_FIGHT && sim_stealth_temper(seat)) mode = SIM_BOT_SNEAK;
    if (sim_stall_shakes(seat)) mode = SIM_BOT_UNSTICK;
    bot->mode = mode;
    sim_hands_work(seat, target);
    watch_headway(seat);
}
