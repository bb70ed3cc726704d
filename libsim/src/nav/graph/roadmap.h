/* A probabilistic roadmap: random points, joined where the way between them is clear. */
#ifndef SIM_NAV_GRAPH_ROADMAP_H
#define SIM_NAV_GRAPH_ROADMAP_H

#include "base/crew.h"
#include "nav/graph/search.h"
#include "physics/mover.h"

typedef struct sim_roadmap_plan {
    uint32_t points;
    float radius;     /* m; 0 picks one that gives a point about a dozen neighbours */
    sim_xz low, high; /* the area */
    uint64_t seed;
} sim_roadmap_plan;

/* What it is laid over: a scene as a body walks it, or else the cells of a grid, where a whole
 * coordinate is the middle of a cell. */
typedef struct sim_footway {
    const sim_scene *scene;
    const sim_profile *profile;
    const sim_cells *cells;
} sim_footway;

typedef struct sim_roadmap {
    sim_graph graph; /* with fewer points than planned only if there is next to no room */
    float radius;
    /* The points lie in order of square bins, row by row, each at least a radius wide. */
    sim_xz origin;
    float bins_a_metre;
    uint32_t columns, rows;
    const uint32_t *first_in_bin; /* one more than the bins */
} sim_roadmap;

sim_status sim_roadmap_build(sim_roadmap *roadmap, sim_pool *pool, const sim_roadmap_plan *plan,
                             const sim_footway *ground, const sim_crew *crew, sim_error *err);
void sim_roadmap_walk(sim_roadmap *roadmap, sim_ledger *ledger);

/* Whether a straight way leads to within `within` metres of `to`. On a grid it may not so much as
 * touch the corner of a blocked cell. */
bool sim_footway_clear(const sim_footway *ground, sim_vec3 from, sim_vec3 to, float within);

/* Lists the nearest points within the radius that have a clear way from `at` (if `leaving`), or to
 * within `within` metres of it. Returns how many; the nearest is first. */
uint32_t sim_roadmap_attach(const sim_roadmap *roadmap, const sim_footway *ground, sim_vec3 at,
                            bool leaving, float within, sim_end *ends, uint32_t capacity);

#endif
