/* DetourCrowd, with its low preset of avoidance. */
#ifndef BENCH_PEERS_DETOUR_CROWD_H
#define BENCH_PEERS_DETOUR_CROWD_H

#include "peers/recast.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct detour_agent {
    sim_vec3 at;
    sim_vec3 velocity;    /* m/s */
    float radius, height; /* m */
} detour_agent;

typedef struct detour_crowd detour_crowd;

/* None has a goal until it is sent. The mesh must outlive it. NULL on failure. */
detour_crowd *detour_crowd_create(const recast_mesh *mesh, const detour_agent *agents,
                                  uint32_t count);
void detour_crowd_destroy(detour_crowd *crowd);

/* Finds the route at once and loads it, since DetourCrowd's own queue takes thousands of ticks.
 * A speed of 0 m/s stops the agent. */
void detour_crowd_send(detour_crowd *crowd, uint32_t agent, sim_vec3 goal, float speed);
void detour_crowd_tick(detour_crowd *crowd, float seconds);
sim_vec3 detour_crowd_position(const detour_crowd *crowd, uint32_t agent);

#ifdef __cplusplus
}
#endif

#endif
