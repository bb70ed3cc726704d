/* The markers while they are being found, before they are numbered. */
#ifndef SIM_NAV_MARKERS_BAKE_PLACEMENT_H
#define SIM_NAV_MARKERS_BAKE_PLACEMENT_H

#include "nav/markers/bake.h"

#define SIM_WALL_CLEARANCE 0.1f /* m between a wall and a body on a marker beside it */

typedef struct sim_found_marker {
    sim_vec3 at;
    uint32_t cell;
    uint16_t placed_as;
} sim_found_marker;

typedef struct sim_placement {
    const sim_waymarkers *markers;
    sim_profile bulk;
    float narrowest; /* m, the least radius */
    uint16_t *open;  /* for each cell, a bit for each sample where the bulk can stand */
    sim_pool *scratch;
    sim_found_marker *found;
    size_t count, capacity;
    uint8_t *cell_count;
} sim_placement;

/* Adds a marker, if somebody can stand there and its cell has room. */
void sim_placement_offer(sim_placement *place, sim_vec3 at);

/* In order. */
void sim_mark_cells(sim_placement *place, const sim_threads *threads);
void sim_mark_gaps(sim_placement *place);
void sim_mark_solids(sim_placement *place);

#endif
