/* A level as the library sees it. */
#ifndef SIM_WORLD_LEVEL_H
#define SIM_WORLD_LEVEL_H

#include "entity/catalog.h"
#include "nav/markers/waymarkers.h"
#include "space/rays.h"
#include "world/blueprint.h"

/* A scripted entry of `players`. */
typedef struct sim_performer {
    const sim_group *group;
    sim_id first_id;
} sim_performer;

struct sim_level {
    sim_pool pool;
    sim_blueprint blueprint;
    sim_catalog catalog;
    sim_scene scene;       /* a solid's owner counts the props and then the bridges */
    sim_scene open_scene;  /* the same with every door open, for navigation */
    const sim_door *doors; /* with their bounds */
    const char *const *group_names;
    const sim_rays *rays;
    sim_atlas atlas;
    sim_cache_state cache;
    uint32_t starting_count, site_count, capacity;
    const sim_performer *performers;
    uint32_t performer_count;
    uint64_t fingerprint;    /* of the scenario and its files */
    uint32_t largest_walker; /* a profile, or SIM_NONE if nothing walks */
};

static inline const sim_scene *sim_level_scene(const sim_level *level) {
    return &level->scene;
}

/* Ties the solids of the scene to the scenario's doors. */
sim_status sim_level_hang_doors(sim_level *level, sim_solid *solids, sim_error *err);

/* Why one of a species does not belong at a place, such as "is in the sea"; NULL if it does. */
const char *sim_misplacement(const sim_scene *scene, const sim_traits *traits, sim_vec3 at,
                             float yaw);

static inline const char *sim_level_misplacement(const sim_level *level, uint32_t species,
                                                 sim_vec3 at, float yaw) {
    return sim_misplacement(&level->scene, &level->catalog.traits[species], at, yaw);
}

#endif
