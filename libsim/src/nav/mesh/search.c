/* A polygon is expanded with the cone by which it looked best, and again with any that is a much
 * shorter way to another part of it. The estimate of what is left is the straight line, or more
 * where the landmarks prove a detour. */
#include "base/heap.h"
#include "nav/mesh/signposts.h"
#include "nav/mesh/straighten.h"

/* The weight of what is left to go. On open ground this one expands a fifth as many polygons as a
 * weight of 1, for routes 1% longer. */
static const float HASTE = 1.12f;
/* The share of a landmark's bound that counts, since its distances are out by a few percent. */
static const float TRUST = 0.95f;
static const float LEAP_COST = 1; /* m on top of its length, so that none is taken for nothing */
/* The share of a whole route that a second way into a polygon must save. */
static const float WORTH_A_VISIT = 0.03f;
enum { MOST_VISITS = 4 }; /* of one polygon */

#define BY_LEAP UINT32_MAX
#define NO_VISIT UINT32_MAX

/* One way into a polygon. The first is the start. */
typedef struct visit {
    sim_cone cone;
    sim_xz at;   /* where it comes in */
    float total; /* m, the estimate for the whole route */
    uint32_t polygon, parent;
    uint32_t rival;       /* the last one kept of the same polygon, or NO_VISIT */
    uint32_t left, right; /* the corners of its gate; or BY_LEAP, and the leap */
    bool expanded, dropped;
    bool by_goal; /* the goal lies in a dead end that opens on this polygon */
} visit;

struct sim_mesh_searcher {
    sim_pool *pool;
    const sim_navmesh *mesh;
    const sim_signposts *signposts;
    sim_horizon *horizon;
    /* For each polygon: `first_mark` plus its last visit. One less means `by_goal` with no visit
     * yet, and anything lower is left from an earlier search. */
    uint32_t *marks, first_mark;
    visit *visits;
    uint64_t *heap;
    sim_gate *gates;
    size_t visit_count, visit_capacity, heap_count, heap_capacity, gate_capacity;
    sim_straightener straightener;

    sim_spot from, to;
    sim_mesh_signpost goal_post;
    float goal_off_post; /* m */
};

typedef sim_mesh_searcher searcher;

sim_mesh_searcher *sim_mesh_searcher_create(sim_pool *pool, const sim_navmesh *mesh,
                                            const sim_signposts *signposts) {
    searcher *self = SIM_ALLOC(pool, searcher, 1);
    if (!self) return NULL;
    *self = (searcher){.pool = pool, .mesh = mesh, .signposts = signposts};
    self->straightener = (sim_straightener){.pool = pool, .mesh = mesh};
    self->horizon = sim_horizon_create(pool, &mesh->components);
    self->marks = SIM_ALLOC(pool, uint32_t, mesh->polygon_count);
    /* Enough for all but a search that comes into most polygons by several gates. */
    size_t usual = (size_t)mesh->polygon_count + 256;
    bool has_room = SIM_RESERVE(pool, self->visits, self->visit_capacity, 2 * usual) &&
                    SIM_RESERVE(pool, self->heap, self->heap_capacity, usual) &&
                    SIM_RESERVE(pool, self->gates, self->gate_capacity, 2 * usual) &&
                    SIM_RESERVE(pool, self->straightener.spots, self->straightener.capacity, usual);
    return has_room && self->horizon && self->marks ? self : NULL;
}

/* m at least from where a visit comes in to the goal. */
static inline float left_from(const searcher *self, const visit *in) {
    const sim_mesh_signpost *post = &self->signposts->posts[in->polygon];
    float between_posts = (float)sim_signpost_gap(post, &self->goal_post) * self->signposts->unit;
    return sim_max(between_posts * TRUST - sim_xz_apart(in->at, post->middle) - self->goal_off_post,
                   sim_xz_apart(in->at, sim_xz_of(self->to.at)));
}

