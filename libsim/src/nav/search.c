#include "nav/search.h"

#include "base/heap.h"

static const float GREED = 1.2f;      /* weighted A*: far fewer visits for slightly longer routes */
static const float LONGEST_PULL = 12; /* spacings; bounds the cost of pulling a route straight */
static const float LONGEST_DIRECT = 64; /* spacings */
enum { WAYS_OUT = 16, MOST_SLIDING_STEPS = 32 };
static const float SLIDING_STEP = 0.1f; /* m */

typedef struct visit {
    uint32_t stamp; /* the search's if reached, and one more once expanded */
    uint32_t toward_goal;
    float cost; /* m */
} visit;

struct sim_searcher {
    const sim_waymarkers *markers;
    visit *visits;
    uint64_t *open;
    uint32_t stamp;
};

sim_searcher *sim_searcher_create(sim_pool *pool, const sim_waymarkers *markers) {
    sim_searcher *searcher = SIM_ALLOC(pool, sim_searcher, 1);
    if (!searcher) return NULL;
    searcher->markers = markers;
    searcher->visits = SIM_ALLOC(pool, visit, markers->count);
    /* A link is followed at most once, from the end that is expanded first. */
    searcher->open = SIM_ALLOC(pool, uint64_t, markers->link_start[markers->count] / 2 + 1);
    return searcher->visits && searcher->open ? searcher : NULL;
}

static uint32_t fresh_stamp(sim_searcher *searcher) {
    if (searcher->stamp > UINT32_MAX - 4) {
        memset(searcher->visits, 0, searcher->markers->count * sizeof(visit));
        searcher->stamp = 0;
    }
    return searcher->stamp += 2;
}

/* Searches from the goal, so that the links come out in walking order. The two share a region. */
static void search(sim_searcher *searcher, uint32_t profile, uint32_t start, uint32_t goal,
                   uint32_t *work) {
    const sim_waymarkers *markers = searcher->markers;
    visit *visits = searcher->visits;
    uint32_t reached = fresh_stamp(searcher), expanded = reached + 1;
    size_t open = 0;
    visits[goal] = (visit){reached, SIM_NO_MARKER, 0};
    sim_heap_push(searcher->open, &open, goal);
    while (open > 0) {
        uint32_t from = (uint32_t)sim_heap_pop(searcher->open, &open);
        if (from == start) return;
        if (visits[from].stamp == expanded) continue;
        visits[from].stamp = expanded;
        ++*work;
        for (uint32_t i = markers->link_start[from]; i < markers->link_start[from + 1]; i++) {
            const sim_link *link = &markers->links[i];
            visit *next = &visits[link->to];
            float cost = visits[from].cost + link->length;
            if (!(link->profiles >> profile & 1) || next->stamp == expanded ||
                (next->stamp == reached && next->cost <= cost))
                continue;
            *next = (visit){reached, from, cost};
            float left = sim_vec3_distance(markers->at[link->to], markers->at[start]);
            sim_heap_push(searcher->open, &open, sim_float_key(cost + GREED * left, link->to));
        }
    }
}

static bool walks(const sim_waymarkers *markers, const sim_journey *journey, sim_vec3 from,
                  sim_vec3 to, float within, float spacings, uint32_t *work) {
    float longest = spacings * markers->spacing;
    if (sim_xz_distance2(from, to) > longest * longest) return false;
    *work += 2;
    return sim_mover_reaches(markers->scene, &markers->profiles[journey->profile], from, to,
                             within);
}

