/* The stages of sim_waymarkers_build, in order. `scratch` is released after the last. */
#ifndef SIM_NAV_BAKE_H
#define SIM_NAV_BAKE_H

#include "nav/waymarkers.h"

sim_status sim_bake_markers(sim_waymarkers *markers, sim_pool *pool, sim_pool *scratch,
                            const sim_threads *threads, sim_error *err);
sim_status sim_bake_links(sim_waymarkers *markers, sim_pool *pool, sim_pool *scratch,
                          const sim_threads *threads, sim_error *err);
sim_status sim_bake_regions(sim_waymarkers *markers, sim_pool *pool, sim_pool *scratch,
                            sim_error *err);

/* A body as wide, as tall and as good a climber as any of the profiles. */
sim_profile sim_bake_bulk(const sim_waymarkers *markers);

#endif
