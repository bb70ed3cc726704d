#include "ai/going/progress.h"

#include "ai/going/avoidance.h"
#include "ai/going/straying.h"
#include "entity/steering.h"

enum { STALLS_UNTIL_STUCK = 3, MARKERS_TRIED = 12, TEMPERAMENTS = 8 };
static const float GAIN = 0.25f;          /* m nearer that count as progress */
static const float SETBACK = 1.5f;        /* m lost, from which it counts its gains afresh */
static const float UNKNOWN = -1;          /* as the least length left: the goal has moved */
static const float FRESH_GROUND = 1;      /* m between two plans that count as progress */
static const float CLEAR_OF_STALL = 1.5f; /* m along its route */
static const float STALL_SECONDS = 0.75f; /* beyond the time that a gain should take */
static const float QUEUE_SECONDS = 3;     /* for which a queue may stand still */
static const float LONGEST_QUEUE = 60;    /* s without a step forward, however others flow */
static const float HAUNT = 1.75f;         /* m */
static const float CLEAR_OF_QUEUE = 2;    /* m */
static const float LEAST_BACK = 1.5f, MOST_BACK = 8; /* m */
static const float BACK_THERE = 0.5f;                /* m from the waymarker */
static const float FENCE_HALF = 2.5f;                /* m at the first stall */

static uint32_t ticks_of(const sim_ai *ai, float seconds) {
    return sim_ticks_of(ai->in.entities->catalog, seconds);
}

/* From 1 to 1.5. Unequal patience breaks the tie between bodies that wedge each other. */
static float temperament_of(const sim_ai *ai, uint32_t slot) {
    return 1 + (float)(ai->in.entities->id[slot] * 3 % TEMPERAMENTS) / (2 * TEMPERAMENTS);
}

/* Ticks in which it could turn round and walk so many metres. */
static uint32_t patience_of(const sim_ai *ai, uint32_t slot, float metres) {
    const sim_species *species = sim_species_of(ai->in.entities, slot);
    float turning = species->turn_rate > 0 ? sim_radians(180) / species->turn_rate : 0;
    if (species->steering && species->steering->acceleration > 0) /* to stop, and to start again */
        turning +=
            2 * sim_max(species->speed, species->run_speed) / species->steering->acceleration;
    return ticks_of(ai, sim_max(STALL_SECONDS * temperament_of(ai, slot), turning) +
                            metres / (species->speed * (1 - sim_ai_route(ai, slot)->slack)));
}

/* `distance` is to the next turn. */
static float length_left(const sim_route *route, float distance) {
    if (route->backs_off || route->next >= route->turns.count) return distance;
    const sim_vec3 *turn = &route->turns.at[route->next],
                   *last = &route->turns.at[route->turns.count - 1];
    for (; turn < last; turn++) distance += sqrtf(sim_xz_distance2(turn[0], turn[1]));
    return distance + sqrtf(sim_xz_distance2(*last, route->to));
}

/* Progress is a new record for the length that is left, so neither shuffling, nor passing a turn,
 * nor a replan is any. True if it has set one by walking. */
static bool reckon(const sim_ai *ai, uint32_t slot, float distance) {
    sim_route *route = sim_ai_route(ai, slot);
    if (fabsf(distance - route->nearest) < GAIN / 2) return false;
    bool gives_way = ai->in.entities->clock->tick < route->retreats_until;
    if (gives_way || route->gained_at == 0) route->least = FLT_MAX;
    float left = length_left(route, distance);
    route->nearest = distance;
    if (left > route->least + SETBACK || route->least == UNKNOWN) route->least = left;
    if (left > route->least - GAIN) return false;
    bool walked = route->least < FLT_MAX;
    route->least = left;
    route->gained_at = ai->in.entities->clock->tick;
    if (!route->backs_off && left < route->stall.left - CLEAR_OF_STALL) route->stalls = 0;
    return walked;
}

/* Whether it has stayed in one place for long. This holds whatever its routes say, so it finds one
 * that is jostled from one plan to another, and gains a little on each. Call before the reckoning.
 */
static bool lingers(const sim_ai *ai, uint32_t slot) {
    sim_route *route = sim_ai_route(ai, slot);
    uint32_t tick = ai->in.entities->clock->tick;
    sim_vec3 at = ai->in.entities->position[slot];
    sim_xz moved = sim_xz_advance(sim_xz_of(at), route->haunt, -1);
    if (sim_xz_dot(moved, moved) > HAUNT * HAUNT || route->least == FLT_MAX ||
        route->gained_at == 0 || route->turns.leaps >> route->next & 3 ||
        sim_traits_of(ai->in.entities, slot)->profile.flies) {
        route->haunt = sim_xz_of(at);
        route->haunts_since = tick;
    }
    uint32_t ticks = tick - route->haunts_since, second = ai->in.entities->catalog->tick_rate;
    return ticks > second && ticks > second + patience_of(ai, slot, HAUNT);
}

