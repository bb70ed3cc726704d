/* Turns a collision volume and its finish into a mesh. */
#ifndef VIEW_SCENERY_CARVE_H
#define VIEW_SCENERY_CARVE_H

#include "scenery/finish.h"
#include "scenery/kit.h"

#include <islesim/inspect.h>
#include <string.h>

typedef enum grain { GRAIN_NEAR, GRAIN_MIDDLE, GRAIN_FAR, GRAINS } grain;

enum { VARIANTS = 8 }; /* of what grows or is weathered */

typedef struct carving {
    mould *onto;
    grain grain;
    bool lavish; /* for high quality */
    uint32_t variant;
    /* Of the part in hand; `carve` sets these. */
    uint32_t seed;
    finish finish;
    placing frame; /* at its centre, with axes 1 m long */
    sim_vec3 half;
} carving;

void carve(carving *self, const sim_piece *piece, finish look);
/* Two-sided. At the coarser grains a large mesh has its vertices merged on a grid. */
void carve_mesh(carving *self, const sim_mesh_def *mesh, float radius, finish look);
/* In the world's axes. Piles go down only into water, where nobody walks. */
void carve_bridge(carving *self, const stage *level, sim_segment deck, float width, float thickness,
                  const char *material);

static inline bool piece_is(const sim_piece *piece, const char *shape) {
    return strcmp(piece->limb.shape, shape) == 0;
}

/* One of a hull's points, in the axes of its model. */
sim_vec3 piece_point(const sim_piece *piece, uint32_t index);
/* Both widen a box, to hold a ball or a piece. */
void widen_box(sim_vec3 *low, sim_vec3 *high, sim_vec3 at, float margin);
void piece_bound(const sim_piece *piece, sim_vec3 *low, sim_vec3 *high);

/* The rest is for carve.c. The first draws nothing and is false if the form does not suit. */
bool carve_natural(carving *self, const sim_piece *piece);
void carve_trim(carving *self, const sim_piece *piece);
/* A convex face of 3 or 4 corners, in the finish's colour and tiles. Tiles count from `origin`, so
 * faces in one plane that share it have no seam. */
void carve_face(carving *self, const sim_vec3 *corners, int count, sim_vec3 origin);
/* How many sides a round part gets. */
int carving_sides(const carving *self);

static inline sim_vec3 carving_point(const carving *self, float x, float y, float z) {
    return placing_apply(&self->frame, vec(x, y, z));
}

/* From -1 to 1 over the part. */
static inline placing carving_extent(const carving *self) {
    return placing_scaled(self->frame, self->half.x, self->half.y, self->half.z);
}

#endif