/* The point of a gate through which the way from the apex to the goal is straightest. */
static inline sim_xz best_crossing(sim_xz apex, sim_xz left, sim_xz right, sim_xz goal) {
    sim_xz along = sim_xz_sub(right, left);
    sim_xz to_apex = sim_xz_sub(apex, left), to_goal = sim_xz_sub(goal, left);
    /* Without their signs, these mirror a goal that lies on the near side. */
    float apex_off = fabsf(sim_xz_cross(along, to_apex));
    float goal_off = fabsf(sim_xz_cross(along, to_goal));
    float share = (sim_xz_dot(along, to_apex) * goal_off + sim_xz_dot(along, to_goal) * apex_off) /
                  ((apex_off + goal_off) * sim_xz_dot(along, along) + FLT_MIN);
    return sim_xz_advance(left, along, sim_clamp(share, 0, 1));
}

/* Whether a visit is a much shorter way than its rival to the place where it comes in. One estimate
 * cannot speak for all of a large polygon, since the route may leave it at either end. */
static inline bool is_a_shortcut(const visit *in, const visit *rival) {
    return sim_cone_cost(&rival->cone, in->at) - sim_cone_cost(&in->cone, in->at) >
           WORTH_A_VISIT * in->total;
}

/* Whether a visit adds to those that its polygon has. If so, it drops any that it makes idle. */
static inline bool earns_a_place(visit *visits, visit *next) {
    uint32_t kept = 0;
    for (uint32_t i = next->rival; i != NO_VISIT; i = visits[i].rival) {
        const visit *rival = &visits[i];
        if ((rival->expanded || rival->total <= next->total) &&
            (++kept == MOST_VISITS || !is_a_shortcut(next, rival)))
            return false;
    }
    for (uint32_t *link = &next->rival; *link != NO_VISIT;) {
        visit *rival = &visits[*link];
        rival->dropped =
            !rival->expanded && rival->total > next->total && !is_a_shortcut(rival, next);
        if (rival->dropped)
            *link = rival->rival;
        else
            link = &rival->rival;
    }
    return true;
}

/* Keeps the visit that is drafted after the last one, unless its polygon has one as good. */
static inline void propose(searcher *self) {
    uint32_t index = (uint32_t)self->visit_count;
    visit *next = &self->visits[index];
    sim_xz goal = sim_xz_of(self->to.at);
    bool arrives = next->polygon == self->to.polygon;
    const sim_effort *tolls = self->straightener.tolls;
    if (tolls) {
        next->cone.cost += sim_toll_between(tolls, self->visits[next->parent].at, next->at);
        if (arrives) next->cone.cost += sim_toll_between(tolls, next->at, goal);
    }
    float left = left_from(self, next);
    next->total = sim_cone_cost(&next->cone, next->at) + left;
    uint32_t mark = self->marks[next->polygon];
    next->expanded = next->dropped = false;
    next->rival = NO_VISIT;
    next->by_goal = mark == self->first_mark - 1;
    if (mark >= self->first_mark) {
        next->rival = mark - self->first_mark;
        next->by_goal = self->visits[next->rival].by_goal;
        if (!earns_a_place(self->visits, next)) return;
    }
    self->marks[next->polygon] = self->first_mark + index;
    self->visit_count++;
    __builtin_prefetch(&self->mesh->corners[self->mesh->first_corner[next->polygon]]);
    sim_heap_push(self->heap, &self->heap_count,
                  sim_float_key(next->total + (HASTE - 1) * left, index));
}

/* Rules out most edges cheaply: the way back, and those to a polygon that has been expanded from
 * so near that little can be saved. */
static inline bool is_covered(const searcher *self, const visit *last, uint32_t polygon, sim_xz a,
                              sim_xz b) {
    uint32_t mark = self->marks[polygon];
    if (mark < self->first_mark) return false;
    const visit *rival = &self->visits[mark - self->first_mark];
    if (!rival->expanded) return false;
    if (last->left != BY_LEAP && self->visits[last->parent].polygon == polygon) return true;
    sim_xz at = best_crossing(last->cone.apex, a, b, sim_xz_of(self->to.at));
    return sim_cone_cost(&rival->cone, at) - sim_cone_cost(&last->cone, at) <=
           WORTH_A_VISIT * last->total;
}

