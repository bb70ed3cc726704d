#ifndef SIM_NAV_MARKERS_CLEARANCE_H
#define SIM_NAV_MARKERS_CLEARANCE_H

#include "nav/markers/waymarkers.h"

#define SIM_MAX_CLEARANCE 4.0f /* m */

/* m from a link to the nearest wall: the radius, to within 1 cm, of the widest body that the mover
 * takes along it. For a leap, that of the widest profile that makes it. */
float sim_link_clearance(const sim_waymarkers *markers, uint32_t from, const sim_link *link);

#endif
