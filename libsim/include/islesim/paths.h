/* Finding paths, on a level, in a world or on a plain grid; and baking what makes that quick. */
#ifndef ISLESIM_PATHS_H
#define ISLESIM_PATHS_H

#include <islesim/world.h>

/* Use one from one thread at a time. Any number may share a level. */
typedef struct sim_pathfinder sim_pathfinder;

typedef struct sim_pathfinder_def {
    size_t size;
    /* Set one of these three, which must outlive the pathfinder. */
    const sim_level *level; /* with its doors as they start */
    const sim_world *world; /* with its doors and obstacles as they are at each question */
    const uint8_t *grid;    /* cells of side 1, row by row; those that are not 0 are open */
    uint32_t grid_columns, grid_rows;

    const char *species; /* whose body must fit, such as "walker"; NULL on a grid alone */
    /* "astar", "weighted", "dijkstra", "bfs", "dfs", "regions", "borders", "table", "roadmap",
     * "navmesh" or "anyangle". NULL is the species' own, and on a grid "astar". */
    const char *algo;
    float epsilon;       /* the bound of "weighted" and "roadmap"; 0 is the species' own */
    uint32_t budget;     /* the most nodes that one search expands; 0 is no limit */
    sim_threads threads; /* for baking what the level lacks */
    sim_allocator allocator;
} sim_pathfinder_def;

SIM_API void sim_pathfinder_def_init(sim_pathfinder_def *def, size_t size);
/* On failure *out is NULL. */
SIM_API sim_status sim_pathfinder_create(const sim_pathfinder_def *def, sim_pathfinder **out,
                                         sim_error *err);
SIM_API void sim_pathfinder_destroy(sim_pathfinder *finder);

typedef enum sim_path_status {
    SIM_PATH_COMPLETE,
    SIM_PATH_PARTIAL,    /* the budget ran out; it leads as near as the search had come */
    SIM_PATH_UNREACHABLE /* known with no search; its one point, if any, is the nearest in reach */
} sim_path_status;

/* The pathfinder owns the arrays, until its next question. */
typedef struct sim_path {
    size_t size;
    sim_path_status status;
    double length;     /* m on the map */
    uint32_t expanded; /* nodes */
    size_t count;
    const sim_vec3 *points; /* both ends included */
    const bool *by_leap;    /* for each point: it is reached by a jump or a drop */
} sim_path;

/* On a grid y is ignored, and x and z name a cell; for "navmesh" and "anyangle" they are exact,
 * with cell (x, z) spanning x to x + 1 and z to z + 1. */
SIM_API sim_status sim_pathfinder_find(sim_pathfinder *finder, sim_vec3 from, sim_vec3 to,
                                       sim_path *path, sim_error *err);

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
