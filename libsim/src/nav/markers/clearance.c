#include "nav/markers/clearance.h"

enum { MOST_SOLIDS = 1024 };
static const float PRECISION = 0.01f; /* m */

static sim_profile widest_on(const sim_waymarkers *markers, const sim_link *link) {
    sim_profile widest = {0};
    for (uint32_t i = 0; i < markers->profile_count; i++)
        if (link->profiles >> i & 1 && markers->profiles[i].radius > widest.radius)
            widest = markers->profiles[i];
    return widest;
}

/* The solids within `reach` of a line on the map, in rising order. False if there are too many. */
static bool list_solids(const sim_scene *scene, sim_vec3 a, sim_vec3 b, float reach,
                        uint32_t *solids, uint32_t *count) {
    sim_bounds box =
        sim_bounds_grow(sim_bounds_with((sim_bounds){a, a}, b), (sim_vec3){reach, 1e6f, reach});
    *count = 0;
    for (uint32_t cursor = 0, i; sim_bvh_next_in(&scene->tree, &cursor, &box, &i);) {
        if (scene->solids[i].passes & SIM_WALKING ||
            sim_solid_line_distance(&scene->solids[i], sim_xz_of(a), sim_xz_between(a, b)) > reach)
            continue;
        if (*count == MOST_SOLIDS) return false;
        uint32_t at = (*count)++;
        for (; at > 0 && solids[at - 1] > i; at--) solids[at] = solids[at - 1];
        solids[at] = i;
    }
    return true;
}

static bool fits(const sim_scene *scene, const sim_profile *body, sim_vec3 a, sim_vec3 b) {
    sim_stance start;
    return sim_mover_stand(scene, body, a, &start) &&
           sim_mover_reaches(scene, body, start.at, b, 0);
}

float sim_link_clearance(const sim_waymarkers *markers, uint32_t from, const sim_link *link) {
    sim_profile body = widest_on(markers, link);
    if (sim_waymarkers_jumps(markers, from, link->to)) return body.radius;
    sim_vec3 a = markers->at[from], b = markers->at[link->to];
    /* The scene's grid serves no body wider than the level's own, so this one has a single cell. */
    uint32_t solids[MOST_SOLIDS], start[2] = {0};
    sim_scene wide = *markers->scene;
    wide.columns = wide.rows = 1;
    wide.cell_start = start;
    wide.cell_solids = solids;
    float low = body.radius, high = sim_max(low, SIM_MAX_CLEARANCE);
    while (!list_solids(markers->scene, a, b, high + SIM_MOVER_MARGIN, solids, &start[1])) {
        high = (low + high) / 2;
        if (high - low < PRECISION) return low;
    }
    body.radius = high;
    while (high - low > PRECISION) {
        if (fits(&wide, &body, a, b) && fits(&wide, &body, b, a))
            low = body.radius;
        else
            high = body.radius;
        body.radius = (low + high) / 2;
    }
    return low;
}
