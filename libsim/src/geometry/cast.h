#ifndef SIM_GEOMETRY_CAST_H
#define SIM_GEOMETRY_CAST_H

#include "geometry/solid.h"

/* Fractions of a segment; empty once `enter` passes `leave`. */
typedef struct sim_span {
    double enter, leave;
} sim_span;

/* Cuts a segment to its part within the bounds, and says which part that is. False if there is
 * none, or if the segment is not finite. */
bool sim_segment_clip(sim_segment *segment, const sim_bounds *bounds, sim_span *span);

/* Touching counts. On a hit, *fraction is where along the segment it enters, from 0 to 1; 0 if it
 * starts inside. */
bool sim_solid_cast(const sim_solid *solid, sim_segment segment, float *fraction);

#endif
