/* Finds a route between two places, which need not be on any chart. */
#ifndef SIM_NAV_GUIDE_ROUTE_H
#define SIM_NAV_GUIDE_ROUTE_H

#include "nav/graph/watershed.h"
#include "nav/guide/navigator.h"

typedef struct sim_journey {
    uint32_t profile;
    sim_method method;
    sim_vec3 from, to;
    float within; /* m from `to` that count as there */
    /* One more than a connected part of the chart that no slide from here has led to, or 0. For a
     * goal there, sliding is tried again only if it is close by. */
    uint32_t cut_off;
} sim_journey;

/* The navigator is prepared for the journey. *way is the kit's, until its next route. Where there
 * is no route it is empty, or with `method.approach` holds just the nearest place in reach. */
sim_finding sim_route_find(const sim_navigator *navigator, uint32_t kit, const sim_journey *journey,
                           sim_effort *effort, const sim_way **way);

/* Whether a body that goes by this algorithm may take to the waymarkers to get round a fence. */
bool sim_route_may_go_round(const sim_navigator *navigator, sim_algo algo);
/* A route that does not cross the fence, if a bounded search finds one. The navigator is prepared
 * for SIM_ALGO_WEIGHTED. */
bool sim_route_find_round(const sim_navigator *navigator, uint32_t kit, sim_journey journey,
                          const sim_fence *fence, sim_effort *effort, const sim_way **way);

/* The shortest way over the waymarkers, for one of a crowd whose goals lie round `hub`. It finds
 * none where the journey cannot join theirs. It uses the first kit, and no other search may be
 * running. Adds the nodes that it settles to *settled. */
sim_finding sim_route_find_in_crowd(const sim_navigator *navigator, const sim_journey *journey,
                                    sim_vec3 hub, float hub_within, uint32_t *settled,
                                    const sim_way **way);

/* The rest is shared by the kinds of route. */

typedef struct sim_routing {
    const sim_navigator *navigator;
    const sim_layer *layer;
    sim_kit *kit;
    sim_footway ground;
    sim_journey journey;
    sim_effort *effort;
    sim_shortcuts *shortcuts; /* of the watershed that gave the trail; or NULL */
    bool blocked;             /* the straight walk has been tried */
    /* Set to one more than the goal's part of the chart, if ground near the start leads there. */
    uint32_t stranded;
} sim_routing;

/* Whether a straight walk is clear, and crosses no fence. */
static inline bool sim_routing_walks(const sim_routing *routing, sim_vec3 from, sim_vec3 to,
                                     float within) {
    const sim_fence *fence = routing->effort->fence;
    return !(fence && sim_fence_bars(fence, from, to)) &&
           sim_footway_clear(&routing->ground, from, to, within);
}

/* Each adds to the kit's way. */
sim_finding sim_route_by_markers(sim_routing *routing);
sim_finding sim_route_by_watershed(sim_routing *routing, sim_watersheds *sheds, sim_vec3 hub,
                                   float hub_within, uint32_t *settled);
sim_finding sim_route_by_roadmap(sim_routing *routing);
sim_finding sim_route_by_mesh(sim_routing *routing);
sim_finding sim_route_by_cells(sim_routing *routing);

/* Asks for the memory of the waymarkers between the ends of a short journey. */
void sim_route_prefetch_corridor(const sim_routing *routing);
/* By a search or from a table, as the method says. */
sim_finding sim_route_between_nodes(const sim_routing *routing, uint32_t start, uint32_t goal,
                                    sim_trail *trail);
/* Adds the node nearest to the goal of all that `start` leads to, if the method asks for it. */
sim_finding sim_route_falls_short(const sim_routing *routing, uint32_t start);
/* Adds the start, the turns of a trail and, if it was found whole, the goal. */
sim_finding sim_route_along(const sim_routing *routing, const sim_trail *trail,
                            sim_finding finding);
/* Adds the start and the goal alone. */
sim_finding sim_route_straight(const sim_routing *routing);

#endif
