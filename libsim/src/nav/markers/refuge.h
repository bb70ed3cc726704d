/* Where to run from a threat: a short search over the waymarkers round the one who flees. */
#ifndef SIM_NAV_MARKERS_REFUGE_H
#define SIM_NAV_MARKERS_REFUGE_H

#include "nav/markers/waymarkers.h"
#include "space/rays.h"

typedef struct sim_retreat {
    const sim_waymarkers *markers;
    uint32_t profile;
    uint32_t start;  /* a marker */
    sim_vec3 threat; /* its eye */
    float berth;     /* m from the threat within which no way leads */
    float horizon;   /* m over the links that it looks ahead */
    sim_vec3 home;
    float leash; /* m from `home` beyond which no way leads; 0 is no limit */

    /* For judging cover. */
    const sim_rays *rays;
    sim_filter sight;
    float height; /* m above the feet, of what must not show */
} sim_retreat;

bool sim_refuge_is_covered(const sim_retreat *retreat, sim_vec3 at);

/* The hiding place out of the threat's sight to which the way is shortest; or SIM_NO_MARKER. */
uint32_t sim_refuge_hiding_place(const sim_retreat *retreat);

/* The marker on the horizon that is farthest from the threat. A pocket ends before the horizon and
 * so is never chosen, and no way leads through a marker that is tagged as a dead end. If all ways
 * end sooner, the farthest marker on them, which may be the start. */
uint32_t sim_refuge_way_out(const sim_retreat *retreat);

#endif
