/* Joins two places to the waymarkers or to a roadmap. */
#include "nav/guide/route.h"

enum { MOST_NEARBY = 128, MOST_ENDS = 8 };
static const float LONGEST_DIRECT = 256; /* m of a straight walk that is worth trying first */

static bool is_worth_trying(const sim_journey *journey) {
    return sim_xz_distance2(journey->from, journey->to) <= LONGEST_DIRECT * LONGEST_DIRECT;
}

static bool walks_direct(const sim_routing *routing) {
    const sim_journey *journey = &routing->journey;
    return is_worth_trying(journey) &&
           sim_routing_walks(routing, journey->from, journey->to, journey->within);
}

typedef enum proof { UNTRIED, WALKED, BARRED } proof;

/* The markers round one end of a journey, nearest first. A walk is tried only when it matters. */
typedef struct nearby {
    uint32_t count;
    uint32_t markers[MOST_NEARBY];
    uint8_t proofs[MOST_NEARBY];
} nearby;

static void look_round(const sim_routing *routing, sim_vec3 at, nearby *near) {
    near->count =
        sim_waymarkers_near(routing->navigator->atlas.markers, at, near->markers, MOST_NEARBY);
    for (uint32_t i = 0; i < near->count; i++) near->proofs[i] = UNTRIED;
}

/* The nearest marker that the start walks to, of those that lead to `goal` if that is a marker. */
static uint32_t first_marker(sim_routing *routing, nearby *starts, uint32_t goal) {
    const sim_graph *graph = routing->layer->graph;
    const uint32_t *component = graph->components.of;
    for (uint32_t i = 0; i < starts->count; i++) {
        uint32_t marker = starts->markers[i];
        if (goal == SIM_NO_NODE
                ? graph->first[marker] == graph->first[marker + 1]
                : !sim_horizon_leads(routing->kit->horizon, component[marker], component[goal]))
            continue;
        if (starts->proofs[i] == UNTRIED)
            starts->proofs[i] =
                sim_routing_walks(routing, routing->journey.from, graph->at[marker], 0) ? WALKED
                                                                                        : BARRED;
        if (starts->proofs[i] == WALKED) return marker;
        if (goal != SIM_NO_NODE && !routing->stranded) routing->stranded = component[goal] + 1;
    }
    return SIM_NO_NODE;
}

static bool is_last_marker(const sim_routing *routing, uint32_t marker) {
    sim_stance stance;
    return sim_mover_stand(routing->ground.scene, routing->ground.profile,
                           routing->layer->graph->at[marker], &stance) &&
           sim_routing_walks(routing, stance.at, routing->journey.to, routing->journey.within);
}

/* One that keeps to the links still walks straight to what is nearer than they are. */
static bool leaves_the_links(const sim_routing *routing, uint32_t start, uint32_t goal) {
    const sim_journey *journey = &routing->journey;
    const sim_vec3 *at = routing->layer->graph->at;
    float off_links =
        sim_vec3_distance(journey->from, at[start]) + sim_vec3_distance(at[goal], journey->to);
    return !journey->method.straighten &&
           sim_vec3_distance(journey->from, journey->to) <= off_links && walks_direct(routing);
}

static sim_finding between_markers(const sim_routing *routing, uint32_t start, uint32_t goal) {
    if (leaves_the_links(routing, start, goal)) return sim_route_straight(routing);
    sim_trail trail = {0};
    sim_finding finding = sim_route_between_nodes(routing, start, goal, &trail);
    return sim_route_along(routing, &trail, finding);
}

