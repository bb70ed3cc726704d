/* Expands the leads of an any-angle search. */
#include "nav/anyangle/searcher.h"

/* m. A smaller saving is only rounding in the sums. */
static const double LEAST_SAVING = 1e-9;

static bool add_root(sim_anyangle *searcher, sim_root root, uint32_t *index) {
    if (!SIM_SEARCH_ROOM(searcher, roots, root_capacity, searcher->root_count + 1)) return false;
    *index = (uint32_t)searcher->root_count;
    searcher->roots[searcher->root_count++] = root;
    return true;
}

/* Turns a wedge right or left until it holds some of the shadow that its vertex casts, as seen
 * along `heading`. False if a wall comes first. */
static bool find_shadow(const sim_anyangle *searcher, sim_dxz heading, bool right,
                        sim_wedge *wedge) {
    const sim_navmesh *mesh = searcher->mesh;
    sim_vec3 at = mesh->corners[wedge->corner].at;
    for (;;) {
        sim_dxz limit = sim_dxz_between(at, sim_wedge_limit(mesh, *wedge, right));
        double side = sim_dxz_cross(heading, limit);
        if (right ? side > 0 : side < 0) return true;
        if (!sim_wedge_turn(mesh, &searcher->layout, wedge, right)) return false;
        if (side == 0 && sim_dxz_dot(heading, limit) > 0) return true;
    }
}

static bool casts_shadow(const sim_anyangle *searcher, sim_dxz heading, sim_wedge wedge) {
    sim_wedge other = wedge;
    return find_shadow(searcher, heading, true, &wedge) ||
           find_shadow(searcher, heading, false, &other);
}

/* Only the cheapest way to a pivot goes on from it. Two that nearly tie cast different shadows, and
 * the gap between those must not be lost, so the pivot then shines all round. */
static void see_pivot(sim_anyangle *searcher, uint32_t root, sim_dxz heading, sim_wedge wedge) {
    uint32_t pivot = searcher->layout.joints[wedge.corner].pivot;
    sim_arrival *best = &searcher->pivots[pivot];
    sim_vec3 at = searcher->mesh->corners[wedge.corner].at;
    double cost = searcher->roots[root].cost + sim_dxz_length(heading);
    sim_arrival arrival = {.cost = cost, .search = searcher->search, .root = root, .wedge = wedge};
    if (best->search != searcher->search || cost < best->cost - SIM_NEAR_TIE) {
        *best = arrival;
        if (!casts_shadow(searcher, heading, wedge)) return;
    } else {
        if (cost > best->cost + SIM_NEAR_TIE) return;
        sim_dxz before = sim_dxz_between(searcher->roots[best->root].at, at);
        bool alike = sim_dxz_cross(before, heading) == 0 && sim_dxz_dot(before, heading) >= 0;
        if (cost < best->cost - LEAST_SAVING)
            *best = arrival;
        else if (alike || best->all_round)
            return;
        best->all_round = true;
    }
    best->waiting = true;
    sim_anyangle_queue(searcher, (sim_lead){SIM_LEAD_PIVOT, .index = pivot},
                       best->cost + sim_map_distance(at, searcher->goal));
}

static bool is_open(sim_dxz side) {
    return side.x == 0 && side.z == 0;
}

static bool lights(const sim_view_cone *cone, sim_dxz point, double slack) {
    double left = sim_dxz_cross(cone->left, point), right = sim_dxz_cross(cone->right, point);
    if (left >= 0 && right <= 0) return true;
    return slack > 0 && left >= -slack * sim_dxz_length(cone->left) &&
           right <= slack * sim_dxz_length(cone->right);
}

/* The goal and the leaps in the cone's polygon. */
static inline void see_targets(sim_anyangle *searcher, const sim_view_cone *cone) {
    const sim_navmesh *mesh = searcher->mesh;
    const sim_root *root = &searcher->roots[cone->root];
    sim_goal_mark mark = searcher->marks[cone->polygon];
    if (mark.search == searcher->search && mark.has_goal) {
        sim_dxz to_goal = sim_dxz_between(root->at, searcher->goal);
        double cost = root->cost + sim_dxz_length(to_goal);
        if (cost < searcher->best_cost && lights(cone, to_goal, searcher->goal_slack)) {
            searcher->best_cost = cost;
            searcher->best_root = cone->root;
        }
    }
    for (uint32_t i = mesh->first_leap[cone->polygon]; i < mesh->first_leap[cone->polygon + 1];
         i++) {
        const sim_leap *leap = &mesh->leaps[i];
        sim_dxz to_leap = sim_dxz_between(root->at, leap->from);
        if (!lights(cone, to_leap, searcher->layout.takeoff_slack[i])) continue;
        sim_arrival *best = &searcher->takeoffs[i];
        double cost = root->cost + sim_dxz_length(to_leap);
        if (best->search == searcher->search && cost >= best->cost - LEAST_SAVING) continue;
        *best = (sim_arrival){cost, searcher->search, cone->root, .waiting = true};
        sim_anyangle_queue(searcher, (sim_lead){SIM_LEAD_LEAP, .index = i},
                           cost + sim_map_distance(leap->from, leap->to) +
                               sim_map_distance(leap->to, searcher->goal));
    }
}

