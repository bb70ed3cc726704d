#include "ai/going/avoidance.h"

#include "ai/going/detours.h"
#include "ai/going/leaping.h"
#include "ai/going/making_way.h"
#include "ai/going/right_of_way.h"
#include "base/prefetch.h"
#include "entity/steering.h"

#include <string.h>

enum { GRAIN = 256, AHEAD = 4 /* bodies for which it prefetches */ };
static const float TOUCHING = 0.05f;   /* m between two bodies */
static const float COMPANY = 1;        /* likewise */
static const float NEAR_MISS = 0.4f;   /* likewise */
static const float SHUFFLE = 0.2f;     /* m/s at which a body may move without facing that way */
static const float BOX_BACKING = 0.3f; /* of its stride */

typedef struct avoiding {
    const sim_ai *ai;
    sim_neighbours neighbours;
    sim_slots full;
} avoiding;

void sim_avoidance_init(sim_ai *ai) {
    sim_state *state = ai->in.entities->state;
    sim_crowd *crowd = ai->crowd = SIM_ALLOC(state->pool, sim_crowd, 1);
    if (!crowd) return;
    crowd->standings =
        SIM_ANNEX(state, sim_standing, 1, "standing",
                  "ticket:u2 ticket_until:u lent:u2 lent_depth:u claim:f2 "
                  "claim_for:u stalled:u alone_until:u lane_until:u skirt_until:u skirt_side:f");
    crowd->posts = SIM_ANNEX(state, sim_post, 1, "post", "at:f2 facing:f2 left_at:u holds_for:u");
    crowd->patches = SIM_ALLOC(state->pool, sim_patch, state->capacity + 1);
    /* In a vast world few of these are used, and as one block they are too large for huge pages. */
    crowd->peers =
        sim_pool_alloc(state->pool, state->capacity, sizeof(sim_peer) + sizeof(sim_course));
    if (!crowd->peers) return;
    crowd->courses = (sim_course *)(crowd->peers + state->capacity);
    const sim_catalog *catalog = ai->in.entities->catalog;
    for (uint32_t i = 0; i < catalog->species_count && !crowd->wishes; i++)
        if (catalog->species[i].steering)
            crowd->wishes = SIM_ALLOC(state->pool, sim_xz, state->capacity);
}

void sim_avoidance_expect_few(const sim_ai *ai) {
    sim_pool_expect_sparse(ai->crowd->standings);
    sim_pool_expect_sparse(ai->crowd->posts);
    sim_pool_expect_sparse(ai->crowd->patches);
}

void sim_avoidance_forget_ground(const sim_ai *ai) {
    size_t rows = (size_t)ai->in.entities->state->annex.worn_rows + 1;
    sim_state_blank(ai->crowd->patches, rows * sizeof(sim_patch));
}

void sim_avoidance_note_wish(const sim_ai *ai, uint32_t slot, sim_xz wish) {
    ai->crowd->wishes[slot] = wish;
}

/* Where it means to go. With limits on turning and acceleration, its steered move may be nothing,
 * or the way that it was last pushed. Only right of way needs to tell the two apart. */
static sim_xz wish_of(const sim_ai *ai, uint32_t slot) {
    if (!ai->crowd->wishes) return ai->wanted[slot];
    const sim_species *species = sim_species_of(ai->in.entities, slot);
    if (!species->steering || species->avoidance != SIM_AVOID_RECIPROCAL) return ai->wanted[slot];
    sim_xz wish = ai->crowd->wishes[slot];
    return wish.x != 0 || wish.z != 0 ? wish : ai->wanted[slot];
}

static bool knows_of(const sim_ai *ai, uint32_t slot, uint32_t other) {
    const sim_entities *entities = ai->in.entities;
    sim_recall recall = sim_ai_recall(ai, slot);
    const sim_memory *memory = sim_recall_find(&recall, entities->id[other]);
    return (memory && memory->in_sight) ||
           sim_bodies_overlap(entities->position[slot], &sim_traits_of(entities, slot)->profile,
                              entities->position[other],
                              &sim_traits_of(entities, other)->profile) > -TOUCHING;
}

bool sim_heeds(const sim_ai *ai, uint32_t slot, uint32_t other) {
    return !ai->crowd->courses[other].is_player || knows_of(ai, slot, other);
}

