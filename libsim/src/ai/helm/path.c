/* Path following that looks ahead: it rounds a corner early where the mover can go, and brakes in
 * time for sharp corners and for the end. */
#include "ai/helm/pilot.h"
#include "ai/helm/quarry.h"

static const float SWING = 0.2f;        /* m by which it may run wide of a corner */
static const float INSIDE_GOAL = 0.02f; /* m inside a goal's radius at which it means to stop */
static const float TESTS_A_SECOND = 15; /* of whether a corner can be cut */

/* Whether it must come to the very spot: to leap, to carry out orders or to ask the way. */
static bool stops_at(const sim_ai *ai, const sim_route *route, uint32_t turn) {
    if (route->turns.leaps >> turn & 2) return true;
    if (turn + 1 == route->turns.count && route->turns.cut_short) return true;
    uint32_t marker = sim_waymarkers_placed_at(ai->in.markers, route->turns.at[turn]);
    return marker != SIM_NO_MARKER && sim_waymarkers_instructs(ai->in.markers, marker);
}

bool sim_helm_passes_turn(const sim_ai *ai, uint32_t slot) {
    const sim_entities *entities = ai->in.entities;
    const sim_route *route = sim_ai_route(ai, slot);
    const sim_steering *steering = sim_species_of(entities, slot)->steering;
    sim_vec3 at = entities->position[slot], turn = route->turns.at[route->next];
    float speed = sim_vec3_length(ai->helms[ai->rows[slot]].velocity);
    float distance = sqrtf(sim_xz_distance2(at, turn));
    float sight = speed * steering->look_ahead * (float)entities->catalog->tick_rate;
    if (distance > sim_max(sight, speed) || stops_at(ai, route, route->next)) return false;
    if (distance <= speed && steering->acceleration > 0) return true; /* it will coast over it */
    uint32_t period = sim_max_u32(sim_ticks_of(entities->catalog, 1 / TESTS_A_SECOND), 1);
    if ((entities->clock->tick + entities->id[slot]) % period != 0 ||
        sim_waymarkers_placed_at(ai->in.markers, turn) != SIM_NO_MARKER)
        return false;
    return sim_mover_reaches(ai->in.scene, &sim_traits_of(entities, slot)->profile, at,
                             sim_route_turn(route, route->next + 1),
                             route->next + 1 == route->turns.count ? route->within : 0);
}

/* The speed from which cancelling the drift across the next leg takes no more than the swing. */
static float corner_speed(sim_xz in, sim_xz out, float thrust) {
    float drift = sim_xz_dot(in, out) > 0 ? fabsf(sim_xz_dot(sim_xz_right(in), out)) : 1;
    return sqrtf(2 * thrust * SWING) / sim_max(drift, 1e-3f);
}

/* How fast the one whom it means to meet is moving along a line, as far as it knows. */
static float goal_speed(const sim_pilot *pilot, sim_vec3 line) {
    if (!pilot->route->touch) return 0;
    sim_recall recall = sim_ai_recall(pilot->ai, pilot->slot);
    const sim_memory *memory = sim_recall_find(&recall, pilot->route->touch);
    return memory ? sim_max(sim_vec3_dot(sim_quarry_of(&recall, memory).velocity, line), 0) : 0;
}

float sim_pilot_path_speed(const sim_pilot *pilot, float pace) {
    if (pilot->steering->acceleration == 0) return pace;
    const sim_route *route = pilot->route;
    float thrust = pilot->thrust, horizon = sim_braking_distance(pace, thrust) + route->within;
    float speed = pace, ahead = 0;
    sim_vec3 from = pilot->at;
    for (uint32_t turn = route->next; turn < route->turns.count; turn++) {
        sim_vec3 corner = route->turns.at[turn];
        sim_xz in = sim_xz_between(from, corner);
        ahead += sim_xz_length(in);
        if (ahead > horizon) return speed;
        if (stops_at(pilot->ai, route, turn))
            return sim_min(speed, sim_braking_speed(ahead, thrust));
        sim_xz out = sim_xz_between(corner, sim_route_turn(route, turn + 1));
        out = sim_xz_unit(out, sim_xz_unit(in, (sim_xz){0, 1}));
        float there = corner_speed(sim_xz_unit(in, out), out, thrust);
        speed = sim_min(speed, sim_braking_speed(ahead + there * there / (2 * thrust), thrust));
        from = corner;
    }
    sim_vec3 last = sim_vec3_sub(route->to, from);
    if (!pilot->species->flies) last.y = 0;
    float left = ahead + sim_vec3_length(last) - sim_max(route->within - INSIDE_GOAL, 0);
    /* Near on the map, it may yet be on another floor or behind a wall. */
    float closing = sim_braking_speed(sim_max(left, INSIDE_GOAL), thrust);
    return sim_min(speed, closing + goal_speed(pilot, sim_vec3_unit(last, last)));
}
