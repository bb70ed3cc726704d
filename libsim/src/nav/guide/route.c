#include "nav/guide/route.h"

enum { WAYS_OUT = 16, MOST_SLIDING_STEPS = 32 };
static const float SLIDING_STEP = 0.1f; /* m */

sim_finding sim_route_straight(const sim_routing *routing) {
    sim_way *way = &routing->kit->way;
    return sim_way_add(way, routing->journey.from, false) &&
                   sim_way_add(way, routing->journey.to, false)
               ? SIM_FOUND
               : SIM_FOUND_NO_MEMORY;
}

static sim_finding by_method(sim_routing *routing) {
    sim_algo algo = routing->journey.method.algo;
    if (sim_algo_walks_mesh(algo)) return sim_route_by_mesh(routing);
    if (algo == SIM_ALGO_ROADMAP) return sim_route_by_roadmap(routing);
    return routing->ground.scene ? sim_route_by_markers(routing) : sim_route_by_cells(routing);
}

static bool slides_to(const sim_routing *routing, sim_vec3 to) {
    sim_stance stance = {.at = routing->journey.from};
    for (int left = (int)(2 * sim_vec3_distance(stance.at, to) / SLIDING_STEP); left > 0; left--) {
        sim_vec3 before = stance.at;
        sim_xz way = sim_xz_unit(sim_xz_between(before, to), (sim_xz){0, 0});
        stance = sim_mover_walk(routing->ground.scene, routing->ground.profile, stance,
                                sim_xz_scale(way, SLIDING_STEP));
        if (sim_vec3_distance2(stance.at, to) <= SLIDING_STEP * SLIDING_STEP) return true;
        if (sim_xz_distance2(stance.at, before) < 1e-6f) break;
    }
    return false;
}

/* A body can slide into a nook from which no straight line is clear. It leaves by sliding too. */
static sim_finding by_way_of_sliding(const sim_routing *routing) {
    sim_way *way = &routing->kit->way;
    for (int direction = 0; direction < WAYS_OUT; direction++) {
        sim_xz step =
            sim_xz_scale(sim_xz_from_yaw(sim_radians(360.0 * direction / WAYS_OUT)), SLIDING_STEP);
        sim_stance stance = {.at = routing->journey.from};
        for (int steps = 1; steps <= MOST_SLIDING_STEPS; steps++) {
            stance = sim_mover_walk(routing->ground.scene, routing->ground.profile, stance, step);
            /* It looks about after 4, 8, 16... */
            if (steps & (steps - 1) || steps < 4 || !slides_to(routing, stance.at)) continue;
            sim_routing onward = *routing;
            onward.journey.from = stance.at;
            onward.journey.method.approach = false;
            way->count = 0;
            if (!sim_way_add(way, routing->journey.from, false)) return SIM_FOUND_NO_MEMORY;
            sim_finding finding = by_method(&onward);
            if (finding != SIM_FOUND_NONE) return finding;
        }
    }
    return SIM_FOUND_NONE;
}

sim_finding sim_route_find(const sim_navigator *navigator, uint32_t kit, const sim_journey *journey,
                           sim_effort *effort, const sim_way **way) {
    const sim_layer *layer =
        navigator->layers[journey->profile][sim_layer_kind_of(journey->method.algo)];
    sim_routing routing = {
        .navigator = navigator,
        .layer = layer,
        .kit = &layer->kits[kit],
        .ground = sim_atlas_footway(&navigator->atlas, navigator->scene, journey->profile),
        .journey = *journey,
        .effort = effort};
    sim_way *found = &routing.kit->way;
    *way = found;
    found->count = 0;
    sim_finding finding = by_method(&routing);
    if (finding != SIM_FOUND_NONE || !routing.stranded || !navigator->scene) return finding;
    sim_waypoint nearest = found->points[0];
    size_t count = found->count;
    finding = by_way_of_sliding(&routing);
    if (finding != SIM_FOUND_NONE) return finding;
    found->points[0] = nearest;
    found->count = count;
    return finding;
}