bool sim_has_company(const sim_ai *ai, sim_neighbours neighbours, uint32_t slot) {
    for (uint32_t i = neighbours.start[slot]; i < neighbours.start[slot + 1]; i++) {
        uint32_t other = neighbours.others[i];
        const sim_course *own = &ai->crowd->courses[slot], *theirs = &ai->crowd->courses[other];
        sim_xz offset = sim_xz_advance(theirs->at, own->at, -1);
        float close = own->girth + theirs->girth + COMPANY;
        if (sim_xz_dot(offset, offset) < close * close && sim_heeds(ai, slot, other)) return true;
    }
    return false;
}

bool sim_is_in_press(const sim_ai *ai, uint32_t slot) {
    return ai->in.entities->clock->tick < ai->crowd->standings[ai->rows[slot]].ticket_until;
}

/* Member by member, since a copy of the whole would stall on the small stores that made it. */
static inline void note_course(const sim_entities *entities, uint32_t slot, sim_course *course) {
    course->at = sim_xz_of(entities->position[slot]);
    course->velocity = sim_last_stride(entities, slot);
    course->faced = entities->facing[slot];
    course->girth = sim_profile_girth(&sim_traits_of(entities, slot)->profile);
    course->is_player = sim_species_of(entities, slot)->role == SIM_ROLE_PLAYER;
    course->engaged = false;
}

/* Food, for one, neither avoids nor is avoided, and has no course. */
static inline bool takes_part(const sim_entities *entities, uint32_t slot) {
    return sim_traits_of(entities, slot)->solid ||
           sim_species_of(entities, slot)->role == SIM_ROLE_CREATURE;
}

static void survey_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const avoiding *work = context;
    const sim_entities *entities = work->ai->in.entities;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t slot = work->full.slots[i];
        if (takes_part(entities, slot))
            note_course(entities, slot, &work->ai->crowd->courses[slot]);
    }
}

void sim_avoidance_survey(const sim_ai *ai) {
    avoiding work = {.ai = ai, .full = sim_entities_minded_roll(ai->in.entities, SIM_ROLL_FULL)};
    sim_parallel_for(ai->in.threads, work.full.count, 2 * GRAIN, survey_range, &work);
}

/* Whether two are close, or on course to come close. It is the same from either side. */
static bool concerns(const sim_course *a, const sim_course *b) {
    sim_xz offset = sim_xz_advance(b->at, a->at, -1);
    sim_xz closing = sim_xz_advance(a->velocity, b->velocity, -1);
    float distance2 = sim_xz_dot(offset, offset), ahead = sim_xz_dot(offset, closing);
    float touching = a->girth + b->girth, close = touching + COMPANY, miss = touching + NEAR_MISS;
    return (distance2 < close * close) |
           ((ahead > 0) &
            (ahead * ahead > (distance2 - miss * miss) * sim_xz_dot(closing, closing)));
}

static bool may_avoid(const sim_entities *entities, uint32_t slot) {
    const sim_species *species = sim_species_of(entities, slot);
    return species->avoidance != SIM_AVOID_NONE && species->role == SIM_ROLE_CREATURE &&
           species->speed > 0 && !sim_footing_floored(&entities->footing[slot]) &&
           (sim_traits_of(entities, slot)->profile.speed == 0 ||
            entities->footing[slot].support != SIM_LEAPING);
}

bool sim_avoidance_would_mind(const sim_ai *ai, uint32_t slot, uint32_t other) {
    const sim_entities *entities = ai->in.entities;
    sim_course own, theirs;
    note_course(entities, slot, &own);
    note_course(entities, other, &theirs);
    float above = entities->position[other].y - entities->position[slot].y;
    return may_avoid(entities, slot) && concerns(&own, &theirs) &&
           above < sim_traits_of(entities, slot)->profile.height &&
           -above < sim_traits_of(entities, other)->profile.height &&
           sim_ai_route(ai, slot)->touch != entities->id[other] &&
           (!theirs.is_player || knows_of(ai, slot, other));
}

static void rank_peer(const sim_standing *standing, uint32_t tick, sim_peer *peer) {
    if (tick < standing->ticket_until && sim_peer_is_going(peer)) {
        peer->ticket = standing->ticket;
        peer->rank = sim_ticket_rank(standing->ticket);
    }
    peer->lane_until = standing->lane_until;
    if (standing->claim_for != tick || tick == 0) return;
    if (standing->lent_depth > 0 && sim_ticket_rank(standing->lent) < peer->rank) {
        peer->rank = sim_ticket_rank(standing->lent);
        peer->depth = (uint16_t)standing->lent_depth;
    }
    peer->claim = standing->claim;
}

