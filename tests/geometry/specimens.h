/* Random shapes that favour the hard cases: flat, tiny, huge, lined up and exactly touching. */
#ifndef TESTS_GEOMETRY_SPECIMENS_H
#define TESTS_GEOMETRY_SPECIMENS_H

#include "base/random.h"
#include "geometry/convex.h"

typedef struct specimens {
    sim_random random;
    sim_pool pool;
    sim_polytope hulls[48], kdops[48];
    bool on_grid;    /* lengths are quarters of a metre, and turns are quarter turns */
    sim_vec3 origin; /* of the current case, up to 8 km out */
} specimens;

void specimens_open(specimens *from, uint64_t seed);
void specimens_close(specimens *from);
/* Picks the style and the place of the shapes that follow. */
void next_case(specimens *from);

bool one_in(specimens *from, uint32_t odds);
/* Each part is within `reach` of 0. */
sim_vec3 any_offset(specimens *from, float reach);
/* Scattered, flat, in a line, or nearly so. Fills up to `most` and returns how many. */
uint32_t any_points(specimens *from, sim_vec3 *points, uint32_t most);
sim_convex any_shape(specimens *from, sim_form form);

#endif