/* A corner from a cone's root, and how far it is inside each side, in no particular unit. */
typedef struct sighting {
    sim_dxz at;
    double in_left, in_right;
} sighting;

/* Near a root, a cone may be open on a side, which is then zero. */
static inline sighting sight(const sim_view_cone *cone, sim_vec3 root, sim_vec3 corner,
                             bool near_root) {
    sim_dxz at = sim_dxz_between(root, corner);
    return (sighting){at, near_root && is_open(cone->left) ? 1 : sim_dxz_cross(cone->left, at),
                      near_root && is_open(cone->right) ? 1 : sim_dxz_cross(at, cone->right)};
}

static inline void see_corner(sim_anyangle *searcher, const sim_view_cone *cone, uint32_t corner,
                              sighting seen) {
    if (seen.in_left >= 0 && seen.in_right >= 0 &&
        searcher->layout.joints[corner].pivot != SIM_NO_INDEX)
        see_pivot(searcher, cone->root, seen.at, (sim_wedge){cone->polygon, corner});
}

static inline bool falls_on(sighting from, sighting to) {
    return to.in_left > 0 && from.in_right > 0 && sim_dxz_cross(from.at, to.at) > 0;
}

/* Sends on the part of a cone that falls on an edge, unless into a wall or an empty dead end. */
static inline void pass_edge(sim_anyangle *searcher, const sim_view_cone *cone, uint32_t edge,
                             sighting from, sighting to) {
    uint32_t twin = searcher->layout.joints[edge].twin;
    if (twin == SIM_NO_INDEX) return;
    uint32_t beyond = searcher->mesh->corners[edge].beyond;
    if ((searcher->layout.way_out[beyond] == cone->polygon &&
         searcher->marks[beyond].search != searcher->search) ||
        !SIM_SEARCH_ROOM(searcher, fresh, fresh_capacity, searcher->fresh_count + 1))
        return;
    searcher->fresh[searcher->fresh_count++] =
        (sim_view_cone){.left = from.in_left > 0 ? from.at : cone->left,
                        .right = to.in_right > 0 ? to.at : cone->right,
                        .root = cone->root,
                        .polygon = beyond,
                        .edge = twin,
                        .crossed = cone->crossed + 1};
}

/* Whether a segment is all on the root's side of a line that crosses the view, or touches it. */
static inline bool is_short_of(sim_dxz left, sim_dxz right, sim_dxz from, sim_dxz to) {
    sim_dxz line = sim_dxz_sub(left, right);
    double a = sim_dxz_cross(line, sim_dxz_sub(from, right));
    if (a > 0) return false;
    double b = sim_dxz_cross(line, sim_dxz_sub(to, right));
    return b <= 0 && a + b < 0;
}

/* Where rounding has dented a polygon, a grazing cone would otherwise go back and round again. Two
 * edges never cross, so the line of one of them tells which is the nearer. */
static bool is_behind(sim_dxz entry_left, sim_dxz entry_right, sim_dxz from, sim_dxz to) {
    return is_short_of(entry_left, entry_right, from, to) ||
           is_short_of(to, from, entry_left, entry_right);
}

void sim_anyangle_shine_through(sim_anyangle *searcher, const sim_view_cone *cone) {
    const sim_navmesh *mesh = searcher->mesh;
    if (cone->crossed > mesh->polygon_count) return; /* no line meets a convex polygon twice */
    see_targets(searcher, cone);
    sim_vec3 root = searcher->roots[cone->root].at;
    uint32_t edge = sim_corner_after(mesh, cone->polygon, cone->edge);
    sighting from = sight(cone, root, mesh->corners[edge].at, false);
    sim_dxz entry_left = from.at, entry_right = sim_dxz_between(root, mesh->corners[cone->edge].at);
    while (edge != cone->edge) {
        uint32_t next = sim_corner_after(mesh, cone->polygon, edge);
        sighting to = sight(cone, root, mesh->corners[next].at, false);
        /* A dent can put a corner more than half a turn from the far side of a wide cone. */
        if (to.in_left <= 0 && to.in_right <= 0) {
            bool rightward = sim_dxz_dot(to.at, sim_dxz_sub(entry_right, entry_left)) > 0;
            *(rightward ? &to.in_left : &to.in_right) = 1;
        }
        if (next != cone->edge) see_corner(searcher, cone, next, to);
        if (falls_on(from, to) && !is_behind(entry_left, entry_right, from.at, to.at))
            pass_edge(searcher, cone, edge, from, to);
        from = to;
        edge = next;
    }
}

