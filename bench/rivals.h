/* A DetourCrowd with a twin of each creature that walks in a world: the same place, size, speed
 * and goal. */
#ifndef BENCH_RIVALS_H
#define BENCH_RIVALS_H

#include "odometer.h"
#include "peers/detour_crowd.h"

/* What a creature is about. */
typedef struct errand {
    sim_vec3 goal;
    float speed; /* m/s; 0 if it stands */
} errand;

typedef struct rivals {
    peer_scene faces;
    recast_mesh *mesh;
    detour_crowd *crowd; /* NULL if nobody walks, or Recast cannot bake the level */
    float tick_seconds;
    odometer meter;
} rivals;

errand errand_of(const sim_world *world, sim_id id);

/* Sends each twin on its creature's errand. Release them in any case. */
exit_status rivals_gather(rivals *self, sim_pool *pool, const sim_world *world);
void rivals_release(rivals *self);

void rivals_send(rivals *self, uint32_t agent, errand task);
void rivals_tick(rivals *self);
void rivals_read_odometer(rivals *self, uint32_t ticks);
/* Whether they have covered about as much ground as ours. */
bool rivals_keep_up(const rivals *self, const odometer *ours);

#endif
