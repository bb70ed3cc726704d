/* One hop: how far it may go, how long it takes, and where it has got to. */
#include "ai/detail/sleepers.h"
#include "ai/helm/helm.h"
#include "ai/senses/fires.h"
#include "base/hash.h"
#include "entity/steering.h"

enum { FEWEST_TICKS = 3, MOST_SECONDS = 4, MOST_TICKS = 256, TICKS_UNTIL_RETRY = 8 };
static const float ON_THE_LINE = 0.01f;  /* m */
static const float SLOPE_SAMPLE = 1.5f;  /* m between the slopes that measure a climb */
static const float FLIGHT_SAMPLE = 1;    /* m */
static const float CLEAR_OF_FIRE = 2;    /* m; enough to feel one, and to go round it */
static const float AT_PACE = 0.98f;      /* of its speed, and as a cosine */
static const float STRAIGHT = 0.999999f; /* a cosine */

sim_stance sim_travel_stride(const sim_ai *ai, uint32_t slot, sim_vec3 from, sim_vec3 by) {
    sim_profile body = sim_body_of(ai->in.entities, slot);
    sim_footing footing = ai->in.entities->footing[slot];
    if (!body.flies)
        return sim_mover_walk(ai->in.scene, &body, (sim_stance){from, footing.gradient},
                              sim_xz_of(by));
    sim_intent intent = {.by = sim_xz_of(by),
                         .rise = by.y,
                         .stride = sim_vec3_length(by),
                         .up = FLT_MAX,
                         .down = FLT_MAX};
    sim_gait_advance(ai->in.scene, &body, &intent, &from, &footing);
    return (sim_stance){.at = from};
}

static sim_vec3 point_of(const sim_hop *hop, uint32_t time) {
    if (time >= hop->ends) return hop->to;
    return sim_vec3_mix(hop->from, hop->to,
                        (float)(time - hop->began) / (float)(hop->ends - hop->began));
}

sim_vec3 sim_travel_position(const sim_ai *ai, uint32_t slot) {
    const sim_hop *hop = &ai->travel->hops[slot];
    if (!sim_hop_is_under_way(hop)) return ai->in.entities->position[slot];
    sim_vec3 at = point_of(hop, sim_travel_now(ai));
    if (hop->manner == SIM_HOPPING_BARE)
        at.y = sim_terrain_surface(&ai->in.scene->terrain, sim_xz_of(at)).height;
    return at;
}

static void show_pace(const sim_entities *entities, uint32_t slot, const sim_hop *hop) {
    entities->last_position[slot] =
        sim_vec3_advance(entities->position[slot], sim_vec3_sub(hop->from, hop->to),
                         1 / (float)(hop->ends - hop->began));
}

void sim_hop_advance(const sim_ai *ai, uint32_t slot, uint32_t time) {
    const sim_entities *entities = ai->in.entities;
    sim_hop *hop = &ai->travel->hops[slot];
    if (time <= hop->placed) return;
    sim_vec3 here = entities->position[slot];
    sim_stance stance = {.at = point_of(hop, time)};
    if (hop->manner == SIM_HOPPING_BARE) {
        sim_surface ground = sim_terrain_surface(&ai->in.scene->terrain, sim_xz_of(stance.at));
        stance.at.y = ground.height;
        stance.gradient = ground.gradient;
    } else if (time < hop->ends) {
        stance = sim_travel_stride(ai, slot, here, sim_vec3_sub(stance.at, here));
    } else if (hop->manner == SIM_HOPPING_BUILT) {
        sim_profile body = sim_body_of(entities, slot);
        sim_stance proved;
        if (sim_mover_stand(ai->in.scene, &body, stance.at, &proved))
            stance.gradient = proved.gradient;
    }
    entities->position[slot] = stance.at;
    entities->footing[slot].gradient = stance.gradient;
    hop->placed = sim_ai_route(ai, slot)->gained_at = time; /* nothing holds up a hop */
    show_pace(entities, slot, hop);
}

static uint32_t purpose_of(const sim_route *route) {
    const struct {
        uint32_t status, next, run;
        sim_vec3 to;
        float within, slack;
    } purpose = {route->status, route->next, route->run, route->to, route->within, route->slack};
    return (uint32_t)sim_hash(&purpose, sizeof purpose, 0);
}

static bool can_turn(const sim_traits *traits) {
    return traits->turn.x != 0 || traits->turn.z != 1;
}

/* m a tick by which its velocity can change in a tick; 0 if there is no limit. */
static float thrust_of(const sim_entities *entities, uint32_t slot) {
    const sim_steering *steering = sim_species_of(entities, slot)->steering;
    float rate = (float)entities->catalog->tick_rate;
    return steering ? steering->acceleration / (rate * rate) : 0;
}

