/* The stages of sim_waymarkers_build. */
#ifndef SIM_NAV_BAKE_H
#define SIM_NAV_BAKE_H

#include "nav/waymarkers.h"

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

    sim_placing *placings;
    sim_trial *trials;
    size_t trial_count, trial_capacity;
} sim_baking;

/* In order. */
sim_status sim_bake_markers(sim_baking *bake);
sim_status sim_bake_generated_trials(sim_baking *bake);
sim_status sim_bake_placed_trials(sim_baking *bake);
sim_status sim_bake_borders(sim_baking *bake);
sim_status sim_bake_jumps(sim_baking *bake);
sim_status sim_bake_links(sim_baking *bake);
sim_status sim_bake_components(sim_baking *bake);
sim_status sim_bake_tags(sim_baking *bake);

/* Fills in `profiles` of the trials from `first` on. */
void sim_bake_prove(sim_baking *bake, size_t first);

#endif
