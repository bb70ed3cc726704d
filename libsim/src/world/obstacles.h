/* Boxes that a host adds to one world and takes away again. */
#ifndef SIM_WORLD_OBSTACLES_H
#define SIM_WORLD_OBSTACLES_H

#include "base/pool.h"
#include "geometry/solid.h"

#include <islesim/world.h>

/* A free slot is all zero. */
typedef struct sim_obstacle {
    sim_id id;
    sim_vec3 base; /* the middle of its underside */
    sim_vec3 size; /* m */
    float yaw;
} sim_obstacle;

/* The world's scene holds the level's solids, and then one for each live slot, in order. Their
 * owners count on from the bridges, by slot. */
typedef struct sim_obstacles {
    sim_obstacle *slots; /* state */
    uint32_t capacity;
    sim_pool pool; /* of the world's scene and rays; empty while those are the level's */
} sim_obstacles;

sim_bounds sim_obstacle_bounds(const sim_obstacle *obstacle);

void sim_obstacles_init(sim_world *world);
/* NULL if there is none. */
sim_obstacle *sim_obstacles_find(const sim_obstacles *obstacles, sim_id id);

/* These three leave the scene and the rays current, and on failure change nothing. */

/* Gives it an id. */
sim_status sim_obstacles_add(sim_world *world, sim_obstacle *obstacle, sim_error *err);
sim_status sim_obstacles_remove(sim_world *world, sim_obstacle *slot, sim_error *err);
/* Takes all the slots of a snapshot or of another world. They need not be aligned. */
sim_status sim_obstacles_adopt(sim_world *world, const void *slots, sim_error *err);

#endif