static sim_vec3 last_move(const sim_entities *entities, uint32_t slot) {
    return sim_vec3_sub(entities->position[slot], entities->last_position[slot]);
}

/* Whether nothing but its route moves it. */
static bool is_steady(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    return !entities->controls[slot].hosted && !entities->footing[slot].shoved &&
           !(sim_species_of(entities, slot)->steering && sim_helm_has_urge(ai, slot)) &&
           (entities->footing[slot].support == SIM_STANDING ||
            sim_traits_of(entities, slot)->profile.flies);
}

static bool is_idle(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    if (!traits->solid) return !entities->footing[slot].shoved;
    const sim_route *route = sim_ai_route(ai, slot);
    if (route->status == SIM_ROUTE_WAITING || route->status == SIM_ROUTE_WALKING) return false;
    bool faces = (route->face.x == 0 && route->face.z == 0) || !can_turn(traits) ||
                 sim_xz_dot(route->face, entities->facing[slot]) >= STRAIGHT;
    bool coasts = thrust_of(entities, slot) > 0 && sim_vec3_length(last_move(entities, slot)) > 0;
    return faces && !coasts && is_steady(ai, slot);
}

bool sim_hop_still_serves(const sim_ai *ai, uint32_t slot) {
    const sim_hop *hop = &ai->travel->hops[slot];
    if (!sim_hop_is_under_way(hop)) return is_idle(ai, slot);
    return hop->purpose == purpose_of(sim_ai_route(ai, slot)) && is_steady(ai, slot);
}

/* Whether it is on a leg of its route, with nothing to do but walk. */
static bool is_cruising(const sim_ai *ai, uint32_t slot) {
    const sim_route *route = sim_ai_route(ai, slot);
    return route->status == SIM_ROUTE_WALKING && is_steady(ai, slot) &&
           sim_travel_now(ai) >= route->retreats_until && route->detour.side == 0 &&
           !(route->turns.leaps & (uint64_t)1 << route->next) && ai->visits[slot].marker == 0;
}

static void clip_to_slab(float start, float way, float low, float high, float span[2]) {
    if (fabsf(way) < 1e-6f) {
        if (start < low || start > high) span[1] = -FLT_MAX;
        return;
    }
    float a = (low - start) / way, b = (high - start) / way;
    span[0] = sim_max(span[0], sim_min(a, b));
    span[1] = sim_min(span[1], sim_max(a, b));
}

/* m to just past the first edge of a trigger's area, so that it fires on time. */
static float room_before_areas(const sim_travel *travel, sim_vec3 at, sim_vec3 way) {
    float room = FLT_MAX;
    for (const sim_bounds *area = travel->areas; area < travel->areas + travel->area_count;
         area++) {
        float span[2] = {-FLT_MAX, FLT_MAX};
        clip_to_slab(at.x, way.x, area->low.x, area->high.x, span);
        clip_to_slab(at.z, way.z, area->low.z, area->high.z, span);
        if (span[0] > span[1] || span[1] < 0) continue;
        room = sim_min(room, (span[0] > 0 ? span[0] : span[1]) + ON_THE_LINE);
    }
    return room;
}

static float room_before_fire(const sim_ai *ai, uint32_t slot, float widest_fire) {
    const sim_entities *entities = ai->in.entities;
    float berth = widest_fire + CLEAR_OF_FIRE;
    sim_view view = sim_fires_near(ai, slot, berth + SIM_LONGEST_HOP);
    uint32_t fire;
    if (sim_point_grid_nearest(ai->grid, &view, 1, &fire) == 0) return FLT_MAX;
    return sqrtf(sim_xz_distance2(entities->position[slot], entities->position[fire])) - berth -
           sim_profile_girth(&sim_traits_of(entities, slot)->profile);
}

static float room_before_marker(const sim_waymarkers *markers, sim_vec3 at, sim_vec3 place) {
    uint32_t marker = sim_waymarkers_placed_at(markers, place);
    if (marker == SIM_NO_MARKER) return FLT_MAX;
    return sqrtf(sim_xz_distance2(at, place)) - sim_waymarkers_placed(markers, marker)->radius;
}

