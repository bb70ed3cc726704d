/* Looks for another way than through a place that is blocked. */
#include "nav/guide/route.h"

enum { BUDGET = 3000 /* nodes; where there is no other way, the search would flood the map */ };

bool sim_route_may_go_round(const sim_navigator *navigator, sim_algo algo) {
    return !(sim_algo_walks_mesh(algo) && navigator->atlas.drawn_mesh);
}

bool sim_route_find_round(const sim_navigator *navigator, uint32_t kit, sim_journey journey,
                          const sim_fence *fence, sim_effort *effort, const sim_way **way) {
    /* Tables cannot leave out a link, and one polygon of a navmesh may hold all of a fence. */
    journey.method.algo = SIM_ALGO_WEIGHTED;
    journey.method.approach = false;
    sim_effort fenced = *effort;
    fenced.fence = fence;
    fenced.budget = effort->expanded + BUDGET;
    sim_finding finding = sim_route_find(navigator, kit, &journey, &fenced, way);
    effort->expanded = fenced.expanded;
    return finding == SIM_FOUND;
}
