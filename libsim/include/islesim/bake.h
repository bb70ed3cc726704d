/* Baking a level's navigation into a cache file, which makes later loads quick. */
#ifndef ISLESIM_BAKE_H
#define ISLESIM_BAKE_H

#include <islesim/level.h>

/* One part of a cache. The texts last until the callback returns. */
typedef struct sim_baked {
    size_t size;
    const char *what;    /* "waymarkers", "regions", "borders", "table", "roadmap" or "navmesh" */
    const char *species; /* the first with this size of body; NULL for the waymarkers */
    uint64_t nodes;      /* or polygons */
    uint32_t regions;    /* 0 where it has none */
    uint64_t bytes;
    /* For "regions": sampled routes' lengths over the shortest. Otherwise 0. */
    double mean_detour, worst_detour;
} sim_baked;

typedef struct sim_bake_def {
    size_t size;
    const sim_level_def *level; /* its `cache` is the file to write */
    /* What to bake for each size of body, beyond what the species use. NULL is "regions",
     * "borders" and "navmesh". */
    const char *const *algos;
    size_t algo_count;
    const char *species; /* one to bake for besides those in play, such as "walker"; or NULL */
    bool check_only;     /* bakes and writes nothing */
    /* Both may be NULL. `share` runs from 0 to 1 for each part. */
    void (*progress)(const char *what, const char *species, float share, void *user);
    void (*baked)(const sim_baked *part, void *user);
    void *user;
} sim_bake_def;

SIM_API void sim_bake_def_init(sim_bake_def *def, size_t size, const sim_level_def *level);
/* Bakes afresh and replaces the cache, all at once or not at all. *found is how the cache stood
 * before, for loading this level; it may be NULL. */
SIM_API sim_status sim_bake(const sim_bake_def *def, sim_cache_state *found, sim_error *err);

#endif