static float way_left(const sim_ai *ai, uint32_t slot) {
    const sim_route *route = sim_ai_route(ai, slot);
    sim_vec3 at = ai->in.entities->position[slot];
    if (route->status != SIM_ROUTE_WALKING) return FLT_MAX;
    if (sim_leaping_is_next(ai, slot))
        return sqrtf(sim_xz_distance2(at, route->turns.at[route->next]));
    if (route->next < route->turns.count) return FLT_MAX;
    return sqrtf(sim_xz_distance2(at, route->to)) - route->within;
}

static void describe(const sim_ai *ai, uint32_t slot, sim_peer *peer) {
    const sim_entities *entities = ai->in.entities;
    const sim_species *species = sim_species_of(entities, slot);
    const sim_traits *traits = sim_traits_of(entities, slot);
    bool hosted = entities->controls[slot].hosted, boxed = sim_profile_has_box(&traits->profile);
    /* Member by member, since a compiler clears a whole peer with a slow string instruction. */
    peer->at = entities->position[slot];
    peer->radius = traits->profile.radius;
    peer->height = traits->profile.height;
    peer->velocity = ai->crowd->courses[slot].velocity;
    peer->way = sim_xz_unit(wish_of(ai, slot), (sim_xz){0, 0});
    peer->id = entities->id[slot];
    peer->touch = sim_ai_route(ai, slot)->touch;
    peer->is_box = boxed;
    peer->shares_gap = (traits->stride > 0 || boxed) && !hosted;
    peer->swerves = peer->gives_way = false;
    peer->depth = 0;
    peer->rank = SIM_NO_RANK;
    peer->claim = ai->wanted[slot];
    peer->lane_until = 0;
    peer->ticket = (sim_ticket){0};
    peer->errand = (sim_xz){0, 0};
    peer->way_left = way_left(ai, slot);
    if (!may_avoid(entities, slot)) return;
    bool going = sim_peer_is_going(peer);
    peer->swerves = going && species->avoidance == SIM_AVOID_RECIPROCAL;
    peer->gives_way = going ? peer->swerves : !hosted;
    rank_peer(&ai->crowd->standings[ai->rows[slot]], entities->clock->tick, peer);
    const sim_route *route = sim_ai_route(ai, slot);
    /* One that has backed off and now replans is not bound the way that it last walked. */
    bool bound =
        route->status == SIM_ROUTE_WALKING ||
        (going && (route->status == SIM_ROUTE_WAITING || route->status == SIM_ROUTE_BLOCKED));
    peer->errand = bound ? sim_xz_between(peer->at, route->to) : peer->way;
}

/* Lists those whom some neighbour concerns. Most bodies have no neighbour and the rest
 * few, so the lists are made without branches, which no predictor could learn. */
static uint32_t find_engaged(sim_course *courses, sim_neighbours neighbours, sim_slots among,
                             uint32_t *slots) {
    const uint32_t *start = neighbours.start, *others = neighbours.others;
    uint32_t accompanied = 0, engaged = 0;
    for (uint32_t i = 0; i < among.count; i++) {
        uint32_t slot = slots[accompanied] = among.slots[i];
        accompanied += start[slot] < start[slot + 1] ? 1 : 0;
    }
    if (accompanied == 0) return 0;
    for (uint32_t i = 0; i < accompanied; i++) __builtin_prefetch(&courses[slots[i]]);
    for (uint32_t i = start[slots[0]]; i < start[slots[accompanied - 1] + 1]; i++)
        __builtin_prefetch(&courses[others[i]]);
    for (uint32_t i = 0; i < accompanied; i++) {
        uint32_t slot = slots[engaged] = slots[i], next = start[slot];
        bool concerned;
        do concerned = concerns(&courses[slot], &courses[others[next++]]);
        while (!concerned & (next < start[slot + 1]));
        courses[slot].engaged = concerned;
        engaged += concerned ? 1 : 0;
    }
    return engaged;
}

void sim_avoidance_describe(const sim_ai *ai, sim_neighbours neighbours, sim_slots steered) {
    sim_crowd *crowd = ai->crowd;
    uint32_t slots[SIM_STEERING_GRAIN],
        count = find_engaged(crowd->courses, neighbours, steered, slots);
    for (uint32_t i = 0; i < count; i++) {
        if (i + AHEAD < count) {
            SIM_PREFETCH(&crowd->standings[ai->rows[slots[i + AHEAD]]]);
            SIM_PREFETCH(&crowd->peers[slots[i + AHEAD]]);
        }
        describe(ai, slots[i], &crowd->peers[slots[i]]);
    }
}

