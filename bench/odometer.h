/* The ground that a set of agents covers, from one reading to the next. */
#ifndef BENCH_ODOMETER_H
#define BENCH_ODOMETER_H

#include "bench.h"

#include <islesim/world.h>

typedef struct odometer {
    const sim_id *ids; /* of the agents in our world */
    sim_vec3 *at;      /* at the last reading */
    uint32_t count;
    double metres, seconds; /* of all readings */
} odometer;

/* Follows the world's creatures that can walk. False if out of memory. */
bool odometer_start(odometer *meter, sim_pool *pool, const sim_world *world);
/* One that has left the world covers no more ground. */
void odometer_read(odometer *meter, const sim_world *world, uint32_t ticks);
void odometer_note(odometer *meter, uint32_t agent, sim_vec3 at);

/* m/s, the mean of all agents and readings. */
static inline double odometer_speed(const odometer *meter) {
    return meter->count && meter->seconds > 0 ? meter->metres / meter->seconds / meter->count : 0;
}

#endif
