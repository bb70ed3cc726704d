/* Joins two places to a navmesh, which stops a little short of where a body can be. */
#include "nav/guide/route.h"

enum { MOST_NEARBY = 24 };
static const float LONGEST_JOIN = 4; /* m beyond a body's own size that it walks to the mesh */

/* The spots through which one end of a journey may join the mesh, nearest first. */
typedef struct joints {
    uint32_t count;
    sim_spot spots[MOST_NEARBY];
    bool proved[MOST_NEARBY];
    bool on_mesh;
} joints;

static float reach_of(const sim_routing *routing) {
    const sim_profile *body = routing->ground.profile;
    return body ? LONGEST_JOIN + 2 * body->radius : 0;
}

static void find_joints(const sim_routing *routing, sim_vec3 at, float within, bool widely,
                        joints *end) {
    const sim_profile *body = routing->ground.profile;
    const sim_navmesh *mesh = routing->layer->mesh;
    uint32_t polygon =
        widely ? SIM_NO_POLYGON : sim_navmesh_locate(mesh, at, body ? body->height / 2 : 1);
    *end = (joints){.count = 1, .spots = {{at, polygon}}, .proved = {true}, .on_mesh = true};
    if (polygon != SIM_NO_POLYGON) return;
    /* On a grid a place joins only the polygons that it touches. */
    end->count = sim_navmesh_near(mesh, at, reach_of(routing) + within, end->spots, MOST_NEARBY);
    end->proved[0] = end->on_mesh = false;
}

/* The mesh knows the height of a floor only roughly. */
static bool settle(const sim_footway *ground, sim_vec3 *at) {
    sim_surface floor;
    sim_stance stance;
    if (!sim_mover_stand(ground->scene, ground->profile, *at, &stance) &&
        !(sim_surface_below(ground->scene, sim_xz_of(*at), at->y + ground->profile->height / 2,
                            &floor) &&
          sim_mover_stand(ground->scene, ground->profile, (sim_vec3){at->x, floor.height, at->z},
                          &stance)))
        return false;
    *at = stance.at;
    return true;
}

/* Forgets a spot that the mover cannot join to its end. */
static bool prove(const sim_routing *routing, joints *end, uint32_t index, bool is_goal) {
    const sim_journey *journey = &routing->journey;
    const sim_footway *ground = &routing->ground;
    sim_spot *spot = &end->spots[index];
    if (!end->proved[index] && ground->scene && spot->polygon != SIM_NO_POLYGON &&
        !(settle(ground, &spot->at) &&
          (is_goal ? sim_footway_clear(ground, spot->at, journey->to, journey->within)
                   : sim_footway_clear(ground, journey->from, spot->at, 0))))
        spot->polygon = SIM_NO_POLYGON;
    end->proved[index] = true;
    return spot->polygon != SIM_NO_POLYGON;
}

static bool leads(const sim_routing *routing, uint32_t from, uint32_t to) {
    const uint32_t *component = routing->layer->mesh->components.of;
    return from != SIM_NO_POLYGON && to != SIM_NO_POLYGON &&
           sim_horizon_leads(routing->kit->horizon, component[from], component[to]);
}

static bool pair_up(sim_routing *routing, joints *starts, joints *goals, sim_spot pair[2]) {
    for (uint32_t i = 0; i < starts->count; i++) {
        for (uint32_t j = 0; j < goals->count; j++) {
            if (!leads(routing, starts->spots[i].polygon, goals->spots[j].polygon) ||
                !prove(routing, goals, j, true))
                continue;
            if (!routing->stranded)
                routing->stranded =
                    routing->layer->mesh->components.of[goals->spots[j].polygon] + 1;
            if (!prove(routing, starts, i, false)) break;
            pair[0] = starts->spots[i];
            pair[1] = goals->spots[j];
            return true;
        }
    }
    return false;
}

static sim_finding between_spots(const sim_routing *routing, sim_spot start, sim_spot goal) {
    const sim_journey *journey = &routing->journey;
    sim_kit *kit = routing->kit;
    if (sim_xz_distance2(journey->from, start.at) > 0 &&
        !sim_way_add(&kit->way, journey->from, false))
        return SIM_FOUND_NO_MEMORY;
    sim_finding finding =
        journey->method.algo == SIM_ALGO_ANYANGLE
            ? sim_anyangle_search(kit->anyangle, start, goal, routing->effort, &kit->way)
            : sim_mesh_search(kit->mesh_searcher, start, goal, routing->effort, &kit->way);
    if (finding == SIM_FOUND && sim_xz_distance2(goal.at, journey->to) > 0 &&
        !sim_way_add(&kit->way, journey->to, false))
        return SIM_FOUND_NO_MEMORY;
    return finding;
}

static sim_finding fall_short(const sim_routing *routing, joints *starts) {
    for (uint32_t i = 0; routing->journey.method.approach && i < starts->count; i++) {
        if (!prove(routing, starts, i, false)) continue;
        sim_spot nearest = sim_navmesh_nearest_from(routing->layer->mesh, routing->kit->horizon,
                                                    starts->spots[i].polygon, routing->journey.to);
        if (routing->ground.scene) settle(&routing->ground, &nearest.at);
        if (!sim_way_add(&routing->kit->way, nearest.at, false)) return SIM_FOUND_NO_MEMORY;
        break;
    }
    return SIM_FOUND_NONE;
}

/* A drawn mesh also says where its author wants nobody to go, so off it only short walks count. */
static bool walks_direct(const sim_routing *routing) {
    const sim_journey *journey = &routing->journey;
    float longest = routing->navigator->atlas.drawn_mesh ? reach_of(routing) : 256;
    return routing->ground.scene &&
           sim_xz_distance2(journey->from, journey->to) <= longest * longest &&
           sim_footway_clear(&routing->ground, journey->from, journey->to, journey->within);
}

sim_finding sim_route_by_mesh(sim_routing *routing) {
    const sim_journey *journey = &routing->journey;
    joints starts, goals;
    sim_spot pair[2];
    find_joints(routing, journey->from, 0, false, &starts);
    find_joints(routing, journey->to, journey->within, false, &goals);
    bool on_mesh = starts.on_mesh && goals.on_mesh;
    if (!on_mesh && walks_direct(routing)) return sim_route_straight(routing);
    if (pair_up(routing, &starts, &goals, pair)) return between_spots(routing, pair[0], pair[1]);
    if (on_mesh && walks_direct(routing)) return sim_route_straight(routing);

    /* An end may lie on a scrap of the mesh that is cut off only by the bake's margin. */
    if (starts.on_mesh) find_joints(routing, journey->from, 0, true, &starts);
    if (goals.on_mesh) find_joints(routing, journey->to, journey->within, true, &goals);
    if (pair_up(routing, &starts, &goals, pair)) return between_spots(routing, pair[0], pair[1]);
    return fall_short(routing, &starts);
}
