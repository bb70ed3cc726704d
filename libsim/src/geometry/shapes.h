/* From the public description of a shape to the one that the tests use. */
#ifndef SIM_GEOMETRY_SHAPES_H
#define SIM_GEOMETRY_SHAPES_H

#include "geometry/convex.h"

#include <islesim/shapes.h>

/* Checks the def. The result borrows its hull. */
sim_status sim_convex_from_def(sim_convex *out, const sim_shape_def *def, sim_error *err);

#endif