/* m from a body's axis to its side, along a direction. */
static float reach_along(const sim_ai *ai, uint32_t slot, sim_xz along) {
    const sim_peer *peer = &ai->crowd->peers[slot];
    if (!peer->is_box) return peer->radius;
    sim_xz half = sim_traits_of(ai->in.entities, slot)->profile.half,
           facing = ai->crowd->courses[slot].faced;
    return fabsf(sim_xz_dot(facing, along)) * half.z +
           fabsf(sim_xz_dot(sim_xz_right(facing), along)) * half.x;
}

static void consider(sim_company *company, uint32_t slot) {
    const sim_ai *ai = company->ai;
    const sim_peer *self = company->self, *other = &ai->crowd->peers[slot];
    const sim_course *course = &ai->crowd->courses[slot];
    if (!concerns(&ai->crowd->courses[company->slot], course) ||
        other->at.y >= self->at.y + self->height || self->at.y >= other->at.y + other->height ||
        other->id == self->touch || (other->touch == self->id && self->gives_way) ||
        !sim_heeds(ai, company->slot, slot))
        return;
    sim_xz offset = sim_xz_between(self->at, other->at);
    sim_near near = {.peer = other, .slot = slot, .distance = sim_xz_length(offset)};
    if (near.distance < 1e-4f) return; /* the move phase parts them */
    near.toward = sim_xz_scale(offset, 1 / near.distance);
    near.gap = near.distance -
               (reach_along(ai, company->slot, near.toward) + reach_along(ai, slot, near.toward));
    uint32_t place = company->count;
    company->count += company->count < SIM_MOST_NEAR;
    for (; place > 0 && company->near[place - 1].gap > near.gap; place--)
        if (place < SIM_MOST_NEAR) company->near[place] = company->near[place - 1];
    if (place < SIM_MOST_NEAR) company->near[place] = near;
}

static sim_xz move_in_company(sim_company *company) {
    if (company->self->gives_way || company->self->swerves) return sim_reciprocal_move(company);
    if (company->speed == 0) return company->wanted;
    sim_xz move = sim_repulsion_move(company);
    sim_right_of_way_record(company, NULL, company->wanted, move); /* so the idle make way */
    return move;
}

/* Turns the body to where it now goes, which it does at a shuffle while that is behind it, and at
 * full speed once it is within 70 degrees. */
static sim_xz face_move(const sim_ai *ai, uint32_t slot, sim_xz move) {
    const sim_entities *entities = ai->in.entities;
    sim_xz most = sim_traits_of(entities, slot)->turn, *facing = &entities->facing[slot];
    if (entities->controls[slot].hosted || (most.z == 1 && most.x == 0)) return move;
    float length = sim_xz_length(move), shuffle = SHUFFLE / (float)entities->catalog->tick_rate;
    if (length <= shuffle) return sim_xz_dot(move, *facing) < 0 ? (sim_xz){0, 0} : move;
    *facing =
        sim_xz_turn_toward(ai->crowd->courses[slot].faced, sim_xz_scale(move, 1 / length), most);
    return sim_xz_scale(move, sim_clamp(3 * sim_xz_dot(move, *facing), shuffle, length) / length);
}

/* A box in a press has no room to turn about, so it stays facing its route and edges along. */
static sim_xz sidle(const sim_ai *ai, uint32_t slot, sim_xz move) {
    float back = -sim_xz_dot(move, ai->crowd->courses[slot].faced);
    float most = BOX_BACKING * sim_traits_of(ai->in.entities, slot)->stride;
    return back > most ? sim_xz_scale(move, most / back) : move;
}

static sim_xz keep_from_fire(const sim_ai *ai, uint32_t slot, sim_xz wanted, sim_xz move) {
    float length = sim_xz_length(move);
    if (length < 1e-6f || !sim_detour_applies(ai, slot)) return move;
    sim_xz clear = sim_xz_unit(wanted, (sim_xz){0, 0});
    return sim_xz_scale(sim_detour_jostle(ai, slot, clear, sim_xz_scale(move, 1 / length)), length);
}

/* Whether rank counts between it and a body close by. */
static bool is_pressed(const sim_company *company) {
    for (const sim_near *near = company->near; near < company->near + company->count; near++)
        if (near->gap < SIM_PRESS_GAP &&
            (company->self->rank != SIM_NO_RANK || near->peer->rank != SIM_NO_RANK))
            return true;
    return false;
}

