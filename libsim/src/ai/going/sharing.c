#include "ai/going/sharing.h"

#include "ai/agenda/agenda.h"

#include <string.h>

enum { LEAST_CROWD = 6 /* cells */, GRAIN = 512, AHEAD = 32 };
static const float GOAL_CELL = 4, START_CELL = 8; /* m */
/* A watershed grows with the square of its reach, and a search with the reach. They cost the same
 * at one search for so many waymarkers of it. */
static const float MARKERS_A_SEARCH = 8;
static const float NEARBY = 0.1f; /* of the length of a route */

/* Each who asks is in two bands at most. */
static uint32_t table_size_for(uint32_t asking) {
    return 1024 + asking * 5 / 2;
}

void sim_sharing_init(sim_ai *ai) {
    sim_state *state = ai->in.entities->state;
    ai->sharing = SIM_ALLOC(state->pool, sim_sharing, 1);
    if (!ai->sharing) return;
    ai->sharing->bands = SIM_ALLOC(state->pool, sim_band, table_size_for(state->capacity));
    ai->sharing->asking = SIM_ALLOC(state->pool, uint64_t, state->capacity / 64 + 1);
    ai->sharing->lending = SIM_ALLOC(state->pool, uint64_t, state->capacity / 64 + 1);
}

/* One that weighs congestion, or that has been held up, wants a route of its own. */
static const sim_method *method_of(const sim_ai *ai, uint32_t slot) {
    const sim_method *method = &sim_species_of(ai->in.entities, slot)->navigation;
    return sim_traits_of(ai->in.entities, slot)->nav_profile == SIM_NONE ||
                   method->congestion > 0 || sim_ai_route(ai, slot)->stalls > 0
               ? NULL
               : method;
}

/* Those that promise the shortest route do not. */
static bool borrows(const sim_method *method) {
    return method->algo == SIM_ALGO_NAVMESH || method->algo == SIM_ALGO_ROADMAP ||
           (method->algo == SIM_ALGO_WEIGHTED && method->straighten);
}

static bool gathers(const sim_method *method) {
    return method->algo == SIM_ALGO_WEIGHTED || method->algo == SIM_ALGO_ASTAR ||
           method->algo == SIM_ALGO_DIJKSTRA || method->algo == SIM_ALGO_BORDERS;
}

enum { CELLS = 1 << 16 };

static uint32_t cell_along(float at, float side) {
    return sim_cell_index(at / side + CELLS / 2.f, CELLS);
}

static uint64_t with_cell(uint64_t key, sim_vec3 at, float side) {
    uint64_t x = cell_along(at.x, side), z = cell_along(at.z, side);
    uint64_t y = sim_cell_index(at.y / side + CELLS / 2.f + 0.5f, CELLS);
    key = (key ^ (x << 48 | y << 32 | z << 16)) * 0x9e3779b97f4a7c15u;
    return key ^ key >> 32;
}

static uint64_t goal_key(const sim_ai *ai, uint32_t slot) {
    return with_cell(ai->in.entities->species[slot], sim_ai_route(ai, slot)->to, GOAL_CELL);
}

/* Where that band is, or would go. */
static sim_band *place_of(const sim_sharing *sharing, uint64_t key) {
    uint32_t at = (uint32_t)((key * 0x9e3779b97f4a7c15u >> 32) * sharing->size >> 32);
    while (sharing->bands[at].survey == sharing->surveys && sharing->bands[at].key != key)
        at = at + 1 < sharing->size ? at + 1 : 0;
    return &sharing->bands[at];
}

static sim_band *band_of(sim_sharing *sharing, uint64_t key) {
    sim_band *band = place_of(sharing, key);
    if (band->survey != sharing->surveys)
        *band = (sim_band){.key = key, .survey = sharing->surveys, .slot = SIM_NONE};
    return band;
}

static uint64_t start_key(const sim_ai *ai, uint32_t slot) {
    return with_cell(goal_key(ai, slot), ai->in.entities->position[slot], START_CELL);
}

static void count_in(sim_ai *ai, uint32_t slot) {
    sim_band *all = band_of(ai->sharing, goal_key(ai, slot));
    sim_band *near = band_of(ai->sharing, start_key(ai, slot));
    if (all->slot == SIM_NONE) all->slot = slot;
    all->cells += near->cells == 0;
    near->cells = 1;
    all->reach2 = sim_max(
        all->reach2, sim_xz_distance2(ai->in.entities->position[slot], sim_ai_route(ai, slot)->to));
}

