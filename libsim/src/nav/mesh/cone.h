/* The taut length of a route through a row of polygons, in constant space. A cone is what can be
 * seen from the route's last bend through every edge since. It keeps one corner on each side where
 * a funnel keeps them all, so it comes out a little short round a curved wall. */
#ifndef SIM_NAV_MESH_CONE_H
#define SIM_NAV_MESH_CONE_H

#include "nav/mesh/polygon.h"

typedef struct sim_cone {
    sim_xz apex;
    sim_xz left, right; /* from the apex to the corners that bound the view; zero is no bound */
    float cost;         /* m to the apex */
} sim_cone;

/* How far a point must be past one side of a cone, times that side's length, to be out of view. An
 * edge that is seen end on would otherwise be rounded by its far end, as rounding falls. */
static inline float sim_cone_slack(sim_xz side) {
    return SIM_MESH_SLACK * (fabsf(side.x) + fabsf(side.z));
}

static inline bool sim_cone_is_left(const sim_cone *cone, sim_xz offset) {
    return sim_xz_cross(offset, cone->left) > sim_cone_slack(cone->left);
}

static inline bool sim_cone_is_right(const sim_cone *cone, sim_xz offset) {
    return sim_xz_cross(cone->right, offset) > sim_cone_slack(cone->right);
}

/* The cone beyond an edge, whose ends are named as one who crosses it sees them. */
static inline sim_cone sim_cone_through(const sim_cone *cone, sim_xz left, sim_xz right) {
    left = sim_xz_sub(left, cone->apex);
    right = sim_xz_sub(right, cone->apex);
    bool round_left = sim_cone_is_left(cone, right);
    if (round_left | sim_cone_is_right(cone, left)) {
        sim_xz bend = round_left ? cone->left : cone->right;
        return (sim_cone){sim_xz_advance(cone->apex, bend, 1), sim_xz_sub(left, bend),
                          sim_xz_sub(right, bend), cone->cost + sim_xz_length(bend)};
    }
    const sim_xz lefts[2] = {left, cone->left}, rights[2] = {right, cone->right};
    return (sim_cone){cone->apex, lefts[sim_cone_is_left(cone, left)],
                      rights[sim_cone_is_right(cone, right)], cone->cost};
}

/* m to a point of the polygon that the cone has entered. */
static inline float sim_cone_cost(const sim_cone *cone, sim_xz at) {
    at = sim_xz_sub(at, cone->apex);
    /* Indexing avoids branches that no predictor could learn. */
    const sim_xz bends[4] = {{0, 0}, cone->left, cone->right, cone->left};
    sim_xz bend = bends[sim_cone_is_left(cone, at) + 2 * sim_cone_is_right(cone, at)];
    return cone->cost + sim_xz_length(bend) + sim_xz_apart(bend, at);
}

#endif
