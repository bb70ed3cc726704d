/* Reciprocal avoidance: velocity obstacles in the open, and right of way in a press. */
#include "ai/going/right_of_way.h"
#include "ai/going/velocities.h"

enum { GROUND_LIMITS = 4, MOST_LIMITS = GROUND_LIMITS + 2 * SIM_MOST_NEAR };
static const float HORIZON = 0.7f;         /* s in which it foresees a collision */
static const float PRESS_HORIZON = 0.2f;   /* s in which it may use up the gap to one who leads */
static const float MARGIN = 0.08f;         /* m that it likes to keep from others */
static const float PUSH = 0.7f;            /* of a claim, at which those in its way retreat */
static const float SIDESTEP = 0.7f;        /* of its stride */
static const sim_xz LANE = {0.5f, 0.866f}; /* a turn of 30 degrees to the left */
static const sim_xz SKIRT = {0.985f, 0.174f}; /* a turn of 80 degrees */
static const float NO_LANES_NEAR = 2;         /* m from its goal */
static const float FELT = 0.003f;             /* m by which the ground must bend a step to count */

/* Limits in order of importance. Those of the ground are found late, and fill in backwards. */
typedef struct choice {
    sim_limit limits[MOST_LIMITS];
    uint32_t first, end;
} choice;

static void add(choice *among, sim_limit limit, float longest) {
    if (limit.room < longest) among->limits[among->end++] = limit;
}

/* Asks the mover itself, so that walls, doors, cliffs, steep ground and the shore all count just as
 * they will when it steps. False if the move is free. */
static bool meets_edge(const sim_company *company, sim_xz move, sim_limit *limit) {
    const sim_entities *entities = company->ai->in.entities;
    if (entities->footing[company->slot].support != SIM_STANDING ||
        sim_xz_dot(move, move) < FELT * FELT)
        return false;
    sim_profile body = sim_body_of(entities, company->slot);
    sim_stance stance = {company->self->at, entities->footing[company->slot].gradient};
    sim_patch_walk(company->ai->in.scene, &body,
                   &company->ai->crowd->patches[company->ai->rows[company->slot]], &stance, move);
    sim_xz got = sim_xz_between(company->self->at, stance.at);
    sim_xz lost = sim_xz_advance(move, got, -1);
    if (sim_xz_dot(lost, lost) < FELT * FELT) return false;
    limit->toward = sim_xz_unit(lost, lost);
    limit->room = sim_max(sim_xz_dot(got, limit->toward), 0);
    return true;
}

/* Each edge that the best move meets becomes a limit, so open ground costs one trial step. */
static sim_xz choose(const sim_company *company, choice *among, sim_xz preferred, float longest) {
    for (;;) {
        sim_xz move = sim_velocity_choose(among->limits + among->first, among->end - among->first,
                                          preferred, longest);
        bool unbent = move.x == company->wanted.x && move.z == company->wanted.z;
        if (among->first == 0 || (unbent && company->self->rank == SIM_NO_RANK) ||
            !meets_edge(company, move, &among->limits[among->first - 1]))
            return move;
        among->first--;
    }
}

/* What the move phase will allow. */
static sim_limit contact(const sim_near *near) {
    return (sim_limit){near->toward, sim_max(near->gap, 0) * (near->peer->shares_gap ? 0.5f : 1)};
}

static sim_limit giving_way(const sim_company *company, const sim_near *near) {
    float parting = sim_xz_dot(near->peer->claim, near->toward);
    float spare = sim_max(near->gap - MARGIN, 0) / sim_max(PRESS_HORIZON * company->tick_rate, 2);
    return (sim_limit){near->toward,
                       spare + (parting < 0 && near->peer->depth == 0 ? PUSH : 1) * parting};
}

static sim_limit swerving(const sim_company *company, const sim_near *near, float horizon) {
    const sim_peer *other = near->peer;
    float radii = near->distance - near->gap;
    return sim_velocity_obstacle(&(sim_encounter){
        .offset = sim_xz_scale(near->toward, near->distance),
        .radii = radii + sim_clamp(near->gap / 2, 0, MARGIN),
        .own = company->self->velocity,
        .theirs = other->velocity,
        .horizon = horizon,
        .share = other->swerves ? 0.5f : 1,
    });
}