/* Passes on the latest tick at which the queue ahead of it moved, and returns that; or 0 if no
 * queue is ahead. Only one who gains ground with a free way, or well clear of where it waited,
 * makes that tick later. So in a deadlock it grows old for all, however they mill about. Each reads
 * what the others wrote in the last tick. */
static uint32_t follow_flow(const sim_ai *ai, sim_neighbours neighbours, uint32_t slot,
                            bool stepped, bool lingering) {
    const sim_entities *entities = ai->in.entities;
    sim_route *route = sim_ai_route(ai, slot);
    sim_vec3 at = entities->position[slot];
    uint32_t tick = entities->clock->tick, last = ~tick & 1, ahead = 0;
    bool waits = tick - route->gained_at > entities->catalog->tick_rate / 4, is_free = true;
    if (route->stalls == 0 && (waits || route->flowed[last] == 0)) route->stall.at = at;
    if (waits || lingering ||
        sim_xz_distance2(at, route->stall.at) < CLEAR_OF_QUEUE * CLEAR_OF_QUEUE) {
        sim_xz way = sim_xz_between(at, sim_route_turn(route, route->next));
        for (uint32_t i = neighbours.start[slot]; i < neighbours.start[slot + 1]; i++) {
            uint32_t other = neighbours.others[i];
            if (!sim_heeds(ai, slot, other)) continue;
            if (sim_xz_dot(sim_xz_between(at, entities->position[other]), way) <= 0) continue;
            ahead = sim_max_u32(ahead, sim_ai_route(ai, other)->flowed[last]);
            is_free = false;
        }
    }
    bool retries =
        route->stalls > 0 && sim_xz_distance2(at, route->stall.at) < MOST_BACK * MOST_BACK;
    bool flows = stepped && !lingering && is_free && !retries;
    /* 0 is kept for a route that has not yet been walked. */
    route->flowed[tick & 1] =
        flows ? tick : sim_max_u32(sim_max_u32(route->flowed[last], ahead), 1);
    return ahead;
}

bool sim_progress_may_go(const sim_ai *ai, uint32_t slot, sim_vec3 to) {
    float leash = sim_species_of(ai->in.entities, slot)->leash;
    return leash == 0 || sim_xz_distance2(to, ai->in.entities->places[slot].home) <= leash * leash;
}

/* The nearest waymarker that it has left behind, or the way toward it if it is far. */
static bool find_way_back(const sim_ai *ai, uint32_t slot, sim_vec3 *back) {
    const sim_route *route = sim_ai_route(ai, slot);
    const sim_waymarkers *markers = ai->in.markers;
    const sim_profile *body = &sim_traits_of(ai->in.entities, slot)->profile;
    sim_vec3 at = ai->in.entities->position[slot];
    uint32_t near[MARKERS_TRIED];
    uint32_t count = body->flies ? 0 : sim_waymarkers_near(markers, at, near, MARKERS_TRIED);
    for (uint32_t i = 0; i < count; i++) {
        *back = markers->at[near[i]];
        sim_xz offset = sim_xz_between(at, *back);
        float length = sim_xz_length(offset);
        if (length < LEAST_BACK || sim_xz_dot(offset, route->stall.heading) > -0.5f * length ||
            sim_waymarkers_instructs(markers, near[i]) ||
            !sim_mover_reaches(ai->in.scene, body, at, *back, 0))
            continue;
        if (length > MOST_BACK)
            *back = sim_mover_walk(ai->in.scene, body, (sim_stance){.at = at},
                                   sim_xz_scale(offset, MOST_BACK / length))
                        .at;
        return true;
    }
    if (body->flies) return false;
    *back = sim_mover_walk(ai->in.scene, body, (sim_stance){.at = at},
                           sim_xz_scale(route->stall.heading, -2 * LEAST_BACK))
                .at;
    return sim_xz_distance2(at, *back) > LEAST_BACK * LEAST_BACK &&
           sim_mover_reaches(ai->in.scene, body, at, *back, 0);
}

static bool has_room_behind(const sim_ai *ai, sim_neighbours neighbours, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    float girth = sim_profile_girth(&sim_traits_of(entities, slot)->profile);
    for (uint32_t i = neighbours.start[slot]; i < neighbours.start[slot + 1]; i++) {
        uint32_t other = neighbours.others[i];
        if (!sim_heeds(ai, slot, other)) continue;
        sim_xz offset = sim_xz_between(entities->position[slot], entities->position[other]);
        float apart = sim_xz_length(offset);
        if (apart < 2 * girth + sim_profile_girth(&sim_traits_of(entities, other)->profile) &&
            sim_xz_dot(offset, sim_ai_route(ai, slot)->stall.heading) < -0.7f * apart)
            return false;
    }
    return true;
}

static void replan(const sim_ai *ai, sim_route *route) {
    route->status = SIM_ROUTE_WAITING;
    route->least = FLT_MAX;
    route->gained_at = ai->in.entities->clock->tick;
}

/* The way back is a route of one turn, which it walks like any other. A jam loosens from its
 * rim, since those within it have no room. */