/* Keeps the most widely spread. */
static void offer_crowd(sim_ai *ai, uint32_t slot) {
    sim_sharing *sharing = ai->sharing;
    const sim_band *band = place_of(sharing, goal_key(ai, slot));
    if (band->slot != slot || band->cells < LEAST_CROWD ||
        (float)band->cells * MARKERS_A_SEARCH * ai->in.markers->spacing < sqrtf(band->reach2))
        return;
    sim_throng crowd = {band, sim_ai_route(ai, slot)->to, sim_ai_route(ai, slot)->within};
    if (sharing->crowd_count < SIM_MAX_WATERSHEDS) {
        sharing->crowds[sharing->crowd_count++] = crowd;
        return;
    }
    sim_throng *least = sharing->crowds;
    for (uint32_t i = 1; i < SIM_MAX_WATERSHEDS; i++)
        if (sharing->crowds[i].band->cells < least->band->cells) least = &sharing->crowds[i];
    if (band->cells > least->band->cells) *least = crowd;
}

static bool can_lend(const sim_route *route) {
    return route->status == SIM_ROUTE_WALKING && route->lends && !route->backs_off &&
           !route->detour.off_route && !route->turns.cut_short && route->next < route->turns.count;
}

static void offer_lender(sim_ai *ai, uint32_t slot) {
    sim_band *near = place_of(ai->sharing, start_key(ai, slot));
    if (near->survey == ai->sharing->surveys && near->slot == SIM_NONE) near->slot = slot;
}

typedef struct polling {
    const sim_ai *ai;
    sim_slots awake;
} polling;

static void poll_range(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const polling *work = context;
    const sim_ai *ai = work->ai;
    uint32_t walkers[GRAIN] = {0}, count = 0;
    for (uint32_t i = begin; i < end; i++) {
        walkers[count] = i;
        count += sim_traits_of(ai->in.entities, work->awake.slots[i])->stride > 0;
    }
    for (uint32_t i = begin; i < end; i += 64) ai->sharing->asking[i / 64] = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (i + AHEAD < count)
            __builtin_prefetch(&sim_ai_route(ai, work->awake.slots[walkers[i + AHEAD]])->status);
        if (sim_route_is_asked(ai, work->awake.slots[walkers[i]]))
            sim_bit_set(ai->sharing->asking, walkers[i], true);
    }
}

static uint32_t next_marked(const uint64_t *marks, sim_slots awake, uint32_t place) {
    for (; place < awake.count; place = (place | 63) + 1) {
        uint64_t later = marks[place / 64] >> place % 64;
        if (later) return place + (uint32_t)__builtin_ctzll(later);
    }
    return awake.count;
}

uint32_t sim_sharing_next_asking(const sim_sharing *sharing, sim_slots awake, uint32_t place) {
    place = next_marked(sharing->asking, sharing->polled, place);
    return place < sharing->polled.count ? place : awake.count;
}

static uint32_t wanted_bit(const sim_ai *ai, uint32_t slot) {
    sim_vec3 at = ai->in.entities->position[slot];
    return cell_along(at.z, START_CELL) % SIM_SHARING_SIDE * SIM_SHARING_SIDE +
           cell_along(at.x, START_CELL) % SIM_SHARING_SIDE;
}

/* A lender stands in its borrower's cell, so the routes of all others need not be read. */
static void seek_lenders(uint32_t begin, uint32_t end, uint32_t worker, void *context) {
    (void)worker;
    const polling *work = context;
    const sim_ai *ai = work->ai;
    for (uint32_t i = begin; i < end; i += 64) ai->sharing->lending[i / 64] = 0;
    for (uint32_t i = begin; i < end; i++) {
        uint32_t slot = work->awake.slots[i];
        if (sim_traits_of(ai->in.entities, slot)->stride > 0 &&
            sim_bit_at(ai->sharing->wanted, wanted_bit(ai, slot)) &&
            can_lend(sim_ai_route(ai, slot)))
            sim_bit_set(ai->sharing->lending, i, true);
    }
}

static void offer_lenders(sim_ai *ai, sim_slots awake) {
    sim_parallel_for(ai->in.threads, awake.count, GRAIN, seek_lenders, &(polling){ai, awake});
    for (uint32_t i = 0; (i = next_marked(ai->sharing->lending, awake, i)) < awake.count; i++)
        offer_lender(ai, awake.slots[i]);
}

