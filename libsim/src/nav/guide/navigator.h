/* An atlas as one world sees it, with what its shut doors and its obstacles leave of each chart.
 * All of that is derived: it depends on what is in the way now, and never on how that came about.
 */
#ifndef SIM_NAV_GUIDE_NAVIGATOR_H
#define SIM_NAV_GUIDE_NAVIGATOR_H

#include "base/turnstile.h"
#include "nav/anyangle/anyangle.h"
#include "nav/guide/atlas.h"

/* A shut door or an obstacle: solids that the atlas's scene lacks. */
typedef struct sim_blocker {
    uint64_t key; /* the same for the same thing in the same place, and for no other */
    sim_bounds bounds;
    uint32_t first_solid, solid_count; /* in the navigator's scene */
} sim_blocker;

/* The doors and obstacles of a level or a world. Open doors come after those that block. */
typedef struct sim_blockade {
    sim_blocker *items;
    uint32_t blocking, count;
} sim_blockade;

/* One thread's memory for searching one layer. */
typedef struct sim_kit {
    sim_pool pool;
    sim_way way;
    sim_horizon *horizon;
    sim_graph_searcher *graph_searcher;
    sim_table_reader *readers[SIM_TABLE_MODES];
    sim_mesh_searcher *mesh_searcher;
    sim_anyangle *anyangle;
} sim_kit;

typedef enum sim_layer_kind {
    SIM_LAYER_MARKERS,
    SIM_LAYER_ROADMAP,
    SIM_LAYER_MESH,
    SIM_LAYER_KINDS
} sim_layer_kind;

/* One chart as it stands. With nothing in the way it is the atlas's own. */
typedef struct sim_layer {
    sim_pool pool;
    const sim_graph *graph;
    const sim_navmesh *mesh;
    const sim_signposts *signposts;
    const sim_blocker *blockers; /* that it was made for */
    uint32_t blocker_count;
    uint64_t stamp;
    uint32_t ready; /* a bit for each algorithm that the kits are fit for */
    sim_kit *kits;  /* for each thread */
    /* Of a graph, once crowds are expected. */
    struct sim_watersheds *watersheds;
} sim_layer;

typedef struct sim_navigator {
    sim_atlas atlas;
    sim_turnstile turnstile;
    sim_pool pool;
    const sim_threads *threads;
    uint32_t kit_count;
    bool serves_crowds;          /* then each layer of waymarkers comes with its watersheds */
    const sim_scene *scene;      /* as it is now; NULL for a grid */
    const sim_blocker *blockers; /* likewise */
    uint32_t blocker_count;
    uint64_t stamp; /* a hash of their keys; 0 if there are none */
    sim_layer *layers[SIM_MAX_PROFILES][SIM_LAYER_KINDS];
    uint64_t tiles_carved; /* so far */
} sim_navigator;

/* It must stay where it is, as must the scene and the threads. `kit_count` of those will search. */
void sim_navigator_init(sim_navigator *navigator, const sim_atlas *atlas, const sim_scene *scene,
                        const sim_threads *threads, uint32_t kit_count, sim_allocator allocator);
void sim_navigator_release(sim_navigator *navigator);

/* Borrows the list until the next call. */
void sim_navigator_block(sim_navigator *navigator, const sim_blocker *blockers, uint32_t count);

/* Bakes, cuts and carves what searches by an algorithm need. Next to free if that is all done. */
sim_status sim_navigator_prepare(sim_navigator *navigator, uint32_t profile, sim_algo algo,
                                 sim_error *err);

/* Gives a layer of waymarkers its watersheds, if it has none. False if out of memory. */
bool sim_layer_expect_crowds(sim_layer *layer);

static inline sim_layer_kind sim_layer_kind_of(sim_algo algo) {
    if (sim_algo_walks_mesh(algo)) return SIM_LAYER_MESH;
    return algo == SIM_ALGO_ROADMAP ? SIM_LAYER_ROADMAP : SIM_LAYER_MARKERS;
}

/* These two fill in a new layer that has its pool and its blockers. */

/* Leaves out the edges that a blocker stops. */
sim_status sim_layer_cut(sim_layer *layer, const sim_navigator *navigator, uint32_t profile,
                         const sim_graph *whole, sim_error *err);
/* `before` is the layer that it replaces, whose mesh may be NULL. Adds to the tiles carved. */
sim_status sim_layer_carve(sim_layer *layer, sim_navigator *navigator, uint32_t profile,
                           const sim_layer *before, sim_error *err);

#endif
