/* Slow casts in double that share no code or method with the library. */
#ifndef TESTS_SPACE_REFERENCE_H
#define TESTS_SPACE_REFERENCE_H

#include "space/rays.h"

#define MISS 2.0

/* The fraction of the first hit, or MISS, with every surface moved outward by `swell` metres. A
 * right answer lies between those for a little more and a little less than none. */
double reference_cast(const sim_scene *scene, sim_segment segment, double swell);

#endif
