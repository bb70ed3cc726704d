/* What `path` and the plots of navigation search: a scenario's level or a grid, and a pathfinder
 * on it. */
#ifndef CLI_PATHS_ATLAS_H
#define CLI_PATHS_ATLAS_H

#include "grid.h"
#include "load.h"

#include <islesim/paths.h>

#define USUAL_SPECIES "walker"

/* The options that those commands share. Start one zeroed. */
typedef struct search_request {
    number_list from, to;
    const char *algo, *species;
    double epsilon;
    uint64_t budget, threads;
} search_request;

/* Their entries in a command's table. */
#define SEARCH_OPTIONS(request, species_help)                                                      \
    place_option("--from", "Where the path starts; without Y, on the ground", &(request)->from),   \
        place_option("--to", "Where the path ends", &(request)->to),                               \
        {"--algo", "A",                                                                            \
         "astar, weighted, dijkstra, bfs, dfs, regions, borders, table, roadmap, navmesh or "      \
         "anyangle",                                                                               \
         .text = &(request)->algo},                                                                \
        {"--epsilon",                                                                              \
         "E",                                                                                      \
         "For weighted and roadmap: allow E times the shortest",                                   \
         .number = &(request)->epsilon,                                                            \
         .low = 1,                                                                                 \
         .high = 100},                                                                             \
        {"--budget", "N", "The most nodes that a search expands; 0, the default, is no limit",     \
         .whole = &(request)->budget, .most = UINT32_MAX},                                         \
    {                                                                                              \
        "--species", "NAME", (species_help), .text = &(request)->species                           \
    }

/* Refuses options that contradict each other, and lets --epsilon choose the algorithm. */
exit_status search_settle(search_request *request);

typedef struct atlas {
    const char *path;
    search_request request;
    sim_level *level; /* NULL for a grid */
    grid_map grid;
    double width, depth; /* along x and z; 0 for a level without terrain */
    bool by_cell;        /* places name cells, whose middles lie half a cell on */
    sim_pathfinder *finder;
} atlas;

/* These three print their errors. Close the atlas even after one. */
exit_status atlas_open(atlas *self, const char *path, const search_request *request,
                       text_list settings, output_guard *guard);
/* Makes the pathfinder, which bakes what it lacks. */
exit_status atlas_prepare(atlas *self);
/* The places of --from and --to. */
exit_status atlas_ends(const atlas *self, sim_segment *ends);
void atlas_close(atlas *self);

/* Finds X,Z or X,Y,Z on the ground. The message of a refusal starts with the place. */
bool atlas_locate(const atlas *self, const number_list *place, sim_vec3 *point, sim_error *error);

const char *path_status_name(sim_path_status status);

#endif
