/* Recast's navmesh, and Detour's searches of it. */
#ifndef BENCH_PEERS_RECAST_H
#define BENCH_PEERS_RECAST_H

#include "peers/peers.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef struct recast_recipe {
    const peer_scene *scene;
    float sea_level;            /* m; ground at or below it is left out */
    float cell;                 /* m */
    float radius, height, step; /* m */
    float gradient;             /* of the steepest ground, in metres of rise a metre */
    bool monotone; /* regions that are quickest to bake; otherwise those quickest to search */
} recast_recipe;

typedef struct recast_mesh recast_mesh;

/* In tiles of 64 m, on one thread. NULL on failure. */
recast_mesh *recast_bake(const recast_recipe *recipe);
void recast_destroy(recast_mesh *mesh);
size_t recast_bytes(const recast_mesh *mesh);
uint32_t recast_polygons(const recast_mesh *mesh);

typedef struct detour_searcher detour_searcher;

/* With a pool of 65,535 nodes. The mesh must outlive it. NULL on failure. */
detour_searcher *detour_create(const recast_mesh *mesh);
void detour_destroy(detour_searcher *searcher);

/* Locates both ends, searches, and pulls the string. Returns how many points there are, and 0 for
 * a partial path. They last until the next call. */
uint32_t detour_path(detour_searcher *searcher, sim_vec3 from, sim_vec3 to,
                     const sim_vec3 **points);

#ifdef __cplusplus
}

/* For other adapters, such as one to DetourCrowd. Every polygon has the flag 1. */
class dtNavMesh;
dtNavMesh *recast_navmesh(const recast_mesh *mesh);
#endif

#endif
