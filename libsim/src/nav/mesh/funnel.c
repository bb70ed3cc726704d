#include "nav/mesh/funnel.h"

/* The taut strings from the apex to the two ends of the last gate, back to back in one array. */
typedef struct funnel {
    sim_spot *left, *apex, *right;
    sim_spot *start, *route; /* the route so far, and where its next bend goes */
} funnel;

static double turn(const sim_spot *a, const sim_spot *b, sim_xz at) {
    return sim_rightward(sim_xz_of(a->at), sim_xz_of(b->at), at);
}

static bool is_ahead(const sim_spot *a, const sim_spot *b, sim_xz at) {
    return sim_xz_dot(sim_xz_between(a->at, b->at), sim_xz_advance(at, sim_xz_of(b->at), -1)) > 0;
}

/* Whether a string from the apex to `at` catches on a corner to its right (`side` 1) or left (-1).
 * One straight on past it does, since where floors overlap the route may then turn right back. The
 * near end of a gate that is seen end on never catches on the far end, however it was rounded. */
static inline bool catches(const sim_spot *apex, const sim_spot *corner, double side, sim_xz at) {
    double past = side * turn(apex, corner, at);
    if (past <= 0) return past == 0 && is_ahead(apex, corner, at);
    sim_xz nearest = sim_xz_nearest_on(sim_xz_of(apex->at), sim_xz_of(corner->at), at);
    return sim_xz_apart(nearest, at) > SIM_MESH_SLACK / 2;
}

/* It takes the place of a last one at which the route goes straight on. */
static void add_bend(funnel *self, sim_spot bend) {
    sim_spot *last = self->route - 1;
    sim_xz at = sim_xz_of(bend.at);
    if (last > self->start && turn(last - 1, last, at) == 0 && is_ahead(last - 1, last, at))
        self->route = last;
    *self->route++ = bend;
}

static inline void add_left(funnel *self, sim_spot spot) {
    sim_xz at = sim_xz_of(spot.at);
    while (self->left < self->apex && turn(self->left + 1, self->left, at) >= 0) self->left++;
    if (self->left == self->apex) {
        while (self->apex < self->right && catches(self->apex, self->apex + 1, 1, at))
            add_bend(self, *++self->apex);
        self->left = self->apex;
    }
    *--self->left = spot;
}

static inline void add_right(funnel *self, sim_spot spot) {
    sim_xz at = sim_xz_of(spot.at);
    while (self->right > self->apex && turn(self->right - 1, self->right, at) <= 0) self->right--;
    if (self->right == self->apex) {
        while (self->apex > self->left && catches(self->apex, self->apex - 1, -1, at))
            add_bend(self, *--self->apex);
        self->right = self->apex;
    }
    *++self->right = spot;
}

static bool stands_in(const sim_navmesh *mesh, const sim_gate *gate, sim_spot spot) {
    sim_xz at = sim_xz_of(spot.at);
    sim_xz nearest = sim_xz_nearest_on(sim_xz_of(mesh->corners[gate->left].at),
                                       sim_xz_of(mesh->corners[gate->right].at), at);
    return sim_xz_apart(nearest, at) <= SIM_MESH_SLACK / 2;
}

uint32_t sim_funnel_pull(const sim_navmesh *mesh, sim_spot from, const sim_gate *gates,
                         uint32_t count, sim_spot to, sim_spot *route, sim_spot *scratch) {
    /* Rounding may put an end on the wrong side of a gate that it stands in. */
    const sim_gate *end = gates + count;
    while (gates < end && stands_in(mesh, gates, from)) gates++;
    while (gates < end && stands_in(mesh, end - 1, to)) end--;
    sim_spot *middle = scratch + count + 1;
    *middle = *route = from;
    funnel self = {middle, middle, middle, route, route + 1};
    for (const sim_gate *gate = gates; gate < end; gate++) {
        sim_vec3 left = mesh->corners[gate->left].at, right = mesh->corners[gate->right].at;
        if (!sim_xz_same(sim_xz_of(left), sim_xz_of(self.left->at)))
            add_left(&self, (sim_spot){left, gate->polygon});
        if (!sim_xz_same(sim_xz_of(right), sim_xz_of(self.right->at)))
            add_right(&self, (sim_spot){right, gate->polygon});
    }
    add_right(&self, to);
    while (self.apex < self.right) add_bend(&self, *++self.apex);
    return (uint32_t)(self.route - route);
}
