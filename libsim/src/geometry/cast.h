#ifndef SIM_GEOMETRY_CAST_H
#define SIM_GEOMETRY_CAST_H

#include "geometry/solid.h"

typedef struct sim_segment {
    sim_vec3 from, to;
} sim_segment;

/* On a hit, *fraction is where along the segment it enters, from 0 to 1; 0 if it starts inside. */
bool sim_solid_cast(const sim_solid *solid, sim_segment segment, float *fraction);

#endif