static void back_off(const sim_ai *ai, sim_neighbours neighbours, uint32_t slot) {
    sim_route *route = sim_ai_route(ai, slot);
    sim_vec3 at = ai->in.entities->position[slot], back;
    float left = length_left(route, route->nearest);
    route->stall = (sim_stall){at,
                               sim_xz_unit(sim_xz_between(at, sim_route_turn(route, route->next)),
                                           ai->in.entities->facing[slot]),
                               route->stalls > 1 ? sim_min(route->stall.left, left) : left};
    replan(ai, route);
    if (route->detour.side != 0 || !has_room_behind(ai, neighbours, slot) ||
        !find_way_back(ai, slot, &back) || !sim_progress_may_go(ai, slot, back))
        return;
    route->status = SIM_ROUTE_WALKING;
    route->backs_off = 1;
    route->turns = (sim_turns){.count = 1, .cut_short = 1, .at = {back}};
    route->next = 0;
    route->nearest = FLT_MAX;
}

static void stall(const sim_ai *ai, sim_neighbours neighbours, uint32_t slot) {
    sim_route *route = sim_ai_route(ai, slot);
    if (route->backs_off) { /* it is hemmed in, so its next stall is its last */
        route->stalls = STALLS_UNTIL_STUCK - 1;
        replan(ai, route);
    } else if (++route->stalls < STALLS_UNTIL_STUCK) {
        back_off(ai, neighbours, slot);
    } else {
        route->status = SIM_ROUTE_BLOCKED;
        sim_deeds_emit(ai->in.deeds, slot, SIM_EVENT_STUCK, 0);
    }
}

void sim_progress_watch(const sim_ai *ai, sim_neighbours neighbours, uint32_t slot,
                        float distance) {
    sim_route *route = sim_ai_route(ai, slot);
    uint32_t tick = ai->in.entities->clock->tick;
    bool lingering = lingers(ai, slot), stepped = reckon(ai, slot, distance);
    uint32_t ahead = follow_flow(ai, neighbours, slot, stepped, lingering);
    uint32_t idle = tick - route->gained_at;
    if (route->backs_off && distance < BACK_THERE) {
        replan(ai, route);
        return;
    }
    if (!route->backs_off && sim_straying_is_due(ai, slot) && sim_straying_mend(ai, slot)) return;
    /* One whose queue has just moved on needs time to get away. */
    uint32_t in_vain = lingering ? sim_max_u32(idle, tick - route->flowed[tick & 1]) : idle;
    if (in_vain <= ai->in.entities->catalog->tick_rate / 2 ||
        in_vain <= patience_of(ai, slot, route->stalls > 0 ? 2 * GAIN : SETBACK + GAIN))
        return;
    float longest = LONGEST_QUEUE / (float)(1 + 2 * route->stalls);
    bool queues = ahead > 0 && !route->backs_off && idle < ticks_of(ai, longest) &&
                  tick - ahead < ticks_of(ai, QUEUE_SECONDS * temperament_of(ai, slot));
    if (!queues) stall(ai, neighbours, slot);
}

void sim_progress_set_out(const sim_ai *ai, uint32_t slot) {
    sim_route *route = sim_ai_route(ai, slot);
    sim_vec3 at = ai->in.entities->position[slot];
    sim_xz moved = sim_xz_advance(sim_xz_of(at), route->set_out, -1);
    bool chases = route->least == UNKNOWN;
    route->next = route->backs_off = 0;
    route->nearest = FLT_MAX;
    /* Without this, one whose goal moves at every tick would never gain on any. */
    if (chases && route->gained_at > 0 && sim_xz_dot(moved, moved) < FRESH_GROUND * FRESH_GROUND)
        return;
    if (chases || route->gained_at == 0) route->least = FLT_MAX;
    route->set_out = sim_xz_of(at);
}

bool sim_progress_heed_goal(sim_route *route, sim_vec3 at, sim_vec3 goal) {
    bool under_way = route->status == SIM_ROUTE_WAITING || route->status == SIM_ROUTE_WALKING;
    bool same_errand =
        under_way && sim_vec3_distance2(route->to, goal) <= 0.25f * sim_vec3_distance2(at, goal);
    if (!same_errand) route->gained_at = route->backs_off = 0;
    /* The length of a route to one goal says nothing of a route to another. */
    if (!same_errand || sim_xz_distance2(at, route->stall.at) > 4 * MOST_BACK * MOST_BACK)
        route->stalls = 0;
    if (!route->backs_off) route->least = UNKNOWN;
    return !route->backs_off;
}

bool sim_progress_fence(const sim_ai *ai, uint32_t slot, sim_fence *fence) {
    const sim_route *route = sim_ai_route(ai, slot);
    if (route->stalls == 0) return false;
    const sim_profile *body = &sim_traits_of(ai->in.entities, slot)->profile;
    sim_xz heading = route->stall.heading;
    float half = FENCE_HALF * (float)(route->stalls * route->stalls);
    *fence = (sim_fence){sim_vec3_advance(route->stall.at, (sim_vec3){heading.x, 0, heading.z},
                                          sim_profile_girth(body)),
                         heading, half, body->height};
    return true;
}
