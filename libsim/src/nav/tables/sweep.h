/* All pairs without a search: two passes over a hierarchy give every node's cost to 32 goals at
 * once (PHAST: Delling, Goldberg, Nowatzyk and Werneck, IPDPS 2011), and its first moves follow
 * from its neighbours' costs. */
#ifndef SIM_NAV_TABLES_SWEEP_H
#define SIM_NAV_TABLES_SWEEP_H

#include "base/kernel.h"
#include "nav/tables/hierarchy.h"

typedef enum sim_swept { SIM_SWEPT, SIM_SWEPT_TOO_LONG, SIM_SWEPT_NO_MEMORY } sim_swept;

/* Fills in the rows of a compass that is all one piece, unless its costs need over 31 bits. */
sim_swept sim_sweep_rows(sim_compass *compass, const sim_inland *inland, const sim_crew *crew,
                         sim_simd simd, sim_pool *pool);

enum { SIM_SWEEP_GOALS = 2 * SIM_MAX_LANES };

/* Costs count up from INT32_MIN, so that 0 is out of reach and adding an edge cannot overflow. */
typedef struct sim_goal_costs {
    int32_t to[SIM_SWEEP_GOALS];
} sim_goal_costs;

/* From this goal on, one of these first moves serves. */
typedef struct sim_move_run {
    uint16_t source, begin; /* places */
    uint32_t moves;
} sim_move_run;

typedef struct sim_sweep {
    const sim_inland *inland; /* but listed by node, and leading to nodes */
    const sim_hierarchy *hierarchy;
    int32_t dearest_edge;
    uint32_t first_goal;
    sim_goal_costs *costs; /* for each node */
    bool *is_fresh;        /* likewise; all false between sweeps */
    sim_move_run *open;    /* likewise */
    sim_move_run *closed;  /* needs room for a run for each node and goal */
    size_t closed_count;
} sim_sweep;

/* Carries each node's open run on over the next goals. False if a cost nears the limit. */
typedef bool sim_sweep_fn(sim_sweep *sweep);
sim_sweep_fn SIM_KERNELS(sim_sweep_goals);

#endif