static void add_swerves(const sim_company *company, float left, float longest, choice *among) {
    if (!sim_peer_is_going(company->self)) return;
    float horizon = HORIZON * company->tick_rate;
    if (left < horizon * company->speed) horizon = left / company->speed;
    for (const sim_near *near = company->near; near < company->near + company->count; near++)
        if (!near->leads && !sim_rank_decides(company->self, near->peer))
            add(among, swerving(company, near, sim_max(horizon, 1)), longest);
}

static bool outranks(const sim_peer *a, const sim_peer *b) {
    return a->rank != b->rank ? a->rank < b->rank : a->depth < b->depth;
}

/* The highest of those whose claims drive it from where it stands, or NULL. */
static const sim_near *find_pusher(const sim_company *company) {
    const sim_near *pusher = NULL;
    for (const sim_near *near = company->near; near < company->near + company->count; near++)
        if (near->leads && near->gap < SIM_PRESS_GAP && giving_way(company, near).room < -FELT &&
            (!pusher || outranks(near->peer, pusher->peer)))
            pusher = near;
    return pusher;
}

static void add_leaders(const sim_company *company, const sim_near *pusher, float longest,
                        choice *among) {
    if (pusher) add(among, giving_way(company, pusher), longest);
    for (const sim_near *near = company->near; near < company->near + company->count; near++)
        if (near->leads && near != pusher) add(among, giving_way(company, near), longest);
}

/* Out of the line of the one who pushes, and to that one's right if it is dead ahead. */
static sim_xz sidestep(const sim_near *pusher) {
    sim_xz right = sim_xz_right(sim_xz_unit(pusher->peer->claim, pusher->toward));
    return sim_xz_scale(right, sim_xz_dot(pusher->toward, right) > 0.15f ? -1 : 1);
}

static sim_xz preference(const sim_company *company, const sim_near *pusher, float left,
                         float stride) {
    const sim_standing *standing = company->standing;
    sim_xz preferred = company->wanted;
    if (company->tick < standing->skirt_until)
        preferred = sim_xz_turn(preferred, (sim_xz){-standing->skirt_side * SKIRT.x, SKIRT.z});
    else if (company->tick < standing->lane_until && left > NO_LANES_NEAR)
        preferred = sim_xz_turn(preferred, LANE);
    if (pusher && sim_xz_dot(company->self->way, pusher->peer->claim) <= 0)
        preferred = sim_xz_advance(preferred, sidestep(pusher),
                                   SIDESTEP * sim_min(stride, sim_xz_length(pusher->peer->claim)));
    return preferred;
}

sim_xz sim_reciprocal_move(sim_company *company) {
    sim_right_of_way_settle(company);
    const sim_near *pusher = find_pusher(company), *end = company->near + company->count;
    if (!pusher && company->speed == 0) return company->wanted;
    float stride = sim_traits_of(company->ai->in.entities, company->slot)->stride;
    float longest = (pusher ? sim_max(stride, company->speed) : company->speed) * 1.0001f;
    float left = company->self->way_left;
    sim_xz preferred = preference(company, pusher, left, stride);

    choice among;
    among.first = among.end = GROUND_LIMITS;
    sim_xz claim = preferred;
    bool ranks = pusher || company->self->rank != SIM_NO_RANK;
    if (ranks) {
        for (const sim_near *near = company->near; near < end; near++)
            if (near->leads || !near->peer->gives_way) add(&among, contact(near), longest);
        add_leaders(company, pusher, longest, &among);
        add_swerves(company, left, longest, &among);
        claim = choose(company, &among, preferred, longest);
        among.end = GROUND_LIMITS;
    }
    for (const sim_near *near = company->near; near < end; near++)
        add(&among, contact(near), longest);
    add_leaders(company, pusher, longest, &among);
    add_swerves(company, left, longest, &among);
    sim_xz move = choose(company, &among, ranks ? claim : preferred, longest);
    sim_right_of_way_record(company, pusher, claim, move);
    return move;
}
