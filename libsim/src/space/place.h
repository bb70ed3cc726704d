/* A place as a scenario gives it, before the terrain is known. */
#ifndef SIM_SPACE_PLACE_H
#define SIM_SPACE_PLACE_H

#include "space/terrain.h"

typedef struct sim_place {
    sim_vec3 at;
    bool given;         /* false where an optional place is left out */
    bool on_terrain;    /* written [x, z], so `at.y` means nothing */
    uint16_t waymarker; /* one more than the index of the placed waymarker that it names, or 0 */
} sim_place;

typedef struct sim_places_in_order {
    const sim_place *places;
    uint32_t count;
} sim_places_in_order;

/* Where a place is. Off the terrain, or without one, [x, z] is at a height of 0. */
static inline sim_vec3 sim_place_resolve(const sim_terrain *terrain, sim_place place) {
    if (!place.on_terrain) return place.at;
    sim_xz spot = sim_xz_of(place.at);
    float y = terrain->heights && sim_terrain_covers(terrain, spot)
                  ? sim_terrain_surface(terrain, spot).height
                  : 0;
    return (sim_vec3){spot.x, y, spot.z};
}

#endif
