/* The nest's mountain: a plateau ringed by cliffs, and the one path that winds up to it. */
#ifndef CLI_GENERATE_CRAG_H
#define CLI_GENERATE_CRAG_H

#include "generate/arithmetic.h"

enum { CRAG_PLATEAU_RADIUS = 18, CRAG_PATH_POINTS = 64 };

typedef struct crag {
    uint64_t seed;
    point centre;
    double drop;                  /* m from the plateau down to the foot of the path */
    double top;                   /* m, the plateau's height; the caller sets it */
    point path[CRAG_PATH_POINTS]; /* evenly spaced, from the foot up to the plateau */
    double gate_yaw;              /* degrees from the centre to the top of the path */
} crag;

/* The foot of the path lies in the direction `foot_yaw` from the centre. */
crag crag_make(uint64_t seed, point centre, double drop, double foot_yaw);
/* The height at a place where the land would otherwise be `ground` m high. */
double crag_shape(const crag *rock, point at, double ground);

#endif
