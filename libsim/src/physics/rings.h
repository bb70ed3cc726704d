/* Looks for a place to stand round a point, nearest first: the point itself, and then evenly spaced
 * spots on ever wider rings. Which ground will do is for the caller to say. */
#ifndef SIM_PHYSICS_RINGS_H
#define SIM_PHYSICS_RINGS_H

#include "physics/profile.h"

typedef struct sim_rings {
    uint32_t count; /* with the point itself as the first */
    uint32_t spokes;
    float least_apart; /* m between rings; a wider body spaces them by its girth */
} sim_rings;

typedef struct sim_ring_spot {
    sim_xz at;
    float leeway; /* m that ground which the body could walk to may lie above or below the point */
} sim_ring_spot;

static inline uint32_t sim_rings_spot_count(const sim_rings *rings) {
    return 1 + (rings->count - 1) * rings->spokes;
}

static inline sim_ring_spot sim_rings_spot(const sim_rings *rings, const sim_profile *body,
                                           sim_xz centre, uint32_t index) {
    uint32_t ring = (index + rings->spokes - 1) / rings->spokes;
    uint32_t spoke = index ? (index - 1) % rings->spokes : 0;
    float radius = (float)ring * sim_max(sim_profile_girth(body), rings->least_apart);
    sim_xz way = sim_xz_from_yaw(2 * (float)SIM_PI * (float)spoke / (float)rings->spokes);
    return (sim_ring_spot){sim_xz_advance(centre, way, radius),
                           body->step + sim_min(radius * body->gradient, body->height)};
}

#endif