bool sim_sharing_survey(sim_ai *ai) {
    sim_sharing *sharing = ai->sharing;
    sim_slots awake = sim_entities_minded_roll(ai->in.entities, SIM_ROLL_AWAKE);
    sharing->polled = awake;
    if (++sharing->surveys == 0) { /* restores can bring more surveys than a run has ticks */
        memset(sharing->bands, 0,
               table_size_for(ai->in.entities->state->capacity) * sizeof(sim_band));
        sharing->surveys = 1;
    }
    sharing->crowd_count = 0;
    sim_parallel_for(ai->in.threads, awake.count, GRAIN, poll_range, &(polling){ai, awake});
    uint32_t asking = 0, borrowing = 0;
    for (uint32_t i = 0; (i = next_marked(sharing->asking, awake, i)) < awake.count; i++) asking++;
    sharing->size = table_size_for(asking);
    for (uint32_t i = 0; (i = next_marked(sharing->asking, awake, i)) < awake.count; i++) {
        const sim_method *method = method_of(ai, awake.slots[i]);
        if (!method) continue;
        count_in(ai, awake.slots[i]);
        if (!borrows(method)) continue;
        if (borrowing++ == 0) memset(sharing->wanted, 0, sizeof sharing->wanted);
        sim_bit_set(sharing->wanted, wanted_bit(ai, awake.slots[i]), true);
    }
    if (borrowing > 0) offer_lenders(ai, awake);
    if (asking < LEAST_CROWD) return asking > 0;
    for (uint32_t i = 0; (i = next_marked(sharing->asking, awake, i)) < awake.count; i++) {
        const sim_method *method = method_of(ai, awake.slots[i]);
        if (method && gathers(method)) offer_crowd(ai, awake.slots[i]);
    }
    return true;
}

const sim_throng *sim_sharing_crowd(const sim_ai *ai, uint32_t slot) {
    const sim_sharing *sharing = ai->sharing;
    for (uint32_t i = 0; i < sharing->crowd_count; i++)
        if (sharing->crowds[i].band->key == goal_key(ai, slot) && method_of(ai, slot))
            return &sharing->crowds[i];
    return NULL;
}

uint32_t sim_sharing_lender(sim_ai *ai, uint32_t slot) {
    const sim_method *method = method_of(ai, slot);
    if (!method || !borrows(method)) return SIM_NONE;
    sim_band *near = place_of(ai->sharing, start_key(ai, slot));
    uint32_t lender = near->slot;
    if (lender == SIM_NONE) near->slot = slot;
    return lender;
}

static float length_from(const sim_route *route, uint32_t leg, sim_vec3 at) {
    float length = 0;
    for (; leg <= route->turns.count; at = sim_route_turn(route, leg++))
        length += sim_vec3_distance(at, sim_route_turn(route, leg));
    return length;
}

/* A turn is skipped only if it is no end of a leap, and gives no instructions. */
static bool may_skip(const sim_ai *ai, const sim_route *route) {
    uint32_t marker = sim_waymarkers_placed_at(ai->in.markers, route->turns.at[route->next]);
    return !(route->turns.leaps >> route->next & 2) &&
           (marker == SIM_NO_MARKER || !sim_waymarkers_instructs(ai->in.markers, marker));
}

bool sim_sharing_borrow(const sim_ai *ai, uint32_t slot, uint32_t lender) {
    const sim_entities *entities = ai->in.entities;
    const sim_route *theirs = sim_ai_route(ai, lender);
    if (entities->species[lender] != entities->species[slot] || !can_lend(theirs) ||
        theirs->turns.leaps >> theirs->next & 1 || ai->in.navigator->atlas.drawn_mesh)
        return false;
    sim_route *route = sim_ai_route(ai, slot);
    const sim_scene *scene = ai->in.scene;
    const sim_profile *body = &sim_traits_of(entities, slot)->profile;
    sim_vec3 at = entities->position[slot], there = entities->position[lender];
    uint32_t count = theirs->turns.count, first = theirs->next;
    /* With a short walk between the starts and between the goals, no route is much shorter. */
    float apart = sim_vec3_distance(at, there) + sim_vec3_distance(route->to, theirs->to);
    if (apart > NEARBY * length_from(theirs, first, there) ||
        !sim_mover_reaches(scene, body, at, there, 0))
        return false;
    if ((sim_vec3_distance2(route->to, theirs->to) > 0 || route->within < theirs->within) &&
        !sim_mover_reaches(scene, body, theirs->turns.at[count - 1], route->to, route->within))
        return false;
    bool last = first + 1 == count;
    if (may_skip(ai, theirs) &&
        sim_mover_reaches(scene, body, at, last ? route->to : theirs->turns.at[first + 1],
                          last ? route->within : 0))
        first++;
    else if (!sim_mover_reaches(scene, body, at, theirs->turns.at[first], 0))
        return false;
    route->turns = (sim_turns){.count = count - first,
                               .leaps = first < count ? theirs->turns.leaps >> first : 0};
    memcpy(route->turns.at, theirs->turns.at + first, (count - first) * sizeof(sim_vec3));
    return true;
}
