/* Slow measures of convex shapes, which share no code with the library's. */
#ifndef TESTS_GEOMETRY_ORACLE_H
#define TESTS_GEOMETRY_ORACLE_H

#include "geometry/convex.h"
#include "geometry/dvec.h"

enum { MOST_CORNERS = 208, MOST_DIRECTIONS = 640 };

/* The hull of some corners, swept by a disc and then by a ball. */
typedef struct body {
    sim_dvec corners[MOST_CORNERS], edges[MOST_DIRECTIONS], faces[MOST_DIRECTIONS];
    int corner_count, edge_count, face_count;
    sim_dvec disc[2]; /* two radii at right angles; zero but for a cylinder */
    double radius;
    double size; /* m from its centre to its farthest corner */
} body;

void body_of(body *out, const sim_convex *shape, sim_vec3 origin);
void body_at(body *out, sim_dvec point);
void body_move(body *moved, sim_dvec by);

/* The farthest that it reaches along a direction of length 1. */
double body_reach(const body *of, sim_dvec direction);
/* The gap along a direction from b to a. The greatest of these is the signed distance. */
double gap_along(const body *a, const body *b, sim_dvec direction);
/* The greatest gap that a search finds. It tries every separating axis of the corners' hulls,
 * and for cylinders also samples directions and refines the best. So it never exceeds the signed
 * distance, and equals it for overlapping polytopes. */
double widest_gap(const body *a, const body *b);
/* m from a point to a body, or 0 within it; from every edge and face of the shape. */
double distance_to(const sim_convex *shape, sim_vec3 origin, sim_dvec point);

#endif
