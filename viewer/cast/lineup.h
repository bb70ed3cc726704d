/* Who is in sight of a lens, at what level of detail, posed and sorted into batches for drawing. */
#ifndef VIEW_CAST_LINEUP_H
#define VIEW_CAST_LINEUP_H

#include "cast/acting.h"

enum { LOW_QUALITY_TRIANGLES = 40000, HIGH_QUALITY_TRIANGLES = 1200000 };

typedef struct texel {
    float x, y, z, w;
} texel;

/* A corner of a blob shadow, or a speck. */
typedef struct mark {
    sim_vec3 at;
    colour paint;
    float u, v; /* from -1 to 1 over a blob; a speck's width in pixels, and its likeness_view */
} mark;

typedef LIST(mark) mark_list;

/* The copies of one figure at one grade. */
typedef struct batch {
    LIST(texel) texels; /* for each its dye, its flash, and three rows for each of its bones */
    size_t copies;
    mark_list specks; /* in place of those */
} batch;

typedef struct candidate {
    subject is;
    size_t figure;
    sim_vec3 middle;
    float pixels; /* of its height */
    float focus;  /* pixels to a metre */
} candidate;

/* Set `troupe.level` and `quality`, and leave the rest zero. */
typedef struct lineup {
    troupe troupe;
    quality quality;
    LIST(batch) batches; /* GRADES for each figure */
    mark_list blobs;
    size_t triangles; /* of all these; a speck counts as two */
    LIST(candidate) candidates;
} lineup;

void lineup_release(lineup *self);
/* `through` is the show's lens, or else the sun's. */
void lineup_gather(lineup *self, const show *frame, const lens *through, bool for_shadows);
/* Replaces the batches by what the player sees of herself. */
void lineup_gather_first_person(lineup *self, const show *frame);

#endif