sim_finding sim_route_by_markers(sim_routing *routing) {
    bool straighten = routing->journey.method.straighten;
    if (straighten && walks_direct(routing)) return sim_route_straight(routing);
    routing->blocked = straighten && is_worth_trying(&routing->journey);
    sim_route_prefetch_corridor(routing);
    const uint32_t *component = routing->layer->graph->components.of;
    nearby starts, goals;
    look_round(routing, routing->journey.from, &starts);
    look_round(routing, routing->journey.to, &goals);
    for (uint32_t i = 0; i < goals.count; i++) {
        uint32_t goal = goals.markers[i];
        if (goals.proofs[i] == BARRED || !is_last_marker(routing, goal)) continue;
        uint32_t start = first_marker(routing, &starts, goal);
        if (start != SIM_NO_NODE) return between_markers(routing, start, goal);
        for (uint32_t j = i; j < goals.count; j++)
            if (component[goals.markers[j]] == component[goal]) goals.proofs[j] = BARRED;
    }
    if (!straighten && walks_direct(routing)) return sim_route_straight(routing);
    if (!routing->journey.method.approach) return SIM_FOUND_NONE;
    return sim_route_falls_short(routing, first_marker(routing, &starts, SIM_NO_NODE));
}

/* The marker by which a whole crowd comes to its goals, if this journey can end by it too. */
static uint32_t hub_marker(const sim_routing *routing, sim_vec3 hub, float hub_within) {
    sim_routing theirs = *routing;
    theirs.journey.to = hub;
    theirs.journey.within = hub_within;
    uint32_t near[MOST_ENDS];
    uint32_t count = sim_waymarkers_near(routing->navigator->atlas.markers, hub, near, MOST_ENDS);
    for (uint32_t i = 0; i < count; i++)
        if (is_last_marker(&theirs, near[i]))
            return is_last_marker(routing, near[i]) ? near[i] : SIM_NO_NODE;
    return SIM_NO_NODE;
}

sim_finding sim_route_by_watershed(sim_routing *routing, sim_watersheds *sheds, sim_vec3 hub,
                                   float hub_within, uint32_t *settled) {
    if (routing->journey.method.straighten && walks_direct(routing))
        return sim_route_straight(routing);
    uint32_t goal = hub_marker(routing, hub, hub_within);
    if (goal == SIM_NO_NODE) return SIM_FOUND_NONE;
    nearby starts;
    look_round(routing, routing->journey.from, &starts);
    uint32_t start = first_marker(routing, &starts, goal);
    if (start == SIM_NO_NODE) return SIM_FOUND_NONE;
    if (leaves_the_links(routing, start, goal)) return sim_route_straight(routing);
    sim_trail trail = {0};
    sim_finding finding =
        sim_watersheds_trail(sheds, start, goal, &trail, &routing->shortcuts, settled);
    return sim_route_along(routing, &trail, finding);
}

sim_finding sim_route_by_roadmap(sim_routing *routing) {
    const sim_journey *journey = &routing->journey;
    const sim_roadmap *roadmap = routing->navigator->atlas.charts[journey->profile].roadmap;
    if (walks_direct(routing)) return sim_route_straight(routing);
    sim_end starts[MOST_ENDS], goals[MOST_ENDS];
    sim_graph_query query = {.strategy = SIM_BY_ASTAR,
                             .epsilon = sim_method_epsilon(&journey->method),
                             .starts = starts,
                             .goals = goals,
                             .goal = journey->to};
    query.start_count =
        sim_roadmap_attach(roadmap, &routing->ground, journey->from, true, 0, starts, MOST_ENDS);
    query.goal_count = sim_roadmap_attach(roadmap, &routing->ground, journey->to, false,
                                          journey->within, goals, MOST_ENDS);
    if (query.start_count == 0) {
        if (query.goal_count > 0)
            routing->stranded = roadmap->graph.components.of[goals[0].node] + 1;
        return SIM_FOUND_NONE;
    }
    sim_trail trail = {0};
    sim_finding finding = query.goal_count == 0 ? SIM_FOUND_NONE
                                                : sim_graph_search(routing->kit->graph_searcher,
                                                                   &query, routing->effort, &trail);
    return finding == SIM_FOUND_NONE ? sim_route_falls_short(routing, starts[0].node)
                                     : sim_route_along(routing, &trail, finding);
}
