/* Which pick-up is worth the walk. */
#include "world/bots/contacts.h"
#include "world/bots/errands.h"
#include "world/bots/legs.h"

static const float WORTH = 120;    /* m that it walks for what it needs most */
static const float DIRE = 0.6f;    /* a need for which it leaves a fight */
static const float NO_WAY = 20;    /* s before it tries again for one out of reach */
static const float TOO_FAR = 3;    /* s before it weighs one again */
static const float WELL_ARMED = 4; /* magazines */

static float need_for_rounds(const sim_seat *seat) {
    float most = 0;
    for (uint32_t place = 0; place < seat->arm_count; place++) {
        const sim_arm *arm = &seat->arms[place];
        if (arm->carried == SIM_ENDLESS_AMMO) continue;
        float plenty = WELL_ARMED * (float)sim_max_u32(sim_seat_weapon(seat, place)->magazine, 6);
        float lack = sim_max(1 - (float)(arm->loaded + arm->carried) / plenty, 0.3f);
        most = sim_max(most, lack * lack);
    }
    return most;
}

static float need_for_weapon(const sim_seat *seat, uint32_t weapon) {
    for (uint32_t place = 0; place < seat->arm_count; place++)
        if (seat->arms[place].weapon == weapon)
            return seat->arms[place].carried == SIM_ENDLESS_AMMO ? 0 : need_for_rounds(seat);
    return seat->arm_count == SIM_MAX_ARMS ? 0 : sim_max(need_for_rounds(seat), 0.5f);
}

/* From 0 to 1. */
static float need_for(const sim_seat *seat, const sim_gift *gift) {
    float need = gift->health > 0 ? sim_min(1.2f * (1 - sim_seat_health(seat)), 1) : 0;
    if (gift->ammo > 0) need = sim_max(need, need_for_rounds(seat));
    if (gift->weapon != SIM_NONE) need = sim_max(need, need_for_weapon(seat, gift->weapon));
    return need;
}

static sim_bot_contact *best_pickup(const sim_seat *seat, bool in_fight) {
    sim_bot_contact *best = NULL;
    float most = 0;
    SIM_EACH_CONTACT(each, seat) {
        if (!sim_contact_is_in(each, seat->catalog->pickups) || seat->tick < each->dropped_until)
            continue;
        float need = need_for(seat, &sim_contact_species(seat, each)->gives);
        if (need == 0 || (in_fight && need < DIRE)) continue;
        if (each->id == seat->bot->subject) return each; /* a way round may first lead away */
        float gain = WORTH * need - sim_seat_distance(seat, each->at);
        if (gain <= most) continue;
        most = gain;
        best = each;
    }
    return best;
}

static bool is_worth_the_way(const sim_seat *seat, const sim_bot_contact *pickup) {
    const sim_way *way;
    if (seat->traits->nav_profile == SIM_NONE) return true;
    if (sim_legs_ask(seat, seat->self.feet, pickup->footing, seat->species->radius / 2, &way) !=
        SIM_FOUND)
        return false;
    float length = 0;
    for (size_t i = 1; i < way->count; i++)
        length += sim_vec3_distance(way->points[i - 1].at, way->points[i].at);
    return length < WORTH * need_for(seat, &sim_contact_species(seat, pickup)->gives);
}

bool sim_gather(sim_seat *seat, bool in_fight) {
    sim_bot_contact *pickup = best_pickup(seat, in_fight);
    if (!pickup) return false;
    if (pickup->id != seat->bot->subject) {
        if (!sim_footing_grounded(seat->footing)) return false;
        if (!is_worth_the_way(seat, pickup)) {
            pickup->dropped_until = sim_seat_after(seat, TOO_FAR);
            return false;
        }
    }
    seat->bot->subject = pickup->id;
    sim_going going = sim_legs_go(seat, pickup->footing, seat->species->radius / 2, SIM_GAIT_RUN);
    if (going == SIM_GOING_THERE) sim_contacts_see_gone(seat, pickup);
    if (going == SIM_GOING_BARRED) pickup->dropped_until = sim_seat_after(seat, NO_WAY);
    return true;
}
