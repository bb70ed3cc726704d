/* How a crowd has fared, and what its ticks have cost.
 *
 * UNSTABLE: see <islesim/inspect.h>. */
#ifndef ISLESIM_INSPECT_METRICS_H
#define ISLESIM_INSPECT_METRICS_H

#include <islesim/world.h>

/* Like the totals of events, these figures are part of a snapshot but not of the hash. */
typedef struct sim_metrics {
    size_t size;
    uint64_t arrivals; /* events "arrived" since the run began */
    /* Their ticks, as simulated seconds; 0 without any. */
    double first_arrival, mean_arrival, last_arrival;
    /* m: the deepest that two bodies at full detail were in each other after any tick's moves.
     * Host-driven bodies do not count. */
    double worst_overlap;
} sim_metrics;

SIM_API void sim_inspect_metrics(const sim_world *world, sim_metrics *metrics);

typedef struct sim_timing {
    size_t size;
    uint64_t agent_ticks; /* creatures and players, summed over steps */
    uint32_t threads;
    const char *simd; /* the instruction set in use */
    size_t phase_count;
    const char *const *phase_names;
    const double *phase_seconds; /* wall time, summed over steps; the world owns it */
    /* Pairs of bodies, summed over steps: all, those whose boxes the partition leaves to compare,
     * those whose boxes overlap, and those whose upright cylinders end the step within 1 cm. */
    uint64_t pairs_possible, pairs_after_partition, pairs_after_aabb, pairs_after_exact;
} sim_timing;

/* The seconds differ from run to run. */
SIM_API void sim_inspect_timing(const sim_world *world, sim_timing *timing);
/* As `phase_seconds` in sim_timing, for the last step alone. The world owns it. */
SIM_API const double *sim_inspect_phase_seconds(const sim_world *world);

#endif
