/* Distance and depth between any two cores, from their support functions. Both work on the set of
 * differences a - b, which holds the origin just where the cores meet. Neither allocates. */
#ifndef SIM_GEOMETRY_GJK_H
#define SIM_GEOMETRY_GJK_H

#include "geometry/core.h"

typedef struct sim_difference {
    sim_dvec at; /* a point of a, less `on_b` */
    sim_dvec on_b;
} sim_difference;

static inline sim_difference sim_difference_support(const sim_core *a, const sim_core *b,
                                                    sim_dvec direction) {
    sim_dvec on_b = sim_core_support(b, sim_dvec_negate(direction));
    return (sim_difference){sim_dvec_sub(sim_core_support(a, direction), on_b), on_b};
}

typedef struct sim_simplex {
    sim_difference corners[4];
    int count;
    sim_difference nearest; /* its point nearest the origin */
} sim_simplex;

/* Finds `nearest`, and drops the corners that it does not lie between. */
void sim_simplex_reduce(sim_simplex *simplex);

/* Gilbert, Johnson and Keerthi (1988). False once the cores prove to be over `far` apart.
 * Otherwise simplex->nearest is the shortest difference, or the first found within `near`. */
bool sim_gjk(const sim_core *a, const sim_core *b, double near, double far, sim_simplex *simplex);

/* The expanding polytope (van den Bergen, 2001), for cores that sim_gjk found to meet. */
sim_gap sim_epa(const sim_core *a, const sim_core *b, const sim_simplex *simplex);
/* The point of b that `a` is nearest once it has moved just clear along a normal. */
sim_dvec sim_last_point(const sim_core *a, const sim_core *b, sim_dvec normal, double depth);

#endif