/* m that it can go toward `aim` before anything can happen to it. */
static float room_ahead(const sim_ai *ai, uint32_t slot, sim_vec3 aim, sim_vec3 way,
                        float widest_fire) {
    const sim_entities *entities = ai->in.entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    const sim_route *route = sim_ai_route(ai, slot);
    sim_vec3 at = entities->position[slot];
    float left2 =
        traits->profile.flies ? sim_vec3_distance2(at, route->to) : sim_xz_distance2(at, route->to);
    float room = sim_min(sqrtf(left2) - route->within - traits->run_stride,
                         room_before_areas(ai->travel, at, way));
    float leash = sim_species_of(entities, slot)->leash;
    if (leash > 0)
        room = sim_min(room, leash - sqrtf(sim_xz_distance2(at, entities->places[slot].home)));
    if (ai->in.markers->placed_count > 0)
        room = sim_min(room, room_before_marker(ai->in.markers, at, aim));
    return widest_fire > 0 ? sim_min(room, room_before_fire(ai, slot, widest_fire)) : room;
}

/* These three settle `hop->to`, and give the metres to it or 0 if the mover would not go straight
 * there. */

static float prove_on_terrain(const sim_terrain *terrain, sim_hop *hop) {
    sim_xz by = sim_xz_between(hop->from, hop->to);
    uint32_t pieces = (uint32_t)(sim_xz_length(by) / SLOPE_SAMPLE) + 1;
    sim_xz run = sim_xz_scale(by, 1 / (float)pieces);
    float length = 0;
    for (uint32_t piece = 0; piece < pieces; piece++) {
        sim_xz middle = sim_xz_advance(sim_xz_of(hop->from), run, (float)piece + 0.5f);
        float rise = sim_xz_dot(sim_terrain_surface(terrain, middle).gradient, run);
        length += sqrtf(sim_xz_dot(run, run) + rise * rise);
    }
    hop->to.y = sim_terrain_surface(terrain, sim_xz_of(hop->to)).height;
    hop->manner = SIM_HOPPING_BARE;
    return length;
}

static float prove_on_foot(const sim_ai *ai, uint32_t slot, sim_hop *hop) {
    sim_profile bulk = sim_profile_any_way(&sim_traits_of(ai->in.entities, slot)->profile);
    sim_passage passage = sim_mover_survey_for(ai->in.scene, &bulk, hop->from, sim_xz_of(hop->to));
    if (passage.clearance >= bulk.radius && passage.dry &&
        sim_profile_climbs(&bulk, passage.gradient2))
        return prove_on_terrain(&ai->in.scene->terrain, hop);
    sim_vec3 end = sim_travel_stride(ai, slot, hop->from, sim_vec3_sub(hop->to, hop->from)).at;
    if (sim_xz_distance2(end, hop->to) > ON_THE_LINE * ON_THE_LINE) return 0;
    hop->to = end;
    hop->manner = SIM_HOPPING_BUILT;
    return sim_vec3_distance(hop->from, end);
}

static float prove_aloft(const sim_ai *ai, uint32_t slot, sim_hop *hop) {
    sim_vec3 by = sim_vec3_sub(hop->to, hop->from), at = hop->from;
    uint32_t pieces = (uint32_t)(sim_vec3_length(by) / FLIGHT_SAMPLE) + 1;
    for (uint32_t piece = 1; piece <= pieces; piece++) {
        sim_vec3 wanted = sim_vec3_advance(hop->from, by, (float)piece / (float)pieces);
        at = sim_travel_stride(ai, slot, at, sim_vec3_sub(wanted, at)).at;
        if (sim_vec3_distance2(at, wanted) > ON_THE_LINE * ON_THE_LINE) return 0;
    }
    hop->to = at;
    hop->manner = SIM_HOPPING_ALOFT;
    return sim_vec3_distance(hop->from, at);
}

/* A body slows for a sharp turn, and a box needs room for any, so those take ordinary ticks. */
static bool faces_the_way(const sim_entities *entities, uint32_t slot, sim_xz heading) {
    float least = sim_profile_has_box(&sim_traits_of(entities, slot)->profile) ? STRAIGHT : 0;
    return sim_xz_dot(entities->facing[slot], heading) >= least;
}

/* One that steers hops only at its full pace, and stops before it would brake or cut a corner. */
static float room_to_steer(const sim_entities *entities, uint32_t slot, sim_vec3 way, float stride,
                           float room) {
    const sim_species *species = sim_species_of(entities, slot);
    if (!species->steering) return room;
    sim_vec3 move = last_move(entities, slot);
    float speed = sim_vec3_length(move), thrust = thrust_of(entities, slot);
    if (!species->flies) move.y = 0;
    if (speed < AT_PACE * stride || sim_vec3_dot(move, way) < AT_PACE * sim_vec3_length(move))
        return 0;
    float sight = stride * species->steering->look_ahead * (float)entities->catalog->tick_rate;
    return room - sim_max(sight, thrust > 0 ? stride * stride / (2 * thrust) : 0);
}