static void add_home(sim_anyangle *searcher, uint32_t polygon) {
    for (size_t i = 0; i < searcher->home_count; i++)
        if (searcher->homes[i] == polygon) return;
    if (SIM_SEARCH_ROOM(searcher, homes, home_capacity, searcher->home_count + 1))
        searcher->homes[searcher->home_count++] = polygon;
}

/* Lights a polygon that the root lies in. With `gather`, it adds any other such next to it. */
static void shine_within(sim_anyangle *searcher, const sim_view_cone *cone, bool gather) {
    const sim_navmesh *mesh = searcher->mesh;
    see_targets(searcher, cone);
    sim_vec3 root = searcher->roots[cone->root].at;
    uint32_t first = mesh->first_corner[cone->polygon], end = mesh->first_corner[cone->polygon + 1];
    sighting from = sight(cone, root, mesh->corners[first].at, true);
    for (uint32_t edge = first; edge < end; edge++) {
        uint32_t next = edge + 1 == end ? first : edge + 1;
        sighting to = sight(cone, root, mesh->corners[next].at, true);
        if (!is_open(to.at)) see_corner(searcher, cone, next, to);
        if (gather && searcher->layout.joints[edge].twin != SIM_NO_INDEX &&
            sim_map_gap(mesh->corners[edge].at, mesh->corners[next].at, root) == 0)
            add_home(searcher, mesh->corners[edge].beyond);
        else if (falls_on(from, to))
            pass_edge(searcher, cone, edge, from, to);
        from = to;
    }
}

void sim_anyangle_shine_from(sim_anyangle *searcher, sim_root root, const uint32_t *polygons,
                             uint32_t count) {
    sim_view_cone cone = {0};
    root.at = sim_spot_inside(searcher->mesh, (sim_spot){root.place, polygons[0]});
    if (!add_root(searcher, root, &cone.root)) return;
    searcher->home_count = 0;
    for (uint32_t i = 0; i < count; i++) add_home(searcher, polygons[i]);
    for (size_t i = 0; i < searcher->home_count; i++) {
        cone.polygon = searcher->homes[i];
        shine_within(searcher, &cone, true);
    }
}

/* From a wedge on to the wall. The first is lit only beyond `heading`, unless that is zero. */
static void shine_round(sim_anyangle *searcher, uint32_t root, sim_wedge wedge, sim_dxz heading,
                        bool right) {
    sim_view_cone cone = {.root = root};
    *(right ? &cone.left : &cone.right) = heading;
    do {
        cone.polygon = wedge.polygon;
        shine_within(searcher, &cone, false);
        cone.left = cone.right = (sim_dxz){0, 0};
    } while (sim_wedge_turn(searcher->mesh, &searcher->layout, &wedge, right));
}

void sim_anyangle_turn(sim_anyangle *searcher, uint32_t pivot) {
    sim_arrival arrival = searcher->pivots[pivot];
    sim_vec3 at = searcher->mesh->corners[arrival.wedge.corner].at;
    sim_dxz heading = sim_dxz_between(searcher->roots[arrival.root].at, at);
    uint32_t root;
    if (!add_root(searcher, (sim_root){at, at, arrival.root, arrival.cost, false}, &root)) return;
    if (arrival.all_round) {
        while (sim_wedge_turn(searcher->mesh, &searcher->layout, &arrival.wedge, false)) {
        }
        shine_round(searcher, root, arrival.wedge, (sim_dxz){0, 0}, true);
        return;
    }
    for (int right = 0; right < 2; right++) {
        sim_wedge wedge = arrival.wedge;
        if (find_shadow(searcher, heading, right, &wedge))
            shine_round(searcher, root, wedge, heading, right);
    }
}

void sim_anyangle_leap(sim_anyangle *searcher, uint32_t index) {
    const sim_leap *leap = &searcher->mesh->leaps[index];
    sim_arrival arrival = searcher->takeoffs[index];
    sim_root landing = {.place = leap->to,
                        .cost = arrival.cost + sim_map_distance(leap->from, leap->to),
                        .by_leap = true};
    if (add_root(searcher, (sim_root){leap->from, leap->from, arrival.root, arrival.cost, false},
                 &landing.parent))
        sim_anyangle_shine_from(searcher, landing, &leap->to_polygon, 1);
}