static inline void cross_edge(searcher *self, uint32_t parent, uint32_t left, uint32_t right) {
    const sim_corner *corners = self->mesh->corners;
    sim_xz a = sim_xz_of(corners[left].at), b = sim_xz_of(corners[right].at);
    visit *next = &self->visits[self->visit_count];
    const visit *last = &self->visits[parent];
    if (is_covered(self, last, corners[left].beyond, a, b)) return;
    next->cone = sim_cone_through(&last->cone, a, b);
    if (next->cone.cost > last->cone.cost) { /* the last gate hems in the view from a new bend */
        next->cone.left = sim_xz_sub(sim_xz_of(corners[last->left].at), next->cone.apex);
        next->cone.right = sim_xz_sub(sim_xz_of(corners[last->right].at), next->cone.apex);
        next->cone = sim_cone_through(&next->cone, a, b);
    }
    next->at = best_crossing(next->cone.apex, a, b, sim_xz_of(self->to.at));
    next->polygon = corners[left].beyond;
    next->parent = parent;
    next->left = left;
    next->right = right;
    propose(self);
}

static void take_leap(searcher *self, uint32_t parent, uint32_t which) {
    const sim_leap *leap = &self->mesh->leaps[which];
    float cost = sim_cone_cost(&self->visits[parent].cone, sim_xz_of(leap->from)) +
                 sim_vec3_distance(leap->from, leap->to) + LEAP_COST;
    self->visits[self->visit_count] = (visit){.cone = {.apex = sim_xz_of(leap->to), .cost = cost},
                                              .at = sim_xz_of(leap->to),
                                              .polygon = leap->to_polygon,
                                              .parent = parent,
                                              .left = BY_LEAP,
                                              .right = which};
    propose(self);
}

static inline bool make_room(searcher *self, size_t more) {
    return SIM_RESERVE(self->pool, self->visits, self->visit_capacity, self->visit_count + more) &&
           SIM_RESERVE(self->pool, self->heap, self->heap_capacity, self->heap_count + more);
}

/* False if out of memory. */
static inline bool expand(searcher *self, uint32_t index) {
    const sim_navmesh *mesh = self->mesh;
    uint32_t polygon = self->visits[index].polygon;
    uint32_t first = mesh->first_corner[polygon], end = mesh->first_corner[polygon + 1];
    uint32_t leap = mesh->leap_count ? mesh->first_leap[polygon] : 0;
    uint32_t leap_end = mesh->leap_count ? mesh->first_leap[polygon + 1] : 0;
    if (!make_room(self, (size_t)(end - first) + (leap_end - leap))) return false;
    self->visits[index].expanded = true;
    bool by_goal = self->visits[index].by_goal;
    uint32_t signed_edges = by_goal ? 0 : self->signposts->posts[polygon].through;
    for (; signed_edges; signed_edges &= signed_edges - 1) {
        uint32_t corner = first + (uint32_t)__builtin_ctz(signed_edges);
        cross_edge(self, index, corner, corner + 1 == end ? first : corner + 1);
    }
    for (uint32_t corner = by_goal ? first : first + SIM_SIGNED_EDGES; corner < end; corner++)
        if (mesh->corners[corner].beyond != SIM_NO_POLYGON)
            cross_edge(self, index, corner, corner + 1 == end ? first : corner + 1);
    for (; leap < leap_end; leap++) take_leap(self, index, leap);
    return true;
}

static bool begin(searcher *self) {
    const sim_mesh_signpost *posts = self->signposts->posts;
    if (self->first_mark > UINT32_MAX / 2) {
        memset(self->marks, 0, self->mesh->polygon_count * sizeof *self->marks);
        self->first_mark = 0;
    }
    self->first_mark += (uint32_t)self->visit_count + 2;
    self->visit_count = self->heap_count = 0;
    if (!make_room(self, 1)) return false;
    self->goal_post = posts[self->to.polygon];
    self->goal_off_post = sim_xz_apart(sim_xz_of(self->to.at), self->goal_post.middle);
    for (uint32_t out = self->goal_post.way_out; out != SIM_NO_POLYGON; out = posts[out].way_out)
        self->marks[out] = self->first_mark - 1;
    sim_xz start = sim_xz_of(self->from.at);
    self->visits[0] = (visit){.cone.apex = start, .at = start, .polygon = self->from.polygon};
    propose(self);
    return true;
}

