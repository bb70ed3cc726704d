/* Keeps bodies apart while all move at once. Each may use half the gap to a neighbour, so no two
 * moves can meet, whatever their order (buffered Voronoi cells: Zhou, Wang, Bandyopadhyay and
 * Schwager, IEEE RA-L 2(2), 2017). */
#ifndef SIM_PHYSICS_SPACING_H
#define SIM_PHYSICS_SPACING_H

#include "base/vector.h"

/* A move m is allowed if dot(m, toward) <= room. */
typedef struct sim_limit {
    sim_xz toward; /* the neighbour, of length 1 */
    float room;    /* m; negative where the two already overlap */
} sim_limit;

/* The move nearest to `wanted` that eases any overlap and is at most `longest` metres. In a tight
 * spot it may still break a limit, so check the move that is finally made. */
sim_xz sim_spacing_fit(const sim_limit *limits, uint32_t count, sim_xz wanted, float longest);

/* Whether a move takes no more than its room, and deepens no overlap. */
bool sim_spacing_allows(const sim_limit *limits, uint32_t count, sim_xz move);

#endif
