/* The state of an any-angle search. It spreads cones of sight from roots, which are the start, the
 * pivots that routes bend round and the ends of leaps, in the order of A*.
 *
 * A cone's sides point at corners of the mesh and never at computed crossings, so what it sees is
 * decided exactly. It includes its sides and always has some width. */
#ifndef SIM_NAV_ANYANGLE_SEARCHER_H
#define SIM_NAV_ANYANGLE_SEARCHER_H

#include "nav/anyangle/anyangle.h"
#include "nav/anyangle/layout.h"

/* m. Costs this close may have been put in order by rounding in the mesh's corners. */
#define SIM_NEAR_TIE 1e-4

typedef struct sim_root {
    sim_vec3 at;     /* that it sees from */
    sim_vec3 place;  /* on the route: the same, but for rounding */
    uint32_t parent; /* SIM_NO_INDEX for the start */
    double cost;     /* m from the start */
    bool by_leap;
} sim_root;

typedef struct sim_view_cone {
    sim_dxz left, right; /* directions from the root */
    uint32_t root;
    uint32_t polygon, edge; /* that it enters, and by which of that polygon's edges */
    uint32_t crossed;       /* polygons since the root */
} sim_view_cone;

typedef struct sim_lead {
    enum { SIM_LEAD_CONE, SIM_LEAD_PIVOT, SIM_LEAD_LEAP } kind;
    union {
        sim_view_cone cone;
        uint32_t index; /* of the pivot or the leap */
    };
} sim_lead;

/* The best way so far to a pivot or to the start of a leap. */
typedef struct sim_arrival {
    double cost;
    uint32_t search; /* the rest is stale unless this is the current one */
    uint32_t root;
    sim_wedge wedge; /* through which a pivot was seen */
    bool waiting;    /* to be expanded */
    bool all_round;  /* and not only into the shadow behind the pivot */
} sim_arrival;

/* Where a polygon stands in a search, if `search` is the current one. */
typedef struct sim_goal_mark {
    uint32_t search;
    bool has_goal; /* otherwise it is on the way out of the goal's dead end */
} sim_goal_mark;

struct sim_anyangle {
    sim_pool *pool;
    const sim_navmesh *mesh;
    sim_layout layout;
    sim_horizon *horizon;

    uint32_t search;
    sim_arrival *pivots, *takeoffs;
    sim_goal_mark *marks;
    sim_root *roots;
    sim_lead *leads;
    uint64_t *open;       /* a heap of leads */
    sim_view_cone *fresh; /* what the last expansion gave, not yet among the leads */
    uint32_t *homes;      /* the polygons that one root lies in */
    size_t root_count, lead_count, open_count, fresh_count, home_count;
    size_t root_capacity, lead_capacity, open_capacity, fresh_capacity, home_capacity;
    bool out_of_memory;

    sim_vec3 goal;
    double goal_slack;
    double best_cost;   /* of a whole route; DBL_MAX until there is one */
    uint32_t best_root; /* its last */
};

#define SIM_SEARCH_ROOM(searcher, array, capacity, needed)                                         \
    (SIM_RESERVE((searcher)->pool, (searcher)->array, (searcher)->capacity, needed) ||             \
     !((searcher)->out_of_memory = true))

/* These expand a lead. They leave cones in `fresh`, and other leads in the heap. */
void sim_anyangle_shine_from(sim_anyangle *searcher, sim_root root, const uint32_t *polygons,
                             uint32_t count);
void sim_anyangle_shine_through(sim_anyangle *searcher, const sim_view_cone *cone);
void sim_anyangle_turn(sim_anyangle *searcher, uint32_t pivot);
void sim_anyangle_leap(sim_anyangle *searcher, uint32_t leap);

/* `estimate` is the least that a whole route by this lead can cost. */
void sim_anyangle_queue(sim_anyangle *searcher, sim_lead lead, double estimate);
/* Moves the fresh cones to the heap, but for those that cannot be part of the shortest route. */
void sim_anyangle_queue_fresh(sim_anyangle *searcher);
/* The middle of the part of its edge that a cone crosses, at the edge's height. */
sim_vec3 sim_view_cone_middle(const sim_anyangle *searcher, const sim_view_cone *cone);

#endif
