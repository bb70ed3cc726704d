/* What sources leave behind: a trail, and scent on the waymarkers. Each source has room of its own,
 * so that where one goes never changes what is left of another. */
#ifndef SIM_AI_SENSES_SCENT_H
#define SIM_AI_SENSES_SCENT_H

#include "entity/entities.h"
#include "geometry/bounds.h"
#include "nav/markers/waymarkers.h"
#include "space/rays.h"

#define SIM_SCENT_HEIGHT 0.5f /* m above a trail or a link at which walls are looked for */

typedef struct sim_trail_point {
    sim_vec3 at;
    uint32_t laid_at; /* the tick plus one; 0 in an empty one */
} sim_trail_point;

typedef struct sim_marker_scent {
    uint32_t marker;
    float level; /* above 0, and at most 1 */
} sim_marker_scent;

/* All that one source has left, which outlasts it. */
typedef struct sim_spoor {
    sim_id id;           /* 0 if it is unused */
    uint32_t renewed_at; /* the tick plus one when its source was last there */
    sim_vec3 origin;     /* where that was */
    sim_bounds bounds;   /* of its points and markers */
    uint32_t newest;     /* in its ring of points */
    uint32_t marker_count;
    uint32_t settled;  /* the next update leaves its markers as they are, unless something moves */
    uint32_t stamp[2]; /* of the doors and obstacles at the last update */
} sim_spoor;

/* The spoors of one species. */
typedef struct sim_scent_kind {
    const sim_scent *scent;
    sim_species_set noses; /* that notice it */
    uint32_t period;       /* ticks between updates */
    uint32_t trail_ticks;  /* that a point lasts */
    float longest_step;    /* m between points that it could have walked */
    float fade;            /* what a marker loses in an update */
    uint32_t spoor_count, points_each, markers_each;
    sim_spoor *spoors;
    sim_trail_point *points;
    sim_marker_scent *markers; /* each spoor's in rising order of marker */
} sim_scent_kind;

/* What a nose makes of one species. */
typedef enum sim_whiff_way { SIM_BY_MARKER, SIM_BY_TRAIL, SIM_BY_CLOSENESS } sim_whiff_way;

typedef struct sim_whiff {
    sim_id id; /* 0 if the last sniff gave nothing */
    uint32_t species;
    uint32_t way;        /* sim_whiff_way */
    float strength;      /* 0 to 1 */
    sim_vec3 lead;       /* where it grows stronger or fresher; up close, the source */
    uint32_t smelled_at; /* the tick plus one, of the last sniff that gave something */
} sim_whiff;

typedef struct sim_scents {
    sim_species_set noses, smelly; /* the second holds only what some nose notices */
    sim_scent_kind *kinds;         /* by species; NULL if none is smelly */
    sim_whiff *whiffs; /* in the annex; a nose has one for each smelly species that it notices */
    uint32_t whiffs_each;

    /* Scratch. */
    float *levels; /* by marker; all 0 between updates */
    uint32_t *touched;
    uint64_t *heap;
} sim_scents;

/* The world as scent meets it. */
typedef struct sim_scented_air {
    const sim_waymarkers *markers;
    const sim_rays *rays;
    sim_filter filter;
} sim_scented_air;

void sim_scents_init(sim_scents *scents, const sim_entities *entities,
                     const sim_waymarkers *markers);

/* One update of a spoor's markers: max(0, old - fade, 1 - distance / reach). The last term is left
 * out unless its source is `present`. */
void sim_spoor_spread(const sim_scents *scents, const sim_scented_air *air,
                      const sim_scent_kind *kind, sim_spoor *spoor, bool present);
/* Whether a marker is on the floor of a place, and not on top of the wall beside it. */
bool sim_air_shares_floor(const sim_scented_air *air, sim_vec3 at, uint32_t marker);
/* 0 on a marker that has none of it. */
float sim_spoor_level(const sim_scent_kind *kind, const sim_spoor *spoor, uint32_t marker);

static inline sim_trail_point *sim_spoor_points(const sim_scent_kind *kind,
                                                const sim_spoor *spoor) {
    return kind->points + (size_t)(spoor - kind->spoors) * kind->points_each;
}

static inline sim_marker_scent *sim_spoor_markers(const sim_scent_kind *kind,
                                                  const sim_spoor *spoor) {
    return kind->markers + (size_t)(spoor - kind->spoors) * kind->markers_each;
}

/* 1 when it is laid, and 0 once it is gone. `now` is the tick plus one. */
static inline float sim_trail_freshness(const sim_scent_kind *kind, const sim_trail_point *point,
                                        uint32_t now) {
    if (point->laid_at == 0) return 0;
    return sim_max(1 - (float)(now - point->laid_at) / (float)kind->trail_ticks, 0);
}

static inline sim_vec3 sim_scent_over(sim_vec3 floor) {
    return sim_vec3_raise(floor, SIM_SCENT_HEIGHT);
}

/* Whether no solid that blocks smell lies between two points. Scent goes over hills. */
static inline bool sim_air_joins(const sim_scented_air *air, sim_vec3 a, sim_vec3 b) {
    return !sim_rays_meet_solid(air->rays, air->filter, (sim_segment){a, b});
}

/* The same just above two places on the floor. */
static inline bool sim_air_joins_floors(const sim_scented_air *air, sim_vec3 a, sim_vec3 b) {
    return sim_air_joins(air, sim_scent_over(a), sim_scent_over(b));
}

#endif
