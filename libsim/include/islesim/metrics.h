/* How a crowd has fared. Like the totals of events, these figures are part of a snapshot but not
 * of the hash. */
#ifndef ISLESIM_METRICS_H
#define ISLESIM_METRICS_H

#include <islesim/world.h>

typedef struct sim_metrics {
    size_t size;
    uint64_t arrivals; /* events "arrived" since the run began */
    /* Their ticks, as simulated seconds; 0 without any. */
    double first_arrival, mean_arrival, last_arrival;
    /* m: the deepest that two bodies at full detail were in each other after any tick's moves.
     * Host-driven bodies do not count. */
    double worst_overlap;
} sim_metrics;

SIM_API void sim_world_metrics(const sim_world *world, sim_metrics *metrics);

#endif
