/* The stages of sim_waymarkers_build. */
#ifndef SIM_NAV_MARKERS_BAKE_H
#define SIM_NAV_MARKERS_BAKE_H

#include "nav/markers/waymarkers.h"

/* Two markers, the lower number first, and who can walk between them. */
typedef struct sim_trial {
    uint64_t profiles;
    uint32_t from, to;
} sim_trial;

typedef struct sim_baking {
    sim_waymarkers *markers;
    sim_pool *pool, *scratch; /* `scratch` is released after the last stage */
    const sim_threads *threads;
    sim_error *err;

    sim_profile bulk; /* as wide, as tall and as good a climber as any of the profiles */
    uint8_t narrowest_first[SIM_MAX_PROFILES];
    uint64_t outdone[SIM_MAX_PROFILES]; /* the profiles that each is at least as able as */

    uint64_t *standers; /* for each marker, the profiles that can stand there */
    sim_placing *placings;
    sim_trial *trials;
    size_t trial_count, trial_capacity;
} sim_baking;

/* A `spacing` of 0 is chosen from the area of the land. */
void sim_bake_lay_out_cells(sim_waymarkers *markers, float spacing);

/* In order. */
sim_status sim_bake_markers(sim_baking *bake);
sim_status sim_bake_standers(sim_baking *bake);
sim_status sim_bake_generated_trials(sim_baking *bake);
sim_status sim_bake_placed_trials(sim_baking *bake);
sim_status sim_bake_borders(sim_baking *bake);
sim_status sim_bake_jumps(sim_baking *bake);
sim_status sim_bake_links(sim_baking *bake);
sim_status sim_bake_components(sim_baking *bake);
sim_status sim_bake_tags(sim_baking *bake);

/* A trial whose way has been surveyed, which is quick. */
typedef struct sim_attempt {
    sim_vec3 from, to;
    uint64_t standers; /* the profiles that stand at both ends */
    sim_passage passage;
} sim_attempt;

sim_attempt sim_bake_survey(const sim_baking *bake, sim_trial trial);
/* The profiles that walk it both ways. */
uint64_t sim_bake_prove(const sim_baking *bake, const sim_attempt *attempt);

#endif
