/* What the volume designer's files share. */
#ifndef VIEW_VOLUMES_BENCH_H
#define VIEW_VOLUMES_BENCH_H

#include "design/orbit.h"
#include "design/saving.h"
#include "edit/volumes.h"
#include "overlays/pen.h"
#include "volumes/exhibit.h"
#include "volumes/gizmo.h"

#include <limits.h>

#define NO_VOLUME UINT32_MAX

enum { LEFT_PANEL = 214, RIGHT_PANEL = 282, CLIP_BAR = 40 }; /* points */

typedef enum bench_widget {
    BENCH_MODEL = 1,
    BENCH_VOLUME, /* a row of the list */
    BENCH_ADD,    /* with the index of a shape */
    BENCH_MOST,
    BENCH_PROPERTY, /* with its index, as are the next three with an axis */
    BENCH_PLACE,
    BENCH_SIZE,
    BENCH_ANGLE,
    BENCH_CLIP,
    BENCH_TIME
} bench_widget;

/* What the user is leaving a model for. */
typedef enum errand { ERRAND_QUIT, ERRAND_RETURN, ERRAND_OPEN } errand;

typedef struct workshop {
    mode base;
    mode *from;
    editor *level, *model;
    /* The exhibit is drawn in place of the stage, so an edit restages nothing. The model before
     * this one is kept until the shell has let go of its stage. */
    const stage *set;
    editor *retired;
    history past; /* empty */
    widgets ui;
    saving file;
    errand going;
    char subject[PATH_MAX]; /* by which the model was opened */
    char wanted[PATH_MAX];  /* for ERRAND_OPEN */

    exhibit shown;
    uint64_t revision; /* of the model, as last read */
    pen sketch;
    orbit camera; /* round the enlarged model */
    int viewpoint;
    bool spinning;

    int clip;   /* -1 is the pose at rest */
    float time; /* s */
    bool playing, scrubbing;
    int posed_clip; /* as the exhibit stands */
    float posed_time;

    uint32_t chosen, hovered;
    gizmo_tool tool;
    bool coarse;   /* steps are ten times as long */
    uint32_t most; /* volumes from a fit, or 0 */
    handle lit;
    drag grip; /* it holds HANDLE_NONE between drags */
    dragged reached;

    scroller list;
    uint32_t listed; /* the choice that the list last scrolled to */
    area model_field, bone_field, time_bar;
} workshop;

static inline thing volume_at(uint32_t index) {
    return (thing){THING_VOLUME, index};
}

static inline const thing_view *bench_chosen(const workshop *self) {
    return thing_look(self->model, volume_at(self->chosen));
}

/* NULL at rest. `seconds` may be NULL. */
static inline const char *bench_clip(const workshop *self, float *seconds) {
    return self->clip < 0 ? NULL : volumes_clip(self->model, (size_t)self->clip, seconds);
}

/* workshop.c */
/* Opens another model, once any unsaved work is settled. */
void bench_switch(workshop *self, const char *subject);

/* handover.c */
/* A relative name is taken from the folder of the editor's file. */
void bench_path(const editor *file, const char *name, char *path, size_t size);
/* Has the level use the model that was just saved, and saves the level too unless the user has
 * edited that. False if the level could not take it. */
bool bench_hand_over(workshop *self);

/* shaping.c */
/* The bone that a volume moves with, or -1. */
int32_t bench_bone(const workshop *self, uint32_t index);
/* False if nothing is chosen. */
bool bench_gizmo(const workshop *self, const show *frame, gizmo *out);
detents bench_steps(const workshop *self);
void shaping_point(workshop *self, const input *in, const show *frame);
void shaping_drag(workshop *self, const input *in, const show *frame);
void shaping_keys(workshop *self, const input *in, const show *frame);
void shaping_add(workshop *self, const char *shape);

/* sketch.c */
void bench_sketch(workshop *self, const show *frame);
colour volume_colour(const workshop *self, uint32_t index);

/* sidebars.c and sidebars_paint.c */
void sidebars_heed(workshop *self, gesture made, const input *in);
void sidebars_paint(workshop *self, const show *frame, canvas *onto);
/* The index of one of the chosen volume's keys, for BENCH_PROPERTY; -1 if it has no such key. */
int sidebar_property(const workshop *self, const char *key, property *found);
/* What a row of three fields shows. */
sim_vec3 sidebar_triple(const thing_view *volume, bench_widget row);
typedef struct numeral {
    char text[24];
} numeral;

/* To a thousandth, with no trailing zeros. */
numeral numeral_of(float value);
/* Without the quotes of a string; empty for null. */
const char *sidebar_text(property *of);

#endif
