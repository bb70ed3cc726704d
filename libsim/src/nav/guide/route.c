#include "nav/guide/route.h"

enum { WAYS_OUT = 16, MOST_SLIDING_STEPS = 32 };
static const float SLIDING_STEP = 0.1f; /* m */
static const float CLOSE_BY = 8;        /* m, within which a goal may share a nook with the start */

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

/* Adds a slide but for its end, as straight walks wherever the mover allows and otherwise step by
 * step. False if memory has run out. */
static bool add_slide(const sim_routing *routing, const sim_vec3 *steps, int last) {
    for (int from = 0, to; from < last; from = to) {
        if (!sim_way_add(&routing->kit->way, steps[from], false)) return false;
        to = last;
        while (to > from + 1 && !sim_footway_clear(&routing->ground, steps[from], steps[to], 0))
            to--;
    }
    return true;
}

static sim_finding after_slide(const sim_routing *routing, const sim_vec3 *steps, int last) {
    sim_routing onward = *routing;
    onward.journey.from = steps[last];
    onward.journey.method.approach = false;
    routing->kit->way.count = 0;
    return add_slide(routing, steps, last) ? by_method(&onward) : SIM_FOUND_NO_MEMORY;
}

/* A body can slide into a nook from which no straight line is clear. It leaves by sliding too. */
static sim_finding by_way_of_sliding(const sim_routing *routing) {
    for (int direction = 0; direction < WAYS_OUT; direction++) {
        sim_xz step =
            sim_xz_scale(sim_xz_from_yaw(sim_radians(360.0 * direction / WAYS_OUT)), SLIDING_STEP);
        sim_stance stance = {.at = routing->journey.from};
        sim_vec3 steps[MOST_SLIDING_STEPS + 1] = {stance.at};
        for (int last = 1; last <= MOST_SLIDING_STEPS; last++) {
            stance = sim_mover_walk(routing->ground.scene, routing->ground.profile, stance, step);
            steps[last] = stance.at;
            bool stopped = sim_xz_distance2(steps[last - 1], stance.at) < 1e-6f;
            /* It looks about after 4, 8, 16... steps, and where it stops. */
            if (stopped ? last > 1 : last >= 4 && !(last & (last - 1))) {
                sim_finding finding = after_slide(routing, steps, last - stopped);
                if (finding != SIM_FOUND_NONE) return finding;
            }
            if (stopped) break;
        }
    }
    return SIM_FOUND_NONE;
}

static sim_routing begin(const sim_navigator *navigator, uint32_t kit, const sim_journey *journey,
                         sim_effort *effort) {
    const sim_layer *layer =
        navigator->layers[journey->profile][sim_layer_kind_of(journey->method.algo)];
    layer->kits[kit].way.count = 0;
    return (sim_routing){
        .navigator = navigator,
        .layer = layer,
        .kit = &layer->kits[kit],
        .ground = sim_atlas_footway(&navigator->atlas, navigator->scene, journey->profile),
        .journey = *journey,
        .effort = effort};
}

sim_finding sim_route_find_in_crowd(const sim_navigator *navigator, const sim_journey *journey,
                                    sim_vec3 hub, float hub_within, uint32_t *settled,
                                    const sim_way **way) {
    sim_layer *layer = navigator->layers[journey->profile][SIM_LAYER_MARKERS];
    if (!sim_layer_expect_crowds(layer)) return SIM_FOUND_NO_MEMORY;
    sim_effort effort = {0};
    sim_routing routing = begin(navigator, 0, journey, &effort);
    *way = &routing.kit->way;
    return sim_route_by_watershed(&routing, layer->watersheds, hub, hub_within, settled);
}

sim_finding sim_route_find(const sim_navigator *navigator, uint32_t kit, const sim_journey *journey,
                           sim_effort *effort, const sim_way **way) {
    sim_routing routing = begin(navigator, kit, journey, effort);
    sim_way *found = &routing.kit->way;
    *way = found;
    sim_finding finding = by_method(&routing);
    if (finding != SIM_FOUND_NONE || !routing.stranded || !navigator->scene || effort->fence)
        return finding;
    if (journey->cut_off == routing.stranded &&
        sim_xz_distance2(journey->from, journey->to) > CLOSE_BY * CLOSE_BY)
        return finding;
    sim_waypoint nearest = found->points[0];
    size_t count = found->count;
    finding = by_way_of_sliding(&routing);
    if (finding != SIM_FOUND_NONE) return finding;
    found->points[0] = nearest;
    found->count = count;
    effort->cut_off = routing.stranded;
    return finding;
}
