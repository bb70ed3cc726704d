/* Waymarkers: places to stand, joined by links that the real mover has walked both ways. */
#ifndef SIM_NAV_WAYMARKERS_H
#define SIM_NAV_WAYMARKERS_H

#include "base/parallel.h"
#include "physics/mover.h"

enum { SIM_MAX_PROFILES = 64, SIM_MAX_CELL_MARKERS = 24 };
#define SIM_NO_MARKER UINT32_MAX

typedef struct sim_link {
    uint64_t profiles; /* bit n: profile n can walk it */
    uint32_t to;
    float length; /* m */
} sim_link;

typedef struct sim_waymarkers {
    const sim_scene *scene;
    sim_profile profiles[SIM_MAX_PROFILES];
    uint32_t profile_count;

    sim_xz origin;
    float spacing; /* m, the side of a cell */
    uint32_t columns, rows;
    const uint32_t *cell_start; /* markers are numbered cell by cell; one more than the cells */

    const sim_vec3 *at;
    uint32_t count;
    const uint32_t *link_start; /* into links; one more than the markers */
    const sim_link *links;
    /* For each profile, each marker's region: markers that links join, numbered from the largest.
     * SIM_NO_MARKER where that profile cannot stand. */
    const uint32_t *regions[SIM_MAX_PROFILES];
} sim_waymarkers;

/* The scene must stay where it is. A `spacing` of 0 is chosen from the area of the land. */
sim_status sim_waymarkers_build(sim_waymarkers *markers, sim_pool *pool, const sim_scene *scene,
                                const sim_profile *profiles, uint32_t profile_count, float spacing,
                                const sim_threads *threads, sim_error *err);

/* The marker through which a place joins the rest: of those nearby with a straight walk to within
 * `within` metres of it, the nearest in the largest region. SIM_NO_MARKER if there is none. */
uint32_t sim_waymarkers_anchor(const sim_waymarkers *markers, uint32_t profile, sim_vec3 at,
                               float within);
/* The region of that marker, or SIM_NO_MARKER. */
uint32_t sim_waymarkers_region(const sim_waymarkers *markers, uint32_t profile, sim_vec3 at,
                               float within);

typedef struct sim_marker_range {
    uint32_t begin, end;
} sim_marker_range;

static inline uint32_t sim_waymarkers_column(const sim_waymarkers *markers, float x) {
    return sim_cell_index((x - markers->origin.x) / markers->spacing, markers->columns);
}
static inline uint32_t sim_waymarkers_row(const sim_waymarkers *markers, float z) {
    return sim_cell_index((z - markers->origin.z) / markers->spacing, markers->rows);
}

/* The markers in the 3 x 3 cells round a point, as a range for each row. Returns how many. */
uint32_t sim_waymarkers_around(const sim_waymarkers *markers, sim_xz at,
                               sim_marker_range ranges[3]);

#endif
