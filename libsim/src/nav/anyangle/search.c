#include "base/heap.h"
#include "nav/anyangle/searcher.h"

enum { MOST_SIDES = 16 };
static const float SAME_PLACE = 0.001f; /* m */

sim_anyangle *sim_anyangle_create(sim_pool *pool, const sim_navmesh *mesh) {
    sim_anyangle *searcher = SIM_ALLOC(pool, sim_anyangle, 1);
    if (!searcher || !sim_layout_draw(&searcher->layout, pool, mesh)) return NULL;
    searcher->pool = pool;
    searcher->mesh = mesh;
    searcher->horizon = sim_horizon_create(pool, &mesh->components);
    searcher->pivots = SIM_ALLOC(pool, sim_arrival, searcher->layout.pivot_count);
    searcher->takeoffs = SIM_ALLOC(pool, sim_arrival, mesh->leap_count);
    searcher->marks = SIM_ALLOC(pool, sim_goal_mark, mesh->polygon_count);
    bool whole = searcher->horizon && searcher->pivots && searcher->takeoffs && searcher->marks;
    return whole ? searcher : NULL;
}

/* The polygons that an end of a route belongs to, its own first. */
typedef struct sides {
    uint32_t polygons[MOST_SIDES + 1], count;
} sides;

static bool has_corner_at(const sim_navmesh *mesh, uint32_t polygon, sim_vec3 at) {
    for (uint32_t i = mesh->first_corner[polygon]; i < mesh->first_corner[polygon + 1]; i++)
        if (sim_map_same(mesh->corners[i].at, at)) return true;
    return false;
}

/* No route passes through a point where two walls touch, but one may start or end on either side.
 */
static sides sides_of(const sim_navmesh *mesh, sim_spot spot) {
    sides found = {{spot.polygon}, 1};
    if (!has_corner_at(mesh, spot.polygon, spot.at)) return found;
    sim_spot near[MOST_SIDES];
    uint32_t count = sim_navmesh_near(mesh, spot.at, SAME_PLACE, near, MOST_SIDES);
    for (uint32_t i = 0; i < count; i++)
        if (near[i].polygon != spot.polygon && has_corner_at(mesh, near[i].polygon, spot.at))
            found.polygons[found.count++] = near[i].polygon;
    return found;
}

static bool may_lead(sim_anyangle *searcher, const sides *from, const sides *to) {
    const uint32_t *component = searcher->mesh->components.of;
    for (uint32_t i = 0; i < from->count; i++)
        for (uint32_t j = 0; j < to->count; j++)
            if (sim_horizon_leads(searcher->horizon, component[from->polygons[i]],
                                  component[to->polygons[j]]))
                return true;
    return false;
}

static void begin(sim_anyangle *searcher, sim_spot goal, const sides *goals) {
    const sim_navmesh *mesh = searcher->mesh;
    if (++searcher->search == 0) {
        memset(searcher->pivots, 0, searcher->layout.pivot_count * sizeof *searcher->pivots);
        memset(searcher->takeoffs, 0, mesh->leap_count * sizeof *searcher->takeoffs);
        memset(searcher->marks, 0, mesh->polygon_count * sizeof *searcher->marks);
        searcher->search = 1;
    }
    searcher->root_count = searcher->lead_count = searcher->open_count = searcher->fresh_count = 0;
    searcher->out_of_memory = false;
    searcher->goal = goal.at;
    searcher->goal_slack = sim_spot_slack(mesh, goal);
    searcher->best_cost = DBL_MAX;
    for (uint32_t i = 0; i < goals->count; i++) {
        for (uint32_t polygon = goals->polygons[i];
             polygon != SIM_NO_POLYGON && searcher->marks[polygon].search != searcher->search;
             polygon = searcher->layout.way_out[polygon])
            searcher->marks[polygon] = (sim_goal_mark){searcher->search, false};
        searcher->marks[goals->polygons[i]].has_goal = true;
    }
}

/* False once nothing is left that could beat the best route. */
static bool next_lead(sim_anyangle *searcher, sim_lead *lead) {
    /* A cone that has not split goes straight on, without the cost of the heap. */
    if (searcher->fresh_count == 1 && searcher->best_cost == DBL_MAX) {
        *lead = (sim_lead){SIM_LEAD_CONE, .cone = searcher->fresh[--searcher->fresh_count]};
        return true;
    }
    sim_anyangle_queue_fresh(searcher);
    float bound = searcher->best_cost < FLT_MAX ? (float)searcher->best_cost : FLT_MAX;
    while (searcher->open_count > 0 && searcher->open[0] <= sim_float_key(bound, UINT32_MAX)) {
        *lead = searcher->leads[(uint32_t)sim_heap_pop(searcher->open, &searcher->open_count)];
        if (lead->kind == SIM_LEAD_CONE) return true;
        sim_arrival *arrival =
            (lead->kind == SIM_LEAD_PIVOT ? searcher->pivots : searcher->takeoffs) + lead->index;
        if (!arrival->waiting) continue;
        arrival->waiting = false;
        return true;
    }
    return false;
}

