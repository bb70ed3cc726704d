/* Meshes that are made once, and the copies of each that one pass shows. */
#ifndef VIEW_SCENERY_KIT_H
#define VIEW_SCENERY_KIT_H

#include "core/sculpt.h"

typedef struct instance {
    placing where;
    colour tint; /* multiplies the mesh's colours */
} instance;

/* A vertex's first bone is how far it sways in the wind. */
typedef struct mould {
    sculpture solid;
    sculpture clear; /* unlit and blended: a vertex's alpha is its opacity */
    bool two_sided;
    LIST(instance) shown;
} mould;

typedef uint32_t mould_id; /* from 1; 0 is none */

/* An empty one is all zeros. */
typedef struct kit {
    LIST(mould) moulds;
    LIST(mould_id) in_use; /* those that show something */
    size_t triangles;      /* of all that is shown */
} kit;

mould_id kit_add(kit *self);
/* Valid until the next kit_add. */
mould *kit_mould(const kit *self, mould_id id);
void kit_show(kit *self, mould_id id, placing where, colour tint);
void kit_hide_all(kit *self);
void kit_release(kit *self);

#define UNTINTED ((colour){255, 255, 255, 255})

static inline placing placing_at(sim_vec3 at, float x, float y, float z) {
    return (placing){at, {x, 0, 0}, {0, y, 0}, {0, 0, z}};
}

static inline placing placing_scaled(placing where, float x, float y, float z) {
    return (placing){where.at, vec_scale(where.x, x), vec_scale(where.y, y), vec_scale(where.z, z)};
}

static inline placing placing_turned(sim_vec3 at, float size, float yaw) {
    return placing_make(at, vec(size, size, size), yaw, 0, 0);
}

/* -1 to 1. */
static inline float wobble_of(uint32_t a, uint32_t b) {
    return 2 * chance_of(a, b) - 1;
}

static inline colour shaded(colour paint, float by) {
    return (colour){(uint8_t)fminf(paint.red * by, 255), (uint8_t)fminf(paint.green * by, 255),
                    (uint8_t)fminf(paint.blue * by, 255), paint.alpha};
}

/* A faceted ball of 20 triangles, or of 80 if `fine`. Its radius varies by the share `rough`, and
 * its colour runs from `below` to `above`. */
void sculpt_lump(sculpture *self, placing where, bool fine, float rough, uint32_t seed,
                 colour below, colour above);
/* A flat disc in the xy plane that faces +z, in the present paint at its middle and `rim` at its
 * edge. Every other corner is drawn in to `notch` of the radius, which makes a star. */
void sculpt_disc(sculpture *self, placing where, int corners, float notch, colour rim);

#endif
