/* Random grids that are turned and stretched, and their shortest routes by a visibility graph. What
 * sees what is decided in whole numbers before the stretch, which does not change it. */
#ifndef TESTS_NAV_ANYANGLE_FLOORPLANS_H
#define TESTS_NAV_ANYANGLE_FLOORPLANS_H

#include "base/random.h"
#include "nav/anyangle/anyangle.h"

enum { PLAN_SIDE = 12, PLAN_LEAPS = 4 };

/* In half cells, so on corners, on edges and in the middles of cells. */
typedef struct plan_point {
    int x, z;
} plan_point;

typedef struct floorplan {
    uint8_t open[PLAN_SIDE * PLAN_SIDE];
    double origin[2], east[2], south[2]; /* m on the map, the last two for each cell */
    plan_point leaps[PLAN_LEAPS][2];
    int leap_count;
} floorplan;

floorplan random_floorplan(sim_random *random, bool stretched);
/* In an open cell or on its rim. */
plan_point random_plan_point(const floorplan *plan, sim_random *random);
/* Whether two blocked cells, and no more, meet diagonally there. */
bool is_pinch(const floorplan *plan, plan_point point);
sim_vec3 plan_place(const floorplan *plan, plan_point point);
/* INFINITY if there is no route. */
double plan_distance(const floorplan *plan, plan_point from, plan_point to);

/* The first group of fields. */
sim_navmesh plan_mesh(const floorplan *plan, sim_pool *pool);
/* Indexes and connects. */
void prepare_mesh(sim_navmesh *mesh, sim_pool *pool);
/* The nearest, which must be within a centimetre. */
sim_spot spot_at(const sim_navmesh *mesh, sim_vec3 at);
/* On the map. */
double way_length(const sim_way *way);
/* Of the any-angle route; INFINITY if there is none. */
double route_length(const sim_navmesh *mesh, sim_vec3 from, sim_vec3 to);

#endif
