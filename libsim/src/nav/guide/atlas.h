/* All that is baked for a level or a grid. A chart is made when it is first needed and never
 * changes, so a copy of an atlas shares those made so far, and may add others in its own pool. */
#ifndef SIM_NAV_GUIDE_ATLAS_H
#define SIM_NAV_GUIDE_ATLAS_H

#include "nav/graph/roadmap.h"
#include "nav/guide/method.h"
#include "nav/markers/waymarkers.h"
#include "nav/mesh/bake.h"
#include "nav/mesh/search.h"
#include "nav/tables/tables.h"

/* What a scenario says about all but its waymarkers. */
typedef struct sim_chart_plan {
    float cell; /* m, of a navmesh; 0 picks one */
    sim_roadmap_plan roadmap;
    bool roadmap_has_area;
} sim_chart_plan;

/* For one size of body. Each is NULL until it is made. */
typedef struct sim_charts {
    const sim_graph *graph;
    const sim_table *tables[SIM_TABLE_MODES];
    const sim_roadmap *roadmap;
    const sim_navmesh *mesh;
    const sim_signposts *signposts;
} sim_charts;

/* The caller fills in the first group, and what that points to must stay where it is. */
typedef struct sim_atlas {
    const sim_scene *scene; /* with every door open; NULL for a grid */
    const sim_profile *profiles;
    uint32_t profile_count; /* 1 for a grid */
    const sim_marker_plan *marker_plan;
    const sim_triangles *drawn_mesh; /* in place of a baked navmesh; may be NULL */
    sim_cells cells;
    sim_chart_plan plan;
    float seconds; /* of a tick */

    const sim_waymarkers *markers;
    const uint32_t *node_of_cell;
    const sim_regions *regions; /* of the markers, or of a grid's nodes once a table needs them */
    sim_charts charts[SIM_MAX_PROFILES];
} sim_atlas;

/* Bakes a scene's waymarkers and their regions, unless it has them. */
sim_status sim_atlas_mark(sim_atlas *atlas, sim_pool *pool, const sim_crew *crew, sim_error *err);

/* Whether nothing that takes long is left to bake for an algorithm. */
bool sim_atlas_has(const sim_atlas *atlas, uint32_t profile, sim_algo algo);
/* Makes what an algorithm needs and the atlas lacks. */
sim_status sim_atlas_provide(sim_atlas *atlas, sim_pool *pool, uint32_t profile, sim_algo algo,
                             const sim_crew *crew, sim_error *err);

static inline sim_mesh_recipe sim_atlas_recipe(const sim_atlas *atlas, const sim_scene *scene,
                                               uint32_t profile) {
    return (sim_mesh_recipe){scene, atlas->profiles[profile], atlas->plan.cell, atlas->seconds};
}

static inline sim_footway sim_atlas_footway(const sim_atlas *atlas, const sim_scene *scene,
                                            uint32_t profile) {
    return scene ? (sim_footway){.scene = scene, .profile = &atlas->profiles[profile]}
                 : (sim_footway){.cells = &atlas->cells};
}

#endif
