#include "peers/detour_crowd.h"

#include <recastnavigation/DetourCommon.h>
#include <recastnavigation/DetourCrowd.h>

#include <algorithm>
#include <memory>
#include <numeric>
#include <vector>

namespace {

// Its grid of neighbours has four entries an agent, and numbers them in 16 bits.
constexpr size_t LARGEST_CROWD = 16000;
constexpr int NODES = 65535, LONGEST_CORRIDOR = 255;

template <typename T> using Owned = std::unique_ptr<T, void (*)(T *)>;

struct Member {
    dtCrowd *crowd;
    int index;
};

// The settings of Recast's demo at its low quality. Optimising the corridors is left off, since
// they are whole from the start and that only costs time.
Owned<dtCrowd> make_crowd(dtNavMesh *navmesh, size_t count, float radius) {
    Owned<dtCrowd> crowd(dtAllocCrowd(), dtFreeCrowd);
    if (!crowd || !crowd->init(int(count), radius, navmesh)) throw std::bad_alloc();
    dtObstacleAvoidanceParams low = *crowd->getObstacleAvoidanceParams(0);
    low.velBias = 0.5f;
    low.adaptiveDivs = 5;
    low.adaptiveRings = 2;
    low.adaptiveDepth = 1;
    crowd->setObstacleAvoidanceParams(0, &low);
    return crowd;
}

dtCrowdAgentParams params_of(const detour_agent &agent) {
    dtCrowdAgentParams params = {};
    params.radius = agent.radius;
    params.height = agent.height;
    params.maxAcceleration = 8;
    params.collisionQueryRange = 12 * agent.radius;
    params.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE;
    return params;
}

} // namespace

// More agents than one crowd can hold are dealt into strips of the map, which ignore each other.
struct detour_crowd {
    std::vector<Owned<dtCrowd>> strips;
    std::vector<Member> members;
    Owned<dtNavMeshQuery> query{dtAllocNavMeshQuery(), dtFreeNavMeshQuery};
    dtQueryFilter filter;
};

detour_crowd *detour_crowd_create(const recast_mesh *mesh, const detour_agent *agents,
                                  uint32_t count) try {
    auto whole = std::make_unique<detour_crowd>();
    if (!whole->query || dtStatusFailed(whole->query->init(recast_navmesh(mesh), NODES)))
        return nullptr;
    float widest = 0;
    for (uint32_t i = 0; i < count; i++) widest = std::max(widest, agents[i].radius);
    // In order across the map, so that neighbours share the mesh that is in the cache.
    std::vector<uint32_t> order(count);
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](uint32_t a, uint32_t b) { return agents[a].at.z < agents[b].at.z; });
    whole->members.resize(count);
    for (size_t i = 0; i < count; i++) {
        if (i % LARGEST_CROWD == 0)
            whole->strips.push_back(
                make_crowd(recast_navmesh(mesh), std::min(count - i, LARGEST_CROWD), widest));
        const detour_agent &agent = agents[order[i]];
        const float at[3] = {agent.at.x, agent.at.y, agent.at.z};
        dtCrowdAgentParams params = params_of(agent);
        dtCrowd *strip = whole->strips.back().get();
        int index = strip->addAgent(at, &params);
        dtVset(strip->getEditableAgent(index)->vel, agent.velocity.x, 0, agent.velocity.z);
        whole->members[order[i]] = {strip, index};
    }
    return whole.release();
} catch (const std::bad_alloc &) {
    return nullptr;
}

void detour_crowd_destroy(detour_crowd *crowd) {
    delete crowd;
}

void detour_crowd_send(detour_crowd *crowd, uint32_t agent, sim_vec3 goal, float speed) {
    auto [strip, index] = crowd->members[agent];
    dtCrowdAgent &its = *strip->getEditableAgent(index);
    strip->resetMoveTarget(index);
    if (speed <= 0 || its.state != DT_CROWDAGENT_STATE_WALKING) return;
    const dtNavMeshQuery &query = *crowd->query;
    const float reach[3] = {2, 2, 2}, asked[3] = {goal.x, goal.y, goal.z};
    float near[3], end[3];
    dtPolyRef last = 0, corridor[LONGEST_CORRIDOR];
    int length = 0;
    query.findNearestPoly(asked, reach, &crowd->filter, &last, near);
    if (!last) return;
    query.findPath(its.corridor.getFirstPoly(), last, its.npos, near, &crowd->filter, corridor,
                   &length, LONGEST_CORRIDOR);
    if (length == 0) return;
    // A corridor that stops short ends the walk there, so that it never asks for a search.
    its.targetRef = corridor[length - 1];
    if (dtStatusFailed(query.closestPointOnPoly(its.targetRef, near, end, nullptr))) return;
    its.corridor.setCorridor(end, corridor, length);
    dtVcopy(its.targetPos, end);
    its.targetState = DT_CROWDAGENT_TARGET_VALID;
    its.params.maxSpeed = speed;
}

void detour_crowd_tick(detour_crowd *crowd, float seconds) {
    for (auto &strip : crowd->strips) strip->update(seconds, nullptr);
}

sim_vec3 detour_crowd_position(const detour_crowd *crowd, uint32_t agent) {
    auto [strip, index] = crowd->members[agent];
    const float *at = strip->getAgent(index)->npos;
    return {at[0], at[1], at[2]};
}