static sim_spot entry_of(const searcher *self, const visit *in) {
    return (sim_spot){{in->at.x, sim_navmesh_height(self->mesh, in->polygon, in->at), in->at.z},
                      in->polygon};
}

/* Sets *last to the goal's visit, if it comes to one. */
static sim_finding explore(searcher *self, sim_effort *effort, uint32_t *last) {
    if (!begin(self)) return SIM_FOUND_NO_MEMORY;
    while (self->heap_count > 0) {
        *last = (uint32_t)sim_heap_pop(self->heap, &self->heap_count);
        const visit *best = &self->visits[*last];
        if (best->dropped) continue;
        if (best->polygon == self->to.polygon) return SIM_FOUND;
        bool watched = effort->expanded < effort->visited_capacity;
        if (!sim_effort_spend(effort, watched ? entry_of(self, best).at : self->from.at))
            return SIM_FOUND_PART;
        if (!expand(self, *last)) return SIM_FOUND_NO_MEMORY;
    }
    return SIM_FOUND_NONE;
}

/* The visit with the least left to go. */
static uint32_t nearest_visit(const searcher *self) {
    uint64_t best = UINT64_MAX;
    for (uint32_t i = 0; i < self->visit_count; i++) {
        uint64_t key = sim_float_key(left_from(self, &self->visits[i]), i);
        if (key < best) best = key;
    }
    return (uint32_t)best;
}

static bool add_route(searcher *self, uint32_t last, sim_spot end, sim_way *way) {
    if (!SIM_RESERVE(self->pool, self->gates, self->gate_capacity, self->visit_count)) return false;
    sim_gate *after_last = self->gates + self->visit_count, *first = after_last;
    for (const visit *in = &self->visits[last]; in != self->visits; in = &self->visits[in->parent])
        *--first = (sim_gate){self->visits[in->parent].polygon, in->left, in->right, in->at};
    sim_spot from = self->from;
    bool by_leap = false;
    for (sim_gate *gate = first; gate < after_last; gate++) {
        if (gate->left != BY_LEAP) continue;
        const sim_leap *leap = &self->mesh->leaps[gate->right];
        sim_spot take_off = {leap->from, leap->from_polygon};
        if (!sim_straighten(&self->straightener, from, by_leap, first, (uint32_t)(gate - first),
                            take_off, way))
            return false;
        from = (sim_spot){leap->to, leap->to_polygon};
        by_leap = true;
        first = gate + 1;
    }
    return sim_straighten(&self->straightener, from, by_leap, first, (uint32_t)(after_last - first),
                          end, way);
}

sim_finding sim_mesh_search(sim_mesh_searcher *self, sim_spot from, sim_spot to, sim_effort *effort,
                            sim_way *way) {
    const uint32_t *component = self->mesh->components.of;
    if (!sim_horizon_leads(self->horizon, component[from.polygon], component[to.polygon]))
        return SIM_FOUND_NONE;
    self->from = from;
    self->to = to;
    self->straightener.tolls = effort->traffic && effort->congestion > 0 ? effort : NULL;
    if (sim_is_direct(&self->straightener, from, to))
        return sim_way_add(way, from.at, false) && sim_way_add(way, to.at, false)
                   ? SIM_FOUND
                   : SIM_FOUND_NO_MEMORY;
    uint32_t last = 0;
    sim_finding finding = explore(self, effort, &last);
    if (finding == SIM_FOUND_PART) {
        last = nearest_visit(self);
        to = entry_of(self, &self->visits[last]);
    } else if (finding != SIM_FOUND) {
        return finding;
    }
    return add_route(self, last, to, way) ? finding : SIM_FOUND_NO_MEMORY;
}
