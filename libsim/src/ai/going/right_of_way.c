#include "ai/going/right_of_way.h"

enum { DEEPEST_LOAN = 200 };
static const float HELD_UP = 0.5f;       /* of the wanted speed */
static const float STALLED = 0.1f;       /* likewise */
static const float SAME_WAY = 0.7f;      /* a cosine */
static const float CLOSE = 0.6f;         /* m between two bodies */
static const float TICKET_SECONDS = 12;  /* that it outlasts the press */
static const float JOINING_SECONDS = 20; /* after which a ticket takes nobody from behind */
static const float LANE_SECONDS = 1.5f;
static const float SKIRT_AFTER = 0.6f; /* s stalled */
static const float LONGEST_SKIRT = 4;  /* s */
static const float GIVE_UP_AFTER = 8;  /* s stalled */

/* Above 0 if their goals lie the same way. Two streams may cross or turn, but do not mix. */
static float goals_agree(const sim_company *company, const sim_near *other) {
    return sim_xz_dot(company->self->errand, other->peer->errand);
}

/* Exactly one of a pair leads, unless neither has a rank. Of two in one file it is the one in
 * front, whatever their tickets, as long as both or neither are being driven back. */
static bool leads(const sim_peer *own, const sim_near *near) {
    const sim_peer *other = near->peer;
    if (own->rank == SIM_NO_RANK && other->rank == SIM_NO_RANK) return false;
    if (!other->gives_way) return other->rank != SIM_NO_RANK;
    bool equals =
        own->depth == 0 ? other->depth == 0 : other->depth > 0 && own->rank == other->rank;
    bool in_file = equals && sim_xz_dot(own->way, other->way) > 0;
    if (!in_file && own->rank != other->rank) return other->rank < own->rank;
    if (!in_file && own->depth != other->depth) return other->depth < own->depth;
    float ahead = in_file ? sim_xz_dot(near->toward, sim_xz_advance(own->way, other->way, 1)) : 0;
    return ahead != 0 ? ahead > 0 : other->id < own->id;
}

static bool holds_ticket(const sim_company *company) {
    return company->tick < company->standing->ticket_until;
}

/* An old ticket is closed to those behind, or an endless stream would hold the way for ever. */
static void join(const sim_company *company, const sim_near *near) {
    sim_standing *standing = company->standing;
    const sim_peer *other = near->peer;
    sim_ticket theirs = other->ticket;
    if (theirs.id == 0 || company->tick < standing->alone_until ||
        (holds_ticket(company) && sim_ticket_rank(standing->ticket) <= sim_ticket_rank(theirs)))
        return;
    bool is_open = (float)(company->tick - theirs.tick) <= JOINING_SECONDS * company->tick_rate;
    bool is_ahead = sim_xz_dot(near->toward, other->way) < 0;
    if (!(is_open || is_ahead) || goals_agree(company, near) <= 0) return;
    standing->ticket = theirs;
    standing->ticket_until = sim_company_after(company, TICKET_SECONDS);
}

void sim_right_of_way_settle(sim_company *company) {
    const sim_peer *self = company->self;
    sim_standing *standing = company->standing;
    for (sim_near *near = company->near; near < company->near + company->count; near++) {
        near->leads = leads(self, near);
        if (self->rank == SIM_NO_RANK && near->peer->rank == SIM_NO_RANK) continue;
        float alike = sim_xz_dot(self->way, near->peer->way);
        if (alike > SAME_WAY) join(company, near);
        bool oncoming = alike < -SAME_WAY && sim_xz_dot(near->toward, self->way) > 0 &&
                        goals_agree(company, near) < 0;
        if (oncoming) standing->lane_until = sim_company_after(company, LANE_SECONDS);
        if (alike > SAME_WAY && sim_xz_dot(near->toward, self->way) > 0)
            standing->lane_until = sim_max_u32(standing->lane_until, near->peer->lane_until);
        if ((oncoming || near->gap < CLOSE) && holds_ticket(company) && company->speed > 0)
            standing->ticket_until = sim_company_after(company, TICKET_SECONDS);
    }
}

/* The nearest body that it presses on and does not wait for, or NULL. */
static const sim_near *obstacle(const sim_company *company) {
    for (const sim_near *near = company->near; near < company->near + company->count; near++) {
        if (near->gap > CLOSE || sim_xz_dot(near->toward, company->self->way) <= 0) continue;
        return near->leads ? NULL : near;
    }
    return NULL;
}

/* It tries the other side of a body that will not move. To one that cannot, as in a dead end, it
 * gives up its rank, so that the other may push its way out. */
static void break_stall(const sim_company *company, const sim_near *blocker) {
    sim_standing *standing = company->standing;
    bool yields = blocker->peer->gives_way;
    if ((float)++standing->stalled < (yields ? GIVE_UP_AFTER : SKIRT_AFTER) * company->tick_rate)
        return;
    standing->stalled = 0;
    if (yields && sim_peer_is_going(blocker->peer)) {
        standing->ticket = (sim_ticket){company->tick, company->self->id};
        standing->alone_until = sim_company_after(company, JOINING_SECONDS);
        return;
    }
    bool on_right = sim_xz_dot(blocker->toward, sim_xz_right(company->self->way)) > 0;
    float seconds = 1.5f * blocker->distance / (company->speed * company->tick_rate);
    standing->skirt_side = on_right ? 1 : -1;
    standing->skirt_until = sim_company_after(company, sim_min(seconds, LONGEST_SKIRT));
}

void sim_right_of_way_record(const sim_company *company, const sim_near *pusher, sim_xz claim,
                             sim_xz move) {
    sim_standing *standing = company->standing;
    if (standing->claim_for != company->tick) standing->stalled = 0;
    standing->claim = claim;
    standing->claim_for = company->tick + 1;
    standing->lent_depth = 0;
    if (pusher && pusher->peer->depth < DEEPEST_LOAN) {
        uint64_t rank = pusher->peer->rank;
        standing->lent = (sim_ticket){(uint32_t)(rank >> 32), (sim_id)rank};
        standing->lent_depth = rank == SIM_NO_RANK ? 0 : pusher->peer->depth + 1u;
    }
    if (!sim_peer_is_going(company->self)) return;
    float headway = sim_xz_dot(move, company->self->way);
    if (headway < HELD_UP * company->speed) {
        if (!holds_ticket(company))
            standing->ticket = (sim_ticket){company->tick, company->self->id};
        standing->ticket_until = sim_company_after(company, TICKET_SECONDS);
    }
    const sim_near *blocker =
        headway < STALLED * company->speed && !pusher ? obstacle(company) : NULL;
    if (blocker)
        break_stall(company, blocker);
    else
        standing->stalled -= standing->stalled > 0;
}