/* It gains speed no faster than its species may. */
static sim_xz within_thrust(const sim_company *company, sim_xz move) {
    float limit = sim_species_of(company->ai->in.entities, company->slot)->steering->acceleration;
    float length = sim_xz_length(move), most = sim_xz_length(company->self->velocity) +
                                               limit / (company->tick_rate * company->tick_rate);
    return limit > 0 && length > most ? sim_xz_scale(move, most / length) : move;
}

static void avoid(const avoiding *work, uint32_t slot) {
    const sim_ai *ai = work->ai;
    const sim_entities *entities = ai->in.entities;
    sim_xz steered = ai->wanted[slot], wish = wish_of(ai, slot);
    bool idle = wish.x == 0 && wish.z == 0;
    sim_company company;
    company.ai = ai;
    company.slot = slot;
    company.self = &ai->crowd->peers[slot];
    company.count = 0;
    for (uint32_t i = work->neighbours.start[slot]; i < work->neighbours.start[slot + 1]; i++)
        consider(&company, work->neighbours.others[i]);
    sim_xz move = company.wanted = idle ? sim_post_return(ai, slot) : steered;
    if (company.count > 0) {
        company.tick = entities->clock->tick;
        company.tick_rate = (float)entities->catalog->tick_rate;
        company.standing = &ai->crowd->standings[ai->rows[slot]];
        /* In a press it claims its way at full strength, or it could never get going. */
        bool insists = (wish.x != steered.x || wish.z != steered.z) && company.self->swerves &&
                       is_pressed(&company);
        if (insists) company.wanted = wish;
        company.speed = sim_xz_length(company.wanted);
        move = move_in_company(&company);
        if (insists) move = within_thrust(&company, move);
        if (idle && company.standing->claim_for == company.tick + 1 &&
            company.standing->lent_depth > 0)
            sim_post_leave(ai, slot);
    }
    if (move.x == steered.x && move.z == steered.z) return;
    move = keep_from_fire(ai, slot, steered, move);
    bool sidles = company.count > 0 && company.self->is_box && is_pressed(&company);
    ai->wanted[slot] = sidles ? sidle(ai, slot, move) : face_move(ai, slot, move);
}

SIM_PREFETCHER prefetch_company(const avoiding *work, uint32_t slot) {
    const sim_ai *ai = work->ai;
    const sim_crowd *crowd = ai->crowd;
    SIM_PREFETCH(&crowd->patches[ai->rows[slot]]);
    SIM_PREFETCH(&crowd->peers[slot]);
    SIM_PREFETCH(&crowd->standings[ai->rows[slot]]);
    __builtin_prefetch(&ai->in.entities->footing[slot]);
    __builtin_prefetch(&ai->in.entities->controls[slot].hosted);
    __builtin_prefetch(&ai->tempers[slot].lessons);
    for (uint32_t i = work->neighbours.start[slot]; i < work->neighbours.start[slot + 1]; i++) {
        __builtin_prefetch(&crowd->courses[work->neighbours.others[i]]);
        SIM_PREFETCH(&crowd->peers[work->neighbours.others[i]]);
    }
}

static void avoid_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const avoiding *work = context;
    const sim_ai *ai = work->ai;
    const sim_course *courses = ai->crowd->courses;
    uint32_t slots[GRAIN], count = 0;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t slot = slots[count] = work->full.slots[i];
        if (!takes_part(ai->in.entities, slot)) continue;
        bool left = sim_post_is_left(ai, slot);
        count += (left | courses[slot].engaged) ? 1 : 0;
    }
    sim_xz bound_for[GRAIN];
    for (uint32_t i = 0; i < count; i++)
        bound_for[i] = sim_xz_advance(courses[slots[i]].at, ai->wanted[slots[i]], 1);
    uint32_t rows[SIM_COUNT(slots)];
    for (uint32_t i = 0; i < count; i++) rows[i] = ai->rows[slots[i]];
    if (count > 0) sim_patches_renew(ai->in.scene, ai->crowd->patches, rows, bound_for, count);
    for (uint32_t i = 0; i < count; i++) {
        if (i + AHEAD < count) prefetch_company(work, slots[i + AHEAD]);
        if (may_avoid(ai->in.entities, slots[i])) avoid(work, slots[i]);
    }
}

void sim_avoidance_steer(const sim_ai *ai, sim_neighbours neighbours) {
    avoiding work = {ai, neighbours, sim_entities_minded_roll(ai->in.entities, SIM_ROLL_FULL)};
    sim_parallel_for(ai->in.threads, work.full.count, GRAIN, avoid_range, &work);
}
