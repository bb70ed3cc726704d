#include "world/bots/hands.h"

#include "world/bots/contacts.h"
#include "world/bots/legs.h"

static const float LOST = 1;       /* s out of sight after which it no longer holds its aim */
static const float STICKY = 0.6f;  /* by which its target seems nearer than the others */
static const float PRESSING = 12;  /* m within which one that cannot shoot comes before prey */
static const float FRUITLESS = 20; /* s of shooting at one, over which it closes right in */
static const float CROWDING = 2;   /* m between sides */
static const float QUIET = 1.5f;   /* s with no target before it tops up */

static bool has_rounds(const sim_arm *arm) {
    return arm->loaded > 0 || arm->carried > 0;
}

/* SIM_NONE if it has none that it can use. */
static uint32_t best_place(const sim_seat *seat, bool melee) {
    uint32_t best = SIM_NONE;
    float most = 0;
    for (uint32_t place = 0; place < seat->arm_count; place++) {
        const sim_weapon *weapon = sim_seat_weapon(seat, place);
        float rate = weapon->damage / sim_max(weapon->cooldown, seat->seconds);
        if ((weapon->kind == SIM_WEAPON_MELEE) != melee || !has_rounds(&seat->arms[place]) ||
            rate <= most)
            continue;
        most = rate;
        best = place;
    }
    return best;
}

static const sim_weapon *best_weapon(const sim_seat *seat, bool melee) {
    uint32_t place = best_place(seat, melee);
    return place == SIM_NONE ? NULL : sim_seat_weapon(seat, place);
}

const sim_weapon *sim_hands_gun(const sim_seat *seat) {
    return best_weapon(seat, false);
}

float sim_hands_melee_reach(const sim_seat *seat) {
    const sim_weapon *blade = best_weapon(seat, true);
    if (blade) return blade->range;
    return seat->species->kick.damage > 0 ? seat->species->kick.reach : 0;
}

/* The lowest comes first; FLT_MAX is no target. */
static float remoteness(const sim_seat *seat, const sim_bot_contact *contact) {
    if (!sim_contact_is_foe(seat, contact) || sim_seat_since(seat, contact->sensed_at) > LOST)
        return FLT_MAX;
    float gap = sim_max(sim_contact_gap(seat, contact), 0) + 1;
    bool presses = sim_contact_is_threat(seat, contact) &&
                   (gap < PRESSING || sim_contact_shoots(seat, contact));
    if (!presses && seat->tick < contact->dropped_until) return FLT_MAX;
    if (!presses && !sim_contact_is_prey(seat, contact) && gap > 2 * PRESSING) return FLT_MAX;
    if (!contact->in_sight && !presses) return FLT_MAX;
    if (!presses) gap += PRESSING;
    if (!contact->in_sight) gap *= 2;
    return contact->id == seat->bot->target ? STICKY * gap : gap;
}

sim_bot_contact *sim_hands_choose_target(sim_seat *seat) {
    sim_bot *bot = seat->bot;
    sim_bot_contact *best = NULL;
    float least = FLT_MAX;
    SIM_EACH_CONTACT(each, seat) {
        float score = each->id ? remoteness(seat, each) : FLT_MAX;
        if (score >= least) continue;
        least = score;
        best = each;
    }
    sim_id id = best ? best->id : 0;
    if (id != bot->target) {
        float delay = sim_seat_by_skill(seat, 0.7f, 0.15f);
        bot->reacts_at = sim_seat_after(seat, delay * sim_random_range(&seat->random, 0.7f, 1.3f));
        bot->engaged_at = seat->tick;
        bot->target = id;
    }
    return best;
}

static bool is_within(const sim_seat *seat, const sim_bot_contact *contact, float reach) {
    float rise = contact->at.y - seat->self.feet.y;
    return reach > 0 && rise < seat->species->height &&
           -rise < sim_contact_species(seat, contact)->height &&
           sqrtf(sim_xz_distance2(seat->self.feet, sim_contact_reckon(seat, contact))) <
               seat->species->radius + sim_contact_species(seat, contact)->radius + 0.9f * reach;
}

static bool has_shot(const sim_seat *seat, const sim_bot_contact *target, const sim_weapon *gun,
                     sim_vec3 *mark) {
    float reach = sim_aim_reach(seat, target, gun);
    if (sim_contact_shoots(seat, target)) reach = sim_min(2 * reach, gun->range);
    return target->in_sight && sim_contact_gap(seat, target) < reach &&
           sim_aim_find_mark(seat, target, gun, mark);
}

bool sim_hands_can_strike(const sim_seat *seat, const sim_bot_contact *target) {
    const sim_weapon *gun = sim_hands_gun(seat);
    if (!gun) return is_within(seat, target, 0.8f * sim_hands_melee_reach(seat));
    sim_vec3 mark;
    float patience = sim_max(1 - sim_seat_since(seat, seat->bot->engaged_at) / FRUITLESS, 0.2f);
    /* It comes further in than it must, so as not to dither on the edge of its reach. */
    float margin = seat->bot->mode == SIM_BOT_FIGHT ? 1 : 0.8f;
    return sim_contact_gap(seat, target) < margin * patience * sim_aim_reach(seat, target, gun) &&
           has_shot(seat, target, gun, &mark);
}