/* A place that the search has come to, in view of a root. */
typedef struct outpost {
    sim_vec3 at;
    uint32_t root;
} outpost;

static outpost outpost_of(const sim_anyangle *searcher, const sim_lead *lead) {
    if (lead->kind == SIM_LEAD_CONE)
        return (outpost){sim_view_cone_middle(searcher, &lead->cone), lead->cone.root};
    if (lead->kind == SIM_LEAD_LEAP)
        return (outpost){searcher->mesh->leaps[lead->index].from,
                         searcher->takeoffs[lead->index].root};
    const sim_arrival *arrival = &searcher->pivots[lead->index];
    return (outpost){searcher->mesh->corners[arrival->wedge.corner].at, arrival->root};
}

/* False if the budget ran out, with *nearest as near to the goal as the search came. */
static bool spread(sim_anyangle *searcher, sim_effort *effort, outpost *nearest) {
    bool watched = effort->budget > 0 || effort->visited_capacity > 0;
    float least = sim_vec3_distance2(nearest->at, searcher->goal);
    for (sim_lead lead; !searcher->out_of_memory && next_lead(searcher, &lead);) {
        outpost place = watched ? outpost_of(searcher, &lead) : *nearest;
        if (!sim_effort_spend(effort, place.at)) return false;
        if (watched && sim_vec3_distance2(place.at, searcher->goal) < least) {
            least = sim_vec3_distance2(place.at, searcher->goal);
            *nearest = place;
        }
        if (lead.kind == SIM_LEAD_CONE)
            sim_anyangle_shine_through(searcher, &lead.cone);
        else if (lead.kind == SIM_LEAD_PIVOT)
            sim_anyangle_turn(searcher, lead.index);
        else
            sim_anyangle_leap(searcher, lead.index);
    }
    return true;
}

static bool is_on_the_way(sim_vec3 from, sim_vec3 by, sim_vec3 to) {
    sim_dxz in = sim_dxz_between(from, by), out = sim_dxz_between(by, to);
    return sim_dxz_cross(in, out) == 0 && sim_dxz_dot(in, out) >= 0;
}

static bool add_route(const sim_anyangle *searcher, outpost end, sim_way *way) {
    size_t first = way->count;
    if (!sim_way_add(way, end.at, false)) return false;
    for (uint32_t i = end.root; i != SIM_NO_INDEX; i = searcher->roots[i].parent) {
        const sim_root *root = &searcher->roots[i];
        sim_waypoint *after = &way->points[way->count - 1];
        bool walked = !after->by_leap && root->parent != SIM_NO_INDEX && !root->by_leap;
        if (walked && is_on_the_way(searcher->roots[root->parent].place, root->place, after->at))
            continue;
        if (!after->by_leap && (root->by_leap || way->count > first + 1) &&
            sim_map_same(root->place, after->at))
            way->count--; /* a leap starts or ends right there */
        if (!sim_way_add(way, root->place, root->by_leap)) return false;
    }
    for (size_t low = first, high = way->count - 1; low < high; low++, high--) {
        sim_waypoint kept = way->points[low];
        way->points[low] = way->points[high];
        way->points[high] = kept;
    }
    return true;
}

sim_finding sim_anyangle_search(sim_anyangle *searcher, sim_spot from, sim_spot to,
                                sim_effort *effort, sim_way *way) {
    sides starts = sides_of(searcher->mesh, from), goals = sides_of(searcher->mesh, to);
    if (!may_lead(searcher, &starts, &goals)) return SIM_FOUND_NONE;
    begin(searcher, to, &goals);
    sim_anyangle_shine_from(searcher, (sim_root){.place = from.at, .parent = SIM_NO_INDEX},
                            starts.polygons, starts.count);
    outpost end = {from.at, 0};
    bool finished = spread(searcher, effort, &end), found = searcher->best_cost < DBL_MAX;
    if (searcher->out_of_memory) return SIM_FOUND_NO_MEMORY;
    if (finished && !found) return SIM_FOUND_NONE;
    if (found) end = (outpost){to.at, searcher->best_root};
    if (!add_route(searcher, end, way)) return SIM_FOUND_NO_MEMORY;
    return finished ? SIM_FOUND : SIM_FOUND_PART;
}
