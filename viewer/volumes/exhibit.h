/* One model alone on a turntable: what it looks like, and how its bones stand. */
#ifndef VIEW_VOLUMES_EXHIBIT_H
#define VIEW_VOLUMES_EXHIBIT_H

#include "cast/rig.h"
#include "core/show.h"

typedef enum veiling { MESH_SOLID, MESH_GHOSTLY, MESH_HIDDEN, VEILINGS } veiling;

/* An unused one is all zeros. */
typedef struct exhibit {
    sculpture rest;
    bool has_file;   /* its mesh is an OBJ file */
    bool from_parts; /* it has no mesh but what is made from its volumes */
    rig rig;
    placing skins[MOST_BONES]; /* from the model at rest: the root's, and then each bone's */
    sculpture posed;           /* empty while that is `rest` */
    uint64_t revision;         /* of the mesh that shows */

    sim_vec3 low, high; /* m, round the mesh and the volumes at rest */
    /* Set by exhibit_settle. The renderer and the pen are made for landscapes, so a wasp and a
     * tower are both drawn `enlarged` to the size of a hill. */
    float enlarged;
    sim_vec3 table;
    float table_radius, cell; /* m; the second is between the lines of its grid */
    veiling veil;
} exhibit;

/* Reads the model from a stage whose only prop it is. Unless `afresh`, only its volumes have
 * changed since the last call. */
void exhibit_read(exhibit *self, const stage *level, const char *model, bool afresh);
/* Fits the turntable to it. */
void exhibit_settle(exhibit *self);
/* A NULL `clip` is the pose at rest. */
void exhibit_pose(exhibit *self, const stage *level, const char *model, const char *clip_played,
                  float time);
void exhibit_release(exhibit *self);

static inline sim_vec3 exhibit_middle(const exhibit *self) {
    return vec_mix(self->low, self->high, 0.5f);
}

static inline float exhibit_radius(const exhibit *self) {
    return vec_distance(self->low, self->high) / 2;
}

/* The largest of 1, 10, 0.1 and so on that is at most `length`. */
static inline float round_length(float length) {
    return powf(10, floorf(log10f(length)));
}

#endif
