/* Waymarkers: places to stand, joined by links that the real mover has walked both ways, or has
 * leapt one way. */
#ifndef SIM_NAV_MARKERS_WAYMARKERS_H
#define SIM_NAV_MARKERS_WAYMARKERS_H

#include "base/ledger.h"
#include "base/parallel.h"
#include "nav/markers/marker_plan.h"
#include "physics/mover.h"

enum {
    SIM_MAX_PROFILES = 64,
    SIM_MAX_MARKER_SIDE = 2048,     /* cells */
    SIM_MAX_MARKER_CELLS = 1 << 20, /* of land */
    SIM_MAX_CELL_MARKERS = 24,      /* of the generated ones */
    SIM_MAX_NEAR_MARKERS = 256
};

typedef struct sim_link {
    uint64_t profiles; /* bit n: profile n can take it */
    uint32_t to;
    float length; /* m */
} sim_link;

/* What came of a placed marker. */
typedef struct sim_placing {
    uint64_t leapers; /* bit n: profile n can make its jump */
    uint32_t marker;
    uint32_t leap_link; /* 1 if its jump is a link, as it is where nobody could walk instead */
} sim_placing;

typedef struct sim_waymarkers {
    const sim_scene *scene;
    const sim_marker_plan *plan;
    sim_profile profiles[SIM_MAX_PROFILES];
    uint32_t profile_count;

    sim_xz origin;
    float spacing; /* m, the side of a cell */
    uint32_t columns, rows;
    /* Markers are numbered cell by cell, the placed ones first. One more than the cells. */
    const uint32_t *cell_start;

    const sim_vec3 *at;
    const uint8_t *tags;         /* SIM_TAG_ bits */
    const uint16_t *placed_as;   /* one more than its index in the plan; 0 if it is generated */
    const sim_placing *placings; /* in the plan's order */
    uint32_t count, placed_count;
    const uint32_t *link_start; /* into links; one more than the markers */
    const sim_link *links;      /* each marker's in rising order of `to`, with none twice */
    /* For each profile, each marker's component: markers that walking joins, numbered from the
     * largest. SIM_NO_MARKER where that profile cannot stand. */
    const uint32_t *components[SIM_MAX_PROFILES];
} sim_waymarkers;

/* The scene and the plan must stay where they are. */
sim_status sim_waymarkers_build(sim_waymarkers *markers, sim_pool *pool, const sim_scene *scene,
                                const sim_profile *profiles, uint32_t profile_count,
                                const sim_marker_plan *plan, const sim_threads *threads,
                                sim_error *err);
/* Refuses a spacing that is too fine for the scene, before any work. `file` is for the message. */
sim_status sim_waymarkers_check_spacing(const sim_scene *scene, const sim_marker_plan *plan,
                                        const char *file, sim_error *err);
/* All but the first group of fields, which the caller fills in. */
void sim_waymarkers_walk(sim_waymarkers *markers, sim_ledger *ledger);

/* The markers worth trying from a place, nearest first: those in the cells round it, and placed
 * ones at any distance where no others serve. Returns how many, at most SIM_MAX_NEAR_MARKERS. */
uint32_t sim_waymarkers_near(const sim_waymarkers *markers, sim_vec3 at, uint32_t *out,
                             uint32_t capacity);
/* The marker through which a place joins the rest: of those near with a straight walk to within
 * `within` metres of it, the nearest in the largest component. SIM_NO_MARKER if there is none. */
uint32_t sim_waymarkers_anchor(const sim_waymarkers *markers, uint32_t profile, sim_vec3 at,
                               float within);
/* The component of that marker, or SIM_NO_MARKER. */
uint32_t sim_waymarkers_component(const sim_waymarkers *markers, uint32_t profile, sim_vec3 at,
                                  float within);

/* The placed marker at a place, to within a centimetre on the map; or SIM_NO_MARKER. */
uint32_t sim_waymarkers_placed_at(const sim_waymarkers *markers, sim_vec3 at);
/* As sim_place_resolve; a place that names a marker is where that has settled. */
sim_vec3 sim_waymarkers_resolve(const sim_waymarkers *markers, sim_place place);

/* NULL if there is none. */
const sim_link *sim_waymarkers_link(const sim_waymarkers *markers, uint32_t from, uint32_t to);

/* NULL for a generated marker. */
static inline const sim_placed_marker *sim_waymarkers_placed(const sim_waymarkers *markers,
                                                             uint32_t marker) {
    uint32_t placed_as = markers->placed_as[marker];
    return placed_as ? &markers->plan->placed[placed_as - 1] : NULL;
}

/* Whether the link from one marker to another is a leap. */
static inline bool sim_waymarkers_jumps(const sim_waymarkers *markers, uint32_t from, uint32_t to) {
    const sim_placed_marker *placed = sim_waymarkers_placed(markers, from);
    return placed && markers->placings[markers->placed_as[from] - 1].leap_link &&
           markers->placings[placed->jump_to].marker == to;
}

/* Whether a marker has instructions for whoever arrives. */
static inline bool sim_waymarkers_instructs(const sim_waymarkers *markers, uint32_t marker) {
    const sim_placed_marker *placed = sim_waymarkers_placed(markers, marker);
    return placed && (placed->face.given || placed->puts_down || placed->jump_to != SIM_NO_MARKER);
}

typedef struct sim_marker_range {
    uint32_t begin, end;
} sim_marker_range;

static inline uint32_t sim_waymarkers_column(const sim_waymarkers *markers, float x) {
    return sim_cell_index((x - markers->origin.x) / markers->spacing, markers->columns);
}
static inline uint32_t sim_waymarkers_row(const sim_waymarkers *markers, float z) {
    return sim_cell_index((z - markers->origin.z) / markers->spacing, markers->rows);
}
static inline uint32_t sim_waymarkers_cell(const sim_waymarkers *markers, sim_vec3 at) {
    return sim_waymarkers_row(markers, at.z) * markers->columns +
           sim_waymarkers_column(markers, at.x);
}

/* The markers in the 3 x 3 cells round a point, as a range for each row. Returns how many. */
uint32_t sim_waymarkers_around(const sim_waymarkers *markers, sim_xz at,
                               sim_marker_range ranges[3]);

#endif
