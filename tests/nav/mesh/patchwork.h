/* Navmeshes of huge and tiny polygons whose truth is known from a grid of square cells. */
#ifndef TESTS_NAV_MESH_PATCHWORK_H
#define TESTS_NAV_MESH_PATCHWORK_H

#include "base/random.h"
#include "nav/mesh/search.h"

enum { SIDE = 48, MOST_LEAPS = 16 };

/* Cell (x, z) of a floor spans x to x + 1 and z to z + 1, on a gentle slope.
 * Start one with `patchwork_open` or `patchwork_random`, change it, and then stitch it. */
typedef struct patchwork {
    bool open[SIDE][SIDE]; /* by z, then x */
    uint32_t floors;       /* alike, and 4 m over each other */
    uint32_t largest;      /* cells along a polygon's side */
    bool skewed;           /* turned and moved far away, so that no sum is exact */
    sim_leap leaps[MOST_LEAPS];
    uint32_t leap_count;

    sim_pool pool;
    sim_navmesh mesh;
    const sim_signposts *signposts;
} patchwork;

patchwork patchwork_open(void);
patchwork patchwork_random(sim_random *random);
void patchwork_fill(patchwork *self, int x, int z, int width, int depth, bool open);
/* Fills in where two blocked cells meet at a corner alone, which a grid cannot judge. */
void patchwork_close_pinches(patchwork *self);
/* Takes the mesh through every stage. The leaps' polygons are filled in. */
void patchwork_stitch(patchwork *self, uint64_t seed);

/* From cells to the world. */
sim_vec3 patchwork_point(const patchwork *self, float x, float z, uint32_t floor);
sim_spot patchwork_spot(const patchwork *self, float x, float z);
/* Often at a corner or on an edge of its polygon. */
sim_spot patchwork_random_spot(const patchwork *self, sim_random *random);

/* Whether a segment stays out of every blocked cell, each grown by `margin` metres. */
bool patchwork_clear(const patchwork *self, sim_vec3 from, sim_vec3 to, double margin);

#endif
