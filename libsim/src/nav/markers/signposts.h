/* Which waymarker with a tag is nearest, by the length of the way there. */
#ifndef SIM_NAV_MARKERS_SIGNPOSTS_H
#define SIM_NAV_MARKERS_SIGNPOSTS_H

#include "nav/markers/waymarkers.h"

/* One for each marker, for one profile and one tag. */
typedef struct sim_signpost {
    uint32_t nearest; /* SIM_NO_MARKER if none can be reached */
    float distance;   /* m over the links */
} sim_signpost;

/* `tag` is a SIM_TAG_ bit. NULL if out of memory. */
const sim_signpost *sim_signposts_build(sim_pool *pool, const sim_waymarkers *markers,
                                        uint32_t profile, uint32_t tag);

/* SIM_NO_MARKER if none can be reached from that place. */
uint32_t sim_signposts_nearest(const sim_signpost *signposts, const sim_waymarkers *markers,
                               uint32_t profile, sim_vec3 from);

#endif