static bool has_ally_in_line(const sim_seat *seat, sim_vec3 mark) {
    sim_xz line = sim_seat_toward(seat, mark);
    SIM_EACH_CONTACT(each, seat) {
        if (!each->in_sight || !sim_contact_is_ally(seat, each)) continue;
        sim_xz offset = sim_xz_between(seat->self.feet, sim_contact_reckon(seat, each));
        float ahead = sim_xz_dot(offset, line);
        if (ahead > 0 && fabsf(sim_xz_dot(offset, sim_xz_right(line))) <
                             2 * sim_contact_species(seat, each)->radius + 0.05f * ahead)
            return true;
    }
    return false;
}

static uint32_t crowd_of(const sim_seat *seat) {
    uint32_t count = 0;
    SIM_EACH_CONTACT(each, seat)
    count += sim_contact_is_threat(seat, each) && sim_contact_gap(seat, each) < CROWDING;
    return count;
}

static bool is_loaded(const sim_seat *seat) {
    return !seat->reloading &&
           (seat->arms[seat->held].loaded > 0 || sim_seat_weapon(seat, seat->held)->magazine == 0);
}

/* The boot is for a crowd, for the time that a reload takes, or for want of a blade. */
static void strike(sim_seat *seat, const sim_bot_contact *target, bool shoots) {
    sim_xz toward = sim_seat_toward(seat, sim_contact_reckon(seat, target));
    if (sim_xz_dot(toward, seat->orders.facing) < 0.9f) return;
    const sim_weapon *blade = best_weapon(seat, true);
    bool budges = seat->catalog->traits[target->species].stride > 0;
    bool buys_time = !shoots && (!blade || sim_hands_gun(seat));
    if (seat->tick >= seat->controls->kicks_at &&
        is_within(seat, target, seat->species->kick.reach) &&
        (budges ? crowd_of(seat) > 1 || buys_time : !blade && !shoots))
        seat->orders.kick |=
            sim_random_unit(&seat->random) < sim_seat_by_skill(seat, 0.5f, 8) * seat->seconds;
    seat->orders.slash = blade && !shoots && seat->tick >= seat->life->armed_at &&
                         is_within(seat, target, blade->range);
}

static bool is_blocked_by_a_body(const sim_seat *seat) {
    SIM_EACH_CONTACT(each, seat)
    if (each->in_sight && sim_contact_is_in(each, seat->catalog->bodies & ~seat->plan->avoid) &&
        !sim_contact_is_ally(seat, each) && is_within(seat, each, seat->species->kick.reach / 2))
        return true;
    return false;
}

static void tend_weapons(sim_seat *seat, const sim_bot_contact *target) {
    uint32_t place = best_place(seat, false);
    if (place == SIM_NONE) place = best_place(seat, true);
    if (place == SIM_NONE) return;
    const sim_weapon *weapon = sim_seat_weapon(seat, place);
    const sim_arm *arm = &seat->arms[place];
    bool idle = !target && sim_seat_since(seat, seat->bot->engaged_at) > QUIET;
    if (place != seat->held)
        seat->orders.wield = weapon->name;
    else if (!seat->reloading && arm->carried > 0 && arm->loaded < weapon->magazine)
        seat->orders.reload = arm->loaded == 0 || idle;
}

static void look_about(sim_seat *seat) {
    if (sim_xz_length(seat->gaze) > 0)
        sim_aim_glance(seat, seat->gaze);
    else
        sim_aim_glance(seat, sim_xz_unit(seat->orders.move, seat->self.facing));
}

void sim_hands_work(sim_seat *seat, const sim_bot_contact *target) {
    tend_weapons(seat, target);
    seat->orders.kick = sim_stall_looms(seat) && seat->tick >= seat->controls->kicks_at &&
                        is_blocked_by_a_body(seat);
    if (!target) {
        look_about(seat);
        return;
    }
    bool ready = seat->tick >= seat->bot->reacts_at, shoots = false;
    const sim_weapon *gun = sim_hands_gun(seat);
    sim_vec3 mark;
    if (gun && has_shot(seat, target, gun, &mark)) {
        bool on_target = sim_aim_at(seat, target, gun, mark);
        shoots = !seat->orders.wield && is_loaded(seat) && !has_ally_in_line(seat, mark);
        seat->orders.fire = shoots && on_target && ready && seat->tick >= seat->life->armed_at;
    } else {
        sim_aim_glance(seat, sim_seat_toward(seat, sim_contact_reckon(seat, target)));
    }
    if (ready) strike(seat, target, shoots);
}
