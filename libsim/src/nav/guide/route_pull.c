/* Turns a trail of nodes into the few straight walks that the mover can take. */
#include "nav/guide/route.h"

enum { LONGEST_PULL = 12 /* nodes; bounds what one leg costs to prove */ };

/* Stop n is node n of the trail, and the one after its last is the goal. */
typedef struct pulling {
    const sim_routing *routing;
    const sim_trail *trail;
    const sim_waymarkers *markers; /* NULL on a roadmap */
} pulling;

static sim_vec3 place_of(const pulling *work, uint32_t stop) {
    return stop < work->trail->count ? work->routing->layer->graph->at[work->trail->nodes[stop]]
                                     : work->routing->journey.to;
}

static bool is_landing(const pulling *work, uint32_t stop) {
    const uint32_t *nodes = work->trail->nodes;
    return work->markers && stop > 0 && stop < work->trail->count &&
           sim_waymarkers_jumps(work->markers, nodes[stop - 1], nodes[stop]);
}

static bool must_visit(const pulling *work, uint32_t stop) {
    return (work->markers && !work->routing->journey.method.straighten) || is_landing(work, stop) ||
           is_landing(work, stop + 1) ||
           (work->markers && sim_waymarkers_instructs(work->markers, work->trail->nodes[stop]));
}

static bool walks_to(const pulling *work, sim_vec3 from, uint32_t stop) {
    const sim_routing *routing = work->routing;
    if (routing->blocked && stop == work->trail->count &&
        sim_vec3_distance2(from, routing->journey.from) == 0)
        return false;
    return sim_routing_walks(routing, from, place_of(work, stop),
                             stop == work->trail->count ? routing->journey.within : 0);
}

/* The stop `known` is in a straight walk. Tries the farthest first, as open ground is the rule. */
static uint32_t farthest_stop(const pulling *work, sim_vec3 from, uint32_t known, uint32_t last) {
    uint32_t limit = known;
    while (limit < last && limit - known < LONGEST_PULL && !must_visit(work, limit)) limit++;
    for (uint32_t tried = limit; known < limit; tried = (known + limit + 1) / 2) {
        if (walks_to(work, from, tried))
            known = tried;
        else
            limit = tried - 1;
    }
    return known;
}

/* In a watershed each node has one trail onward, so what one finds from there holds for all. */
static uint8_t *shortcut_before(const pulling *work, uint32_t stop) {
    sim_shortcuts *shortcuts = work->routing->shortcuts;
    const sim_journey *journey = &work->routing->journey;
    if (!shortcuts || stop == 0 || !journey->method.straighten) return NULL;
    if (shortcuts->within < 0) {
        shortcuts->goal = journey->to;
        shortcuts->within = journey->within;
    }
    bool holds = stop + LONGEST_PULL < work->trail->count ||
                 (sim_vec3_distance2(shortcuts->goal, journey->to) == 0 &&
                  shortcuts->within == journey->within);
    return holds ? &shortcuts->spans[work->trail->nodes[stop - 1]] : NULL;
}

sim_finding sim_route_along(const sim_routing *routing, const sim_trail *trail,
                            sim_finding finding) {
    if (finding != SIM_FOUND && finding != SIM_FOUND_PART) return finding;
    bool on_roadmap = routing->journey.method.algo == SIM_ALGO_ROADMAP;
    pulling work = {routing, trail, on_roadmap ? NULL : routing->navigator->atlas.markers};
    sim_way *way = &routing->kit->way;
    sim_vec3 from = routing->journey.from;
    if (!sim_way_add(way, from, false)) return SIM_FOUND_NO_MEMORY;
    uint32_t stops = trail->count + (finding == SIM_FOUND);
    for (uint32_t stop = 0; stop < stops; stop++) {
        uint8_t unkept = 0, *span = shortcut_before(&work, stop);
        if (!span) span = &unkept;
        if (*span == 0) *span = (uint8_t)(farthest_stop(&work, from, stop, stops - 1) - stop + 1);
        stop += *span - 1u;
        sim_vec3 to = place_of(&work, stop);
        bool stays = sim_vec3_distance2(from, to) == 0;
        if (!stays && !sim_way_add(way, to, is_landing(&work, stop))) return SIM_FOUND_NO_MEMORY;
        from = to;
    }
    return finding;
}
