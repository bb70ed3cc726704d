/* How a species finds its way. */
#ifndef SIM_NAV_GUIDE_METHOD_H
#define SIM_NAV_GUIDE_METHOD_H

#include <stdbool.h>
#include <stdint.h>

#define SIM_USUAL_EPSILON 1.2
#define SIM_USUAL_ROADMAP_POINTS 2000
enum { SIM_MAX_EPSILON = 100 };

typedef enum sim_algo {
    SIM_ALGO_ASTAR,
    SIM_ALGO_WEIGHTED,
    SIM_ALGO_DIJKSTRA,
    SIM_ALGO_BFS,
    SIM_ALGO_DFS,
    SIM_ALGO_REGIONS, /* these three are in the order of sim_table_mode */
    SIM_ALGO_BORDERS,
    SIM_ALGO_TABLE,
    SIM_ALGO_ROADMAP,
    SIM_ALGO_NAVMESH,
    SIM_ALGO_ANYANGLE
} sim_algo;

/* Ends with NULL. */
extern const char *const sim_algo_names[];

static inline bool sim_algo_reads_table(sim_algo algo) {
    return algo >= SIM_ALGO_REGIONS && algo <= SIM_ALGO_TABLE;
}

static inline bool sim_algo_walks_mesh(sim_algo algo) {
    return algo == SIM_ALGO_NAVMESH || algo == SIM_ALGO_ANYANGLE;
}

static inline bool sim_algo_heeds_traffic(sim_algo algo) {
    return algo <= SIM_ALGO_DIJKSTRA || algo == SIM_ALGO_ROADMAP || algo == SIM_ALGO_NAVMESH;
}

typedef struct sim_method {
    sim_algo algo;
    float epsilon;    /* 0 is the usual one of its algorithm */
    float congestion; /* the share that each route through a place adds to its cost */
    bool straighten;  /* it cuts across between waymarkers where the way is clear */
    bool approach;    /* it walks to the nearest place in reach of a goal that is not */
    float replan;     /* s between fresh searches while it walks; 0 is never */
} sim_method;

/* The weight of its heuristic. */
static inline float sim_method_epsilon(const sim_method *method) {
    if (method->algo != SIM_ALGO_WEIGHTED && method->algo != SIM_ALGO_ROADMAP) return 1;
    if (method->epsilon > 0) return method->epsilon;
    return method->algo == SIM_ALGO_WEIGHTED ? (float)SIM_USUAL_EPSILON : 1;
}

#endif