static void try_to_hop(const sim_ai *ai, uint32_t slot, float widest_fire) {
    const sim_entities *entities = ai->in.entities;
    const sim_traits *traits = sim_traits_of(entities, slot);
    const sim_route *route = sim_ai_route(ai, slot);
    sim_vec3 at = entities->position[slot], aim = sim_route_turn(route, route->next);
    sim_vec3 way = sim_vec3_sub(aim, at);
    if (!traits->profile.flies) way.y = 0;
    float distance = sim_vec3_length(way);
    float stride = (route->run ? traits->run_stride : traits->stride) * (1 - route->slack);
    sim_xz heading = sim_xz_unit(sim_xz_of(way), entities->facing[slot]);
    if (stride < 1e-4f || distance < FEWEST_TICKS * stride ||
        !faces_the_way(entities, slot, heading))
        return;
    way = sim_vec3_scale(way, 1 / distance);
    /* A slow creature's hops are short, or it would seem to a host to be stuck. */
    float most = sim_min((float)(MOST_SECONDS * entities->catalog->tick_rate), MOST_TICKS);
    float length = stride * sim_min(floorf(SIM_LONGEST_HOP / stride), most);
    float room = sim_min(distance, room_ahead(ai, slot, aim, way, widest_fire));
    length = sim_min(length, room_to_steer(entities, slot, way, stride, room));
    if (length < FEWEST_TICKS * stride) return;

    uint32_t now = sim_travel_now(ai);
    sim_hop hop = {
        .from = at, .to = sim_vec3_advance(at, way, length), .began = now, .placed = now};
    length = traits->profile.flies ? prove_aloft(ai, slot, &hop) : prove_on_foot(ai, slot, &hop);
    if (length == 0) {
        ai->travel->hops[slot].ends = now + TICKS_UNTIL_RETRY;
        return;
    }
    hop.ends = now + (uint32_t)sim_clamp(length / stride + 0.99f, 1, 1e6f);
    hop.purpose = purpose_of(route);
    ai->travel->hops[slot] = hop;
    if (can_turn(traits) && !sim_profile_has_box(&traits->profile))
        entities->facing[slot] = heading;
    show_pace(entities, slot, &hop);
}

/* Whether an ordinary tick would do no more for it than pass a turn and take a step. */
static bool needs_no_tick(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_species *species = sim_species_of(entities, slot);
    const sim_route *route = sim_ai_route(ai, slot);
    return is_cruising(ai, slot) && !species->steering && species->navigation.replan == 0 &&
           !route->backs_off && route->stalls == 0 && !(route->turns.leaps >> route->next & 3) &&
           !entities->life[slot].carrying && sim_detail_is_remote(ai, slot);
}

bool sim_hop_land(const sim_ai *ai, uint32_t slot) {
    uint32_t now = sim_travel_now(ai);
    sim_hop_advance(ai, slot, now);
    bool goes_on = needs_no_tick(ai, slot);
    ai->travel->hops[slot] = (sim_hop){.ends = now};
    if (!goes_on) return false;
    sim_route *route = sim_ai_route(ai, slot);
    sim_vec3 at = ai->in.entities->position[slot], turn = sim_route_turn(route, route->next);
    route->haunt = sim_xz_of(at);
    route->haunts_since = now;
    if (sim_xz_distance2(at, turn) >= ON_THE_LINE * ON_THE_LINE) return true;
    if (route->next + 1 >= sim_route_legs(route) ||
        sim_waymarkers_placed_at(ai->in.markers, turn) != SIM_NO_MARKER)
        return false;
    route->next++;
    route->nearest = FLT_MAX;
    return true;
}

void sim_hop_go_on(const sim_ai *ai, uint32_t slot, float widest_fire) {
    sim_hop *hop = &ai->travel->hops[slot];
    uint32_t now = sim_travel_now(ai);
    if (hop->ends == now && is_cruising(ai, slot)) try_to_hop(ai, slot, widest_fire);
    if (hop->manner == SIM_STEPPING) hop->ends = sim_max_u32(hop->ends, now + 1);
}

void sim_hop_plan(const sim_ai *ai, uint32_t slot, float widest_fire) {
    const sim_entities *entities = ai->in.entities;
    sim_hop *hop = &ai->travel->hops[slot];
    if (is_idle(ai, slot)) {
        *hop = (sim_hop){.manner = SIM_RESTING, .from = entities->position[slot]};
        entities->last_position[slot] = hop->from;
    } else if (sim_travel_now(ai) >= hop->ends && is_cruising(ai, slot)) {
        try_to_hop(ai, slot, widest_fire);
    }
}
