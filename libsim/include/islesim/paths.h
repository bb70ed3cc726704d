/* Finding paths, on a level, in a world or on a plain grid. */
#ifndef ISLESIM_PATHS_H
#define ISLESIM_PATHS_H

#include <islesim/world.h>

/* Use one from one thread at a time. Any number may share a level. Using one that has a world
 * counts as using that world. */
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
 * with cell (x, z) spanning x to x + 1 and z to z + 1. Elsewhere y picks the floor, so a place well
 * under it, or over a body's height above it, is unreachable; sim_level_probe gives its height. */
SIM_API sim_status sim_pathfinder_find(sim_pathfinder *finder, sim_vec3 from, sim_vec3 to,
                                       sim_path *path, sim_error *err);

#endif
