/* Ranks the leads of an any-angle search. */
#include "base/heap.h"
#include "nav/anyangle/searcher.h"

void sim_anyangle_queue(sim_anyangle *searcher, sim_lead lead, double estimate) {
    if (estimate >= searcher->best_cost ||
        !SIM_SEARCH_ROOM(searcher, leads, lead_capacity, searcher->lead_count + 1) ||
        !SIM_SEARCH_ROOM(searcher, open, open_capacity, searcher->open_count + 1))
        return;
    sim_heap_push(searcher->open, &searcher->open_count,
                  sim_float_key((float)estimate, (uint32_t)searcher->lead_count));
    searcher->leads[searcher->lead_count++] = lead;
}

/* A cone's edge from its root, and the shares of it at which the cone's sides cross. */
typedef struct window {
    uint32_t left_corner;
    sim_dxz start, along; /* from left to right */
    double left, right;
} window;

static double share_at(const window *pane, sim_dxz side, double otherwise) {
    double share = sim_dxz_cross(pane->start, side) / sim_dxz_cross(side, pane->along);
    return share >= 0 && share <= 1 ? share : otherwise;
}

static inline window window_of(const sim_anyangle *searcher, const sim_view_cone *cone) {
    const sim_navmesh *mesh = searcher->mesh;
    window pane = {.left_corner = sim_corner_after(mesh, cone->polygon, cone->edge)};
    sim_vec3 left = mesh->corners[pane.left_corner].at;
    pane.start = sim_dxz_between(searcher->roots[cone->root].at, left);
    pane.along = sim_dxz_between(left, mesh->corners[cone->edge].at);
    pane.left = share_at(&pane, cone->left, 0);
    pane.right = share_at(&pane, cone->right, 1);
    return pane;
}

sim_vec3 sim_view_cone_middle(const sim_anyangle *searcher, const sim_view_cone *cone) {
    window pane = window_of(searcher, cone);
    sim_vec3 left = searcher->mesh->corners[pane.left_corner].at;
    return sim_vec3_advance(left, sim_vec3_sub(searcher->mesh->corners[cone->edge].at, left),
                            (float)((pane.left + pane.right) / 2));
}

/* Whether walking `along` metres from a corner beats a cost. If it does so at the far end of a
 * window, it does all over it (Xin and Wang, ACM Transactions on Graphics 28, 2009). */
static bool is_beaten(const sim_anyangle *searcher, uint32_t corner, double along, double cost) {
    uint32_t pivot = searcher->layout.joints[corner].pivot;
    return pivot != SIM_NO_INDEX && searcher->pivots[pivot].search == searcher->search &&
           searcher->pivots[pivot].cost + along < cost - SIM_NEAR_TIE;
}

static void queue_cone(sim_anyangle *searcher, const sim_view_cone *cone) {
    const sim_root *root = &searcher->roots[cone->root];
    window pane = window_of(searcher, cone);
    sim_dxz left = sim_dxz_advance(pane.start, pane.along, pane.left);
    sim_dxz right = sim_dxz_advance(pane.start, pane.along, pane.right);
    double width2 = sim_dxz_dot(pane.along, pane.along), width = sqrt(width2);
    double to_left = root->cost + sim_dxz_length(left);
    double to_right = root->cost + sim_dxz_length(right);
    if (is_beaten(searcher, pane.left_corner, pane.right * width, to_right) ||
        is_beaten(searcher, cone->edge, (1 - pane.left) * width, to_left))
        return;

    /* A goal on the root's side of the edge is as far as its mirror image. */
    sim_dxz goal = sim_dxz_between(root->at, searcher->goal);
    double side = sim_dxz_cross(pane.along, sim_dxz_sub(goal, pane.start));
    if (side > 0)
        goal = sim_dxz_advance(goal, (sim_dxz){pane.along.z, -pane.along.x}, 2 * side / width2);
    double estimate =
        sim_dxz_cross(cone->left, goal) < 0    ? to_left + sim_dxz_length(sim_dxz_sub(goal, left))
        : sim_dxz_cross(cone->right, goal) > 0 ? to_right + sim_dxz_length(sim_dxz_sub(goal, right))
                                               : root->cost + sim_dxz_length(goal);
    sim_anyangle_queue(searcher, (sim_lead){SIM_LEAD_CONE, .cone = *cone}, estimate);
}

void sim_anyangle_queue_fresh(sim_anyangle *searcher) {
    for (size_t i = 0; i < searcher->fresh_count; i++) queue_cone(searcher, &searcher->fresh[i]);
    searcher->fresh_count = 0;
}