static void pull_straight(const sim_searcher *searcher, const sim_journey *journey, uint32_t marker,
                          sim_turns *turns, uint32_t *work) {
    const sim_waymarkers *markers = searcher->markers;
    sim_vec3 from = journey->from;
    for (;;) { /* `marker` is in a straight walk from `from` */
        uint32_t next = searcher->visits[marker].toward_goal;
        bool last = next == SIM_NO_MARKER;
        if (!walks(markers, journey, from, last ? journey->to : markers->at[next],
                   last ? journey->within : 0, LONGEST_PULL, work)) {
            turns->at[turns->count++] = markers->at[marker];
            from = markers->at[marker];
        }
        turns->cut_short = !last && turns->count == SIM_MAX_TURNS;
        if (last || turns->cut_short) return;
        marker = next;
    }
}

static bool slides_to(const sim_waymarkers *markers, const sim_journey *journey, sim_vec3 to) {
    const sim_profile *profile = &markers->profiles[journey->profile];
    sim_stance stance = {.at = journey->from};
    for (int left = (int)(2 * sim_vec3_distance(stance.at, to) / SLIDING_STEP); left > 0; left--) {
        sim_vec3 before = stance.at;
        sim_xz way = sim_xz_unit(sim_xz_between(before, to), (sim_xz){0, 0});
        stance = sim_mover_walk(markers->scene, profile, stance, sim_xz_scale(way, SLIDING_STEP));
        if (sim_vec3_distance2(stance.at, to) <= SLIDING_STEP * SLIDING_STEP) return true;
        if (sim_xz_distance2(stance.at, before) < 1e-6f) break;
    }
    return false;
}

static bool has_neighbour_in(const sim_waymarkers *markers, const sim_journey *journey,
                             uint32_t region) {
    sim_marker_range ranges[3];
    for (uint32_t row = sim_waymarkers_around(markers, sim_xz_of(journey->from), ranges);
         row-- > 0;)
        for (uint32_t marker = ranges[row].begin; marker < ranges[row].end; marker++)
            if (markers->components[journey->profile][marker] == region) return true;
    return false;
}

/* A body can slide into a nook from which no straight line is clear. It leaves by sliding too, and
 * asks again from where that ends. */
static bool find_way_out(const sim_waymarkers *markers, const sim_journey *journey, uint32_t region,
                         sim_turns *turns, uint32_t *work) {
    if (!has_neighbour_in(markers, journey, region)) return false;
    for (int way = 0; way < WAYS_OUT; way++) {
        sim_xz step =
            sim_xz_scale(sim_xz_from_yaw(sim_radians(360.0 * way / WAYS_OUT)), SLIDING_STEP);
        sim_stance stance = {.at = journey->from};
        for (int steps = 1; steps <= MOST_SLIDING_STEPS; steps++) {
            stance =
                sim_mover_walk(markers->scene, &markers->profiles[journey->profile], stance, step);
            if (steps & (steps - 1) || steps < 4) continue; /* looks about after 4, 8, 16... */
            *work += 10;
            if (sim_waymarkers_component(markers, journey->profile, stance.at, 0) != region ||
                !slides_to(markers, journey, stance.at))
                continue;
            *turns = (sim_turns){.count = 1, .cut_short = 1, .at = {stance.at}};
            return true;
        }
    }
    return false;
}

bool sim_search_route(sim_searcher *searcher, const sim_journey *journey, sim_turns *turns,
                      uint32_t *work) {
    const sim_waymarkers *markers = searcher->markers;
    *turns = (sim_turns){0};
    if (walks(markers, journey, journey->from, journey->to, journey->within, LONGEST_DIRECT, work))
        return true;
    *work += 4;
    const uint32_t *regions = markers->components[journey->profile];
    uint32_t goal = sim_waymarkers_anchor(markers, journey->profile, journey->to, journey->within);
    if (goal == SIM_NO_MARKER) return false;
    uint32_t start = sim_waymarkers_anchor(markers, journey->profile, journey->from, 0);
    if (start == SIM_NO_MARKER || regions[start] != regions[goal])
        return find_way_out(markers, journey, regions[goal], turns, work);
    search(searcher, journey->profile, start, goal, work);
    pull_straight(searcher, journey, start, turns, work);
    return true;
}
