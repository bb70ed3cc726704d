#include "nav/mesh/straighten.h"

#include "nav/mesh/cone.h"

enum { SAMPLES_A_CELL = 4, MOST_SAMPLES = 256 }; /* of the toll on one straight line */
static const float ROUNDING = 1.0001f;           /* of a sum of costs */

float sim_toll_between(const sim_effort *tolls, sim_xz from, sim_xz to) {
    float length = sim_xz_apart(from, to), sum = 0;
    float cells = length * tolls->traffic->cells_per_metre;
    uint32_t samples = sim_cell_index(cells * SAMPLES_A_CELL, MOST_SAMPLES) + 1;
    for (uint32_t i = 0; i < samples; i++) {
        float share = ((float)i + 0.5f) / (float)samples;
        sum += sim_effort_toll(tolls, sim_xz_advance(from, sim_xz_sub(to, from), share)) - 1;
    }
    return sum * length / (float)samples;
}

bool sim_is_direct(const sim_straightener *self, sim_spot from, sim_spot to) {
    return sim_navmesh_sees(self->mesh, from, to) &&
           (!self->tolls ||
            sim_toll_between(self->tolls, sim_xz_of(from.at), sim_xz_of(to.at)) == 0);
}

static float cost_between(const sim_straightener *self, sim_spot from, sim_spot to) {
    sim_xz a = sim_xz_of(from.at), b = sim_xz_of(to.at);
    return sim_xz_apart(a, b) + (self->tolls ? sim_toll_between(self->tolls, a, b) : 0);
}

static float cost_of(const sim_straightener *self, const sim_spot *route, uint32_t count) {
    float cost = 0;
    for (uint32_t i = 1; i < count; i++) cost += cost_between(self, route[i - 1], route[i]);
    return cost;
}

static bool can_skip(const sim_straightener *self, sim_spot from, sim_spot bend, sim_spot to) {
    float bent = cost_between(self, from, bend) + cost_between(self, bend, to);
    return cost_between(self, from, to) <= bent * ROUNDING &&
           sim_navmesh_sees(self->mesh, from, to);
}

/* A bend of a taut route that touches a wall goes round that wall, and so is not worth a try.
 * Returns how many spots are left. */
static uint32_t skip_bends(const sim_straightener *self, sim_spot *route, uint32_t count,
                           bool taut) {
    uint32_t kept = 1;
    bool loosened = false; /* the last bend is gone */
    for (uint32_t i = 1; i + 1 < count; i++) {
        loosened = (!taut || loosened || sim_corner_is_free(self->mesh, route[i])) &&
                   can_skip(self, route[kept - 1], route[i], route[i + 1]);
        if (!loosened) route[kept++] = route[i];
        while (loosened && kept > 1 &&
               can_skip(self, route[kept - 2], route[kept - 1], route[i + 1]))
            kept--;
    }
    route[kept] = route[count - 1];
    return kept + 1;
}

/* The route through the very points at which the search crossed the gates. */
static uint32_t retrace(const sim_straightener *self, sim_spot from, const sim_gate *gates,
                        uint32_t count, sim_spot to, sim_spot *route) {
    route[0] = from;
    for (uint32_t i = 0; i < count; i++) {
        sim_xz at = gates[i].crossing;
        route[i + 1] = (sim_spot){
            {at.x, sim_navmesh_height(self->mesh, gates[i].polygon, at), at.z}, gates[i].polygon};
    }
    route[count + 1] = to;
    return skip_bends(self, route, count + 2, false);
}

bool sim_straighten(sim_straightener *self, sim_spot from, bool by_leap, const sim_gate *gates,
                    uint32_t count, sim_spot to, sim_way *way) {
    size_t room = 2 * (size_t)count + 3;
    if (!SIM_RESERVE(self->pool, self->spots, self->capacity, 2 * room)) return false;
    sim_spot *route = self->spots, *spare = route + room;
    uint32_t points = sim_funnel_pull(self->mesh, from, gates, count, to, route, spare);
    points = skip_bends(self, route, points, true);
    if (self->tolls) { /* a taut string may cut through the crowd that the search went round */
        uint32_t retraced = retrace(self, from, gates, count, to, spare);
        if (cost_of(self, spare, retraced) * ROUNDING < cost_of(self, route, points)) {
            route = spare;
            points = retraced;
        }
    }
    for (uint32_t i = 0; i < points; i++)
        if (!sim_way_add(way, route[i].at, by_leap && i == 0)) return false;
    return true;
}
